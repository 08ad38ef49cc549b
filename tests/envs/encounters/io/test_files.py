import codecs
import os
import textwrap

import pytest

from sparring import InvalidFile
from sparring.configs import CONFIGS
from sparring.envs.encounters.io.files import MAX_FILE_BYTES, parse_document, read_document, write_atomically
from sparring.envs.encounters.io.repair import repaired


@pytest.mark.parametrize(
    "content",
    [
        "name: Zoë\nsoak: 3\n".encode(),
        "name: Zoë\r\nsoak: 3\r\n".encode("cp1252"),
        codecs.BOM_UTF8 + "---\n# A comment\nname: 'Zoë'\nsoak: 3\n...\n".encode(),
        "name: Zoë\nsoak: 3".encode("utf-16"),
        b'{\n\t"name": "Zo\\u00eb",\n\t"soak": 3\n}',
        '{"name": "Zoë", "soak": 3,}'.encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, content):
    (tmp_path / "file").write_bytes(content)
    assert read_document(tmp_path / "file") == {"name": "Zoë", "soak": 3}


@pytest.mark.parametrize(
    "text",
    [
        "a:\n\t- b: x\n\t\tc: [1, 2]",
        "a:\n-\tb:\tx\t\n\tc: [1,\t2]",
        "a:\xa0\n\xa0\xa0-\xa0b\xa0:\xa0x\xa0#\xa0Mine\n\xa0\xa0\xa0\xa0c:\u202f[1,\xa02\xa0]",
        "\u200ba:\n  \u2013 b: “x”\n    c:\n      • 1\n      \u2014 2",
        "{“a”: [{„b“: \u2018x\u2019, ”c”: [1, 2]}]}",
        "```yaml\na: [{b: x, c: [1, 2]}]\n```\n",
        '// Mine\n{\n\t"a": [{"b": "x", // One\n/* Two,\nthree */ "c": [1, 2 // Or 3\n,]}]\n} // Four',
        '\ufeff{"a":\r[{"b": "x", "c": [1, 2]}]}',
    ],
)
def test_pasted_punctuation_reads_as_plain(text):
    assert parse_document(text) == {"a": [{"b": "x", "c": [1, 2]}]}


def test_text_keeps_its_own_typography():
    name = "“Red”, the\xa0Bold, O\u2019Hara \u2013 http://x"
    for written in (name, f'"{name}"', f"'{name}'", f"|-\n  {name}"):
        assert parse_document(f"a: {written}\nb:\xa01") == {"a": name, "b": 1}
    prose = "“Run”\n\u2013 she said\n// and ran\n"
    assert parse_document(f"- a: |\n{textwrap.indent(prose, '    ')}  b: “x”") == [{"a": prose, "b": "x"}]


def test_mending_punctuation_changes_no_well_formed_file():
    for path in CONFIGS.rglob("*.yaml"):
        text = path.read_text("utf-8")
        assert repaired(f"# Zoë\n{text}") == f"# Zoë\n{text}"


def test_words_stay_words():
    words = ["No", "on", "1e3", "010", "12:30", "2024-01-02"]
    assert parse_document(f"[{', '.join(words)}, -4, '5', ~]") == [*words, -4, "5", None]


def test_a_python_tag_runs_nothing():
    assert parse_document("a: !!python/object/apply:os.getcwd []") == {"a": []}


def test_anchors_merge_with_the_first_and_the_blocks_own_fields_winning():
    text = "a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {<<: [*a, *b], X: 3}\nd: {<<: *b}"
    assert [parse_document(text)[key] for key in "cd"] == [{"X": 3, "y": 1, "z": 2}, {"y": 2, "z": 2}]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("a: 1\nb: 2\na: 3", "line 3: the field 'a' is given twice"),
        ('{"a": {"a": "\\"a\\":"},\n"\\u0061": 2}', "line 2: the field 'a' is given twice"),
        ("join_battle: 1\nJoin Battle: 2", "line 2: .* twice, the first time as 'join_battle'"),
        ('{"soak": 1,\n\n"Soak ": 2}', "line 3: .* twice, the first time as 'soak'"),
        ("a: 1\n---\na: 2", "several documents"),
        ("a:\n  - b\n\t- c", "could be read in two ways. Indent with spaces"),
        ("a:\n\tb: 1\n   c: 1", "line 3: .* Indent with spaces"),
        ("a: 1\nb: one: two", "line 2: .* in quotes"),
        ("a: [1, 2\nb: 3\nc: 4", "the bracket opened on line 1"),
        ('a: "one\nb: 2', "Close the quotes that open on line 1"),
        ('a: "one”\nb: "two"', "line 2: .* curly quotes"),
        ('a: "C:\\Users\\me"', "line 1: .* write each"),
        ("a: 1\nb: \x1b", "line 2: has the control character"),
        ("a: 1\nb:2\nc: 3", "line 2: .* a colon and then a space"),
        ("a: 1 #2\nname: Zoë #2", "line 2: a name with # .* Put it in quotes"),
        ("[a]: 1", "line 1: a field's name is missing, or is in brackets"),
        ("a: *b", "no anchor &b"),
        ("a: &a [*a]", "no anchor &a"),
        ("\0\1\2", "not a text file"),
        ("[" * 21 + "]" * 21, "nested more than 20"),
        (f"a: &a {'[' * 10}{']' * 10}\nb: {'[' * 10}*a{']' * 10}", "line 2: is nested more than 20"),
        ("- " * 30 + "x", "nested more than 20"),
        pytest.param(" " * (MAX_FILE_BYTES + 1), "larger than the limit", id="large"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, text, message):
    (tmp_path / "bad.yaml").write_text(text, "utf-8")
    with pytest.raises(InvalidFile, match=rf"bad\.yaml: .*{message}"):
        read_document(tmp_path / "bad.yaml")


def test_only_a_plain_file_is_read(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path, kind in ((tmp_path, "a folder"), (tmp_path / "pipe", "a device or a pipe"), (os.devnull, "a device")):
        with pytest.raises(InvalidFile, match=f"cannot be read: it is {kind}"):
            read_document(tmp_path / path)


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "new" / "file"
    write_atomically(path, "old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(InvalidFile, match="cannot be written: No space"):
        write_atomically(path, "new")
    assert path.read_text() == "old" and list(path.parent.iterdir()) == [path]

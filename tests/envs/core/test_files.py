import codecs
import os

import pytest

from sparring import InvalidFile
from sparring.envs.core.files import MAX_FILE_BYTES, parse_document, read_document, write_atomically

BOMB = "a0: &a0 [x, x, x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 30))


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


def test_words_stay_words():
    words = ["No", "on", "1e3", "010", "12:30", "2024-01-02"]
    assert parse_document(f"[{', '.join(words)}, -4, '5', ~]") == [*words, -4, "5", None]


def test_a_python_tag_runs_nothing():
    assert parse_document("a: !!python/object/apply:os.getcwd []") == {"a": []}


def test_anchors_merge_with_the_first_and_the_blocks_own_fields_winning():
    text = "a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {<<: [*a, *b], x: 3}\nd: {<<: *b}"
    assert [parse_document(text)[key] for key in "cd"] == [{"x": 3, "y": 1, "z": 2}, {"y": 2, "z": 2}]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("a: 1\nb: 2\na: 3", "line 3: the field 'a' is given twice"),
        ('{"a": 1, "a": 2}', "the field 'a' is given twice"),
        ("a: 1\n---\na: 2", "several documents"),
        ("a:\n\tb: 1", "line 2: .* Indent with spaces"),
        ("a: 1\nb: one: two", "line 2: .* in quotes"),
        ("a: [1, 2\nb: 3\nc: 4", "the bracket opened on line 1"),
        ("```yaml\na: 1\n```", "Remove the ``` lines"),
        ("a:\xa01\nb: 2", "no-break space"),
        ('// Mine\n{\n"a": 1}', "Remove the // comment"),
        ("a: *b", "no anchor &b"),
        ("a: &a [*a]", "no anchor &a"),
        ("\0\1\2", "not a text file"),
        pytest.param("[" * 100_000, "nest", id="deep"),
        ("- " * 30 + "x", "nested more than 20"),
        pytest.param(BOMB, "more than 100,000 values", id="bomb"),
        pytest.param(" " * (MAX_FILE_BYTES + 1), "larger than the limit", id="large"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, text, message):
    (tmp_path / "bad.yaml").write_text(text, "utf-8")
    with pytest.raises(InvalidFile, match=rf"bad\.yaml: .*{message}"):
        read_document(tmp_path / "bad.yaml")


def test_a_folder_is_no_file(tmp_path):
    with pytest.raises(InvalidFile, match="cannot be read"):
        read_document(tmp_path)


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "new" / "file"
    write_atomically(path, "old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(InvalidFile, match="cannot be written: No space"):
        write_atomically(path, "new")
    assert path.read_text() == "old" and list(path.parent.iterdir()) == [path]

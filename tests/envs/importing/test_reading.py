"""What holds for every format, and our own list."""

import json
import textwrap

import pytest
import yaml

from sparring import Battle, agent
from sparring.envs.encounters.io.files import decode_text, parse_document
from sparring.envs.importing.listing import as_json, as_yaml
from tests.envs.importing.imported import NAMES, battle_of, fighters, imported, refusal, sample
from tests.support.fights import FROZEN


@pytest.mark.parametrize("name", NAMES)
def test_the_printed_list_pastes_into_an_encounter_and_fights(name):
    result = imported(sample(name))
    pasted = textwrap.indent(as_yaml(result.fighters), "    ")
    text = f"format: 1\nruleset: {result.ruleset}\nsides:\n  - fighters: [bandit]\n  - fighters:\n{pasted}"
    battle, npc = Battle(parse_document(text), seed=0), agent("random", seed=0)
    assert len(battle.fighters()) == 1 + sum(fighter.get("count", 1) for fighter in result.fighters)
    while battle.decision:
        battle.play(npc.choose(battle))
    assert battle.to_dict()["over"]


@pytest.mark.parametrize("name", NAMES)
def test_the_printed_list_reads_back_with_no_notes(name):
    result = imported(sample(name))
    assert yaml.safe_load(as_yaml(result.fighters)) == json.loads(as_json(result.fighters)) == result.fighters
    for text in (as_yaml(result.fighters), as_json(result.fighters)):
        again = imported(text)
        assert (again.ruleset, again.fighters, again.notes) == (result.ruleset, result.fighters, [])


@pytest.mark.parametrize("name", NAMES)
def test_encodings_line_ends_and_a_title(name):
    text = sample(name)
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        assert imported(decode_text(text.replace("\n", "\r\n").encode(encoding), "file")) == imported(text)
    titled = imported(f"Session Nine\n\n{text}")
    assert titled.fighters == fighters(text) and any("Session Nine" in note for note in titled.all_notes)


def test_a_list_printed_by_version_1():
    result = imported((FROZEN / "fighters-v1.yaml").read_text("utf-8"))
    battle = battle_of(result.fighters)
    assert (battle.fighter("teodor_quill").soak, battle.fighter("no").initiative) == (7, 0)


def test_ids_are_unique_and_playable_for_any_name():
    names = [
        "Zoë O\u2019Marr",
        "zoe omarr",
        "Пётр",
        "沼の主",
        "देवी",
        "???",
        "a:b+c",
        "No",
        "1e3",
        "Wolf",
        "Wolf 2",
        "W" * 99,
    ]
    result = fighters("name,parry,count\n" + "".join(f"{name},3,{1 + (name == 'Wolf')}\n" for name in names))
    ids = ["zoe_omarr", "zoe_omarr_2", "пётр", "沼の主", "देवी", "fighter", "a_b_c", "no", "1e3", "wolf", "wolf_2_2"]
    assert [fighter["id"] for fighter in result] == [*ids, "w" * 60]
    assert [fighter["name"] for fighter in result][:-1] == names[:-1]
    assert "name: 'No'" in as_yaml(result) and "name: '1e3'" in as_yaml(result)
    battle = battle_of([*(fighter | {"initiative": 1} for fighter in result)])
    assert {f"withering:{each}" for each in ids if each != "wolf"} <= {move.id for move in battle.moves()}


def test_nothing_steers_a_terminal():
    result = imported({"name": "A\x1b[2J\u202e", "attr_wits": 2, "charms": [{"name": "B\x07\x1b]0;x"}]})
    assert all(text.isprintable() for text in (result.fighters[0]["name"], *result.notes))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "is empty"),
        ("Dear diary", "is in no format"),
        ('{"cats": 3}', "is in no format"),
        ("format: 1\nruleset: exalted\nsides: []", "is an encounter"),
        ("- {id: a, parry: 3, sook: 2}", "a: sook: unknown field. Did you mean 'soak'?"),
        ("- {id: a, parry: 3, file: pyproject.toml}", "no file is read here"),
        ('{"attr_wits": 3', "bracket"),
        ("x" * 1_000_001, "larger than the limit"),
    ],
    ids=range(8),
)
def test_a_refusal_names_the_file_and_the_cause(text, cause):
    assert refusal(text).startswith("file: ") and cause in refusal(text)


def test_a_name_in_curly_quotes_keeps_them_in_the_printed_list():
    listed = [{"id": "ace", "name": "\u201cAce\u201d", "parry": 3}]
    assert fighters(as_yaml(listed)) == listed

"""Encounters, saved fights and catalogs mean the same however people spell them."""

import json
import re
from pathlib import Path

import pytest
import yaml

from sparring import Battle, InvalidFile
from sparring.envs.battle.sources import load_encounter, shipped_encounters
from tests.support.fights import RULESETS

FROZEN = Path(__file__).parents[3] / "frozen"
AS_TYPED = "id", "name", "description", "rows"
SPELLINGS = {
    "capitals": str.upper,
    "titles": lambda word: word.replace("_", " ").title(),
    "spaces": lambda word: f" {word.replace('_', chr(0xA0))}\xa0\t",
    "dashes": lambda word: re.sub("[_-]", "\N{EN DASH}", word),
}


def misspelled(value, spell):
    """Every field, word, number and boolean as text in another spelling. Names stay as they are."""
    if isinstance(value, dict):
        return {spell(key): each if key in AS_TYPED else misspelled(each, spell) for key, each in value.items()}
    return [misspelled(each, spell) for each in value] if isinstance(value, list) else spell(str(value))


def duel(tmp_path, hero, foe="{id: foe, use: militia}", more=""):
    path = tmp_path / "duel.yaml"
    sides = f"sides:\n- fighters:\n  - {hero}\n- fighters:\n  - {foe}"
    path.write_text(f"format: 1\nruleset: exalted\n{more}\n{sides}", "utf-8")
    return path


@pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)
def test_every_shipped_encounter_loads_the_same_in_another_spelling(spell):
    for path in shipped_encounters().values():
        data = yaml.load(path.read_text("utf-8"), yaml.CSafeLoader)
        plain, other = load_encounter(data), load_encounter(misspelled(data, spell))
        assert (other.start, other.names) == (plain.start, plain.names)


@pytest.mark.parametrize("spell", SPELLINGS.values(), ids=SPELLINGS)
@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_saved_fight_resumes_the_same_in_another_spelling(ruleset, spell):
    saved = json.loads((FROZEN / f"{ruleset}-reaction-v1.json").read_text("utf-8"))
    assert Battle(misspelled(saved, spell)).to_dict() == Battle(saved).to_dict()


def test_a_catalog_is_found_and_read_in_another_spelling(tmp_path):
    (tmp_path / "gear").mkdir()
    catalog = "Format: 1\nRuleset: Exalted\nWeapons: {Great Axe: {Pool: 4, Damage: 31, Tags: [Two Handed]}}"
    (tmp_path / "gear" / "mine.yaml").write_text(catalog)
    hero = "{Use: MILITIA, Attacks: [great-axe], Count: 2}"
    loaded = load_encounter(duel(tmp_path, hero, more=r"Catalog: Gear\Mine.YAML"))
    (axe,) = loaded.fighters[0].attacks
    assert (loaded.ids[0], axe.name, axe.damage, axe.tags) == ("militia_1", "great_axe", 31, ["two-handed"])


@pytest.mark.parametrize(
    "name", ["No", "null", "NULL", "1e3", "007", "7", "12:30", "McCoy “Doc” \N{EM DASH} O\u2019Hara"]
)
def test_a_fighter_keeps_its_name_through_saving_and_loading(tmp_path, name):
    hero, foe = f"id: {name}\n    name: {name}\n    use: militia", f"use: militia\n    last_attacker: {name}"
    saved = Battle(duel(tmp_path, hero, foe), seed=0).to_dict()
    assert saved["sides"][1]["fighters"][0]["last_attacker"] == name
    for text in (json.dumps(saved), yaml.safe_dump(saved, allow_unicode=True)):
        (tmp_path / "saved").write_text(text, "utf-8")
        resumed = Battle(tmp_path / "saved")
        assert resumed.fighter(name).name == name and resumed.to_dict() == saved


@pytest.mark.parametrize(
    ("typed", "initiative"),
    [("0", 0), ("'0'", 0), ("010", 10), ("+3", 3), ("3.0", 3), ("\N{MINUS SIGN}3", -3), ("“\N{EN DASH} 3”", -3)],
)
def test_a_number_is_read_as_a_person_would_read_it(tmp_path, typed, initiative):
    battle = Battle(duel(tmp_path, f"{{use: militia, initiative: {typed}, hardness: null}}"), seed=0)
    assert battle.fighter("militia").initiative == initiative


def test_an_id_that_two_fighters_could_answer_to_is_not_guessed(tmp_path):
    foe = "{id: ann, use: militia, last_attacker: %s}"
    assert Battle(duel(tmp_path, "{id: Ann, use: militia}", foe % "Ann"), seed=0).fighter("ann").last_attacker == "Ann"
    with pytest.raises(InvalidFile, match="no fighter has the id 'ANN'"):
        load_encounter(duel(tmp_path, "{id: Ann, use: militia}", foe % "ANN"))

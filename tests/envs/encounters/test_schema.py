import json
from functools import cache

import pytest
import yaml
from jsonschema import Draft202012Validator

from sparring.envs.battle.sources import load_encounter, shipped_encounters
from sparring.envs.core.ruleset import get_ruleset
from sparring.envs.encounters.schema import SCHEMA_PATH, encounter_schema
from tests.support.fights import RULESETS, decisions


@cache
def validator():
    return Draft202012Validator(json.loads(SCHEMA_PATH.read_text("utf-8")))


def as_editors_read(path):
    return yaml.safe_load(path.read_text("utf-8"))


def test_the_published_schema_is_current_and_valid():
    assert validator().schema == encounter_schema(RULESETS), "Run: python -m tests.regenerate schema"
    Draft202012Validator.check_schema(validator().schema)


@pytest.mark.parametrize("name", shipped_encounters(RULESETS))
def test_it_accepts_each_shipped_encounter_and_its_saved_fights(name):
    validator().validate(as_editors_read(shipped_encounters()[name]))
    saves = {battle.decision.kind: battle.copy() for battle in decisions(name)}
    for battle in saves.values():
        validator().validate(json.loads(json.dumps(battle.to_dict())))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_it_accepts_the_shorthands_and_generated_fights(ruleset):
    catalog = as_editors_read(SCHEMA_PATH.parent / "catalogs" / f"{ruleset}.yaml")
    sections = {name: entries for name, entries in catalog.items() if name not in ("format", "ruleset")}
    name = next(iter(sections["fighters"]))
    sides = [{"fighters": [name]}, {"fighters": [{"use": name, "id": "copy", "count": 3}]}]
    data = {"$schema": "encounter.schema.json", "format": 1, "ruleset": ruleset, "catalog": [sections], "sides": sides}
    validator().validate(data)
    assert len(load_encounter(data).ids) == 4
    for seed in range(5):
        validator().validate(json.loads(json.dumps(get_ruleset(ruleset).generate(seed))))


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("fighter", [{"name": "No id"}, {"use": "a", "sook": 1}, {"use": "a", "count": 24}, 7])
def test_it_refuses_a_bad_fighter(ruleset, fighter):
    data = {"format": 1, "ruleset": ruleset, "sides": [{"fighters": ["a"]}, {"fighters": ["b"]}]}
    assert validator().is_valid(data)
    data["sides"][0]["fighters"] = [fighter]
    assert not validator().is_valid(data)

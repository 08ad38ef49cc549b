"""A ruleset from another package, which has no importers, no catalog and no generator."""

import json
import os
import subprocess
import sys

import pytest

from tests.envs.importing.imported import NAMES, imported, sample
from tests.support.fights import ROOT

# It borrows Momentum's record, and shares fields with both built-in rulesets.
MODULE = """
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sparring.envs.encounters.saving import saved_model
from sparring.envs.encounters.spec import BaseEncounter, BaseFighter, BaseSide
from sparring.envs.momentum.ruleset import RULESET as MOMENTUM

class Fighter(saved_model(MOMENTUM.fighter_record), BaseFighter):
    health: int
    attack: int = 1
    parry: int = 0
    tier: str = ""
    notes: list[str] = []
    weapons: list[str] = []

class Side(BaseSide):
    fighters: Sequence[Fighter]

class Encounter(saved_model(MOMENTUM.record), BaseEncounter):
    objects: list[str] = []
    sides: Sequence[Side]

RULESET = replace(
    MOMENTUM, name="bare_bones", spec=Encounter, catalog_fields={}, catalog=None, generate=None,
    remarks=lambda spec, fight: (), resume=lambda fight: None,
    equip=lambda spec, fight: None, pack=lambda spec, fight: None, encounters=Path(__file__).parent,
)
"""
DUEL = {"format": 1, "ruleset": "bare_bones", "sides": [{"fighters": [{"id": name, "health": 3}]} for name in "ab"]}
ROSTER = 'Name,Health,Attack,Notes,Qty\nBig Al,7,2,"slow, loud",2'
SHARED_FIELDS = ["name,parry\nA,3", "name,tier\nA,thug", "- {id: a, parry: 3}", "name,health\nA,7"]

PROGRAM = """
import json, sys
from dataclasses import asdict
from jsonschema import Draft202012Validator
from sparring import InvalidFile
from sparring.envs.battle.sources import described_encounters, is_generator, load_encounter
from sparring.envs.encounters.schema import encounter_schema

def imported(text, ruleset=None):
    from sparring.envs.importing.reading import import_fighters
    return asdict(import_fighters(text, "file", ruleset))

def loaded_modules(part):
    return [name for name in sys.modules if part in name]

results = []
for expression in json.load(sys.stdin):
    try:
        results.append(eval(expression))
    except InvalidFile as error:
        results.append(str(error))
print(json.dumps(results))
"""


@pytest.fixture
def evaluate(tmp_path):
    """Gives each expression's value, or its error's message, from a process in which the ruleset is installed."""
    (info := tmp_path / "bare-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: bare\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[sparring.rulesets]\nbare_bones = bare:RULESET\n")
    (tmp_path / "bare.py").write_text(MODULE)
    (tmp_path / "duel.yaml").write_text(json.dumps(DUEL))

    def evaluate(*expressions):
        environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT), str(tmp_path)])}
        options = {"env": environment, "cwd": tmp_path, "capture_output": True, "text": True}
        child = subprocess.run([sys.executable, "-c", PROGRAM], input=json.dumps(expressions), **options)
        assert child.returncode == 0, child.stderr
        return json.loads(child.stdout)

    return evaluate


def test_its_encounters_load_and_are_listed(evaluate, tmp_path):
    (tmp_path / "gang.csv").write_text(ROSTER)
    sides = [{"fighters": ["gang.csv"]}, {"fighters": [{"use": "bouncer", "Attack": "4"}]}]
    own = DUEL | {"catalog": {"fighters": {"bouncer": {"health": 9}}}, "sides": sides}
    duel, included, listed, generator, random, valid, names = evaluate(
        "load_encounter('bare_bones/duel').ids",
        f"load_encounter({own}).ids",
        "[name for name in described_encounters() if name.startswith('bare_bones')]",
        "is_generator('bare_bones/random')",
        "load_encounter('bare_bones/random:3')",
        f"Draft202012Validator(encounter_schema()).is_valid({DUEL})",
        "encounter_schema()['properties']['ruleset']['enum']",
    )
    assert (duel, included, listed) == (["a", "b"], ["big_al_1", "big_al_2", "bouncer"], ["bare_bones/duel"])
    assert not generator and "the ruleset bare_bones does not generate random encounters" in random
    assert valid and names == ["bare_bones", "exalted", "momentum"]


def test_its_rosters_and_lists_are_read_from_its_spec_when_it_is_named(evaluate):
    roster, by_column, listed, incomplete, unnamed = evaluate(
        f"imported({ROSTER!r}, 'bare_bones')['fighters']",
        "imported('name,health,ruleset\\nA,3,Bare Bones')['ruleset']",
        "imported('- {id: a, health: 2}', 'bare_bones')['fighters']",
        "imported('name,attack\\nA,3', 'bare_bones')",
        "imported('name,progress_made\\nA,3')",
    )
    fields = {"health": 7, "attack": 2, "notes": ["slow", "loud"]}
    assert roster == [{"id": "big_al", "name": "Big Al", "count": 2, **fields}]
    assert by_column == "bare_bones" and listed == [{"id": "a", "health": 2}]
    assert incomplete == "file: A: health: is missing. Add it."
    assert "For bare_bones, give --ruleset bare_bones." in unnamed


def test_it_changes_no_import_of_the_built_in_rulesets(evaluate):
    texts = [*map(sample, NAMES), *SHARED_FIELDS]
    assert evaluate(*(f"imported({text!r})" for text in texts)) == [vars(imported(text)) for text in texts]


def test_loading_imports_one_ruleset_and_no_importer(evaluate, tmp_path):
    data = {"format": 1, "ruleset": "exalted", "sides": [{"fighters": ["militia"]}, {"fighters": ["wolf"]}]}
    (tmp_path / "mine.json").write_text(json.dumps(data))
    loads = [f"len(load_encounter('{name}').ids) > 1" for name in ("exalted/duel", "exalted/random", "mine.json")]
    modules = [f"loaded_modules('{part}')" for part in ("envs.momentum", "bare", "envs.importing", ".importers")]
    assert evaluate(*loads, *modules) == [True] * 3 + [[]] * 4

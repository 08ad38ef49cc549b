"""The samples, and short ways to import a text."""

import json
from pathlib import Path

import pytest

from sparring import Battle, InvalidFile
from sparring.envs.importing.reading import import_fighters

SAMPLES = Path(__file__).parent / "samples"
NAMES = sorted(path.name for path in SAMPLES.iterdir())


def sample(name):
    return (SAMPLES / name).read_text("utf-8")


def imported(source, ruleset=None):
    return import_fighters(source if isinstance(source, str) else json.dumps(source), "file", ruleset)


def fighters(source, ruleset=None):
    return imported(source, ruleset).fighters


def notes(source, ruleset=None):
    return "\n".join(imported(source, ruleset).all_notes)


def refusal(source, ruleset=None):
    with pytest.raises(InvalidFile) as error:
        imported(source, ruleset)
    return str(error.value)


def battle_of(side, ruleset="exalted"):
    return Battle({"format": 1, "ruleset": ruleset, "sides": [{"fighters": side}, {"fighters": ["bandit"]}]}, seed=0)


def view_of(fighter):
    return battle_of([fighter]).fighter(fighter["id"])

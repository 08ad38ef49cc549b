"""Fights of every ruleset, for the tests that all rulesets share."""

import os
import random
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import numpy as np

from sparring import Battle
from sparring.agents.neural.onnx_agent import view_of
from sparring.envs.battle.battle import raw_state
from sparring.envs.battle.sources import shipped_encounters

ROOT = Path(__file__).resolve().parents[2]
FROZEN = ROOT / "tests" / "frozen"

RULESETS = ("exalted", "momentum")
NEVER_LEGAL = {"exalted": {"decisive+piercing", "clash+decisive+piercing"}}
"""X54: verbs that only keep their places in the action space."""
SHIPPED = [name for name in shipped_encounters() if name.startswith(RULESETS)]
GENERATED = [f"{ruleset}/random:{seed}" for ruleset in RULESETS for seed in range(4)]


def env_id(ruleset, version=1):
    return f"sparring/{ruleset.title()}-v{version}"


def observed(battle):
    """What the decider sees: the fight's features, and each slot's, by name."""
    rules = raw_state(battle)[0].ruleset
    [floats], _ = view_of(battle)
    names = rules.fight_feature_names
    rows = floats[len(names) :].reshape(-1, len(rules.fighter_feature_names))
    return dict(zip(names, floats, strict=False)), [
        dict(zip(rules.fighter_feature_names, row, strict=True)) for row in rows
    ]


def check_invariants(battle):
    """Those of its own ruleset."""
    import_module(f"tests.envs.{raw_state(battle)[0].ruleset.name}.invariants").check(battle)


def decisions(encounter, seed=0):
    """The same Battle at each decision of a fight played at random."""
    battle, noise = Battle(encounter, seed), random.Random(seed)
    while battle.decision:
        yield battle
        battle.play(noise.choice(battle.moves()))


def first_reaction(ruleset):
    fights = (decisions(f"{ruleset}/skirmish", seed) for seed in range(50))
    return next(battle for fight in fights for battle in fight if battle.decision.kind == "reaction")


def legal_actions(masks, noise):
    """A random legal action for a mask, or for each row of masks."""
    return np.argmax(masks * (1 + noise.random(masks.shape)), axis=-1)


def python(*arguments, cwd=ROOT, **variables):
    """Run another Python on this checkout, or on the package in `cwd`."""
    environment = os.environ | {"PYTHONPATH": str(cwd)} | variables
    return subprocess.run([sys.executable, *arguments], cwd=cwd, env=environment, capture_output=True, text=True)

"""Small fights for the rules tests. Side 0 has `a` and `c`, side 1 has `b` and `d`; they act in that order."""

import json
from functools import partial

from sparring import Battle
from tests.support.scripted import small_encounter

TRAINED = {"talent": 6, "training": 8, "modifier": 1}
ALL_TRAINED = dict.fromkeys(("weapon", "shield", "armor", "maneuver", "casting"), TRAINED)
PLACES = {"a": ([3, 3], 20), "b": ([4, 3], 15), "c": ([3, 4], 10), "d": ([4, 4], 5)}

# With no Momentum and no armor, a target has no reaction to be asked about.
HELPLESS = {"momentum": 0}


def fighter(name, **fields):
    at, initiative = PLACES[name]
    usual = {"at": at, "initiative": initiative, "body": 20, "refill": 4, "weapons": ["short_sword"]}
    return {"id": name, **usual, "abilities": ALL_TRAINED, **fields}


encounter = partial(small_encounter, "momentum", fighter)


def fight(*, seed=0, **fields):
    return Battle(encounter(**fields), seed)


def hit(**fields):
    """`a` has just hit `b`, who may defend."""
    attack = {"attacker": "a", "target": "b", **fields.pop("attack", {})}
    return fight(attack=attack, **fields)


def chance(battle, move, happened):
    return sum(probability for probability, outcome in battle.outcomes(move) if happened(outcome))


def asked(battle):
    return battle.decision.fighter, {move.id for move in battle.moves()} - {"decline"}


def resumed(battle):
    return Battle(json.loads(json.dumps(battle.to_dict())))


def fighter_in(state, name):
    return next(each for side in state["sides"] for each in side["fighters"] if each["id"] == name)


def texts(events):
    return [event.text for event in events]

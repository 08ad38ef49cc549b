"""A saved fight that somebody has edited is either refused in plain words, or is a sound fight."""

import copy
import json
import random
from functools import cache

import pytest

from benchmarks.soundness import soak
from sparring import Battle, SparringError
from sparring.envs import RULESETS
from sparring.envs.core.batch import Pool
from sparring.envs.core.battle import innards
from sparring.envs.core.schema import encounter_schema
from tests.fights import GENERATED, SHIPPED, decisions

EDITS = 250
JUNK = [None, True, -1, 0, 1, 2, 7, 98, 999, 40_000, 1.5, "", "nobody", [], [0, 0], [98, 98], {}, [[]]]


def blocks(data):
    if isinstance(data, dict):
        yield data
    for value in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        yield from blocks(value)


@cache
def definitions():
    return encounter_schema()["$defs"]


def allowed_value(field, ids, noise):
    """A value that fits a field's schema: only the ruleset's own checks can object to it."""
    if "anyOf" in field:
        return allowed_value(field["anyOf"][0], ids, noise)
    if "$ref" in field:
        fields = definitions()[field["$ref"].rpartition("/")[2]].get("properties", {})
        return {name: allowed_value(inner, ids, noise) for name, inner in fields.items() if noise.random() < 0.5}
    if "enum" in field:
        return noise.choice(field["enum"])
    match field.get("type"):
        case "integer":
            least, most = field.get("minimum", 0), field.get("maximum", 999)
            return noise.choice([least, most, noise.randint(least, most), noise.randint(max(least, -3), min(most, 5))])
        case "boolean":
            return noise.random() < 0.7
        case "array":
            items = field.get("prefixItems") or [field["items"]] * noise.randint(0, 2)
            return [allowed_value(item, ids, noise) for item in items]
    return noise.choice(ids)


def damage(saved, noise):
    """Edit one field in place: drop it, fill it with junk, or give it any value that its schema allows."""
    fighters = [fighter for side in saved["sides"] for fighter in side["fighters"]]
    block = noise.choice([saved, noise.choice(fighters), noise.choice(list(blocks(saved)))])
    kinds = [kind.get("properties", {}) for name, kind in definitions().items() if name.startswith(saved["ruleset"])]
    fields = noise.choice([fields for fields in kinds if set(block) <= set(fields)])
    name = noise.choice([name for name in noise.choice([block or fields, fields]) if name not in ("use", "catalog")])
    way = noise.random()
    if way < 0.15:
        block.pop(name, None)
    else:
        ids = [fighter["id"] for fighter in fighters]
        block[name] = copy.deepcopy(noise.choice(JUNK)) if way < 0.3 else allowed_value(fields[name], ids, noise)
    return f"{block.get('id', '')}.{name} = {block.get(name)!r}"


def check_sound(battle, noise):
    saved = battle.to_dict()
    assert Battle(saved).to_dict() == saved
    soak(Pool(innards(battle)[0]), fights=4, seed=0)
    battle.clear_rolls()
    for _ in range(3):
        if battle.decision:
            battle.play(noise.choice(battle.moves()))
    assert str(battle) and Battle(battle.to_dict()).decision == battle.decision


def damaged_saves(ruleset, edits, seed):
    """Each is (the edit, the saved fight), from turns, reactions and choices alike."""
    noise, saves = random.Random(seed), {}
    for name in SHIPPED + GENERATED:
        for battle in decisions(name, seed) if name.startswith(ruleset) else ():
            saves.setdefault(battle.decision.kind, []).append(battle.copy())
    for _ in range(edits):
        saved = noise.choice(saves[noise.choice(list(saves))]).to_dict()
        yield damage(saved, noise), saved


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_damaged_save_is_refused_or_sound(ruleset):
    refused, noise = 0, random.Random(0)
    for edit, saved in damaged_saves(ruleset, EDITS, seed=0):
        try:
            battle = Battle(saved)
        except SparringError as error:
            assert "\n" not in str(error)
            refused += 1
            continue
        try:
            check_sound(battle, noise)
        except Exception as error:
            error.add_note(f"After the edit {edit}: {json.dumps(saved)}")
            raise
    assert 0.1 < refused / EDITS < 0.9

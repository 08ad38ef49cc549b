"""Files written in format 1 must open for ever. Never edit the samples: add new ones."""

import json

import pytest

from sparring import Battle, agent
from tests.support.fights import FROZEN, RULESETS


def holds(whole, part):
    """True if `whole` has all that `part` has. Later versions may save more."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def test_an_encounter_and_its_catalog():
    battle = Battle(FROZEN / "encounter-v1.yaml", seed=0)
    assert [view.id for view in battle.fighters()] == ["mira", "butcher_1", "butcher_2", "militia"]
    mira, butcher = battle.fighter("mira"), battle.fighter("butcher_2")
    assert (mira.initiative, mira.damage, mira.soak, butcher.soak, butcher.motes) == (29, 2, 8, 6, 10)
    moves = {move.id for move in battle.moves()}
    assert "withering+chopping:butcher_1" in moves and not any(move.startswith("grapple") for move in moves)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_fight_saved_in_mid_reaction(ruleset):
    path = FROZEN / f"{ruleset}-reaction-v1.json"
    battle, npc = Battle(path), agent("tactician", seed=0)
    assert battle.decision.kind == "reaction" and "decline" in {move.id for move in battle.moves()}
    assert holds(battle.to_dict(), json.loads(path.read_text("utf-8")))
    while battle.decision:
        battle.play(npc.choose(battle))
    assert battle.to_dict()["over"]


@pytest.mark.parametrize("name", ["exalted-charms-v1", "momentum-ward-v1"])
def test_a_save_with_charms_or_wards_in_effect_opens_whole(name):
    saved = json.loads((FROZEN / f"{name}.json").read_text("utf-8"))
    assert Battle(saved).to_dict() == saved

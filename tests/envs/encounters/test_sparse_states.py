"""A front end that keeps its own game sends only the fields that it knows."""

import pytest

from sparring import Battle
from tests.support.fights import RULESETS
from tests.support.scripted import legal

ROSTERS = {
    "exalted": ({"use": "militia", "willpower_points": 1}, {"decline", "willpower"}),
    "momentum": ({"tier": "rival", "weapons": ["short_sword"]}, {"decline", "dodge", "parry"}),
}


def roster(ruleset, **fields):
    sides = [{"fighters": [{"id": name, **ROSTERS[ruleset][0]} for name in side]} for side in ("ac", "bd")]
    return {"format": 1, "ruleset": ruleset, "sides": sides, **fields}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_naming_whose_turn_it_is_gets_that_turn_whatever_initiative_is_rolled(ruleset):
    for seed, name in enumerate("abcd" * 2):
        decision = Battle(roster(ruleset, turn={"fighter": name}), seed).decision
        assert (decision.fighter, decision.kind) == (name, "turn")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_naming_attacker_and_target_gets_the_targets_reaction(ruleset):
    for seed, (attacker, target) in enumerate(["ab", "ad", "cb", "cd", "ba", "bc", "da", "dc"]):
        battle = Battle(roster(ruleset, attack={"attacker": attacker, "target": target}), seed)
        assert (battle.decision.fighter, battle.decision.kind) == (target, "reaction")
        assert legal(battle) == ROSTERS[ruleset][1] and battle.scene()["turn"] == attacker

"""`expert` and advice, in fights whose result is no longer in doubt."""

import pytest

import sparring

INITIATIVES = {"dawn": 40, "night": 10, "zenith": 10}
SOLARS = [{"id": name, "use": "solar", "initiative": initiative} for name, initiative in INITIATIVES.items()]
WON = {
    "format": 1,
    "ruleset": "exalted",
    "sides": [{"fighters": SOLARS}, {"fighters": [{"id": "brute", "use": "brute", "initiative": -10, "damage": 6}]}],
}


@pytest.mark.parametrize("name", ["trained", "expert:0", "expert"])
def test_a_won_fight_is_finished(name):
    for seed in range(4):
        battle, npc = sparring.Battle(WON, seed), sparring.agent(name, seed)
        while battle.decision:
            battle.play(npc.choose(battle))
        assert battle.winner == 0
        assert battle.round <= 3


def test_advice_in_a_won_fight_is_to_finish_it():
    sides = [{"fighters": [fighter | {"at": [5, 5]} for fighter in side["fighters"]]} for side in WON["sides"]]
    advice = sparring.agent("expert", 0).advise(sparring.Battle(WON | {"sides": sides}, 0))
    assert "decisive:brute" in [each.move.id for each in advice[:3]]


@pytest.mark.parametrize("name", ["expert:0", "expert"])
def test_a_doomed_fighter_does_not_crash_itself(name):
    doomed = {"id": "guard", "use": "militia", "initiative": 1, "at": [5, 5]}
    solars = [fighter | {"at": [5, 5], "acted": True} for fighter in SOLARS]
    fight = WON | {"sides": [{"fighters": [doomed]}, {"fighters": solars}]}
    for seed in range(4):
        battle = sparring.Battle(fight, seed)
        assert battle.decision.fighter == "guard"
        assert sparring.agent(name, seed).choose(battle).verb not in ("delay", "full_defense", "withdraw", "disengage")

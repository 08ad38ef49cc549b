"""X47, X54: the effects on damage, Hardness and onslaught that need no trigger."""

import pytest

from tests.envs.exalted.table import (
    BOW,
    CHARM,
    SWORD,
    after,
    always,
    asked,
    damage_dice,
    defense_met,
    end_turns,
    fight,
    initiatives,
    knowing,
    pool,
    resumed,
    sword,
    trial,
    trick,
)
from tests.support.scripted import kinds, legal, play, values


@pytest.mark.parametrize(
    ("effects", "soak", "dice"),
    [
        ({"raw_damage": 3}, 20, 1),
        ({"post_soak_damage": 3}, 20, 1 + 3),
        ({"overwhelming": 3}, 20, 4),
        ({"overwhelming": 3}, 5, 8),
    ],
)
def test_x11_x54_damage_before_and_after_soak(effects, soak, dice):
    assert damage_dice(fight(a=always(**effects), b={"soak": soak})) == dice


def test_x54_damage_successes_add_to_either_kind_of_damage():
    withering, decisive = (fight(a=always(damage_successes=2)) for _ in range(2))
    play(withering, "withering:b", 5, 3)
    play(decisive, "decisive:b", 5, 1)
    assert initiatives(withering) == (12 + 5 + 1, 8 - 5) and decisive.fighter("b").damage == 3


@pytest.mark.parametrize(("hardness", "stopped"), [(15, False), (16, True)])
def test_x13_x54_ignoring_hardness(hardness, stopped):
    events = trial(fight(a=always(ignore_hardness=3), b={"hardness": hardness}), "decisive:b", rolls=[5])
    assert ("hardness" in kinds(events)) == stopped


@pytest.mark.parametrize(("own", "met"), [(4, 13), (15, 15)])
def test_x13_x54_a_least_hardness_does_not_add_to_the_fighters_own(own, met):
    events = trial(fight(b=always(least_hardness=13) | {"hardness": own}), "decisive:b", rolls=[5])
    assert values(events, "hardness", "hardness") == [met]


@pytest.mark.parametrize(("me", "status"), [({}, "unconscious"), (always(lethal=True), "dying")])
def test_x2_x54_a_charm_may_make_bashing_lethal(me, status):
    battle = fight(a=me | sword("bashing"))
    play(battle, "decisive:b", 5, 7)
    assert battle.fighter("b").status == status


def test_x23_x54_dice_for_a_gambits_initiative_roll():
    assert values(trial(fight(a=always(gambit_dice=3)), "disarm:b", rolls=[5]), "gambit_roll", "dice") == [15]


def test_x4_x54_a_defender_may_take_no_onslaught():
    battle = fight(b=always(no_onslaught=True), c={})
    play(battle, "withering:b", 0)
    assert defense_met(battle) == 4


def test_x4_x54_an_attacker_may_make_onslaught_outlast_one_turn():
    battle = fight(a=always(keep_onslaught=True))
    play(battle, "withering:b", 0)
    assert asked(battle) == ("b", "turn") and battle.fighter("b").onslaught == 1
    assert end_turns(resumed(battle), 2).fighter("b").onslaught == 0


@pytest.mark.parametrize(("bands", "recalled"), [(1, True), (2, False)])
def test_x24_x54_a_charm_may_recall_a_dropped_weapon(bands, recalled):
    lost = SWORD | {"place": "dropped", "at": [5 - bands, 5]}
    battle = fight(a=knowing(trick("reflexive", {"recall_weapon": "short"}), attacks=[lost]))
    assert (CHARM in legal(battle)) == recalled
    assert not recalled or pool(battle, CHARM, "withering:b") == 10


def test_x54_a_recall_that_stows_the_attacks_weapon_can_be_saved():
    arms = [SWORD, BOW | {"pool": 5, "place": "dropped", "at": [5, 5]}]
    me = knowing(trick("supplemental", {"recall_weapon": "close"}), attacks=arms)
    battle = after("withering:b", CHARM, a=me, b={"willpower_points": 1})
    assert pool(resumed(battle), "decline") == 10

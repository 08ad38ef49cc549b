"""Mistakes that other tools for this game have made."""

import pytest

from sparring.envs.core.errors import warn_once
from tests.envs.exalted.table import (
    SWORD,
    away,
    chance,
    defense_met,
    end_turns,
    fight,
    initiatives,
    pool,
    rolled,
    sheet,
    trial,
    verbs,
)
from tests.support.scripted import kinds, play


def test_x1_tens_are_doubled_on_withering_damage_too():
    battle = fight(b={"soak": 40})
    battle.queue_rolls(5)
    assert chance(battle, "withering:b", lambda after: after.fighter("b").initiative == 6) == pytest.approx(0.1)


@pytest.mark.parametrize("boxes", [[0, -1, -2], [0, 1, 2]])
def test_x2_a_wound_penalty_of_either_sign_lowers_evasion(boxes):
    assert defense_met(fight(b={"parry": None, "evasion": 5, "health": boxes, "damage": 3})) == 3


def test_x2_there_are_minus_three_boxes():
    assert pool(fight(a={"health": [0, -1, -3, -4], "damage": 3})) == 7


def test_x3_a_bow_in_hand_gives_no_parry():
    battle = fight(b=sheet("bow", "sword", traits={"melee": 5, "brawl": 5, "dodge": 0}))
    assert battle.fighter("b").parry is None and defense_met(battle) == 2


def test_x45_withdraw_rolls_athletics_and_not_dodge():
    assert rolled(trial(fight(a=sheet(traits={"athletics": 2, "dodge": 5}), b=away(2)), "withdraw")) == [4 + 2]


def test_x13_a_missed_decisive_takes_twelve_to_nine():
    battle = fight()
    play(battle, "decisive:b", 0)
    assert battle.fighter("a").initiative == 9


def test_x12_one_who_fought_out_of_crash_is_worth_no_bonus_at_once():
    battle = fight(b={"initiative": -1}, turn={"fighter": "b"})
    play(battle, "withering:a", 5, 2)
    play(battle, "withering:b", 5, 2)
    assert initiatives(battle) == (10 + 3, 0)


def test_x8_initiative_zero_is_given_and_is_crash():
    battle = fight(b={"initiative": 0})
    assert "join_battle" not in kinds(battle.opening)
    assert battle.fighter("b").crashed and "decisive" not in verbs(end_turns(battle))


def test_x5_range_leaves_a_decisive_pool_alone():
    assert {pool(fight(a=sheet("bow"), b=away(bands)), "decisive:b") for bands in (0, 1)} == {4 + 2}


def test_x5_a_bow_at_close_range_has_minus_two():
    assert pool(fight(a=sheet("bow"))) == 4 + 2 - 2


def test_x4_groups_suffer_onslaught():
    battle = fight(b={"group": {"size": 3, "drill": "poor"}}, c={})
    play(battle, "withering:b", 0)
    assert defense_met(battle) == 3


def test_x48_the_peripheral_pool_starts_from_26():
    assert fight(a={"solar": True, "essence": 2}).fighter("a").motes == (10 + 6) + (26 + 14)


def test_x48_the_dice_cap_holds_even_for_charms_already_in_effect():
    stance = {"name": "Stance", "type": "simple", "duration": "scene", "active": True, "effects": {"attack_dice": 9}}
    warn_once.cache_clear()
    with pytest.warns(UserWarning, match="gives at most 4"):
        battle = fight(a={"dice_cap": 4, "mote_pool": 30, "charms": [stance]})
    assert pool(battle) == SWORD["pool"] + 4

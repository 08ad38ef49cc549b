"""X60: poison and hazards."""

import pytest

from tests.envs.exalted.table import (
    A_ACTS,
    SWORD,
    after,
    always,
    asked,
    away,
    chance,
    damage_dice,
    end_turns,
    fight,
    initiatives,
    pool,
    resumed,
    rolled,
    sheet,
    trial,
    zone,
)
from tests.support.scripted import kinds, play, values

VENOM = {"damage": 2, "duration": 4, "penalty": 1}
FIRE = zone(hazard={"difficulty": 3, "damage": 4})


def stung(resisted, b=None, **dose):
    """After a decisive hit for one level. It is c's turn, and then b's."""
    battle = fight(a={"attacks": [SWORD | {"poison": VENOM | dose}]}, b={"resistance": 6, **(b or {})}, c={})
    return battle, play(battle, "decisive:b", 5, 1, resisted)


@pytest.mark.parametrize(("resisted", "rounds"), [(0, 4), (3, 1), (4, None), (6, None)])
def test_x60_each_success_on_the_resistance_roll_takes_a_round_off(resisted, rounds):
    battle, events = stung(resisted)
    assert rolled(events) == [6] and (battle.fighter("b").poison or {}).get("duration") == rounds


@pytest.mark.parametrize(("move", "rolls"), [("withering:b", [5, 3]), ("decisive:b", [5, 0])])
def test_x60_a_weapons_poison_needs_decisive_damage(move, rolls):
    assert "dosed" not in kinds(play(fight(a={"attacks": [SWORD | {"poison": VENOM}]}), move, *rolls))


def test_x60_the_damage_comes_off_initiative_as_each_turn_starts_and_the_penalty_lasts_as_long():
    battle, seen = stung(2)[0], []
    assert battle.fighter("b").initiative == 8
    while len(seen) < 3:
        battle = resumed(end_turns(battle))
        if asked(battle) == ("b", "turn"):
            seen.append((battle.fighter("b").initiative, pool(battle, "withering:a"), battle.fighter("b").defense))
    assert seen == [(6, 9, 4), (4, 9, 4), (4, 10, 4)] and battle.fighter("a").initiative == 3


def test_x60_the_penalty_comes_off_all_pools_but_not_damage():
    battle = fight(a={"poison": {"penalty": 2, "duration": 3}})
    assert (pool(battle), rolled(trial(battle, "disengage"))[0], damage_dice(battle)) == (8, 5, 8)


@pytest.mark.parametrize(("harm", "initiative", "damage"), [("initiative", -2, 0), ("bashing", 0, 2), ("lethal", 0, 2)])
def test_x60_in_crash_it_takes_health_levels_if_the_poison_says_so(harm, initiative, damage):
    me = fight(a={"initiative": 0, "poison": VENOM | {"in_crash": harm}}, turn=A_ACTS).fighter("a")
    assert (me.initiative, me.damage) == (initiative, damage)


@pytest.mark.parametrize(("harm", "status"), [("bashing", "unconscious"), ("lethal", "dying")])
def test_x53_x60_poison_may_end_the_fight(harm, status):
    battle = after("end_turn", b={"initiative": 0, "damage": 5, "poison": VENOM | {"in_crash": harm}})
    assert (battle.winner, battle.fighter("b").status) == (0, status)


def test_x9_x60_a_crash_by_poison_costs_no_more_and_rewards_nobody():
    battle = after("end_turn", b={"initiative": 1, "last_attacker": "a", "poison": VENOM | {"in_crash": "lethal"}})
    assert initiatives(battle) == (12, -1) and battle.fighter("b").damage == 0


def test_x60_a_new_dose_adds_to_the_duration_alone():
    battle, events = stung(1, b={"poison": VENOM}, damage=5, penalty=3)
    assert rolled(events) == [6 - 1] and battle.fighter("b").poison == VENOM | {"duration": 4 + 3}


def test_x14_x38_x60_it_bites_once_in_a_delayed_turn_and_as_a_clash_starts():
    delayed = after("delay", "end_turn", a={"poison": VENOM})
    assert asked(delayed) == ("a", "turn") and initiatives(delayed) == (12 - 2 - 2, 8)
    battle = after("withering:b", b={"initiative": 12, "poison": VENOM}, turn=A_ACTS)
    assert values(play(battle, "clash+decisive", 0, 3, 0), "decisive_damage", "dice") == [10]


def test_x60_a_battle_group_is_immune():
    battle = fight(a={"attacks": [SWORD | {"poison": VENOM}]}, b={"group": {"size": 3}})
    assert "dosed" not in kinds(play(battle, "decisive:b", 9, 1)) and battle.fighter("b").damage


def test_x60_resistance_comes_from_a_sheet_and_from_charms():
    tough = sheet("sword", traits={"resistance": 3}) | always(resistance=4)
    assert rolled(trial(fight(a=tough, field=FIRE), "end_turn")) == [2 + 3 + 4]


@pytest.mark.parametrize(("rolls", "damage"), [([3], 0), ([2, 2], 2)])
def test_x60_a_hazard_is_resisted_against_its_difficulty_as_a_turn_ends(rolls, damage):
    battle = fight(a={"hardness": 10}, field=FIRE)
    events = play(battle, "end_turn", *rolls)
    assert values(events, "hazard_damage", "dice") == [4] * bool(damage)
    assert (battle.fighter("a").damage, battle.fighter("b").damage) == (damage, 0)


def test_x60_leaving_the_zone_avoids_its_hazard():
    assert "hazard" not in kinds(trial(fight(b=away(3), field=FIRE), "move+toward:b", "end_turn"))


def test_x60_a_hazards_tens_count_once():
    battle = fight(field=FIRE)
    battle.queue_rolls(0)
    assert chance(battle, "end_turn", lambda end: end.fighter("a").damage >= 4) == pytest.approx(0.4**4)


def test_x53_x60_a_hazard_may_lose_a_fight_but_not_one_that_is_won():
    lost, won = fight(a={"damage": 6}, field=FIRE), fight(a={"damage": 6}, field=FIRE)
    play(lost, "end_turn", 1)  # The wounds leave no dice to resist with.
    assert "hazard" not in kinds(play(won, "decisive:b", 5, 7)) and (lost.winner, won.winner) == (1, 0)


def test_x51_x60_a_hazard_takes_a_groups_magnitude():
    battle = fight(a={"group": {"size": 2}}, field=FIRE)
    assert values(play(battle, "end_turn", 0, 3), "magnitude", "amount") == [3]

"""X40-X46: zones, movement, mounts, lying prone and cover."""

import pytest

from tests.envs.exalted.table import (
    BOW,
    RIDER,
    apart,
    asked,
    away,
    defense_met,
    end_turns,
    fight,
    initiatives,
    pool,
    rolled,
    sheet,
    sword,
    trial,
    verbs,
    zone,
)
from tests.support.scripted import legal, play, values


def places(battle, move):
    found = {}
    for probability, after in battle.outcomes(move):
        place = tuple(after.fighter("a").at)
        found[place] = found.get(place, 0) + probability
    return found


@pytest.mark.parametrize(
    ("at", "band"), [([5, 5], "close"), ([6, 6], "short"), ([3, 6], "medium"), ([8, 2], "long"), ([10, 0], "extreme")]
)
def test_x40_the_band_is_the_distance_with_diagonals_counting_one(at, band):
    battle = fight(a={"attacks": [BOW], "aiming_at": "b"}, b={"at": at})
    assert values(trial(battle, "withering:b"), "attack", "range") == [band]
    assert ("withering" in verbs(fight(b={"at": at}))) == (band == "close")


def test_x40_a_step_goes_by_band_then_straight_line_then_lot():
    battle = fight(b=away(2))
    assert places(battle, "move+toward:b") == {(6, 5): 1}
    assert places(battle, "move+away:b") == pytest.approx({(4, 4): 0.5, (4, 6): 0.5})


def test_x40_the_field_is_eleven_zones_wide_and_a_move_must_help():
    assert "move+away" not in verbs(fight(a={"at": [10, 10]}))
    assert "move+away" in verbs(fight(a={"at": [10, 10]}, field={"size": [12, 11]}))
    assert "move+toward:c" not in legal(fight(b=away(2), c={}))


def test_x40_a_move_may_go_by_a_landmark():
    battle = fight(b=away(3), field=zone((3, 3), cover="light"))
    assert places(battle, "move+to_cover") == {(4, 4): 1} and places(battle, "move+from_cover") == {(6, 6): 1}


def test_x40_only_an_enemy_still_in_the_fight_holds_you():
    assert "move+toward:d" not in legal(fight(d=away(3)))
    assert "move+toward:d" in legal(fight(b={"damage": 7}, d=away(3)))


def test_x40_difficult_terrain_takes_two_moves_to_enter():
    battle = fight(b=away(3), field=zone((6, 5), difficult=True))
    for bands in (3, 2):
        battle.play("move+toward:b")
        assert apart(battle) == bands
        end_turns(battle, 2)


@pytest.mark.parametrize(("move", "bands", "dice"), [("rush:b", 1, 5), ("disengage", 0, 7)])
def test_x41_x42_x43_a_mount_adds_its_speed_and_difficult_terrain_takes_three(move, bands, dice):
    assert rolled(trial(fight(b=away(bands)), move)) == [dice, 5]
    assert rolled(trial(fight(a=RIDER, b=away(bands, mount_speed=1)), move)) == [dice + 3, 6]
    assert rolled(trial(fight(b=away(bands), field=zone(difficult=True)), move))[0] == dice - 3


def test_x41_a_rush_needs_short_range_and_may_follow_a_move():
    battle = fight(b=away(2))
    assert "rush" not in verbs(battle)
    battle.play("move+toward:b")
    assert "rush:b" in legal(battle)


@pytest.mark.parametrize(("rolls", "bands"), [([2, 1], 1), ([1, 2], 2)])
def test_x41_the_winner_follows_the_next_move_at_once(rolls, bands):
    battle = fight(b=away(1))
    play(battle, "rush:b", *rolls)
    end_turns(battle).play("move+away:a")
    assert apart(battle) == bands and battle.fighter("a").rushing is None


def test_x41_a_rush_lapses_at_the_rushers_next_turn():
    battle = fight(b=away(1))
    play(battle, "rush:b", 2, 1)
    end_turns(battle, 3).play("move+away:a")
    assert apart(battle) == 2


@pytest.mark.parametrize(("enemy", "bonus"), [({}, 1), (sword("reaching"), 0), (RIDER, 0)])
def test_x22_x42_a_rider_has_the_better_of_foot_without_a_reaching_weapon(enemy, bonus):
    battle = fight(a=RIDER, b=enemy)
    assert (pool(battle), pool(battle, "decisive:b")) == (10 + bonus, 8)
    assert defense_met(end_turns(battle), "withering:a") == 4 + bonus


def test_x42_those_bonuses_need_close_range():
    battle = fight(a=RIDER | {"attacks": [BOW]}, b=away(1, attacks=[BOW]))
    assert (pool(battle), defense_met(end_turns(battle), "withering:a")) == (10, 3)


@pytest.mark.parametrize(("rolls", "bands"), [([3, 2, 2], 1), ([3, 2, 4], 0), ([3, 4, 2], 0)])
def test_x43_disengage_costs_two_and_must_beat_every_enemy_at_close_range(rolls, bands):
    battle = fight(d={"movement": 6})
    assert rolled(play(battle, "disengage", *rolls)) == [7, 5, 6]
    assert (apart(battle), initiatives(battle)[0]) == (bands, 10)
    assert asked(battle) == ("b", "turn"), "it was the movement too"


def test_x43_disengage_needs_the_turns_movement():
    battle = fight(b=away(1))
    battle.play("move+toward:b")
    assert "disengage" not in verbs(battle)


def test_x43_the_first_pursuer_sets_off_one_free_retreat():
    battle = fight(d={})
    play(battle, "disengage", 3, 0, 0)
    assert {apart(after, "a", "d") for _, after in battle.outcomes("move+toward:a")} == {2}
    battle.play("move+toward:a")
    assert apart(battle) == 1
    place = battle.fighter("a").at
    end_turns(battle).play("move+toward:a")
    assert battle.fighter("a").at == place


def test_x43_the_retreat_lapses_at_the_next_turn():
    battle = fight()
    play(battle, "disengage", 3, 0)
    end_turns(battle, 2).play("move+toward:a")
    assert apart(battle) == 0


def test_x44_the_prone_lose_dice_defense_and_movement():
    assert pool(fight(a={"prone": True})) == 7
    assert defense_met(fight(b={"prone": True})) == 4 - 1
    assert defense_met(fight(b={"prone": True, "parry": None})) == 3 - 2
    for bands in (0, 1, 2):
        offered = verbs(fight(a={"prone": True}, b=away(bands)))
        assert not offered & {"move+away", "move+toward", "rush", "disengage", "withdraw"}


def test_x44_the_prone_cannot_resist_a_rush_or_a_disengage():
    battle = fight(b={"prone": True})
    play(battle, "disengage", 0)
    assert apart(battle) == 1
    battle = fight(b=away(1, prone=True))
    play(battle, "rush:b")
    assert battle.fighter("a").rushing == "b"


@pytest.mark.parametrize(("bands", "rolls", "prone"), [(1, [], False), (0, [1], True), (0, [2], False)])
def test_x44_rising_takes_the_action_and_the_movement_and_a_roll_beside_an_enemy(bands, rolls, prone):
    battle = fight(a={"prone": True}, b=away(bands))
    assert rolled(play(battle, "rise", *rolls)) == [7] * len(rolls)
    assert battle.fighter("a").prone == prone and asked(battle) == ("b", "turn")


def test_x45_withdraw_needs_medium_range_from_every_enemy():
    assert "withdraw" not in verbs(fight(b=away(3), d=away(1)))
    assert "withdraw" in verbs(fight(b=away(3), d=away(2)))


def test_x45_withdraw_costs_ten_moves_a_band_and_gathers_successes():
    battle = fight(a=sheet(withdrawal=4), b=away(2))
    assert rolled(play(battle, "withdraw", 3)) == [4 + 1]
    assert (initiatives(battle), apart(battle), battle.fighter("a").withdrawal) == ((2, 8), 3, 7)


def test_x42_x45_a_mount_and_difficult_terrain_count_for_withdraw():
    mire = {"zones": [{"at": [x, y], "difficult": True} for x in (4, 5) for y in (4, 5, 6)]}
    assert rolled(trial(fight(a=RIDER, b=away(2)), "withdraw")) == [5 + 3]
    assert rolled(trial(fight(b=away(2), field=mire), "withdraw")) == [5 - 3]


def test_x45_x53_at_ten_a_second_band_to_extreme_range_escapes_alive():
    battle = fight(a={"withdrawal": 7}, b=away(2))
    play(battle, "withdraw", 3)
    assert (apart(battle), battle.fighter("a").status, battle.winner) == (4, "escaped", 1)


def test_x45_short_of_extreme_range_the_total_restarts():
    battle = fight(a={"withdrawal": 7, "at": [1, 0]}, b={"at": [3, 0]}, field={"size": [5, 1]})
    play(battle, "withdraw", 4)
    assert (apart(battle), battle.fighter("a").status, battle.fighter("a").withdrawal) == (3, "fighting", 0)


@pytest.mark.parametrize(("cover", "bonus"), [("light", 1), ("heavy", 2)])
def test_x46_cover_is_taken_with_a_roll_and_left_by_moving(cover, bonus):
    assert "take_cover" not in verbs(fight(field=zone((4, 5), cover=cover)))
    battle = fight(b=away(1, attacks=[BOW]), field=zone(cover=cover, difficulty=2))
    assert rolled(play(battle, "take_cover", 2)) == [7]
    moved = battle.copy()
    assert defense_met(end_turns(battle), "withering:a") == 4 + bonus
    moved.play("move+away:b")
    assert moved.fighter("a").cover == "none"


def test_x46_full_cover_stops_shots_both_ways():
    battle = fight(a={"cover": "full", "attacks": [BOW]}, b=away(1, attacks=[BOW]), field=zone(cover="full"))
    assert "withering" not in verbs(battle) and "withering" not in verbs(end_turns(battle))


@pytest.mark.parametrize(("cover", "bonus"), [("light", 1), ("heavy", 2), ("full", 2)])
def test_x46_at_close_range_cover_protects_both(cover, bonus):
    battle = fight(a={"cover": cover}, field=zone(cover=cover))
    assert defense_met(battle) == defense_met(end_turns(battle), "withering:a") == 4 + bonus


def test_x40_a_free_move_goes_to_the_zone_that_it_names():
    battle = fight(b=away(3))
    play(battle, "move+to:4,6")
    assert tuple(battle.fighter("a").at) == (4, 6)


def test_x40_a_move_to_cover_goes_toward_the_nearest():
    zones = [{"at": at, "cover": "light"} for at in ([2, 5], [5, 3], [5, 9])]
    battle = fight(b=away(3), field={"zones": zones})
    play(battle, "move+to_cover")
    assert tuple(battle.fighter("a").at) == (5, 4)


def test_x18_x43_on_a_field_of_one_zone_nobody_disengages_or_is_knocked_back():
    battle = fight(a=sword("smashing", at=[0, 0]), b={"at": [0, 0]}, field={"size": [1, 1]})
    assert "disengage" not in verbs(battle)
    play(battle, "withering+smashing:b", 5, 0)
    assert battle.fighter("b").prone

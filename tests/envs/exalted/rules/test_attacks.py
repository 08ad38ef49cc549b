"""X11-X15: withering, decisive, clashes and Aim."""

import pytest

from tests.envs.exalted.table import (
    BOW,
    COREBOOK,
    SWORD,
    asked,
    away,
    chance,
    damage_dice,
    end_turns,
    fight,
    initiatives,
    pool,
    trial,
    verbs,
    zone,
)
from tests.support.scripted import kinds, legal, play, values

ON_TIE = {"hit_on_tie": True}
NO_DEFENSE = {"parry": 0, "evasion": 0}


@pytest.mark.parametrize(
    ("rules", "target", "successes", "threshold"),
    [
        ({}, {}, 4, []),
        ({}, {}, 7, [3]),
        (ON_TIE, {}, 3, []),
        (ON_TIE, {}, 4, [0]),
        (ON_TIE, {}, 7, [3]),
        ({}, NO_DEFENSE, 0, []),
        ({}, NO_DEFENSE, 3, [3]),
        (ON_TIE, NO_DEFENSE, 0, []),
        (ON_TIE, NO_DEFENSE, 3, [2]),
    ],
)
def test_x11_what_hits_and_with_what_threshold(rules, target, successes, threshold):
    events = trial(fight(b=target, rules=rules), "withering:b", rolls=[successes])
    assert values(events, "hit", "threshold") == threshold
    assert values(events, "withering_damage", "dice") == [12 + each - 5 for each in threshold]


def test_x11_damage_is_at_least_overwhelming():
    me = {"attacks": [SWORD | {"overwhelming": 3}]}
    assert [damage_dice(fight(a=me, b={"soak": soak})) for soak in (9, 10, 11, 30)] == [4, 3, 3, 3]


@pytest.mark.parametrize(("rolls", "after"), [([4], (12, 8)), ([5, 0], (13, 8)), ([5, 3], (16, 5))])
def test_x11_damage_moves_initiative_and_the_hit_earns_one(rolls, after):
    battle = fight()
    play(battle, "withering:b", *rolls)
    assert initiatives(battle) == after and battle.fighter("b").damage == 0


@pytest.mark.parametrize(("target", "gained"), [(9, 9), (8, 9 + 5), (0, 9)])
def test_x12_crashing_an_enemy_gains_five_unless_they_were_crashed(target, gained):
    battle = fight(b={"initiative": target})
    play(battle, "withering:b", 5, 8)
    assert initiatives(battle) == (12 + gained, target - 8)


@pytest.mark.parametrize(("rounds_later", "bonus"), [(0, 0), (1, 0), (2, 5)])
def test_x12_no_bonus_in_the_round_of_leaving_crash_or_the_next(rounds_later, bonus):
    battle = fight(b={"initiative": -3, "crash_turns": 3}, turn={"fighter": "b"})
    end_turns(battle, (1, 2, 4)[rounds_later])
    assert (battle.round, battle.decision.fighter) == (1 + rounds_later, "a")
    play(battle, "withering:b", 5, 3)
    assert initiatives(battle) == (12 + 4 + bonus, 0)


@pytest.mark.parametrize(("initiative", "left"), [(10, 8), (11, 8), (20, 17)])
def test_x13_a_miss_costs_two_or_three_from_eleven(initiative, left):
    battle = fight(a={"initiative": initiative})
    assert values(play(battle, "decisive:b", 4), "attack_roll", "dice") == [8]
    assert initiatives(battle) == (left, 8)


@pytest.mark.parametrize("levels", [0, 4])
def test_x13_a_hit_rolls_initiative_for_health_levels_and_resets(levels):
    battle = fight()
    assert values(play(battle, "decisive:b", 9, levels), "decisive_damage", "dice") == [12]
    assert initiatives(battle) == (3, 8) and battle.fighter("b").damage == levels


def test_x13_tens_count_once():
    battle = fight(a={"initiative": 1}, turn={"fighter": "a"})
    battle.queue_rolls(5)
    assert chance(battle, "decisive:b", lambda after: after.fighter("b").damage == 1) == pytest.approx(0.4)


@pytest.mark.parametrize(
    ("on_tie", "hardness", "levels"), [(False, 13, []), (False, 12, [2]), (True, 12, []), (True, 11, [2])]
)
def test_x13_hardness_stops_a_smaller_pool_and_the_attacker_still_resets(on_tie, hardness, levels):
    battle = fight(b={"hardness": hardness}, rules={"hardness_on_tie": on_tie})
    play(battle, "decisive:b", 5, *levels)
    assert (battle.fighter("a").initiative, battle.fighter("b").damage) == (3, sum(levels))


def attacked_on_the_tick(move="withering:b", b=None, **fields):
    battle = fight(b={"initiative": 12, **(b or {})}, turn={"fighter": "a"}, **fields)
    battle.play(move)
    return battle


@pytest.mark.parametrize(
    ("target", "may"),
    [
        ({}, True),
        ({"initiative": 8, "delaying": True}, True),
        ({"initiative": 11}, False),
        ({"acted": True}, False),
        (away(1), False),
        (away(1, attacks=[BOW]), True),
    ],
)
def test_x14_who_may_clash(target, may):
    battle = attacked_on_the_tick(a={"attacks": [BOW]}, b=target)
    assert (legal(battle) == {"decline", "clash+withering", "clash+decisive"}) == may
    assert (asked(battle) == ("b", "reaction")) == may


def test_x14_the_tick_is_that_on_which_the_turn_began():
    chopper = {"attacks": [SWORD | {"tags": ["chopping"]}]}
    assert asked(attacked_on_the_tick("withering+chopping:b", a=chopper)) == ("b", "reaction")
    assert asked(attacked_on_the_tick("withering+chopping:b", a=chopper, b={"initiative": 11})) == ("b", "turn")


def test_x14_declining_leaves_an_ordinary_attack_and_keeps_the_turn():
    battle = attacked_on_the_tick()
    assert values(play(battle, "decline", 4), "defense", "defense") == [4]
    assert (battle.round, asked(battle)) == (1, ("b", "turn"))


def test_x14_a_withering_winner_ignores_defense_and_adds_three():
    battle = attacked_on_the_tick(c={"initiative": 1}, b={"onslaught": 2})
    events = play(battle, "clash+withering", 3, 1, 4)
    assert values(events, "withering_damage", "dice") == [12 + 2 - 5]
    assert initiatives(battle) == (12 + 4 + 3 + 1, 12 - 4 - 3, 1)
    assert battle.fighter("b").defense == 4 - 2 - 1, "the old onslaught ends, and the clash adds its own"
    assert asked(battle) == ("c", "turn") and end_turns(battle).round == 2


@pytest.mark.parametrize(("hardness", "rolls", "damage"), [(0, [2], 3), (0, [0], 1), (13, [], 0)])
def test_x14_a_decisive_winner_adds_a_level_past_hardness(hardness, rolls, damage):
    battle = attacked_on_the_tick(a={"hardness": hardness})
    play(battle, "clash+decisive", 1, 2, *rolls)
    assert battle.fighter("a").damage == damage and initiatives(battle) == (12, 3)


def test_x14_a_decisive_loser_pays_for_the_miss():
    battle = attacked_on_the_tick()
    play(battle, "clash+decisive", 2, 1, 0)
    assert initiatives(battle) == (12 + 3 + 1, 12 - 3 - 3)


def test_x14_a_tie_is_a_coin_flip_but_no_successes_miss_both_ways():
    battle = attacked_on_the_tick("decisive:b", c={"initiative": 1})
    tied = battle.copy()
    tied.queue_rolls(2, 2, 0)
    assert chance(tied, "clash+decisive", lambda after: after.fighter("a").damage == 1) == pytest.approx(0.5)
    play(battle, "clash+decisive", 0, 0)
    assert initiatives(battle) == (9, 9, 1)
    assert battle.fighter("a").defense == battle.fighter("b").defense == 4 - 1


def test_x14_a_gambit_can_be_clashed():
    battle = attacked_on_the_tick("disarm:b")
    assert "disarmed" in kinds(play(battle, "clash+withering", 3, 1, 3))
    assert initiatives(battle) == (8, 12)


def test_x14_a_savage_and_a_groups_attack_cannot_be_clashed():
    for move, me in (("savage+withering", {"holding": "b", "control": 2}), ("withering:b", {"group": {"size": 1}})):
        assert attacked_on_the_tick(move, a=me).decision.kind == "turn"


def test_x15_aim_is_the_whole_turn_and_adds_three_dice_to_the_next():
    battle = fight(a={"attacks": [BOW]}, b=away(1), d=away(1))
    battle.play("aim:b")
    assert asked(battle) == ("b", "turn")
    end_turns(battle, 2)
    assert (pool(battle), pool(battle, "decisive:b"), pool(battle, "withering:d")) == (13, 11, 10)
    assert pool(end_turns(battle, 3)) == 10


def test_x15_there_is_no_aim_after_moving():
    battle = fight(a={"attacks": [BOW]}, b=away(2))
    battle.play("move+toward:b")
    assert "aim" not in verbs(battle)


def test_x15_medium_range_needs_one_aim_and_a_second_gives_the_dice():
    battle = fight(a={"attacks": [BOW]}, b=away(2), rules=COREBOOK)
    assert not verbs(battle) & {"withering", "decisive", "disarm"}
    for dice in (8, 11, 11):
        battle.play("aim:b")
        assert pool(end_turns(battle), "decisive:b") == dice


@pytest.mark.parametrize(
    ("reach", "cover", "move", "kept"),
    [
        ("medium", "full", "move+away:a", False),
        ("extreme", "full", "move+away:a", True),
        ("medium", "full", "take_cover", False),
        ("medium", "heavy", "take_cover", True),
    ],
)
def test_x15_an_aim_is_wasted_by_leaving_range_or_by_full_cover(reach, cover, move, kept):
    battle = fight(a={"attacks": [BOW | {"range": reach}]}, b=away(2), field=zone((7, 5), cover=cover, difficulty=0))
    battle.play("aim:b")
    battle.play(move)
    assert (battle.fighter("a").aiming_at == "b") == kept


def test_x15_an_aim_serves_the_grapple_and_not_the_savage_too():
    battle = fight(a={"aiming_at": "b", "grapple": 6})
    assert values(play(battle, "grapple:b", 5, 2, 3, 0), "attack_roll", "dice") == [9]
    assert pool(battle, "savage+withering") == 3


def test_x7_a_pending_attack_that_has_one_possible_weapon_takes_it_without_asking():
    battle = fight(attack={"attacker": "a", "target": "b"}, stage="weapon", queued_rolls=[5, 2])
    assert initiatives(battle) == (12 + 2 + 1, 8 - 2)


def test_x14_a_decisive_loser_who_is_put_out_pays_nothing():
    battle = attacked_on_the_tick("decisive:b", b={"damage": 6}, d={})
    assert "payment" not in kinds(play(battle, "clash+decisive", 3, 1, 1))
    assert battle.fighter("b").out

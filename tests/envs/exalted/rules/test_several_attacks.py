"""X58: a decisive attack that is split, and one roll against every enemy in a zone."""

import pytest

from tests.envs.exalted.table import (
    A_ACTS,
    CHARM,
    after,
    always,
    asked,
    away,
    chance,
    damage_dice,
    fight,
    initiatives,
    knowing,
    resumed,
    sword,
    trick,
    verbs,
)
from tests.support.scripted import kinds, legal, play, values


def splitting(blows=3, a=None, **fields):
    """The first blow is declared, and awaits the Charm."""
    me = knowing(trick("supplemental", {"split": blows, "attack_dice": 1}, cost={"motes": 3}), **(a or {}))
    return after("decisive:b", a=me, turn=A_ACTS, **fields)


def sweeping(kind, **fields):
    return after(f"{kind}:b", a=knowing(trick("supplemental", {"whole_zone": True})), **fields)


def test_x58_the_blows_share_the_initiative_and_reset_once():
    battle = splitting(a={"initiative": 14}, d={})
    events = play(battle, CHARM, 5, 1)
    assert legal(battle) == {"decline", "decisive:b", "decisive:d"} and battle.fighter("a").initiative == 14
    battle = resumed(battle)
    events += play(battle, "decisive:d", 5, 2) + play(battle, "decisive:b", 5, 1)
    assert values(events, "decisive_damage", "dice") == [5, 5, 4] and kinds(events).count("reset") == 1
    assert values(events, "attack_roll", "dice") == [9, 9, 9] and values(events, "defense", "defense") == [4, 4, 3]
    me = battle.fighter("a")
    assert (me.initiative, me.motes, battle.fighter("b").damage, battle.fighter("d").damage) == (3, 17, 2, 2)


@pytest.mark.parametrize(("first", "second", "left"), [([0], [0], 12 - 3), ([5, 0], [0], 3), ([0], [5, 0], 3)])
def test_x13_x58_any_hit_resets_and_otherwise_one_miss_is_paid_for(first, second, left):
    battle = splitting(2)
    events = play(battle, CHARM, *first) + play(battle, "decisive:b", *second)
    assert battle.fighter("a").initiative == left and set(values(events, "decisive_damage", "dice")) <= {6}


def test_x58_the_rest_of_a_split_may_be_given_up():
    battle = splitting()
    play(battle, CHARM, 5, 0)
    battle.play("decline")
    assert initiatives(battle) == (3, 8) and asked(battle) == ("b", "turn")


def test_x13_x58_each_share_meets_hardness_alone():
    assert values(play(splitting(b={"hardness": 5}), CHARM, 5), "hardness", "dice") == [4]


def test_x58_there_are_no_more_blows_than_points_of_initiative():
    assert values(play(splitting(5, a={"initiative": 2}), CHARM, 0), "share", "blows") == [1]


def test_x9_x58_initiative_that_is_paid_during_a_split_comes_off_the_blows_to_come():
    battle = splitting(2, a=sword("smashing"))
    play(battle, CHARM, 0)
    assert values(play(battle, "decisive+smashing:b", 5, 0), "decisive_damage", "dice") == [6 - 2]


def test_x8_x58_a_counterattack_that_crashes_the_attacker_ends_the_split():
    battle = splitting(b=always(counterattack=True))
    play(battle, CHARM, 5, 0)
    battle = resumed(battle)
    play(battle, "withering:a", 5, 13)
    assert battle.fighter("a").initiative == -1 and asked(battle) == ("b", "turn")


def test_x47_x58_a_simple_charm_that_splits_is_a_decisive_attack():
    battle = after(CHARM, a=knowing(trick("simple", {"split": 2})))
    assert verbs(battle) == {"decisive", "end_turn"} and damage_dice(battle, "decisive:b") == 6


def test_x58_a_lasting_charm_that_splits_keeps_its_other_effects():
    battle = fight(a=always(split=2, raw_damage=3, soak=2))
    assert (damage_dice(battle, "decisive:b"), damage_dice(battle), battle.fighter("a").soak) == (6, 8 + 3, 7)


def test_x58_one_roll_meets_the_defense_of_every_enemy_in_the_zone_and_no_ally():
    battle = sweeping("withering", c={}, d={"parry": 6})
    events = play(battle, CHARM, 6, 3)
    assert kinds(events).count("attack_roll") == 1 and values(events, "defense", "defense") == [4, 6]
    assert initiatives(battle) == (16, 5, 10, 4) and [each.onslaught for each in battle.fighters()] == [0, 0, 1, 1]


def test_x58_an_enemy_in_another_zone_is_spared():
    assert values(play(fight(a=always(whole_zone=True), d=away(1)), "withering:b", 0), "defense", "defense") == [4]


@pytest.mark.parametrize("damages", [(1, 3), (3, 1)])
def test_x58_a_withering_sweep_earns_only_its_best_hit(damages):
    battle = sweeping("withering", d={})
    play(battle, CHARM, 5, *damages)
    assert initiatives(battle) == (12 + 3 + 1, 8 - damages[0], 4 - damages[1])


@pytest.mark.parametrize(("parry", "dice"), [(4, [6, 6]), (5, [12])])
def test_x58_a_decisive_sweep_shares_the_initiative_among_those_whom_it_hits(parry, dice):
    battle = sweeping("decisive", d={"parry": parry})
    events = play(battle, CHARM, 5, *[1] * len(dice))
    assert values(events, "decisive_damage", "dice") == dice and battle.fighter("a").initiative == 3


def test_x58_a_decisive_sweep_that_misses_all_pays_for_one_miss():
    battle = sweeping("decisive", d={})
    play(battle, CHARM, 0)
    assert battle.fighter("a").initiative == 9


def test_x58_x59_each_victim_of_a_sweep_has_a_late_defence():
    battle = sweeping("decisive", b=knowing(trick("reflexive", {"miss": True}, upon="being_hit")), d={})
    play(battle, CHARM, 5)
    assert values(play(resumed(battle), CHARM, 1), "decisive_damage", "dice") == [12]


def test_x14_x58_a_sweep_cannot_be_clashed():
    assert "attack_roll" in kinds(sweeping("withering", b={"delaying": True}, d={}, turn=A_ACTS).play(CHARM))


@pytest.mark.parametrize("kind", ["withering", "decisive"])
def test_x58_the_outcomes_of_a_sweep_are_exact(kind):
    battle = sweeping(kind, b={"soak": 20}, d={"soak": 20})
    battle.queue_rolls(5)
    unhurt = chance(
        battle, CHARM, lambda end: initiatives(end)[1:] == (8, 4) and not any(each.damage for each in end.fighters())
    )
    assert chance(battle, CHARM, lambda _: True) == pytest.approx(1)
    assert unhurt == pytest.approx(0.6 ** (2 if kind == "withering" else 12))

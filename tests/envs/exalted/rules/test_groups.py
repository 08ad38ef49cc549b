"""X49-X52: battle groups."""

import pytest

from tests.envs.exalted.table import (
    BOW,
    SWORD,
    away,
    chance,
    damage_dice,
    defense_met,
    fight,
    initiatives,
    pool,
    rolled,
    verbs,
)
from tests.support.scripted import play, values


def group(full_size=2, drill="poor", might=0, perfect_morale=False, **fields):
    return {"group": {"size": full_size, "drill": drill, "might": might, "perfect_morale": perfect_morale}, **fields}


@pytest.mark.parametrize("size", [1, 5])
def test_x49_size_adds_to_dice_damage_soak_and_magnitude(size):
    battle = fight(a=group(size))
    assert (pool(battle), damage_dice(battle)) == (10 + size, 12 + size + 1 - 5)
    assert (battle.fighter("a").health, damage_dice(fight(b=group(size)))) == (7 + size, 12 + 1 - 5 - size)


@pytest.mark.parametrize(("drill", "bonus"), [("poor", 0), ("average", 1), ("elite", 2)])
def test_x49_drill_adds_defense(drill, bonus):
    assert defense_met(fight(b=group(drill=drill))) == 4 + bonus


@pytest.mark.parametrize(("might", "bonus"), list(enumerate([0, 1, 1, 2])))
def test_x49_might_adds_dice_damage_and_defense(might, bonus):
    battle = fight(a=group(might=might))
    assert (pool(battle), damage_dice(battle)) == (12 + might, 14 + might + 1 - 5)
    assert defense_met(fight(b=group(might=might))) == 4 + bonus


def test_x49_a_group_has_no_wound_penalty():
    battle = fight(a=group(damage=6), b=group(damage=6))
    assert (pool(battle), defense_met(battle)) == (12, 4)


def test_x50_a_group_makes_only_withering_attacks_and_is_no_part_of_a_grapple():
    assert not verbs(fight(a=group(), c={})) & {"decisive", "disarm", "distract+3", "grapple"}
    assert "grapple" not in verbs(fight(b=group()))


def test_x50_its_damage_counts_tens_once():
    battle = fight(a=group(), b={"soak": 40})
    battle.queue_rolls(5)
    assert chance(battle, "withering:b", lambda after: after.fighter("b").initiative == 7) == pytest.approx(0.4)


@pytest.mark.parametrize(("initiative", "left", "levels"), [(8, 5, 0), (2, -1, 0), (0, 0, 3)])
def test_x50_it_gains_nothing_and_wounds_the_crashed(initiative, left, levels):
    battle = fight(a=group(), b={"initiative": initiative})
    play(battle, "withering:b", 5, 3)
    assert initiatives(battle) == (12, left) and battle.fighter("b").damage == levels


def test_x50_its_close_attack_is_one_roll_against_every_enemy_in_its_zone():
    battle = fight(a=group(), c={}, d={"parry": 2, "evasion": 2})
    events = play(battle, "withering:b", 5, 2, 1)
    assert values(events, "hit", "threshold") == [1, 3] and initiatives(battle) == (12, 6, 10, 3)
    shot = fight(a=group(attacks=[BOW]), b=away(1), d=away(1))
    assert values(play(shot, "withering:b", 5, 2), "hit", "threshold") == [1]


def test_x51_withering_damage_comes_off_magnitude_and_earns_only_one():
    battle = fight(b=group(initiative=2))
    play(battle, "withering:b", 5, 6)
    assert initiatives(battle) == (13, 2) and battle.fighter("b").damage == 6


@pytest.mark.parametrize(("initiative", "added"), [(12, 3), (13, 4)])
def test_x51_a_decisive_hit_adds_a_quarter_of_its_dice(initiative, added):
    battle = fight(a={"initiative": initiative}, b=group())
    play(battle, "decisive:b", 5, 2)
    assert initiatives(battle) == (3, 8) and battle.fighter("b").damage == 2 + added


def test_x51_its_initiative_only_orders_turns():
    assert not fight(b=group(initiative=0)).fighter("b").crashed


@pytest.mark.parametrize(("drill", "size", "difficulty"), [("average", 4, 1), ("poor", 4, 2), ("poor", 2, 4)])
def test_x52_at_no_magnitude_it_rolls_willpower_against_rout(drill, size, difficulty):
    for successes, status in ((difficulty, "fighting"), (difficulty - 1, "routed")):
        battle = fight(b=group(4, drill, size=size, damage=7 + size - 1))
        assert rolled(play(battle, "withering:b", 9, 3, successes)) == [3]
        mob = battle.fighter("b")
        assert (mob.status, initiatives(battle)[0]) == (status, 12 + 1 + 5)
        assert mob.out or (mob.size, mob.health, mob.damage) == (size - 1, 7 + size - 1, 2)


def test_x52_one_blow_can_empty_it_twice_and_size_zero_is_gone():
    battle = fight(a={"attacks": [SWORD | {"damage": 30}]}, b=group(2, willpower=5))
    assert rolled(play(battle, "withering:b", 5, 9 + 8, 5, 5)) == [5, 5]
    assert (battle.fighter("b").status, initiatives(battle)[0]) == ("routed", 12 + 1 + 5 + 5)


def test_x52_perfect_morale_needs_no_roll_and_has_three_more_magnitude():
    battle = fight(b=group(perfect_morale=True, damage=11))
    assert battle.fighter("b").health == 7 + 2 + 3
    play(battle, "withering:b", 5, 1)
    assert (battle.fighter("b").size, battle.fighter("b").damage) == (1, 0)


def test_x51_a_hit_that_does_no_damage_takes_no_magnitude():
    battle = fight(b=group())
    assert values(play(battle, "withering:b", 5, 0), "magnitude", "amount") == []
    assert (battle.fighter("b").damage, initiatives(battle)[0]) == (0, 13)

"""X1-X5: dice, health, Defense, and the totals that a file gives or derives."""

import pytest

from tests.envs.exalted.table import (
    BOW,
    SWORD,
    away,
    chance,
    damage_dice,
    defense_met,
    fight,
    pool,
    rolled,
    sheet,
    sword,
    trial,
    zone,
)
from tests.support.scripted import kinds, play, values


def test_x1_seven_to_nine_give_one_success_and_ten_gives_two():
    def hit_chance(defense):
        battle = fight(a={"attacks": [SWORD | {"pool": 1}]}, b={"parry": defense, "evasion": 0})
        return chance(battle, "withering:b", lambda after: after.fighter("a").initiative > 12)

    assert [hit_chance(defense) for defense in (0, 1, 2)] == pytest.approx([0.4, 0.1, 0])


def test_x1_pools_and_defense_stop_at_zero():
    battle = fight(a={"attacks": [SWORD | {"pool": 2}], "damage": 6}, b={"onslaught": 9})
    events = play(battle, "withering:b")
    assert values(events, "attack_roll", "dice") == values(events, "defense", "defense") == [0]
    assert "miss" in kinds(events)


@pytest.mark.parametrize(("successes", "cover"), [(2, "none"), (3, "light")])
def test_x1_a_roll_passes_when_it_meets_the_difficulty(successes, cover):
    battle = fight(field=zone(cover="light", difficulty=3))
    play(battle, "take_cover", successes)
    assert battle.fighter("a").cover == cover


def test_x1_a_tied_contest_is_a_coin_flip():
    battle = fight(b=away(1))
    battle.queue_rolls(2, 2)
    assert chance(battle, "rush:b", lambda after: after.fighter("a").rushing == "b") == pytest.approx(0.5)


@pytest.mark.parametrize(("damage", "penalty"), list(enumerate([0, 0, 1, 1, 2, 2, 4])))
def test_x2_the_worst_box_comes_off_pools_and_defense_but_not_damage(damage, penalty):
    battle = fight(a={"damage": damage})
    assert (pool(battle), pool(battle, "decisive:b")) == (10 - penalty, 8 - penalty)
    assert rolled(trial(battle, "disengage"))[0] == 7 - penalty
    assert (damage_dice(battle), damage_dice(battle, "decisive:b")) == (12 + 1 - 5, 12)
    assert defense_met(fight(b={"damage": damage})) == 4 - penalty


@pytest.mark.parametrize(
    ("tags", "levels", "status"), [((), 3, "fighting"), ((), 4, "dying"), (["bashing"], 4, "unconscious")]
)
def test_x2_the_seventh_level_puts_a_fighter_out_and_its_kind_says_how(tags, levels, status):
    battle = fight(a=sword(*tags), b={"damage": 3})
    play(battle, "decisive:b", 5, levels)
    assert (battle.fighter("b").damage, battle.fighter("b").status) == (3 + levels, status)


@pytest.mark.parametrize(
    ("fields", "defense"),
    [
        ({"parry": 5, "evasion": 3}, 5),
        ({"parry": 2, "evasion": 3}, 3),
        ({"parry": 4, "evasion": 4, "prone": True}, 3),
        ({"parry": 3, "evasion": 6, "prone": True}, 4),
    ],
)
def test_x3_defense_is_the_better_of_parry_and_evasion_after_modifiers(fields, defense):
    assert defense_met(fight(b=fields)) == defense


def test_x3_a_ranged_weapon_parries_nothing_but_the_other_hand_may():
    darts = SWORD | {"name": "darts", "tags": ["thrown"]}
    assert [defense_met(fight(b={"attacks": arms})) for arms in ([BOW], [darts], [darts, SWORD])] == [3, 3, 4]


def test_x4_onslaught_follows_hits_and_misses_and_ends_as_the_turn_starts():
    battle = fight(c={}, b={"onslaught": 1}, d={"initiative": 9})
    assert values(play(battle, "withering:b", 0), "defense", "defense") == [3]
    assert values(play(battle, "withering:b", 3, 0), "defense", "defense") == [2]
    assert battle.fighter("b").onslaught == 3
    battle.play("end_turn")
    assert (battle.decision.fighter, battle.fighter("b").defense) == ("b", 4)


def test_x5_a_quick_characters_one_pool_serves_both_attacks():
    battle = fight(a={"attacks": [{"name": "sword", "pool": 9, "damage": 12}]})
    assert pool(battle) == pool(battle, "decisive:b") == 9


@pytest.mark.parametrize(("strength", "raw"), [(None, 10), (5, 12)])
def test_x5_unlisted_pools_and_strength_are_three_and_fists_deal_seven_more(strength, raw):
    battle = fight(a={"attacks": [], "movement": None, "dodge": None, "strength": strength})
    assert (pool(battle), damage_dice(battle)) == (3, raw + 1 - 5)
    assert rolled(trial(battle, "disengage"))[0] == rolled(trial(battle, "rush:b"))[0] == 3


def test_x5_a_disarmed_quick_character_has_only_evasion():
    assert defense_met(fight(b={"attacks": [SWORD | {"place": "dropped", "at": [0, 0]}]})) == 3


def test_x5_a_sheets_join_battle_is_wits_and_awareness():
    assert values(fight(a=sheet(initiative=None)).opening, "join_battle", "dice") == [3 + 4]


@pytest.mark.parametrize(
    ("weight", "artifact", "accuracy", "damage", "defense", "overwhelming"),
    [
        ("light", False, 4, 7, 0, 1),
        ("medium", False, 2, 9, 1, 1),
        ("heavy", False, 0, 11, -1, 1),
        ("light", True, 5, 10, 0, 3),
        ("medium", True, 3, 12, 1, 4),
        ("heavy", True, 1, 14, 0, 5),
    ],
)
def test_x5_the_table_of_weapons(weight, artifact, accuracy, damage, defense, overwhelming):
    armed = sheet({"weight": weight, "artifact": artifact})
    battle = fight(a=armed)
    assert (pool(battle), pool(battle, "decisive:b")) == (7 + accuracy, 7)
    assert damage_dice(battle) == 3 + damage + 1 - 5
    assert battle.fighter("a").parry == 4 + defense
    assert damage_dice(fight(a=armed, b={"soak": 40})) == overwhelming


def test_x5_bare_hands_are_a_light_weapon():
    battle = fight(a=sheet())
    assert (pool(battle), damage_dice(battle), battle.fighter("a").parry) == (4 + 1 + 4, 3 + 7 + 1 - 5, 3)


@pytest.mark.parametrize("artifact", [False, True])
@pytest.mark.parametrize(
    ("style", "dice", "accuracies"), [("archery", 6, [-2, 4, 2, 0, -2]), ("thrown", 9, [4, 3, 2, -1, -3])]
)
def test_x5_ranged_accuracy_counts_for_withering_attacks_only(style, dice, accuracies, artifact):
    for bands, accuracy in enumerate(accuracies):
        aim = {"aiming_at": "b"} if bands >= 2 else {}
        battle = fight(a=sheet({"tags": [style], "range": "extreme", "artifact": artifact}, **aim), b=away(bands))
        assert (pool(battle), pool(battle, "decisive:b")) == (dice + accuracy + artifact, dice)


@pytest.mark.parametrize(
    ("weight", "artifact", "soak", "mobility", "hardness"),
    [
        ("light", False, 3, 0, 0),
        ("medium", False, 5, 1, 0),
        ("heavy", False, 7, 2, 0),
        ("light", True, 5, 0, 4),
        ("medium", True, 8, 1, 7),
        ("heavy", True, 11, 2, 10),
    ],
)
def test_x5_the_table_of_armor(weight, artifact, soak, mobility, hardness):
    battle = fight(a=sheet(armor={"weight": weight, "artifact": artifact}))
    me = battle.fighter("a")
    assert (me.soak, me.evasion, me.hardness) == (2 + soak, 4 - mobility, hardness)
    assert rolled(trial(battle, "disengage"))[0] == 4 + 3 - mobility
    assert rolled(trial(battle, "rush:b"))[0] == 4 + 1 - mobility


def test_x5_a_specialty_adds_one_before_halving():
    def traits(rating, specialties):
        traits = {"melee": rating, "dodge": rating, "specialties": specialties}
        battle = fight(a=sheet({"weight": "light"}, traits=traits))
        return pool(battle, "decisive:b"), battle.fighter("a").parry, battle.fighter("a").evasion

    assert traits(2, []) == (6, 3, 3)
    assert traits(2, ["melee", "dodge"]) == (7, 4, 4)
    assert traits(3, ["melee", "dodge"]) == (8, 4, 4)

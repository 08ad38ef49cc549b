"""X16-X22: weapon tags."""

import pytest

from sparring.envs.battle.battle import raw_state
from tests.envs.exalted.table import (
    ARMORED,
    BOW,
    COREBOOK,
    SWORD,
    apart,
    away,
    damage_dice,
    defense_met,
    end_turns,
    fight,
    initiatives,
    pool,
    sheet,
    sword,
    trial,
    verbs,
)
from tests.support.scripted import kinds, legal, play, values


def test_x16_a_tag_is_a_choice_made_one_at_a_time_by_a_weapon_that_has_it():
    offered = {verb for verb in verbs(fight(a=sword("chopping", "smashing"))) if verb.startswith("withering")}
    assert offered == {"withering", "withering+chopping", "withering+smashing"}
    assert damage_dice(fight(a=sword("chopping"))) == 8


@pytest.mark.parametrize(
    ("tag", "rules", "cost"), [("chopping", {}, 1), ("piercing", {}, 0), ("piercing", COREBOOK, 1), ("smashing", {}, 2)]
)
def test_x16_x17_x18_a_tag_is_paid_hit_or_miss_and_costs_defense_until_the_next_turn(tag, rules, cost):
    battle = fight(a=sword(tag), b=ARMORED, rules=rules)
    play(battle, f"withering+{tag}:b", 0)
    assert (battle.fighter("a").initiative, battle.fighter("a").defense) == (12 - cost, 3)
    assert end_turns(battle).fighter("a").defense == 4


def test_x16_chopping_adds_three_raw_damage_or_takes_two_off_hardness():
    assert damage_dice(fight(a=sword("chopping")), "withering+chopping:b") == 12 + 3 + 1 - 5
    for hardness, result in ((13, "decisive_damage"), (14, "hardness")):
        battle = fight(a=sword("chopping"), b={"hardness": hardness})
        assert values(trial(battle, "decisive+chopping:b", rolls=[5]), result, "dice") == [11]


@pytest.mark.parametrize(("armor", "ignored"), [(1, 1), (3, 3), (7, 4)])
def test_x17_piercing_ignores_up_to_four_soak_of_armor_only(armor, ignored):
    battle = fight(a=sword("piercing"), b={"soak": 9, "armor_soak": armor})
    assert damage_dice(battle, "withering+piercing:b") == 12 + 1 - 9 + ignored


@pytest.mark.parametrize("kind", ["withering", "decisive"])
@pytest.mark.parametrize(("choice", "bands", "prone"), [("knock+back", 1, False), ("knock+prone", 0, True)])
def test_x18_a_smashing_hit_knocks_back_or_prone_as_chosen(kind, choice, bands, prone):
    battle = fight(a=sword("smashing"))
    play(battle, f"{kind}+smashing:b", 5, 0)
    assert battle.decision.fighter == "a" and legal(battle) == {"knock+back", "knock+prone"}
    battle.play(choice)
    assert (apart(battle), battle.fighter("b").prone) == (bands, prone)


@pytest.mark.parametrize(("rules", "parry"), [({}, 6), (COREBOOK, 5)])
def test_x19_a_shield_on_a_sheet_adds_parry_and_loses_two_damage(rules, parry):
    battle = fight(a=sheet({"weight": "medium", "tags": ["shield"]}), rules=rules)
    assert (battle.fighter("a").parry, damage_dice(battle)) == (parry, 3 + 9 - 2 + 1 - 5)


def test_x19_totals_already_include_the_shield():
    battle = fight(a=sword("shield"))
    assert (battle.fighter("a").parry, damage_dice(battle)) == (4, 8)


def test_x19_a_shield_lets_full_defense_be_flurried_with_anything_but_an_attack():
    battle = fight(a=sword("shield"), c={}, rules=COREBOOK)
    battle.play("flurry")
    battle.play("full_defense")
    assert verbs(battle) == {"end_turn", "defend_other", "disengage", "rush"}


@pytest.mark.parametrize(("brawl", "dice"), [(1, 7), (5, 9)])
def test_x20_an_improvised_weapon_costs_one_and_uses_brawl_or_melee(brawl, dice):
    battle = fight(a=sheet({"tags": ["improvised"]}, traits={"brawl": brawl}))
    assert pool(battle, "decisive:b") == dice
    play(battle, "withering:b", 0)
    assert initiatives(battle) == (11, 8)


@pytest.mark.parametrize(
    ("arms", "bonus"),
    [
        ([SWORD], 0),
        ([SWORD | {"tags": ["two-handed"]}], 2),
        ([SWORD, SWORD], 2),
        ([SWORD | {"tags": ["paired"]}], 2),
        ([SWORD, SWORD | {"place": "stowed"}], 0),
    ],
)
def test_x21_two_hands_or_twin_weapons_add_two_dice_in_a_clash_only(arms, bonus):
    battle = fight(a={"attacks": arms}, b={"attacks": arms, "delaying": True}, turn={"fighter": "a"})
    assert values(trial(battle, "withering:b", "clash+decisive"), "attack_roll", "dice") == [10 + bonus, 8 + bonus]
    assert pool(battle, "withering:b", "decline") == 10


def test_x21_with_two_different_weapons_either_attacks_and_the_better_parries():
    battle = fight(a=sheet("knife", "sword"))
    assert battle.fighter("a").parry == 5
    assert [pool(battle, "withering:b", f"weapon+{name}") for name in ("knife", "sword")] == [11, 9]


def test_x22_balanced_adds_one_to_overwhelming():
    assert damage_dice(fight(a=sheet({"tags": ["balanced"]}), b={"soak": 40})) == 2


def test_x22_disarming_makes_that_gambit_difficulty_two():
    battle = fight(a=sword("disarming"))
    assert "disarmed" in kinds(play(battle, "disarm:b", 5, 2))
    assert initiatives(battle) == (9, 8)


def test_x22_flexible_ignores_full_defense():
    assert [defense_met(fight(a=sword(*tags), b={"full_defense": True})) for tags in ((), ["flexible"])] == [6, 4]


def test_x22_a_natural_weapon_is_never_disarmed_or_drawn():
    battle = fight(a=sword("natural", ambushed=True), b=sword("natural"))
    assert not verbs(battle) & {"disarm", "draw"} and pool(battle) == 10


def test_x22_a_grapple_uses_a_grappling_weapon_or_bare_hands():
    assert [pool(fight(a=sword(*tags)), "grapple:b") for tags in (["grappling"], ())] == [8, 3]


@pytest.mark.parametrize(("tag", "close_accuracy"), [("crossbow", -2), ("flame", 0)])
def test_x22_crossbow_and_flame_use_four_for_strength(tag, close_accuracy):
    battle = fight(a=sheet({"weight": "medium", "tags": [tag]}, traits={"strength": 1}))
    assert (pool(battle), damage_dice(battle)) == (6 + close_accuracy, 4 + 9 + 1 - 5)


def test_x22_powerful_deals_heavy_damage_at_close_range():
    me = sheet({"weight": "light", "tags": ["crossbow", "powerful"]})
    assert [damage_dice(fight(a=me, b=away(bands))) for bands in (0, 1)] == [4 + 11 + 1 - 5, 4 + 7 + 1 - 5]


def test_x22_a_slow_weapon_is_readied_between_shots():
    battle = fight(a={"attacks": [BOW | {"tags": ["archery", "slow"]}]}, b=away(1))
    play(battle, "withering:b", 0)
    assert "withering" not in verbs(end_turns(battle, 2))
    battle.play("draw")
    assert "withering" in verbs(end_turns(battle, 2))


def test_x19_x24_a_shield_that_is_listed_first_is_still_not_the_main_weapon():
    shield = {**SWORD, "name": "shield", "tags": ["shield"]}
    assert raw_state(fight(a={"attacks": [shield, SWORD]}))[1].record.fighters[0].main_weapon == 1

"""X59: reactions after the attack roll, and waived penalties."""

import pytest

from tests.envs.exalted.table import (
    A_ACTS,
    BOW,
    CHARM,
    COREBOOK,
    after,
    always,
    asked,
    away,
    defense_met,
    fight,
    initiatives,
    knowing,
    pool,
    resumed,
    trick,
    zone,
)
from tests.support.scripted import kinds, legal, play, values


def ward(**effects):
    return knowing(trick("reflexive", effects, upon="being_hit", cost={"motes": 4}))


def struck(successes, kind="withering", rules=None, **effects):
    """The attack is rolled, against Defense 4."""
    battle = fight(b=ward(**effects), c={}, rules=rules or {})
    play(battle, f"{kind}:b", successes)
    return resumed(battle)


def test_x59_a_late_defence_is_offered_after_a_hit_and_never_for_a_miss():
    battle = struck(9, miss=True)
    assert asked(battle) == ("b", "reaction") and legal(battle) == {"decline", CHARM}
    assert values(play(battle, "decline", 0), "withering_damage", "dice") == [12 + 5 - 5]
    assert asked(struck(4, miss=True)) == ("c", "turn")


@pytest.mark.parametrize(("kind", "left"), [("withering", 12), ("decisive", 9), ("disarm", 9)])
def test_x59_a_hit_that_is_made_to_miss_costs_what_a_miss_does(kind, left):
    battle = struck(9, kind, miss=True)
    assert "turned_aside" in kinds(play(battle, CHARM))
    enemy = battle.fighter("b")
    assert (battle.fighter("a").initiative, enemy.initiative, enemy.onslaught, enemy.motes) == (left, 8, 1, 16)


@pytest.mark.parametrize(("rules", "most"), [({}, 6), (COREBOOK, 5)])
@pytest.mark.parametrize("effects", [{"miss": 2}, {"defense": 2}])
def test_x59_a_limited_one_stops_only_a_narrow_hit(rules, most, effects):
    assert "turned_aside" in kinds(play(struck(most, "decisive", rules, **effects), CHARM))
    battle = fight(b=ward(**effects), rules=rules)
    assert "wound" in kinds(play(battle, "decisive:b", most + 1, 1)), "it is not offered"


def test_x59_a_margin_of_one_is_not_any_margin():
    assert "wound" in kinds(play(fight(b=ward(miss=1)), "decisive:b", 6, 1))


def test_x59_late_defense_lowers_a_withering_hits_threshold():
    assert values(play(struck(9, defense=2), CHARM, 0), "withering_damage", "dice") == [12 + 3 - 5]


@pytest.mark.parametrize(("kind", "dice"), [("withering", 8 - 3), ("decisive", 12 - 3)])
def test_x59_taking_dice_off_the_damage(kind, dice):
    assert values(play(struck(5, kind, less_damage_dice=3), CHARM, 0), f"{kind}_damage", "dice") == [dice]


@pytest.mark.parametrize(("rolled_levels", "taken"), [(5, 3), (1, 0)])
def test_x59_taking_levels_off_the_damage(rolled_levels, taken):
    battle = struck(5, "decisive", less_damage=2)
    play(battle, CHARM, rolled_levels)
    assert (battle.fighter("b").damage, battle.fighter("a").initiative) == (taken, 3)


def test_x57_x59_a_hit_that_is_made_to_miss_sets_off_only_what_a_miss_does():
    dodger = ward(miss=True)
    dodger["charms"].append(trick("permanent", {"gain_initiative": 2}, upon="being_missed", name="Other"))
    battle = fight(a=always(upon="hit", knock_prone=True), b=dodger)
    play(battle, "withering:b", 9)
    play(battle, CHARM)
    assert initiatives(battle) == (12, 10) and not battle.fighter("b").prone


def test_x14_x59_the_loser_of_a_clash_has_a_late_defence():
    battle = after("withering:b", a=ward(miss=True), b={"delaying": True}, turn=A_ACTS)
    play(battle, "clash+withering", 1, 6)
    battle = resumed(battle)
    assert "turned_aside" in kinds(play(battle, CHARM)) and initiatives(battle) == (12, 8)


def test_x29_x59_a_savage_cannot_be_made_to_miss_but_can_be_lessened():
    holder = {"holding": "b", "control": 3}
    assert "wound" in kinds(play(fight(a=holder, b=ward(miss=True)), "savage+decisive", 2))
    battle = resumed(after("savage+decisive", a=holder, b=ward(less_damage=1)))
    assert values(play(battle, CHARM, 2), "wound", "levels") == [1]


@pytest.mark.parametrize(
    ("penalty", "fields", "enemy"),
    [
        ("wounds", {"damage": 4}, {}),
        ("prone", {"prone": True}, {}),
        ("onslaught", {"onslaught": 2}, {}),
        ("actions", {"defense_penalty": 2}, {}),
        ("grapple", {}, {"c": {"holding": "b", "control": 2}}),
        ("surprise", away(1), {"a": {"hidden": True, "attacks": [BOW]}}),
    ],
)
def test_x59_a_penalty_to_defense_can_be_waived(penalty, fields, enemy):
    battle = after("withering:b", b=knowing(trick("reflexive", {"waive_defense": penalty}), **fields), **enemy)
    assert defense_met(battle, "decline") < defense_met(battle, CHARM) == 4


@pytest.mark.parametrize(
    ("penalty", "fields", "rest"),
    [
        ("wounds", {"damage": 4}, {}),
        ("prone", {"prone": True}, {}),
        ("range", {"attacks": [BOW]}, {}),
        ("poison", {"poison": {"penalty": 2, "duration": 3}}, {}),
        ("lasting", {"scene_penalty": 2}, {}),
        ("grapple", {}, {"d": {"holding": "a", "control": 2}}),
        ("flurry", {}, {"rules": COREBOOK, "turn": A_ACTS | {"flurry": True}}),
    ],
)
def test_x59_a_penalty_to_an_attack_can_be_waived(penalty, fields, rest):
    battle = after("withering:b", a=knowing(trick("supplemental", {"waive_attack": penalty}), **fields), **rest)
    assert pool(battle, "decline") < pool(battle, CHARM) == 10


def test_x59_only_the_penalties_that_are_named_are_waived():
    assert pool(fight(a=always(waive_attack="prone") | {"prone": True, "damage": 4})) == 10 - 2


@pytest.mark.parametrize(("cover", "moves"), [("heavy", ["withering:b", CHARM]), ("full", [CHARM, "withering:b"])])
def test_x46_x59_cover_can_be_waived(cover, moves):
    archer = knowing(trick("supplemental", {"waive_attack": "cover"}), attacks=[BOW])
    battle = fight(a=archer, b=away(1, cover=cover), field=zone((6, 5), cover=cover))
    assert defense_met(battle, *moves) == 4


def behind(cover, archer):
    return fight(a=archer | {"attacks": [BOW]}, b=away(1, cover=cover), field=zone((6, 5), cover=cover))


@pytest.mark.parametrize(("cover", "defense"), [("light", 4), ("heavy", 5)])
def test_x46_x59_cover_can_be_lessened(cover, defense):
    assert defense_met(behind(cover, always(ignore_cover=1))) == defense


def test_x46_x59_an_aimed_shot_may_pass_full_cover_for_3_defense():
    archer = knowing(trick("supplemental", {"through_cover": True}, when="aimed"))
    assert {CHARM, "withering:b"}.isdisjoint(legal(behind("full", archer))) and "aim:b" in legal(behind("full", archer))
    assert defense_met(behind("full", archer | {"aiming_at": "b"}), CHARM, "withering:b") == 4 + 3

"""X47, X48: Charms, Excellencies, motes, Willpower and stunts."""

import pytest

from tests.envs.exalted.table import (
    BOW,
    CHARM,
    COREBOOK,
    SWORD,
    after,
    asked,
    away,
    chance,
    damage_dice,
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
from tests.support.scripted import kinds, legal, play, values


def adept(kind, duration="instant", cost=None, **effects):
    charm = {"name": "Trick", "type": kind, "duration": duration, "cost": cost or {"motes": 4}, "effects": effects}
    return {"mote_pool": 20, "charms": [charm]}


def test_x47_a_charm_costs_motes_willpower_and_initiative():
    me = adept("supplemental", cost={"motes": 3, "willpower": 1, "initiative": 2}, attack_dice=1)
    paid = after("withering:b", CHARM, a=me | {"willpower_points": 2}).fighter("a")
    assert (paid.motes, paid.willpower_points, paid.initiative) == (17, 1, 10)


@pytest.mark.parametrize(
    ("fields", "able"),
    [({}, True), ({"motes": 2}, False), ({"willpower_points": 0}, False), ({"initiative": 1}, False)],
)
def test_x47_a_charm_must_be_affordable_and_cannot_take_initiative_below_zero(fields, able):
    me = adept("reflexive", "turn", {"motes": 3, "willpower": 1, "initiative": 2}, soak=1)
    me |= {"motes": 3, "willpower_points": 1, "initiative": 2} | fields
    assert (CHARM in legal(fight(a=me, turn={"fighter": "a"}))) == able


def test_x47_a_simple_charm_is_the_turns_action_and_is_never_flurried():
    me = adept("simple", "scene", soak=2)
    assert asked(after(CHARM, a=me)) == ("b", "turn")
    assert CHARM not in legal(after("flurry", a=me, rules=COREBOOK))
    assert CHARM not in legal(after("full_defense", a=me, b=away(2)))


def test_x47_a_simple_charm_that_aids_an_attack_is_that_attack():
    battle = after(CHARM, a=adept("simple", attack_dice=2))
    assert pool(battle) == 12 and not verbs(battle) & {"full_defense", "flurry", "delay", "disengage"}


def test_x47_supplemental_charms_go_with_a_roll_and_reflexive_ones_answer_it():
    battle = fight(a=adept("supplemental", attack_dice=2), b=adept("reflexive", defense=1))
    assert CHARM not in legal(battle)
    battle.play("withering:b")
    assert asked(battle) == ("a", "choice")
    assert "attack_roll" not in kinds(battle.play(CHARM))
    assert asked(battle) == ("b", "reaction")
    events = battle.play(CHARM)
    assert values(events, "attack_roll", "dice") == [12] and values(events, "defense", "defense") == [5]


def test_x47_a_reflexive_charm_is_free_on_ones_turn_but_only_once():
    battle = after(CHARM, a=adept("reflexive", gain_initiative=3))
    assert initiatives(battle) == (15, 8) and CHARM not in legal(battle) and "withering" in verbs(battle)
    assert CHARM in legal(end_turns(battle, 2))


@pytest.mark.parametrize(
    ("duration", "soaks", "motes"), [("instant", [5, 5], 20), ("turn", [8, 5], 20), ("scene", [8, 8], 16)]
)
def test_x47_durations_and_committed_motes(duration, soaks, motes):
    battle = after("withering:b", b=adept("reflexive", duration, soak=3), c={})
    assert values(play(battle, CHARM, 5, 0), "withering_damage", "dice") == [12 + 1 - 8]
    assert [battle.fighter("b").soak, end_turns(battle).fighter("b").soak] == soaks
    assert end_turns(battle).fighter("b").motes == motes


@pytest.mark.parametrize(
    ("effects", "move", "dice"),
    [
        ({"attack_successes": 2}, "withering:b", 12 + 3 - 5),
        ({"raw_damage": 3}, "withering:b", 12 + 3 + 1 - 5),
        ({"ignore_soak": 2}, "withering:b", 12 + 1 - 3),
        ({"ignore_soak": 9}, "withering:b", 12 + 1),
        ({"decisive_damage": 3}, "decisive:b", 12 + 3),
    ],
)
def test_x47_effects_on_an_attack(effects, move, dice):
    assert damage_dice(fight(a=adept("supplemental", **effects)), move, CHARM) == dice


def test_x47_doubled_nines():
    me = adept("supplemental", double_nines=True) | {"attacks": [SWORD | {"pool": 1}]}
    battle = after("withering:b", a=me, b={"parry": 1, "evasion": 1})
    assert chance(battle, CHARM, lambda outcome: outcome.fighter("a").initiative > 12) == pytest.approx(0.2)


def test_x47_hardness_and_ignoring_onslaught():
    assert "hardness" in kinds(trial(fight(b=adept("reflexive", hardness=13)), "decisive:b", CHARM, rolls=[5]))
    assert defense_met(fight(b=adept("reflexive", ignore_onslaught=True) | {"onslaught": 3}), "withering:b", CHARM) == 4


@pytest.mark.parametrize(("damage", "left"), [(5, 2), (2, 0)])
def test_x47_healing(damage, left):
    healed = after(CHARM, a=adept("simple", heal=3) | {"damage": damage}).fighter("a")
    assert (healed.damage, healed.wound_penalty) == (left, left // 2)


def test_x47_waiving_aim():
    battle = fight(a=adept("supplemental", waive_aim=True) | {"attacks": [BOW]}, b=away(2))
    assert "decisive" not in verbs(battle) and pool(battle, CHARM, "decisive:b") == 8


@pytest.mark.parametrize(("duration", "may"), [("turn", False), ("scene", True)])
def test_x14_x47_a_clash_cannot_lean_on_a_charm_that_it_ends(duration, may):
    archer = adept("reflexive", duration, waive_aim=True) | away(2, attacks=[BOW], initiative=12)
    archer["charms"][0]["active"] = True
    battle = after("withering:b", a={"attacks": [BOW], "aiming_at": "b"}, b=archer, turn={"fighter": "a"})
    assert ("clash+withering" in legal(battle)) == may


def test_x47_a_counterattack_follows_the_attack_and_is_neither_countered_nor_clashed():
    fencer = adept("reflexive", counterattack=True)
    battle = after("withering:b", a=fencer, b=fencer)
    play(battle, CHARM, 0)
    assert asked(battle) == ("b", "reaction") and legal(battle) == {"decline", "withering:a", "decisive:a"}
    play(battle, "withering:a", 5, 2)
    assert initiatives(battle) == (10, 11) and asked(battle) == ("b", "turn")


def test_x14_x47_in_a_clash_each_may_use_charms_against_the_others_damage():
    me, enemy = adept("reflexive", hardness=9), adept("reflexive", soak=3) | {"delaying": True, "dice_cap": 0}
    battle = after("withering:b", "clash+decisive", a=me, b=enemy | {"defense_cap": 3}, turn={"fighter": "a"})
    assert asked(battle) == ("a", "reaction")
    battle.play(CHARM)
    assert asked(battle) == ("b", "reaction") and legal(battle) == {"decline", CHARM}
    assert values(trial(battle, CHARM, rolls=[2, 1]), "withering_damage", "dice") == [12 + 1 - 8]
    assert "hardness" in kinds(trial(battle, CHARM, rolls=[1, 2]))


def test_x9_x47_a_charm_may_not_spend_the_initiative_that_a_decisive_attack_needs():
    cost = {"initiative": 8}
    me = adept("supplemental", cost=cost, attack_dice=1) | {"initiative": 8}
    enemy = adept("reflexive", cost=cost, soak=1) | {"delaying": True}
    for kind, able in (("withering", True), ("decisive", False)):
        assert (CHARM in legal(after(f"{kind}:b", a=me, b={"initiative": 1}))) == able
        battle = after("withering:b", f"clash+{kind}", b=enemy, turn={"fighter": "a"})
        assert (asked(battle) == ("b", "reaction")) == able


@pytest.mark.parametrize(("step", "dice", "points"), [("half", 3, 1), ("full", 7, 3)])
def test_x48_a_solar_sheets_excellency_costs_a_mote_a_die_and_two_a_point(step, dice, points):
    solar = sheet("sword", solar=True, traits={"specialties": ["melee"]})
    battle = after("decisive:b", f"excellency+{step}", a=solar, b=solar, c={})
    events = play(battle, f"excellency+{step}", 0)
    assert values(events, "attack_roll", "dice") == [8 + dice] and values(events, "defense", "defense") == [5 + points]
    assert (battle.fighter("a").motes, battle.fighter("b").motes) == (46 - dice, 46 - 2 * points)
    assert battle.fighter("b").defense == 5 - 1


@pytest.mark.parametrize(("dice", "cap"), [(2, 2), (3, 5), (6, 5), (7, 7), (10, 7), (11, 10)])
def test_x48_a_quick_solars_dice_cap(dice, cap):
    battle = fight(a={"solar": True, "attacks": [{"name": "sword", "pool": dice, "damage": 9}]})
    assert pool(battle, "withering:b", "excellency+full") == dice + cap


@pytest.mark.parametrize(("defense", "cap"), [(1, 0), (2, 1), (3, 1), (4, 3), (5, 3), (6, 5)])
def test_x48_a_quick_solars_defense_cap(defense, cap):
    for traits in ({"parry": defense, "evasion": 0}, {"parry": 0, "evasion": defense}):
        moves = ["withering:b", "excellency+full"][: 1 + bool(cap)]
        assert defense_met(fight(b={"solar": True, **traits}), *moves) == defense + cap


def test_x48_charms_share_the_cap_and_a_success_counts_as_two_dice():
    battle = after("withering:b", a=adept("supplemental", attack_dice=1, attack_successes=2) | {"solar": True})
    assert pool(battle, CHARM, "excellency+full") == 10 + 1 + (7 - 1 - 4)
    assert "attack_roll" in kinds(battle.play("excellency+full")), "7 dice leave no room for the Charm"
    guard = adept("reflexive", defense=2) | {"solar": True}
    assert defense_met(fight(b=guard), "withering:b", CHARM, "excellency+full") == 4 + 3


def test_x48_an_excellency_stops_at_the_motes_in_hand():
    assert pool(fight(a={"solar": True, "motes": 2}), "withering:b", "excellency+full") == 12
    assert defense_met(fight(b={"solar": True, "motes": 3}), "withering:b", "excellency+full") == 5


@pytest.mark.parametrize(("essence", "motes"), [(1, 13 + 33), (4, 22 + 54)])
def test_x48_solar_pools_and_five_motes_back_each_round(essence, motes):
    battle = fight(a={"solar": True, "essence": essence, "motes": motes - 7})
    assert battle.fighter("a").mote_pool == motes
    assert [end_turns(battle).fighter("a").motes - motes for _ in range(4)] == [-7, -2, -2, 0]


def test_x48_willpower_buys_a_success_or_a_point_of_defense_once_a_roll():
    assert "attack_roll" in kinds(fight().play("withering:b")), "nobody without points is asked"
    battle = after("withering:b", "willpower", a={"willpower_points": 3}, b={"willpower_points": 3})
    assert asked(battle) == ("b", "reaction")
    events = play(battle, "willpower", 6, 0)
    assert values(events, "defense", "defense") == [5] and values(events, "hit", "threshold") == [6 + 1 - 5]
    assert battle.fighter("a").willpower_points == battle.fighter("b").willpower_points == 2


def test_x48_a_stunt_adds_two_dice_and_one_defense():
    battle = fight(a={"stunt": 1}, b={"stunt": 1})
    assert (pool(battle), defense_met(battle), rolled(trial(battle, "disengage"))[0]) == (12, 5, 9)
    assert damage_dice(battle, successes=6) == 12 + 1 - 5


def test_x28_x47_a_grappler_cannot_use_a_simple_charm():
    me = adept("simple", "scene", soak=2)
    assert CHARM in legal(fight(a=me))
    assert CHARM not in legal(fight(a=me | {"holding": "b", "control": 2}))


def test_x47_a_counterattack_may_be_declined():
    battle = after("withering:b", b=adept("reflexive", counterattack=True))
    play(battle, CHARM, 0)
    assert "counterattack" not in kinds(play(battle, "decline"))
    assert initiatives(battle) == (12, 8) and asked(battle) == ("b", "turn")

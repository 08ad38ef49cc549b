"""X54: permanent Charms, conditions, limits, costs, caps, and what is not offered."""

import pytest

from sparring import IllegalMove
from tests.envs.exalted.table import (
    A_ACTS,
    ARMORED,
    BOW,
    CHARM,
    SWORD,
    after,
    always,
    away,
    damage_dice,
    defense_met,
    end_turns,
    fight,
    initiatives,
    knowing,
    pool,
    resumed,
    sword,
    trial,
    trick,
    verbs,
)
from tests.support.scripted import kinds, legal, play, values

DICE = {"attack_dice": 2}


def offered(when, move="withering:b", a=None, **fields):
    battle = after(move, a=knowing(trick("supplemental", DICE, when=when), **(a or {})), turn=A_ACTS, **fields)
    return CHARM in legal(battle)


def test_x54_a_permanent_charm_is_always_on_and_is_no_move():
    battle = fight(a=always(attack_dice=2, soak=1))
    assert legal(battle) == legal(fight()) and battle.fighter("a").soak == 6
    assert values(play(battle, "withering:b", 0), "attack_roll", "dice") == [12]
    assert pool(resumed(end_turns(battle))) == 12


@pytest.mark.parametrize(
    ("when", "met", "unmet"),
    [
        ("melee", {}, {"a": {"attacks": [BOW, SWORD | {"place": "stowed"}]}}),
        ("archery", {"a": {"attacks": [BOW]}}, {"a": {"attacks": [SWORD, BOW]}}),
        (
            "chopping",
            {"a": sword("chopping")},
            {"a": {"attacks": [SWORD, SWORD | {"name": "axe", "tags": ["chopping"], "place": "stowed"}]}},
        ),
        ("withering", {}, {"move": "decisive:b"}),
        ("decisive", {"move": "decisive:b"}, {}),
        ("gambit", {"move": "disarm:b"}, {"move": "decisive:b"}),
        ("close", {}, {"a": {"attacks": [BOW]}, "b": away(1)}),
        (["short", "medium"], {"a": {"attacks": [BOW]}, "b": away(1)}, {"a": {"attacks": [BOW]}}),
        ("target_crashed", {"b": {"initiative": 0}}, {"b": {"initiative": 1}}),
        ("target_prone", {"b": {"prone": True}}, {}),
        ("crashed", {"a": {"initiative": 0}}, {"a": {"initiative": 1}}),
        ("higher_initiative", {"b": {"initiative": 11}}, {"b": {"initiative": 12}}),
        ("lower_initiative", {"b": {"initiative": 13}}, {"b": {"initiative": 12}}),
        ("opening", {"a": {"gift": 4, "gift_target": "b"}, "move": "decisive:b"}, {"move": "decisive:b"}),
        (["withering", "target_prone"], {"b": {"prone": True}}, {"b": {"prone": True}, "move": "decisive:b"}),
    ],
)
def test_x54_a_charm_is_offered_only_when_its_condition_holds(when, met, unmet):
    assert offered(when, **met) and not offered(when, **unmet)


def test_x54_each_block_of_effects_has_its_own_condition():
    me = knowing(trick("permanent", [DICE, {"attack_dice": 3, "when": "target_prone"}]))
    assert (pool(fight(a=me)), pool(fight(a=me, b={"prone": True}))) == (12, 15)


@pytest.mark.parametrize(("points", "defense"), [(1, None), (3, 3 + 3)])
def test_x3_x54_a_charm_for_evasion_tells_only_if_it_lifts_that_above_parry(points, defense):
    battle = after("withering:b", b=knowing(trick("reflexive", {"defense": points}, when="evasion")))
    assert (defense_met(battle, CHARM) if CHARM in legal(battle) else None) == defense


@pytest.mark.parametrize(("once", "uses"), [(None, 4), ("round", 2), ("scene", 1)])
def test_x54_once_a_round_or_a_scene(once, uses):
    battle = fight(b=knowing(trick("reflexive", {"defense": 1}, once=once)), c={})
    used = 0
    for _ in range(2):
        for _ in "ac":
            battle.queue_rolls(0)
            battle.play("withering:b")
            if CHARM in legal(battle):
                used += kinds(battle.play(CHARM)).count("charm")
        battle = resumed(end_turns(battle))
    assert used == uses


def test_x54_a_permanent_charms_trigger_may_be_once_a_round():
    battle = fight(b=knowing(trick("permanent", {"gain_initiative": 1}, upon="being_missed", once="round")), c={})
    play(battle, "withering:b", 0)
    play(battle, "withering:b", 0)
    assert battle.fighter("b").initiative == 9
    play(end_turns(battle), "withering:b", 0)
    assert battle.fighter("b").initiative == 10


def test_x54_a_trigger_does_not_use_up_the_next_rounds_use_of_a_lasting_charm():
    stance = trick("reflexive", {"upon": "being_missed", "gain_initiative": 1}, duration="turn", once="round")
    battle = after("end_turn", CHARM, "end_turn", b=knowing(stance))
    play(battle, "withering:b", 0)
    assert (battle.round, battle.fighter("b").initiative) == (2, 9) and CHARM in legal(battle)


def test_x54_a_cost_in_health_levels_wounds_but_never_puts_the_user_out():
    rage = trick("supplemental", DICE, cost={"health": 2})
    assert pool(fight(a=knowing(rage)), "withering:b", CHARM) == 10 + 2 - 1
    assert after("withering:b", CHARM, a=knowing(rage, damage=4)).fighter("a").damage == 6
    assert "attack_roll" in kinds(fight(a=knowing(rage, damage=5)).play("withering:b"))


def test_x54_an_effect_may_be_a_drawback():
    wild = knowing(trick("supplemental", {"attack_dice": -2, "raw_damage": 4, "lose_defense": 2}))
    battle = after("withering:b", a=wild, c={})
    assert (pool(battle, CHARM), damage_dice(battle, CHARM)) == (8, 12 + 4 + 1 - 5)
    play(battle, CHARM, 0)
    assert battle.fighter("a").defense == 2
    assert defense_met(fight(b=always(defense=-1))) == 3


def test_x54_forfeited_damage_earns_only_the_point_for_the_hit():
    battle = fight(a=always(forfeit_damage=True))
    play(battle, "withering:b", 5, 4)
    assert initiatives(battle) == (13, 4)


@pytest.mark.filterwarnings("ignore:.*past the fighter's cap")
class TestCaps:
    def test_x54_a_charm_over_the_defense_cap_gives_what_the_cap_allows(self):
        battle = after("withering:b", b=knowing(trick("reflexive", {"defense": 50}), solar=True))
        assert defense_met(battle, CHARM) == 4 + 3

    def test_x54_so_do_dice_and_successes(self):
        assert pool(fight(a=knowing(trick("supplemental", {"attack_dice": 9}), dice_cap=5)), "withering:b", CHARM) == 15
        sure = fight(a=always(attack_successes=4) | {"dice_cap": 5, "motes": 0})
        assert values(trial(sure, "withering:b", rolls=[5]), "hit", "threshold") == [5 + 2 - 4]

    def test_x48_x54_a_charm_takes_what_room_the_excellency_has_left(self):
        battle = after("withering:b", "excellency+3", a=knowing(trick("supplemental", {"attack_dice": 4}), dice_cap=5))
        assert pool(battle, CHARM) == 15

    def test_x54_some_effects_are_outside_the_cap(self):
        me = always(uncapped_dice=3, uncapped_successes=2) | {"dice_cap": 1}
        enemy = always(uncapped_defense=2) | {"defense_cap": 0}
        events = trial(fight(a=me, b=enemy), "withering:b", "excellency+full", rolls=[5])
        assert values(events, "attack_roll", "dice") == [14] and values(events, "hit", "threshold") == [5 + 2 - 6]


@pytest.mark.parametrize(("bands", "useful"), [(0, False), (1, False), (2, True)])
def test_x54_a_charm_that_waives_aim_is_offered_only_where_an_aim_is_needed(bands, useful):
    archer = knowing(trick("reflexive", {"waive_aim": True}), attacks=[BOW])
    assert (CHARM in legal(fight(a=archer, b=away(bands)))) == useful


def test_x54_a_charm_may_lend_a_weapon_range():
    me = knowing(trick("supplemental", {"range": "short"}))
    battle = fight(a=me, b=away(1))
    assert "withering" not in verbs(battle) and pool(battle, CHARM, "withering:b") == 10
    assert CHARM not in legal(fight(a=me)) | legal(fight(a=me, b=away(2)))


@pytest.mark.parametrize(
    ("effects", "move", "enemy"),
    [
        ({"raw_damage": 2}, "decisive:b", {}),
        ({"decisive_damage": 2}, "withering:b", {}),
        ({"gambit_dice": 2}, "decisive:b", {}),
        ({"ignore_soak": 2}, "withering:b", {"soak": 0}),
        ({"ignore_hardness": 2}, "decisive:b", {}),
        ({"overwhelming": 2}, "withering:b", {}),
        ({"lethal": True}, "decisive:b", {}),
        ({"waive_attack": "prone"}, "withering:b", {}),
        ({"whole_zone": True}, "withering:b", {}),
        ({"heal": 1}, "withering:b", {}),
        ({"upon": "hit", "knock_prone": True}, "withering:b", {"prone": True}),
        ({"upon": "crash", "gain_initiative": 2}, "withering:b", {"initiative": 0}),
        ({"upon": "hit", "steal_initiative": 2}, "withering:b", {"group": {"size": 1}}),
    ],
)
def test_x54_a_charm_that_can_do_nothing_for_an_attack_is_not_offered(effects, move, enemy):
    assert "attack_roll" in kinds(fight(a=knowing(trick("supplemental", effects)), b=enemy).play(move))


@pytest.mark.parametrize(
    ("effects", "move", "fields"),
    [
        ({"soak": 2}, "decisive:b", {}),
        ({"hardness": 20}, "withering:b", {}),
        ({"hardness": 20}, "decisive:b", {"initiative": 0}),
        ({"least_hardness": 5}, "decisive:b", {"hardness": 5}),
        ({"ignore_onslaught": True}, "withering:b", {}),
    ],
)
def test_x54_nor_is_one_that_can_do_nothing_against_it(effects, move, fields):
    assert "attack_roll" in kinds(fight(b=knowing(trick("reflexive", effects), **fields)).play(move))


def test_x54_piercing_is_never_offered_with_a_decisive_attack():
    battle = fight(a=sword("piercing"), b=ARMORED)
    assert "withering+piercing" in verbs(battle) and "decisive+piercing" not in verbs(battle)
    with pytest.raises(IllegalMove, match="that tag would do nothing"):
        battle.play("decisive+piercing:b")
    clash = after("withering:b", a=ARMORED, b=sword("piercing", delaying=True), turn=A_ACTS)
    assert {move for move in legal(clash) if "piercing" in move} == {"clash+withering+piercing"}


@pytest.mark.parametrize(
    ("verb", "idle", "fit"),
    [
        ("withering+piercing", {}, ARMORED),
        ("decisive+chopping", {}, ARMORED),
        ("decisive+chopping", ARMORED | {"initiative": 0}, knowing(trick("reflexive", {"hardness": 12}))),
        ("withering+smashing", {"group": {"size": 1}}, {}),
    ],
)
def test_x54_a_tag_is_offered_only_against_those_on_whom_it_could_tell(verb, idle, fit):
    battle = fight(a=sword("chopping", "piercing", "smashing"), b=idle, d=fit)
    assert {move.target for move in battle.moves() if move.verb == verb} == {"d"}


def test_x54_sixteen_charms_may_be_used_besides_permanent_ones():
    usable = [
        trick("reflexive", {"gain_initiative": gain}, name=name) for gain, name in enumerate("abcdefghijklmnop", 1)
    ]
    battle = fight(a=knowing(trick("permanent", DICE), *usable))
    assert sum(move.startswith("charm") for move in legal(battle)) == 16 and pool(battle) == 12
    battle.play("charm+p")
    assert initiatives(battle) == (12 + 16, 8)

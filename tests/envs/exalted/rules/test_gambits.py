"""X23-X32: gambits and the grapple."""

import pytest

from tests.envs.exalted.table import (
    BOW,
    COREBOOK,
    RIDER,
    SWORD,
    apart,
    asked,
    away,
    damage_dice,
    defense_met,
    end_turns,
    fight,
    initiatives,
    pool,
    rolled,
    sword,
    trial,
    verbs,
)
from tests.support.scripted import kinds, legal, play, values

HOLDS = {"savage+withering", "savage+decisive", "throw+withering", "throw+decisive", "restrain", "release"}


def holding(control, a=None, **fields):
    return fight(a={"holding": "b", "control": control, **(a or {})}, **fields)


def test_x23_a_gambit_is_a_decisive_roll_and_a_miss_costs_no_more():
    battle = fight()
    assert values(play(battle, "disarm:b", 4), "attack_roll", "dice") == [8]
    assert initiatives(battle) == (9, 8)


@pytest.mark.parametrize("successes", [2, 3])
def test_x23_a_hit_rolls_initiative_past_hardness_and_costs_one_more_than_the_difficulty(successes):
    battle = fight(b={"hardness": 20})
    events = play(battle, "disarm:b", 5, successes)
    assert values(events, "gambit_roll", "dice") == [12]
    assert ("disarmed" in kinds(events)) == (successes == 3)
    assert initiatives(battle) == (8, 8) and battle.fighter("b").damage == 0


@pytest.mark.parametrize(
    ("verb", "difficulty"),
    [("grapple", 2), ("disarm", 3), ("unhorse", 4), ("unhorse+mount", 5), *((f"distract+{n}", n) for n in (3, 4, 5))],
)
def test_x23_a_gambit_may_not_crash_its_maker(verb, difficulty):
    for left in (0, 1):
        me = {"attacks": [BOW], "initiative": difficulty + 1 + left}
        assert (verb in verbs(fight(a=me, b=RIDER, c={}, turn={"fighter": "a"}))) == bool(left)


def test_x24_the_weapon_lands_at_short_range_and_takes_a_move_and_a_draw():
    battle = fight(a={"attacks": [BOW], "aiming_at": "b"}, b=away(2), c=away(-3))
    play(battle, "disarm:b", 5, 3)
    x, y = battle.to_dict()["sides"][1]["fighters"][0]["attacks"][0]["at"]
    assert max(abs(x - 7), abs(y - 5)) == 1
    end_turns(battle, 2)
    assert battle.fighter("b").parry is None and "draw" not in verbs(battle)
    battle.play("move+to_weapon")
    battle.play("draw")
    assert battle.fighter("b").parry == 4


@pytest.mark.parametrize(("verb", "difficulty", "mount"), [("unhorse", 4, "fled"), ("unhorse+mount", 5, "dead")])
def test_x25_unhorsing_deals_a_level_and_leaves_the_rider_prone(verb, difficulty, mount):
    battle = fight(a={"attacks": [BOW]}, b=away(1, **RIDER))
    assert "gambit_failed" in kinds(trial(battle, f"{verb}:b", rolls=[5, difficulty - 1]))
    play(battle, f"{verb}:b", 5, difficulty)
    rider = battle.fighter("b")
    assert (rider.damage, rider.prone, rider.mount, initiatives(battle)[0]) == (1, True, mount, 11 - difficulty)


def test_x25_the_level_is_bashing_and_only_a_shot_kills_the_mount():
    assert "unhorse" not in verbs(fight())
    battle = fight(b=RIDER | {"damage": 6})
    assert "unhorse+mount" not in verbs(battle)
    play(battle, "unhorse:b", 5, 4)
    assert battle.fighter("b").status == "unconscious"


@pytest.mark.parametrize("difficulty", [3, 4, 5])
def test_x26_on_success_the_ally_gains_what_was_lost(difficulty):
    for successes, gained in ((difficulty - 1, 0), (difficulty, difficulty + 1)):
        battle = fight(c={})
        play(battle, f"distract+{difficulty}:b", 5, successes)
        assert initiatives(battle) == (11 - difficulty, 8, 10 + gained)


@pytest.mark.parametrize(
    ("move", "rolls", "left"),
    [("decisive:b", [0], 14 - 3), ("decisive:d", [0], 14 - 3 - 4), ("withering:b", [0], 10), ("end_turn", [], 10)],
)
def test_x26_the_gift_is_kept_only_by_a_decisive_attack_on_that_target(move, rolls, left):
    battle = fight(c={}, d={})
    play(battle, "distract+3:b", 5, 3)
    play(battle, move, *rolls)
    assert battle.fighter("c").initiative == left


@pytest.mark.parametrize("ally", [None, {"initiative": 0}, {"gift": 4, "gift_target": "b"}])
def test_x26_it_needs_an_ally_out_of_crash_with_no_such_gift(ally):
    assert "distract+3" not in verbs(fight(c=ally))


@pytest.mark.parametrize(("mine", "theirs", "control"), [(4, 1, 4), (2, 2, 1), (0, 3, 1)])
def test_x27_control_is_one_more_than_the_margin(mine, theirs, control):
    battle = fight(a={"grapple_control": 6}, b={"sheet": {"strength": 3, "brawl": 1, "martial_arts": 4}})
    assert rolled(play(battle, "grapple:b", 5, 2, mine, theirs)) == [6, 7]
    me = battle.fighter("a")
    assert (me.holding, me.control, me.initiative) == ("b", control, 9)


def test_x27_a_listed_unarmed_attack_leaves_the_grapple_pool_alone():
    battle = fight(a={"attacks": [{"name": "Unarmed", "pool": 7, "damage": 9}], "grapple": 5})
    assert (pool(battle), pool(battle, "grapple:b")) == (7, 5)


def test_x27_a_grapple_needs_close_range_and_two_free_fighters():
    assert "grapple" not in verbs(fight(a={"attacks": [BOW | {"tags": ["grappling"]}]}, b=away(1)))
    assert {move for move in legal(fight(c={"holding": "b", "control": 2}, d={})) if "grapple" in move} == {"grapple:d"}
    assert "grapple" not in verbs(fight(b={"holding": "a", "control": 2}, d={}))


@pytest.mark.parametrize(
    ("moves", "rolls"),
    [(["withering:b"], [5, 8]), (["decisive:b"], [5, 7]), (["withering+smashing:b", "decline", "knock+back"], [5, 0])],
    ids=["crash", "out", "separation"],
)
def test_x27_what_ends_a_grapple(moves, rolls):
    battle = fight(a=sword("smashing"), b={"holding": "c", "control": 9}, c={}, d={})
    assert "grapple_ends" in kinds(trial(battle, *moves, rolls=rolls))
    assert "grapple_ends" not in kinds(trial(battle, "withering:b", rolls=[5, 7]))


def test_x28_both_have_two_less_defense_and_cannot_flurry():
    battle = holding(5)
    assert battle.fighter("a").defense == battle.fighter("b").defense == 2
    assert "flurry" not in verbs(battle)
    assert not verbs(holding(5, turn={"fighter": "b"})) & {"flurry", "disengage", "rush", "move+away"}


@pytest.mark.parametrize(("tags", "dice"), [((), 9), (["two-handed"], 7)])
def test_x28_the_victim_attacks_at_a_penalty(tags, dice):
    assert pool(holding(5, b=sword(*tags), turn={"fighter": "b"}), "withering:a") == dice


@pytest.mark.parametrize(("rolls", "control"), [([0], 4), ([3, 0], 4), ([3, 1], 3)])
def test_x28_each_attack_costs_a_round_of_control_and_damage_another(rolls, control):
    battle = holding(5, turn={"fighter": "b"})
    battle.play("withering:a")
    play(battle, "decline", *rolls)
    assert battle.fighter("a").control == control


def test_x28_each_turn_of_control_owes_a_choice_and_so_does_the_first():
    first = fight()
    play(first, "grapple:b", 5, 2, 3, 0)
    assert legal(first) == HOLDS
    assert legal(holding(3)) - {"delay"} == HOLDS


def test_x29_a_withering_savage_rolls_unarmed_and_every_success_is_threshold():
    for successes in (0, 3):
        battle = holding(3, rules=COREBOOK)
        events = play(battle, "savage+withering", successes, 2)
        assert values(events, "attack_roll", "dice") == [3]
        assert values(events, "withering_damage", "dice") == [10 + successes - 5]
        assert initiatives(battle) == (15, 6) and battle.fighter("a").control == 2


def test_x29_a_decisive_savage_skips_the_roll_and_the_last_round_ends_the_grapple():
    battle = holding(1)
    assert values(play(battle, "savage+decisive", 4), "decisive_damage", "dice") == [12]
    assert (initiatives(battle), battle.fighter("b").damage, battle.fighter("b").held) == ((3, 8), 4, False)


@pytest.mark.parametrize(("control", "still_held"), [(2, False), (3, True)])
def test_x30_restrain_spends_two_rounds_and_the_victim_loses_a_turn(control, still_held):
    assert "restrain" not in legal(holding(1))
    battle = holding(control)
    battle.play("restrain")
    assert battle.fighter("a").control == control - 2 and battle.fighter("b").held
    end_turns(battle)
    assert (battle.round, asked(battle), battle.fighter("b").held) == (2, ("a", "turn"), still_held)


def test_x30_the_grappler_may_drag_the_victim():
    battle = holding(4, c=away(3))
    battle.play("restrain")
    battle.play("move+toward:c")
    assert battle.fighter("a").at == battle.fighter("b").at and apart(battle, "a", "c") == 2


@pytest.mark.parametrize(("control", "rounds"), [(1, 0), (3, 2), (9, 4)])
def test_x31_a_throw_turns_the_rounds_left_into_dice_up_to_strength(control, rounds):
    battle = holding(control, a={"strength": 4})
    assert damage_dice(battle, "throw+withering", successes=1) == 7 + 4 + 1 - 5 + 2 * rounds
    assert values(play(battle, "throw+decisive", 0), "decisive_damage", "dice") == [12 + rounds]
    assert battle.fighter("b").prone and not battle.fighter("b").held


def test_x32_release_costs_no_action_and_refunds_none():
    later = holding(3)
    later.play("release")
    assert defense_met(later) == 4 and pool(later) == SWORD["pool"]
    first = fight()
    play(first, "grapple:b", 5, 2, 3, 0)
    first.play("release")
    assert asked(first) == ("b", "turn") and not first.fighter("b").held


def test_x31_a_victim_who_is_put_out_does_not_fall_prone():
    battle = holding(2, b={"damage": 6}, d={})
    play(battle, "throw+decisive", 1)
    assert battle.fighter("b").out and not battle.fighter("b").prone


def test_x31_a_victim_who_is_already_prone_does_not_fall_again():
    battle = holding(2, b={"prone": True})
    assert "prone" not in kinds(play(battle, "throw+decisive", 1))
    assert battle.fighter("b").prone

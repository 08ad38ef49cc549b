"""X6-X10, X38, X53: turns, Crash, Shift, Delay and the end."""

import pytest

from sparring import Battle
from tests.envs.exalted.table import (
    ARMORED,
    COREBOOK,
    asked,
    away,
    chance,
    damage_dice,
    encounter,
    end_turns,
    fight,
    initiatives,
    sword,
    trial,
    verbs,
)
from tests.support.scripted import kinds, legal, play, values

AVENGER = {"initiative": -2, "crashed_by": "b"}


def test_x6_join_battle_gives_three_more_than_its_successes():
    battle = Battle(encounter(a={"initiative": None}, b={"initiative": None}, queued_rolls=[0, 4]))
    assert initiatives(battle) == (3, 7)
    assert values(battle.opening, "join_battle", "dice") == [6, 6]
    assert asked(battle) == ("b", "turn")


def test_x6_the_highest_of_those_yet_to_act_goes_next():
    battle, order = fight(c={}, d={}), []
    play(battle, "withering:b", 5, 5)
    for _ in range(4):
        order.append((battle.round, battle.decision.fighter))
        battle.play("end_turn")
    assert order == [(1, "c"), (1, "d"), (1, "b"), (2, "a")]


def test_x6_a_tick_is_ordered_by_lot():
    battle = fight(c={"initiative": 8}, d={"initiative": 8})
    for name in "bcd":
        assert chance(battle, "end_turn", lambda after, n=name: after.decision.fighter == n) == pytest.approx(1 / 3)


def test_x7_one_action_and_one_movement_in_either_order():
    first, second = fight(b=away(3)), fight(b=away(3))
    first.play("move+toward:b")
    assert "full_defense" in verbs(first) and "move+toward" not in verbs(first)
    second.play("full_defense")
    assert verbs(second) == {"end_turn", "move+toward", "move+away"}
    first.play("full_defense")
    second.play("move+toward:b")
    assert asked(first) == asked(second) == ("b", "turn")


def test_x7_attacks_and_gambits_name_enemies_only():
    battle = fight(c={"mount_speed": 2}, d={"mount_speed": 2})
    assert {move.verb for move in battle.moves() if move.target in ("a", "c")} == {"defend_other", "rush"}
    assert {"withering:d", "decisive:d", "disarm:d", "unhorse:d", "distract+3:d", "grapple:d"} <= legal(battle)


@pytest.mark.parametrize(("initiative", "crashed"), [(1, False), (0, True), (-4, True)])
def test_x8_crash_forbids_decisive_attacks_gambits_and_full_defense(initiative, crashed):
    battle = fight(a={"initiative": initiative}, turn={"fighter": "a"})
    assert battle.fighter("a").crashed == crashed
    assert verbs(battle) & {"decisive", "full_defense"} == (set() if crashed else {"decisive", "full_defense"})
    assert "withering" in verbs(battle) and not verbs(battle) & {"disarm", "grapple"}


def test_x8_hardness_is_nothing_in_crash():
    assert damage_dice(fight(b={"hardness": 20, "initiative": 0}), "decisive:b") == 12


def test_x8_the_fourth_turn_in_crash_starts_at_three():
    battle, seen = fight(b={"initiative": -6}), []
    for _ in range(4):
        seen.append(end_turns(battle).fighter("b").initiative)
        end_turns(battle)
    assert seen == [-6, -6, -6, 3]


def test_x8_leaving_crash_restarts_the_count():
    battle = fight(a={"initiative": -1, "crash_turns": 1}, turn={"fighter": "a"})
    play(battle, "withering:b", 5, 2)
    assert (battle.fighter("a").initiative, battle.fighter("a").crash_turns) == (2, 0)


@pytest.mark.parametrize(("move", "initiative", "rolls"), [("decisive:b", 2, [0]), ("full_defense", 1, [])])
def test_x9_crashing_yourself_costs_five_and_rewards_your_last_attacker(move, initiative, rolls):
    battle = fight(a={"initiative": initiative, "last_attacker": "d"}, d={}, turn={"fighter": "a"})
    play(battle, move, *rolls)
    assert initiatives(battle) == (-5, 8, 4 + 5)


def test_x9_nobody_gains_if_nobody_has_attacked():
    battle = fight(a={"initiative": 1}, turn={"fighter": "a"})
    play(battle, "decisive:b", 0)
    assert initiatives(battle) == (-6, 8)


@pytest.mark.parametrize(
    ("verb", "least"),
    [
        ("withering+chopping", 1),
        ("withering+piercing", 1),
        ("withering+smashing", 2),
        ("decisive+chopping", 2),
        ("decisive+smashing", 3),
        ("delay", 2),
        ("full_defense", 1),
    ],
)
def test_x9_costs_must_be_affordable_and_a_decisive_attack_needs_some_left(verb, least):
    for initiative in (least - 1, least):
        me = sword("chopping", "piercing", "smashing", initiative=initiative)
        assert (verb in verbs(fight(a=me, b=ARMORED, turn={"fighter": "a"}, rules=COREBOOK))) == (initiative == least)


def test_x9_later_steps_use_the_initiative_left_after_the_tag():
    battle = fight(a=sword("chopping", initiative=11), b=ARMORED)
    assert damage_dice(battle, "decisive+chopping:b") == 10
    play(battle, "decisive+chopping:b", 0)
    assert initiatives(battle) == (11 - 1 - 2, 8)


@pytest.mark.parametrize(("start", "after_the_bonus"), [(-2, -2 + 3 + 5), (-20, 3)])
def test_x10_a_shift_raises_initiative_to_three_and_adds_join_battle(start, after_the_bonus):
    battle = fight(a=AVENGER | {"initiative": start}, b={"initiative": 2}, turn={"fighter": "a"})
    assert values(play(battle, "withering:b", 5, 2, 4), "join_battle", "dice") == [6]
    assert initiatives(battle) == (after_the_bonus + 4, 0)


def test_x10_the_new_turn_is_whole_but_attacks_only_that_enemy():
    battle = fight(a=AVENGER, b={"initiative": 2}, d={"initiative": 30}, turn={"fighter": "a", "moved": True})
    play(battle, "withering:b", 5, 2, 4)
    assert asked(battle) == ("a", "turn")
    assert {"decisive:b", "disengage"} <= legal(battle) and not {"withering:d", "disarm:d"} & legal(battle)
    assert asked(end_turns(battle)) == ("d", "turn")


def test_x10_after_a_clash_the_new_turn_follows_the_attackers():
    battle = fight(
        a={"initiative": 2}, b={"initiative": -2, "crashed_by": "a", "delaying": True}, turn={"fighter": "a"}
    )
    battle.play("withering:b")
    play(battle, "clash+withering", 1, 2, 0, 1)
    assert initiatives(battle) == (-1, -2 + 3 + 1 + 5 + 1)
    assert asked(battle) == ("b", "turn") and battle.round == 1


@pytest.mark.parametrize("me", [{"initiative": -2, "crashed_by": "d"}, sword("smashing", initiative=2)])
def test_x10_no_shift_on_another_enemy_or_after_crashing_yourself(me):
    battle = fight(a=me | {"last_attacker": "b"}, b={"initiative": 1}, d={}, turn={"fighter": "a"})
    events = trial(battle, "withering+smashing:b" if "attacks" in me else "withering:b", rolls=[5, 8])
    assert "crash" in kinds(events) and "shift" not in kinds(events)


def test_x38_a_delayer_pays_two_and_is_offered_the_turn_after_each_later_one():
    battle = fight(c={}, d={})
    battle.play("delay")
    assert battle.fighter("a").initiative == 10 and asked(battle) == ("c", "turn")
    assert asked(end_turns(battle)) == ("a", "choice") and legal(battle) == {"act", "decline"}
    battle.play("decline")
    assert asked(battle) == ("b", "turn")
    end_turns(battle).play("act")
    assert asked(battle) == ("a", "turn") and "delay" not in legal(battle)
    assert asked(end_turns(battle)) == ("d", "turn")


@pytest.mark.parametrize("first", ["move+toward:b", "full_defense", "flurry"])
def test_x38_delay_comes_before_moving_or_acting(first):
    battle = fight(b=away(3))
    battle.play(first)
    assert asked(battle) == ("a", "turn") and "delay" not in legal(battle)


def test_x38_a_turn_starts_only_once():
    battle = fight(a={"onslaught": 2})
    battle.play("delay")
    assert battle.fighter("a").onslaught == 0
    battle.play("withering:a")
    play(battle, "decline", 0)
    assert asked(battle) == ("a", "turn") and battle.fighter("a").onslaught == 1


def test_x38_when_only_delayers_remain_they_act_highest_first():
    battle = fight()
    battle.play("delay")
    battle.play("delay")
    assert asked(battle) == ("a", "turn")
    assert asked(end_turns(battle)) == ("b", "turn") and battle.round == 1


def test_x53_a_side_wins_when_no_enemy_is_left():
    battle = fight(c={}, d={})
    play(battle, "decisive:b", 5, 7)
    assert battle.winner is None
    play(battle, "decisive:d", 5, 7)
    assert (battle.winner, battle.decision) == (0, None)


@pytest.mark.parametrize(("rules", "rounds"), [({}, 30), ({"max_rounds": 2}, 2)])
def test_x53_the_end_of_the_last_round_is_a_draw(rules, rounds):
    battle = end_turns(fight(rules=rules), 2 * rounds)
    assert (battle.decision, battle.winner, battle.round) == (None, None, rounds)


def test_x53_a_finished_fight_resumes_as_finished():
    battle = fight(b={"damage": 6})
    play(battle, "decisive:b", 5, 1)
    resumed = Battle(battle.to_dict())
    assert (resumed.winner, resumed.decision, resumed.opening) == (0, None, ())

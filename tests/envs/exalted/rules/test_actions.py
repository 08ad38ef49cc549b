"""X33-X37, X39: flurries, Defend Other, drawing, Full Defense, tasks and stealth."""

import pytest

from sparring import Battle
from tests.envs.exalted.table import (
    BOW,
    COREBOOK,
    SWORD,
    asked,
    away,
    defense_met,
    encounter,
    end_turns,
    fight,
    initiatives,
    pool,
    rolled,
    sheet,
    trial,
    verbs,
    zone,
)
from tests.support.scripted import kinds, legal, play, values

LOCK = {"side": 0, "at": [5, 5], "pool": 6, "difficulty": 2, "needed": 5}


def flurrying(*moves, **fields):
    battle = fight(**fields)
    for move in ("flurry", *moves):
        battle.play(move)
    return battle


def test_x33_a_flurry_is_two_actions_at_three_dice_less_and_one_defense_less():
    battle = flurrying(rules=COREBOOK)
    assert battle.fighter("a").defense == 3
    assert values(play(battle, "withering:b", 0), "attack_roll", "dice") == [7]
    assert rolled(play(battle, "disengage", 0, 1)) == [7 - 3, 5]
    assert asked(battle) == ("b", "turn") and battle.fighter("a").defense == 3
    assert end_turns(battle).fighter("a").defense == 4


def test_x33_it_is_declared_first_and_never_holds_aim_two_attacks_or_one_action_twice():
    late = fight(b=away(3))
    late.play("full_defense")
    assert "flurry" not in verbs(late)
    assert "aim" not in verbs(flurrying(rules=COREBOOK))
    assert verbs(flurrying("withering:b", c={}, rules=COREBOOK)) == {"end_turn", "rush", "disengage", "defend_other"}
    assert "rush" not in verbs(flurrying("rush:b", d={}))


def test_x33_the_quick_reference_flurries_an_attack_only_with_a_draw():
    assert "withering" not in verbs(flurrying())
    assert "withering" not in verbs(flurrying("rush:b", a={"ambushed": True}))
    assert pool(flurrying("draw", a={"ambushed": True})) == 7


@pytest.mark.parametrize("social", [False, True])
def test_x33_full_defense_goes_only_with_a_social_action(social):
    fields = {"tasks": [LOCK | {"social": social, "needed": 99}], "rules": COREBOOK}
    assert ("full_defense" in verbs(flurrying("task", **fields))) == social
    assert "full_defense" not in verbs(flurrying("withering:b", **fields))
    assert not social or verbs(flurrying("full_defense", **fields)) == {"task", "end_turn"}


def guarded(d=None, **fields):
    """`d`, with Parry 5, defends `b`, who has Defense 2."""
    return fight(b={"parry": 2, "evasion": 2}, d={"guarding": "b", "parry": 5, "evasion": 9, **(d or {})}, **fields)


def test_x34_defend_other_covers_an_ally_at_close_range_until_the_next_turn():
    assert "defend_other" not in verbs(fight(c=away(1)))
    battle = fight(a={"parry": 6}, c={})
    battle.play("defend_other:c")
    assert defense_met(end_turns(battle), "withering:c") == 6
    assert defense_met(end_turns(battle, 3), "withering:c") == 4
    assert defense_met(guarded(away(1))) == 2


def test_x34_an_attack_that_fails_against_the_parry_tests_nobody_else():
    battle = guarded(c={})
    assert values(play(battle, "decisive:b", 5), "defense", "defense") == [5]
    assert (battle.fighter("d").onslaught, battle.fighter("b").onslaught, initiatives(battle)[0]) == (1, 0, 9)


@pytest.mark.parametrize(("struck", "threshold", "onslaught"), [("d", 3, 0), ("b", 1, 1)])
def test_x34_who_beats_the_parry_hits_the_guardian_or_tries_the_ward(struck, threshold, onslaught):
    battle = guarded(c={})
    play(battle, "withering:b", 8)
    assert asked(battle) == ("a", "choice") and legal(battle) == {"strike:b", "strike:d"}
    events = play(battle, f"strike:{struck}", 2)
    assert values(events, "withering_damage", "dice") == [12 + threshold - 5]
    assert [event.fighter for event in events if event.kind == "loss"] == [struck]
    assert (battle.fighter("d").onslaught, battle.fighter("b").onslaught) == (1, onslaught)


def test_x34_the_threshold_can_miss_the_ward():
    assert "miss" in kinds(trial(guarded(), "withering:b", "strike:b", rolls=[7]))


@pytest.mark.parametrize(("struck", "dice"), [("d", 12), ("b", 12 - 2)])
def test_x34_a_decisive_hit_on_the_ward_loses_a_die_for_each_two_of_the_guardians_defense(struck, dice):
    assert values(trial(guarded(), "decisive:b", f"strike:{struck}", rolls=[8]), "decisive_damage", "dice") == [dice]


def test_x34_only_the_best_guardian_counts():
    data = encounter(d={"guarding": "b", "parry": 7, "onslaught": 2})
    data["sides"][1]["fighters"].append(data["sides"][1]["fighters"][1] | {"id": "e", "parry": 6, "onslaught": 0})
    events = play(Battle(data), "withering:b", 6)
    assert [(event.fighter, event.values["defense"]) for event in events if event.kind == "defense"] == [("e", 6)]


def test_x35_fighters_start_armed_unless_ambushed_and_a_draw_costs_defense():
    assert "draw" not in verbs(fight())
    battle = fight(a={"ambushed": True})
    assert pool(battle) == 3
    battle.play("draw")
    assert asked(battle) == ("b", "turn") and battle.fighter("a").defense == 4 - 1
    assert pool(end_turns(battle)) == 10


def test_x35_changing_weapons_is_one_action():
    battle = fight(a={"attacks": [BOW, SWORD]}, b=away(1))
    battle.play("draw")
    assert battle.fighter("a").parry == 4 and "withering" not in verbs(end_turns(battle, 2))


@pytest.mark.parametrize(
    ("quick_draw", "defense", "dice"),
    [({}, 3, 6), ({"melee": 1}, 4, 6), ({"melee": 3}, 4, 6), ({"melee": 4}, 4, 8), ({"archery": 4}, 3, 6)],
)
def test_x35_quick_draw_is_held_per_ability(quick_draw, defense, dice):
    battle = flurrying("draw", a=sheet("sword", traits={"quick_draw": quick_draw, "dodge": 0}, ambushed=True))
    assert (battle.fighter("a").defense, pool(battle)) == (defense, dice)


def test_x36_full_defense_buys_two_defense_for_one_initiative_until_the_next_turn():
    battle = fight()
    battle.play("full_defense")
    assert (initiatives(battle), defense_met(battle, "withering:a")) == ((11, 8), 6)
    assert end_turns(battle).fighter("a").defense == 4


def test_x37_x53_a_task_gathers_successes_and_finishing_it_wins():
    battle = fight(tasks=[LOCK])
    for successes, progress in ((1, 0), (3, 3)):
        assert rolled(play(battle, "task", successes)) == [6]
        assert (battle.fighter("a").defense, battle.to_dict()["tasks"][0].get("progress", 0)) == (3, progress)
        assert "task" not in verbs(battle), "it is not the other side's"
        end_turns(battle)
    play(battle, "task", 2)
    assert battle.winner == 0


def test_x37_a_task_is_done_at_its_place():
    battle = fight(b=away(3), tasks=[LOCK | {"at": [4, 5]}])
    assert "task" not in verbs(battle)
    battle.play("move+to_task")
    assert "task" in verbs(battle)


@pytest.mark.parametrize(("rolls", "hidden"), [([1, 2], True), ([2, 1], False)])
def test_x39_notice_is_rolled_as_a_turn_starts_and_the_hidden_cannot_be_targeted(rolls, hidden):
    lurker = away(1, hidden=True, stealth=9)
    battle = fight(a=sheet("bow"), b=lurker, c={"attacks": [BOW]}, queued_rolls=rolls)
    assert rolled(battle.opening) == [2 + 4, 9]
    assert any(move.target == "b" for move in battle.moves()) != hidden
    assert rolled(play(battle, "end_turn", *([0, 1] if hidden else []))) == ([3, 9] if hidden else [])
    assert ("withering:b" in legal(battle)) != hidden


def test_x39_close_range_always_notices():
    assert not fight(b={"hidden": True}).fighter("b").hidden
    battle = fight(b=away(1, hidden=True), c=away(1, initiative=1), queued_rolls=[0, 1])
    play(battle, "move+toward:c")
    assert not battle.fighter("b").hidden


@pytest.mark.parametrize(("round_", "acted", "defense"), [(1, False, 0), (1, True, 2), (2, False, 2)])
def test_x39_an_unseen_attack_meets_two_less_defense_or_none_in_an_ambush(round_, acted, defense):
    battle = fight(a={"hidden": True, "attacks": [BOW]}, b=away(1, acted=acted), round=round_)
    assert values(play(battle, "withering:b", 0), "defense", "defense") == [defense]
    assert not battle.fighter("a").hidden


@pytest.mark.parametrize(("rolls", "hidden"), [([2, 1], True), ([1, 2], False)])
def test_x39_hiding_is_an_action_in_cover_at_three_dice_less(rolls, hidden):
    fields = {"b": away(2, senses=6), "field": zone(cover="light"), "rules": COREBOOK}
    assert "hide" not in verbs(fight(**fields))
    assert "hide" not in verbs(flurrying(a={"cover": "light"}, **fields))
    battle = fight(a={"cover": "light", "stealth": 8}, **fields)
    assert rolled(play(battle, "hide", *rolls)) == [5, 6]
    assert battle.fighter("a").hidden == hidden and "full_defense" not in verbs(battle)


def test_x34_of_two_guardians_with_equal_parry_the_first_stands_alone():
    data = encounter(d={"guarding": "b", "parry": 6})
    data["sides"][1]["fighters"].append(data["sides"][1]["fighters"][1] | {"id": "e"})
    assert [event.fighter for event in play(Battle(data), "withering:b", 6) if event.kind == "defense"] == ["d"]


def test_x10_x34_in_a_shifts_turn_an_attack_that_beats_the_guardian_goes_to_the_ward():
    battle = fight(d={"guarding": "b"}, turn={"fighter": "a", "only_target": "b"})
    events = play(battle, "withering:b", 5)
    assert [event.fighter for event in events if event.kind == "defense"] == ["d", "b"]


@pytest.mark.parametrize(("senses", "watcher"), [(2, "b"), (6, "d")])
def test_x39_hiding_is_against_the_keenest_enemy(senses, watcher):
    enemies = {"b": away(2, senses=4), "d": away(2, senses=senses)}
    battle = fight(a={"cover": "light"}, field=zone(cover="light"), **enemies)
    assert [event.target for event in play(battle, "hide", 1) if event.kind == "hiding"] == [watcher]

"""X62: an encounter's own gambits, Release, Rush, and tasks that do not win."""

import pytest

from tests.envs.exalted.table import (
    A_ACTS,
    CHARM,
    after,
    asked,
    away,
    defense_met,
    end_turns,
    fight,
    initiatives,
    knowing,
    resumed,
    trick,
    verbs,
    zone,
)
from tests.support.scripted import kinds, legal, play, values

TRIP = {"name": "Trip", "difficulty": 3, "effects": {"knock_prone": True}}
HOLDER = {"holding": "b", "control": 3}


def task(**outcome):
    return {"side": 0, "at": [5, 5], "pool": 6, "needed": 3, "outcome": outcome}


@pytest.mark.parametrize(("rolls", "prone", "left"), [([5, 3], True, 8), ([5, 2], False, 8), ([4], False, 9)])
def test_x23_x62_an_own_gambit_is_rolled_and_paid_as_any_other(rolls, prone, left):
    battle = fight(gambits=[TRIP])
    assert values(play(battle, "gambit+trip:b", *rolls), "attack_roll", "dice") == [8]
    assert (battle.fighter("b").prone, battle.fighter("b").damage, initiatives(battle)) == (prone, 0, (left, 8))


def test_x62_each_own_gambit_has_its_difficulty_and_effects():
    sap = {"name": "Sap", "difficulty": 5, "effects": {"steal_initiative": "threshold", "scene_penalty": 1}}
    battle = resumed(after("gambit+sap:b", b={"willpower_points": 1}, gambits=[TRIP, sap]))
    play(battle, "decline", 7, 5)
    assert initiatives(battle) == (12 - 6 + 3, 8 - 3) and battle.fighter("b").scene_penalty == 1


@pytest.mark.parametrize(
    ("fields", "able"),
    [
        ({"a": {"initiative": 5}}, True),
        ({"a": {"initiative": 4}}, False),
        ({"b": {"group": {"size": 1}}}, False),
        ({"b": away(1)}, False),
    ],
)
def test_x62_an_own_gambit_needs_initiative_reach_and_a_single_target(fields, able):
    assert ("gambit+trip:b" in legal(fight(gambits=[TRIP], turn=A_ACTS, **fields))) == able


def test_x62_a_grappler_who_is_attacked_may_release_and_has_the_defense_back():
    battle = resumed(after("withering:a", a=HOLDER, d={}, turn={"fighter": "d"}))
    assert asked(battle) == ("a", "reaction") and legal(battle) == {"decline", "release"}
    assert (defense_met(battle, "decline"), defense_met(battle, "release")) == (2, 4)


def test_x62_a_grappler_may_release_at_a_late_defence():
    me = HOLDER | knowing(trick("reflexive", {"soak": 2}, upon="being_hit"))
    battle = after("withering:a", a=me, turn={"fighter": "b"})
    play(battle, "decline", 5)
    battle.play("release")
    assert not battle.fighter("b").held and legal(resumed(battle)) == {"decline", CHARM}


def test_x62_releasing_gives_up_a_savage_that_is_yet_to_be_rolled():
    battle = after("savage+withering", a=HOLDER | {"willpower_points": 1})
    assert "attack_roll" not in kinds(battle.play("release"))
    assert not battle.fighter("b").held and asked(battle) == ("b", "turn")


def test_x41_x62_rush_may_name_an_ally():
    battle = fight(b=away(4), c=away(1))
    assert {move.target for move in battle.moves() if move.verb == "rush"} == {"c"}
    play(battle, "rush:c", 3, 0)
    battle = resumed(end_turns(battle))
    battle.play("move+toward:b")
    assert (battle.fighter("a").at, battle.fighter("c").at) == ((6, 5), (7, 5))


def test_x62_a_task_may_have_effects_on_the_enemies_in_a_zone_in_place_of_winning():
    rope = task(at=[7, 5], effects={"knock_prone": True, "gain_initiative": 2})
    battle = fight(b=away(2), c=away(2), d=away(1), tasks=[rope])
    play(battle, "task", 3)
    assert [each.id for each in battle.fighters() if each.prone] == ["b"] and battle.fighter("a").initiative == 14
    while battle.round == 1:
        battle.play("end_turn")
    assert asked(battle) == ("a", "turn") and "task" not in verbs(resumed(battle))


def test_x62_a_task_that_is_unfinished_does_nothing():
    battle = fight(tasks=[task(effects={"knock_prone": True})])
    play(battle, "task", 2)
    assert not battle.fighter("b").prone


def test_x62_a_task_may_change_a_zone():
    burning = task(at=[7, 5], becomes={"hazard": {"difficulty": 2, "damage": 3}})
    battle = fight(b=away(2, cover="heavy"), tasks=[burning], field=zone((7, 5), cover="heavy"))
    play(battle, "task", 3)
    battle = resumed(end_turns(battle))
    assert battle.fighter("b").defense == 4 and "take_cover" not in verbs(battle)
    assert values(play(battle, "end_turn", 0, 1), "hazard_damage", "dice") == [3]


def test_x62_x63_a_task_may_open_a_gate_to_those_who_wait():
    battle = fight(c={"arrives": 20}, tasks=[task(admits=["c"])])
    play(battle, "task", 3)
    assert "arrival" in kinds(resumed(battle).play("end_turn"))


def test_x57_x62_a_task_may_grant_an_attack():
    battle = fight(tasks=[task(effects={"extra_attack": True})])
    play(battle, "task", 3)
    assert legal(resumed(battle)) == {"decline", "withering:b", "decisive:b"}


def test_x37_x62_a_side_may_have_a_task_that_wins_after_one_that_does_not():
    battle = fight(tasks=[task(effects={"heal": 1}), {"side": 0, "at": [5, 5], "pool": 6, "needed": 2}])
    play(battle, "task", 3)
    play(end_turns(battle), "task", 2)
    assert battle.winner == 0

"""X63: what a fighter never does, and fighters who arrive late."""

import pytest

from sparring import SparringError, solve
from tests.envs.exalted.table import (
    A_ACTS,
    BOW,
    after,
    asked,
    away,
    encounter,
    end_turns,
    fight,
    resumed,
    trial,
    verbs,
)
from tests.support.scripted import kinds, legal, play, values


def test_x63_never_binds_one_fighter_alone():
    battle = fight(a={"never": ["disarm", "grapple"]})
    assert legal(fight()) - legal(battle) == {"disarm:b", "grapple:b"}
    assert {"disarm", "grapple"} <= verbs(end_turns(battle))
    assert "disarm" not in verbs(resumed(end_turns(battle)))


@pytest.mark.parametrize("word", ["decisive", "distract", "move", "withering+chopping", "gambit"])
def test_x63_never_is_in_the_words_of_a_ban(word):
    trip = {"name": "Trip", "difficulty": 3, "effects": {"knock_prone": True}}
    me, rest = {"attacks": [BOW | {"tags": ["archery", "chopping"]}]}, {"b": away(1), "c": {}, "gambits": [trip]}
    role, banned = fight(a=me | {"never": [word]}, **rest), fight(a=me, rules={"ban": [word]}, **rest)
    assert legal(role) == legal(banned) < legal(fight(a=me, **rest))


def test_x63_never_holds_in_reactions_too():
    battle = fight(b={"delaying": True, "never": ["clash"]}, turn=A_ACTS)
    assert "attack_roll" in kinds(battle.play("withering:b"))


@pytest.mark.parametrize("word", ["disarn", "end_turn"])
def test_x63_never_refuses_what_a_ban_would(word):
    with pytest.raises(SparringError, match=r"\[a\]\.never"):
        fight(a={"never": [word]})


def test_x63_a_fighter_takes_no_part_until_the_round_of_arrival():
    battle, turns = fight(d={"arrives": 3, "initiative": 20}), ""
    assert not any(move.target == "d" for move in battle.moves())
    while len(turns) < 7:
        turns += battle.decision.fighter
        battle = resumed(end_turns(battle))
    assert turns == "ababdab"


def test_x6_x63_join_battle_is_rolled_on_arrival():
    battle = after("end_turn", d={"arrives": 2, "initiative": None})
    assert values(play(battle, "end_turn", 4), "join_battle", "initiative") == [7]
    assert "withering:d" in legal(battle)


def test_x53_x63_a_side_with_more_to_come_is_not_yet_beaten():
    battle = fight(d={"arrives": 3, "damage": 6})
    play(battle, "decisive:b", 5, 7)
    assert battle.winner is None and not verbs(resumed(battle)) & {"withdraw", "withering"}
    while battle.round < 3 or asked(battle) != ("a", "turn"):
        battle.play("end_turn")
    play(battle, "decisive:d", 5, 1)
    assert battle.winner == 0


def test_x63_a_fight_may_open_on_an_empty_field():
    battle = fight(a={"arrives": 4}, b={"arrives": 4})
    assert (battle.round, asked(battle)) == (4, ("a", "turn"))


def test_x50_x63_one_who_has_yet_to_arrive_is_out_of_a_groups_reach():
    events = trial(fight(a={"group": {"size": 1}}, d={"arrives": 2}), "withering:b", rolls=[0])
    assert kinds(events).count("defense") == 1


def test_x63_the_solver_counts_the_rounds_to_an_arrival():
    def value(arrives):
        """`a` has a try at the task in each round, until `b` comes and strikes first."""
        a = {"never": ["withering", "decisive"], "parry": 0, "evasion": 0, "health": []}
        b = {"arrives": arrives, "initiative": 12, "never": ["withering"]}
        ban = ["move", "rush", "disengage", "withdraw", "flurry", "aim", "delay", "clash", "grapple", "disarm"]
        tasks = [{"side": 0, "at": [5, 5], "pool": 1, "needed": 1}]
        return solve(encounter(a=a | {"initiative": 3}, b=b, tasks=tasks, rules={"max_rounds": 3, "ban": ban})).value

    assert 0.4 < value(2) < 1 - 0.6**2 < value(3) < (1 + 1 - 0.6**3) / 2

from itertools import product

import pytest

from sparring import Battle
from tests.envs.momentum.table import fight, fighter_in, resumed
from tests.support.scripted import play


def turns(battle):
    """Who has a turn in what is left of the round."""
    this_round, order = battle.round, ""
    while battle.round == this_round:
        order += battle.decision.fighter
        battle.play("end_turn")
    return order


def edited(battle, name, **fields):
    state = battle.to_dict()
    fighter_in(state, name).update(fields)
    return Battle(state)


def on_the_turn_of_b():
    battle = fight(c={}, d={})
    battle.play("end_turn")
    return battle


@pytest.mark.parametrize(("name", "initiative"), list(product("abcd", (-5, 10, 12, 15, 17, 30))))
def test_m36_no_change_of_initiative_skips_or_repeats_a_turn(name, initiative):
    battle = edited(on_the_turn_of_b(), name, initiative=initiative)
    rest = turns(battle)
    assert rest in ("bcd", "bdc")
    next_round = [battle.fighter(each).initiative for each in turns(battle)]
    assert len(next_round) == 4 and next_round == sorted(next_round, reverse=True)


def test_m36_those_yet_to_act_go_by_their_new_initiative():
    battle = edited(on_the_turn_of_b(), "d", initiative=30)
    assert (turns(battle), turns(battle)) == ("bdc", "dabc")


def test_m36_initiative_may_change_while_a_reaction_is_awaited():
    battle = fight(c={"at": [9, 9]})
    battle.play("attack:b")
    battle = edited(battle, "a", initiative=0)
    play(battle, "decline", 1)
    assert turns(battle) == "abc"


def test_m36_a_saved_fight_records_who_has_acted():
    battle = on_the_turn_of_b()
    assert [name for name in "abcd" if fighter_in(battle.to_dict(), name).get("acted")] == ["a", "b"]
    assert turns(resumed(battle)) == "bcd"


def test_m36_a_state_that_does_not_say_is_read_from_the_order():
    assert turns(fight(c={}, d={}, turn={"fighter": "c"})) == "cd"


def test_m36_a_state_that_says_is_believed():
    assert turns(fight(c={}, d={"acted": True}, turn={"fighter": "c"})) == "cab"
    assert turns(fight(a={"acted": False}, c={}, d={}, turn={"fighter": "c"})) == "cabd"


def test_m36_with_no_turn_given_the_first_who_has_not_acted_begins_one():
    battle = fight(a={"acted": True, "refill": None, "momentum": 1}, c={})
    assert turns(battle) == "bc"
    assert battle.fighter("a").momentum == 3

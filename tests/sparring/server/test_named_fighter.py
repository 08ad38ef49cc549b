"""`/v1/move`, `/v1/turn` and `/v1/advice` answer about the fighter whom a state names, and roll nothing."""

import pytest

from sparring import Battle
from tests.envs.exalted import table as exalted
from tests.envs.momentum import table as momentum

BLOW = {"attacker": "a", "target": "b"}
NO_CHOICE = {
    "no Momentum": (momentum.encounter(b={"momentum": 0}, turn={"fighter": "b"}), "end_turn"),
    "out": (momentum.encounter(b={"damage": 20}, d={}, turn={"fighter": "b"}), "end_turn"),
    "no reaction": (momentum.encounter(b={"momentum": 0}, attack=BLOW), "decline"),
    "a last blow": (momentum.encounter(b={"momentum": 0, "damage": 19}, attack=BLOW), "decline"),
    "nobody to interfere": (momentum.encounter(b={"momentum": 0}, attack=BLOW | {"stage": "interfere"}), "decline"),
    "turn spent": (exalted.encounter(turn={"fighter": "b", "actions_used": 1, "moved": True}), "end_turn"),
    "restrained": (
        exalted.encounter(a={"holding": "b", "control": 2}, b={"restrained": True}, turn={"fighter": "b"}),
        "end_turn",
    ),
    "nothing to spend": (exalted.encounter(attack=BLOW), "decline"),
    "a killing blow": (
        exalted.encounter(a={"initiative": 90}, b={"damage": 6}, attack=BLOW | {"kind": "decisive"}),
        "decline",
    ),
}


@pytest.mark.parametrize(("state", "forced"), NO_CHOICE.values(), ids=NO_CHOICE)
def test_a_fighter_with_no_choice_gets_the_forced_move(ask, state, forced):
    for seed in range(3):
        answer = ask("move", state=state, seed=seed)
        assert (answer["decision"]["fighter"], answer["move"]["id"]) == ("b", forced)
    assert [move["id"] for move in ask("turn", state=state)["moves"]] == [forced]
    advice = ask("advice", state=state, seed=0)
    assert (advice["decision"]["fighter"], [each["move"]["id"] for each in advice["advice"]]) == ("b", [forced])
    assert ask("step", state=state, move=forced, seed=1)["state"] == Battle(state, 1).to_dict()


def test_a_target_who_can_only_mitigate_is_asked_that(ask):
    state = momentum.encounter(b={"momentum": 0, "armor": "medium"}, attack=BLOW)
    assert {each["move"]["id"] for each in ask("advice", state=state)["advice"]} == {"mitigate", "decline"}


def test_a_named_turn_does_not_roll_to_notice_a_hidden_enemy(ask):
    lurker = {"hidden": True, "cover": "light", "at": [6, 5], "stealth": 1}
    state = exalted.encounter(
        a={"senses": 20}, b=lurker, field=exalted.zone((6, 5), cover="light"), turn={"fighter": "a"}
    )
    assert not Battle(state, 0).fighter("b").hidden
    assert not any(each["move"]["target"] == "b" for each in ask("advice", state=state, seed=0)["advice"])


def test_a_whole_turn_runs_up_to_its_first_roll(ask):
    state = momentum.encounter(a={"at": [0, 0]}, b={"at": [5, 0], "momentum": 0}, turn={"fighter": "a"})
    answer = ask("turn", state=state, agent="greedy", seed=1)
    assert [move["verb"].partition("+")[0] for move in answer["moves"]] == ["move", "attack"]
    assert answer["moves"][0]["destination"] and answer["decision"]["fighter"] == "a"


def test_a_whole_turn_stops_where_the_turn_ends(ask):
    state = momentum.encounter(a={"at": [0, 0], "momentum": 1}, b={"at": [11, 0]}, turn={"fighter": "a"})
    assert len(ask("turn", state=state, agent="greedy")["moves"]) == 1


@pytest.mark.parametrize("agent", ["trained", "expert:20", "tactician", "bully"])
def test_a_real_map_with_a_token_that_is_walled_off_is_played(ask, agent):
    ground = {"width": 64, "height": 64, "walls": [[62, 63], [62, 62], [63, 62]]}
    state = momentum.encounter(
        a={"at": [0, 0]}, b={"at": [63, 63]}, d={"at": [63, 5]}, map=ground, turn={"fighter": "a"}
    )
    answer = ask("move", state=state, agent=agent, seed=0)
    assert answer["move"]["id"] in {move.id for move in Battle(state, 0).moves()}

"""/v1/move, /v1/advice and /v1/step, on a real server."""

import json
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from itertools import islice

import pytest

import sparring
from sparring.agents.advice.playouts import PLAYOUTS
from sparring.server.agents import AgentTable
from sparring.server.fights import FightService
from sparring.server.requests import StepRequest
from tests.sparring.server.states import EXALTED_TURN, MOMENTUM_REACTION
from tests.support.fights import ROOT, RULESETS, decisions


def as_json(value):
    return json.loads(json.dumps(value, default=asdict))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_fight_over_http_is_the_same_fight_as_in_python(ask, refused, ruleset):
    battle, now = sparring.Battle(f"{ruleset}/duel", seed=3), ask("step", state=f"{ruleset}/duel", seed=3)
    events = battle.opening
    while True:
        told = {"state": battle.to_dict(), "events": events, "moves": battle.moves(), "scene": battle.scene()}
        told |= {"destinations": battle.destinations(), "decision": battle.decision, "winner": battle.winner}
        told |= {"win_chance": sparring.agent("trained").win_chance(battle, playouts=0)}
        assert {key: now[key] for key in told} == as_json(told)
        if not battle.decision:
            break
        move = sparring.agent("tactician", seed=1).choose(battle)
        events, now = battle.play(move), ask("step", state=now["state"], move=move.id)
    assert refused("move", state=now["state"]).startswith("state: is a fight that is over")


@pytest.mark.parametrize("name", ["random", "trained", "trained:easy", "trained:showy+normal", "expert:40"])
def test_clients_at_once_get_the_moves_that_python_gives_for_their_seeds(ask, name):
    fights = [decisions(f"{ruleset}/skirmish") for ruleset in RULESETS]
    states = [battle.to_dict() for fight in fights for battle in islice(fight, 0, 30, 5)]

    def in_python(seed, state):
        battle = sparring.Battle(state, seed)
        return as_json({"move": sparring.agent(name, seed).choose(battle), "decision": battle.decision})

    with ThreadPoolExecutor(8) as clients:
        answers = clients.map(lambda seed, state: ask("move", state=state, agent=name, seed=seed), range(99), states)
    assert list(answers) == list(map(in_python, range(99), states))


def test_a_step_plays_out_as_many_fights_as_it_is_asked_to(ask, refused):
    battle, npc = sparring.Battle("momentum/duel", 1), sparring.agent("trained")
    assert ask("step", state=battle.to_dict())["win_chance"] == npc.win_chance(battle, playouts=0)
    assert ask("step", state=battle.to_dict(), playouts=50)["win_chance"] == npc.win_chance(battle, playouts=50)
    assert refused("step", state="momentum/duel", playouts=PLAYOUTS + 1).startswith("playouts: ")


def test_two_levels_are_refused(refused):
    assert "'easy' and 'hard' are both levels" in refused("move", state="momentum/duel", agent="trained:easy+hard")


def test_advice_is_pythons_own(ask, refused):
    advice = sparring.agent("trained", seed=2).advise(sparring.Battle(EXALTED_TURN, seed=2))
    assert ask("advice", state=EXALTED_TURN, agent="trained", seed=2)["advice"] == as_json(advice)
    assert refused("advice", state=EXALTED_TURN, agent="greedy").startswith("agent: 'greedy' gives no advice")


def test_a_front_end_may_send_only_whose_turn_it_is_or_which_attack_is_pending(ask):
    assert ask("move", state=EXALTED_TURN)["decision"] == {"fighter": "bandit", "side": 1, "kind": "turn"}
    assert ask("move", state=MOMENTUM_REACTION)["decision"] == {"fighter": "orc", "side": 1, "kind": "reaction"}


def test_a_fighter_may_go_to_any_destination(ask):
    now = ask("step", state="momentum/duel", seed=1)
    x, y = now["destinations"][-1]
    after = ask("step", state=now["state"], move=f"move+to:{x},{y}")["scene"]["fighters"]
    assert [each["at"] for each in after if each["id"] == now["decision"]["fighter"]] == [[x, y]]


def test_real_dice_are_used_and_those_left_over_wait_in_the_state(ask):
    battle = sparring.Battle(EXALTED_TURN, seed=1)
    battle.queue_rolls(6, 3, 1)
    events = [*battle.opening, *battle.play("withering:mira")]
    now = ask("step", state=EXALTED_TURN, move="withering:mira", rolls=[6, 3, 1], seed=1)
    assert now["events"] == as_json(events)
    assert now["state"]["queued_rolls"] == [1]


def test_real_dice_may_start_a_fight(ask):
    fighters = ask("step", state="exalted/duel", rolls=[5, 0])["scene"]["fighters"]
    assert [gauge["value"] for each in fighters for gauge in each["gauges"] if gauge["label"] == "Initiative"] == [8, 3]


def test_a_bad_move_or_roll_is_laid_at_its_own_field(refused):
    assert refused("step", state=EXALTED_TURN, move="withering:nobody").startswith("move: 'withering:nobody' is not")
    impossible = refused("step", state=EXALTED_TURN, move="withering:mira", rolls=[900])
    assert impossible.startswith("rolls: ") and "clear_rolls" not in impossible
    assert refused("step", state="exalted/duel", rolls=[900]).startswith("rolls: ")
    assert refused("step", state=EXALTED_TURN | {"queued_rolls": [1] * 256}, rolls=[1]).startswith("rolls: ")


def test_the_servers_seed_repeats_a_run_but_leaves_saved_dice_alone():
    def run(seed, state="exalted/random"):
        service = FightService(AgentTable(), seed)
        return [service.step(StepRequest(state=state))["state"] for _ in range(2)]

    first, second = run(1)
    assert first != second and run(1) == [first, second] != run(2)
    assert run(2, first) == [first, first]
    assert run(2, {key.upper(): value for key, value in first.items()}) == [first, first]


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_the_javascript_example_plays_a_whole_fight(address):
    command = ["node", ROOT / "examples" / "http_client.mjs", address, "momentum/duel", "1"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout.splitlines()
    assert lines[0] == sparring.Battle("momentum/duel", seed=1).opening[0].text
    assert lines[-1].startswith("Result: ") and len(lines) > 10

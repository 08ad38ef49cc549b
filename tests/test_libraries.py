"""One use of each library that Sparring stands on. CI runs this at their lowest versions, and on the newest Python."""

import asyncio
import json
from dataclasses import replace

import gymnasium
import httpx
import numpy as np
import pytest

import sparring
from sparring.agents.neural.policy_file import PolicySpec
from sparring.cli import COMMANDS
from sparring.envs.battle.sources import load_encounter
from sparring.envs.core.ruleset import get_ruleset
from sparring.envs.encounters.io.files import decode_text
from sparring.server.agents import AgentTable
from sparring.server.app import create_app
from sparring.server.fights import FightService
from sparring.training.runs.checkpoint import Checkpoint
from tests.support.commands import run
from tests.support.fights import FROZEN


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help(command):
    assert "Usage: sparring" in run(*command.split(), "--help").out


@pytest.mark.parametrize("ruleset", ["exalted", "momentum"])
def test_a_fight_loads(ruleset):
    assert len(load_encounter(FROZEN / f"{ruleset}-reaction-v1.json").ids) >= 2
    with pytest.raises(sparring.InvalidFile, match="Did you mean 'soak'"):
        load_encounter({"format": 1, "ruleset": ruleset, "sides": [{"fighters": [{"id": "a", "sook": 1}]}] * 2})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "cp1251"])
def test_text_is_decoded(encoding):
    text = "Name,Use,Count\nМарья Моревна,bandit,3\n"  # noqa: RUF001
    assert decode_text(text.encode(encoding), "roster") == text


def test_the_envs_step():
    env = gymnasium.make("sparring/Momentum-v1", opponent="random", render_mode="rgb_array")
    _, info = env.reset(seed=0)
    assert env.step(env.action_space.sample(info["action_mask"]))[0] in env.observation_space
    assert env.render().ndim == 3
    envs = gymnasium.make_vec("sparring/Momentum-v1", num_envs=2, opponent="random")
    assert envs.step(envs.reset(seed=0)[1]["action_mask"].argmax(axis=1))[0] in envs.observation_space
    both = sparring.aec_env("momentum/duel", version=1)
    both.reset(seed=0)
    both.step(both.observe(both.agent_selection)["action_mask"].argmax())


def test_a_policy_plays_in_an_arena_with_a_report(tmp_path):
    policy, report = get_ruleset("momentum").policy, tmp_path / "report.html"
    options = "--fights", 4, "--workers", 1, "--out", tmp_path, "--report", report, "--json"
    assert len(json.loads(run("arena", "momentum/duel", "--agents", policy, "trained", *options).out)["agents"]) == 2
    assert "trained" in report.read_text("utf-8")


def test_the_server_answers_another_origin():
    async def ask():
        app = create_app(FightService(AgentTable()), ["http://table.test"])
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://127.0.0.1") as client:
            body, origin = {"state": "momentum/duel", "agent": "random"}, {"Origin": "http://table.test"}
            return await client.post("/v1/move", json=body, headers=origin), await client.get("/openapi.json")

    move, document = asyncio.run(ask())
    assert move.json()["move"]["id"] and move.headers["access-control-allow-origin"] == "http://table.test"
    assert "/v1/move" in document.json()["paths"]


def test_a_checkpoint_is_written_and_read(tmp_path):
    ruleset = get_ruleset("exalted")
    old = Checkpoint.read(FROZEN / "run-1" / "checkpoint.npz", ruleset)
    replace(old, header=old.header.model_copy(update={"lexicon": PolicySpec.of(ruleset)})).write(
        tmp_path / "checkpoint.npz"
    )
    new = Checkpoint.read(tmp_path / "checkpoint.npz", ruleset)
    assert all(np.array_equal(new.network[name], weights) for name, weights in old.network.items())

"""Calls that would have machine code read what is no fight."""

import copy
from concurrent.futures import ThreadPoolExecutor

import gymnasium
import numpy as np
import pytest

import sparring
from sparring.envs.battle.agent import Agent
from tests.support.fights import RULESETS, env_id


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_fight_can_be_read_while_another_thread_steps(ruleset):
    envs = gymnasium.make_vec(env_id(ruleset), num_envs=2, encounter=f"{ruleset}/skirmish", opponent="random")
    envs.reset(seed=0)

    def step():
        for _ in range(3000):
            envs.step(envs.action_masks().argmax(axis=1))

    with ThreadPoolExecutor(1) as pool:
        stepping, seen = pool.submit(step), 0
        while not stepping.done():
            battle = (envs if seen % 50 else copy.deepcopy(envs)).battle_at(0)
            # A copy taken in the middle of a step would not be at a decision, and loading it would move it on.
            assert sparring.Battle(battle.to_dict()).to_dict() == battle.to_dict()
            assert bool(battle.moves()) == bool(battle.decision)
            seen += 1
        stepping.result()
    assert seen


class Meddler(Agent):
    def __init__(self, meddle):
        self.meddle = meddle

    def choose(self, battle):
        raise NotImplementedError

    def act(self, batch, rows):
        self.meddle(batch)
        return batch.observe(rows.tolist())[1].argmax(axis=1)


def play_against(meddle):
    envs = gymnasium.make_vec(env_id("momentum"), num_envs=2, opponent=Meddler(meddle))
    envs.reset(seed=0)
    return [envs.step(envs.action_masks().argmax(axis=1)) for _ in range(10)]


@pytest.mark.parametrize("rows", [[2], [-1], [0, 10**9], [0.5], [[0]], np.array([True, False])], ids=str)
def test_rows_that_are_not_in_the_batch_are_refused(rows):
    with pytest.raises(sparring.SparringError, match="rows are whole numbers from 0 to 1"):
        play_against(lambda batch: batch.observe(rows))


def test_an_agent_can_read_any_row_and_write_to_none():
    assert play_against(lambda batch: batch.observe(np.array([1, 1, 0], np.int8)))
    with pytest.raises(sparring.SparringError, match="from 0 to 1"):
        play_against(lambda batch: batch.battle(2))
    with pytest.raises(ValueError, match="read-only"):
        play_against(lambda batch: batch.headers["count"].fill(99))

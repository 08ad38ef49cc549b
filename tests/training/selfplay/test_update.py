"""Refinement's update, and its optimizer."""

import pytest
import torch

import sparring
from sparring.agents.neural.network import NetworkAgent
from sparring.agents.neural.policy_file import PolicySpec
from sparring.envs.battle.batch import Pool
from sparring.envs.momentum.verbs import Verb
from sparring.training.network import PointerNetwork
from sparring.training.recipe import Refinement
from sparring.training.selfplay.collector import RolloutCollector
from sparring.training.selfplay.muon import orthogonalized
from sparring.training.selfplay.update import Refiner, logit_error
from sparring.training.trainer import sample_positions
from tests.envs.momentum.table import encounter


@pytest.mark.parametrize("shape", [(32, 96), (96, 32)])
def test_muon_brings_every_singular_value_near_1(shape):
    torch.manual_seed(0)
    values = torch.linalg.svdvals(orthogonalized(torch.randn(shape) * torch.linspace(1, 10, shape[1])))
    assert values.min() > 0.6 and values.max() < 1.25


@pytest.mark.parametrize("advantage", [-0.2, -1, -9])
def test_the_logit_of_a_bad_move_sinks_only_so_far(advantage):
    usual, sunk = logit_error(torch.tensor([0.0, -16.0]), torch.tensor(float(advantage)))
    assert usual < 0 < sunk


@pytest.mark.parametrize(("exploration", "revived"), [(0, False), (0.1, True)])
def test_exploration_revives_a_winning_move_that_had_died_out(exploration, revived):
    fight = encounter(b={"body": 60}, objects=[{"kind": "goal", "at": [2, 3], "side": 0, "uses": 1}])
    pool = Pool(fight)
    torch.manual_seed(0)
    network = PointerNetwork(PolicySpec.of(pool.ruleset), 32)
    network.calibrate(torch.as_tensor(sample_positions(pool, 0)[0]))
    network.verbs.bias.data[Verb.WORK_1] = -20
    settings = Refinement(samples=1024, batch_size=128, tactician=0, exploration=exploration)
    refiner = Refiner(RolloutCollector(pool, settings, 0, endless=False), network, settings, 0)
    for _ in range(20):
        refiner.learn(1)
    learner = NetworkAgent("learner", network.weights())
    assert (sparring.match(fight, learner, learner, 200).sides[0].score > 0.95) == revived

import json

import pytest
import torch
from typer.testing import CliRunner

from sparring.agents.neural.policy_file import PolicySpec
from sparring.cli import app
from sparring.envs.battle.batch import Pool
from sparring.training.network import PointerNetwork
from sparring.training.trainer import sample_positions
from tests.support.fights import RULESETS

TINY = """
format: 1
width: 32
imitation: {share: 0.3, batch_size: 128}
ppo: {n_envs: 32, n_steps: 8, batch_size: 128}
opponents: {snapshots: 2, snapshot_every: 2}
refinement: {share: 0}
"""


@pytest.fixture
def tiny(tmp_path):
    """A recipe whose rollouts are 256 steps."""
    (tmp_path / "tiny.yaml").write_text(TINY)
    return tmp_path / "tiny.yaml"


@pytest.fixture
def train(tmp_path, monkeypatch):
    """Runs `sparring train` in a scratch folder, and gives its results."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        words = ["train", "--json", "--fights", "2", *map(str, arguments)]
        result = CliRunner().invoke(app, words, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)["runs"]

    return run


@pytest.fixture(scope="session", params=RULESETS)
def scene(request):
    """A pool of mixed sizes, positions from it, and a network whose every weight matters."""
    with_items = {"exalted": "champions", "momentum": "duel"}[request.param]
    pool = Pool([f"{request.param}/{name}" for name in (with_items, "skirmish", "random:3")])
    observations, masks = sample_positions(pool, seed=0)
    torch.manual_seed(0)
    network = PointerNetwork(PolicySpec.of(pool.ruleset), 32)
    network.calibrate(torch.as_tensor(observations))
    with torch.no_grad():
        for parameter in network.parameters():
            parameter += 0.05 * torch.randn_like(parameter)
    return pool, observations[::8], masks[::8], network

"""`sparring train --side`, and a recipe's `reward`."""

import shutil
from pathlib import Path

import pytest

import sparring
from sparring.envs.battle.batch import Pool
from sparring.training.runs.evaluation import evaluate
from sparring.training.runs.result import describe
from sparring.training.runs.run import Run
from tests.support.commands import run
from tests.support.fights import FROZEN

QUICK = """
format: 1
width: 32
imitation: {share: 0}
ppo: {n_envs: 128, n_steps: 16, batch_size: 256, learning_rate: 0.003}
refinement: {share: 1, samples: 2048, batch_size: 256, learning_rate: 0.01}
opponents: {current: 0, past: 0, scripts: {greedy: 1}}
"""


@pytest.mark.parametrize("side", [(), ("--side", 1)], ids=["ppo", "refinement"])
def test_a_learner_follows_its_reward_and_not_the_result(train, side):
    Path("pacifist.yaml").write_text(f"{QUICK}reward: {{win: 0, verbs: {{Full Defense: 0.1, withering: -0.1}}}}")
    [result] = train(
        "exalted/duel", "--recipe", "pacifist.yaml", "--steps", 30_000, "--out", "run", "--fights", 200, *side
    )
    learnt, settings = result["scores"]["greedy"], Run.read(Path("run"))
    aimless = evaluate(settings, Pool("exalted/duel"), "random", "greedy", 200, 0, 1)
    assert learnt["reward_interval"][0] > aimless["reward_interval"][1] + 0.1
    assert learnt["score"] < 0.2 and "mean reward" in describe(result)


def test_a_fighters_fate_can_outweigh_the_result(train):
    foe = sparring.Battle("momentum/duel").fighters()[0].id
    scores = {}
    for fate in ("standing", "down"):
        Path(f"{fate}.yaml").write_text(f"{QUICK}reward: {{win: 0, {fate}: {{{foe}: 1}}}}")
        [result] = train("momentum/duel", "--recipe", f"{fate}.yaml", "--side", 1, "--steps", 80_000, "--fights", 400)
        scores[fate] = result["scores"]["greedy"]
    assert scores["standing"]["score"] < 0.02 and scores["standing"]["reward"] > 0.98
    assert scores["down"]["interval"][0] > 0.2
    assert scores["down"]["reward"] == pytest.approx(scores["down"]["score"], abs=0.02)


def test_a_side_is_found_by_its_name_and_kept_on_resuming(train, tiny):
    [result] = train("exalted/bodyguard", "--recipe", tiny, "--side", "Bandits", "--steps", 256, "--out", "run")
    assert result["side"] == 1 and "trained" in result["scores"]
    assert train("--resume", "--out", "run", "--steps", 512)[0]["side"] == 1
    assert "another --side" in run("train", "--resume", "--out", "run", "--side", 0, status=2)


def test_the_frozen_run_with_a_reward_resumes(train):
    shutil.copytree(FROZEN / "run-with-reward-1", "old")
    [result] = train("--resume", "--out", "old")
    assert result["side"] == 0 and "reward" in result["scores"]["greedy"]
    assert Run.read(Path("old")).recipe.reward.standing == {"scholar": 1}


@pytest.mark.parametrize(
    ("reward", "side", "message"),
    [
        ("{standing: {schollar: 1}}", "0", "goal.yaml: reward.standing: exalted/bodyguard has no fighter 'schollar'"),
        ("{verbs: {graple: 1}}", "0", "goal.yaml: reward.verbs: there is no verb 'graple'. Did you mean 'grapple'?"),
        ("{win: lots}", "0", "goal.yaml: reward.win: should be a number"),
        ("{standing: {scholar: 1}}", None, "with --side expedition or --side bandits"),
        ("{}", "bandit", "--side: there is no side 'bandit'. Did you mean 'bandits'?"),
    ],
)
def test_a_bad_goal_is_refused_before_any_folder_is_made(train, reward, side, message):
    Path("goal.yaml").write_text(f"format: 1\nreward: {reward}")
    options = ["--side", side] if side else []
    assert message in run("train", "exalted/bodyguard", "--recipe", "goal.yaml", *options, status=2)
    assert not Path("runs").exists()

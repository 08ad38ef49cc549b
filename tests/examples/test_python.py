import json
import re
import runpy
import sys

import pytest
import torch

from tests.support.commands import run
from tests.support.fights import ROOT, RULESETS, python


def test_the_game_loop_plays_both_rulesets_and_never_imports_torch():
    program = (
        "import sys; from examples.game_loop import main\n"
        f"for ruleset in {RULESETS!r}: main(f'{{ruleset}}/duel')\n"
        "print('heavy:', *{'torch', 'stable_baselines3'} & set(sys.modules))"
    )
    result = python("-c", program)
    assert result.stdout.endswith("heavy:\n"), result.stdout[-200:] + result.stderr
    assert len(re.findall(r"^Victory for|is a draw\.$", result.stdout, re.MULTILINE)) == len(RULESETS)


@pytest.fixture
def example(tmp_path, monkeypatch, capsys):
    """Runs an example in a scratch folder, and gives what it printed."""

    def run_example(name, *words):
        monkeypatch.setattr(sys, "argv", [name, *map(str, words)])
        runpy.run_path(str(ROOT / "examples" / name), run_name="__main__")
        return capsys.readouterr().out

    monkeypatch.chdir(tmp_path)
    torch.set_num_threads(1)  # Another worker has the other core.
    return run_example


def intervals(text):
    return [(float(low), float(high)) for low, high in re.findall(r"\(([\d.]+)% to ([\d.]+)%\)", text)]


def test_ones_own_sb3_script_makes_an_agent_for_the_arena(example):
    assert "mine.onnx scores" in example("own_sb3.py", "--encounter", "momentum/duel", "--steps", 330_000)
    standings = json.loads(run("arena", "momentum/duel", "--agents", "mine.onnx", "greedy", "--json").out)
    assert standings["encounters"][0]["matches"][0]["interval"][0] > 0.5


def test_the_self_play_loop_learns(example):
    random, greedy, _ = intervals(example("self_play.py", "--steps", 500_000, "--fights", 300))
    assert random[0] > 90 and greedy[0] > 50


def test_the_bodyguards_keep_the_envoy_alive_more_often_than_trained_does(example):
    folder = ROOT / "examples" / "bodyguards"
    options = "--side", "escort", "--from", "trained", "--steps", 1_200_000, "--fights", 2, "--out", "guards"
    run("train", folder / "ambush.yaml", "--recipe", folder / "recipe.yaml", *options)
    before, _, after, _ = intervals(example("bodyguards/compare.py", "trained", "guards/policy.onnx", "--fights", 300))
    assert after[0] > before[1]

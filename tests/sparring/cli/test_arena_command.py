import csv
import json
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support.commands import run
from tests.support.fights import ROOT

BRITTLE = """
class Brittle:
    def choose(self, battle):
        print("thinking")
        return battle.moves()[0] if battle.round < 2 else 1 / 0
"""


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])


def test_the_example_agent_plays_and_leaves_only_the_files_asked_for(tmp_path):
    bully = f"{ROOT}/examples/my_agent.py:Bully"
    options = "--fights", 40, "--workers", 1, "--csv", "scores.csv", "--report", "out/arena.html", "--json"
    out = run("arena", "exalted/duel", "--agents", bully, "random", *options).out
    match = json.loads(out)["encounters"][0]["matches"][0]
    assert (match["agents"], match["fights"]) == ([bully, "random"], 40)
    assert match["interval"][0] > 0.5
    with Path("scores.csv").open(encoding="utf-8-sig") as file:
        assert float(next(csv.DictReader(file))["value"]) == match["score"]
    assert {path.name for path in tmp_path.rglob("*") if path.is_file()} == {"scores.csv", "arena.html"}


@pytest.mark.parametrize(
    "words",
    [
        "exalted/duel --agents greedy random --fights 10",
        "--agents=greedy random --fights 10 exalted/duel",
        "exalted/duel --agents greedy --fights 10 --agents random",
    ],
)
def test_agents_are_listed_in_any_usual_way(words):
    assert json.loads(run("arena", *words.split(), "--json").out)["agents"] == ["greedy", "random"]


def test_a_fault_is_told_with_a_command_that_repeats_it():
    Path("my bot.py").write_text(BRITTLE)
    agents = "greedy", "random", "my bot.py:Brittle"
    printed = run("arena", "exalted/duel", "--agents", *agents, "--fights", 20, "--workers", 1, "--json", status=1)
    assert len(json.loads(printed.out)["encounters"][0]["matches"]) == 1
    err = printed.err
    again = run(*shlex.split(err.rpartition("To see it again: sparring")[2].splitlines()[0]), status=2).err
    assert all("raised ZeroDivisionError: division by zero (my bot.py, line 5)" in text for text in (err, again))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--csv mine", "add --force"),
        ("--report .", "is a folder"),
        ("--report same --csv ./same", "the same file"),
        ("--csv mine/under.csv", "not a folder"),
        ("--out mine", "Name another with --out"),
        ("--agents greedy tactitian", "Did you mean"),
        ("--ray nowhere", "HOST:PORT"),
        ("--workers 0", "whole number"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(tmp_path, words, message):
    Path("mine").write_text("precious")
    printed = run("arena", "exalted/duel", *words.split(), status=2)
    assert message in printed.err and not printed.out
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_a_report_without_matplotlib_says_what_to_install(monkeypatch):
    monkeypatch.setattr("sparring.cli.options.find_spec", lambda name: None)
    assert 'pip install ".[report]"' in run("arena", "exalted/duel", "--report", "arena.html", status=2).err


def test_ctrl_c_keeps_the_progress_and_the_same_command_goes_on(tmp_path):
    program = "from sparring import cli; from sparring.agents.arena import arena; arena.SAVE_SECONDS = 0.1; cli.main()"
    command = [sys.executable, "-c", program, "arena", "exalted/duel", "--fights", "1000000000", "--workers", "1"]
    environment, progress, said = os.environ | {"PYTHONPATH": str(ROOT)}, [], []
    for _ in range(2):
        process = subprocess.Popen(command, cwd=tmp_path, env=environment, stderr=subprocess.PIPE, text=True)
        try:
            while [path.read_text() for path in tmp_path.glob("runs/arena*")] == progress and process.poll() is None:
                time.sleep(0.05)
            process.send_signal(signal.SIGINT)
            said.append(process.communicate(timeout=60)[1])
        finally:
            process.kill()
        assert process.returncode == 130, said
        progress = [path.read_text() for path in tmp_path.glob("runs/arena*")]
    fights = said[0].partition("Interrupted after ")[2].partition(" ")[0]
    assert f"Resuming after {fights} fights" in said[1]

"""`list`, `fight` and `bench`, and what every command shares."""

import json
import re
import sys
from unittest.mock import Mock

import pytest

from sparring import Battle
from sparring.cli import COMMANDS
from sparring.envs.jit.errors import CompileError
from tests import regenerate
from tests.support.commands import run
from tests.support.fights import RULESETS, SHIPPED, first_reaction


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_an_example_and_a_seed(command):
    text = " ".join(run(command, "--help").out.split())
    assert f"sparring {command}" in text.partition("Example")[2] and "--seed" in text


def test_the_command_reference_is_current():
    for path, content in regenerate.commands().items():
        assert path.read_text("utf-8") == content, "Run: python -m tests.regenerate commands"


def test_list_names_every_encounter():
    listed = json.loads(run("list", "--json").out)
    names = {encounter["name"] for encounter in listed["encounters"]}
    assert names == {*SHIPPED, *(f"{ruleset}/random" for ruleset in RULESETS)}
    assert set(run("list").out.replace(",", " ").split()) >= {*names, *listed["agents"], "tactician"}


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_fight_can_be_replayed_from_its_report(ruleset):
    arguments = "fight", f"{ruleset}/skirmish", "tactician", "random", "--seed", 4
    report, text = json.loads(run(*arguments, "--json").out), run(*arguments).out
    battle = Battle(report["encounter"], report["seed"])
    events = [*battle.opening, *(event for move in report["moves"] for event in battle.play(move))]
    assert [event.text for event in events] == [event["text"] for event in report["events"]]
    assert battle.decision is None and battle.winner == report["winner"]
    assert all(event.text in text for event in events)


def test_an_unseeded_fight_tells_its_seed():
    text = run("fight", "exalted/random").out
    assert run("fight", "exalted/random", "--seed", text.split("seed ")[1].split(":")[0]).out == text


def test_a_saved_fight_goes_on_with_its_own_dice(tmp_path):
    battle = first_reaction("exalted")
    (tmp_path / "saved.json").write_text(json.dumps(battle.to_dict()))
    report = json.loads(run("fight", tmp_path / "saved.json", "--json").out)
    assert [event.text for move in report["moves"] for event in battle.play(move)] == [
        event["text"] for event in report["events"]
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["fight", "exalted/dual"], "Did you mean 'exalted/duel'"),
        (["fight", "exalted/duel", "gredy"], "Did you mean 'greedy'"),
        (["bench", "exalt"], "Did you mean 'exalted'"),
        (["bench", "--seconds", "nan"], "--seconds should be above 0"),
    ],
)
def test_bad_input_exits_2_with_one_line(arguments, message):
    printed = run(*arguments, status=2)
    assert message in printed.err and printed.err.count("\n") == 1 and not printed.out


def test_a_mistake_in_a_rule_is_printed_without_a_traceback(monkeypatch):
    text = "rules.py, line 3, in strike: no field 'helth'.\n    foe.helth -= 1"
    monkeypatch.setattr("sparring.envs.battle.sources.load_encounter", Mock(side_effect=CompileError(text)))
    assert run("fight", "exalted/duel", status=2).err == f"error: {text}\n"


@pytest.fixture
def brief_bench(monkeypatch):
    for name, value in {"ROUNDS": 1, "VECTOR_ENVS": 16, "SINGLE_STEPS": 50, "SCRIPTED_FIGHTS": 10}.items():
        monkeypatch.setattr(f"sparring.bench.{name}", value)
    return "bench", "--seconds", 0.001


def test_bench_gives_each_rate_as_a_ratio_to_its_baseline(brief_bench):
    pytest.importorskip("pyspiel")
    results = json.loads(run(*brief_bench, "--json").out)
    assert list(results["rulesets"]) == list(RULESETS)
    for report in results["rulesets"].values():
        assert list(report.pop("decision")["microseconds"]) == ["2", "4", "8", "12", "24"]
        for result in report.values():
            assert result["ratio"] == pytest.approx(result["rate"] / results["baselines"][result["baseline"]])


def test_bench_without_openspiel_says_what_to_install(brief_bench, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    printed = run(*brief_bench, "exalted")
    assert 'pip install ".[bench]"' in printed.err
    assert "vector env" in printed.out and "x CartPole-v1" in printed.out and "backgammon" not in printed.out
    assert not re.search("met|missed|at least|at most", printed.out, re.IGNORECASE)

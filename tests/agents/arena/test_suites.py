"""`sparring arena --suite`."""

import csv
import json
from pathlib import Path

import pytest

import sparring
from sparring.agents.arena.suites import load_suite, shipped_suites
from tests.support.commands import run
from tests.support.fights import FROZEN, RULESETS

MLP = FROZEN / "fixed-size-policy-1.onnx"
PINNED = json.loads((FROZEN / "suite-scores-1.json").read_text())


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def small(tmp_path, monkeypatch):
    """Momentum's suite, cut down to its duels and one solvable one."""
    data = json.loads(shipped_suites()["momentum"].read_text())
    data |= {"fights": dict(list(data["fights"].items())[:2]), "duels": {"shields": data["duels"]["shields"]}}
    (tmp_path / "suite-v7.json").write_text(json.dumps(data | {"fights_a_match": 60}))
    monkeypatch.setattr(
        "sparring.agents.arena.suites.shipped_suites", lambda *_: {"momentum": tmp_path / "suite-v7.json"}
    )


def rows(*words, status=0):
    suite = json.loads(run("arena", "--suite", "momentum", "--json", *words, status=status).out)["suite"]
    return {row["agent"]: row for row in suite["rows"]}


@pytest.mark.parametrize("name", PINNED)
def test_a_released_suite_still_plays_as_it_did(name):
    """If the rules or the scripts must change this, ratings no longer compare: add the suite's next version."""
    suite = load_suite(name)
    scores = [sparring.match([*suite.fights, *suite.duels], rung, "tactician", 600).score for rung in suite.ladder[1:]]
    assert scores == pytest.approx(PINNED[name], abs=1 / 600)  # A corrected mask can turn one of `random`'s fights.


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_fight_of_a_suite_fits_six_slots(ruleset):
    suite = load_suite(ruleset)
    assert suite.name == f"{ruleset}-v1" and len(suite.duels) == 3
    assert {len(fight.ids) for fight in suite.fights} == {2, 3, 4, 5, 6}


def test_a_rating_does_not_depend_on_who_else_takes_part(small):
    alone, beside = rows("--agents", MLP), rows("--agents", "trained:easy", "search:20", MLP, "greedy", "--workers", 1)
    assert alone.items() <= beside.items() and len(alone) == 5 == len(beside) - 2
    assert alone["tactician"]["rating"] == 0 > alone["greedy"]["rating"] > alone["random"]["rating"]
    assert list(alone[str(MLP)]["scores"]) == ["tactician", "greedy", "random"]
    won, lost = alone["tactician"]["scores"]["greedy"], alone["greedy"]["scores"]["tactician"]
    assert won["score"] == pytest.approx(1 - lost["score"])
    assert alone[str(MLP)]["loss"] == pytest.approx(sparring.solve("momentum/solvable_shields").loss(MLP).points)
    assert beside["search:20"]["loss"] is None


def test_the_table_and_the_files_show_the_suite(small):
    printed = run("arena", "--suite", "momentum", "--csv", "a.csv", "--report", "a.html").out
    assert printed.startswith("The suite momentum-v7") and "exact loss" in printed and "of 120 fights" in printed
    page = Path("a.html").read_text("utf-8")
    assert "exact loss" in page and ">fault<" not in page
    with Path("a.csv").open(encoding="utf-8-sig") as file:
        assert sum(row["kind"] == "exact_loss" for row in csv.DictReader(file)) == 4
    assert not list(Path("runs").iterdir())


def test_an_agent_at_fault_is_not_rated(small):
    Path("brittle.py").write_text("class Brittle:\n    def choose(self, battle):\n        return 'win'\n")
    assert list(rows("--agents", "brittle.py:Brittle", "--workers", 1, status=1)) == list(rows())


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "Name an encounter"),
        (["--suite", "exalted-v9"], "there is no suite 'exalted-v9'. Did you mean 'exalted-v1'?"),
        (["--suite", "exalted", "exalted/duel"], "Leave out any encounter"),
        (["--suite", "exalted", "--agents", MLP], "was trained for momentum"),
        (["--suite", "momentum", "--agents", MLP], "takes 4 fighters; this fight has 6"),
    ],
)
def test_a_bad_request_is_named(words, message):
    assert message in run("arena", *words, status=2)

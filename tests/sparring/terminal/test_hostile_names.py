"""A name is text wherever it is shown, from the encounter file to the screen."""

import html
import json
from pathlib import Path

import pytest

from sparring import Battle
from sparring.terminal.text import plain
from tests.support.commands import run
from tests.support.fights import FROZEN, RULESETS

IMAGE, BOLD, CLEAR = "<img src=x onerror=alert(1)>", "[bold]", "\x1b[2J"
ECHO = "class Echo:\n    def choose(self, battle):\n        raise ValueError(battle.fighters()[0].name)"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)


def duel(ruleset, first, second, file="duel.json"):
    encounter = Battle(f"{ruleset}/duel", seed=1).to_dict()
    for side, name in zip(encounter["sides"], (first, second), strict=True):
        side["name"] = side["fighters"][0]["name"] = name
    Path(file).write_text(json.dumps(encounter))
    return file


@pytest.mark.parametrize("ruleset", RULESETS)
def test_markup_is_shown_as_it_is_written(ruleset):
    file = duel(ruleset, IMAGE, BOLD)
    fought = run("fight", file, "--replay", "fight.json")
    played = run("play", file, "--opponent", "greedy", "--side", "both", typed=["1", "1", "log"])
    for printed in (fought, played, run("replay", "fight.json")):
        assert f"{IMAGE}'s turn" in printed or f"{BOLD}'s turn" in printed
        assert f" {IMAGE}" in printed and f" {BOLD}" in printed and "\x1b" not in printed


def test_markup_stays_text_in_the_arena_and_its_report():
    name = f"{IMAGE} {BOLD}"
    Path("echo.py").write_text(ECHO)
    file = duel("exalted", name, "other", f"{name}{CLEAR}.json")
    options = "--fights", 2, "--workers", 1, "--report", "arena.html"
    printed = run("arena", file, "--agents", "echo.py:Echo", "random", *options, status=1)
    page = Path("arena.html").read_text("utf-8")
    assert f"ValueError: {name}" in printed and f"ValueError: {html.escape(name)}" in page
    assert "<img" not in page and "\x1b" not in printed + page


@pytest.mark.parametrize("command", ["fight", "play", "arena"])
def test_a_name_with_an_escape_code_is_refused_without_being_obeyed(command):
    printed = run(command, duel("exalted", CLEAR, "other", f"{CLEAR}.json"), status=2)
    assert "control character" in printed and "\x1b" not in printed


def test_escape_codes_in_a_replay_or_a_files_name_are_spelled_out():
    Path("fight.json").write_text((FROZEN / "exalted-replay-v1.json").read_text().replace("Mira", "\\u001b[2J"))
    file = duel("exalted", "one", "other", f"{CLEAR}.json")
    for printed in (run("replay", "fight.json"), run("fight", file), run("play", file, "--opponent", "greedy")):
        assert "\\x1b[2J" in printed and "\x1b" not in printed


def test_only_what_steers_a_terminal_is_changed():
    assert plain("龍 é\N{ZERO WIDTH JOINER}\n") == "龍 é\N{ZERO WIDTH JOINER}\n"
    assert plain("\r\x9b\N{RIGHT-TO-LEFT OVERRIDE}\udc80") == "\\r\\x9b\\u202e\\udc80"

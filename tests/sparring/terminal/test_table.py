"""Rulings, real dice for one side, and saves that remember who played."""

import json
from pathlib import Path

import pytest

from sparring import Battle
from sparring.envs.battle.replay import read_replay
from tests.support.commands import run
from tests.support.fights import first_reaction


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def play(*typed, encounter="exalted/duel", options=("--opponent", "greedy", "--seed", 1)):
    return run("play", encounter, *options, typed=typed)


def test_rulings_are_typed_logged_and_undone():
    rulings = ["set Mira health 3, prone", "set b initiative by -2", "set mira next roll +2", "set mira prone off"]
    printed = play(*rulings, "save all.json", "undo", "undo", "save half.json", "replay log.json", "set mira")
    start, whole, half = Battle("exalted/duel", 1), Battle("all.json"), Battle("half.json")
    assert (whole.fighter("mira").damage, whole.fighter("mira").roll_modifier, whole.fighter("mira").prone) == (
        4,
        2,
        False,
    )
    assert (half.fighter("mira").roll_modifier, half.fighter("mira").prone) == (0, True)
    assert half.fighter("bandit").initiative == start.fighter("bandit").initiative - 2
    assert read_replay(Path("log.json")).frames[1].events[0].text == "Ruling on Mira. Health: 3 (was 7). Prone: yes."
    assert printed.count("Taken back: a ruling.") == 2 and "Mira: health 3, initiative" in printed


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("set", "Name a fighter"),
        ("set myra prone", "Did you mean 'mira'"),
        ("set mira helth 3", "Did you mean 'health'"),
        ("set mira health lots", "Mira: Health should be a whole number from 0 to 7."),
        ("set mira zone 3", "Mira: Zone should be two whole numbers"),
        ("dice pirates", "dice: there is no side 'pirates'"),
    ],
)
def test_a_bad_ruling_is_explained_and_changes_nothing(typed, message):
    assert message in play(typed, "replay log.json")
    assert len(read_replay(Path("log.json")).frames) == 1


def test_a_turn_is_given_and_a_downed_fighter_is_brought_back():
    printed = play(
        "turn bandit", "set bandit health 0", "set bandit health 1", "save now.json", options=("--side", "both")
    )
    assert "Bandit's turn." in printed and "The fight is over." in printed and Battle("now.json").decision


def test_one_side_rolls_its_own_dice_and_a_save_remembers_it_all():
    options = ("--side", 1, "--opponent", "trained:easy", "--dice", 1, "--seed", 1)
    printed = play("12", "save now.json", options=options)
    assert "? Bandit rolls Join Battle" in printed and "? Mira" not in printed
    sides = json.loads(Path("now.json").read_text())["sides"]
    assert [(side["played_by"], side.get("real_dice")) for side in sides] == [
        ("trained:easy", None),
        ("a person", True),
    ]
    printed = play("withering:mira", "0", encounter="now.json", options=())
    assert ": trained:easy, " in printed and "? Bandit rolls" in printed


def test_a_file_cannot_name_code_or_a_path_as_the_opponent():
    state = Battle("exalted/duel", 1).to_dict()
    state["sides"][1]["played_by"] = "trap.py:Agent"
    Path("trap.py").write_text("raise SystemExit(9)")
    Path("saved.json").write_text(json.dumps(state))
    assert ": trained." in play(encounter="saved.json", options=())


def test_a_reaction_says_what_it_costs_and_does():
    Path("saved.json").write_text(json.dumps(first_reaction("momentum").to_dict()))
    printed = play("about 2", encounter="saved.json", options=("--side", "both"))
    explanation = printed.partition("\n    2: ")[2].partition("\n")[0]
    assert "Momentum" in explanation and printed.count(explanation) == 2

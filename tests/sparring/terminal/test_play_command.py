import json
import re
import shlex
import signal
from itertools import repeat
from pathlib import Path

import pytest

from sparring import Battle, agent
from sparring.envs.battle.replay import read_replay, write_replay
from sparring.terminal.prompts import label
from tests.support.commands import run
from tests.support.fights import RULESETS, first_reaction

WITHERING = "withering:bandit"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def play(encounter, *typed, options=(), status=0):
    return run("play", encounter, "--opponent", "greedy", "--seed", 1, *options, typed=typed, status=status)


def an_attack(printed):
    """The number of an attack in the last menu, or else 1. Nothing, once the fight is over."""
    found = re.search(r"(\d+) (Attack|Decisive)", printed.rpartition("\nRound ")[2])
    return "" if "The fight is over" in printed else found[1] if found else "1"


def saved(name):
    """Less who played it."""
    state = json.loads(Path(name).read_text())
    for side in state["sides"]:
        del side["played_by"]
    return state


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_whole_fight_by_numbers_is_the_fight_that_its_replay_holds(ruleset):
    printed = play(f"{ruleset}/duel", *repeat(an_attack, 300), options=["--side", 1, "--replay", "fight.json"])
    replay, battle = read_replay(Path("fight.json")), Battle(f"{ruleset}/duel", seed=1)
    for frame in replay.frames[1:]:
        assert all(event.text in printed for event in battle.play(frame.move.id))
        assert frame.state == battle.to_dict()
    assert battle.decision is None and replay.players == ("greedy", "you") and not Path("runs").exists()


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_reaction_is_offered_with_the_attack_that_it_answers(ruleset):
    battle = first_reaction(ruleset)
    Path("saved.json").write_text(json.dumps(battle.to_dict()))
    printed = play("saved.json", options=["--side", "both"])
    assert f"{battle.scene()['attack']['text']}\n{battle.fighter(battle.decision.fighter).name} may react." in printed
    assert all(f"{number} {move.text}" in printed for number, move in enumerate(battle.moves(), 1))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_go_moves_to_a_place_and_says_why_not(ruleset):
    battle = Battle(f"{ruleset}/ambush", seed=1)
    x, y = battle.destinations()[-1]
    printed = play(f"{ruleset}/ambush", "go", "go 90 90", f"go {x},{y}", "save a.json", options=["--side", "both"])
    assert printed.partition("Name a place")[0].count("*") == len(battle.destinations()) and "not legal" in printed
    assert list(Battle("a.json").fighter(battle.decision.fighter).at) == [x, y]


def test_an_amount_is_offered_and_named():
    printed = play("exalted/champions", "stunt+4", "stunt+2", "save a.json", options=["--side", "both"])
    assert "stunt+N (1 to 3)" in printed and "can be from 1 to 3" in printed
    assert [view.stunted for view in Battle("a.json").fighters()].count(2) == 1


def test_undo_takes_back_the_opponents_answer_too_and_the_dice_fall_the_same():
    typed = "undo", "save a", WITHERING, "save b", "undo", "save c", WITHERING, "save d"
    assert "no move of yours to take back" in play("exalted/duel", *typed)
    assert saved("a") == saved("c") != saved("b") == saved("d")


def test_bad_answers_change_nothing():
    typed = "0", "999", "²", "withring:bandit", "withering:nobody", "save", "save /", "hint me", "", "save a"
    printed = play("exalted/duel", *typed)
    for message in ("The moves run from 1 to", "Did you mean 'withering'", "no fighter has the id", "Name a file"):
        assert message in printed
    assert saved("a") == Battle("exalted/duel", seed=1).to_dict()


def test_help_moves_and_log():
    printed = play("exalted/duel", "help", "moves", WITHERING, "log")
    assert "go X Y" in printed and f" {WITHERING}  (" in printed
    assert printed.count("> Mira: Withering attack on Bandit") == 2


def test_saving_asks_before_it_replaces_a_file_that_it_did_not_write():
    Path("notes").write_text("mine")
    assert "Nothing was written" in play("exalted/duel", "save notes", "n")
    assert Path("notes").read_text() == "mine"
    assert play("exalted/duel", "save notes", "y", "save notes").count("Replace it?") == 1
    assert saved("notes")["ruleset"] == "exalted"


@pytest.mark.parametrize(
    ("ending", "status"),
    [("quit", 0), (None, 0), (KeyboardInterrupt(), 130), (lambda _: signal.raise_signal(signal.SIGTERM), 130)],
    ids=["quit", "Ctrl-D", "Ctrl-C", "kill"],
)
def test_leaving_keeps_the_fight_and_its_undos(ending, status):
    play("exalted/duel", "save start", WITHERING, "save left")
    assert not Path("runs").exists()
    printed = play("exalted/duel", WITHERING, ending, status=status)
    run(*shlex.split(printed.partition("To go on: sparring")[2]), typed=["save resumed", "undo", "save undone"])
    assert saved("resumed") == saved("left") and saved("undone") == saved("start")


def test_a_second_signal_does_not_cut_the_saving_short(monkeypatch):
    def interrupted(path, replay):
        signal.raise_signal(signal.SIGINT)
        write_replay(path, replay)

    monkeypatch.setattr("sparring.terminal.session.write_replay", interrupted)
    play("exalted/duel", WITHERING, options=["--replay", "fight.json"])
    assert read_replay(Path("fight.json")).frames[1].move.id == WITHERING


def test_a_fight_is_kept_when_its_opponent_fails_and_runs_cannot_be_written(tmp_path, monkeypatch):
    Path("runs").write_text("in the way")
    Path("broken.py").write_text("class Broken:\n    choose = lambda self, battle: 1 / 0")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.syspath_prepend(tmp_path)
    printed = play("exalted/duel", WITHERING, options=["--opponent", "broken.py:Broken"], status=2)
    assert "ZeroDivisionError" in printed
    assert read_replay(next(tmp_path.glob("play-*.json"))).frames[-1].move.id == WITHERING


def test_my_dice_asks_for_each_roll_and_refuses_the_impossible():
    typed = "9", "0", WITHERING, "9", "undo", WITHERING, "23", "-1", "many", "9", "2", "save a"
    printed = play("exalted/duel", *typed, options=["--my-dice", "--side", "both"])
    assert printed.count("That roll gives 0 to 22.") == 3 and "That move is taken back." in printed
    assert "Mira declares a withering attack on Bandit: axe, at close range.\n  ? Mira rolls 11 dice" in printed
    assert Battle("a").fighter("mira").initiative == (9 + 3) + 1 + 2


def test_an_unknown_side_is_refused():
    assert "Did you mean 'heroes'" in play("exalted/duel", options=["--side", "heros"], status=2)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_default_opponent_plays_and_a_hint_numbers_the_advisers_moves(ruleset):
    printed = run("play", f"{ruleset}/duel", "--seed", 1, "--side", 1, typed=["hint", "save a"])
    battle = Battle("a")
    best = agent("trained", seed=0).advise(battle)[0]
    line = f"{battle.moves().index(best.move) + 1} {label(best.move)}: wins {best.win_chance:.0%}"
    assert ": trained" in printed and line in printed and best.reason in printed

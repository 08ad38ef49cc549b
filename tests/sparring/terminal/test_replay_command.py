import json
import re

import pytest

from sparring.terminal.board import draw
from tests.support.commands import run
from tests.support.fights import FROZEN, RULESETS

SAMPLE = FROZEN / "exalted-replay-v1.json"


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_replay_tells_what_the_fight_told(ruleset, tmp_path):
    fight = "fight", f"{ruleset}/duel", "--seed", 2
    run(*fight, "--replay", tmp_path / "fight.json")
    events, shown = json.loads(run(*fight, "--json"))["events"], run("replay", tmp_path / "fight.json")
    assert re.search(".*".join(re.escape(event["text"]) for event in events), shown, re.DOTALL)


def test_a_file_is_replaced_only_when_asked(tmp_path):
    (path := tmp_path / "notes.json").write_text("mine")
    for command in ("fight", "play"):
        assert "--force" in run(command, "exalted/duel", "--replay", path, status=2)
    assert path.read_text() == "mine"
    run("fight", "exalted/duel", "--replay", path, "--force")
    assert "frames" in json.loads(path.read_text())


def test_a_replay_of_rules_that_no_longer_exist_is_still_shown(tmp_path):
    text = SAMPLE.read_text().replace("exalted", "bygone").replace('"soak"', '"toughness"').replace('"zone"', '"hex"')
    (path := tmp_path / "old.json").write_text(text)
    assert run("replay", path) == run("replay", SAMPLE).replace("exalted", "bygone")
    assert "cannot be resumed, but `sparring replay` shows it" in run("play", path, status=2)


def test_stepping_goes_on_back_and_to_a_number():
    shown = run("replay", SAMPLE, "--step", typed=["", "", "b", "4", "q"])
    assert re.findall(r"move (\d+) of", shown) == ["0", "1", "2", "1", "4"]


def test_a_scene_that_cannot_be_drawn_is_named(tmp_path):
    data = json.loads(SAMPLE.read_text())
    data["frames"][0]["scene"]["fighters"][0]["at"] = [10**9, 0]
    (path := tmp_path / "bad.json").write_text(json.dumps(data))
    assert "bad.json: frames[0].scene.fighters[mira].at" in run("replay", path, status=2)


def test_the_field_shows_each_thing_in_its_place():
    def fighter(name, side, at, standing=True):
        gauges = [{"label": "Body", "value": 1, "max": 4}]
        return {"id": name, "name": name, "side": side, "at": at, "standing": standing, "gauges": gauges}

    scene = {
        "sides": ["us", "them"],
        "field": {"width": 3, "height": 2, "cells": [{"at": [2, 0], "kind": "wall", "text": "wall"}]},
        "fighters": [fighter("ann", 0, [0, 1]), fighter("bo", 1, [0, 1]), fighter("cy", 1, [1, 1], False)],
    }
    assert draw(scene, [(1, 0)]) == [
        "y\\x  0  1  2",
        "  0  .  *  #",
        "  1 Ab  .  .",
        "    # wall at 2,0",
        "",
        "us",
        "  A ann  0,1   [===       ] Body 1/4",
        "them",
        "  b bo   0,1   [===       ] Body 1/4",
        "  c cy   out",
    ]

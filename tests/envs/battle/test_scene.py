import json
from dataclasses import replace

import pytest

from sparring.envs.battle.battle import raw_state
from sparring.envs.battle.scene import Scenes
from tests.envs.exalted import table as exalted
from tests.envs.momentum import table as momentum
from tests.support.fights import RULESETS, decisions


def cells(battle):
    return [tuple(cell.values()) for cell in battle.scene()["field"]["cells"]]


def gauges(fighter):
    return [tuple(gauge.values()) for gauge in fighter["gauges"]]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_scene_is_plain_json_that_agrees_with_the_fight(ruleset):
    for battle in decisions(f"{ruleset}/skirmish"):
        scene = battle.scene()
        assert json.loads(json.dumps(scene)) == scene
        assert scene["decision"] == vars(battle.decision) and scene["round"] == battle.round
        assert bool(scene["attack"]) == ("attack" in battle.to_dict())
    scene = battle.scene()
    assert (scene["decision"], scene["turn"], scene["attack"], scene["winner"]) == (None, None, None, battle.winner)
    for drawn, view in zip(scene["fighters"], battle.fighters(), strict=True):
        assert (drawn["id"], drawn["side"], drawn["at"]) == (view.id, view.side, list(view.at))
        assert drawn["standing"] != view.out


def test_without_scenery_each_side_has_a_zone_and_the_saved_fields_are_shown():
    encounter, fight = raw_state(battle := momentum.hit(a={"damage": 5, "focused": True}))
    bare = replace(encounter, ruleset=replace(encounter.ruleset, scenery=None))
    scene = Scenes(bare).of(fight, battle.decision, battle.winner)
    assert scene["field"] == {"width": 2, "height": 1, "cell": "zone", "cells": []}
    assert (scene["turn"], scene["attack"]) == (None, None)
    assert [fighter["at"] for fighter in scene["fighters"]] == [[0, 0], [1, 0]]
    assert ("Damage", 5, None) in gauges(scene["fighters"][0]) and "focused" in scene["fighters"][0]["conditions"]


def test_an_exalted_scene():
    battle = exalted.fight(
        a=exalted.sword("chopping", damage=2, solar=True, motes=7),
        b={"prone": True, "willpower_points": 2},
        d={"attacks": [{**exalted.SWORD, "place": "dropped", "at": [1, 2]}], "status": "escaped"},
        field={"size": [7, 8], "zones": [{"at": [0, 1], "cover": "heavy", "difficult": True}]},
        tasks=[{"side": 1, "name": "ritual", "at": [2, 2], "pool": 5, "needed": 9, "progress": 4}],
        attack={"attacker": "a", "target": "b", "option": "chopping"},
    )
    scene = battle.scene()
    assert (scene["turn"], scene["decision"]["fighter"]) == ("a", "b")
    text = "a makes a withering attack on b (sword, Chopping)."
    text += " A hit would roll 10 dice of damage, or more with extra successes."
    assert scene["attack"] == {"attacker": "a", "target": "b", "text": text}
    assert [scene["field"][key] for key in ("width", "height", "cell")] == [7, 8, "zone"]
    assert cells(battle) == [
        ([0, 1], "difficult", "difficult terrain", None),
        ([0, 1], "cover", "heavy cover", None),
        ([2, 2], "goal", "ritual: 4 of 9", 1),
        ([1, 2], "weapon", "d's sword", 1),
    ]
    solar = scene["fighters"][0]
    assert gauges(solar) == [("Health", 5, 7), ("Initiative", 12, None), ("Defense", 3, None), ("Motes", 7, 46)]
    assert [each["conditions"] for each in scene["fighters"]] == [["wound penalty -1"], ["prone"], ["escaped"]]


def test_a_momentum_scene():
    battle = momentum.hit(
        a={"damage": 5, "momentum": 1, "weapons": [{"name": "pike", "strike": 5}]},
        b={"conditions": ["prone"], "weapons": [{"name": "club", "strike": 4, "dropped_at": [5, 3]}]},
        map={"width": 7, "height": 6, "walls": [[0, 0]]},
        objects=[
            {"kind": "door", "at": [1, 0]},
            {"kind": "door", "name": "gate", "at": [2, 0], "open": True},
            {"kind": "goal", "name": "winch", "at": [6, 5], "side": 0, "progress": 1},
        ],
        attack={"tags": ["feint"]},
    )
    scene = battle.scene()
    told = "a attacks b with the pike, adding Feint. The roll is a success. Unanswered, a hit deals 5 damage."
    assert scene["attack"]["text"] == told
    assert cells(battle) == [
        ([0, 0], "wall", "wall", None),
        ([1, 0], "door", "door, shut", None),
        ([2, 0], "open_door", "gate, open", None),
        ([6, 5], "goal", "winch: 1 of 3", 0),
        ([5, 3], "weapon", "b's club", 1),
    ]
    assert gauges(scene["fighters"][0]) == [("Body", 15, 20), ("Momentum", 1, 4)]
    assert scene["fighters"][1]["conditions"] == ["prone", "feinted", "empty-handed"]

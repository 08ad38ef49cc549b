import json

import pytest

import sparring
from sparring.agents.advice.reasons import reason_for
from tests.support.commands import run

HIT = """
format: 1
ruleset: momentum
attack: {attacker: orc, target: mira}
sides:
  - name: "[red]heroes"
    fighters: [{id: mira, name: "[bold]Mira {0}", use: swordsman, initiative: 3}]
  - fighters: [{id: orc, use: breaker, initiative: 9}]
"""


@pytest.fixture
def hit(tmp_path):
    path = tmp_path / "hit.yaml"
    path.write_text(HIT)
    return path


def test_it_says_who_decides_what_and_keeps_names_as_text(hit):
    printed = run("advise", hit)
    assert "[bold]Mira {0} may react. The win chances are for [red]heroes" in printed
    battle = sparring.Battle(hit, 0)
    assert battle.scene()["attack"]["text"] in printed
    for move in battle.moves():
        assert f". {move.id} " in printed
        assert reason_for(battle, move) in printed


@pytest.mark.parametrize("encounter", ["exalted/duel", "momentum/duel"])
def test_the_json_is_the_agents_advice(encounter):
    report = json.loads(run("advise", encounter, "--agent", "trained", "--seed", 3, "--json"))
    battle = sparring.Battle(encounter, 3)
    advice = sparring.agent("trained", 3).advise(battle)
    assert report["decision"] == {"fighter": battle.decision.fighter, "side": battle.decision.side, "kind": "turn"}
    assert [
        (each["move"]["id"], each["win_chance"], each["uncertainty"], each["reason"]) for each in report["advice"]
    ] == [(each.move.id, each.win_chance, each.uncertainty, each.reason) for each in advice]


def test_top_cuts_the_list_short(hit):
    assert "... and 3 more." in run("advise", hit, "--agent", "trained", "--top", 1)
    assert len(json.loads(run("advise", hit, "--agent", "trained", "--top", 2, "--json"))["advice"]) == 2


def test_what_the_state_left_to_the_dice_is_told():
    assert "rolls Join Battle" in run("advise", "exalted/duel", "--agent", "trained", "--top", 1)


def test_a_finished_fight_and_an_agent_with_no_advice_are_refused(hit):
    assert "'tactician' gives no advice" in run("advise", hit, "--agent", "tactician", status=2)
    hit.write_text(HIT.replace("attack: {attacker: orc, target: mira}", "winner: 0"))
    assert "the fight is over" in run("advise", hit, status=2)

import numpy as np
import pytest

import sparring
from sparring.agents.balance import forecast as forecasting
from sparring.agents.balance.forecast import forecast, play_out, side_named
from sparring.agents.balance.simulator import simulator_for
from tests.agents.balance.matchups import encounter, matchup, simulator
from tests.support.fights import ROOT


def findings_of(fight, fights, seed=0, workers=1):
    with simulator(seed, workers) as playing:
        return forecast(fight, play_out(playing, fight, fights), seed)


@pytest.mark.parametrize(("name", "side"), [("exalted/skirmish", 1), ("momentum/skirmish", 0)])
def test_the_chances_agree_with_a_match(name, side):
    found = findings_of(matchup(name, side, "tactician", "greedy"), 1500)
    expected = sparring.match(name, "tactician", "greedy", fights=3000, seed=5).sides[side].score
    assert found.win.value + found.draw.value / 2 == pytest.approx(expected, abs=0.05)
    assert found.win.value + found.draw.value + found.loss.value == pytest.approx(1)
    assert sum(found.lengths.values()) == found.fights == 1500
    assert found.rounds.value == pytest.approx(np.average(list(found.lengths), weights=list(found.lengths.values())))
    downs = [member.down.value for member in found.party.members]
    assert 0 < max(downs) <= found.anyone_down.value <= sum(downs)


def test_the_seed_alone_decides_the_answer():
    fight = matchup("momentum/nets", party="random")
    assert findings_of(fight, 230, workers=1) == findings_of(fight, 230, workers=3)
    assert findings_of(fight, 230, seed=1).lengths != findings_of(fight, 230).lengths


def test_the_usual_fights_give_every_chance_to_within_a_point():
    found = findings_of(matchup("momentum/duel"), None)
    assert 0.3 < found.win.value < 0.7
    assert all(high - low <= 0.02 for low, high in (found.win.interval, found.party.members[0].down.interval))


def test_dear_fights_and_agents_in_python_get_fewer(monkeypatch):
    monkeypatch.setattr(forecasting, "USUAL_WORK", 4)
    monkeypatch.setattr(forecasting, "FEW_FIGHTS", 20)
    assert 100 < findings_of(matchup("momentum/duel"), None).fights < 5000
    bully = f"{ROOT}/examples/my_agent.py:Bully"
    with simulator_for([bully], 0) as playing:
        assert len(play_out(playing, matchup("exalted/duel", party=bully), None)) == 20


@pytest.mark.parametrize(
    ("ruleset", "use", "fled", "felled"),
    [
        ("exalted", "militia", {"status": "escaped"}, {"status": "dying", "damage": 7}),
        ("momentum", "bandit", {"retreated": True}, {"damage": 12}),
    ],
)
def test_one_who_fled_is_not_down(ruleset, use, fled, felled):
    party = [{"id": "gone", "use": use, **fled}, {"id": "dead", "use": use, **felled}, {"id": "last", "use": use}]
    found = findings_of(matchup(encounter(ruleset, party, [use])), 100)
    assert [member.down.value for member in found.party.members] == [0, 1, found.loss.value]


def test_a_side_is_found_by_name_or_number():
    loaded = matchup("exalted/skirmish").encounter
    assert [side_named(loaded, word) for word in (None, "1", " Raiders", "wardens")] == [0, 1, 1, 0]
    with pytest.raises(sparring.SparringError, match="Did you mean 'raiders'"):
        side_named(loaded, "raider")


def test_a_finished_fight_is_refused():
    battle, greedy = sparring.Battle("momentum/duel", seed=0), sparring.agent("greedy")
    while battle.decision:
        battle.play(greedy.choose(battle))
    with pytest.raises(sparring.SparringError, match="is over"):
        findings_of(matchup(battle.to_dict()), 20)

import pytest

import sparring
from sparring.agents.balance.adjusting import adjust
from sparring.agents.balance.changes import Change, series_of_changes
from sparring.agents.balance.rosters import as_yaml
from sparring.envs.battle.sources import load_encounter
from sparring.envs.encounters.io.files import parse_document
from tests.agents.balance.matchups import encounter, matchup, simulator

GANG = encounter("exalted", ["duelist", "brute"], [{"use": "militia", "count": 3}])


def adjusted(fight, target, fights=3000):
    with simulator() as playing:
        return adjust(playing, fight, playing.play(fight, "before", range(fights)), target)


def change_at(fight, kind, tougher, steps):
    return next(each for each in series_of_changes(Change(fight), tougher) if each.kind == kind).change_at(steps)


@pytest.mark.parametrize(("source", "side", "target"), [(GANG, 0, 0.3), ("momentum/fencers", 1, 0.8)])
def test_the_smallest_change_reaches_the_target_in_another_match(source, side, target):
    adjustment, change = adjusted(matchup(source, side), target)
    best = adjustment.offers[0]
    assert (adjustment.verdict, best.changes) == ("reached", list(change.words))
    assert best.steps == min(offer.steps for offer in adjustment.offers if offer.on_target)
    assert change.matchup.encounter.spec.sides[side] == load_encounter(source).spec.sides[side]
    written = parse_document(as_yaml(change.matchup.encounter, []))
    again = sparring.match(written, "greedy", "greedy", fights=6000, seed=9).sides[side].score
    assert again == pytest.approx(target, abs=0.06)


def test_a_target_may_be_met_already_or_out_of_reach():
    hopeless = matchup(encounter("momentum", ["goblin"], ["warlord"]) | {"rules": {"ban": ["attack"], "max_rounds": 1}})
    adjustment, change = adjusted(hopeless, 0.8, 100)
    assert (adjustment.verdict, change) == ("out_of_reach", None)
    assert adjustment.offers
    assert not any(offer.on_target for offer in adjustment.offers)
    adjustment, change = adjusted(matchup(encounter("momentum", ["fencer"], [{"use": "fencer", "id": "b"}])), 0.5)
    assert (adjustment.verdict, adjustment.offers, change.steps) == ("met", [], 0)


@pytest.mark.parametrize("name", ["exalted/horde", "exalted/ambush", "momentum/ritual", "momentum/caster"])
@pytest.mark.parametrize("tougher", [True, False])
def test_every_ladder_loads_to_its_top_and_is_written_faithfully(name, tougher):
    fight = matchup(name)
    for series in (each for each in series_of_changes(Change(fight), tougher) if each.length):
        changed = series.change_at(series.length).matchup.encounter
        again = load_encounter(parse_document(as_yaml(changed, ["a remark\nformat: 2"])))
        assert fight.encounter.start != changed.start == again.start
        assert (changed.ids, changed.names) == (again.ids, again.names)


def test_pools_change_one_foe_at_a_time_on_sheets_and_on_totals():
    change = change_at(matchup(encounter("exalted", ["brute"], ["duelist", "militia"])), "pools", False, 3)
    duelist, militia = (foe.attacks[0] for foe in change.matchup.encounter.fighters[1:])
    assert (duelist.pool, duelist.decisive_pool, militia.pool, militia.decisive_pool) == (8, 6, 6, 4)
    assert change.words == ("duelist: -2 dice on every attack", "militia: -1 die on every attack")


def test_a_tier_moves_the_momentum_that_a_file_states():
    fight = matchup(encounter("momentum", ["fencer"], [{"use": "bandit", "momentum": 2}]))
    assert sparring.Battle(change_at(fight, "tier", True, 2).matchup.encounter, seed=0).fighter("bandit").refill == 4


def test_copies_are_written_as_a_count_and_odd_names_stay_text():
    foes = [{"id": "No", "name": "1e3", "use": "militia", "count": 2}]
    text = as_yaml(change_at(matchup(encounter("exalted", ["brute"], foes)), "number", True, 2).matchup.encounter, [])
    again = load_encounter(parse_document(text))
    assert "count: 4" in text
    assert (again.ids[-1], again.names[-1]) == ("No_4", "1e3 4")


def test_a_new_foe_stands_on_the_same_side_of_the_door():
    fields = {"map": {"rows": ["..#..", ".....", "..#.."]}, "objects": [{"kind": "door", "at": [2, 1]}]}
    fight = matchup(encounter("momentum", [{"use": "fencer", "at": [0, 0]}], [{"use": "ogre", "at": [3, 1]}], **fields))
    ogres = change_at(fight, "number", True, 5).matchup.encounter.fighters[1:]
    assert sorted(ogre.at for ogre in ogres) == [(x, y) for x in (3, 4) for y in range(3)]
    assert change_at(fight, "number", True, 6) is None


def test_difficulty_moves_only_for_a_trained_opponent():
    assert change_at(matchup(GANG, opponent="trained"), "difficulty", False, 2).matchup.opponent == "trained:easy"
    assert "difficulty" not in {series.kind for series in series_of_changes(Change(matchup(GANG)), False)}

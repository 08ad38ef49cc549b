"""The shipped opponents play the part of the game that each encounter is about."""

import pytest

import sparring
from benchmarks.strength.blunders.__main__ import take_census
from sparring.agents.arena.matches import play_chunk
from sparring.agents.neural.styles import verbs_named
from sparring.envs.battle.batch import Pool

PAIRS = 200


@pytest.mark.parametrize(
    ("encounter", "tactics", "least"),
    [
        ("exalted/grappler", ["grapple"], 0.3),
        ("momentum/nets", ["tag+bind", "tag+entangle"], 0.3),
        ("momentum/ritual", ["use+work"], 5),
    ],
)
def test_trained_uses_what_the_encounter_offers(encounter, tactics, least):
    """`least` is the uses in a pair of fights, one on each side."""
    pool = Pool(encounter)
    uses = play_chunk(pool, ["trained", "tactician"], 0, range(PAIRS)).uses[0]
    assert uses[:, verbs_named(pool.ruleset, tactics)].sum() > least * PAIRS


def test_soldiers_under_fire_do_not_spend_the_fight_hiding_with_no_dice():
    census = take_census("exalted", ["exalted/archers"], "trained", None, range(10))
    assert len(census.blunders["an action rolled with no dice"]) < 3 * census.fights


@pytest.mark.parametrize("count", [1, 3])
def test_two_sides_that_start_apart_do_not_wait_for_each_other(count):
    sides = [{"fighters": [{"id": f"x{x}", "use": "soldier", "count": count, "at": [x, 5]}]} for x in (3, 7)]
    trained = sparring.agent("trained")
    for seed in range(10):
        battle = sparring.Battle({"format": 1, "ruleset": "exalted", "sides": sides}, seed)
        while not any(event.kind == "attack" for event in battle.play(trained.choose(battle))):
            assert battle.round <= 8

"""The shipped opponents play the part of the game that each encounter is about."""

import pytest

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
    assert len(census.blunders["an action rolled with no dice"]) < 6 * census.fights

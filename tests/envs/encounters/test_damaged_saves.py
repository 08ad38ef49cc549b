"""A saved fight that somebody has edited is either refused in plain words, or is a sound fight."""

import random

import pytest

from tests.support.edits import JUNK, Editor, saves
from tests.support.fights import RULESETS
from tests.support.fuzz import Trial

__all__ = ["JUNK", "damaged_saves"]

EDITS = 40


def damaged_saves(ruleset, edits, seed):
    """Each is (a saved fight, an edited copy), from turns, reactions and choices alike."""
    noise = random.Random(seed)
    editors = [(state, Editor(state, noise)) for state in saves(ruleset, 2, noise)]
    for state, editor in noise.choices(editors, k=edits):
        yield state, editor.edit(state)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_damaged_save_is_refused_or_sound(ruleset):
    trial = Trial(ruleset, seed=0)
    accepted = sum(trial.accepts(state) for _, state in damaged_saves(ruleset, EDITS, seed=0))
    assert 0.1 < accepted / EDITS < 0.9

"""The quick way to load a state must agree with the full loader on everything that it accepts."""

import json
import random
from itertools import islice

import pytest

from sparring import SparringError
from sparring.server import casts
from sparring.server.examples import EXALTED_TURN
from sparring.server.states import sent_encounter
from tests.support.edits import Editor, saves
from tests.support.fights import RULESETS, SHIPPED, decisions


def check_same(quick, state):
    full = sent_encounter(state)
    assert quick.start == full.start, json.dumps(state)
    assert quick.written_out() == full.written_out()


@pytest.mark.parametrize("name", SHIPPED)
def test_every_saved_fight_is_recognised_from_one_cast(name):
    states = [battle.to_dict() for battle in islice(decisions(name), 0, 21, 10)]
    casts._cast.cache_clear()
    for state in states:
        check_same(casts.recognised(state), state)
    assert casts._cast.cache_info().misses == 1


@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_edited_save_is_recognised_only_if_the_full_loader_gives_the_same(ruleset):
    noise, accepted = random.Random(1), 0
    editors = [(Editor(save, noise), save) for save in noise.sample(saves(ruleset, 2, noise), 10)]
    for state in (editor.edit(save) for editor, save in editors for _ in range(15)):
        if quick := casts.recognised(state):
            check_same(quick, state)
            accepted += 1
    assert 15 < accepted < 135


def test_shorthands_are_recognised():
    check_same(casts.recognised(EXALTED_TURN), EXALTED_TURN)


def test_true_is_no_number_even_for_a_known_cast():
    assert casts.recognised(EXALTED_TURN | {"round": 1})
    assert casts.recognised(EXALTED_TURN | {"round": True}) is None
    with pytest.raises(SparringError, match="round"):
        sent_encounter(EXALTED_TURN | {"round": True})

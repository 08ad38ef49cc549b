import json
import random

import pytest

from benchmarks import fuzz
from benchmarks.edits import saves
from sparring.envs import RULESETS
from sparring.envs.exalted import packing
from tests.fights import python


def test_edited_states_and_fights_at_the_limits_are_refused_or_sound_with_bounds_checking():
    options = ["--states", "75", "--fighters", "4", "--no-sweep", "--json"]
    result = python("benchmarks/fuzz.py", *options, NUMBA_BOUNDSCHECK="1")
    assert result.returncode == 0, result.stderr
    for ruleset in RULESETS:
        counts = json.loads(result.stdout)[ruleset]
        assert min(counts["refused"], counts["played"]) > 15
        assert counts["rounds_at_the_limits"] == 999


def test_the_fuzzer_notices_a_missing_check(monkeypatch):
    starts = saves("exalted", 1, random.Random(0))
    state = starts[0] | {"rules": {"max_rounds": 5}}
    state["sides"][0]["fighters"][0] |= {"mount": "none", "mount_speed": 2}
    assert not fuzz.Trial("exalted", 0).accepts(state)
    monkeypatch.setattr(packing, "check_fighters", lambda *_: None)
    with pytest.raises(AssertionError, match="resumes as another"):
        fuzz.Trial("exalted", 0).accepts(state)

import json
import random

import pytest

from sparring.envs.exalted.encounter import packing
from tests.support import fuzz
from tests.support.edits import saves
from tests.support.fights import RULESETS, python


def test_edited_states_and_fights_at_the_limits_are_refused_or_sound_with_bounds_checking():
    options = [
        "--states",
        "75",
        "--fighters",
        "4",
        "--rounds",
        "260",
        "--no-sweep",
        "--json",
    ]  # More than a byte counts.
    result = python("tests/support/fuzz.py", *options, NUMBA_BOUNDSCHECK="1")
    assert result.returncode == 0, result.stderr
    for ruleset in RULESETS:
        counts = json.loads(result.stdout)[ruleset]
        assert min(counts["refused"], counts["played"]) > 15
        assert counts["rounds_at_the_limits"] == 260


def test_the_fuzzer_notices_a_missing_check(monkeypatch):
    starts = saves("exalted", 1, random.Random(0))
    state = starts[0] | {"rules": {"max_rounds": 5}}
    state["sides"][0]["fighters"][0] |= {"mount": "none", "mount_speed": 2}
    assert not fuzz.Trial("exalted", 0).accepts(state)
    monkeypatch.setattr(packing, "_check_mount", lambda *_: None)
    with pytest.raises(AssertionError, match="resumes as another"):
        fuzz.Trial("exalted", 0).accepts(state)

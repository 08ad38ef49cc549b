import json
from dataclasses import replace

import numpy as np
import pytest

from sparring.envs.battle.batch import Pool
from sparring.envs.battle.sources import load_encounter
from sparring.envs.core.ruleset import get_ruleset
from tests.support.fights import RULESETS, python
from tests.support.soundness import Unsound, bounds_of, soak


def test_a_slice_of_the_soak_passes_with_bounds_checking():
    result = python("tests/support/soak.py", "--fights", "2000", "--any-verbs", "--json", NUMBA_BOUNDSCHECK="1")
    assert result.returncode == 0, result.stdout + result.stderr
    for ruleset in RULESETS:
        soaked = json.loads(result.stdout)[ruleset]
        assert soaked["bounds_checked"] == 2000
        assert np.count_nonzero(list(soaked["plays"].values())) > 0.8 * len(soaked["plays"])


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_soak_notices_a_field_out_of_bounds(ruleset):
    encounter, (names, bounds) = load_encounter(f"{ruleset}/duel"), bounds_of(get_ruleset(ruleset))
    number = names.index("round")
    start, offset = bytearray(encounter.start), bounds["offset"][number]
    start[offset : offset + 2] = np.int16(-7).tobytes()
    assert soak(Pool(encounter), 10, seed=0).decisions > 0
    with pytest.raises(Unsound, match=r"outside its declared bounds \(round\)"):
        soak(Pool(replace(encounter, start=bytes(start))), 10, seed=0)

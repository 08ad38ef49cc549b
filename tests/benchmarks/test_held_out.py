from pathlib import Path

import pytest

from sparring.envs.battle.sources import load_encounter
from tests.support.fights import RULESETS

HELD_OUT = Path(__file__).parents[2] / "benchmarks" / "held_out"


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_held_out_fights_load_and_span_the_sizes(ruleset):
    paths = list((HELD_OUT / ruleset).glob("*.yaml"))
    generated = [path for path in paths if path.stem.startswith("generated_")]
    assert (len(paths), len(generated)) == (24, 12)
    for half in (generated, set(paths) - set(generated)):
        encounters = [load_encounter(path) for path in half]
        sizes = {tuple(len(side.fighters) for side in encounter.spec.sides) for encounter in encounters}
        assert {encounter.ruleset.name for encounter in encounters} == {ruleset}
        assert sizes > {(size, size) for size in range(1, 7)}

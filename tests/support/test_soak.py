import json
from dataclasses import replace

import numpy as np
import pytest

from sparring.envs.battle.batch import Pool
from sparring.envs.battle.sources import load_encounter
from sparring.envs.core.ruleset import get_ruleset
from tests.support.fights import RULESETS, python
from tests.support.soundness import Unsound, bounds_of, soak

OVERRUN = """
from typing import Annotated
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.memory import new
from sparring.envs.jit.records import Record

class Short(Record):
    items: Annotated[list[int], 2]
    beyond: int

@rule
def item(record: Short, index: int) -> int:
    return record.items[index]

@kernel
def read(record: Short, index: int) -> int:
    return item(record, index)

@kernel
def write(record: Short, number: int) -> None:
    record.beyond = number

record = new(Short)
write(record, -(2**15))
try:
    write(record, 2**15)
except OverflowError as error:
    print(error)
read(record, 2)
"""


def test_a_slice_of_the_soak_passes_with_bounds_checking():
    result = python("tests/support/soak.py", "--fights", "2000", "--any-verbs", "--json", NUMBA_BOUNDSCHECK="1")
    assert result.returncode == 0, result.stdout + result.stderr
    for ruleset in RULESETS:
        soaked = json.loads(result.stdout)[ruleset]
        assert soaked["bounds_checked"] == 2000
        assert np.count_nonzero(list(soaked["plays"].values())) > 0.8 * len(soaked["plays"])


def test_bounds_checking_reaches_into_rules_and_catches_a_number_too_large_for_its_field(tmp_path):
    (tmp_path / "overrun.py").write_text(OVERRUN)
    result = python(str(tmp_path / "overrun.py"), NUMBA_BOUNDSCHECK="1")
    assert "IndexError" in result.stderr and "does not fit in Short.beyond" in result.stdout


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_soak_notices_a_field_out_of_bounds(ruleset):
    encounter, (names, bounds) = load_encounter(f"{ruleset}/duel"), bounds_of(get_ruleset(ruleset))
    number = names.index("round")
    start, offset = bytearray(encounter.start), bounds["offset"][number]
    start[offset : offset + 2] = np.int16(-7).tobytes()
    assert soak(Pool(encounter), 10, seed=0).decisions > 0
    with pytest.raises(Unsound, match=r"outside its declared bounds \(round\)"):
        soak(Pool(replace(encounter, start=bytes(start))), 10, seed=0)

"""Records and pointers from Python, and rules with nothing compiled."""

import copy
import gc
import weakref
from collections.abc import Callable
from typing import Annotated

import numpy as np
import pytest

from sparring.envs.jit.arrays import Integers
from sparring.envs.jit.bits import count, logical_shift_right, lowest, wrapping_add, wrapping_mul
from sparring.envs.jit.compiler import kernel
from sparring.envs.jit.interpreter import Ptr
from sparring.envs.jit.memory import new, pointer
from sparring.envs.jit.records import Int8, Int64, Record, Ref


class Leaf(Record):
    small: Int8
    row: Annotated[list[int], 3]
    numbers: Ptr[Int64]


class Root(Record):
    leaf: Ref[Leaf | None]
    total: Callable[[Leaf, int], int]


@kernel
def total(leaf: Leaf, length: int) -> int:
    return leaf.small + leaf.row[2] + (leaf.numbers + 1)[length - 2]


@kernel
def total_or_nothing(root: Root) -> int:
    return root.total(root.leaf, 3) if root.leaf else -1


@kernel
def operate(first: int, second: int, out: Integers) -> None:
    out[0], out[1], out[2] = count(first), lowest(first), logical_shift_right(first, second & 63)
    out[3], out[4] = wrapping_add(first, second), wrapping_mul(first, second)


def test_compiled_code_follows_the_pointers_that_python_sets():
    root = new(Root, total=total, leaf=new(Leaf, small=1, numbers=pointer(np.array([0, 0, 100]))))
    root.leaf.row[2] = 20
    assert total_or_nothing(root) == total_or_nothing.function(root) == 121
    root.leaf = None
    assert total_or_nothing(root) == -1


def test_a_record_keeps_alive_what_it_points_to_and_no_more():
    numbers = np.arange(3)
    alive, root = weakref.ref(numbers), new(Root, leaf=new(Leaf, numbers=pointer(numbers)))
    del numbers
    gc.collect()
    assert alive() is not None and root.leaf.numbers[2] == 2
    root.leaf = new(Leaf)
    assert alive() is None


@pytest.mark.parametrize(
    ("misuse", "error"),
    [
        (lambda: new(Root, leaf=new(Root)), TypeError),
        (lambda: new(Leaf, numbers=pointer(np.zeros(3, np.float32))), TypeError),
        (lambda: new(Leaf, smal=1), AttributeError),
        (lambda: new(Leaf, small=128), OverflowError),
        (lambda: new(Leaf).row[3], IndexError),
        (lambda: new(Leaf).row[-1], IndexError),
        (lambda: copy.deepcopy(new(Leaf)), TypeError),
        (lambda: total(new(Root), 1), TypeError),
        (lambda: total(0, 1), TypeError),
        (lambda: operate(1, 1, np.zeros(5, np.int32)), TypeError),
        (lambda: operate(1, 1, np.zeros(10, np.int64)[::2]), TypeError),
    ],
)
def test_misuse_raises_and_touches_no_memory(misuse, error):
    with pytest.raises(error):
        misuse()


def test_bit_operations_give_the_same_in_python_and_in_machine_code():
    compiled, plain = np.zeros((2, 5), np.int64)
    for first, second in np.random.default_rng(0).integers(-(2**63), 2**63, (200, 2)).tolist():
        operate(first, second, compiled)
        operate.function(first, second, plain)
        assert compiled.tolist() == plain.tolist()


def test_with_the_jit_off_a_debugger_stops_in_a_rule_and_sees_its_record(run_program, tmp_path):
    result = run_program(
        """
        import sys

        class Thing(Record):
            health: int

        @rule
        def hurt(thing: Thing) -> None:
            thing.health -= 2
            breakpoint()

        @kernel
        def play(thing: Thing) -> None:
            hurt(thing)

        sys.breakpointhook = lambda: print(sys._getframe(1).f_code.co_name, sys._getframe(1).f_locals)
        play(new(Thing, health=5))
        """,
        NUMBA_DISABLE_JIT="1",
    )
    assert (result.stdout, result.stderr) == ("hurt {'thing': Thing(health=3)}\n", "")
    assert not list(tmp_path.rglob("*.jit"))


def test_bounds_checking_reaches_into_rules_and_catches_a_number_too_large_for_its_field(run_program):
    result = run_program(
        """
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

        write(new(Short), -(2**15))
        try:
            write(new(Short), 2**15)
        except OverflowError as error:
            print(error)
        read(new(Short), 2)
        """,
        NUMBA_BOUNDSCHECK="1",
    )
    assert "IndexError" in result.stderr and "does not fit in Short.beyond" in result.stdout

"""A mistake in a rule is reported as its file, line and cause."""

import inspect
from enum import IntEnum

import pytest

from sparring.envs.jit.compiler import INTERPRETED, kernel, rule
from sparring.envs.jit.errors import CompileError
from sparring.envs.jit.memory import new
from sparring.envs.jit.records import Record

pytestmark = pytest.mark.skipif(INTERPRETED, reason="nothing is compiled")


class Thing(Record):
    health: int


class Stage(IntEnum):
    FIRST = 1


def unmarked(thing):
    return 1


@rule
def healed(thing: Thing, amount: int) -> int:
    return thing.health + amount


def reads_a_typo(thing: Thing) -> int:
    return thing.helth  # Thing has no field `helth`. Did you mean `health`?


def writes_a_typo(thing: Thing) -> int:
    thing.helth = 3  # Thing has no field `helth`
    return 0


def names_nothing(thing: Thing) -> int:
    return nowhere(thing)  # noqa: F821  # name 'nowhere' is not defined


def names_no_member(thing: Thing) -> int:
    return Stage.SECOND  # Stage has no member `SECOND`.


def forgets_an_argument(thing: Thing) -> int:
    return healed(thing)  # missing a required argument: 'amount'


def swaps_arguments(thing: Thing) -> int:
    return healed(3, thing)  # `thing` should be


def calls_plain_python(thing: Thing) -> int:
    return unmarked(thing)  # mark it with @rule


def allocates(thing: Thing) -> int:
    numbers = [1, thing.health]  # cannot make a list
    return numbers[thing.health]


def adds_to_a_record(thing: Thing) -> int:
    return thing + 1  # cannot do add(


def lacks_an_annotation(thing) -> int:  # `thing` has no type annotation
    return 1


def recurses(thing: Thing) -> int:  # may not call itself
    return recurses(thing)


MISTAKES = [
    reads_a_typo,
    writes_a_typo,
    names_nothing,
    names_no_member,
    forgets_an_argument,
    swaps_arguments,
    calls_plain_python,
    allocates,
    adds_to_a_record,
    lacks_an_annotation,
    recurses,
]


@pytest.mark.parametrize("mistaken", MISTAKES)
def test_a_mistake_deep_in_the_rules_names_its_own_line(mistaken, monkeypatch):
    monkeypatch.setitem(globals(), "callee", rule(mistaken))

    def caller(thing: Thing) -> int:
        return callee(thing)  # noqa: F821

    def entry(thing: Thing) -> int:
        return middle(thing)  # noqa: F821

    monkeypatch.setitem(globals(), "middle", rule(caller))
    with pytest.raises(CompileError) as caught:
        kernel(entry)(new(Thing))
    lines, first = inspect.getsourcelines(mistaken)
    [(number, line)] = [(first + offset, line) for offset, line in enumerate(lines) if "  # " in line]
    place, source = str(caught.value).splitlines()
    assert place.startswith(f"{__file__}, line {number}, in {mistaken.__name__}: ")
    assert line.rpartition("  # ")[2].strip() in place
    assert source.strip() == line.strip()
    assert len(caught.traceback) < 10

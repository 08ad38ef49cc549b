"""How a ruleset's kernel draws a fight: as marks, whose texts are filled in as those of events are."""

from enum import IntEnum

from sparring.envs.jit.compiler import rule
from sparring.envs.jit.interpreter import Ptr
from sparring.envs.jit.memory import clear
from sparring.envs.jit.records import NOBODY, Int8, Int64, Record

MAX_MARKS = 8192
NO_MAXIMUM = -1


class Part(IntEnum):
    CELL = 0
    ATTACK = 1
    GAUGE = 2
    CONDITION = 3
    SUMMARY = 4
    DETAIL = 5
    ORDER = 6


class Mark(Record):
    part: Part
    text: str
    fighter: int
    target: int
    a: int
    b: int
    c: int
    kind: str  # This and the rest are a cell's.
    x: Int8
    y: Int8
    side: Int8


class Canvas(Record):
    marks: Ptr[Mark]  # Room for MAX_MARKS.
    count: Int64


@rule(cold=True)
def _mark(canvas: Canvas, part: int, text: str, fighter: int, target: int, a: int, b: int, c: int) -> Mark:
    canvas.count = min(canvas.count + 1, MAX_MARKS)
    mark = canvas.marks[canvas.count - 1]
    clear(mark)  # Marks are compared as bytes.
    mark.part, mark.text, mark.fighter, mark.target = part, text, fighter, target  # type: ignore[assignment]
    mark.a, mark.b, mark.c = a, b, c
    return mark


@rule(cold=True)
def cell(
    canvas: Canvas,
    x: int,
    y: int,
    kind: str,
    text: str,
    side: int = NOBODY,
    fighter: int = NOBODY,
    a: int = 0,
    b: int = 0,
    c: int = 0,
) -> None:
    mark = _mark(canvas, Part.CELL, text, fighter, NOBODY, a, b, c)
    mark.kind, mark.x, mark.y, mark.side = kind, x, y, side


@rule
def tell(canvas: Canvas, text: str, fighter: int = NOBODY, target: int = NOBODY, a: int = 0, b: int = 0) -> None:
    """The next words about the pending attack."""
    _mark(canvas, Part.ATTACK, text, fighter, target, a, b, 0)


@rule
def gauge(canvas: Canvas, fighter: int, label: str, value: int, most: int = NO_MAXIMUM) -> None:
    """A fighter's first is their health."""
    _mark(canvas, Part.GAUGE, label, fighter, NOBODY, value, most, 0)


@rule
def detail(canvas: Canvas, fighter: int, text: str, a: int = 0, b: int = 0, c: int = 0) -> None:
    """A weapon, armor, or some other number of the fighter's sheet."""
    _mark(canvas, Part.DETAIL, text, fighter, NOBODY, a, b, c)


@rule
def turn_order(canvas: Canvas, fighter: int, ahead: int, acted: bool) -> None:
    """So many fighters come before this one in a round."""
    _mark(canvas, Part.ORDER, "", fighter, NOBODY, ahead + 1, acted, 0)


@rule
def summarize(canvas: Canvas, fighter: int, text: str, a: int = 0, b: int = 0, c: int = 0) -> None:
    """The next item of a fighter's summary."""
    _mark(canvas, Part.SUMMARY, text, fighter, NOBODY, a, b, c)


@rule(cold=True)
def condition(canvas: Canvas, fighter: int, holds: bool, text: str, a: int = 0, b: int = 0, c: int = 0) -> None:
    """One that the summary lists too."""
    if holds:
        _mark(canvas, Part.CONDITION, text, fighter, NOBODY, a, b, c)
        summarize(canvas, fighter, text, a, b, c)


@rule(cold=True)
def circumstance(canvas: Canvas, fighter: int, holds: bool, text: str, a: int = 0) -> None:
    """A lesser condition, which the summary leaves out."""
    if holds:
        _mark(canvas, Part.CONDITION, text, fighter, NOBODY, a, 0, 0)

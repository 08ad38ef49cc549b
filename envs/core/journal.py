"""What a caller may attach to a fight for one call: events out, scripted dice in.

With no journal attached, dice are sampled and nothing is recorded.
"""

from typing import Annotated

from sparring.envs.core.fight import Fight
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.lowering import narrating
from sparring.envs.jit.memory import at, size_of
from sparring.envs.jit.records import NOBODY, Float64, Int64, Record

MAX_QUEUED = 256
MAX_DRAWS = 256

BASE_TERM = -1
ADDED_TERM = -2
OMITTED = -3


class EventRow(Record):
    kind: int
    fighter: int
    target: int
    values: Annotated[list[int], 4]


class Journal(Record):
    events: Int64  # The address of an array of EventRow.
    capacity: Int64
    noted: Int64  # Past the capacity, rows are counted and dropped.

    queued: int
    used: int
    faulty: bool  # A queued number was one that its roll cannot give.
    faulty_at: int
    highest: int  # The most that the faulty roll could give.
    queue: Annotated[list[int], MAX_QUEUED]

    enumerating: bool
    probability: Float64  # Of the branch just played.
    depth: int  # The draws made on this branch. Past MAX_DRAWS the enumeration is void.
    fixed: int  # The draws that `path` dictates.
    path: Annotated[list[int], MAX_DRAWS]
    following: Annotated[list[int], MAX_DRAWS]  # Each draw's next possible result, or 0.

    asked_verb: int  # The move whose refusal is to be explained, if `asked_target` is somebody.
    asked_target: int
    refusal: int


@rule
def note(
    fight: Fight,
    event: int,
    fighter: int = NOBODY,
    target: int = NOBODY,
    a: int = 0,
    b: int = 0,
    c: int = 0,
    d: int = 0,
) -> None:
    """Record an event. The values follow the order of their names in its text."""
    if narrating() and fight.journal:
        _append_rarely(at(Journal, fight.journal), event, fighter, target, a, b, c, d)


@rule
def base(fight: Fight, label: int, value: int) -> int:
    """Begin a sum that the next event with `{terms}` in its text will spell out."""
    note(fight, BASE_TERM, NOBODY, NOBODY, label, value)
    return value


@rule
def term(fight: Fight, label: int, value: int) -> int:
    """Add to the sum that `base` began."""
    if narrating() and fight.journal and value:
        note(fight, ADDED_TERM, NOBODY, NOBODY, label, value)
    return value


@rule
def _append_rarely(journal: Journal, event: int, fighter: int, target: int, a: int, b: int, c: int, d: int) -> None:
    if journal.noted < journal.capacity:
        row = at(EventRow, journal.events + journal.noted * size_of(EventRow))
        row.kind, row.fighter, row.target = event, fighter, target
        values = row.values
        values[0], values[1], values[2], values[3] = a, b, c, d
    journal.noted += 1

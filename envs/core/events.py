"""How a rule tells what happens. With no journal attached, an event costs one test of a field."""

from sparring.envs.core.fight import Fight
from sparring.envs.core.journal import Journal
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.lowering import narrating
from sparring.envs.jit.records import NOBODY

BASE_TERM = -1
ADDED_TERM = -2
OMITTED = -3


@rule
def listening(fight: Fight) -> bool:
    """Whether anyone will hear what happens, or why a move is refused."""
    if not fight.journal:
        return False
    return narrating()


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
        _append(fight.journal, event, fighter, target, a, b, c, d)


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


@rule(cold=True)
def _append(journal: Journal, event: int, fighter: int, target: int, a: int, b: int, c: int, d: int) -> None:
    if journal.noted < journal.capacity:
        row = journal.events[journal.noted]
        row.kind, row.fighter, row.target = event, fighter, target
        values = row.values
        values[0], values[1], values[2], values[3] = a, b, c, d
    journal.noted += 1

"""Plays one move with a journal attached: to hear its events, or to enumerate its outcomes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sparring.envs.core.chance import next_branch
from sparring.envs.core.errors import ImpossibleRoll, SparringError
from sparring.envs.core.events import OMITTED
from sparring.envs.core.journal import MAX_DRAWS, EventRow, Journal
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.compiler import kernel
from sparring.envs.jit.memory import RecordBuffer, records_in
from sparring.envs.jit.records import NOBODY, dtype_of

USUAL_EVENTS = 256
MAX_ROWS_TOLD = 10_000
"""Where nobody has a choice, one move can run on for 999 rounds and a million rows."""
MAX_BRANCHES = 300_000


@kernel
def turn_to_next_branch(journal: Journal) -> bool:
    return next_branch(journal)


def _journal(queue: Sequence[int]) -> RecordBuffer[Journal]:
    journal = RecordBuffer(Journal)
    journal.fields["queued"], journal.fields["queue"][: len(queue)] = len(queue), queue
    return journal


def _run(ruleset: Ruleset, fight: RecordBuffer, move: int, journal: RecordBuffer[Journal]) -> None:
    fight.record.journal = journal.record
    ruleset.play(fight.record, move)
    fight.record.journal = None
    if journal.fields["faulty"]:
        number = journal.fields["queue"][journal.fields["faulty_at"]]
        raise ImpossibleRoll(int(number), int(journal.fields["highest"]))


def step_with_events(
    ruleset: Ruleset, before: bytes, move: int, queue: Sequence[int]
) -> tuple[RecordBuffer, list[Any], int]:
    """The fight after a move, its rows of events, and the number of queued rolls used."""
    capacity = USUAL_EVENTS
    while True:
        fight, journal = RecordBuffer(ruleset.record, before), _journal(queue)
        rows = np.empty(capacity, dtype_of(EventRow))
        journal.record.events, journal.record.capacity = records_in(rows, EventRow), capacity
        _run(ruleset, fight, move, journal)
        noted = int(journal.fields["noted"])
        if noted <= capacity:
            return fight, _abridged(rows[:noted]), int(journal.fields["used"])
        capacity = noted  # The same dice fall again, and now there is room.


def _abridged(rows: NDArray[Any]) -> list[Any]:
    """The rows; or if they are too many, the first and the last, and one that counts the events between."""
    if len(rows) <= MAX_ROWS_TOLD:
        return rows.tolist()
    # Each cut follows an event, so that no sum loses its terms.
    ends = np.flatnonzero(rows["kind"] >= 0) + 1
    first, last = np.searchsorted(ends, [MAX_ROWS_TOLD // 2, len(rows) - MAX_ROWS_TOLD // 2]).tolist()
    return [*rows[: ends[first]].tolist(), (OMITTED, NOBODY, NOBODY, [last - first]), *rows[ends[last] :].tolist()]


def enumerate_outcomes(
    ruleset: Ruleset, before: bytes, move: int, queue: Sequence[int]
) -> dict[tuple[bytes, int], float]:
    """The probability of each (fight, queued rolls used) that a move can lead to."""
    fight, journal, start = RecordBuffer(ruleset.record), _journal(queue), np.frombuffer(before, np.uint8)
    record, state = fight.bytes[: len(before)], journal.fields
    state["enumerating"], state["probability"] = True, 1.0
    outcomes: dict[tuple[bytes, int], float] = {}
    for _ in range(MAX_BRANCHES):
        record[:] = start
        _run(ruleset, fight, move, journal)
        if state["depth"] > MAX_DRAWS:
            break
        key = record.tobytes(), int(state["used"])
        outcomes[key] = outcomes.get(key, 0.0) + float(state["probability"])
        if not turn_to_next_branch(journal.record):
            return outcomes
    raise SparringError(f"The dice of this move can fall in over {MAX_BRANCHES:,} ways. Sample it on copies instead.")

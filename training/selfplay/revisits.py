"""Positions in which a random move did far better than expected. Each is played again for as long as that lasts.

A tag or gambit that decides a fight is the best move too seldom to be learnt from ordinary play. A revisit plays the
policy's move and then the random one, with new dice. So a move that was only lucky soon drops out.
"""

from enum import IntEnum

import numpy as np

from sparring.envs.core.fight import Fight, copy_fight
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.interpreter import Ptr
from sparring.envs.jit.memory import new, records_in
from sparring.envs.jit.records import NOBODY, Float64, Int64, Record, Ref, dtype_of
from sparring.training.selfplay.samples import Section

POSITIONS = 48
"""For each section of a rollout."""
MOST_FIGHTERS = 4
"""In a larger fight, one move seldom decides."""
SURPRISE = 0.1
"""The advantage that earns a revisit."""
LIKELY = 0.5
"""A move that the policy gives this chance is learnt from ordinary play."""


class Status(IntEnum):
    FREE = 0
    DUE = 1
    HALF_TRIED = 2  # The policy's move has been played in this rollout.
    TRIED = 3  # The random move has.


class Revisit(Record):
    fight: Ref[Fight]
    move: Int64
    status: Status
    sample: Int64
    baseline: Int64  # The sample of the policy's move. NOBODY on the first visit.


class Revisits(Record):
    positions: Ptr[Revisit]
    count: Int64
    weight: Float64


def make_revisits(ruleset: Ruleset, weight: float) -> Revisits:
    """With no weight, it has no room for any position."""
    count = POSITIONS if weight else 0
    positions = records_in(np.zeros(count, dtype_of(Revisit)), Revisit)
    for index in range(count):
        positions[index].fight = new(ruleset.record)
    return new(Revisits, positions=positions, count=count, weight=weight)


@rule
def _first_with(revisits: Revisits, status: int) -> int:
    for index in range(revisits.count):
        if revisits.positions[index].status == status:
            return index
    return NOBODY


@rule
def next_due(revisits: Revisits) -> int:
    begun = _first_with(revisits, Status.HALF_TRIED)
    return _first_with(revisits, Status.DUE) if begun == NOBODY else begun


@rule
def remember(revisits: Revisits, fight: Fight, move: int, chance: float, sample: int) -> None:
    """Hold a position until the advantage of the random move that is played there is known."""
    index = _first_with(revisits, Status.FREE)
    if index != NOBODY and fight.count <= MOST_FIGHTERS and chance < LIKELY:
        revisit = revisits.positions[index]
        copy_fight(revisit.fight, fight)
        revisit.move, revisit.status, revisit.sample, revisit.baseline = move, Status.TRIED, sample, NOBODY


@rule
def visit(revisit: Revisit, sample: int) -> bool:
    """Note the sample that is played next. True if it is the random move's, and False if the policy's."""
    if revisit.status == Status.HALF_TRIED:
        revisit.status, revisit.sample = Status.TRIED, sample
    else:
        revisit.status, revisit.baseline = Status.HALF_TRIED, sample
    return revisit.status == Status.TRIED


@rule
def forget(revisit: Revisit) -> None:
    revisit.status = Status.FREE


@rule
def keep_surprises(revisits: Revisits, section: Section) -> None:
    """At the end of a rollout, once its advantages are known."""
    for index in range(revisits.count):
        revisit = revisits.positions[index]
        if revisit.status == Status.HALF_TRIED:
            revisit.status = Status.DUE
        elif revisit.status == Status.TRIED:
            sample = section.samples[revisit.sample]
            if revisit.baseline != NOBODY:  # Without it, a position that the critic underrates flatters every move.
                sample.advantage -= section.samples[revisit.baseline].advantage
            revisit.status = Status.DUE if sample.advantage > SURPRISE else Status.FREE

"""The possible results of a move: the events of each branch of the dice, and the figures that they give."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sparring.agents.advice.branches import (
    ANYONE,
    MAX_ROWS,
    TOO_MANY_BRANCHES,
    BranchEvent,
    TreeWalk,
    enumerate_branches,
    sample,
)
from sparring.agents.advice.phrases import HEDGE, Figure, percent
from sparring.agents.advice.position import Position
from sparring.envs.core.action_mask import any_in, just
from sparring.envs.core.fight import move_of
from sparring.envs.core.journal import EventRow
from sparring.envs.core.vocabulary import VerbSet
from sparring.envs.jit.memory import RecordBuffer, new, records_in
from sparring.envs.jit.records import dtype_of

MAX_BRANCHES = 20_000
SAMPLES = 5_000
MAX_EVENTS = 300_000

Branches: TypeAlias = NDArray[np.bool_]
"""Whether something happens, on each branch."""
Amounts: TypeAlias = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Forecast:
    exact: bool
    """False if the dice fall in too many ways, and the branches are a sample."""
    chances: Amounts
    events: NDArray[Any]
    offered: list[list[int]]

    def amount(self, kind: int, fighter: int | None = None, value: int = 0) -> Amounts:
        """On each branch, the sum of one of an event's values, given by its position."""
        rows = self._rows(kind, fighter)
        return np.bincount(rows["branch"], rows["values"][:, value], len(self.chances)).astype(np.float64)

    def when(
        self, kind: int, fighter: int | None = None, target: int | None = None, first: int | None = None
    ) -> Branches:
        """The branches that have an event. `first` is its first value."""
        rows, found = self._rows(kind, fighter), np.zeros(len(self.chances), bool)
        rows = rows if target is None else rows[rows["target"] == target]
        rows = rows if first is None else rows[rows["values"][:, 0] == first]
        found[rows["branch"]] = True
        return found

    def values(self, kind: int, fighter: int | None = None) -> list[int]:
        """The values of an event that is the same wherever it happens. Empty if it never does."""
        rows = self._rows(kind, fighter)
        return rows["values"][0].tolist() if len(rows) else []

    def subjects(self, kind: int) -> list[int]:
        """The fighters to whom an event may happen."""
        return np.flatnonzero(np.bincount(self._rows(kind, None)["fighter"])).tolist()

    def was_offered(self, fighter: int, verbs: VerbSet | int) -> bool:
        """Whether the fighter could have chosen any of these, at a decision that was answered on the way."""
        low, high = verbs if isinstance(verbs, tuple) else just(verbs)
        return any_in((self.offered[fighter][0] & low, self.offered[fighter][1] & high))

    def asked(self, *verbs: VerbSet | int) -> list[int]:
        """The fighters who were offered any of these."""
        met = (fighter for fighter, words in enumerate(self.offered) if any(words))
        return [fighter for fighter in met if any(self.was_offered(fighter, each) for each in verbs)]

    def chance(self, branches: Branches, label: str = "", given: Branches | None = None) -> Figure:
        share = self._mean(branches, given)
        return Figure(self._hedged(percent(share)), label, share)

    def mean(self, amounts: Amounts, label: str, given: Branches | None = None) -> Figure:
        mean = self._mean(amounts, given)
        return Figure(self._hedged(f"{mean:.1f}"), label, mean)

    def _mean(self, numbers: NDArray[Any], given: Branches | None) -> float:
        weights = self.chances if given is None else self.chances * given
        total = weights.sum()
        return float((weights * numbers).sum() / total) if total else 0.0

    def _hedged(self, number: str) -> str:
        return number if self.exact or not number[0].isdigit() else HEDGE + number

    def _rows(self, kind: int, fighter: int | None) -> NDArray[Any]:
        found = self.events["kind"] == int(kind)
        if fighter is not None:
            found &= self.events["fighter"] == fighter
        return self.events.take(found.nonzero()[0])


def answer(verb: int, target: int = ANYONE) -> int:
    return move_of(verb, target)


def forecast(
    position: Position, move: int, answers: Sequence[int], horizon: Iterable[int], rolls: Iterable[int] | None = None
) -> Forecast:
    """Follow a move up to the first event of the `horizon`, or to a decision that none of the `answers` fits.

    `rolls` are the events that report the draws that matter, which must come before any others.
    By default, all draws do. The move's legality is not checked.
    """
    buffer, events = RecordBuffer(TreeWalk), np.empty(MAX_EVENTS, dtype_of(BranchEvent))
    walk, fields = buffer.record, buffer.fields
    walk.play, walk.move, walk.every_draw = position.encounter.ruleset.play, move, rolls is None
    walk.start, walk.scratch = position.fight.record, new(position.fight.kind)
    walk.events, walk.room = records_in(events, BranchEvent), MAX_EVENTS
    walk.answer_count, fields["answers"][: len(answers)] = len(answers), answers
    fields["horizon"][list(horizon)] = fields["rolls"][list(rolls or ())] = True
    walk.journal.events, walk.journal.capacity = records_in(np.empty(MAX_ROWS, dtype_of(EventRow)), EventRow), MAX_ROWS
    chances = np.empty(MAX_BRANCHES)
    branches = enumerate_branches(walk, chances)
    exact = branches != TOO_MANY_BRANCHES
    chances = chances[:branches] if exact else np.ones(sample(walk, SAMPLES))
    return Forecast(exact, chances, events[: walk.kept], fields["offered"].reshape(-1, 2).tolist())

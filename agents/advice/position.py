"""A fight that reasons may fork and alter, to ask the engine what would happen."""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import numpy as np

from sparring.envs.battle.moves import legal_codes
from sparring.envs.battle.stepping import step_with_events
from sparring.envs.core.fight import MAX_FIGHTERS, SETTLE
from sparring.envs.core.vocabulary import VerbSet
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.jit.memory import RecordBuffer
from sparring.envs.jit.records import blank_bytes, dtype_of


class Position:
    """A fight's raw fields. Alter only a fork, never the original."""

    def __init__(self, encounter: Encounter, fight: RecordBuffer, brief: bool = False) -> None:
        """A `brief` reason may leave out the odds, and give only a move's cost and effect."""
        self.encounter, self.fight, self.names, self.brief = encounter, fight, encounter.names, brief
        self.fields: Any = fight.fields
        self.fighters: Any = fight.fields["fighters"]
        self._split = int(fight.fields["split"])

    @property
    def decider(self) -> int:
        return int(self.fields["decider"])

    def side_of(self, index: int) -> int:
        return int(index >= self._split)

    def are_allies(self, first: int, second: int) -> bool:
        return self.side_of(first) == self.side_of(second)

    def enemies_of(self, me: int) -> list[int]:
        standing = int(self.fields["standing"])
        return [other for other in range(len(self.names)) if standing >> other & 1 and not self.are_allies(me, other)]

    def view(self, index: int) -> Any:
        """The figures that the ruleset works out for a fighter."""
        return self.encounter.ruleset.appraise(self.fight, index)

    def fork(self) -> "Position":
        return Position(self.encounter, RecordBuffer(self.fight.kind, self._record()))

    def with_turn_of(self, me: int) -> "Position":
        """A fork in which a fighter's turn has just begun. Nobody's state is touched, and no mask is made."""
        fork, blank = self.fork(), np.frombuffer(blank_bytes(self.fight.kind), dtype_of(self.fight.kind))[0]
        for name in {"turn", "attack", "clash"} & set(blank.dtype.names):
            fork.fields[name] = blank[name]
        fork.fields["turn"]["fighter"] = fork.fields["decider"] = me
        return fork

    def after(self, move: int, forced: VerbSet = (0, 0)) -> "Position":
        """Play a move with the fight's own dice, and stop at the next decision even if it has one answer.

        Only the `forced` verbs are played for lack of a choice.
        """
        fork = self.fork()
        fork.fields["banned"] = [~word for word in forced] * MAX_FIGHTERS
        self.encounter.ruleset.play(fork.fight.record, move)
        fork.fields["banned"] = self.fields["banned"]
        return fork

    def moves(self) -> list[int]:
        """The legal moves, found anew. Empty if there is no choice, so that the engine would run on."""
        fight, events, _ = step_with_events(self.encounter.ruleset, self._record(), SETTLE, ())
        return [] if events else legal_codes(fight)

    def _record(self) -> bytes:
        return self.fight.bytes[: len(self.encounter.start)].tobytes()


Explainer: TypeAlias = Callable[[Position, int], Iterator[str]]
"""The clauses of the reason for a move."""

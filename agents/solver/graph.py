"""A duel as a graph: each state has its choices, and each choice its outcomes.

States leave out the round. An outcome tells how many rounds it moves on, so one graph serves every
round, and the round cap is still met exactly.
"""

from typing import Annotated, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sparring.agents.solver.positions import Positions, Store, unpack
from sparring.envs.core.fight import SETTLE, Fight
from sparring.envs.core.vocabulary import MAX_VERBS
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import RecordBuffer, address_of, at, call, size_of, zero_bytes
from sparring.envs.jit.records import Float64, Int8, Int64, Record, dtype_of

Index: TypeAlias = Annotated[int, np.int32]

# The first states hold no position. Side `s` has won in state `s`.
DRAWN = 2
START = 3
"""Before any dice. Its one choice is SETTLE."""
FIRST_POSITION = 4


class State(Record):
    first_choice: Index
    choice_count: int  # 0 until it is explored.
    round: int  # The earliest in which it can arise.
    last_arrival: Index  # The newest outcome that leads here.
    side: Int8


class Choice(Record):
    first_outcome: Index
    outcome_count: Index
    state: Index
    move: int
    side: Int8


class Outcome(Record):
    probability: Float64
    state: Index
    rounds: int
    clamped: bool


class Web(Record):
    """The addresses and sizes of a `Graph`."""

    play: Int64
    simplify: Int64
    clamp: Int64
    start: Int64
    last_round: Int64
    store: Int64
    states: Int64
    state_count: Int64
    state_room: Int64
    choices: Int64
    choice_count: Int64
    choice_room: Int64
    outcomes: Int64
    outcome_count: Int64
    outcome_room: Int64


@rule
def state_at(web: Web, number: int) -> State:
    return at(State, web.states + number * size_of(State))


@rule
def choice_at(web: Web, number: int) -> Choice:
    return at(Choice, web.choices + number * size_of(Choice))


@rule
def outcome_at(web: Web, number: int) -> Outcome:
    return at(Outcome, web.outcomes + number * size_of(Outcome))


@rule
def to_position(web: Web, fight: Fight) -> bool:
    """Strip a fight, in place, of all that does not bear on its result. True if that took a clamp."""
    fight.random_state = fight.journal = fight.open[0] = fight.open[1] = 0
    zero_bytes(fight.targets.ctypes.data, 4 * MAX_VERBS)  # type: ignore[attr-defined]
    return call(web.simplify, address_of(fight), web.clamp, 0) != 0


@rule
def to_fight(web: Web, number: int, address: int) -> None:
    """Write out a state's position as a fight at its decision, in its earliest round."""
    unpack(at(Store, web.store), number, address)
    at(Fight, address).round = state_at(web, number).round
    call(web.play, address, SETTLE, 0)


class Graph:
    """Owns the memory of a Web. It begins with the three ends and the start."""

    def __init__(self, encounter: Encounter, clamp: int) -> None:
        self.encounter, self.ruleset = encounter, encounter.ruleset
        self.positions = Positions(encounter.start)
        self._start = RecordBuffer(self.ruleset.record, encounter.start)
        self._tables = {
            name: np.zeros(0, dtype_of(kind))
            for name, kind in (("state", State), ("choice", Choice), ("outcome", Outcome))
        }
        self.first_round = int(self._start.fields["round"])
        self.last_round = int(self._start.fields["max_rounds"])

        self.web = RecordBuffer(Web)
        web = self.web.fields
        web["play"], web["simplify"] = self.ruleset.play.address, self.ruleset.abstraction.simplify.address
        web["clamp"], web["start"], web["last_round"] = clamp, self._start.address, self.last_round
        web["store"] = self.positions.store.address
        for name in self._tables:
            self.reserve(name, 1024)
        web["state_count"] = FIRST_POSITION
        self.states["round"][START] = self.first_round

    @property
    def states(self) -> NDArray[Any]:
        return self._tables["state"][: self.web.fields["state_count"]]

    @property
    def choices(self) -> NDArray[Any]:
        return self._tables["choice"][: self.web.fields["choice_count"]]

    @property
    def outcomes(self) -> NDArray[Any]:
        return self._tables["outcome"][: self.web.fields["outcome_count"]]

    def reserve(self, table: str, room: int) -> None:
        """Make room for so many of "state", "choice" or "outcome"."""
        old, web = self._tables[table], self.web.fields
        self._tables[table] = new = np.zeros(room, old.dtype)
        used = int(web[f"{table}_count"]) * old.itemsize
        new.view(np.uint8)[:used] = old.view(np.uint8)[:used]
        web[f"{table}s"], web[f"{table}_room"] = new.ctypes.data, room
        if table == "state":
            # One key to spare, in which a newcomer is packed to be looked up.
            self.positions.reserve(room + 1, range(FIRST_POSITION, int(web["state_count"])))

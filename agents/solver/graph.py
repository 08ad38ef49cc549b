"""A duel as a graph: each state has its choices, and each choice its outcomes.

States leave out the round. An outcome tells how many rounds it moves on, so one graph serves every
round, and the round cap is still met exactly.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sparring.agents.solver.positions import Positions, PositionTable, unpack
from sparring.envs.core.fight import SETTLE, Fight, Play
from sparring.envs.core.vocabulary import MAX_VERBS
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.interpreter import Ptr
from sparring.envs.jit.memory import RecordBuffer, new, records_in
from sparring.envs.jit.records import Float64, Int8, Int32, Int64, Record, Ref, dtype_of

# The first states hold no position. Side `s` has won in state `s`.
DRAWN = 2
START = 3
"""Before any dice. Its one choice is SETTLE."""
FIRST_POSITION = 4


class State(Record):
    first_choice: Int32
    choice_count: int  # 0 until it is explored.
    round: int  # The earliest in which it can arise.
    last_arrival: Int32  # The newest outcome that leads here.
    side: Int8


class Choice(Record):
    first_outcome: Int32
    outcome_count: Int32
    state: Int32
    move: int
    side: Int8


class Outcome(Record):
    probability: Float64
    state: Int32
    rounds: int
    clamped: bool


class GraphView(Record):
    """A `Graph`, for compiled code."""

    play: Play
    simplify: Callable[[Fight, int], bool]
    clamp: Int64
    start: Ref[Fight]
    last_round: Int64
    positions: Ref[PositionTable]
    states: Ptr[State]
    state_count: Int64
    state_room: Int64
    choices: Ptr[Choice]
    choice_count: Int64
    choice_room: Int64
    outcomes: Ptr[Outcome]
    outcome_count: Int64
    outcome_room: Int64


_TABLES = {"state": State, "choice": Choice, "outcome": Outcome}


@rule
def to_position(graph: GraphView, fight: Fight) -> bool:
    """Strip a fight, in place, of all that does not bear on its result. True if a value was clamped."""
    fight.random_state = fight.open[0] = fight.open[1] = 0
    fight.journal = None
    for verb in range(MAX_VERBS):
        fight.targets[verb] = 0
    return graph.simplify(fight, graph.clamp)


@rule
def to_fight(graph: GraphView, number: int, fight: Fight) -> None:
    """Write out a state's position as a fight at its decision, in its earliest round."""
    unpack(graph.positions, number, fight)
    fight.round = graph.states[number].round
    graph.play(fight, SETTLE)


class Graph:
    """The tables of states, choices and outcomes. A new one holds only the three terminal states and the start."""

    def __init__(self, encounter: Encounter, clamp: int) -> None:
        self.encounter, self.ruleset = encounter, encounter.ruleset
        self.positions = Positions(encounter.start)
        start = RecordBuffer(self.ruleset.record, encounter.start).record
        self.first_round, self.last_round = start.round, start.max_rounds

        view = self.view = new(GraphView, clamp=clamp, start=start, last_round=self.last_round)
        view.play, view.simplify = self.ruleset.play.quiet, self.ruleset.abstraction.simplify
        view.positions = self.positions.view
        self._tables = {name: np.zeros(0, dtype_of(kind)) for name, kind in _TABLES.items()}
        for name in _TABLES:
            self.reserve(name, 1024)
        view.state_count = FIRST_POSITION
        self.states["round"][START] = self.first_round

    @property
    def states(self) -> NDArray[Any]:
        return self._tables["state"][: self.view.state_count]

    @property
    def choices(self) -> NDArray[Any]:
        return self._tables["choice"][: self.view.choice_count]

    @property
    def outcomes(self) -> NDArray[Any]:
        return self._tables["outcome"][: self.view.outcome_count]

    def reserve(self, table: str, room: int) -> None:
        """Make room for so many of "state", "choice" or "outcome"."""
        old, self._tables[table] = self._tables[table], np.zeros(room, dtype_of(_TABLES[table]))
        self._tables[table].view(np.uint8)[: old.nbytes] = old.view(np.uint8)
        setattr(self.view, f"{table}s", records_in(self._tables[table], _TABLES[table]))
        setattr(self.view, f"{table}_room", room)
        if table == "state":
            # One key to spare, in which a new position is packed to be looked up.
            self.positions.reserve(room + 1, range(FIRST_POSITION, self.view.state_count))

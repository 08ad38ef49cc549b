"""Backward induction over a graph, from the last round to the first, and reach probabilities going forward.

A value is side 0's score: 1 for a win, a half for a draw. No play loops within a round, so one
sweep a round gives exact values, with no tolerance to choose.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sparring.agents.solver.graph import DRAWN, START, Graph, GraphView
from sparring.envs.core.errors import SparringError
from sparring.envs.core.fight import has
from sparring.envs.jit.arrays import Doubles, Integers
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.interpreter import Ptr
from sparring.envs.jit.memory import new, pointer
from sparring.envs.jit.records import NOBODY, Float64, Int64, Record, Ref

DRAW = 0.5
TIE = 1e-12
"""Moves this close in value are equal, and the first of them is played."""


class ValueView(Record):
    """A `ValueTable`, for compiled code."""

    graph: Ref[GraphView]
    weights: Ptr[Float64]  # For each choice. A fixed side plays it with this probability. Another may, if above 0.
    fixed: Int64  # A bit for each side.
    values: Ptr[Float64]  # For each round from 0, and each state.


@rule
def _values_in(table: ValueView, round_: int) -> Ptr[Float64]:
    return table.values + round_ * table.graph.state_count


@rule
def choice_value(table: ValueView, number: int, round_: int) -> float:
    graph = table.graph
    choice, total = graph.choices[number], 0.0
    for index in range(choice.first_outcome, choice.first_outcome + choice.outcome_count):
        outcome = graph.outcomes[index]
        then = round_ + outcome.rounds
        total += outcome.probability * (_values_in(table, then)[outcome.state] if then <= graph.last_round else DRAW)
    return total


@rule
def best_choice(table: ValueView, number: int, round_: int) -> tuple[int, float]:
    state = table.graph.states[number]
    sign = 1.0 - 2.0 * state.side
    best, best_value = state.first_choice, -2.0
    for choice in range(state.first_choice, state.first_choice + state.choice_count):
        if table.weights[choice] > 0:
            value = sign * choice_value(table, choice, round_)
            if value > best_value + TIE:
                best, best_value = choice, value
    return best, sign * best_value


@kernel
def sort_states(graph: GraphView, order: Integers, arrivals: Integers) -> int:
    """List each state before all that can follow it in the same round. Returns how many could be listed."""
    for index in range(graph.outcome_count):
        arrivals[graph.outcomes[index].state] += graph.outcomes[index].rounds == 0
    listed = 0
    for number in range(START, graph.state_count):
        if arrivals[number] == 0:
            order[listed] = number
            listed += 1
    done = 0
    while done < listed:
        state = graph.states[order[done]]
        last = graph.choices[state.first_choice + state.choice_count - 1]
        for index in range(graph.choices[state.first_choice].first_outcome, last.first_outcome + last.outcome_count):
            outcome = graph.outcomes[index]
            if outcome.rounds == 0 and outcome.state > START:
                arrivals[outcome.state] -= 1
                if arrivals[outcome.state] == 0:
                    order[listed] = outcome.state
                    listed += 1
        done += 1
    return listed


@kernel
def value_round(table: ValueView, order: Integers, round_: int) -> None:
    for position in range(len(order) - 1, -1, -1):
        number = order[position]
        state, value = table.graph.states[number], 0.0
        if has(table.fixed, state.side):
            for choice in range(state.first_choice, state.first_choice + state.choice_count):
                if table.weights[choice] > 0:
                    value += table.weights[choice] * choice_value(table, choice, round_)
        else:
            _, value = best_choice(table, number, round_)
        _values_in(table, round_)[number] = value


@kernel
def flow_round(table: ValueView, order: Integers, round_: int, reach: Doubles, plays: Doubles, stop: bool) -> float:
    """Push a round's reach probabilities forward, and put each choice's probability in `plays`.

    If `stop` is set, play ends at a clamp, and the probability of that is returned.
    """
    graph, clamped = table.graph, 0.0
    for number in order:
        state, chance = graph.states[number], reach[round_ * graph.state_count + number]
        if chance == 0:
            continue
        best = NOBODY if has(table.fixed, state.side) else best_choice(table, number, round_)[0]
        for index in range(state.first_choice, state.first_choice + state.choice_count):
            plays[index] = chance * (table.weights[index] if best == NOBODY else index == best)
            choice = graph.choices[index]
            for each in range(choice.outcome_count if plays[index] else 0):
                outcome = graph.outcomes[choice.first_outcome + each]
                then, moved = round_ + outcome.rounds, plays[index] * outcome.probability
                if then > graph.last_round:
                    reach[round_ * graph.state_count + DRAWN] += moved
                elif stop and outcome.clamped:
                    clamped += moved
                else:
                    reach[then * graph.state_count + outcome.state] += moved
    return clamped


@kernel
def value_choices(table: ValueView, choices: Integers, round_: int, values: Doubles) -> None:
    for position in range(len(choices)):
        values[position] = choice_value(table, choices[position], round_)


@kernel
def choose_best(table: ValueView, states: Integers, round_: int, choices: Integers) -> None:
    for position in range(len(states)):
        choices[position], _ = best_choice(table, states[position], round_)


def sorted_states(graph: Graph) -> Integers:
    order, arrivals = np.empty(len(graph.states) - START, np.int64), np.zeros(len(graph.states), np.int64)
    if sort_states(graph.view, order, arrivals) < len(order):
        raise SparringError(f"{graph.encounter.origin} cannot be solved: play can loop within one round.")
    return order


@dataclass(frozen=True)
class Flow:
    """How often each choice and ending is reached, under some strategies."""

    plays: list[tuple[int, Integers, Doubles]]
    """For each round: the choices that are played, and the share of all fights that play each."""
    draw_chance: float
    clamp_chance: float


class ValueTable:
    """The values that follow when the `fixed` sides play by their weights, and any other as well as it can."""

    def __init__(self, graph: Graph, order: Integers, weights: Doubles, fixed: Sequence[int] = ()) -> None:
        self.graph, self.order, self.weights = graph, order, weights
        self.rounds = range(graph.first_round, graph.last_round + 1)
        self.values: NDArray[np.float64] = np.zeros((graph.last_round + 1, len(graph.states)))
        self.values[self.rounds.start :, :START] = 1.0, 0.0, DRAW
        self.table = new(ValueView, graph=graph.view, fixed=sum(1 << side for side in fixed))
        self.table.weights, self.table.values = pointer(weights), pointer(self.values)
        for round_ in reversed(self.rounds):
            value_round(self.table, order, round_)
        self.value = float(self.values[graph.first_round, START])

    def points_above(self, other: "ValueTable", side: int) -> float:
        """How many more win-rate points a side scores here than under strategies that are no better for it."""
        return max(0.0, 100 * (self.value - other.value) * (1 - 2 * side))

    def best_choices(self, states: Integers, round_: int) -> Integers:
        choices = np.empty(len(states), np.int64)
        choose_best(self.table, states, round_, choices)
        return choices

    def choice_values(self, choices: Integers, round_: int) -> Doubles:
        values = np.empty(len(choices))
        value_choices(self.table, choices, round_, values)
        return values

    def flow(self) -> Flow:
        whole, unclamped = self._flow(stop=False), self._flow(stop=True)
        return Flow(whole.plays, whole.draw_chance, unclamped.clamp_chance)

    def _flow(self, stop: bool) -> Flow:
        reach = np.zeros(self.values.shape)
        reach[self.rounds.start, START] = 1.0
        plays, clamped = [], 0.0
        for round_ in self.rounds:
            played = np.zeros(len(self.weights))
            clamped += flow_round(self.table, self.order, round_, reach.ravel(), played, stop)
            choices = np.flatnonzero(played[1:]) + 1  # The first is the start's.
            plays.append((round_, choices, played[choices]))
        return Flow(plays, float(reach[:, DRAWN].sum()), clamped)

"""Backward induction over a graph, from the last round to the first, and the forward flow of play.

A value is side 0's score: 1 for a win, a half for a draw. No play loops within a round, so one
sweep a round gives exact values, with no tolerance to choose.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sparring.agents.solver.graph import DRAWN, START, Graph, Web, choice_at, outcome_at, state_at
from sparring.envs.core.errors import SparringError
from sparring.envs.core.fight import has
from sparring.envs.jit.compiler import Doubles, Integers, kernel, rule
from sparring.envs.jit.memory import RecordBuffer, at
from sparring.envs.jit.records import NOBODY, Float64, Int64, Record

DRAW = 0.5
TIE = 1e-12
"""Moves this close in value are equal, and the first of them is played."""


class Plan(Record):
    """Who may play what, and the values that follow."""

    web: Int64
    weights: Int64  # For each choice. A bound side plays it with this probability; a free side may, if above 0.
    bound: Int64  # A bit for each side.
    values: Int64  # For each round from 0, and each state.


class Number(Record):
    value: Float64


@rule
def _weight(plan: Plan, choice: int) -> float:
    return at(Number, plan.weights + 8 * choice).value


@rule
def _value(plan: Plan, state: int, round_: int) -> Number:
    return at(Number, plan.values + 8 * (round_ * at(Web, plan.web).state_count + state))


@rule
def choice_value(plan: Plan, number: int, round_: int) -> float:
    web = at(Web, plan.web)
    choice, total = choice_at(web, number), 0.0
    for index in range(choice.first_outcome, choice.first_outcome + choice.outcome_count):
        outcome = outcome_at(web, index)
        then = round_ + outcome.rounds
        total += outcome.probability * (_value(plan, outcome.state, then).value if then <= web.last_round else DRAW)
    return total


@rule
def best_choice(plan: Plan, number: int, round_: int) -> tuple[int, float]:
    state = state_at(at(Web, plan.web), number)
    sign = 1.0 - 2.0 * state.side
    best, best_value = state.first_choice, -2.0
    for choice in range(state.first_choice, state.first_choice + state.choice_count):
        if _weight(plan, choice) > 0:
            value = sign * choice_value(plan, choice, round_)
            if value > best_value + TIE:
                best, best_value = choice, value
    return best, sign * best_value


@kernel
def sort_states(web_at: int, order: Integers, arrivals: Integers) -> int:
    """List each state before all that can follow it in the same round. Returns how many could be listed."""
    web = at(Web, web_at)
    for index in range(web.outcome_count):
        arrivals[outcome_at(web, index).state] += outcome_at(web, index).rounds == 0
    listed = 0
    for number in range(START, web.state_count):
        if arrivals[number] == 0:
            order[listed] = number
            listed += 1
    done = 0
    while done < listed:
        state = state_at(web, order[done])
        last = choice_at(web, state.first_choice + state.choice_count - 1)
        for index in range(choice_at(web, state.first_choice).first_outcome, last.first_outcome + last.outcome_count):
            outcome = outcome_at(web, index)
            if outcome.rounds == 0 and outcome.state > START:
                arrivals[outcome.state] -= 1
                if arrivals[outcome.state] == 0:
                    order[listed] = outcome.state
                    listed += 1
        done += 1
    return listed


@kernel
def value_round(plan_at: int, order: Integers, round_: int) -> None:
    plan = at(Plan, plan_at)
    for position in range(len(order) - 1, -1, -1):
        number = order[position]
        state, value = state_at(at(Web, plan.web), number), 0.0
        if has(plan.bound, state.side):
            for choice in range(state.first_choice, state.first_choice + state.choice_count):
                if _weight(plan, choice) > 0:
                    value += _weight(plan, choice) * choice_value(plan, choice, round_)
        else:
            _, value = best_choice(plan, number, round_)
        _value(plan, number, round_).value = value


@kernel
def flow_round(plan_at: int, order: Integers, round_: int, shares: Doubles, plays: Doubles, stop: bool) -> float:
    """Move a round's shares of all fights on, and note each choice's share in `plays`.

    Returns the share that meets a clamp, and goes no further if `stop` is set.
    """
    plan = at(Plan, plan_at)
    web, clamped = at(Web, plan.web), 0.0
    for number in order:
        state, share = state_at(web, number), shares[round_ * web.state_count + number]
        if share == 0:
            continue
        best = NOBODY if has(plan.bound, state.side) else best_choice(plan, number, round_)[0]
        for index in range(state.first_choice, state.first_choice + state.choice_count):
            plays[index] = share * (_weight(plan, index) if best == NOBODY else index == best)
            choice = choice_at(web, index)
            for each in range(choice.outcome_count if plays[index] else 0):
                outcome = outcome_at(web, choice.first_outcome + each)
                then, moved = round_ + outcome.rounds, plays[index] * outcome.probability
                if then > web.last_round:
                    shares[round_ * web.state_count + DRAWN] += moved
                elif stop and outcome.clamped:
                    clamped += moved
                else:
                    shares[then * web.state_count + outcome.state] += moved
    return clamped


@kernel
def value_choices(plan_at: int, choices: Integers, round_: int, values: Doubles) -> None:
    for position in range(len(choices)):
        values[position] = choice_value(at(Plan, plan_at), choices[position], round_)


@kernel
def choose_best(plan_at: int, states: Integers, round_: int, choices: Integers) -> None:
    for position in range(len(states)):
        choices[position], _ = best_choice(at(Plan, plan_at), states[position], round_)


def sorted_states(graph: Graph) -> Integers:
    order, arrivals = np.empty(len(graph.states) - START, np.int64), np.zeros(len(graph.states), np.int64)
    if sort_states(graph.web.address, order, arrivals) < len(order):
        raise SparringError(f"{graph.encounter.origin} cannot be solved: play can loop within one round.")
    return order


@dataclass(frozen=True)
class Flow:
    """Where fights go under some strategies."""

    plays: list[tuple[int, Integers, Doubles]]
    """For each round: the choices that are played, and the share of all fights that play each."""
    draw_chance: float
    clamp_chance: float


class Strategies:
    """The values that follow when the `bound` sides play by their weights, and any other as well as it can."""

    def __init__(self, graph: Graph, order: Integers, weights: Doubles, bound: Sequence[int] = ()) -> None:
        self.graph, self.order, self.weights = graph, order, weights
        self.rounds = range(graph.first_round, graph.last_round + 1)
        self.values: NDArray[np.float64] = np.zeros((graph.last_round + 1, len(graph.states)))
        self.values[self.rounds.start :, :START] = 1.0, 0.0, DRAW
        self.plan = RecordBuffer(Plan)
        plan = self.plan.fields
        plan["web"], plan["weights"] = graph.web.address, weights.ctypes.data
        plan["bound"], plan["values"] = sum(1 << side for side in bound), self.values.ctypes.data
        for round_ in reversed(self.rounds):
            value_round(self.plan.address, order, round_)
        self.value = float(self.values[graph.first_round, START])

    def points_above(self, other: "Strategies", side: int) -> float:
        """How many more win-rate points a side scores here than under strategies that are no better for it."""
        return max(0.0, 100 * (self.value - other.value) * (1 - 2 * side))

    def best_choices(self, states: Integers, round_: int) -> Integers:
        choices = np.empty(len(states), np.int64)
        choose_best(self.plan.address, states, round_, choices)
        return choices

    def choice_values(self, choices: Integers, round_: int) -> Doubles:
        values = np.empty(len(choices))
        value_choices(self.plan.address, choices, round_, values)
        return values

    def flow(self) -> Flow:
        whole, unclamped = self._flow(stop=False), self._flow(stop=True)
        return Flow(whole.plays, whole.draw_chance, unclamped.clamp_chance)

    def _flow(self, stop: bool) -> Flow:
        shares = np.zeros(self.values.shape)
        shares[self.rounds.start, START] = 1.0
        plays, clamped = [], 0.0
        for round_ in self.rounds:
            played = np.zeros(len(self.weights))
            clamped += flow_round(self.plan.address, self.order, round_, shares.ravel(), played, stop)
            choices = np.flatnonzero(played[1:]) + 1  # The first is the start's.
            plays.append((round_, choices, played[choices]))
        return Flow(plays, float(shares[:, DRAWN].sum()), clamped)

"""Holds an agent against an exact best response."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from sparring.agents.batched import BatchedAgent
from sparring.agents.compiled import RandomAgent
from sparring.agents.neural.pretrained import PretrainedAgent
from sparring.agents.search.monte_carlo import SearchAgent
from sparring.agents.solver.graph import START, Graph, GraphView, to_fight
from sparring.agents.solver.induction import Flow, ValueTable
from sparring.envs.battle.agent import Agent
from sparring.envs.battle.batch import Batch, BatchView, Pool, fight_at
from sparring.envs.core.action_space import ILLEGAL, legal_move
from sparring.envs.core.chance import seed_dice
from sparring.envs.core.errors import SparringError
from sparring.envs.core.fight import MOVE_STRIDE
from sparring.envs.jit.arrays import Doubles, Integers
from sparring.envs.jit.compiler import kernel

ROWS = 4096
SAMPLES = 64
"""How often an agent that answers one state in several ways is asked in each."""
MISTAKES_LISTED = 5


@dataclass(frozen=True)
class Mistake:
    """A kind of move that an agent plays where another is better, and the points that this costs it."""

    played: str
    better: str
    points: float


@dataclass(frozen=True)
class Exploitability:
    """The win-rate points that an agent scores below the duel's value, against its best response."""

    agent: str
    points: float
    """The mean of the two sides."""
    sides: tuple[float, float]
    sampled: bool
    """The agent plays at random, so its odds were sampled. That overstates its loss a little."""
    clamp_chance: float
    """Of reaching a clamp, on the side where that is likelier."""
    mistakes: tuple[Mistake, ...]
    """The dearest ones. Each is priced as if both sides played perfectly afterwards."""


@kernel
def write_rows(graph: GraphView, states: Integers, batch: BatchView, seed: int) -> None:
    for row in range(len(states)):
        to_fight(graph, states[row], fight_at(batch, row))
        seed_dice(fight_at(batch, row), seed + row)


@kernel
def actions_to_choices(graph: GraphView, states: Integers, batch: BatchView, answers: Integers) -> None:
    for row in range(len(states)):
        state, move = graph.states[states[row]], legal_move(fight_at(batch, row), answers[row], batch.pool.slots)
        answers[row] = ILLEGAL
        for choice in range(state.first_choice, state.first_choice + state.choice_count):
            if graph.choices[choice].move == move:
                answers[row] = choice


@kernel
def spread(graph: GraphView, weights: Doubles, queue: Integers, start: int, stop: int, seen: Integers) -> int:
    """Add to the queue all that one weighted choice leads to from a stretch of it. Returns its new length."""
    graph, length = graph, stop
    for position in range(start, stop):
        state = graph.states[queue[position]]
        for number in range(state.first_choice, state.first_choice + state.choice_count):
            choice = graph.choices[number]
            for each in range(choice.outcome_count if weights[number] > 0 else 0):
                reached = graph.outcomes[choice.first_outcome + each].state
                if reached > START and not seen[reached]:
                    seen[reached], queue[length] = 1, reached
                    length += 1
    return length


class _PolicyReader:
    """Asks an agent what it plays, in just those states that it can be led into."""

    def __init__(self, graph: Graph, agent: Agent, seed: int) -> None:
        refuse_search(agent)
        self.graph, self.agent, self.noise = graph, BatchedAgent(agent, graph.ruleset), np.random.default_rng(seed)
        self.batch = Batch(Pool(graph.encounter), ROWS)
        self.sampled = False

    def weights(self, side: int) -> Doubles:
        """The agent's odds for each choice of one side, and 1 for each of the other's."""
        states, choices = self.graph.states, self.graph.choices
        if isinstance(self.agent.agent, RandomAgent):
            return np.where(choices["side"] == side, 1.0 / states["choice_count"][choices["state"]], 1.0)
        weights = (choices["side"] != side).astype(np.float64)
        weights[0] = 1.0  # The start's.
        queue, seen = np.full(len(states), START, np.int64), np.zeros(len(states), np.int64)
        start, stop = 0, 1
        while start < stop:
            start, stop = stop, spread(self.graph.view, weights, queue, start, stop, seen)
            own = queue[start:stop][states["side"][queue[start:stop]] == side]
            for first in range(0, len(own), ROWS):
                self._weigh(own[first : first + ROWS], weights)
        return weights

    def _weigh(self, states: Integers, weights: Doubles) -> None:
        answers = [self._ask(states)]
        # Machine code is cheap enough to be asked everything twice. Others are checked here and there.
        again = np.linspace(
            0, len(states) - 1, max(len(states) // (1 if self.agent.player else 16), SAMPLES), dtype=int
        )
        self.sampled = self.sampled or bool((self._ask(states[again]) != answers[0][again]).any())
        if self.sampled:
            answers += [self._ask(states) for _ in range(SAMPLES - 1)]
        np.add.at(weights, np.concatenate(answers), 1 / len(answers))

    def _ask(self, states: Integers) -> Integers:
        """The agent's choice in each state."""
        dice, noise = self.noise.integers(2**62, size=2).tolist()
        write_rows(self.graph.view, states, self.batch.view, dice)
        answers = self.agent.act(self.batch, np.arange(len(states)), noise)
        actions_to_choices(self.graph.view, states, self.batch.view, answers)
        if len(faults := np.flatnonzero(answers == ILLEGAL)):
            raise self.agent.fault("picked an illegal move.", self.batch, faults[0])
        return answers


def refuse_search(agent: Agent) -> None:
    if isinstance(agent, SearchAgent | PretrainedAgent) and agent.simulations:
        raise SparringError(
            f"{agent.name!r} is too slow to be asked in every state. Match it against the solution's agent instead."
        )


def exploitability(optimal: ValueTable, agent: Agent, seed: int) -> Exploitability:
    reader, costs = _PolicyReader(optimal.graph, agent, seed), Counter[tuple[str, str]]()
    lost, clamp_chance = [], 0.0
    for side in (0, 1):
        response = ValueTable(optimal.graph, optimal.order, reader.weights(side), bound=[side])
        lost.append(optimal.points_above(response, side))
        flow = response.flow()
        clamp_chance = max(clamp_chance, flow.clamp_chance)
        costs.update(_price_mistakes(optimal, flow, side))
    mistakes = tuple(Mistake(*verbs, points / 2) for verbs, points in costs.most_common(MISTAKES_LISTED))
    return Exploitability(agent.name, sum(lost) / 2, (lost[0], lost[1]), reader.sampled, clamp_chance, mistakes)


def exact_score(optimal: ValueTable, agents: tuple[Agent, Agent], seed: int) -> float:
    """The first agent's score against the second, each playing both sides."""
    first, second = (_PolicyReader(optimal.graph, agent, seed) for agent in agents)
    values = [
        ValueTable(optimal.graph, optimal.order, first.weights(side) * second.weights(1 - side), bound=[0, 1]).value
        for side in (0, 1)
    ]
    return (values[0] + 1 - values[1]) / 2


def _price_mistakes(optimal: ValueTable, flow: Flow, side: int) -> dict[tuple[str, str], float]:
    """The points that a side's plays give away, by the verb played and the verb that was best."""
    choices, names = optimal.graph.choices, optimal.graph.ruleset.verb_names
    points = np.zeros((len(names), len(names)))
    for round_, played, shares in flow.plays:
        own = choices["side"][played] == side
        played, shares = played[own], shares[own]
        best = optimal.best_choices(choices["state"][played].astype(np.int64), round_)
        regrets = np.abs(optimal.choice_values(best, round_) - optimal.choice_values(played, round_))
        verbs = choices["move"][played] // MOVE_STRIDE, choices["move"][best] // MOVE_STRIDE
        np.add.at(points, verbs, 100 * shares * regrets)
    return {(names[played], names[best]): float(points[played, best]) for played, best in np.argwhere(points > 1e-6)}

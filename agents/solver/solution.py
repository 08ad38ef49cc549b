"""`solve`, and all that can be asked of a solved duel."""

from functools import cached_property
from numbers import Integral

import numpy as np

from sparring.agents import registry
from sparring.agents.solver.enumeration import explore, too_large
from sparring.agents.solver.exploitability import Exploitability, exact_score, exploitability
from sparring.agents.solver.graph import FIRST_POSITION, Graph
from sparring.agents.solver.induction import Flow, ValueTable, sorted_states
from sparring.agents.solver.optimal import OptimalAgent, find_state
from sparring.agents.solver.positions import ABSENT
from sparring.envs.battle.battle import Battle, checked_seed, move_for, raw_state
from sparring.envs.battle.sources import Source, is_generator, load_encounter
from sparring.envs.core.errors import SparringError
from sparring.envs.core.fight import MOVE_STRIDE
from sparring.envs.core.vocabulary import VERBS_A_WORD
from sparring.envs.encounters.encounter import banned_verbs

DEFAULT_MAX_STATES = 1_000_000
MAX_STATES = 20_000_000
DEFAULT_CLAMP = 20
CLAMPS = range(6, 201)
VALUES_A_STATE = 32
"""Each state has a value for each round. The values are limited to this many times `max_states`."""


class Solution:
    """A duel under optimal play by both sides. A draw scores a half."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._optimal = ValueTable(graph, sorted_states(graph), np.ones(len(graph.choices)))
        self.value: float = self._optimal.value
        """The first side's score."""
        self.states: int = len(graph.states) - FIRST_POSITION
        self.agent = OptimalAgent(self._optimal)
        """Plays either side of this duel perfectly."""

    def __repr__(self) -> str:
        return f"<Solution of {self._graph.encounter.origin}: {self.value:.2%}, {self.states:,} states>"

    @cached_property
    def _flow(self) -> Flow:
        return self._optimal.flow()

    @property
    def clamp_chance(self) -> float:
        """The probability that optimal play reaches a clamp, past which the solution is not exact."""
        return self._flow.clamp_chance

    @property
    def draw_chance(self) -> float:
        """The probability that nobody wins, as when optimal play reaches the round cap."""
        return self._flow.draw_chance

    @property
    def clamped(self) -> str | None:
        """What is clamped, in words. None if no play at all can reach a clamp."""
        clamp = self._graph.view.clamp
        return self._graph.ruleset.abstraction.clamped(clamp) if self._graph.outcomes["clamped"].any() else None

    @property
    def dropped(self) -> str:
        """What states leave out, in words. None of it changes a result."""
        return self._graph.ruleset.abstraction.dropped

    def play(self) -> tuple[dict[str, float], dict[str, float]]:
        """For each side, how many times a fight it picks each verb. Forced moves are not counted."""
        choices, names = self._graph.choices, self._graph.ruleset.verb_names
        uses = np.zeros((2, len(names)))
        for _, played, shares in self._flow.plays:
            np.add.at(uses, (choices["side"][played], choices["move"][played] // MOVE_STRIDE), shares)
        first, second = ({names[verb]: float(row[verb]) for verb in np.argsort(-row) if row[verb]} for row in uses)
        return first, second

    def move_values(self, battle: Battle) -> dict[str, float]:
        """The deciding side's score after each legal move, by its id, best first."""
        encounter, fight = raw_state(battle)
        if battle.decision is None:
            raise SparringError("The fight is over: there is no move to value.")
        if (number := find_state(self.agent.lookup(encounter.ruleset), fight.record)) == ABSENT:
            raise SparringError(f"This position does not arise in {self._graph.encounter.origin}. Solve it instead.")
        state = self._graph.states[number]
        choices = np.arange(int(state["choice_count"])) + int(state["first_choice"])
        values = self._optimal.choice_values(choices, battle.round)
        scores = 1 - values if battle.decision.side else values
        ids = [move_for(battle, code).id for code in self._graph.choices["move"][choices].tolist()]
        return dict(sorted(zip(ids, scores.tolist(), strict=True), key=lambda pair: -pair[1]))

    def loss(self, agent: registry.AgentSource, seed: int | None = 0) -> Exploitability:
        """What an agent loses to an exact best response. It is asked through `compiled`, or else `act`."""
        seed = checked_seed(seed)
        return exploitability(self._optimal, registry.agent(agent, seed), seed)

    def score(self, a: registry.AgentSource, b: registry.AgentSource, seed: int | None = 0) -> float:
        """The score that `match` estimates for `a` against `b`, exactly. Each is asked as in `loss`."""
        seed = checked_seed(seed)
        return exact_score(self._optimal, (registry.agent(a, seed), registry.agent(b, seed)), seed)

    def worth(self, *words: str) -> tuple[float, float]:
        """The win-rate points that each side loses if it alone may not use these verbs, named as in `rules.ban`."""
        graph = self._graph
        banned = np.array(banned_verbs(words, graph.ruleset, "ablate"))
        word, bit = np.divmod(graph.choices["move"].astype(np.int64) // MOVE_STRIDE, VERBS_A_WORD)
        removed = (banned[word] >> bit) & 1 == 1
        removed[0] = False  # The start's.

        def lost_by(side: int) -> float:
            weights = np.where(removed & (graph.choices["side"] == side), 0.0, 1.0)
            return self._optimal.points_above(ValueTable(graph, self._optimal.order, weights), side)

        return lost_by(0), lost_by(1)


def solve(encounter: Source, *, clamp: int = DEFAULT_CLAMP, max_states: int = DEFAULT_MAX_STATES) -> Solution:
    """Solve a small fight exactly, from its start or from a saved state. Saved dice are ignored.

    `clamp` bounds what the rules leave unbounded. Raises SparringError past `max_states`.
    """
    for name, number, allowed in (("clamp", clamp, CLAMPS), ("max_states", max_states, range(1, MAX_STATES + 1))):
        if not isinstance(number, Integral) or int(number) not in allowed:
            raise SparringError(
                f"{name} should be a whole number from {allowed[0]} to {allowed[-1]:,}, not {number!r}."
            )
    if is_generator(encounter):
        raise SparringError(f"{encounter} is a new fight for each seed. Name one of them, as in '{encounter}:7'.")
    graph = explore(load_encounter(encounter), clamp, max_states)
    if len(graph.states) * graph.last_round > max_states * VALUES_A_STATE:
        reason = f"it has {len(graph.states):,} states in each of {graph.last_round} rounds (see rules.max_rounds)"
        raise too_large(graph.encounter, reason)
    return Solution(graph)

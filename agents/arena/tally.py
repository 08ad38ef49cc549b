"""The counts that a match leaves, and the scores and intervals that follow from them."""

import math
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sparring.envs.core.fight import MAX_ROUNDS, DecisionKind
from sparring.envs.core.vocabulary import MAX_VERBS

LOSS, DRAW, WIN = range(3)
RESULTS = 3
DECISION_KINDS = len(DecisionKind)

FIGHT_SCORES = np.array([0.0, 0.5, 1.0])
PAIR_SCORES = np.add.outer(FIGHT_SCORES, FIGHT_SCORES) / 2

Z_95 = NormalDist().inv_cdf(0.975)
PSEUDOCOUNT = Z_95**2 / 2
"""The wins, and as many losses, that Agresti and Coull add, so that a sample with no variance still has an interval."""


class Estimate(NamedTuple):
    """A score, and its 95% interval."""

    score: float
    interval: tuple[float, float]

    def __str__(self) -> str:
        return f"{self.score:.1%} ({self.interval[0]:.1%} to {self.interval[1]:.1%})"


def smoothed_moments(counts: NDArray[np.int64], scores: NDArray[np.float64], pseudocount: float) -> tuple[float, float]:
    """The mean of independent scores in 0..1, and that mean's variance, after adding so many wins and losses."""
    weights, values = np.append(counts, [pseudocount, pseudocount]), np.append(scores, [0.0, 1.0])
    mean = np.average(values, weights=weights)
    return float(mean), float(np.average((values - mean) ** 2, weights=weights) / weights.sum())


def estimate(counts: NDArray[np.int64], scores: NDArray[np.float64]) -> Estimate:
    score = float(np.average(scores, weights=counts))
    centre, variance = smoothed_moments(counts, scores, PSEUDOCOUNT)
    margin = Z_95 * math.sqrt(variance)
    return Estimate(score, (max(centre - margin, 0.0), min(centre + margin, 1.0)))


@dataclass(frozen=True, eq=False)
class Tally:
    """Counts only, so tallies add up exactly in any order, and stay the same size however long the match."""

    outcomes: NDArray[np.int64] = field(default_factory=lambda: np.zeros((RESULTS, RESULTS), np.int64))
    """Pairs of fights, by the first agent's result on side 0 and its result on side 1."""
    rounds: NDArray[np.int64] = field(default_factory=lambda: np.zeros(MAX_ROUNDS + 1, np.int64))
    """Fights, by the round in which they ended."""
    uses: NDArray[np.int64] = field(default_factory=lambda: np.zeros((2, DECISION_KINDS, MAX_VERBS), np.int64))
    """Moves, by agent, kind of decision and verb. Forced moves are no decisions."""

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.outcomes + other.outcomes, self.rounds + other.rounds, self.uses + other.uses)

    @property
    def pairs(self) -> int:
        return int(self.outcomes.sum())

    @property
    def overall(self) -> Estimate:
        """The first agent's score. The two fights of a pair share their dice, so the pair is the unit."""
        return estimate(self.outcomes, PAIR_SCORES)

    def results_on(self, side: int) -> NDArray[np.int64]:
        """The first agent's losses, draws and wins on one side."""
        return self.outcomes.sum(axis=1 - side)

    def on_side(self, side: int) -> Estimate:
        return estimate(self.results_on(side), FIGHT_SCORES)

    @property
    def draws(self) -> float:
        return float(self.results_on(0)[DRAW] + self.results_on(1)[DRAW]) / (2 * self.pairs)

    @property
    def mean_rounds(self) -> float:
        return float(np.average(np.arange(len(self.rounds)), weights=self.rounds))

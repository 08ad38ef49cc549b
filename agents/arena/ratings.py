"""Bradley-Terry ratings, in Elo points, with intervals."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse.csgraph import shortest_path
from scipy.special import expit, log_expit

from sparring.agents.arena.tally import PAIR_SCORES, Z_95, Tally, smoothed_moments

ELO = 400 / math.log(10)
HALDANE = 0.5
"""The pseudocount of pairs won, and of pairs lost, that gives a perfect score finite odds."""

Vector = NDArray[np.float64]


class Meeting(NamedTuple):
    """A match between two of the agents, by their numbers."""

    first: int
    second: int
    tally: Tally


class Strength(NamedTuple):
    """A rating and its 95% interval. An end is None where the results set no bound."""

    rating: float
    low: float | None
    high: float | None


def rate(meetings: Sequence[Meeting]) -> dict[int, Strength]:
    """Ratings above the first agent that played, for all whom some chain of matches links to it.

    Every match counts alike, however long. The interval comes from each match's own spread over
    pairs (a sandwich estimate), so it holds with draws and shared dice, and where A > B > C > A.
    """
    if not meetings:
        return {}
    anchor = min(min(meeting.first, meeting.second) for meeting in meetings)
    scored = _who_scored(meetings)
    linked = np.isfinite(shortest_path(scored, directed=False)[anchor])
    meetings = [meeting for meeting in meetings if linked[meeting.first]]
    rivals = [number for number in np.flatnonzero(linked).tolist() if number != anchor]

    design = np.array([[(first == rival) - (second == rival) for rival in rivals] for first, second, _ in meetings])
    scores, variances = np.array([_moments(meeting.tally) for meeting in meetings]).T
    strengths, hessian = _fit(design.astype(float), scores)
    influence = np.linalg.solve(hessian, design.T)
    margins = Z_95 * np.sqrt(influence**2 @ variances)

    # If no chain of points won leads from one agent to another, the gap between them may be any size.
    bounded = np.isfinite(shortest_path(scored))
    rated = {anchor: Strength(0.0, 0.0, 0.0)}
    for rival, rating, margin in zip(rivals, (ELO * strengths).tolist(), (ELO * margins).tolist(), strict=True):
        low = rating - margin if bounded[rival, anchor] else None
        rated[rival] = Strength(rating, low, rating + margin if bounded[anchor, rival] else None)
    return rated


def _who_scored(meetings: Sequence[Meeting]) -> Vector:
    """`[a, b]` is 1 if `a` won or drew any fight against `b`."""
    agents = 1 + max(max(meeting.first, meeting.second) for meeting in meetings)
    scored = np.zeros((agents, agents))
    for first, second, tally in meetings:
        scored[first, second] += tally.overall.score > 0
        scored[second, first] += tally.overall.score < 1
    return np.sign(scored)


def _moments(tally: Tally) -> tuple[float, float]:
    score = tally.overall.score
    smoothed, variance = smoothed_moments(tally.outcomes, PAIR_SCORES, HALDANE)
    return score if 0 < score < 1 else smoothed, variance


def _fit(design: Vector, scores: Vector) -> tuple[Vector, Vector]:
    """The maximum-likelihood strengths, in log odds, and the loss's Hessian there."""

    def loss(strengths: Vector) -> float:
        gaps = design @ strengths
        return -float(scores @ log_expit(gaps) + (1 - scores) @ log_expit(-gaps))

    def gradient(strengths: Vector) -> Vector:
        return design.T @ (expit(design @ strengths) - scores)

    def hessian(strengths: Vector) -> Vector:
        gaps = design @ strengths
        return design.T * (expit(gaps) * expit(-gaps)) @ design

    start = np.zeros(design.shape[1])
    best = minimize(loss, start, method="trust-exact", jac=gradient, hess=hessian, options={"gtol": 1e-13}).x
    return best, hessian(best)

"""Each move's win chance and its standard error, by a random-effects model.

A move's chance is a level that all the moves share, plus the gain that the race found for it, plus an effect of its
own. That effect is what the race gets wrong: its rollouts are short, a script plays them, and it drops poor moves
early. The playouts measure the chance itself, with no bias but much noise. Together they fix the level, and each
move's own tell of its effect.
"""

from typing import NamedTuple

import numpy as np

from sparring.agents.advice.playouts import CRITIC_PLAYOUTS, Playouts
from sparring.envs.jit.arrays import Doubles

EFFECT_ERROR = 0.035
"""The standard deviation of the best move's effect, in an even fight."""
GAP_ERROR = 0.6
"""What is added to that for any other move, as a share of how far it trails."""
SURPRISE = 2.0
"""Playouts that are more standard errors than this from the race's figure show that the effect is a large one."""


class Chances(NamedTuple):
    chances: Doubles
    errors: Doubles
    effects: Doubles


def estimate_chances(gains: Doubles, played: Playouts, critic: float) -> Chances:
    """`gains` are on the scale of chances, over the move that the race found best."""
    counts, totals = played
    pooled, own = (totals.sum() + 1) / (counts.sum() + 2), totals / np.maximum(counts, 1)
    variance = np.maximum(pooled * (1 - pooled), own * (1 - own))  # Of one playout.
    noise = variance / np.maximum(counts, 1e-9)
    spread = EFFECT_ERROR**2 * 4 * pooled * (1 - pooled) + (GAP_ERROR * gains) ** 2

    def fit_level() -> tuple[float, float]:
        weights = np.append(1 / (spread + noise), CRITIC_PLAYOUTS / 0.25)
        return np.average(np.append(own - gains, critic), weights=weights), 1 / weights.sum()

    spread = np.maximum(spread, (own - gains - fit_level()[0]) ** 2 - SURPRISE**2 * noise)
    level, level_variance = fit_level()
    trust = spread / (spread + noise)
    effects = trust * (own - gains - level)
    errors = np.sqrt((1 - trust) * spread + (1 - trust) ** 2 * level_variance)
    return Chances(np.clip(level + gains + effects, 0, 1), errors, effects)

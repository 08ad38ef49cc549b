"""Scores a policy as its run trains it: on its side, and by its reward."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sparring.agents.arena.matches import match
from sparring.agents.arena.tally import FIGHT_SCORES, RESULTS, Z_95, estimate
from sparring.agents.batched import BatchedAgent
from sparring.agents.registry import AgentSource, agent
from sparring.envs.battle.batch import Pool
from sparring.envs.rl.episodes import Episodes
from sparring.training.runs.run import Run

FIGHTS_AT_ONCE = 2048


def evaluate(
    run: Run, pool: Pool, learner: AgentSource, rival: AgentSource, fights: int, seed: int, workers: int | None
) -> dict[str, Any]:
    """The score, its interval, the share of draws and the fights. With a reward, also its mean and that interval."""
    if run.side is None and run.recipe.reward is None:
        played = match(pool, learner, rival, fights=fights, seed=seed, workers=workers)
        return {field: getattr(played, field) for field in ("score", "interval", "draws", "fights")}
    outcomes, returns = map(np.concatenate, zip(*_episodes(run, pool, learner, rival, fights, seed), strict=True))
    counts = np.bincount(outcomes + 1, minlength=RESULTS)
    result = estimate(counts, FIGHT_SCORES)._asdict() | {"draws": float(np.mean(outcomes == 0)), "fights": fights}
    mean, margin = float(returns.mean()), Z_95 * float(returns.std(ddof=1)) / fights**0.5
    return result | ({"reward": mean, "reward_interval": (mean - margin, mean + margin)} if run.recipe.reward else {})


def _episodes(
    run: Run, pool: Pool, learner: AgentSource, rival: AgentSource, fights: int, seed: int
) -> Iterator[tuple[NDArray[Any], NDArray[Any]]]:
    """Outcomes and returns. Only each row's first episode counts, or the short ones would count too often."""
    random, player = np.random.default_rng(seed), BatchedAgent(agent(learner, seed), pool.ruleset)
    for first in range(0, fights, FIGHTS_AT_ONCE):
        size, side = min(FIGHTS_AT_ONCE, fights - first), "random" if run.side is None else run.side
        episodes = Episodes(pool, size, [partial(agent, rival)], side=side, reward=run.recipe.reward)
        episodes.reset(random.integers(2**63, size=size).tolist())
        outcomes, returns, rows = np.zeros(size, np.int8), np.zeros(size), np.arange(size)
        while len(rows):
            episodes.actions[rows] = player.act(episodes.batch, rows, int(random.integers(2**63)))
            episodes.step()
            outcomes[rows], returns[rows] = episodes.outcomes[rows], returns[rows] + episodes.rewards[rows]
            rows = rows[~episodes.done[rows]]
        yield outcomes, returns

"""Whom the learner meets: its current self, snapshots of its past, and fixed agents."""

from collections import deque
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from sparring.agents.batched import BatchedAgent
from sparring.agents.defaults import first_able
from sparring.agents.neural.network import NetworkAgent
from sparring.agents.neural.weights import Weights
from sparring.agents.registry import agent
from sparring.envs.battle.agent import Agent
from sparring.envs.battle.batch import Pool
from sparring.envs.jit.arrays import Floats2D, Integers
from sparring.envs.rl.episodes import Episodes
from sparring.envs.rl.reward import Reward
from sparring.training.recipe import Opponents
from sparring.training.sb3.vec_env import FightVecEnv


class LeagueEnv(FightVecEnv):
    """Each fight draws an opponent by its share, and the learner's side unless that is given. It keeps the scores."""

    def __init__(
        self,
        pool: Pool,
        size: int,
        opponents: Sequence[Agent],
        shares: Sequence[float],
        side: int | None = None,
        reward: Reward | None = None,
    ) -> None:
        makers, taken = [partial(_same_agent, opponent) for opponent in opponents], "random" if side is None else side
        self.episodes = Episodes(pool, size, makers, shares, side=taken, reward=reward, strict=True)
        self.pool, self.batch, self.rows = pool, self.episodes.batch, np.arange(size)
        self._random = np.random.default_rng()
        self._fights, self._points = np.zeros(len(opponents)), np.zeros(len(opponents))
        super().__init__(self.episodes)

    def seed(self, seed: int | None = None) -> Sequence[int | None]:
        self._random = np.random.default_rng(seed)
        return super().seed(int(self._random.integers(2**62)))  # Runs with the seeds 0 and 1 then share no row.

    def _infos(self, observations: Floats2D) -> list[dict[str, Any]]:
        episodes, dones = self.episodes, self.episodes.done
        np.add.at(self._fights, episodes.drawn[dones], 1)
        np.add.at(self._points, episodes.drawn[dones], (episodes.outcomes[dones] + 1) / 2)
        return [{}] * self.num_envs  # Nothing reads them, since every fight ends by a rule.

    def actions_of(self, agent: BatchedAgent) -> Integers:
        """What another agent would do in the learner's place."""
        return agent.act(self.batch, self.rows, int(self._random.integers(2**63)))

    def take_scores(self) -> dict[str, float]:
        """The learner's score against each name, over the fights that ended since the last call."""
        names = np.array([opponent.name for opponent in self.episodes.opponents])
        scores = {
            str(name): float(self._points[names == name].sum() / self._fights[names == name].sum())
            for name in np.unique(names[self._fights > 0])
        }
        self._fights[:] = self._points[:] = 0
        return scores


def _same_agent(agent: Agent, seed: int) -> Agent:
    return agent


class League:
    """Owns the env, and keeps its past and current selves up to date. A `rival` takes the place of everyone."""

    def __init__(
        self,
        pool: Pool,
        size: int,
        settings: Opponents,
        rival: Agent | None,
        seed: int,
        side: int | None = None,
        reward: Reward | None = None,
    ) -> None:
        self.settings = settings
        self.snapshots: deque[Weights] = deque(maxlen=settings.snapshots)
        fixed = [(rival, 1.0)] if rival else [(agent(name, seed), share) for name, share in settings.scripts.items()]
        learnt = [] if rival else [settings.current, *[settings.past / settings.snapshots] * settings.snapshots]
        if learnt and side is not None:
            # A learner that keeps to one side never learns the other, so its selves would be poor opponents.
            fixed, learnt = [*fixed, (agent(first_able(pool.ruleset, "trained", "tactician"), seed), sum(learnt))], []
        self.fixed, self._networks = fixed, len(learnt)
        # Until there is a network, random play stands in for it.
        opponents = [agent("random", seed) for _ in learnt] + [opponent for opponent, _ in fixed]
        self.env = LeagueEnv(pool, size, opponents, learnt + [share for _, share in fixed], side, reward)

    def begin(self, current: Weights, snapshots: Sequence[Weights] = ()) -> None:
        self.snapshots.extend(snapshots)
        self._refresh(current, past_too=True)

    def update(self, current: Weights, updates: int) -> None:
        due = bool(self._networks) and updates % self.settings.snapshot_every == 0
        if due:
            self.snapshots.append(current)
        self._refresh(current, past_too=due)

    def _refresh(self, current: Weights, past_too: bool) -> None:
        past = self.snapshots or [current]
        for index in range(self._networks if past_too else min(self._networks, 1)):
            name, weights = ("past", past[index % len(past)]) if index else ("current", current)
            self.env.episodes.set_opponent(index, NetworkAgent(name, weights, temperature=1.0, seed=0))

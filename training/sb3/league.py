"""Whom the learner meets: its current self, snapshots of its past, and fixed agents."""

from collections import deque
from collections.abc import Sequence

from sparring.agents.neural.network import NetworkAgent
from sparring.agents.neural.weights import Weights
from sparring.agents.registry import agent
from sparring.envs.battle.agent import Agent
from sparring.envs.battle.batch import Pool
from sparring.training.recipe import Opponents
from sparring.training.sb3.vec_env import LeagueEnv


class League:
    """Owns the env, and keeps its past and current selves up to date. A `rival` takes the place of everyone."""

    def __init__(self, pool: Pool, size: int, settings: Opponents, rival: Agent | None, seed: int) -> None:
        self.settings = settings
        self.snapshots: deque[Weights] = deque(maxlen=settings.snapshots)
        fixed = [(rival, 1.0)] if rival else [(agent(name, seed), share) for name, share in settings.scripts.items()]
        past = [settings.past / settings.snapshots] * settings.snapshots
        learnt = [] if rival else [settings.current, *past]
        self._networks = len(learnt)
        # Until there is a network, random play stands in for it.
        opponents = [agent("random", seed) for _ in learnt] + [opponent for opponent, _ in fixed]
        self.env = LeagueEnv(pool, size, opponents, learnt + [share for _, share in fixed])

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

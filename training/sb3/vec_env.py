"""The envs' compiled step as an SB3 VecEnv. A row holds one side's decisions: the opponent moves inside `step`."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn

from sparring.agents.batched import BatchedAgent
from sparring.envs.battle.agent import Agent
from sparring.envs.battle.batch import Pool
from sparring.envs.jit.arrays import Bytes, Floats, Floats2D, Integers
from sparring.envs.rl.episodes import Episodes
from sparring.envs.rl.spaces import observation_space


class LeagueEnv(VecEnv):
    """Each fight draws the learner's side, and an opponent by its share. An illegal action raises.

    A fight that ends is replaced in the same step. It always ends by a rule, so there is no
    truncation and no use for a terminal observation.
    """

    render_mode = None

    def __init__(self, pool: Pool, size: int, opponents: Sequence[Agent], shares: Sequence[float]) -> None:
        makers = [partial(_same_agent, opponent) for opponent in opponents]
        self.episodes = Episodes(pool, size, makers, shares, side="random", strict=True)
        self.pool, self.batch, self.rows = pool, self.episodes.batch, np.arange(size)
        self._random = np.random.default_rng()
        self._fights, self._points = np.zeros(len(opponents)), np.zeros(len(opponents))
        self.num_envs = size  # The base class asks for attributes before it stores this.
        super().__init__(size, observation_space(self.episodes), spaces.Discrete(pool.action_count))

    def reset(self) -> Floats2D:
        if self._seeds[0] is not None:
            self._random = np.random.default_rng(self._seeds[0])
        self._reset_seeds()
        return self._observed(*self.episodes.reset(self._random.integers(2**63, size=self.num_envs).tolist()))

    def step_async(self, actions: NDArray[Any]) -> None:
        self.episodes.actions[:] = actions.reshape(self.num_envs)

    def step_wait(self) -> VecEnvStepReturn:
        episodes = self.episodes
        observations, masks = episodes.step()
        rewards, dones = episodes.rewards.astype(np.float32), episodes.over.copy()
        np.add.at(self._fights, episodes.slots["opponent"][dones], 1)
        np.add.at(self._points, episodes.slots["opponent"][dones], (episodes.outcomes[dones] + 1) / 2)
        episodes.reset_finished(observations, masks)
        # A dict for each row would keep the garbage collector busy, and there is nothing to put in them.
        return self._observed(observations, masks), rewards, dones, [{}] * self.num_envs

    def action_masks(self) -> NDArray[np.bool_]:
        return self._masks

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

    def _observed(self, observations: Floats, masks: Bytes) -> Floats2D:
        self._masks = masks.view(np.bool_).reshape(self.num_envs, -1)
        return observations.reshape(self.num_envs, -1)

    def env_method(self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any) -> list[Any]:
        """Call a method that answers for all rows at once, as `action_masks` does."""
        answers = list(getattr(self, method_name)(*args, **kwargs))
        return answers if indices is None else [answers[row] for row in self._get_indices(indices)]

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name)] * len(list(self._get_indices(indices)))

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        setattr(self, attr_name, value)

    def env_is_wrapped(self, wrapper_class: Any, indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def close(self) -> None:
        pass


def _same_agent(agent: Agent, seed: int) -> Agent:
    return agent

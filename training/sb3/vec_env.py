"""The envs' compiled step as a Stable-Baselines3 VecEnv."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn

from sparring.agents.defaults import first_able
from sparring.agents.registry import agent
from sparring.envs.battle.batch import Pool
from sparring.envs.battle.battle import checked_seed
from sparring.envs.battle.sources import Source
from sparring.envs.core.errors import SparringError
from sparring.envs.jit.arrays import Bytes, Floats, Floats2D
from sparring.envs.rl.episodes import Episodes
from sparring.envs.rl.gym_env import FightEnv, Opponents
from sparring.envs.rl.options import opponents_for
from sparring.envs.rl.rendering import rendered
from sparring.envs.rl.views import ManyFights, observation_space

MOST_IMAGES = 4
"""Stable-Baselines3 tiles an image for each env, which for a thousand would take gigabytes."""


class FightVecEnv(ManyFights, VecEnv):
    """As in any VecEnv, an episode that ends is replaced in the same step."""

    def __init__(self, episodes: Episodes) -> None:
        self._episodes, self.render_mode = episodes, episodes.options.render_mode
        self.num_envs = len(episodes.slots)  # The base class asks for attributes before it stores this.
        super().__init__(self.num_envs, observation_space(episodes), spaces.Discrete(episodes.spaces.action_count))
        self.metadata["render_fps"] = FightEnv.metadata["render_fps"]

    def reset(self) -> Floats2D:
        seeds = [None if seed is None and self._episodes.started else checked_seed(seed) for seed in self._seeds]
        states = [options.get("state") for options in self._options]
        self._reset_seeds()
        self._reset_options()
        return self._observed(*self._episodes.reset(seeds, {"state": states}))

    def step_async(self, actions: NDArray[Any]) -> None:
        self._episodes.set_actions(actions)

    def step_wait(self) -> VecEnvStepReturn:
        episodes = self._episodes
        observations, masks = episodes.step()
        rewards, dones = episodes.rewards.astype(np.float32), episodes.done.copy()
        infos = self._infos(observations.reshape(self.num_envs, -1))
        episodes.reset_finished(observations, masks)
        return self._observed(observations, masks), rewards, dones, infos

    def _infos(self, observations: Floats2D) -> list[dict[str, Any]]:
        """Most are empty, since filling a dict costs as much as playing a step."""
        episodes, rows = self._episodes, np.flatnonzero(self._episodes.done)
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        endings = (array[rows].tolist() for array in (episodes.over, episodes.outcomes, episodes.drawn))
        for row, last, over, outcome, opponent in zip(rows.tolist(), observations[rows], *endings, strict=True):
            infos[row] = {"terminal_observation": last, "TimeLimit.truncated": not over, "is_success": outcome > 0}
            infos[row] |= {"outcome": outcome, "opponent": opponent} if over else {}
        for row in np.flatnonzero(episodes.replaced):
            infos[row]["illegal_action"] = True
            episodes.warn_once()
        return infos

    def _observed(self, observations: Floats, masks: Bytes) -> Floats2D:
        self._masks = masks.view(np.bool_).reshape(self.num_envs, -1)
        return observations.reshape(self.num_envs, -1)

    def action_masks(self) -> NDArray[np.bool_]:
        self._episodes.require_start()
        return self._masks

    def get_images(self) -> Sequence[Any]:
        return [rendered(self._episodes, row) for row in range(min(self.num_envs, MOST_IMAGES))]

    def env_method(self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any) -> list[Any]:
        """Call `render`, or a method that answers for all rows at once, as `action_masks` does."""
        if method_name == "render":
            return [rendered(self._episodes, row) for row in self._get_indices(indices)]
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


def sb3_env(
    encounter: Source | Sequence[Source],
    num_envs: int = 64,
    *,
    version: int = 0,
    slots: int | None = None,
    **options: Any,
) -> FightVecEnv:
    """A VecEnv that steps all its fights in one compiled call. It takes the vector env's options."""
    pool = Pool(encounter, slots)
    opponent: Opponents = options.pop("opponent", first_able(pool.ruleset, "tactician"))
    if opponent is None:
        raise SparringError(
            "sb3_env needs an opponent, since Stable-Baselines3 takes each row's steps for one player's. "
            "For self-play, use gymnasium.make_vec(..., opponent=None), or name an exported policy."
        )
    return FightVecEnv(Episodes(pool, num_envs, opponents_for(opponent, agent), version=version, **options))

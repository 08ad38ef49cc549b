"""The Gymnasium vector env: every fight is stepped by one compiled call."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from sparring.envs.battle.battle import checked_seed
from sparring.envs.battle.sources import Source
from sparring.envs.core.errors import SparringError, quoted
from sparring.envs.rl.episodes import Episodes, Masks, Observations, ResetNeeded
from sparring.envs.rl.gym_env import FightEnv, FindsAgents, Opponents
from sparring.envs.rl.options import opponents_for, pool_for
from sparring.envs.rl.rendering import rendered
from sparring.envs.rl.views import ManyFights, observation_space

Flags: TypeAlias = NDArray[np.bool_]


class FightVectorEnv(ManyFights, FindsAgents, VectorEnv[Observations, Any, Any]):
    """Takes the options of `FightEnv`, and `num_threads` and `max_episode_steps`.

    With the seed `s`, row `i` plays as a `FightEnv` with the seed `s + i`.
    """

    metadata = FightEnv.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        ruleset: str,
        num_envs: int = 1,
        encounter: Source | Sequence[Source] | None = None,
        opponent: Opponents = "tactician",
        *,
        version: int = 0,
        slots: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **options: Any,
    ) -> None:
        try:
            self.autoreset_mode = AutoresetMode(autoreset_mode)
        except ValueError:
            modes = ", ".join(repr(mode.value) for mode in AutoresetMode)
            problem = f"autoreset_mode is an AutoresetMode or one of {modes}, not {quoted(autoreset_mode)}."
            raise SparringError(problem) from None
        pool, opponents = pool_for(ruleset, encounter, slots), opponents_for(opponent, self.find_agent)
        self._episodes = Episodes(pool, num_envs, opponents, version=version, **options)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        self.num_envs, self.render_mode = int(num_envs), self._episodes.options.render_mode
        self.single_observation_space = observation_space(self._episodes)
        self.single_action_space = Discrete(self._episodes.spaces.action_count)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._every_row = np.ones(self.num_envs, np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        """`seed` and the option `state` may be lists, with one for each row. `reset_mask` resets only some rows."""
        rows = (options or {}).get("reset_mask")
        if rows is not None:
            self._episodes.require_start()
            rows = np.asarray(rows)
            if rows.shape != (self.num_envs,) or rows.dtype != np.bool_:
                raise SparringError(f"reset_mask is an array of {self.num_envs} booleans.")
        observations, masks = self._episodes.reset(self._seeds(seed), options, rows)
        if self.render_mode == "human":
            self.render()
        return observations.reshape(self.num_envs, -1), self._info(self._every_row, **self._shown(masks))

    def _seeds(self, seed: Any) -> list[int | None]:
        seeds: list[int | None]
        if isinstance(seed, list | tuple | np.ndarray):
            if len(seed) != self.num_envs:
                raise SparringError(f"Give one seed, or one for each of the {self.num_envs} envs, not {len(seed)}.")
            seeds = [None if each is None else checked_seed(each) for each in seed]
        elif seed is None:
            seeds = [None] * self.num_envs
        else:
            first = checked_seed(seed)
            seeds = [(first + row) % 2**63 for row in range(self.num_envs)]
            super().reset(seed=int(seed))
        if self._episodes.started:
            return seeds
        fresh = self.np_random.integers(np.iinfo(np.int64).max, size=self.num_envs).tolist()
        return [drawn if given is None else given for given, drawn in zip(seeds, fresh, strict=True)]

    def step(self, actions: ArrayLike) -> tuple[Observations, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        episodes = self._episodes
        if self.autoreset_mode is AutoresetMode.DISABLED and episodes.done.any():
            row = episodes.done.argmax()
            raise ResetNeeded(f"The episode of env {row} has ended. Call reset(options={{'reset_mask': ...}}) first.")
        episodes.set_actions(actions)
        observations, masks = episodes.step()
        rewards, over, truncated = episodes.rewards.copy(), episodes.over.copy(), episodes.truncated.copy()
        info = self._info(self._every_row, **self._shown(masks), illegal_action=episodes.replaced.copy())
        info |= self._info(over, outcome=episodes.outcomes.astype(np.int64), opponent=episodes.drawn.astype(np.int64))
        if not episodes.opponents:
            info |= self._info(self._every_row, rewards=episodes.slots["rewards"].copy())
        if info["illegal_action"].any():
            episodes.warn_once()
        if self.render_mode == "human":
            self.render()
        if self.autoreset_mode is AutoresetMode.SAME_STEP and episodes.done.any():
            info |= self._final(observations, info)
            episodes.reset_finished(observations, masks)
            info |= self._shown(masks)
        return observations.reshape(self.num_envs, -1), rewards, over, truncated, info

    def _shown(self, masks: Masks) -> dict[str, Any]:
        return {"action_mask": masks.reshape(self.num_envs, -1), "side": self._episodes.sides.astype(np.int64)}

    @staticmethod
    def _info(rows: Flags, **values: Any) -> dict[str, Any]:
        """Gymnasium wants beside each key the rows for which it holds."""
        return values | {f"_{key}": rows.copy() for key in values}

    def _final(self, observations: Observations, info: dict[str, Any]) -> dict[str, Any]:
        """The last step of the episodes that have ended, before their arrays are written over."""
        done, final = self._episodes.done, np.full(self.num_envs, None, object)
        final[done] = np.fromiter(observations.reshape(self.num_envs, -1)[done], object)
        final_info = {key: value & done if key[0] == "_" else value.copy() for key, value in info.items()}
        return self._info(done, final_obs=final, final_info=final_info)

    def action_masks(self) -> Masks:
        return self._episodes.masks().reshape(self.num_envs, -1)

    def render(self) -> Any:
        frames = tuple(rendered(self._episodes, row) for row in range(self.num_envs))
        return frames if self.render_mode in ("ansi", "rgb_array") else None

"""The Gymnasium vector env: every fight is stepped by one compiled call."""

from collections.abc import Sequence
from functools import partial
from numbers import Integral
from typing import Any

import numpy as np
from gymnasium.spaces import Discrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from sparring.envs.battle.battle import Battle, checked_seed
from sparring.envs.battle.sources import Source
from sparring.envs.core.errors import IllegalMove, SparringError
from sparring.envs.rl.episodes import Episodes, Masks, Observations, Side, pool_for
from sparring.envs.rl.gym_env import FightEnv, FindsAgents, Opponent, shown
from sparring.envs.rl.spaces import SpaceNames, observation_space

MAX_ENVS = 65_536


class FightVectorEnv(SpaceNames, FindsAgents, VectorEnv[Observations, Any, Any]):
    """Takes the options of `FightEnv`. With the seed `s`, row `i` plays as a `FightEnv` with the seed `s + i`.

    The step after a fight's last ignores that row's action, and returns the start of its next fight.
    """

    metadata = FightEnv.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        ruleset: str,
        num_envs: int = 1,
        encounter: Source | Sequence[Source] | None = None,
        opponent: Opponent = "tactician",
        *,
        version: int = 0,
        side: Side = 0,
        strict: bool = False,
        shaping: float = 0.0,
        gamma: float = 1.0,
        render_mode: str | None = None,
    ) -> None:
        if not isinstance(num_envs, Integral) or not 1 <= num_envs <= MAX_ENVS:
            raise SparringError(f"num_envs is a whole number from 1 to {MAX_ENVS:,}, not {num_envs!r}.")
        pool, make_opponent = pool_for(ruleset, encounter), partial(self.find_agent, opponent)
        self._episodes = Episodes(
            pool,
            num_envs,
            [make_opponent],
            version=version,
            side=side,
            strict=strict,
            shaping=shaping,
            gamma=gamma,
            render_mode=render_mode,
        )
        self.num_envs, self.render_mode = int(num_envs), render_mode
        self.single_observation_space = observation_space(self._episodes)
        self.single_action_space = Discrete(self._episodes.spaces.action_count)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def battle_at(self, row: int) -> Battle:
        """A copy of one row's fight as it stands."""
        return self._episodes.batch.battle(self._checked(row))

    @property
    def sides(self) -> NDArray[np.int64]:
        """The learner's side in each row's fight."""
        self._episodes.require_start()
        return self._episodes.slots["side"].astype(np.int64)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        """`seed` may be a list, with one for each row. `options={"reset_mask": flags}` resets only some rows."""
        rows = (options or {}).get("reset_mask")
        if rows is not None:
            self._episodes.require_start()
            rows = np.asarray(rows)
            if rows.shape != (self.num_envs,) or rows.dtype != np.bool_:
                raise SparringError(f"reset_mask is an array of {self.num_envs} booleans.")
        return self._returned(*self._episodes.reset(self._seeds(seed), rows))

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

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observations, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]:
        episodes, actions = self._episodes, np.asarray(actions)
        if actions.shape != (self.num_envs,) or actions.dtype.kind not in "iu":
            raise IllegalMove(
                f"Give {self.num_envs} whole numbers as actions, not {actions.dtype} of the shape {actions.shape}."
            )
        episodes.actions[:] = actions
        observations, info = self._returned(*episodes.step())
        over, replaced = episodes.over.copy(), episodes.replaced.copy()
        info["illegal_action"], info["_illegal_action"] = replaced, np.ones(self.num_envs, np.bool_)
        info["outcome"], info["_outcome"] = episodes.outcomes.astype(np.int64), over.copy()
        if replaced.any():
            episodes.warn_once()
        return observations, episodes.rewards.copy(), over, np.zeros(self.num_envs, np.bool_), info

    def _returned(self, observations: Observations, masks: Masks) -> tuple[Observations, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": masks.reshape(self.num_envs, -1), "_action_mask": np.ones(self.num_envs, np.bool_)}
        return observations.reshape(self.num_envs, -1), info

    def action_masks(self) -> Masks:
        return self._episodes.masks().reshape(self.num_envs, -1)

    def render(self) -> Any:
        frames = tuple(shown(self._episodes, self.render_mode, row) for row in range(self.num_envs))
        return frames if self.render_mode == "ansi" else None

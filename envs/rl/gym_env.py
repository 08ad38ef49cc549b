"""The Gymnasium env: the learner plays one side, and an agent the other."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from os import PathLike
from typing import Any, SupportsIndex, TypeAlias

import gymnasium
import numpy as np

from sparring.envs.battle.agent import Agent
from sparring.envs.battle.battle import Battle, checked_seed
from sparring.envs.battle.sources import Source
from sparring.envs.rl.episodes import RENDER_MODES, Episodes, Masks, Observations, ResetNeeded, Side, pool_for
from sparring.envs.rl.spaces import SpaceNames, checked_action, observation_space

Opponent: TypeAlias = str | PathLike[str] | Agent


class FindsAgents(ABC):
    @staticmethod
    @abstractmethod
    def find_agent(opponent: Any, seed: int, /) -> Agent:
        """Envs know no agent by name. `sparring.environments` supplies this."""


class FightEnv(SpaceNames, FindsAgents, gymnasium.Env[Observations, SupportsIndex]):
    """One step is one decision of the learner's side: a turn, a reaction or a choice.

    The reward is +1, -1 or 0 at the end. `shaping` adds `shaping * (gamma * lead' - lead)` at each step.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012  As Gymnasium declares it.

    def __init__(
        self,
        ruleset: str,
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
        pool, make_opponent = pool_for(ruleset, encounter), partial(self.find_agent, opponent)
        self._episodes = Episodes(
            pool,
            1,
            [make_opponent],
            version=version,
            side=side,
            strict=strict,
            shaping=shaping,
            gamma=gamma,
            render_mode=render_mode,
        )
        self.render_mode = render_mode
        self.observation_space = observation_space(self._episodes)
        self.action_space = gymnasium.spaces.Discrete(self._episodes.spaces.action_count)

    @property
    def battle(self) -> Battle:
        """A copy of the fight as it stands."""
        return self._episodes.batch.battle(self._checked(0))

    @property
    def side(self) -> int:
        """The learner's side in this fight."""
        return int(self._episodes.slots["side"][self._checked(0)])

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        seeds = None
        if seed is not None:
            seeds = [checked_seed(seed)]
            super().reset(seed=int(seed))
        elif not self._episodes.started:
            seeds = [int(self.np_random.integers(np.iinfo(np.int64).max))]
        observation, mask = self._episodes.reset(seeds)
        if self.render_mode == "human":
            self.render()
        return observation, {"action_mask": mask}

    def step(self, action: SupportsIndex) -> tuple[Observations, float, bool, bool, dict[str, Any]]:
        episodes = self._episodes
        if episodes.over.item(0):
            raise ResetNeeded("The fight is over. Call reset() for the next.")
        episodes.actions[0] = checked_action(action, episodes.spaces.action_count)
        observation, mask = episodes.step()
        over, replaced = episodes.over.item(0), episodes.replaced.item(0)
        info = {"action_mask": mask, "illegal_action": replaced}
        if over:
            info["outcome"] = episodes.outcomes.item(0)
        if replaced:
            episodes.warn_once()
        if self.render_mode == "human":
            self.render()
        return observation, episodes.rewards.item(0), over, False, info

    def action_masks(self) -> Masks:
        return self._episodes.masks()

    def render(self) -> Any:
        """The narration since the learner last acted, and how the fight stands."""
        return shown(self._episodes, self.render_mode, 0)


def shown(episodes: Episodes, render_mode: str | None, row: int) -> str | None:
    if render_mode is None:
        gymnasium.logger.warn("There is nothing to render. Make the env with render_mode='ansi' or 'human'.")
    elif render_mode == "human":
        print(episodes.frame(row))
    return episodes.frame(row) if render_mode == "ansi" else None

"""The Gymnasium env: the learner plays one side, and an agent the other."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from os import PathLike
from typing import Any, SupportsIndex, TypeAlias

import gymnasium
import numpy as np

from sparring.envs.battle.actions import checked_action
from sparring.envs.battle.agent import Agent
from sparring.envs.battle.battle import checked_seed
from sparring.envs.battle.sources import Source
from sparring.envs.rl.episodes import Episodes, Masks, Observations, ResetNeeded
from sparring.envs.rl.options import RENDER_MODES, opponents_for, pool_for
from sparring.envs.rl.rendering import rendered
from sparring.envs.rl.views import OneFight, observation_space

Opponent: TypeAlias = str | PathLike[str] | Agent
Opponents: TypeAlias = Opponent | Sequence[Opponent] | None
"""One, a list from which each fight draws, or None for self-play."""


class FindsAgents(ABC):
    @staticmethod
    @abstractmethod
    def find_agent(opponent: Any, seed: int, /) -> Agent:
        """Envs know no agent by name. `sparring.environments` supplies this."""


class FightEnv(OneFight, FindsAgents, gymnasium.Env[Observations, SupportsIndex]):
    """One step is one decision of the learner's side: a turn, a reaction or a choice.

    The other options are `side`, `strict`, `reward`, `shaping`, `gamma` and `render_mode`.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012  As Gymnasium declares it.

    def __init__(
        self,
        ruleset: str,
        encounter: Source | Sequence[Source] | None = None,
        opponent: Opponents = "tactician",
        *,
        version: int = 0,
        slots: int | None = None,
        **options: Any,
    ) -> None:
        pool, opponents = pool_for(ruleset, encounter, slots), opponents_for(opponent, self.find_agent)
        self._episodes = Episodes(pool, 1, opponents, version=version, **options)
        self.render_mode = self._episodes.options.render_mode
        self.observation_space = observation_space(self._episodes)
        self.action_space = gymnasium.spaces.Discrete(self._episodes.spaces.action_count)

    @property
    def side(self) -> int:
        """The side whose view the last observation was."""
        return self._episodes.sides.item(self._checked(0))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        """`options={"state": saved}` starts this episode from a saved fight."""
        episodes, seeds = self._episodes, None
        if seed is not None:
            seeds = [checked_seed(seed)]
            super().reset(seed=int(seed))
        elif not episodes.started:
            seeds = [int(self.np_random.integers(np.iinfo(np.int64).max))]
        observation, mask = episodes.reset(seeds, options)
        if self.render_mode == "human":
            self.render()
        return observation, {"action_mask": mask, "side": episodes.sides.item(0)}

    def step(self, action: SupportsIndex) -> tuple[Observations, float, bool, bool, dict[str, Any]]:
        episodes = self._episodes
        if episodes.done.item(0):
            raise ResetNeeded("The fight is over. Call reset() for the next.")
        episodes.actions[0] = checked_action(action, episodes.spaces.action_count)
        observation, mask = episodes.step()
        over, truncated, replaced = False, False, episodes.replaced.item(0)
        info = {"action_mask": mask, "side": episodes.sides.item(0), "illegal_action": replaced}
        if episodes.done.item(0):
            over, truncated = episodes.over.item(0), episodes.truncated.item(0)
        if over:
            info["outcome"], info["opponent"] = episodes.outcomes.item(0), episodes.drawn.item(0)
        if not episodes.opponents:
            info["rewards"] = episodes.slots["rewards"][0].copy()
        if replaced:
            episodes.warn_once()
        if self.render_mode == "human":
            self.render()
        return observation, episodes.rewards.item(0), over, truncated, info

    def action_masks(self) -> Masks:
        return self._episodes.masks()

    def render(self) -> Any:
        return rendered(self._episodes, 0)

"""The PettingZoo env: one agent a side, and whoever owes the decision is selected."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from sparring.envs.battle.actions import checked_action
from sparring.envs.battle.batch import Pool
from sparring.envs.battle.battle import checked_seed
from sparring.envs.battle.sources import Source
from sparring.envs.core.errors import SparringError, suggest
from sparring.envs.rl.episodes import Episodes, Masks, Observations, ResetNeeded
from sparring.envs.rl.gym_env import FightEnv
from sparring.envs.rl.rendering import rendered
from sparring.envs.rl.views import OneFight, observation_space

AGENTS = ("side_0", "side_1")


class FightAECEnv(OneFight, AECEnv):
    """An agent may be selected many times in a row, and outside its fighters' turns."""

    def __init__(self, pool: Pool, version: int, **options: Any) -> None:
        super().__init__()
        self._episodes = Episodes(pool, 1, [], version=version, **options)
        action_count, name = self._episodes.spaces.action_count, f"sparring_{pool.ruleset.name}_v{version}"
        self.metadata = FightEnv.metadata | {"name": name, "is_parallelizable": False}
        self.render_mode = self._episodes.options.render_mode
        self.possible_agents = list(AGENTS)
        self.agents: list[str] = []
        self.action_spaces = {agent: spaces.Discrete(action_count) for agent in AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=observation_space(self._episodes), action_mask=spaces.Box(0, 1, (action_count,), np.int8)
            )
            for agent in AGENTS
        }
        self.state_space = observation_space(self._episodes, views=len(AGENTS))

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        seeds = None if seed is None and self._episodes.started else [checked_seed(seed)]
        _, mask = self._episodes.reset(seeds, options)
        self.agents = list(AGENTS)
        self.rewards, self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0), dict.fromkeys(AGENTS, 0.0)
        self.terminations, self.truncations = dict.fromkeys(AGENTS, False), dict.fromkeys(AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {"illegal_action": False} for agent in AGENTS}
        self._skip_agent_selection = None
        self._select(mask)

    def step(self, action: SupportsIndex | None) -> None:
        if not self.agents:
            raise ResetNeeded("There is no fight in progress. Call reset() first.")
        episodes, mover = self._episodes, self.agent_selection
        if self.terminations[mover] or self.truncations[mover]:
            # A wrapper may have stopped one side alone, and the other cannot go on without it.
            self.truncations.update({agent: True for agent in self.agents if not self.terminations[agent]})
            self._was_dead_step(action)
            return
        episodes.actions[0] = checked_action(action, episodes.spaces.action_count)  # type: ignore[arg-type]
        _, mask = episodes.step()
        self.rewards = dict(zip(AGENTS, episodes.slots["rewards"][0].tolist(), strict=True))
        self._cumulative_rewards[mover] = 0.0
        self._accumulate_rewards()
        if episodes.over[0]:
            self.terminations = dict.fromkeys(AGENTS, True)
        if episodes.truncated[0]:
            self.truncations = dict.fromkeys(AGENTS, True)
        self.infos[mover] = {"illegal_action": episodes.replaced.item(0)}
        self._select(mask)
        if episodes.replaced[0]:
            episodes.warn_once()

    def _select(self, mask: Masks) -> None:
        self.agent_selection: str = AGENTS[self._episodes.batch.deciding_sides()[0]]
        self.infos = {agent: self.infos[agent] | {"action_mask": self._own(agent, mask)} for agent in AGENTS}
        if self.render_mode == "human":
            self.render()

    def _own(self, agent: str, mask: Masks) -> Masks:
        """An agent that owes no decision has no legal action."""
        return mask if agent == self.agent_selection and not self._episodes.over[0] else np.zeros_like(mask)

    def observe(self, agent: str) -> dict[str, Any]:
        if agent not in AGENTS:
            raise SparringError(f"There is no agent {agent!r}. {suggest(agent, AGENTS)}")
        observation, mask = self._episodes.observe_side(self._checked(0), AGENTS.index(agent))
        return {"observation": observation, "action_mask": self._own(agent, mask)}

    def state(self) -> Observations:
        """Side 0's observation, and then side 1's."""
        return np.concatenate([self.observe(agent)["observation"] for agent in AGENTS])

    def action_masks(self) -> Masks:
        """The mask of the selected agent."""
        mask = self._episodes.masks()
        return self._own(self.agent_selection, mask)

    def render(self) -> Any:
        return rendered(self._episodes, 0)

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants this of an env that renders."""


def aec_env(
    encounter: Source | Sequence[Source],
    *,
    version: int = 0,
    slots: int | None = None,
    strict: bool = True,
    **options: Any,
) -> FightAECEnv:
    """A PettingZoo env for an encounter of any ruleset, with the agents `side_0` and `side_1`.

    The other options are `reward`, `shaping`, `gamma`, `max_episode_steps` and `render_mode`.
    """
    return FightAECEnv(Pool(encounter, slots), version, strict=strict, **options)

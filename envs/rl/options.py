"""The options that every env takes, checked."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import Any, Literal, TypeAlias

from sparring.envs.battle.agent import Agent
from sparring.envs.battle.batch import Pool
from sparring.envs.battle.battle import Battle
from sparring.envs.battle.sources import Source, load_encounter
from sparring.envs.core.errors import SparringError, checked_count, quoted
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.rl.reward import RewardSource

Side: TypeAlias = Literal[0, 1, "random"]
MakeAgent: TypeAlias = Callable[[int], Agent]
"""Gives an agent for a seed."""

RENDER_MODES = ["ansi", "human", "rgb_array"]
MAX_ENVS = 65_536
MAX_THREADS = 256


@dataclass(frozen=True)
class Options:
    """docs/envs.md explains each."""

    version: int | None = None
    side: Side = 0
    strict: bool = False
    reward: RewardSource | Sequence[RewardSource] = None
    shaping: float = 0.0
    gamma: float = 1.0
    max_episode_steps: int | None = None
    num_threads: int = 1
    render_mode: str | None = None

    def __post_init__(self) -> None:
        if self.side not in (0, 1, "random"):
            raise SparringError(f"side is 0, 1 or 'random', not {self.side!r}.")
        if self.render_mode not in (None, *RENDER_MODES):
            raise SparringError(f"render_mode is None, 'ansi', 'human' or 'rgb_array', not {self.render_mode!r}.")
        for name, most in (("shaping", 1000), ("gamma", 1)):
            value = getattr(self, name)
            if not isinstance(value, Real) or not math.isfinite(value) or not 0 <= float(value) <= most:
                raise SparringError(f"{name} is a number from 0 to {most:g}, not {value!r}.")
        checked_count("num_threads", self.num_threads, MAX_THREADS)
        if self.max_episode_steps is not None:
            checked_count("max_episode_steps", self.max_episode_steps, 10**18)


def pool_for(ruleset: str, encounter: Source | Sequence[Source] | None, slots: int | None) -> Pool:
    pool = Pool(f"{ruleset}/duel" if encounter is None else encounter, slots)
    if pool.ruleset.name != ruleset:
        raise SparringError(
            f"{pool.encounters[0].origin} is a fight of the {pool.ruleset.name} ruleset, not of {ruleset}. "
            f"Make sparring/{pool.ruleset.name.title()} instead."
        )
    return pool


def opponents_for(opponent: object, find_agent: Callable[[Any, int], Agent]) -> list[MakeAgent]:
    """From one opponent, a list to draw from, or None for self-play."""
    if not isinstance(opponent, list | tuple):
        return [] if opponent is None else [partial(find_agent, opponent)]
    if not opponent or any(each is None for each in opponent):
        raise SparringError("A list of opponents needs one or more agents. For self-play, give opponent=None alone.")
    return [partial(find_agent, each) for each in opponent]


def states_in(options: Mapping[str, Any] | None, pool: Pool, rows: int) -> list[Encounter | None]:
    """Each row's start, from the options of `reset`: one state for all, or a list with a state or None for each."""
    given = (options or {}).get("state")
    if not isinstance(given, list | tuple):
        return [] if given is None else [_fitting(given, pool)] * rows
    if len(given) != rows:
        raise SparringError(f"Give one state, or one for each of the {rows} envs, not {len(given)}.")
    return [None if state is None else _fitting(state, pool) for state in given]


def _fitting(state: Source | Battle, pool: Pool) -> Encounter:
    encounter = load_encounter(state.to_dict() if isinstance(state, Battle) else state)
    fighters = len(encounter.ids)
    if encounter.ruleset is not pool.ruleset:
        problem = f"is a fight of {encounter.ruleset.name}, and this env plays {pool.ruleset.name}."
    elif fighters > pool.slots:
        problem = f"has {fighters} fighters, and this env has {pool.slots} slots. Make the env with slots={fighters}."
    elif encounter.spec.winner is not None or getattr(encounter.spec, "over", False):
        problem = "is a fight that is over. Give one that is still going on."
    else:
        return encounter
    raise SparringError(f"The state {'' if isinstance(state, Mapping | Battle) else f'{quoted(str(state))} '}{problem}")

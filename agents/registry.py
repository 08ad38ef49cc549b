"""Finds an agent by its name."""

from collections.abc import Callable

from sparring.agents.compiled import RandomAgent, ScriptedAgent
from sparring.envs.core.agent import Agent
from sparring.envs.core.errors import SparringError, suggest

BUILT_IN: dict[str, Callable[[str, int | None], Agent]] = {
    "random": RandomAgent,
    "greedy": ScriptedAgent,
    "tactician": ScriptedAgent,
}


def agent(name: str | Agent, seed: int | None = None) -> Agent:
    """A built-in agent by name."""
    if isinstance(name, Agent):
        return name
    if name not in BUILT_IN:
        raise SparringError(f"There is no agent {name!r}. {suggest(name, BUILT_IN)}")
    return BUILT_IN[name](name, seed)

"""Finds an agent by its name."""

import os
import pkgutil
from typing import Protocol, TypeAlias

from sparring.agents.user_agent import UserAgent, find_class
from sparring.envs.battle.agent import Agent
from sparring.envs.battle.battle import Battle, checked_seed
from sparring.envs.battle.moves import Move
from sparring.envs.core.errors import SparringError, suggest

BUILT_IN = {
    "random": "sparring.agents.compiled:RandomAgent",
    "greedy": "sparring.agents.compiled:ScriptedAgent",
    "tactician": "sparring.agents.compiled:ScriptedAgent",
    "search": "sparring.agents.search.monte_carlo:SearchAgent",
    "trained": "sparring.agents.advice.advice:trained_adviser",
    "expert": "sparring.agents.advice.advice:ExpertAdviser",
}
"""Imported on first use, and called as `(name, seed)`. The name comes whole, with any `:option`."""

POLICY = "sparring.agents.neural.onnx_agent:PolicyAgent"
"""Called as `(path, seed=seed)`."""


class Chooser(Protocol):
    def choose(self, battle: Battle, /) -> Move | str: ...


AgentSource: TypeAlias = str | os.PathLike[str] | Chooser


def agent(source: AgentSource, seed: int | None = None) -> Agent:
    """An agent from a built-in's name, a path to an .onnx, `module:Class`, or any object with `choose(battle)`."""
    if not isinstance(source, str | os.PathLike):
        ours = isinstance(source, Agent) and type(source).__module__.startswith("sparring.")
        return source if ours else UserAgent(source)  # type: ignore[return-value]
    name, seed = os.fspath(source), checked_seed(seed)
    if is_policy(name):
        return pkgutil.resolve_name(POLICY)(name, seed=seed)
    if is_users(name):
        return UserAgent.built(name, find_class(name), seed)
    return _built_in(name, seed)


def is_policy(name: str) -> bool:
    return name.lower().endswith(".onnx") and name.partition(":")[0] not in BUILT_IN


def is_users(name: str) -> bool:
    """True for `module:Class` and `file.py:Class`."""
    module, colon, class_name = name.rpartition(":")
    return bool(colon) and class_name.isidentifier() and module.partition(":")[0] not in BUILT_IN


def _built_in(name: str, seed: int) -> Agent:
    stem = name.partition(":")[0]
    if stem not in BUILT_IN:
        if stem.endswith(".py"):
            raise SparringError(f"Name the class too, as in '{stem}:MyAgent'.")
        hint = f"{suggest(stem, BUILT_IN)} A path to an .onnx, or module:Class, will also do."
        raise SparringError(f"There is no agent {name!r}. {hint}")
    return pkgutil.resolve_name(BUILT_IN[stem])(name, seed)

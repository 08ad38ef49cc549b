"""Trained opponents for tabletop combat.

Importing this registers the Gymnasium envs. All else loads on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sparring.envs.core.errors import IllegalMove, InvalidFile, SparringError

if TYPE_CHECKING:
    from sparring.agents.matches import match
    from sparring.agents.registry import agent
    from sparring.agents.users import AgentFault
    from sparring.envs.core.agent import Agent
    from sparring.envs.core.battle import Battle
    from sparring.envs.core.moves import Move
    from sparring.envs.core.narration import Event

_HOMES = {
    "Agent": "sparring.envs.core.agent",
    "AgentFault": "sparring.agents.users",
    "Battle": "sparring.envs.core.battle",
    "Event": "sparring.envs.core.narration",
    "Move": "sparring.envs.core.moves",
    "agent": "sparring.agents.registry",
    "match": "sparring.agents.matches",
}

__all__ = [
    "Agent",
    "AgentFault",
    "Battle",
    "Event",
    "IllegalMove",
    "InvalidFile",
    "Move",
    "SparringError",
    "agent",
    "match",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'sparring' has no attribute {name!r}")
    globals()[name] = getattr(import_module(_HOMES[name]), name)
    return globals()[name]

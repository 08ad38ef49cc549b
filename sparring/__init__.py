"""Trained opponents for tabletop combat.

Importing this registers the Gymnasium envs. All else loads on first use.
"""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import gymnasium

# A clone made without symlinks, as on Windows, has files where `envs` and the other folders should be linked.
if (Path(__file__).parent / "envs").is_file():
    __path__.append(str(Path(__file__).parents[1]))

from sparring.envs.core.errors import IllegalMove, InvalidFile, SparringError
from sparring.envs.core.registry import RULESETS, env_versions, registered

if TYPE_CHECKING:
    from sparring.agents.arena.matches import match
    from sparring.agents.registry import agent
    from sparring.agents.solver.solution import solve
    from sparring.agents.user_agent import AgentFault
    from sparring.envs.battle.agent import Agent
    from sparring.envs.battle.battle import Battle
    from sparring.envs.battle.moves import Move
    from sparring.envs.battle.narration import Event
    from sparring.envs.rl.aec_env import aec_env
    from sparring.training.sb3.export import export_policy as export_policy
    from sparring.training.sb3.policy import PointerPolicy as PointerPolicy
    from sparring.training.sb3.vec_env import sb3_env as sb3_env

_HOMES = {
    "Agent": "sparring.envs.battle.agent",
    "AgentFault": "sparring.agents.user_agent",
    "Battle": "sparring.envs.battle.battle",
    "Event": "sparring.envs.battle.narration",
    "Move": "sparring.envs.battle.moves",
    "aec_env": "sparring.envs.rl.aec_env",
    "agent": "sparring.agents.registry",
    "match": "sparring.agents.arena.matches",
    "solve": "sparring.agents.solver.solution",
}

# These need the extra `train`. They are left out of `__all__`, so that `import *` works without it.
_TRAINING_HOMES = {
    "PointerPolicy": "sparring.training.sb3.policy",
    "export_policy": "sparring.training.sb3.export",
    "sb3_env": "sparring.training.sb3.vec_env",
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
    "aec_env",
    "agent",
    "match",
    "solve",
]

for _ruleset in RULESETS:
    _opponent = "tactician" if _ruleset in registered("scripts") else "random"
    for _version in env_versions(_ruleset):
        gymnasium.register(
            f"sparring/{_ruleset.title()}-v{_version}",
            entry_point="sparring.environments:Env",
            vector_entry_point="sparring.environments:VectorEnv",
            kwargs={"ruleset": _ruleset, "version": _version, "opponent": _opponent},
            # The env checks the order of calls itself. Wrappers would hide `action_masks()`.
            order_enforce=False,
            disable_env_checker=True,
        )


def __getattr__(name: str) -> Any:
    if not (home := (_HOMES | _TRAINING_HOMES).get(name)):
        raise AttributeError(f"module 'sparring' has no attribute {name!r}")
    if name in _TRAINING_HOMES and not find_spec("sb3_contrib"):
        raise ImportError(f'sparring.{name} needs Stable-Baselines3. From a clone, run: pip install ".[train]"')
    globals()[name] = getattr(import_module(home), name)
    return globals()[name]

"""The opponents of a web export, laid out as the module's memory."""

from typing import Any

from sparring.agents.advice.playouts import PLAYOUTS, make_playout
from sparring.agents.compiled import scripts_of
from sparring.agents.neural.network import CompiledWeights
from sparring.agents.neural.pretrained import PretrainedAgent
from sparring.agents.neural.styles import COMBINATIONS, OPTIONS
from sparring.agents.registry import agent
from sparring.agents.search.rollout import MAX_SIMULATIONS
from sparring.envs.battle.agent import Agent
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.image import Image
from sparring.envs.jit.wasm import FREE_MEMORY


def agents_in_memory(ruleset: Ruleset, weights: CompiledWeights) -> tuple[bytes, dict[str, Any]]:
    """The memory's segments, and what the manifest says of them."""
    names = ["trained", *(f"trained:{option}" for option in OPTIONS | COMBINATIONS), "expert", "search", "random"]
    agents = {name: agent(name) for name in (*names, *scripts_of(ruleset))}
    for each in agents.values():
        if isinstance(each, PretrainedAgent):
            each.own_weights = weights
    players, network = {name: each.compiled(ruleset) for name, each in agents.items()}, weights.network(ruleset)
    playout = make_playout(network, ruleset)
    image = Image(FREE_MEMORY, [*players.values(), playout])
    return image.segments(), {
        "agents": {name: _entry(agents[name], player, image) for name, player in players.items()},
        "network": image.address_of(network),
        "playout": image.address_of(playout),
        "playouts": PLAYOUTS,
        "most_simulations": MAX_SIMULATIONS,
        "free_memory": image.end,
    }


def _entry(npc: Agent, player: Any, image: Image) -> dict[str, Any]:
    entry: dict[str, Any] = {"address": image.address_of(player), "judges": isinstance(npc, PretrainedAgent)}
    if simulations := getattr(npc, "simulations", 0):  # It is the first field of each search's record.
        entry |= {"simulations": simulations, "simulations_address": image.address_of(player.context)}
    return entry

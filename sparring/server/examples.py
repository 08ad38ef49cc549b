"""The example requests of the OpenAPI document, made from each ruleset's shipped encounters. A test sends each."""

import json
from collections import defaultdict
from typing import Any

from sparring.agents.defaults import can_play, default_agent
from sparring.envs.battle.battle import Battle
from sparring.envs.core.registry import registered
from sparring.server.states import sample_encounters


def example_requests() -> dict[str, dict[str, Any]]:
    """By route, and then by title."""
    examples: dict[str, dict[str, Any]] = defaultdict(dict)
    for name, encounter in sample_encounters().items():
        state, ruleset = encounter.written_out(), encounter.ruleset
        agent, move = default_agent("trained", ruleset), Battle(encounter, seed=1).moves()[0]
        fighters = json.dumps(state["sides"][0]["fighters"])
        examples["/v1/move"][f"{name}, by name"] = {"state": name, "agent": agent, "seed": 1}
        examples["/v1/move"][f"{name}, written out"] = {"state": state, "agent": agent}
        examples["/v1/turn"][name] = {"state": name, "agent": agent, "seed": 1}
        if can_play("expert", ruleset):
            examples["/v1/advice"][name] = {"state": name, "seed": 1}
        examples["/v1/step"][f"Start {name}"] = {"state": name, "seed": 1}
        examples["/v1/step"][f"The first move of {name}"] = {"state": name, "seed": 1, "move": move.id}
        examples["/v1/roll"][f"Start {name}"] = {"state": name, "seed": 1, "real_dice": [0]}
        examples["/v1/controls"][name] = {"state": name, "fighter": encounter.ids[0]}
        if ruleset.name in registered("balance"):
            examples["/v1/balance"][name] = {"state": name, "seed": 1, "fights": 200}
        examples["/v1/preview"][name] = {"state": name}
        examples["/v1/open"][name] = {"text": json.dumps(state)}
        examples["/v1/parse"][name] = {"text": json.dumps(state)}
        examples["/v1/import"][f"The first side of {name}"] = {"text": fighters, "ruleset": ruleset.name}
    examples["/v1/replay"]["One frame"] = {"text": '{"format": 1, "frames": [{"scene": {}, "state": {}}]}'}
    return examples

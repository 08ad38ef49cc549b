"""The example requests of the OpenAPI document. A test sends each."""

from typing import Any

_AXE = {"name": "axe", "pool": 11, "damage": 12, "tags": ["chopping"]}
_MIRA = {"id": "mira", "parry": 5, "evasion": 3, "soak": 8, "attacks": [_AXE], "initiative": 9, "damage": 2}

EXALTED_TURN = {
    "format": 1,
    "ruleset": "exalted",
    "sides": [{"fighters": [_MIRA]}, {"fighters": [{"id": "bandit", "use": "militia", "initiative": 12}]}],
    "turn": {"fighter": "bandit"},
}
MOMENTUM_REACTION = {
    "format": 1,
    "ruleset": "momentum",
    "sides": [
        {"fighters": [{"id": "mira", "weapons": [{"name": "sword", "strike": 6}], "momentum": 2}]},
        {"fighters": [{"id": "orc", "tier": "rival", "armor": "medium", "shield": True, "damage": 5, "momentum": 3}]},
    ],
    "attack": {"attacker": "mira", "target": "orc", "stage": "defend"},
}
PASTED = """format: 1
ruleset: exalted
sides:
  - fighters: [brute]
  - fighters: [{use: militia, count: 2}]
"""

EXAMPLES: dict[str, dict[str, dict[str, Any]]] = {
    "/v1/move": {
        "A turn in Exalted": {"state": EXALTED_TURN},
        "A reaction in Momentum": {"state": MOMENTUM_REACTION, "agent": "trained:cautious"},
        "A shipped encounter": {"state": "exalted/skirmish", "agent": "expert", "seed": 1},
    },
    "/v1/advice": {
        "A turn in Exalted": {"state": EXALTED_TURN},
        "A quick opinion": {"state": MOMENTUM_REACTION, "agent": "trained"},
    },
    "/v1/step": {
        "Start a fight": {"state": "momentum/duel", "seed": 1},
        "An attack with real dice": {"state": EXALTED_TURN, "move": "withering:mira", "rolls": [6, 3]},
    },
    "/v1/parse": {"YAML": {"text": PASTED}},
    "/v1/import": {"A CSV roster": {"text": "name,tier,body,armor\nOrc,rival,14,medium\n", "ruleset": "momentum"}},
    "/v1/replay": {"One frame": {"text": '{"format": 1, "frames": [{"scene": {}, "state": {}}]}'}},
}

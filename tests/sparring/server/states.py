"""States as a front end would send them, with only the fields that it knows."""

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

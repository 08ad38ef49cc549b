"""Fights with every number at one end of its range, and as many things as there may be."""

import random
from functools import reduce
from operator import getitem
from typing import Any

from sparring.envs.core.fight import MAX_ROUNDS
from sparring.envs.exalted import state as exalted
from sparring.envs.momentum import state as momentum
from tests.support.edits import Slot, State, edited, saved_names, slots

_ENDINGS = {"exalted": ["decisive", "unhorse", "withdraw", "task"], "momentum": ["flourish", "work"]}
"""Bans under which a fight of hardy fighters can last to its final round."""


def _exalted(fighters: int) -> State:
    tags: list[list[str]] = [
        ["chopping", "smashing"],
        ["piercing", "grappling"],
        ["archery", "powerful"],
        ["thrown"],
        ["shield"],
        [],
    ]
    kinds = [
        (kind, lasts) for kind in ("simple", "supplemental", "reflexive") for lasts in ("instant", "turn", "scene")
    ]
    flags = dict.fromkeys(("double_nines", "ignore_onslaught", "waive_aim", "counterattack"), True)
    dose = {"damage": exalted.MAX_RATING, "duration": exalted.MAX_DURATION, "penalty": 1}
    scaled = dict.fromkeys(("uncapped_dice", "raw_damage", "decisive_damage", "damage_successes"), "99 x steps + 99")
    triggered = {"upon": "hit", "steal_initiative": "99 x damage", "poison": dose, "extra_attack": True}
    lasting = dict.fromkeys(
        ("attack_dice", "raw_damage", "defense", "soak", "gain_initiative", "heal"), exalted.MAX_RATING
    )
    steps = {"cost": {"motes": 0}, "up_to": exalted.MAX_STEPS}
    subtle = [
        {"name": "scaled", "type": "supplemental", "steps": steps, "effects": scaled | {"reroll": [1, 2, 3, 4, 5]}},
        {"name": "triggered", "type": "permanent", "effects": triggered},
        {"name": "several", "type": "supplemental", "effects": {"split": 50, "whole_zone": True}},
        {"name": "late", "type": "reflexive", "upon": "being_hit", "steps": steps, "effects": {"miss": "99 x steps"}},
    ]
    fighter = {
        "health": [10] * (exalted.MAX_HEALTH - 1),
        "attacks": [
            {"name": f"arm{number}", "tags": each, "range": "extreme" if number == 2 else None}
            for number, each in enumerate(tags)
        ],
        "charms": [
            {"name": f"{kind} {lasts}", "type": kind, "duration": lasts, "cost": {}, "effects": flags | lasting}
            for kind, lasts in kinds
        ]
        + subtle,
    }
    zones = [
        {"at": [98 - number % 8, 98 - number // 8], "cover": "heavy", "difficult": number % 3 == 0}
        for number in range(exalted.MAX_ZONES)
    ]
    return {
        "ruleset": "exalted",
        "field": {"size": [99, 99], "zones": zones},
        "tasks": [{"side": side, "at": [98, 97]} for side in (0, 1)],
        "sides": _sides([fighter | {"at": [98, 98]}] * fighters),
    }


def _momentum(fighters: int) -> State:
    properties = [
        "one-handed",
        "light",
        "heavy",
        "edged",
        "axe",
        "piercing",
        "reach",
        "binding",
        "entangling",
        "thrown",
    ]
    dice = {"talent": 12, "training": 12}
    fighter = {
        "abilities": dict.fromkeys((skill.name.lower() for skill in momentum.Skill), dice),
        "weapons": [{"name": f"arm{number}", "properties": properties} for number in range(momentum.MAX_WEAPONS)],
        "spells": [{"name": f"balm{number}", "healing": 99} for number in range(momentum.MAX_SPELLS - 1)]
        + [{"name": "blight", "damage": 99, "condition": "poisoned"}],
        **dict.fromkeys(("armored", "shield", "poisoner"), True),
    }
    goals = [{"kind": "goal", "at": [29 * side, 29], "side": side, "uses": 99} for side in (0, 1)]
    return {
        "ruleset": "momentum",
        "map": {"width": momentum.MAX_MAP_SIDE, "height": momentum.MAX_MAP_SIDE, "walls": [[28, 28]]},
        "objects": [*goals, {"kind": "door", "at": [29, 28]}, {"kind": "door", "at": [0, 0]}],
        "sides": _sides([fighter | {"at": [29 - number % 6, 27 - number // 6]} for number in range(fighters)]),
    }


def _sides(fighters: list[dict[str, Any]]) -> list[dict[str, Any]]:
    named = [fighter | {"id": f"f{number}"} for number, fighter in enumerate(fighters)]
    return [{"fighters": named[0::2]}, {"fighters": named[1::2]}]


_STOCKS = ("initiative", "willpower_points", "onslaught", "defense_penalty", "refill", "spirit", "potions", "doses")
_SET_ABOVE = (
    "sheet",
    "group",
    "armor_soak",
    "healing",
    "spells.damage",
    "spells.move",
    "spells.ward",
    "spells.push",
    "map",
    "objects",
    "side",
    "max_rounds",
    "outcome",
    "poison",
    "steps",
    "effects",
    "charms.cost.health",
)


def _is_free(slot: Slot, ruleset: str) -> bool:
    """A number whose every value suits every value of the others."""
    if "maximum" not in slot.schema or any(f".{part}." in f".{slot.name}." for part in _SET_ABOVE):
        return False
    return slot.name not in saved_names(ruleset) or slot.path[-1] in _STOCKS


def _is_a_permanent_cost(slot: Slot, state: State) -> bool:
    if "charms" not in slot.path or "cost" not in slot.path:
        return False
    charm: Any = reduce(getitem, slot.path[: slot.path.index("charms") + 2], state)
    return charm["type"] == "permanent"


def extreme(ruleset: str, fighters: int, noise: random.Random, high: float = 1.0, endless: bool = False) -> State:
    """A share `high` of the numbers are at their most, and the rest at their least."""
    state = {"exalted": _exalted, "momentum": _momentum}[ruleset](fighters)
    state |= {"format": 1, "rules": {"max_rounds": MAX_ROUNDS, "ban": _ENDINGS[ruleset] if endless else []}}
    for slot in slots(state):
        if _is_free(slot, ruleset) and not _is_a_permanent_cost(slot, state):
            state = edited(state, slot.path, slot.schema["maximum" if noise.random() < high else "minimum"])
    return state

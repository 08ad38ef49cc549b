"""Charms made up at random from the whole vocabulary, so that a policy learns effects and not names."""

from collections.abc import Callable
from random import Random
from typing import Any

from sparring.envs.exalted.encounter.values import Entry

Choices = dict[str, tuple[Any, ...]]

POISONS = tuple(
    {"damage": damage, "duration": duration, "penalty": penalty, "in_crash": in_crash}
    for damage, duration, penalty, in_crash in (
        (1, 4, 1, "initiative"),
        (2, 5, 1, "lethal"),
        (3, 4, 2, "bashing"),
        (2, 7, 3, "lethal"),
    )
)
_ROLL: Choices = {
    "attack_dice": (1, 2, 3, 4, "essence"),
    "attack_successes": (1, 1, 2),
    "uncapped_dice": (1, 2, 3, "onslaught"),
    "uncapped_successes": (1,),
    "double": (9, 9, 8, 7),
    "reroll": ([1], [1, 6], [5, 6]),
    "reroll_failures": (True,),
    "waive_attack": (["wounds"], ["cover", "range"], ["wounds", "prone", "flurry", "poison"]),
    "keep_onslaught": (True,),
}
_WITHERING: Choices = {
    "raw_damage": (2, 3, 5, 7, "strength", "onslaught + 2"),
    "post_soak_damage": (1, 2, 3, "essence"),
    "ignore_soak": (2, 4, 6, "essence + 2"),
    "overwhelming": (2, 3),
}
_DECISIVE: Choices = {
    "decisive_damage": (1, 2, 4, "threshold", "threshold up to strength", "essence"),
    "ignore_hardness": (4, 10),
}
_DAMAGE: Choices = {
    "damage_successes": (1, 2),
    "damage_double": (10, 9, 8),
    "damage_reroll": ([1], [1, 2]),
    "damage_reroll_failures": (True,),
}
_DEFENSE: Choices = {
    "defense": (1, 1, 2),
    "uncapped_defense": (1, 2),
    "waive_defense": (["onslaught"], ["onslaught", "wounds"], ["onslaught", "wounds", "prone", "actions", "surprise"]),
}
_PROTECTION: Choices = {
    "soak": (2, 4, 6, "stamina"),
    "hardness": (3, 6, 8),
    "least_hardness": (6, 10, "stamina + essence"),
    "less_damage_dice": (2, 3, "stamina"),
    "less_damage": (1, 2),
}
ON_TARGETS: Choices = {
    "steal_initiative": (1, 2, "essence"),
    "drain_initiative": (1, 2, 4),
    "defense_penalty": (1, 2),
    "turn_penalty": (1, 2, 3),
    "scene_penalty": (1, 2),
    "poison": POISONS,
    "knock_prone": (True,),
    "knock_back": (True,),
}
_PAYOFFS: Choices = ON_TARGETS | {"gain_initiative": (1, 2, 3), "extra_attack": (True,), "move_away": (True,)}
_STEPPED = {
    "supplemental": ("attack_dice", "attack_successes", "raw_damage", "ignore_soak", "decisive_damage"),
    "reflexive": ("defense", "uncapped_defense", "soak", "hardness", "less_damage_dice", "less_damage"),
}
_CIRCUMSTANCES = ("target_crashed", "higher_initiative", "lower_initiative", "close")


def drawn(random: Random, choices: Choices, count: int = 1) -> Entry:
    return {name: random.choice(choices[name]) for name in random.sample(tuple(choices), count)}


def _attacking(random: Random) -> Entry:
    kind, suited = random.choice(
        (("", _ROLL), ("", _ROLL | _DAMAGE), ("withering", _WITHERING), ("decisive", _DECISIVE))
    )
    effects = drawn(random, suited) | (drawn(random, _ROLL | _DAMAGE) if random.random() < 0.35 else {})
    when = [kind] * bool(kind) + [random.choice(_CIRCUMSTANCES)] * (random.random() < 0.15)
    return {"type": "simple" if random.random() < 0.2 else "supplemental", "when": when, "effects": effects}


def _triggered(random: Random) -> Entry:
    upon = random.choice(("hit", "damage", "damage", "crash"))
    block = (
        drawn(random, _PAYOFFS)
        | {"upon": upon}
        | ({"at_least": 3} if upon == "damage" and random.random() < 0.3 else {})
    )
    return {"type": "supplemental", "effects": [block, *([drawn(random, _ROLL)] if random.random() < 0.3 else [])]}


def _several(random: Random) -> Entry:
    shapes = ({"split": random.choice((2, 3, 4))}, {"whole_zone": True}, {"waive_aim": True, "range": "medium"})
    effects = random.choice(shapes) | (drawn(random, _ROLL) if random.random() < 0.4 else {})
    return {"type": random.choice(("simple", "supplemental")), "effects": effects}


def _defending(random: Random) -> Entry:
    effects = drawn(random, _DEFENSE | _PROTECTION | {"counterattack": (True,)}, random.choice((1, 1, 2)))
    blocks = [effects, *([{"upon": "being_missed", "gain_initiative": 1}] if random.random() < 0.2 else [])]
    when = [random.choice(("parry", "evasion"))] * (random.random() < 0.25)
    return {
        "type": "reflexive",
        "duration": random.choice(("instant", "instant", "turn")),
        "when": when,
        "effects": blocks,
    }


def _late(random: Random) -> Entry:
    effects = drawn(random, _PROTECTION | {"uncapped_defense": (1, 2), "miss": (1, 2, 3, True)})
    once = {"once": "scene"} if effects.get("miss") is True else {}
    return {"type": "reflexive", "upon": "being_hit", "effects": effects, **once}


def _afterward(random: Random) -> Entry:
    upon = random.choice(("being_missed", "being_missed", "damage", "crash", "overtaking"))
    once = {"once": "round"} if random.random() < 0.4 else {}
    return {"type": "reflexive", "upon": upon, "effects": drawn(random, _PAYOFFS), **once}


def _lasting(random: Random) -> Entry:
    blocks = [drawn(random, _ROLL | _WITHERING | _DEFENSE | _PROTECTION, random.randint(1, 2))]
    if random.random() < 0.3:
        blocks.append({"upon": random.choice(("being_missed", "damage")), "gain_initiative": 1})
    if random.random() < 0.2:
        blocks.append({"uncapped_defense": -1})
    return {"type": "simple", "duration": "scene", "effects": blocks}


def _restoring(random: Random) -> Entry:
    effects = drawn(random, {"heal": (1, 2, 3), "gain_initiative": (1, 2, 4), "extra_attack": (True,)})
    return {
        "type": "simple" if "heal" in effects else "reflexive",
        "once": random.choice(("round", "scene")),
        "effects": effects,
    }


def _stepped(random: Random) -> Entry:
    kind = random.choice(tuple(_STEPPED))
    cost = random.choice(({"motes": 1}, {"motes": 1}, {"motes": 2}, {"motes": 3}, {"initiative": 1}))
    late = {"upon": "being_hit"} if kind == "reflexive" and random.random() < 0.4 else {}
    steps = {"cost": cost, "up_to": random.choice((2, 3, 5, 8, "essence + 1"))}
    effects = {random.choice(_STEPPED[kind]): "steps"}
    return {"type": kind, "cost": {"motes": random.choice((0, 0, 1, 2))}, "steps": steps, "effects": effects, **late}


def _permanent(random: Random) -> Entry:
    effects = {"soak": (1, 2, 3), "overwhelming": (1, 2), "waive_attack": (["wounds"],), "resistance": (2, 4)}
    triggered = {"upon": random.choice(("being_missed", "crash", "hit")), "gain_initiative": 1}
    return {"type": "permanent", "cost": {}, "effects": triggered if random.random() < 0.3 else drawn(random, effects)}


_MAKERS: dict[Callable[[Random], Entry], float] = {
    _attacking: 6, _triggered: 3, _several: 2, _defending: 4, _late: 2.5, _afterward: 2, _lasting: 1.5,
    _restoring: 1, _stepped: 3, _permanent: 1,
}  # fmt: skip


def invented_charm(random: Random, name: str) -> Entry:
    """Its cost is drawn apart from its effects, so some are bargains and some are not worth using."""
    [make] = random.choices(tuple(_MAKERS), tuple(_MAKERS.values()))
    extras = {"willpower": (0.18, 1), "initiative": (0.15, random.randint(1, 3)), "health": (0.02, 1)}
    cost = {"motes": random.randint(1, 5) + random.choice((0, 0, 2, 5))}
    cost |= {kind: amount for kind, (share, amount) in extras.items() if random.random() < share}
    return {"name": name, "cost": cost, **make(random)}

"""Ways to make an Exalted foe tougher or weaker. A total that is written beside a sheet overrides it."""

from collections.abc import Iterator
from itertools import repeat
from typing import Any

from sparring.agents.balance.game import Dial, Fields
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.exalted.encounter.spec import FighterSpec
from sparring.envs.exalted.encounter.totals import UNARMED, body_totals, weapon_totals
from sparring.envs.exalted.state import MAX_HEALTH, MAX_SIZE

MOST_DICE, MOST_SOAK = 8, 5
"""Larger changes would make the foe unrecognisable."""
ADDED_PENALTY = 2


def _size(foe: FighterSpec, steps: int) -> tuple[Fields, str] | None:
    if not foe.group:
        return None
    size = foe.group.size + steps
    now = foe.size and foe.size + steps
    if not 1 <= size <= MAX_SIZE or (now is not None and now < 1):
        return None
    group = foe.group.model_dump(mode="json", exclude_unset=True) | {"size": size}
    return {"group": group, "size": now}, f"Size {foe.group.size} to {size}"


def _pools(foe: FighterSpec, steps: int) -> tuple[Fields, str] | None:
    strength, attacks = body_totals(foe, "")["strength"], []
    for attack in foe.attacks or [UNARMED]:
        totals = weapon_totals(foe, attack, strength, 0, "")
        pools = {name: totals[name] + steps for name in ("pool", "decisive_pool")}
        if min(pools.values()) < 1 or abs(steps) > MOST_DICE:
            return None
        attacks.append(attack.model_dump(mode="json", exclude_unset=True) | pools)
    return {"attacks": attacks}, f"{steps:+} {'die' if abs(steps) == 1 else 'dice'} on every attack"


def _soak(foe: FighterSpec, steps: int) -> tuple[Fields, str] | None:
    totals = body_totals(foe, "")
    soak = totals["soak"] + steps
    if soak < 0 or abs(steps) > MOST_SOAK:
        return None
    armor = {"armor_soak": soak} if totals["armor_soak"] > soak else {}
    return {"soak": soak} | armor, f"soak {totals['soak']} to {soak}"


def _health(foe: FighterSpec, steps: int) -> tuple[Fields, str] | None:
    """Levels are added at -2, and the worst are the first to go."""
    boxes, levels = sorted(map(abs, foe.health)), len(foe.health) + 1
    if not max(foe.damage or 0, (levels - 1) // 2) < levels + steps <= min(MAX_HEALTH, 2 * levels):
        return None
    health = sorted(boxes + [ADDED_PENALTY] * steps)[: len(boxes) + steps]
    which = f"the new at -{ADDED_PENALTY}" if steps > 0 else "dropping the worst boxes"
    return {"health": health}, f"health levels {levels} to {levels + steps}, {which}"


DIALS = (Dial("size", _size), Dial("pools", _pools), Dial("soak", _soak), Dial("health", _health))


def places_near(encounter: Encounter, at: Any) -> Iterator[Any]:
    """A zone holds any number."""
    return repeat(at)

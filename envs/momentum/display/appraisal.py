"""What people and front ends are told of a fighter, beyond the saved fields."""

from collections.abc import Sequence
from typing import Any

from sparring.envs.jit.memory import RecordBuffer
from sparring.envs.momentum.encounter.spec import FighterSpec
from sparring.envs.momentum.rules.gear import FIXED_WEAPON_NAMES

_SHOWN = ("body", "armor_rating", "soak", "armored", "shield", "defends", "place")


def item_names(fighter: FighterSpec, kind: str) -> Sequence[str]:
    if kind in ("spell", "cast", "cast+build"):
        return [spell.name for spell in fighter.spells]
    weapons = [weapon.name for weapon in fighter.weapons]
    return {"weapon": [*FIXED_WEAPON_NAMES, *weapons], "use+wield": weapons, "carried": weapons}.get(kind, [])


def appraise(fight: RecordBuffer, index: int) -> dict[str, Any]:
    fighter = fight.fields["fighters"][index]
    weapons = fighter["weapons"][: fighter["weapon_count"]]
    return {
        **{name: fighter[name].item() for name in _SHOWN},
        "body_left": int(fighter["body"] - fighter["damage"]),
        "weapons_damaged": weapons["damaged"].tolist(),
        "weapons_coated": weapons["coated"].tolist(),
        "weapons_dropped_at": [list(point) if point[0] >= 0 else None for point in weapons["dropped_at"].tolist()],
    }

"""What people and front ends are told of a fighter, beyond the saved fields."""

from collections.abc import Sequence
from typing import Any

from sparring.envs.jit.memory import RecordBuffer
from sparring.envs.momentum.encounter.spec import FighterSpec
from sparring.envs.momentum.rules.gear import FIXED_WEAPON_NAMES
from sparring.envs.momentum.state import Condition, Tag

_SHOWN = ("body", "armor_rating", "soak", "armored", "shield", "defends", "place")


def item_names(fighter: FighterSpec, kind: str) -> Sequence[str]:
    if kind in ("spell", "cast", "cast+build"):
        return [spell.name for spell in fighter.spells]
    weapons = [weapon.name for weapon in fighter.weapons]
    return {"weapon": [*FIXED_WEAPON_NAMES, *weapons], "use+wield": weapons}.get(kind, [])


def appraise(fight: RecordBuffer, index: int) -> dict[str, Any]:
    fighter = fight.fields["fighters"][index]
    weapons = fighter["weapons"][: fighter["weapon_count"]]
    return {
        **{name: fighter[name].item() for name in _SHOWN},
        "body_left": int(fighter["body"] - fighter["damage"]),
        "weapons_damaged": weapons["damaged"].tolist(),
        "weapons_coated": weapons["coated"].tolist(),
        "weapons_dropped_at": [list(point) if point[0] >= 0 else None for point in weapons["dropped_at"].tolist()],
        "summary": _summary(fighter, bool(fight.fields["standing"] >> index & 1)),
    }


def _summary(fighter: Any, standing: bool) -> str:
    body = f"Body {fighter['body'] - fighter['damage']}/{fighter['body']}"
    if not standing:
        return f"{body}, {absence(fighter)}"
    parts = [body, f"Momentum {fighter['momentum']}/{fighter['refill']}"]
    parts += [f"Spirit {fighter['spirit']}"] if fighter["spell_count"] else []
    return ", ".join([*parts, f"at {list(fighter['at'].item())}", *conditions_of(fighter)])


def absence(fighter: Any) -> str:
    """Why a fighter is not in the fight."""
    if fighter["retreated"]:
        return "retreated"
    return "out" if fighter["damage"] == fighter["body"] else f"arrives in round {fighter['arrives']}"


def conditions_of(fighter: Any) -> list[str]:
    parts = [in_words(condition) for condition in Condition(int(fighter["conditions"]))]
    parts += [f"{in_words(tag)} prepared" for tag in Tag(int(fighter["tags"]))]
    flags = "focused", "casting", "shield_damaged", "armor_damaged"
    parts += [flag.replace("_", " ") for flag in flags if fighter[flag]]
    parts += ["warded"] if fighter["ward"]["armor_rating"] or fighter["ward"]["soak"] else []
    if fighter["wielding"]:
        weapon = fighter["weapons"][fighter["wielding"] - 1]
        parts += [f"weapon {flag}" for flag in ("damaged", "coated") if weapon[flag]]
    elif fighter["weapon_count"]:
        parts += ["empty-handed"]
    return parts


def in_words(flag: Tag | Condition) -> str:
    return str(flag.name).lower().replace("_", " ")

"""What a roster's column headings mean. They follow from each ruleset's Spec, so a new field needs no entry here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, get_args

from pydantic import BaseModel

from sparring.envs.core.ruleset import get_ruleset
from sparring.envs.importing.text import squeezed

WEAPONS = {"exalted": "attacks", "momentum": "weapons"}

_WEAPON_WORDS = ("attack", "weapon")
_SYNONYMS = {
    "name": "fighter character creature npc fightername charactername",
    "count": "number quantity qty copies",
    "description": "notes note",
    "damage": "damagetaken wounds",
    "movement": "combatmovement move",
    "health": "healthlevels",
    "armor": "armour",
    "armor_soak": "armoursoak armoredsoak",
    "armor_rating": "armourrating",
    "grapple_control": "control",
    "attacks": "weapons",
    "weapons": "attacks",
}
_WEAPON_SYNONYMS = {"pool": "dice witheringpool", "overwhelming": "minimum minimumdamage", "decisive_pool": "decisive"}


@dataclass(frozen=True)
class Column:
    path: tuple[str | int, ...]
    """Where its cells go in a fighter. A number is a weapon's, from 1."""
    hint: Any


def fighter_model(ruleset: str) -> type[BaseModel]:
    side = _model_in(get_ruleset(ruleset).spec.model_fields["sides"].annotation)
    model = side and _model_in(side.model_fields["fighters"].annotation)
    assert model
    return model


def types_in(hint: Any) -> list[Any]:
    """A type and all that it is made of."""
    return [hint, *(part for argument in get_args(hint) for part in types_in(argument))]


def _model_in(hint: Any) -> type[BaseModel] | None:
    return next((part for part in types_in(hint) if isinstance(part, type) and issubclass(part, BaseModel)), None)


def _nested(model: type[BaseModel], path: tuple[str, ...]) -> Iterator[Column]:
    for name, about in model.model_fields.items():
        yield Column((*path, name), about.annotation)
        inner = _model_in(about.annotation)
        if inner and not is_list(about.annotation):
            yield from _nested(inner, (*path, name))


def is_list(hint: Any) -> bool:
    return any(getattr(part, "__origin__", None) in (list, tuple) for part in types_in(hint))


@cache
def _fighter_columns(ruleset: str) -> dict[str, Column]:
    """Each field by its whole path, and by any end of it that nothing nearer the top has: `dexterity`."""
    found = [*_nested(fighter_model(ruleset), ()), Column(("count",), int), Column(("use",), str)]
    table: dict[str, Column] = {}
    for skipped in (0, 1):
        for column in found:
            if column.path[skipped:] and not (skipped and column.path[0] == "armor"):
                table.setdefault(squeezed("".join(map(str, column.path[skipped:]))), column)
    for column in found:
        if column.path[0] == "abilities" and len(column.path) == 2:
            table |= {f"{column.path[1]}{word}": column for word in ("ability", "dice", "skill")}
    for name, synonyms in _SYNONYMS.items():
        table |= {word: table[squeezed(name)] for word in synonyms.split() if squeezed(name) in table}
    # These two are also fields of mid-fight state, which a roster would not mean.
    table |= {word: table[key] for word, key in (("size", "groupsize"), ("casting", "castingdice")) if key in table}
    return {word: column for word, column in table.items() if word not in _WEAPON_WORDS}


@cache
def _weapon_fields(ruleset: str) -> dict[str, tuple[str, Any]]:
    model = _model_in(fighter_model(ruleset).model_fields[WEAPONS[ruleset]].annotation)
    assert model
    fields = {squeezed(name): (name, about.annotation) for name, about in model.model_fields.items()}
    for name, synonyms in _WEAPON_SYNONYMS.items():
        fields |= {word: fields[squeezed(name)] for word in synonyms.split() if squeezed(name) in fields}
    return fields


def column_for(heading: str, ruleset: str) -> Column | None:
    """`Weapon 2 Strike` and `strike 2` are the second weapon's, and `strike` is the first's."""
    key = squeezed(re.sub(r"\([^()0-9]*\)", "", heading[:200]))
    if key in _fighter_columns(ruleset):
        return _fighter_columns(ruleset)[key]
    parts = re.fullmatch(rf"({'|'.join(_WEAPON_WORDS)})?([1-9])?([a-z]*)([1-9])?", key)
    if not parts or not (parts[1] or parts[3]) or (parts[3] or "name") not in _weapon_fields(ruleset):
        return None
    name, hint = _weapon_fields(ruleset)[parts[3] or "name"]
    return Column((WEAPONS[ruleset], int(parts[2] or parts[4] or 1), name), hint)


def columns_for(headings: list[str], ruleset: str) -> list[Column | None]:
    """Beside a weapon's pool that has no other damage, a plain `damage` is the weapon's, and not damage taken."""
    columns = [column_for(heading, ruleset) for heading in headings]
    paths = {column.path for column in columns if column}
    if ("attacks", 1, "pool") in paths and ("attacks", 1, "damage") not in paths:
        weapon_damage = column_for("attack damage", ruleset)
        return [
            weapon_damage if squeezed(text) == "damage" else kept for text, kept in zip(headings, columns, strict=True)
        ]
    return columns


def known_headings(ruleset: str) -> list[str]:
    return [
        *dict.fromkeys(str(column.path[-1]) for column in _fighter_columns(ruleset).values()),
        *_weapon_fields(ruleset),
    ]

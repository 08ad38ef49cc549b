"""A weapon's poison, from its numbers or from a line such as `Damage 3i/round (L in Crash), Duration 5 rounds`."""

import re
from contextlib import suppress

from sparring.envs.core.errors import FieldError
from sparring.envs.encounters.spec import validated
from sparring.envs.exalted.encounter.values import PoisonSpec
from sparring.envs.exalted.importers.stat_lines import pattern
from sparring.envs.importing.draft import Fields

HARMS = {"b": "bashing", "l": "lethal"}

_N = r"\b([0-9]{1,2})"
_IS = r"~(?::|of\b)?~"
_PARTS = {
    "damage": pattern(rf"(?:damage{_IS})?{_N}~i(?:nitiative)?(?:_damage)?~(?:/|per\b)~(?:round|rd|turn)\b(?:_damage)?"),
    "in_crash": pattern(r"\b(l|b|lethal|bashing)_(?:in|if|when|while)_(?:initiative_)?crash(?:ed)?\b"),
    "duration": pattern(rf"(?:duration{_IS}|for_|lasts_|lasting_)?{_N}~(?:rounds?|rds?)\b"),
    "penalty": pattern(
        rf"penalty{_IS}-?{_N}\b|-?{_N}(?:_dice|_die)?_penalty(?!_(?:to|on)_(?!all\b))|-{_N}(?=~(?:[,;.)]|$))"
    ),
}
_PART = "|".join(f"(?:{part.pattern})" for part in _PARTS.values())
_LINE = pattern(
    rf"(?:(?:poison|venom|toxin)[:( ]{{1,3}})?(?:{_PART})(?:(?:[\s,;.()]|and\b|with\b|a\b){{1,9}}(?:{_PART})){{1,3}}"
)
_UNREAD = pattern(r"crash|penalt|duration|(?:/|\bper)~round|,$")
"""Signs of a part that was not understood, or that is on another line."""


def dose_of(damage: int, duration: int, penalty: int = 0, in_crash: str | None = None) -> Fields | None:
    """None if these numbers make no poison."""
    dose = {"damage": damage, "duration": duration, "penalty": abs(penalty), "in_crash": in_crash}
    dose = {name: value for name, value in dose.items() if value}
    with suppress(FieldError):
        validated(PoisonSpec, dose)
        return dose
    return None


def take_poison(text: str) -> tuple[Fields | None, str]:
    """The dose and the rest of the text. A poison is read in full or not at all."""
    line = next((line for line in _LINE.finditer(text) if _PARTS["damage"].search(line[0])), None)
    if not line or _UNREAD.search(rest := text[: line.start()] + text[line.end() :]):
        return None, text
    found = {name: list(map(_value, part.finditer(line[0]))) for name, part in _PARTS.items()}
    if not found["duration"] or any(len(values) > 1 for values in found.values()):
        return None, text
    in_crash = next((HARMS[word[0].lower()] for word in found.pop("in_crash")), None)
    dose = dose_of(**{name: int(values[0]) for name, values in found.items() if values}, in_crash=in_crash)
    return dose, rest if dose else text


def _value(part: re.Match[str]) -> str:
    return next(filter(None, part.groups()))

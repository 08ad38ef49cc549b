"""A health track as people write it: `-0/-1x2`, `-1 (2)`, `2x -1`, or a row of boxes to tick."""

import re
from dataclasses import dataclass
from typing import NoReturn

from sparring.envs.core.errors import FieldError, quoted
from sparring.envs.exalted.importers.traits import USUAL_HEALTH, note_last_box
from sparring.envs.exalted.state import MAX_HEALTH
from sparring.envs.importing.draft import Draft
from sparring.envs.importing.text import plain, whole_number

_LAST = r"(?:incap(?:acitated)?|inc|i|out|k\.?o|down|dead|dying)\b\.?"
_PARTS = {
    "ticked": r"\[ ?[x/] ?\]|[\u2611\u2612\u22a0]",
    "box": r"\[ ?\]|\( \)|[\u2610\u25a0-\u25a2\u25cb\u25cf\u25ef\u25fb-\u25fe\u2b1c]|o(?=o{0,20}\b)",
    "so_many": rf"[0-9]{{1,2}} ?x(?= ?(?:-|0\b|{_LAST}))",
    "times": r"[(\[] ?x? ?[0-9]{1,2} ?x? ?[)\]]|[x*]\s{0,3}[0-9]{1,3}|[:=] ?[0-9]{1,2}(?![0-9])",
    "level": rf"{_LAST}|(?:- ?)?[0-9]{{1,2}}(?![0-9])(?:'?s\b)?",
}
_PART = re.compile("|".join(f"(?P<{kind}>{part})" for kind, part in _PARTS.items()), re.IGNORECASE)
_ANY = f"(?>{'|'.join(_PARTS.values())})"
_TOTAL = r"[0-9]{1,2}(?: ?(?:levels|boxes|total))? ?\((?=-?0)"
_GOES_ON = rf"(?:\s{{0,3}}[/,;:]\s{{0,3}}| ?|\n\n?(?=[-\[]|0|{_LAST}))"
TRACK = rf"(?:{_TOTAL})?{_ANY}(?:{_GOES_ON}{_ANY}){{0,199}}\)?(?: (?:levels|boxes)\b)?"
"""Finds where a track ends, in text that goes on to other things."""


@dataclass
class _Level:
    penalty: int | None
    """None for Incapacitated."""
    boxes: int = 0


def set_health(draft: Draft, text: str) -> int:
    """From a track, or a bare number of levels. Returns the damage that it shows."""
    text = plain(text[:2000])
    left, _, full = re.sub(r"(?i) (levels|boxes)$", "", text).rpartition("/")
    levels, unhurt = whole_number(full) or 0, whole_number(left or full)
    if unhurt is not None and (4 if left else 0) < levels <= MAX_HEALTH and 0 <= unhurt <= levels:
        health = draft.fields["health"] = sorted(USUAL_HEALTH + [2] * (levels - 1 - len(USUAL_HEALTH)))[: levels - 1]
        draft.note(f"has {levels} health levels and no wound penalties, so {health} stands in.", "health")
        return levels - unhurt
    boxes = re.sub(f"(?i)^{_TOTAL}", "", text)
    track, ticked = _levels(boxes)
    penalties = [level.penalty for level in track if level.penalty is not None for _ in range(level.boxes)]
    last = sum(level.boxes for level in track if level.penalty is None)
    in_order = "-" in boxes or penalties == sorted(penalties)  # Else these are counts, and not penalties.
    if re.search(r"[^\s/,;:|.\[\]()]", _PART.sub("", boxes)) or len(penalties) + last < 2 or not in_order:
        _refuse(text)
    note_last_box(draft, last)
    draft.fields["health"] = penalties
    return ticked if ticked < len(penalties) + last else 0


def _refuse(text: str) -> NoReturn:
    raise FieldError("health", f"should list the boxes, as in -0/-1x2/-2x2/-4/Incap, not {quoted(text)}.")


def _levels(text: str) -> tuple[list[_Level], int]:
    """Each level with its boxes, and how many are ticked. Boxes stand all before their levels, or all after."""
    parts = [(found.lastgroup, found[0], re.findall("[0-9]+", found[0])) for found in _PART.finditer(text)]
    boxes_first = bool(parts) and parts[0][0] in ("box", "ticked")
    track: list[_Level] = []
    coming = 0
    stated = set[int]()
    for kind, _, digits in parts:
        number = int(digits[0]) if digits else None
        if kind == "level":
            track.append(_Level(number, coming))
            coming = 0
        elif kind == "so_many" or (boxes_first and kind != "times"):
            coming += number or 1
        elif not track:
            _refuse(text)
        elif kind == "times":
            track[-1].boxes = number or 0
            stated.add(len(track) - 1)
        else:
            track[-1].boxes += 1
    for at, level in enumerate(track):
        level.boxes = level.boxes if at in stated else level.boxes or 1
    return track, sum(kind == "ticked" for kind, _, _ in parts)

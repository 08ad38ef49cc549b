"""Has a ruleset draw a fight, and puts its marks into words."""

from collections import defaultdict
from functools import lru_cache
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sparring.envs.core.canvas import MAX_MARKS, NO_MAXIMUM, Canvas, Mark, Part
from sparring.envs.core.scenery import WHOLE_SCENE, Cell, Gauge, Scenery
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.encounters.wording import worded
from sparring.envs.jit.memory import RecordBuffer, new, records_in
from sparring.envs.jit.records import NOBODY, dtype_of
from sparring.envs.jit.texts import text_of

Marks: TypeAlias = dict[Any, list[Any]]
"""Cells and the attack's words, by their Part. The rest, by their Part and the fighter's index."""


CELLS, ATTACK, ORDER, _UNUSED = -2, -3, -4, -5

_SHARED = {Part.CELL: CELLS, Part.ATTACK: ATTACK, Part.ORDER: ORDER, Part.SUMMARY: _UNUSED}
_OWNERS = np.array([_SHARED.get(part, 0) for part in Part])


def drawn(scenery: Scenery, fight: RecordBuffer, encounter: Encounter, fighters: int) -> Marks:
    return in_words(_marks(scenery, fight, fighters).tobytes(), encounter)


def _marks(scenery: Scenery, fight: RecordBuffer, fighters: int) -> NDArray[Any]:
    marks = np.empty(MAX_MARKS, dtype_of(Mark))
    canvas = new(Canvas, marks=records_in(marks, Mark))
    scenery.draw(fight.record, canvas, fighters)
    return marks[: canvas.count]


def scene_marks(scenery: Scenery, fight: RecordBuffer) -> dict[int, bytes]:
    """The marks of the CELLS, of the ATTACK, of the turn ORDER, and the rest of each fighter's, by their index."""
    marks, found = _marks(scenery, fight, WHOLE_SCENE), defaultdict[int, bytes](bytes)
    shared, content, size = _OWNERS[marks["part"]], marks.tobytes(), marks.itemsize
    owners = np.where(shared, shared, marks["fighter"])
    cuts = [0, *(np.flatnonzero(owners[1:] != owners[:-1]) + 1).tolist(), len(marks)] if len(marks) else []
    for owner, (start, end) in zip(owners[cuts[:-1]].tolist(), pairwise(cuts), strict=True):
        found[owner] += content[start * size : end * size]
    return found


def in_words(marks: bytes, encounter: Encounter) -> Marks:
    found = defaultdict[Any, list[Any]](list)
    for part, code, fighter, target, a, b, c, kind, x, y, side in np.frombuffer(marks, dtype_of(Mark)).tolist():
        text = text_of(code)
        if "{" in text:
            text = _worded(text, fighter, target, (a, b, c), encounter)
        if part == Part.CELL:
            found[part].append(Cell((x, y), text_of(kind), text, None if side == NOBODY else side))
        elif part == Part.GAUGE:
            found[part, fighter].append(Gauge(text, a, None if b == NO_MAXIMUM else b))
        elif part == Part.ORDER:
            found[part, fighter] = [a, bool(b)]
        else:
            found[part if part == Part.ATTACK else (part, fighter)].append(text)
    return found


@lru_cache(maxsize=1024)
def _worded(text: str, fighter: int, target: int, numbers: tuple[int, ...], encounter: Encounter) -> str:
    return worded(text, fighter, target, numbers, encounter)[0]

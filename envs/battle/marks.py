"""Has a ruleset draw a fight, and puts its marks into words."""

from collections import defaultdict
from typing import Any, TypeAlias

import numpy as np

from sparring.envs.core.canvas import MAX_MARKS, NO_MAXIMUM, Canvas, Mark, Part
from sparring.envs.core.scenery import Cell, Gauge, Scenery
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.encounters.wording import worded
from sparring.envs.jit.memory import RecordBuffer, new, records_in
from sparring.envs.jit.records import NOBODY, dtype_of
from sparring.envs.jit.texts import text_of

Marks: TypeAlias = dict[Any, list[Any]]
"""Cells and the attack's words, by their Part. The rest, by their Part and the fighter's index."""


def drawn(scenery: Scenery, fight: RecordBuffer, encounter: Encounter, fighters: int) -> Marks:
    marks = np.empty(MAX_MARKS, dtype_of(Mark))
    canvas = new(Canvas, marks=records_in(marks, Mark))
    scenery.draw(fight.record, canvas, fighters)
    found = defaultdict[Any, list[Any]](list)
    for part, code, fighter, target, a, b, c, kind, x, y, side in marks[: canvas.count].tolist():
        text = text_of(code)
        if "{" in text:
            text, _ = worded(text, fighter, target, (a, b, c), encounter)
        if part == Part.CELL:
            found[part].append(Cell((x, y), text_of(kind), text, None if side == NOBODY else side))
        elif part == Part.GAUGE:
            found[part, fighter].append(Gauge(text, a, None if b == NO_MAXIMUM else b))
        elif part == Part.ORDER:
            found[part, fighter] = [a, bool(b)]
        else:
            found[part if part == Part.ATTACK else (part, fighter)].append(text)
    return found

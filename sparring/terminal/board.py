"""Draws a scene in plain characters. It knows no rules, and checks only the fields that it draws."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from string import ascii_uppercase
from typing import Any

from pydantic import RootModel
from rich.cells import cell_len

from sparring.envs.battle.scene import Board, Figure
from sparring.envs.core.scenery import Cell, Gauge, Place
from sparring.envs.encounters.spec import validated

SIGNS = {
    "wall": "#",
    "door": "+",
    "open_door": "/",
    "cover": "^",
    "difficult": "~",
    "goal": "!",
    "weapon": "%",
    "exit": ">",
    "hazard": "&",
}
GROUND, REACHABLE, UNKNOWN = ".", "*", "?"
MARGIN = 1
"""The empty cells that are drawn around whatever is on the field."""
BAR = 10


def draw(scene: dict[str, Any], reachable: Collection[Place] = ()) -> list[str]:
    """The field, and after an empty line, how each fighter stands."""
    board = validated(RootModel[Board], scene).root
    return [*_field(board, reachable), *_legend(board["field"].cells), "", *_roster(board)]


def letters(sides: Iterable[int]) -> list[str]:
    """For fighters on these sides: capitals for the first, and small letters for the second."""
    return [letter.lower() if side else letter for letter, side in zip(ascii_uppercase, sides, strict=False)]


def _lettered(board: Board) -> list[tuple[str, Figure]]:
    return list(zip(letters(fighter.side for fighter in board["fighters"]), board["fighters"], strict=True))


def _field(board: Board, reachable: Collection[Place]) -> list[str]:
    ground, crowds = board["field"], defaultdict[Place, str](str)
    for letter, fighter in _lettered(board):
        if fighter.standing:
            crowds[fighter.at] += letter
    marks = {cell.at: SIGNS.get(cell.kind, UNKNOWN) for cell in ground.cells} | crowds
    for place in reachable:
        marks[place] = marks.get(place, "") + REACHABLE
    xs, ys = zip(*marks or [board["fighters"][0].at], strict=True)
    columns, rows = _span(xs, ground.width), _span(ys, ground.height)
    widths = {x: max(2, len(str(x)), *(len(marks.get((x, y), "")) for y in rows)) for x in columns}
    lines = ["y\\x " + " ".join(f"{x:>{widths[x]}}" for x in columns)]
    return lines + [f"{y:3} " + " ".join(f"{marks.get((x, y), GROUND):>{widths[x]}}" for x in columns) for y in rows]


def _span(used: Sequence[int], size: int) -> range:
    return range(max(min(used) - MARGIN, 0), max(min(max(used) + MARGIN, size - 1), max(used)) + 1)


def _legend(cells: Sequence[Cell]) -> list[str]:
    places: dict[tuple[str, str], list[Place]] = defaultdict(list)
    for cell in cells:
        places[SIGNS.get(cell.kind, UNKNOWN), cell.text or cell.kind].append(cell.at)
    return [
        f"    {sign} {text}" + (f" at {' '.join(map(spelled, found))}" if len(found) <= 4 else "")
        for (sign, text), found in places.items()
    ]


def _roster(board: Board) -> list[str]:
    width, lines = max(cell_len(fighter.name) for fighter in board["fighters"]), []
    for side, name in enumerate(board["sides"]):
        lines.append(name)
        for letter, fighter in _lettered(board):
            if fighter.side == side:
                lines.append(f"  {letter} {padded(fighter.name, width)}  {_status(fighter)}")
    return lines


def _status(fighter: Figure) -> str:
    if not fighter.standing:
        return ", ".join(fighter.conditions) or "out"
    words = ", ".join([*map(_reading, fighter.gauges), *fighter.conditions])
    return f"{spelled(fighter.at):5} {_bar(fighter.gauges[0]) if fighter.gauges else ''} {words}"


def _reading(gauge: Gauge) -> str:
    return f"{gauge.label} {gauge.value}" + ("" if gauge.max is None else f"/{gauge.max}")


def _bar(gauge: Gauge) -> str:
    full = min(max(-(-BAR * gauge.value // gauge.max), 0), BAR) if gauge.max else BAR
    return f"[{'=' * full:{BAR}}]"


def spelled(place: Place) -> str:
    return f"{place[0]},{place[1]}"


def padded(text: str, width: int) -> str:
    return text + " " * (width - cell_len(text))

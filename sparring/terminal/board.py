"""Draws a scene in plain characters. It knows no rules, and asks of a scene only what it draws."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from string import ascii_uppercase
from typing import Annotated, Any

from pydantic import BaseModel, Field
from rich.cells import cell_len

from sparring.envs.encounters.spec import validated

SIGNS = {"wall": "#", "door": "+", "open_door": "/", "cover": "^", "difficult": "~", "goal": "!", "weapon": "%"}
GROUND, REACHABLE, UNKNOWN = ".", "*", "?"
MARGIN = 1
"""The empty cells that are drawn around whatever is on the field."""
BAR = 10

Place = tuple[Annotated[int, Field(ge=0, lt=200)], Annotated[int, Field(ge=0, lt=200)]]
Words = Annotated[str, Field(max_length=500)]
Amount = Annotated[int, Field(gt=-(10**9), lt=10**9)]


class Gauge(BaseModel):
    label: Words
    value: Amount
    max: Amount | None = None

    def __str__(self) -> str:
        return f"{self.label} {self.value}" + ("" if self.max is None else f"/{self.max}")


class Figure(BaseModel):
    id: Words
    name: Words
    side: int
    at: Place
    standing: bool
    gauges: list[Gauge] = Field(default=[], max_length=50)
    conditions: list[Words] = Field(default=[], max_length=100)


class Cell(BaseModel):
    at: Place
    kind: Words
    text: Words = ""


class Ground(BaseModel):
    width: int = Field(ge=1)
    height: int = Field(ge=1)
    cells: list[Cell] = Field(default=[], max_length=10_000)


class Scene(BaseModel):
    sides: tuple[Words, Words]
    field: Ground
    fighters: list[Figure] = Field(min_length=1, max_length=len(ascii_uppercase))

    @property
    def letters(self) -> list[str]:
        """Capitals for the first side, and small letters for the second."""
        pairs = zip(ascii_uppercase, self.fighters, strict=False)
        return [letter.lower() if fighter.side else letter for letter, fighter in pairs]


def draw(scene: dict[str, Any], reachable: Collection[tuple[int, int]] = ()) -> list[str]:
    """The field, and after an empty line, how each fighter stands."""
    seen = validated(Scene, scene)
    return [*_field(seen, reachable), *_legend(seen.field.cells), "", *_roster(seen)]


def _field(scene: Scene, reachable: Collection[tuple[int, int]]) -> list[str]:
    crowds: dict[tuple[int, int], str] = defaultdict(str)
    for letter, fighter in zip(scene.letters, scene.fighters, strict=True):
        if fighter.standing:
            crowds[fighter.at] += letter
    marks = {cell.at: SIGNS.get(cell.kind, UNKNOWN) for cell in scene.field.cells} | crowds
    for place in reachable:
        marks[place] = marks.get(place, "") + REACHABLE
    xs, ys = zip(*marks or [scene.fighters[0].at], strict=True)
    columns, rows = _span(xs, scene.field.width), _span(ys, scene.field.height)
    widths = {x: max(2, len(str(x)), *(len(marks.get((x, y), "")) for y in rows)) for x in columns}
    lines = ["y\\x " + " ".join(f"{x:>{widths[x]}}" for x in columns)]
    return lines + [f"{y:3} " + " ".join(f"{marks.get((x, y), GROUND):>{widths[x]}}" for x in columns) for y in rows]


def _span(used: Sequence[int], size: int) -> range:
    return range(max(min(used) - MARGIN, 0), max(min(max(used) + MARGIN, size - 1), max(used)) + 1)


def _legend(cells: Sequence[Cell]) -> list[str]:
    places: dict[tuple[str, str], list[tuple[int, int]]] = defaultdict(list)
    for cell in cells:
        places[SIGNS.get(cell.kind, UNKNOWN), cell.text or cell.kind].append(cell.at)
    return [
        f"    {sign} {text}" + (f" at {' '.join(map(spelled, found))}" if len(found) <= 4 else "")
        for (sign, text), found in places.items()
    ]


def _roster(scene: Scene) -> list[str]:
    width, lines = max(cell_len(fighter.name) for fighter in scene.fighters), []
    for side, name in enumerate(scene.sides):
        lines.append(name)
        for letter, fighter in zip(scene.letters, scene.fighters, strict=True):
            if fighter.side == side:
                lines.append(f"  {letter} {padded(fighter.name, width)}  {_standing(fighter)}")
    return lines


def _standing(fighter: Figure) -> str:
    if not fighter.standing:
        return ", ".join(fighter.conditions) or "out"
    words = ", ".join([*map(str, fighter.gauges), *fighter.conditions])
    return f"{spelled(fighter.at):5} {_bar(fighter.gauges[0]) if fighter.gauges else ''} {words}"


def _bar(gauge: Gauge) -> str:
    full = min(max(-(-BAR * gauge.value // gauge.max), 0), BAR) if gauge.max else BAR
    return f"[{'=' * full:{BAR}}]"


def spelled(place: tuple[int, int]) -> str:
    return f"{place[0]},{place[1]}"


def padded(text: str, width: int) -> str:
    return text + " " * (width - cell_len(text))

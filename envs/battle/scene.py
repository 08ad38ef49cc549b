"""A fight as plain JSON, for front ends that draw it without knowing its rules.

These types also describe a scene in the OpenAPI document, and check one that is read from a replay.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field, SkipValidation
from pydantic_core import to_jsonable_python
from typing_extensions import TypedDict  # Before Python 3.12, pydantic refuses that of `typing`.

from sparring.envs.battle.marks import ATTACK, CELLS, ORDER, Marks, in_words, scene_marks
from sparring.envs.battle.views import Decision, view_fighter
from sparring.envs.core.canvas import Part
from sparring.envs.core.fight import MAX_FIGHTERS
from sparring.envs.core.scenery import Amount, Cell, Gauge, Label, Place, Side
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.encounters.saving import saved_fields
from sparring.envs.jit.memory import RecordBuffer
from sparring.envs.jit.records import NOBODY


@dataclass(frozen=True)
class Ground:
    width: Annotated[int, Field(ge=1)]
    height: Annotated[int, Field(ge=1)]
    cell: SkipValidation[Literal["square", "zone"]] = "zone"
    cells: Annotated[list[Cell], Field(max_length=10_000)] = field(default_factory=list)


@dataclass(frozen=True)
class Figure:
    id: Label
    name: Label
    side: Side
    at: Place
    standing: bool
    gauges: Annotated[list[Gauge], Field(max_length=50)] = field(default_factory=list)
    conditions: Annotated[list[Label], Field(max_length=100)] = field(default_factory=list)
    details: Annotated[list[Label], Field(max_length=100)] = field(default_factory=list)
    order: Amount | None = None
    acted: bool = False


@dataclass(frozen=True)
class PendingAttack:
    attacker: str
    target: str | None
    text: str


class Board(TypedDict):
    """The part of a scene that is drawn as a picture."""

    sides: Annotated[list[Label], Field(min_length=2, max_length=2)]
    field: Ground
    fighters: Annotated[list[Figure], Field(min_length=1, max_length=MAX_FIGHTERS)]


class Scene(Board):
    """All that it takes to draw the fight without knowing its rules."""

    ruleset: str
    round: int
    max_rounds: int
    decision: Decision | None
    winner: Side | None
    turn: Annotated[str | None, Field(description="The id of the fighter whose turn it is.")]
    attack: PendingAttack | None


class Scenes:
    """Draws the scenes of one fight. A part that has not changed is the same object as in the scene before."""

    def __init__(self, encounter: Encounter) -> None:
        self._encounter = encounter
        self._last: dict[int, tuple[Any, Any]] = {}

    def of(self, fight: RecordBuffer, decision: Decision | None, winner: int | None) -> dict[str, Any]:
        encounter, record = self._encounter, fight.fields
        marks = scene_marks(scenery, fight) if (scenery := encounter.ruleset.scenery) else {}
        count, standing = len(encounter.ids), int(record["standing"])
        # Without scenery, a figure is drawn from the whole of the fight.
        places = record["fighters"]["at"][:count].tolist() if scenery else [fight.bytes.tobytes()] * count
        around = in_words(marks.get(ATTACK, b"") + marks.get(ORDER, b""), encounter)
        figures = []
        for index in range(count):
            figure = self._part(index, _figure, fight, (marks.get(index, b""), standing >> index & 1, places[index]))
            # One hit can move everyone in the order, and change nothing else of them.
            order, acted = around.get((Part.ORDER, index), (None, False))
            if (figure["order"], figure["acted"]) != (order, acted):
                figure = figure | {"order": order, "acted": acted}
                self._last[index] = self._last[index][0], figure
            figures.append(figure)
        return {
            "ruleset": encounter.ruleset.name,
            "sides": list(encounter.side_names),
            "round": int(record["round"]),
            "max_rounds": int(record["max_rounds"]),
            "decision": to_jsonable_python(decision),
            "winner": winner,
            "turn": _turn(fight, encounter, decision) if decision else None,
            "attack": to_jsonable_python(_attack(fight, encounter, around)) if decision else None,
            "field": self._part(CELLS, _ground, fight, (marks.get(CELLS, b""),)),
            "fighters": figures,
        }

    def _part(self, owner: int, draw: Callable[..., Any], fight: RecordBuffer, basis: tuple[Any, ...]) -> Any:
        """`basis` is all that the part depends on, with its marks first."""
        if owner not in self._last or self._last[owner][0] != basis:
            drawn = draw(fight, owner, self._encounter, in_words(basis[0], self._encounter))
            self._last[owner] = basis, to_jsonable_python(drawn)
        return self._last[owner][1]


def _id_of(index: int, encounter: Encounter) -> str | None:
    return None if index == NOBODY else encounter.ids[index]


def _turn(fight: RecordBuffer, encounter: Encounter, decision: Decision) -> str | None:
    if encounter.ruleset.scenery:
        return _id_of(fight.fields["turn"]["fighter"], encounter)
    return decision.fighter if decision.kind == "turn" else None


def _attack(fight: RecordBuffer, encounter: Encounter, marks: Marks) -> PendingAttack | None:
    if Part.ATTACK not in marks:
        return None
    attack = fight.fields["attack"]
    return PendingAttack(
        encounter.ids[attack["attacker"]], _id_of(attack["target"], encounter), "".join(marks[Part.ATTACK])
    )


def _ground(fight: RecordBuffer, _: int, encounter: Encounter, marks: Marks) -> Ground:
    record, scenery = fight.fields, encounter.ruleset.scenery
    if not scenery:
        return Ground(2, 1, "zone")  # One for each side.
    return Ground(int(record["width"]), int(record["height"]), scenery.cell, marks[Part.CELL])


def _figure(fight: RecordBuffer, index: int, encounter: Encounter, marks: Marks) -> Figure:
    record = fight.fields
    side, standing = int(index >= record["split"]), bool(record["standing"] >> index & 1)
    who = encounter.ids[index], encounter.names[index], side
    if not encounter.ruleset.scenery:
        return Figure(*who, (side, 0), standing, *_default_portrait(fight, index, encounter))
    gauges, conditions, details = (marks[part, index] for part in (Part.GAUGE, Part.CONDITION, Part.DETAIL))
    at = record["fighters"][index]["at"].item()
    return Figure(*who, at, standing, gauges, conditions, details)


def _default_portrait(fight: RecordBuffer, index: int, encounter: Encounter) -> tuple[list[Gauge], list[str]]:
    """A gauge for each of the fighter's saved numbers, and a condition for each saved flag that is set."""
    view, fields = view_fighter(fight, index, encounter), saved_fields(encounter.ruleset.fighter_record)
    saved = {each.name.replace("_", " "): getattr(view, each.name, None) for each in fields}
    gauges = [Gauge(name.capitalize(), value) for name, value in saved.items() if type(value) is int]
    conditions = ["out"] if view.out else [name for name, value in saved.items() if value is True]
    return gauges or [Gauge("Standing", int(not view.out), 1)], conditions

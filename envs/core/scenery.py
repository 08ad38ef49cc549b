"""What a ruleset tells front ends about its field and its fighters."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from sparring.envs.jit.memory import RecordBuffer


class Cell(NamedTuple):
    """Something on the field. Several may share a place."""

    at: tuple[int, int]
    kind: Literal["wall", "door", "open_door", "cover", "difficult", "goal", "weapon"]
    text: str
    side: int | None = None


class Gauge(NamedTuple):
    label: str
    value: int
    max: int | None = None


class Portrait(NamedTuple):
    gauges: list[Gauge]
    """The first is the one whose end puts the fighter out."""
    conditions: list[str]


@dataclass(frozen=True)
class Scenery:
    """A ruleset's part of a scene. Its record also has `width`, `height`, `turn`, `attack`, and each fighter's `at`.

    The last argument of each function is the Encounter.
    """

    cell: Literal["square", "zone"]
    cells: Callable[[RecordBuffer, Any], Iterable[Cell]]
    portray: Callable[[RecordBuffer, int, Any], Portrait]
    tell_attack: Callable[[RecordBuffer, Any], str]
    """The pending attack, as a sentence."""

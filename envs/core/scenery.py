"""What a ruleset tells front ends about its field and its fighters."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import Field, SkipValidation, WithJsonSchema

from sparring.envs.core.canvas import Canvas
from sparring.envs.jit.compiler import Kernel

WHOLE_SCENE = -1

# The bounds are checked only when a replay's scene is read, so that a damaged one cannot flood the screen.
# What the terminal does not draw is not checked.
Coordinate: TypeAlias = Annotated[int, Field(ge=0, lt=200)]
Place: TypeAlias = tuple[Coordinate, Coordinate]
Label: TypeAlias = Annotated[str, Field(max_length=500)]
Amount: TypeAlias = Annotated[int, Field(gt=-(10**9), lt=10**9)]
Side: TypeAlias = Annotated[int, WithJsonSchema({"type": "integer", "enum": [0, 1]})]


@dataclass(frozen=True)
class Cell:
    """Something on the field. Several may share a place."""

    at: Place
    kind: Label
    """Such as `wall`, `door`, `open_door`, `cover`, `difficult`, `goal` or `weapon`."""
    text: Label = ""
    side: SkipValidation[Side | None] = None


@dataclass(frozen=True)
class Gauge:
    label: Label
    value: Amount
    max: Amount | None = None


@dataclass(frozen=True)
class Scenery:
    """A ruleset's part of a scene. Its record also has `width`, `height`, `turn`, `attack`, and each fighter's `at`."""

    cell: Literal["square", "zone"]
    draw: Kernel[[Any, Canvas, int], None]
    """`(fight, canvas, fighters)`: mark a set of fighters. With WHOLE_SCENE, all of them, the field and the attack."""
    common_edits: tuple[str, ...] = ()
    """The fields of a fighter that the page's editor shows first. By default, the saved ones."""
    edit_resets: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """If an edit makes one of these fields invalid, the fields that the editor clears before it tries again.

    A field is the edited fighter's or else the encounter's, and those to clear belong to the same one.
    """

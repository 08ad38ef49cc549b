"""What a ruleset tells front ends about its field and its fighters."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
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
    controls: Callable[[Any], Mapping[str, str]]
    """Given a fighter's view: the saved fields that a ruling may set, each under its name in the game.

    `damage` is offered as the health that is left, and a set of flags as one control for each.
    """
    work_out: Callable[[Any], None] = lambda fighter: None
    """A rule that sets what `draw` reads of a fighter, and only settling would. A fight is previewed before that."""

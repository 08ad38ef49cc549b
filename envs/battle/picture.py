"""Draws a scene as pixels. Every picture has the same size, as a video needs."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

Json: TypeAlias = Mapping[str, Any]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Disc(NamedTuple):
    x: float
    y: float
    radius: float


WIDTH, HEIGHT = 768, 480
FIELD, ROSTER, CAPTION = Box(12, 40, 452, 392), Box(468, 40, 756, 392), Box(12, 400, 756, 472)
CAPTION_LINES = 4
OVERSAMPLING = 2
"""Pillow's shapes have hard edges, so all is drawn larger and then reduced."""
LEAST_ZONES = 3

PAGE, FLOOR, GROUT, INK, SOFT, GOLD = "#ebe6db", "#faf8f3", "#d8d1c1", "#23262d", "#5d6069", "#d69e00"
HEALTH, OUT = "#2f7d46", "#b5ac98"
SIDES = "#1f62ad", "#a6430d"
CELLS = {
    "wall": "#6e6a63",
    "door": "#8a5a2b",
    "open_door": "#e3cfae",
    "cover": "#b9d3ae",
    "difficult": "#cfc5a0",
    "exit": "#bcd6e8",
    "hazard": "#f0b9a0",
}
"""These fill their place. Any other kind, such as a goal, is a mark in its corner."""


def picture(scene: Json, caption: Sequence[str] = ()) -> NDArray[np.uint8]:
    """The field, the roster, and the last lines of a caption, as [height, width, RGB]."""
    canvas = _Canvas()
    canvas.text(FIELD.left, 20, _headline(scene), 17, INK, WIDTH - 2 * FIELD.left)
    _draw_field(canvas, scene)
    _draw_roster(canvas, scene)
    step = (CAPTION.bottom - CAPTION.top) / CAPTION_LINES
    for number, line in enumerate(caption[-CAPTION_LINES:]):
        canvas.text(CAPTION.left, CAPTION.top + (number + 0.5) * step, line, 13, INK, CAPTION.right - CAPTION.left)
    return np.array(canvas.image.reduce(OVERSAMPLING))


def _headline(scene: Json) -> str:
    if decision := scene["decision"]:
        [name] = (fighter["name"] for fighter in scene["fighters"] if fighter["id"] == decision["fighter"])
        return f"Round {scene['round']}: {name}'s {decision['kind']}"
    result = "a draw" if scene["winner"] is None else f"victory for {scene['sides'][scene['winner']]}"
    return f"Round {min(scene['round'], scene['max_rounds'])}: {result}"


def _shown_places(scene: Json) -> tuple[range, range]:
    """A map whole. Zones need room for several fighters each, so only those around the fight are shown."""
    field = scene["field"]
    sizes = field["width"], field["height"]
    if field["cell"] == "square":
        return range(sizes[0]), range(sizes[1])
    things = [*(fighter for fighter in scene["fighters"] if fighter["standing"]), *field["cells"]] or scene["fighters"]
    spans = []
    for along, size in zip(zip(*(thing["at"] for thing in things), strict=True), sizes, strict=True):
        length = min(max(max(along) - min(along) + 1, LEAST_ZONES), size)
        first = max(min((min(along) + max(along) + 1 - length) // 2, size - length), 0)
        spans.append(range(first, first + length))
    return spans[0], spans[1]


def _draw_field(canvas: "_Canvas", scene: Json) -> None:
    columns, rows = _shown_places(scene)
    size = min((FIELD.right - FIELD.left) / len(columns), (FIELD.bottom - FIELD.top) / len(rows))
    left, top = (FIELD.left + FIELD.right - size * len(columns)) / 2, (FIELD.top + FIELD.bottom - size * len(rows)) / 2
    boxes = {
        (x, y): Box(left + across * size, top + down * size, left + (across + 1) * size, top + (down + 1) * size)
        for across, x in enumerate(columns)
        for down, y in enumerate(rows)
    }
    for box in boxes.values():
        canvas.box(box, FLOOR, GROUT)
    for cell in sorted(scene["field"]["cells"], key=lambda cell: cell["kind"] not in CELLS):
        box = boxes[tuple(cell["at"])]
        if cell["kind"] in CELLS:
            canvas.box(box, CELLS[cell["kind"]], GROUT)
        else:
            mark = max(size / 7, 5) if scene["field"]["cell"] == "zone" else size - 2
            colour = GOLD if cell["kind"] == "goal" else SOFT
            canvas.box(Box(box.left + 1, box.top + 1, box.left + 1 + mark, box.top + 1 + mark), colour, GROUT)
    discs = _discs(scene, boxes, size)
    if (attack := scene["attack"]) and {attack["attacker"], attack["target"]} <= discs.keys():
        canvas.line(discs[attack["attacker"]], discs[attack["target"]], GOLD)
    for number, fighter in enumerate(scene["fighters"], 1):
        if fighter["id"] in discs:
            _draw_token(canvas, scene, fighter, number, discs[fighter["id"]])


def _discs(scene: Json, boxes: Mapping[tuple[int, int], Box], size: float) -> dict[str, Disc]:
    """Where each standing fighter is drawn. Those who share a place stand in a grid."""
    crowds, discs = defaultdict(list), {}
    for fighter in (fighter for fighter in scene["fighters"] if fighter["standing"]):
        crowds[tuple(fighter["at"])].append(fighter["id"])
    for place, crowd in crowds.items():
        across = math.ceil(math.sqrt(len(crowd)))
        down, box = math.ceil(len(crowd) / across), boxes[place]
        for number, fighter_id in enumerate(crowd):
            x, y = (number % across + 0.5) / across, (number // across + 0.5) / down
            discs[fighter_id] = Disc(box.left + x * size, box.top + y * size, min(0.42 * size / across, 20))
    return discs


def _draw_token(canvas: "_Canvas", scene: Json, fighter: Json, number: int, disc: Disc) -> None:
    if scene["decision"] and scene["decision"]["fighter"] == fighter["id"]:
        canvas.disc(disc._replace(radius=1.2 * disc.radius + 1), GOLD)
    canvas.disc(disc, SIDES[fighter["side"]] if fighter["standing"] else OUT)
    canvas.text(disc.x, disc.y, str(number), max(1.2 * disc.radius, 4), FLOOR, anchor="mm")


def _draw_roster(canvas: "_Canvas", scene: Json) -> None:
    """A row for each fighter: its token, name and health, and where there is room, its other gauges and conditions."""
    step = min((ROSTER.bottom - ROSTER.top) / len(scene["fighters"]), 44)
    roomy, left, bar = step >= 28, ROSTER.left + 26, ROSTER.right - 90
    for number, fighter in enumerate(scene["fighters"], 1):
        y, (health, *gauges) = ROSTER.top + (number - 1) * step + min(step / 2, 9), fighter["gauges"]
        _draw_token(canvas, scene, fighter, number, Disc(ROSTER.left + 10, y, min(0.4 * step, 9)))
        canvas.text(left, y, fighter["name"], min(step - 3, 14), INK if fighter["standing"] else OUT, bar - left - 6)
        canvas.box(Box(bar, y - 4, ROSTER.right, y + 4), GROUT)
        if fighter["standing"] and health["value"] > 0:
            share = min(health["value"] / (health["max"] or health["value"]), 1)
            canvas.box(Box(bar, y - 4, bar + share * (ROSTER.right - bar), y + 4), HEALTH)
        if roomy:
            numbers = [f"{gauge['label']} {gauge['value']}" for gauge in gauges if fighter["standing"]]
            canvas.text(left, y + 14, ", ".join([*numbers, *fighter["conditions"]]), 11, SOFT, ROSTER.right - left)


@cache
def _font(size: int) -> Any:
    return ImageFont.load_default(size)


class _Canvas:
    """Takes the measures of the finished picture."""

    def __init__(self) -> None:
        self.image = Image.new("RGB", (OVERSAMPLING * WIDTH, OVERSAMPLING * HEIGHT), PAGE)
        self._pen = ImageDraw.Draw(self.image)

    def box(self, box: Box, fill: str, outline: str | None = None) -> None:
        self._pen.rectangle(_enlarged(*box), fill, outline)

    def disc(self, disc: Disc, fill: str) -> None:
        x, y, radius = disc
        self._pen.ellipse(_enlarged(x - radius, y - radius, x + radius, y + radius), fill)

    def line(self, start: Disc, end: Disc, fill: str) -> None:
        self._pen.line(_enlarged(start.x, start.y, end.x, end.y), fill, 3 * OVERSAMPLING)

    def text(
        self, x: float, y: float, text: str, size: float, fill: str, room: float = WIDTH, anchor: str = "lm"
    ) -> None:
        """Text that is too long for its room is cut."""
        font = _font(round(OVERSAMPLING * size))
        if (excess := font.getlength(text) / (OVERSAMPLING * room)) > 1:
            text = f"{text[: int(len(text) / excess) - 3]}..."
        self._pen.text((OVERSAMPLING * x, OVERSAMPLING * y), text, fill, font, anchor)


def _enlarged(*numbers: float) -> list[float]:
    return [OVERSAMPLING * number for number in numbers]

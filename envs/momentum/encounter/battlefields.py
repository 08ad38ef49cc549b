"""Random maps for the generator."""

from random import Random

from sparring.envs.momentum.encounter.spec import Entry
from sparring.envs.momentum.encounter.terrain import Square
from sparring.envs.momentum.state import MAX_OBJECTS

LARGE_SIDE = 30

DEPTH = 3
"""Each side starts within a band of so many columns."""


def draw_battlefield(random: Random, sides: list[list[Entry]]) -> Entry:
    """The fields `map` and `objects`. The fighters are given their squares."""
    width, height = random.choice(((12, 12), (12, 12), (12, 12), (10, 8), (16, 10), (18, 14)))
    middle, style = width // 2, random.random()
    walls, objects, divided = set(), [], 0.25 <= style < 0.45
    if style < 0.25:
        walls = _pillars(random, width, height)
    elif divided:
        gaps = random.sample(range(height), random.randint(1, MAX_OBJECTS))
        walls = {(middle, y) for y in range(height) if y not in gaps}
        doorways = gaps[1:] if random.random() < 0.3 else gaps
        objects = [{"kind": "door", "at": [middle, y], "open": random.random() < 0.6} for y in doorways]
    apart = random.randint(1, middle - DEPTH) if divided or random.random() < 0.75 else 0
    bands = (
        range(middle - apart - DEPTH + bool(apart), middle - apart + bool(apart)),
        range(middle + apart, middle + apart + DEPTH),
    )
    rows = range(height // 2 - 3, height // 2 + 3)
    for side, columns in zip(sides, bands, strict=True):
        free = [(x, y) for x in columns for y in rows if (x, y) not in walls]
        for fighter, square in zip(side, random.sample(free, len(side)), strict=True):
            fighter["at"] = list(square)
    if random.random() < 0.12 and len(objects) < MAX_OBJECTS:
        seeker = random.randrange(2)
        at = [0 if seeker else width - 1, random.randrange(height)]
        uses = 4 + 3 * len(sides[seeker]) + random.randint(0, 3)
        objects.append({"kind": "goal", "at": at, "side": seeker, "uses": uses})
    random.shuffle(objects)
    return {"map": {"width": width, "height": height, "walls": sorted(map(list, walls))}, "objects": objects}


def draw_large_battlefield(random: Random, sides: list[list[Entry]]) -> Entry:
    """The same for large maps, with the sides any way apart, and often a wall between them."""
    width, height = (random.choice((random.randint(12, LARGE_SIDE), LARGE_SIDE)) for _ in range(2))
    apart = random.randint(2, width - 2 * DEPTH)
    first = random.randint(0, width - 2 * DEPTH - apart)
    walls, objects = _pillars(random, width, height) if random.random() < 0.4 else set(), []
    if not walls and random.random() < 0.7:
        column, gaps = first + DEPTH + random.randrange(apart), random.sample(range(height), random.randint(1, 3))
        walls = {(column, y) for y in range(height) if y not in gaps}
        objects = [
            {"kind": "door", "at": [column, y], "open": random.random() < 0.5} for y in gaps[random.randrange(2) :]
        ]
    for side, left in zip(sides, (first, first + DEPTH + apart), strict=True):
        top = random.randint(0, height - 8)
        free = [(x, y) for x in range(left, left + DEPTH) for y in range(top, top + 8) if (x, y) not in walls]
        for fighter, square in zip(side, random.sample(free, len(side)), strict=True):
            fighter["at"] = list(square)
    return {"map": {"width": width, "height": height, "walls": sorted(map(list, walls))}, "objects": objects}


def _pillars(random: Random, width: int, height: int) -> set[Square]:
    """Short walls on a lattice, which can never close off any floor."""
    walls = set()
    for x in range(2, width - 2, 3):
        for y in range(1, height - 2, 3):
            if random.random() < 0.4:
                walls |= {(x, y), random.choice(((x, y), (x + 1, y), (x, y + 1)))}
    return walls

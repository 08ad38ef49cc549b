"""M5: squares, distances and lines of fire.

A square is one integer. The map has a border of wall, so every square on it has eight neighbours.
"""

import numpy as np

from sparring.envs.core.chance import pick
from sparring.envs.core.fight import only, pop
from sparring.envs.jit.bits import logical_shift_right, lowest, wrapping_add
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY, FighterSet, Point
from sparring.envs.momentum.state import MAX_MAP_SIDE, Area, MomentumFight, Property, Weapon

ROW_SHIFT = 7
ROW = 1 << ROW_SHIFT

STEPS = np.array([down * ROW + right for down in (-1, 0, 1) for right in (-1, 0, 1)])
"""A set of steps has a bit for each of these."""
STAY = 1 << 4
FAR = 32
"""The gap to the nearest of nobody."""


@rule
def square_at(x: int, y: int) -> int:
    return (y + 1) * ROW + x + 1


@rule
def square_of(point: Point) -> int:
    return square_at(point.x, point.y)


@rule
def put(point: Point, square: int) -> None:
    point.x, point.y = column_of(square) - 1, row_of(square) - 1


@rule
def column_of(square: int) -> int:
    return square & (ROW - 1)


@rule
def row_of(square: int) -> int:
    return square >> ROW_SHIFT


@rule
def where(fight: MomentumFight, index: int) -> int:
    return square_of(fight.fighters[index].at)


@rule
def offset(start: int, end: int) -> tuple[int, int]:
    return column_of(end) - column_of(start), row_of(end) - row_of(start)


@rule
def distance(start: int, end: int) -> int:
    """In squares, a diagonal counting 1."""
    right, down = offset(start, end)
    return max(abs(right), abs(down))


@rule
def straight_line(start: int, end: int) -> int:
    """The square of the true distance."""
    right, down = offset(start, end)
    return right * right + down * down


@rule
def holds(area: Area, square: int) -> bool:
    return 0 < column_of(square) <= MAX_MAP_SIDE and area.rows[row_of(square)] >> column_of(square) - 1 & 1 != 0


@rule
def add(area: Area, square: int) -> None:
    area.rows[row_of(square)] |= 1 << column_of(square) - 1


@rule
def remove(area: Area, square: int) -> None:
    area.rows[row_of(square)] &= ~(1 << column_of(square) - 1)


@rule
def pop_square(row: int, columns: int) -> tuple[int, int]:
    """The first square of what is left of an area's row, and the rest."""
    return row * ROW + lowest(columns) + 1, columns & wrapping_add(columns, -1)


@rule
def within(fight: MomentumFight, fighters: FighterSet, square: int, squares: int) -> FighterSet:
    """Those of some fighters who stand no farther than so many squares from a square."""
    found = 0
    while fighters:
        index, fighters = pop(fighters)
        if distance(square, where(fight, index)) <= squares:
            found |= only(index)
    return found


@rule
def gap_to_nearest(fight: MomentumFight, fighters: FighterSet, square: int) -> int:
    gap = ROW if fighters else FAR
    while fighters:
        index, fighters = pop(fighters)
        gap = min(gap, distance(square, where(fight, index)))
    return gap


@rule
def nearest_of(fight: MomentumFight, fighters: FighterSet, square: int) -> int:
    """The first of those nearest to a square, or NOBODY."""
    near = within(fight, fighters, square, gap_to_nearest(fight, fighters, square))
    return lowest(near) if near else NOBODY


@rule
def in_sight(fight: MomentumFight, fighters: FighterSet, square: int, squares: int) -> FighterSet:
    """Those of some fighters who are within so many squares of a square, by a clear line."""
    found = rest = within(fight, fighters, square, squares)
    while rest and fight.walled:
        index, rest = pop(rest)
        if not line_is_clear(fight, square, where(fight, index)):
            found &= ~only(index)
    return found


@rule
def line_is_clear(fight: MomentumFight, start: int, end: int) -> bool:
    """No wall or shut door lies between two squares. A line that runs between two squares needs only one clear."""
    if not fight.walled:
        return True
    right, down = offset(start, end)
    along, across = (1 if right > 0 else -1), (ROW if down > 0 else -ROW)
    length, drift = abs(right), abs(down)
    if drift > length:
        along, across, length, drift = across, along, drift, length
    square, error = start, 0
    for _ in range(length - 1):
        square, error = square + along, error + 2 * drift
        if error > length:
            square, error = square + across, error - 2 * length
        if not holds(fight.clear, square) and not (error == length and holds(fight.clear, square + across)):
            return False
    return True


@rule
def is_too_close(fight: MomentumFight, weapon: Weapon, square: int, enemies: FighterSet) -> bool:
    """A ranged weapon that is not thrown cannot be used beside an enemy."""
    return weapon.ranged and not weapon.properties & Property.THROWN and within(fight, enemies, square, 1) != 0


@rule
def steps_within(area: Area, square: int) -> int:
    """The steps from a square that end in an area."""
    rows, row, x = area.rows, row_of(square), column_of(square) - 1
    return (_around(rows[row - 1], x) | _around(rows[row], x) << 3 | _around(rows[row + 1], x) << 6) & ~STAY


@rule
def _around(columns: int, x: int) -> int:
    """The bits of a row for one column and the two beside it."""
    return (logical_shift_right(columns, x - 1) if x else columns << 1) & 7


@rule
def free_steps(fight: MomentumFight, square: int) -> int:
    """The steps from a square that meet no wall, shut door or fighter."""
    steps, others = steps_within(fight.clear, square), fight.standing
    while others:
        index, others = pop(others)
        right, down = offset(square, where(fight, index))
        if max(abs(right), abs(down)) <= 1:
            steps &= ~(1 << (down + 1) * 3 + right + 1)
    return steps


@rule
def step_away(fight: MomentumFight, index: int, threat: int, or_aside: bool = True) -> bool:
    """M24, M32: step to the free square most directly away from another fighter, if any is free."""
    here = where(fight, index)
    away_right, away_down = offset(where(fight, threat), here)
    steps, best, best_bearing = free_steps(fight, here), 0, 0
    while steps:
        step, steps = pop(steps)
        right, down = offset(here, here + STEPS[step])
        agreement = right * away_right + down * away_down
        bearing = agreement * abs(agreement) * (1 if right and down else 2)  # Ordered as the cosine is.
        if bearing <= 0 and not or_aside:
            continue
        if not best or bearing > best_bearing:
            best, best_bearing = only(step), bearing
        elif bearing == best_bearing:
            best |= only(step)
    if best:
        put(fight.fighters[index].at, here + STEPS[pick(fight, best)])
    return best != 0

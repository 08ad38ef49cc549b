"""M5: path-finding, by flood fills that advance a whole row of the map in one operation."""

from sparring.envs.core.fight import only, pop
from sparring.envs.jit.bits import logical_shift_right, wrapping_add
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import assign, clear, local
from sparring.envs.momentum.rules.grid import add, distance, holds, line_is_clear, remove, where
from sparring.envs.momentum.state import MAX_MAP_SIDE, Area, MomentumFight

NO_PATH = MAX_MAP_SIDE**2
"""Longer than any."""


@rule
def find_reachable(fight: MomentumFight, index: int, steps: int, squares: Area) -> None:
    """The squares where so many steps can end, around walls, shut doors and fighters. The fighter's own is one."""
    free = local(Area)
    find_unoccupied(fight, index, fight.clear, free)
    begin_flood(squares, where(fight, index))
    for _ in range(steps):
        spread(squares, free, fight.height)


@rule
def find_unoccupied(fight: MomentumFight, index: int, area: Area, free: Area) -> None:
    """The squares of an area on which no other fighter stands."""
    assign(free, area)
    others = fight.standing & ~only(index)
    while others:
        other, others = pop(others)
        remove(free, where(fight, other))


@rule
def keep_nearest_by_path(fight: MomentumFight, squares: Area, flood: Area) -> bool:
    """Of a flood's squares, which it spreads from. A path goes around walls only: doors open, and fighters move.

    False if there is no path, and all are kept.
    """
    while not _overlap(squares, flood, fight.height):
        if not spread(flood, fight.floor, fight.height):
            return False
    for row in range(1, fight.height + 1):
        squares.rows[row] &= flood.rows[row]
    return True


@rule
def keep_farthest_by_path(fight: MomentumFight, squares: Area, flood: Area) -> None:
    while _extends_beyond(squares, flood, fight.height):
        for row in range(1, fight.height + 1):
            squares.rows[row] &= ~flood.rows[row]
        if not spread(flood, fight.floor, fight.height):
            return


@rule
def path_length(fight: MomentumFight, start: int, aim: int) -> int:
    if line_is_clear(fight, start, aim):
        return distance(start, aim)
    flood, length = local(Area), 0
    begin_flood(flood, aim)
    while not holds(flood, start) and spread(flood, fight.floor, fight.height):
        length += 1
    return length if holds(flood, start) else NO_PATH


@rule
def begin_flood(flood: Area, square: int) -> None:
    clear(flood)
    add(flood, square)


@rule
def spread(flood: Area, bounds: Area, height: int) -> bool:
    """Grow a flood by one step in all eight directions. False if it can grow no more."""
    above, gained = 0, 0
    for row in range(1, height + 1):
        before = flood.rows[row]
        band = above | before | flood.rows[row + 1]
        after = (band | wrapping_add(band, band) | logical_shift_right(band, 1)) & bounds.rows[row]
        flood.rows[row] = after
        above, gained = before, gained | after ^ before
    return gained != 0


@rule
def _overlap(first: Area, second: Area, height: int) -> bool:
    shared = 0
    for row in range(1, height + 1):
        shared |= first.rows[row] & second.rows[row]
    return shared != 0


@rule
def _extends_beyond(inner: Area, outer: Area, height: int) -> bool:
    outside = 0
    for row in range(1, height + 1):
        outside |= inner.rows[row] & ~outer.rows[row]
    return outside != 0

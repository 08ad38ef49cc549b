"""M5: path-finding, by flood fills that advance a whole row of the map in one operation."""

from sparring.envs.core.fight import only, pop
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import assign, clear, local
from sparring.envs.momentum.rules.grid import add, distance, holds, line_is_clear, remove, where
from sparring.envs.momentum.state import Area, MomentumFight

SPEED = 6
"""The squares of one Move."""


@rule
def find_reachable(fight: MomentumFight, index: int, squares: Area) -> None:
    """The squares where a Move can end, going around walls, shut doors and fighters. The fighter's own is one."""
    free = local(Area)
    assign(free, fight.clear)
    others = fight.standing & ~only(index)
    while others:
        other, others = pop(others)
        remove(free, where(fight, other))
    begin_flood(squares, where(fight, index))
    for _ in range(SPEED):
        spread(squares, free, fight.height)


@rule
def keep_nearest_by_path(fight: MomentumFight, squares: Area, aim: int) -> None:
    """A path to an aim goes around walls only: doors open, and fighters move."""
    flood = local(Area)
    begin_flood(flood, aim)
    while not _overlap(squares, flood, fight.height):
        if not spread(flood, fight.floor, fight.height):
            return
    for row in range(1, fight.height + 1):
        squares.rows[row] &= flood.rows[row]


@rule
def keep_farthest_by_path(fight: MomentumFight, squares: Area, aim: int) -> None:
    flood = local(Area)
    begin_flood(flood, aim)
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
    return length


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
        after = (band | band << 1 | band >> 1) & bounds.rows[row]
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

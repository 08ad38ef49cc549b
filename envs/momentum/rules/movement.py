"""M5, M37: the Move action, and exits. An agent names a way and an aim, and the engine finds the square."""

from sparring.envs.core.chance import lot
from sparring.envs.core.events import note
from sparring.envs.core.fight import enemies_of, pop
from sparring.envs.jit.bits import count
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import clear, local
from sparring.envs.jit.records import NOBODY
from sparring.envs.momentum.messages import Event
from sparring.envs.momentum.rules.damage import leave_fight
from sparring.envs.momentum.rules.gear import in_hand
from sparring.envs.momentum.rules.grid import (
    ROW,
    STEPS,
    add,
    distance,
    holds,
    is_too_close,
    line_is_clear,
    pop_square,
    put,
    steps_within,
    straight_line,
    where,
)
from sparring.envs.momentum.rules.paths import (
    begin_flood,
    find_reachable,
    find_unoccupied,
    keep_farthest_by_path,
    keep_nearest_by_path,
)
from sparring.envs.momentum.state import Area, MomentumFight, Way

WHOLE_MAP = 2 * ROW * ROW
"""More than any `straight_line`."""
EXITS = -2
"""In place of an aim: whichever free exit is nearest."""


@rule
def move(fight: MomentumFight, index: int, way: int, aim: int) -> None:
    """Go to the best square for an aim. Equal squares are chosen by lot."""
    move_to(fight, index, best_square(fight, index, way, aim, fight.options.move_squares))


@rule
def best_square(fight: MomentumFight, index: int, way: int, aim: int, steps: int) -> int:
    best = local(Area)
    find_best_squares(fight, index, way, aim, steps, best)
    return square_by_lot(fight, best)


@rule
def leave(fight: MomentumFight, index: int) -> None:
    """M37."""
    fight.fighters[index].retreated = True
    leave_fight(fight, index)
    note(fight, Event.LEAVE, index)


@rule
def move_to(fight: MomentumFight, index: int, square: int) -> None:
    """End a Move on one of the squares that `paths.find_reachable` gives."""
    at = fight.fighters[index].at
    put(at, square)
    fight.turn.moves += 1
    note(fight, Event.MOVE, index, NOBODY, at.x, at.y)


@rule
def find_best_squares(fight: MomentumFight, index: int, way: int, aim: int, steps: int, best: Area) -> None:
    """The best by path, then by straight line to the aim, then by straight line from the start."""
    squares, flood = local(Area), local(Area)
    find_reachable(fight, index, steps, squares)
    if way == Way.REACH and _find_top_ranked(fight, index, way, aim, squares, best):
        return
    if aim == EXITS:
        find_unoccupied(fight, index, fight.exits, flood)
        aim = where(fight, index)
    else:
        begin_flood(flood, aim)
    if way == Way.AWAY:
        keep_farthest_by_path(fight, squares, flood)
    else:
        keep_nearest_by_path(fight, squares, flood)
    _find_top_ranked(fight, index, Way.AWAY if way == Way.AWAY else Way.TOWARD, aim, squares, best)


@rule
def reaches_better_square(fight: MomentumFight, index: int, way: int, aim: int, steps: int) -> bool:
    """A Move would end on a better square. The fighter's free `steps` usually settle it without a search."""
    here = where(fight, index)
    gap = distance(here, aim)
    if way == Way.AWAY:
        if _can_step_to(fight, here, steps, aim, gap + 1) and line_is_clear(fight, here, aim):
            return True
    elif way == Way.REACH and strikes_from(fight, index, here, aim):
        if gap == in_hand(fight, index).reach:
            return False
        if _can_back_off(fight, index, steps, aim):
            return True
    elif gap > 1:
        unhindered = steps == steps_within(fight.floor, here) and not fight.divided
        if unhindered or _can_step_to(fight, here, steps, aim, gap - 1):
            return True
    elif way == Way.TOWARD:
        return _can_step_to(fight, here, steps, aim, 0)
    return would_move(fight, index, way, aim)


@rule
def would_move(fight: MomentumFight, index: int, way: int, aim: int) -> bool:
    best = local(Area)
    find_best_squares(fight, index, way, aim, fight.options.move_squares, best)
    return not holds(best, where(fight, index))


@rule
def strikes_from(fight: MomentumFight, index: int, square: int, aim: int) -> bool:
    """From a square, the weapon in hand could strike the aim."""
    weapon = in_hand(fight, index)
    return (
        0 < distance(square, aim) <= weapon.reach
        and line_is_clear(fight, square, aim)
        and not is_too_close(fight, weapon, square, enemies_of(fight, index))
    )


@rule
def _can_step_to(fight: MomentumFight, here: int, steps: int, aim: int, gap: int) -> bool:
    """One of the steps ends just so far from the aim, by a clear line."""
    while steps:
        step, steps = pop(steps)
        if distance(here + STEPS[step], aim) == gap and line_is_clear(fight, here + STEPS[step], aim):
            return True
    return False


@rule
def _can_back_off(fight: MomentumFight, index: int, steps: int, aim: int) -> bool:
    """One of the steps ends farther from the aim, and still within weapon's reach."""
    here = where(fight, index)
    while steps:
        step, steps = pop(steps)
        there = here + STEPS[step]
        if distance(there, aim) > distance(here, aim) and strikes_from(fight, index, there, aim):
            return True
    return False


@rule
def _find_top_ranked(fight: MomentumFight, index: int, way: int, aim: int, squares: Area, best: Area) -> bool:
    """To weapon's reach, the best squares are the farthest from which it strikes, and there may be none."""
    here, reach, top = where(fight, index), in_hand(fight, index).reach, 0
    for row in range(1, fight.height + 1):
        columns = int(squares.rows[row])
        while columns:
            square, columns = pop_square(row, columns)
            if way == Way.REACH:
                score = distance(square, aim)
                if score > reach:
                    continue
            else:
                score = straight_line(square, aim) if way == Way.AWAY else WHOLE_MAP - straight_line(square, aim)
            rank = (score + 1) * WHOLE_MAP - straight_line(here, square)
            if rank >= top and (way != Way.REACH or strikes_from(fight, index, square, aim)):
                if rank > top:
                    clear(best)
                top = rank
                add(best, square)
    return top > 0


@rule
def square_by_lot(fight: MomentumFight, squares: Area) -> int:
    total = 0
    for row in range(1, fight.height + 1):
        total += count(squares.rows[row])
    skip, row = lot(fight, total), 1
    while skip >= count(squares.rows[row]):
        skip, row = skip - count(squares.rows[row]), row + 1
    square, rest = pop_square(row, squares.rows[row])
    for _ in range(skip):
        square, rest = pop_square(row, rest)
    return square

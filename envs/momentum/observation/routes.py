"""The features that read the map: how long each way is, where a Move could end, and the race for a goal."""

from typing import Annotated

from sparring.envs.core.action_mask import any_open
from sparring.envs.core.action_space import slot_of
from sparring.envs.core.fight import MAX_FIGHTERS, enemies_of, pop, side_of, team
from sparring.envs.jit.bits import count, lowest
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import local
from sparring.envs.jit.records import Record
from sparring.envs.momentum.observation.features import PER_MOMENTUM, PER_SQUARE, ObjectFeatures, Observation
from sparring.envs.momentum.observation.forecasts import attacks_next_turn
from sparring.envs.momentum.observation.proximity import moves_to_strike
from sparring.envs.momentum.rules.gear import in_hand
from sparring.envs.momentum.rules.grid import (
    STEPS,
    column_of,
    distance,
    free_steps,
    holds,
    pop_square,
    row_of,
    square_of,
    where,
)
from sparring.envs.momentum.rules.movement import strikes_from
from sparring.envs.momentum.rules.paths import begin_flood, find_reachable, spread
from sparring.envs.momentum.rules.uses import AT_HAND
from sparring.envs.momentum.state import Area, MapObject, MomentumFight
from sparring.envs.momentum.verbs import MOVES

FARTHEST = 48
"""A longer path counts as this, and so does none."""
LONGEST_DETOUR = 12


class Paths(Record):
    length: Annotated[list[int], MAX_FIGHTERS]


@rule
def describe_routes(fight: MomentumFight, viewer: int, out: Observation) -> None:
    around_walls, around_doors, standing = local(Paths), local(Paths), fight.standing
    _measure_paths(fight, where(fight, viewer), fight.floor, around_walls)
    if _has_shut_door(fight):
        _measure_paths(fight, where(fight, viewer), fight.clear, around_doors)
    else:
        around_doors = around_walls
    while standing:
        index, standing = pop(standing)
        row = out.fighters[slot_of(fight, viewer, index)]
        row.path = around_walls.length[index] * PER_SQUARE
        row.detour = min(around_doors.length[index] - around_walls.length[index], LONGEST_DETOUR) * PER_SQUARE
    for number in range(fight.object_count):
        _describe_object(fight, viewer, fight.objects[number], out.object[number], out)
    if fight.decider == viewer and any_open(fight, MOVES):
        _describe_move_ends(fight, viewer, out)


@rule
def _has_shut_door(fight: MomentumFight) -> bool:
    shut = False
    for number in range(fight.object_count):
        shut |= fight.objects[number].door and not fight.objects[number].open
    return shut


@rule
def _measure_paths(fight: MomentumFight, start: int, bounds: Area, paths: Paths) -> None:
    """From a square to each fighter who stands."""
    flood, unmet, length = local(Area), fight.standing, 0
    begin_flood(flood, start)
    while unmet:
        rest = unmet
        while rest:
            index, rest = pop(rest)
            paths.length[index] = length if fight.walled else distance(start, where(fight, index))
            if not fight.walled or length == FARTHEST or holds(flood, where(fight, index)):
                unmet &= ~(1 << index)
        length = length + 1 if unmet and spread(flood, bounds, fight.height) else FARTHEST


@rule
def _moves_to(fight: MomentumFight, length: int) -> int:
    """Those that bring an object to hand."""
    return moves_to_strike(fight, length, AT_HAND)


@rule
def _describe_object(
    fight: MomentumFight, viewer: int, thing: MapObject, seen: ObjectFeatures, out: Observation
) -> None:
    paths, standing = local(Paths), fight.standing
    paths.length[viewer] = FARTHEST
    _measure_paths(fight, square_of(thing.at), fight.floor, paths)
    seen.path, seen.at_hand = paths.length[viewer] * PER_SQUARE, paths.length[viewer] <= AT_HAND
    if thing.door:
        return
    while standing:
        index, standing = pop(standing)
        row, nearness = out.fighters[slot_of(fight, viewer, index)], 1 / (1 + _moves_to(fight, paths.length[index]))
        if side_of(fight, index) == thing.side:
            row.own_goal_near = max(row.own_goal_near, nearness)
        else:
            row.foe_goal_near = max(row.foe_goal_near, nearness)
    pace = 2 / (1 + _rounds_to_finish(fight, thing, paths))
    if thing.side != side_of(fight, viewer):
        out.their_goal_pace = max(out.their_goal_pace, pace)
        return
    out.our_goal_pace, moves = max(out.our_goal_pace, pace), _moves_to(fight, paths.length[viewer])
    if moves <= fight.options.moves_per_turn and moves + thing.uses - thing.progress <= fight.fighters[viewer].momentum:
        out.goal_in_grasp = 1.0


@rule
def _rounds_to_finish(fight: MomentumFight, goal: MapObject, paths: Paths) -> float:
    """If the whole side made for its goal, or only the quickest of them, and nobody hindered it."""
    members, uses = team(fight, goal.side), goal.uses - goal.progress
    quickest, moves, momentum = float(FARTHEST), 0, 0
    while members:
        index, members = pop(members)
        own, refill = _moves_to(fight, paths.length[index]), fight.fighters[index].refill
        quickest = min(quickest, own / fight.options.moves_per_turn + uses / refill)
        moves, momentum = moves + own, momentum + refill
    return min(quickest, (uses + moves) / momentum) if momentum else quickest


@rule
def _describe_move_ends(fight: MomentumFight, viewer: int, out: Observation) -> None:
    reachable, enemies = local(Area), enemies_of(fight, viewer)
    find_reachable(fight, viewer, fight.options.move_squares, reachable)
    columns, top, bottom = 0, 0, 0
    for row in range(1, fight.height + 1):
        if reachable.rows[row]:
            columns, top, bottom = columns | reachable.rows[row], top or row, row
    left, right = lowest(columns) + 1, lowest(columns) + count(columns)
    while enemies:
        index, enemies = pop(enemies)
        seen, there = out.fighters[slot_of(fight, viewer, index)], where(fight, index)
        x, y = column_of(there), row_of(there)
        farthest = max(max(x - left, right - x), max(y - top, bottom - y))
        seen.strikes_after_move = _strikes_from_any(fight, viewer, reachable, there)
        seen.their_attacks_if_away = attacks_next_turn(fight, index, farthest) * PER_MOMENTUM
        seen.gap_if_away = farthest * PER_SQUARE
        if seen.nearly_hemmed_in:
            seen.hems_in = holds(reachable, there + STEPS[lowest(free_steps(fight, there))])


@rule
def _strikes_from_any(fight: MomentumFight, index: int, squares: Area, aim: int) -> bool:
    reach = in_hand(fight, index).reach
    for row in range(max(row_of(aim) - reach, 1), min(row_of(aim) + reach, fight.height) + 1):
        columns = squares.rows[row] + 0
        while columns:
            square, columns = pop_square(row, columns)
            if strikes_from(fight, index, square, aim):
                return True
    return False

"""X40-X46: Move, Rush, Disengage, rising, Withdraw and cover."""

from enum import IntEnum

from sparring.envs.core.chance import pick
from sparring.envs.core.events import note
from sparring.envs.core.fight import enemies_of, only, pop, side_of
from sparring.envs.exalted.messages import Event
from sparring.envs.exalted.rules.dice import beats, passes
from sparring.envs.exalted.rules.field import NOWHERE, band, best_step, can_step, close_enemies, gap, within, zone_at
from sparring.envs.exalted.rules.health import leave_fight
from sparring.envs.exalted.rules.initiative import pay
from sparring.envs.exalted.rules.pools import action_pool, roll_action, travel_pool
from sparring.envs.exalted.rules.steps import step_to, take_free_steps, walk_to, waste_aims_at
from sparring.envs.exalted.rules.tasks import task_of
from sparring.envs.exalted.rules.weapons import dropped_weapon
from sparring.envs.exalted.state import UNDECIDED, Band, Cover, ExaltedFight, Fighter, Status, fighter, weapon
from sparring.envs.exalted.verbs import Verb
from sparring.envs.jit.bits import lowest
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY, Point

DISENGAGE_COST = 2
WITHDRAW_COST = 10
WITHDRAW_GOAL = 10
RISE_DIFFICULTY = 2


class Landmark(IntEnum):
    COVER = 0
    WEAPON = 1
    TASK = 2


LANDMARK_MOVES = (  # A landmark, and the verbs that move toward it and away from it.
    (Landmark.COVER.value, Verb.MOVE_TO_COVER.value, Verb.MOVE_FROM_COVER.value),
    (Landmark.WEAPON.value, Verb.MOVE_TO_WEAPON.value, Verb.MOVE_FROM_WEAPON.value),
    (Landmark.TASK.value, Verb.MOVE_TO_TASK.value, Verb.MOVE_FROM_TASK.value),
)


@rule
def landmark_at(fight: ExaltedFight, me: Fighter, landmark: int, number: int) -> Point:
    if landmark == Landmark.COVER:
        return fight.zones[number].at
    return weapon(me, number).at if landmark == Landmark.WEAPON else fight.tasks[number].at


@rule
def landmarks(fight: ExaltedFight, me: Fighter, landmark: int, away: bool) -> int:
    """The nearest landmarks of a kind by which a step can be taken, a bit for each one's number."""
    if landmark == Landmark.COVER:
        return _nearest_cover(fight, me, away)
    number = dropped_weapon(me) if landmark == Landmark.WEAPON else _task_to_seek(fight, me)
    if number == UNDECIDED or not can_step(fight, me.at, landmark_at(fight, me, landmark, number), away):
        return 0
    return only(number)


@rule
def _task_to_seek(fight: ExaltedFight, me: Fighter) -> int:
    """The side's own task; failing that, the enemy's."""
    side = side_of(fight, me.index)
    return task_of(fight, side) if task_of(fight, side) != NOWHERE else task_of(fight, 1 - side)


@rule
def _nearest_cover(fight: ExaltedFight, me: Fighter, away: bool) -> int:
    nearest, ties = 0, 0
    for number in range(fight.zone_count):
        zone = fight.zones[number]
        if zone.cover != Cover.NONE and can_step(fight, me.at, zone.at, away):
            distance = gap(me.at.x, me.at.y, zone.at)
            if not ties or distance < nearest:
                nearest, ties = distance, 0
            if distance == nearest:
                ties |= only(number)
    return ties


@rule
def move_by_fighter(fight: ExaltedFight, me: Fighter, other: Fighter, away: bool) -> None:
    """X40."""
    note(fight, Event.MOVE, me.index, other.index, away, band(me.at, other.at))
    x, y = best_step(fight, me.at, other.at, away)
    _move(fight, me, x, y)


@rule
def move_by_landmark(fight: ExaltedFight, me: Fighter, landmark: int, away: bool) -> None:
    """X40."""
    note(fight, Event.MOVE_BY_LANDMARK, me.index, NOBODY, away, landmark)
    reference = landmark_at(fight, me, landmark, pick(fight, landmarks(fight, me, landmark, away)))
    x, y = best_step(fight, me.at, reference, away)
    _move(fight, me, x, y)


@rule
def move_to_zone(fight: ExaltedFight, me: Fighter, x: int, y: int) -> None:
    """X40, to a neighbouring zone of the mover's own choice."""
    note(fight, Event.MOVE_TO_ZONE, me.index, NOBODY, x, y)
    _move(fight, me, x, y)


@rule
def _move(fight: ExaltedFight, me: Fighter, x: int, y: int) -> None:
    fight.turn.moved = True
    walk_to(fight, me, x, y)
    take_free_steps(fight)


@rule
def _roll_travel(fight: ExaltedFight, me: Fighter, dice: int) -> int:
    return roll_action(fight, me, travel_pool(fight, me, dice))


@rule
def _outruns(fight: ExaltedFight, me: Fighter, successes: int, other: Fighter) -> bool:
    """X44: the prone cannot resist."""
    return other.prone or beats(fight, me, successes, other, _roll_travel(fight, other, other.movement))


@rule
def rush(fight: ExaltedFight, me: Fighter, target: Fighter) -> None:
    """X41, X62."""
    note(fight, Event.RUSH, me.index, target.index)
    won = target.prone or _outruns(fight, me, _roll_travel(fight, me, me.movement), target)
    note(fight, Event.CONTEST_WON, me.index if won else target.index)
    if won:
        me.rushing = target.index


@rule
def disengage(fight: ExaltedFight, me: Fighter) -> None:
    """X43."""
    note(fight, Event.DISENGAGE, me.index)
    fight.turn.moved = True
    pay(fight, me, DISENGAGE_COST)
    successes = _roll_travel(fight, me, me.dodge)
    winner, opposing = me.index, close_enemies(fight, me)
    rest = opposing
    while rest:
        index, rest = pop(rest)
        if not _outruns(fight, me, successes, fighter(fight, index)):
            winner = index
    note(fight, Event.CONTEST_WON, winner)
    if winner == me.index:
        me.evading = opposing
        x, y = best_step(fight, me.at, me.at, True)
        step_to(fight, me, x, y)
        take_free_steps(fight)


@rule
def rise(fight: ExaltedFight, me: Fighter) -> None:
    """X44."""
    fight.turn.moved = True
    if close_enemies(fight, me):
        note(fight, Event.RISING, me.index)
        if not passes(fight, roll_action(fight, me, action_pool(fight, me, me.dodge)), RISE_DIFFICULTY):
            return
    me.prone = False
    note(fight, Event.RISEN, me.index)


@rule
def withdraw(fight: ExaltedFight, me: Fighter) -> None:
    """X45."""
    note(fight, Event.WITHDRAW, me.index)
    pay(fight, me, WITHDRAW_COST)
    _fall_back(fight, me)
    total = me.withdrawal + _roll_travel(fight, me, me.movement)
    note(fight, Event.WITHDRAWAL, me.index, NOBODY, total, WITHDRAW_GOAL)
    me.withdrawal = total if total < WITHDRAW_GOAL else 0
    if total >= WITHDRAW_GOAL:
        _fall_back(fight, me)
        if not within(fight, me, enemies_of(fight, me.index), Band.LONG):
            leave_fight(fight, me, Status.ESCAPED)


@rule
def _fall_back(fight: ExaltedFight, me: Fighter) -> None:
    enemies = enemies_of(fight, me.index)
    x, y = best_step(fight, me.at, fighter(fight, lowest(enemies)).at, True, enemies)
    step_to(fight, me, x, y)
    take_free_steps(fight)


@rule
def cover_here(fight: ExaltedFight, me: Fighter) -> int:
    number = zone_at(fight, me.at.x, me.at.y)
    return Cover.NONE if number == NOWHERE else fight.zones[number].cover


@rule
def take_cover(fight: ExaltedFight, me: Fighter) -> None:
    """X46."""
    note(fight, Event.SEEKING_COVER, me.index)
    zone = fight.zones[zone_at(fight, me.at.x, me.at.y)]
    if passes(fight, roll_action(fight, me, action_pool(fight, me, me.dodge)), zone.difficulty):
        me.cover = zone.cover
        note(fight, Event.COVER, me.index, a=zone.cover)
        waste_aims_at(fight, me)

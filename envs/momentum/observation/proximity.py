"""The features that say who stands near a fighter, and how many attacks each can make."""

from sparring.envs.core.fight import enemies_of, has, only, pop
from sparring.envs.jit.bits import count
from sparring.envs.jit.compiler import rule
from sparring.envs.momentum.observation.features import PER_MOMENTUM, PER_SQUARE, FighterFeatures
from sparring.envs.momentum.rules.damage import body_left, next_refill
from sparring.envs.momentum.rules.gear import in_hand
from sparring.envs.momentum.rules.grid import distance, square_of, steps_within, where
from sparring.envs.momentum.state import MAX_MOMENTUM, ROOTED, MomentumFight

MOST_BLOWS = 24
FARTHEST_FOE = 30


@rule
def is_yet_to_act(fight: MomentumFight, index: int) -> bool:
    return not fight.over and not fight.fighters[index].acted


@rule
def moves_to_strike(fight: MomentumFight, gap: int, reach: int) -> int:
    """The Moves that bring something within reach, by a clear path."""
    short_by, speed = gap - reach, fight.options.move_squares
    return 0 if short_by <= 0 else 1 if short_by <= speed else (short_by + speed - 1) // speed


@rule
def blows(fight: MomentumFight, index: int, gap: int, momentum: int, freeing: bool = True) -> int:
    """A rough count of attacks, which assumes a clear path. With `freeing`, one who is rooted pays to get free."""
    moves = moves_to_strike(fight, gap, in_hand(fight, index).reach)
    if moves:
        momentum -= moves + (freeing and fight.fighters[index].conditions & ROOTED != 0)
        momentum *= moves <= fight.options.moves_per_turn
    return max(min(momentum, fight.attacks_per_turn or MAX_MOMENTUM), 0)


@rule
def blows_next_turn(fight: MomentumFight, index: int, gap: int) -> int:
    fighter, this_round = fight.fighters[index], index == fight.turn.fighter or is_yet_to_act(fight, index)
    return blows(fight, index, gap, fighter.momentum if this_round else next_refill(fight, fighter))


@rule
def describe_proximity(fight: MomentumFight, index: int, row: FighterFeatures) -> None:
    fighter, here, foes = fight.fighters[index], where(fight, index), enemies_of(fight, index)
    others, nearest, room = fight.standing & ~only(index), FARTHEST_FOE, count(steps_within(fight.clear, here))
    reaching, helpers, hecklers, to_come, next_round = 0, 0, 0, 0, 0
    while others:
        number, others = pop(others)
        other, gap = fight.fighters[number], distance(here, where(fight, number))
        room, ready = room - (gap <= 1), gap <= fight.options.nearby and other.momentum > 0
        if has(foes, number):
            nearest, hecklers = min(nearest, gap), hecklers + ready
            reaching += gap <= in_hand(fight, number).reach
            next_round += blows(fight, number, gap, other.refill)
            if number == fight.turn.fighter or is_yet_to_act(fight, number):
                to_come += blows(fight, number, gap, other.momentum)
        else:
            helpers += ready
    short_by = nearest - in_hand(fight, index).reach
    row.nearest_foe, row.foes_in_reach, row.room = nearest * PER_SQUARE, reaching * (1 / 3), room * (1 / 8)
    row.beside_a_foe, row.foe_in_reach = nearest <= 1, short_by <= 0
    row.foe_a_move_away = short_by <= fight.options.move_squares
    row.helpers, row.hecklers = helpers * (1 / 3), hecklers * (1 / 3)
    row.blows_ready = blows_next_turn(fight, index, nearest) * PER_MOMENTUM
    row.blows_to_come = min(to_come, MOST_BLOWS) * PER_MOMENTUM
    row.blows_next_round = min(next_round, MOST_BLOWS) * PER_MOMENTUM
    row.spent, row.last_momentum = fighter.momentum == 0, fighter.momentum == 1
    row.frailty = 5 / (body_left(fighter) + 4)
    _describe_place(fight, index, row)


@rule
def _describe_place(fight: MomentumFight, index: int, row: FighterFeatures) -> None:
    fighter = fight.fighters[index]
    x, y = fighter.at.x, fighter.at.y
    row.edge_distance = min(min(x, y), min(fight.width - 1 - x, fight.height - 1 - y)) * PER_SQUARE
    if not fight.over:
        ahead = fighter.place - fight.fighters[fight.turn.fighter].place
        row.turns_ahead = (ahead if ahead >= 0 else ahead + fight.count) * (1 / 12)
    for number in range(fight.object_count):
        if not fight.objects[number].door:
            row.goal_distance = (1 + distance(where(fight, index), square_of(fight.objects[number].at))) * PER_SQUARE

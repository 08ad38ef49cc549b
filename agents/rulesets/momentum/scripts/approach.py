"""What both scripts do before they can attack: get free, stand up, take up a weapon and approach."""

from sparring.envs.core.action_mask import NO_MOVE, is_open, legal_targets
from sparring.envs.core.fight import has, move_of
from sparring.envs.jit.compiler import rule
from sparring.envs.momentum.rules.grid import line_is_clear, square_of, where
from sparring.envs.momentum.rules.paths import path_length
from sparring.envs.momentum.state import Condition, MomentumFight
from sparring.envs.momentum.verbs import Verb


@rule
def recover(fight: MomentumFight) -> int:
    """Get free to attack, stand up, and take up a weapon."""
    index = fight.decider
    fighter = fight.fighters[index]
    if fighter.conditions & Condition.ACTIONS_BOUND and is_open(fight, Verb.UNBIND):
        return move_of(Verb.UNBIND, index)
    if is_open(fight, Verb.STAND):
        return move_of(Verb.STAND, index)
    for number in range(0 if fighter.wielding else fighter.weapon_count):
        if is_open(fight, Verb.WIELD_1 + number):
            return move_of(Verb.WIELD_1 + number, index)
    return NO_MOVE


@rule
def approach(fight: MomentumFight, enemy: int) -> int:
    """One step toward being able to strike an enemy."""
    index = fight.decider
    if is_open(fight, Verb.UNTANGLE):
        return move_of(Verb.UNTANGLE, index)
    door = door_in_the_way(fight, where(fight, enemy))
    if door != NO_MOVE:
        return door
    for verb in (Verb.REACH, Verb.TOWARD):
        if has(legal_targets(fight, verb), enemy):
            return move_of(verb, enemy)
    return NO_MOVE


@rule
def door_in_the_way(fight: MomentumFight, aim: int) -> int:
    """Open a shut door at hand that is no farther from the aim than the decider is."""
    here = where(fight, fight.decider)
    for number in range(fight.object_count):
        thing = fight.objects[number]
        shut = thing.door and not thing.open and is_open(fight, Verb.WORK_1 + number)
        if (
            shut
            and not line_is_clear(fight, here, aim)
            and path_length(fight, square_of(thing.at), aim) <= path_length(fight, here, aim)
        ):
            return move_of(Verb.WORK_1 + number, fight.decider)
    return NO_MOVE

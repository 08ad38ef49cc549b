"""M9: Flourish."""

from sparring.envs.core.chance import pick
from sparring.envs.core.events import note
from sparring.envs.core.fight import enemies_of, on_side, only, pop, side_of
from sparring.envs.jit.bits import count
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import clear
from sparring.envs.jit.records import NOBODY, FighterSet
from sparring.envs.momentum.messages import Event
from sparring.envs.momentum.rules.attacks import announce, prone_flags, spend_focus
from sparring.envs.momentum.rules.damage import afflict, body_left, leave_fight
from sparring.envs.momentum.rules.rolls import SUCCESS, TRIUMPH, challenge
from sparring.envs.momentum.state import Condition, Kind, MomentumFight, Skill


@rule
def declare_flourish(fight: MomentumFight, index: int) -> None:
    fight.turn.flourishes += 1
    if fight.turn.flourishes >= fight.options.flourishes_per_round:
        fight.fighters[index].flourished, fight.turn.flourishes = True, 0
    announce(fight, Kind.FLOURISH, index, NOBODY)
    note(fight, Event.FLOURISH, index)


@rule
def enemy_morale(fight: MomentumFight, index: int) -> int:
    """M9: it falls once enough of the side is out."""
    options, side = fight.options, 1 - side_of(fight, index)
    size = fight.count - fight.split if side else fight.split
    out = size - count(on_side(fight, side, fight.standing | fight.awaited))
    return options.morale - options.morale_loss * (100 * out >= options.morale_loss_percent * size)


@rule
def roll_flourish(fight: MomentumFight) -> None:
    """M9: a success shakes every enemy, and a Triumph may drive one off."""
    index = fight.attack.attacker
    fighter, enemies = fight.fighters[index], enemies_of(fight, index)
    clear(fight.attack)
    flags = spend_focus(fight, fighter) | prone_flags(fighter)
    successes = challenge(fight, index, Skill.WEAPON, enemy_morale(fight, index), flags)
    shaken = enemies if successes >= SUCCESS and fight.options.flourish_momentum else 0
    while shaken:
        enemy, shaken = pop(shaken)
        afflict(fight, enemy, Condition.SHAKEN)
    if successes == TRIUMPH and weakest_wounded(fight, enemies):
        _retreat(fight, pick(fight, weakest_wounded(fight, enemies)))


@rule
def weakest_wounded(fight: MomentumFight, fighters: FighterSet) -> FighterSet:
    """M9: of those who are hurt enough to retreat, the ones with the least."""
    weakest, least = 0, 0
    while fighters:
        index, fighters = pop(fighters)
        left = body_left(fight.fighters[index])
        if 100 * left > fight.options.retreat_percent * fight.fighters[index].body:
            continue
        if not weakest or left < least:
            weakest, least = only(index), left
        elif left == least:
            weakest |= only(index)
    return weakest


@rule
def _retreat(fight: MomentumFight, index: int) -> None:
    if fight.fighters[index].steadfast:
        note(fight, Event.STEADFAST, index)
    else:
        fight.fighters[index].retreated = True
        leave_fight(fight, index)
        note(fight, Event.RETREAT, index)

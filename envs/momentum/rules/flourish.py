"""M9: Flourish."""

from sparring.envs.core.chance import pick
from sparring.envs.core.events import note
from sparring.envs.core.fight import enemies_of, only, pop, side_of
from sparring.envs.jit.bits import count
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import clear
from sparring.envs.jit.records import NOBODY, FighterSet
from sparring.envs.momentum.messages import Event
from sparring.envs.momentum.rules.attacks import announce, prone_flags, spend_focus
from sparring.envs.momentum.rules.damage import afflict, body_left, leave_fight
from sparring.envs.momentum.rules.rolls import SUCCESS, TRIUMPH, challenge
from sparring.envs.momentum.state import Condition, Kind, MomentumFight, Skill

MORALE = 6
FLOURISH_RANGE = 6


@rule
def declare_flourish(fight: MomentumFight, index: int) -> None:
    fight.fighters[index].flourished = True
    announce(fight, Kind.FLOURISH, index, NOBODY)
    note(fight, Event.FLOURISH, index)


@rule
def enemy_morale(fight: MomentumFight, index: int) -> int:
    """M9: 6, and 1 less once half the side is out."""
    side_size = fight.split if side_of(fight, index) else fight.count - fight.split
    return MORALE - (2 * count(enemies_of(fight, index)) <= side_size)


@rule
def roll_flourish(fight: MomentumFight) -> None:
    """M9: a success shakes every enemy, and a Triumph may drive one off."""
    index = fight.attack.attacker
    fighter, enemies = fight.fighters[index], enemies_of(fight, index)
    clear(fight.attack)
    flags = spend_focus(fight, fighter) | prone_flags(fighter)
    successes = challenge(fight, index, Skill.WEAPON, enemy_morale(fight, index), flags)
    shaken = enemies if successes >= SUCCESS else 0
    while shaken:
        enemy, shaken = pop(shaken)
        afflict(fight, enemy, Condition.SHAKEN)
    if successes == TRIUMPH and weakest_wounded(fight, enemies):
        _retreat(fight, pick(fight, weakest_wounded(fight, enemies)))


@rule
def weakest_wounded(fight: MomentumFight, fighters: FighterSet) -> FighterSet:
    """M9: of those at half their Body or less, the ones with the least."""
    weakest, least = 0, 0
    while fighters:
        index, fighters = pop(fighters)
        left = body_left(fight.fighters[index])
        if 2 * left > fight.fighters[index].body:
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

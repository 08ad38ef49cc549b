"""Losing and regaining Body, conditions, and what they take from a refill."""

from sparring.envs.core.events import base, listening, note
from sparring.envs.core.fight import has, only, pop
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY
from sparring.envs.momentum.messages import Event, Term
from sparring.envs.momentum.rules.rolls import SUCCESS, challenge
from sparring.envs.momentum.state import Condition, Fighter, MomentumFight, Skill


@rule
def body_left(fighter: Fighter) -> int:
    return fighter.body - fighter.damage


@rule
def wound(fight: MomentumFight, index: int, amount: int) -> None:
    """M6: at 0 Body a fighter is out."""
    fighter = fight.fighters[index]
    fighter.damage = min(fighter.damage + amount, fighter.body)
    note(fight, Event.DAMAGE, index, NOBODY, amount, body_left(fighter))
    if body_left(fighter) == 0:
        note(fight, Event.OUT, index)
        leave_fight(fight, index)


@rule
def heal(fight: MomentumFight, index: int, amount: int) -> None:
    fighter = fight.fighters[index]
    amount = min(amount, fighter.damage)
    fighter.damage -= amount
    note(fight, Event.HEALED, index, NOBODY, amount, body_left(fighter))


@rule
def afflict(fight: MomentumFight, index: int, conditions: int) -> None:
    before = int(fight.fighters[index].conditions)
    fight.fighters[index].conditions |= conditions
    while conditions and listening(fight):
        condition, conditions = pop(conditions)
        note(fight, Event.ALREADY if has(before, condition) else Event.CONDITION, index, NOBODY, condition)


@rule
def suffer_poison(fight: MomentumFight, index: int) -> None:
    """M23: Body is lost as the turn starts, and then a roll to resist."""
    wound(fight, index, base(fight, Term.POISON, fight.options.poison_damage))
    if not body_left(fight.fighters[index]):
        return
    note(fight, Event.RESIST, index)
    if challenge(fight, index, Skill.RESISTING, fight.options.poison_tn) >= SUCCESS:
        fight.fighters[index].conditions &= ~Condition.POISONED
        note(fight, Event.POISON_ENDS, index)


@rule
def next_refill(fight: MomentumFight, fighter: Fighter) -> int:
    """M3, M9, M25: a Flourish and a Stun come off the refill, down to a least amount."""
    lost = fighter.owed + fight.options.flourish_momentum * (fighter.conditions & Condition.SHAKEN != 0)
    return max(fighter.refill - lost, min(fight.options.least_refill, fighter.refill))


@rule
def lose_preparations(fighter: Fighter) -> None:
    fighter.tags &= 0
    fighter.casting = fighter.progress = 0
    fighter.focused = False


@rule
def leave_fight(fight: MomentumFight, index: int) -> None:
    fighter = fight.fighters[index]
    fight.standing &= ~only(index)
    fighter.momentum = fighter.owed = 0
    fighter.conditions &= 0
    fighter.flourished = False
    lose_preparations(fighter)

"""Losing and regaining Body, and conditions."""

from sparring.envs.core.events import base, note
from sparring.envs.core.fight import only, pop
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY
from sparring.envs.momentum.messages import Event, Term
from sparring.envs.momentum.rules.rolls import PLAIN_TN, SUCCESS, challenge
from sparring.envs.momentum.state import Condition, Fighter, MomentumFight, Skill

POISON_DAMAGE = 2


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
    fight.fighters[index].conditions |= conditions
    while conditions and fight.journal:
        condition, conditions = pop(conditions)
        note(fight, Event.CONDITION, index, NOBODY, condition)


@rule
def suffer_poison(fight: MomentumFight, index: int) -> None:
    """M23: 2 Body as the turn starts, and then a roll to resist."""
    wound(fight, index, base(fight, Term.POISON, POISON_DAMAGE))
    if not body_left(fight.fighters[index]):
        return
    note(fight, Event.RESIST, index)
    if challenge(fight, index, Skill.RESISTING, PLAIN_TN) >= SUCCESS:
        fight.fighters[index].conditions &= ~Condition.POISONED
        note(fight, Event.POISON_ENDS, index)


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

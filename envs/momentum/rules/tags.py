"""M11 and the tags, M13 to M26: what each needs, and what it does."""

from sparring.envs.core.events import note
from sparring.envs.core.fight import pop
from sparring.envs.jit.bits import lowest
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY
from sparring.envs.momentum.messages import Event
from sparring.envs.momentum.rules.damage import afflict, lose_preparations
from sparring.envs.momentum.rules.gear import in_hand, weapon_label
from sparring.envs.momentum.rules.grid import put, step_away, where
from sparring.envs.momentum.state import BINDS, Condition, Defence, Fighter, MomentumFight, Property, Tag, Weapon

STUN_MOMENTUM = 2

SIZED = Tag.SHOVE | Tag.THROW

ANY_WEAPON_ALLOWS = Tag.DISTRACT
SHIELD_ALLOWS = ANY_WEAPON_ALLOWS | Tag.SHOVE | Tag.STUN
FIST_ALLOWS = SHIELD_ALLOWS | Tag.THROW
PROPERTY_ALLOWS = {
    Property.HEAVY: Tag.CRUSH | Tag.SHOVE | Tag.STUN | Tag.THROW,
    Property.EDGED: Tag.SWEEP,
    Property.REACH: Tag.OVERBEAR,
    Property.AXE: Tag.SUNDER,
    Property.LIGHT: Tag.FEINT | Tag.DISARM,
    Property.BINDING: BINDS,
    Property.ENTANGLING: Tag.ENTANGLE,
    Property.PIERCING: Tag.PIERCE,
}


@rule
def prepare(fight: MomentumFight, index: int, tag: int) -> None:
    """M11: a tag does nothing until the next Attack."""
    fight.fighters[index].tags |= tag
    note(fight, Event.TAG, index, NOBODY, lowest(tag))


@rule
def allowed_by(fighter: Fighter, weapon: Weapon) -> int:
    """M13 to M26: the tags that a weapon allows. M23: Poison needs the skill and a coated blade."""
    return weapon.allows | (Tag.POISON if fighter.poisoner and weapon.coated else 0)


@rule
def barred_by_size(attacker: Fighter, target: Fighter) -> int:
    """M24: Shove needs a target of the same size. M26: Throw, one of the same size or smaller."""
    if target.size == attacker.size:
        return 0
    return Tag.SHOVE if target.size < attacker.size else SIZED


@rule
def fitting(attacker: Fighter, weapon: Weapon, target: Fighter) -> int:
    """The tags that an attack could carry."""
    return allowed_by(attacker, weapon) & ~barred_by_size(attacker, target)


@rule
def spend_tags(fight: MomentumFight, weapon: Weapon) -> None:
    """M7, step 1: every tag is spent, and one that does not fit is lost. M17: Feint acts at once."""
    attack = fight.attack
    attacker = fight.fighters[attack.attacker]
    prepared = int(attacker.tags)
    attack.tags |= prepared & fitting(attacker, weapon, fight.fighters[attack.target])
    attacker.tags &= 0
    while prepared and fight.journal:
        tag, prepared = pop(prepared)
        note(fight, Event.TAG_SPENT if attack.tags >> tag & 1 else Event.TAG_LOST, attack.attacker, NOBODY, tag)
    if attack.tags & Tag.FEINT:
        afflict(fight, attack.target, Condition.FEINTED)


@rule
def hindering(defence: int) -> int:
    """M13 to M16: the tags that put a defence at Disadvantage."""
    if defence == Defence.BLOCK:
        return Tag.CRUSH | Tag.SUNDER
    return Tag.SWEEP if defence == Defence.DODGE else Tag.CRUSH | Tag.OVERBEAR


@rule
def stun(fight: MomentumFight, index: int) -> None:
    """M25: Momentum is lost in place of Body, and any shortfall comes off the next refill."""
    fighter = fight.fighters[index]
    now = min(fighter.momentum, STUN_MOMENTUM)
    fighter.momentum -= now
    fighter.owed = min(fighter.owed + STUN_MOMENTUM - now, fighter.refill)
    note(fight, Event.STUNNED, index, NOBODY, now, STUN_MOMENTUM - now)


@rule
def follow_hit(fight: MomentumFight, attacker: int, target: int, tags: int) -> None:
    """M18 to M21, M23, M24, M26: the tags that follow a hit, even one that did no damage."""
    if tags & Tag.DISARM:
        _disarm(fight, target)
    if tags & Tag.DISTRACT:
        lose_preparations(fight.fighters[target])
        note(fight, Event.DISTRACTED, target)
    if tags & Tag.POISON:
        in_hand(fight, attacker).coated = False
    if tags & Tag.SHOVE and step_away(fight, target, attacker):
        note(fight, Event.SHOVED, target, NOBODY, fight.fighters[target].at.x, fight.fighters[target].at.y)
    afflict(fight, target, inflicted_by(tags))


@rule
def inflicted_by(tags: int) -> int:
    return (
        (Condition.ACTIONS_BOUND if tags & Tag.BIND_ACTIONS else 0)
        | (Condition.REACTIONS_BOUND if tags & Tag.BIND_REACTIONS else 0)
        | (Condition.ENTANGLED if tags & Tag.ENTANGLE else 0)
        | (Condition.POISONED if tags & Tag.POISON else 0)
        | (Condition.PRONE if tags & Tag.THROW else 0)
    )


@rule
def _disarm(fight: MomentumFight, index: int) -> None:
    """M18: the weapon in hand drops in its owner's square."""
    fighter = fight.fighters[index]
    if fighter.wielding:
        note(fight, Event.DISARMED, index, NOBODY, weapon_label(fighter))
        put(in_hand(fight, index).dropped_at, where(fight, index))
        fighter.wielding = 0

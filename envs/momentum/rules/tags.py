"""M11 and the tags, M13 to M26: what each needs, and what it does."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from sparring.envs.core.events import listening, note
from sparring.envs.core.fight import pop
from sparring.envs.jit.bits import lowest
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY
from sparring.envs.momentum.messages import Event
from sparring.envs.momentum.rules.damage import afflict, lose_preparations, next_refill
from sparring.envs.momentum.rules.gear import in_hand, weapon_label
from sparring.envs.momentum.rules.grid import put, step_away, where
from sparring.envs.momentum.state import Condition, Defence, Fighter, MomentumFight, Property, Tag, Weapon
from sparring.envs.momentum.verbs import TAGS, Verb, by_verb

SIZED = Tag.SHOVE | Tag.THROW
ANY_WEAPON = Property(0)


class TagRule(NamedTuple):
    """An effect that these fields cannot express is written as a rule, such as those in `follow_hit`."""

    verb: Verb
    needs: Property | None  # Of the weapon. None if no weapon allows it by its properties alone.
    fist: bool = False  # A fist allows it too.
    shield: bool = False
    hinders: tuple[Defence, ...] = ()  # The defences that it puts at Disadvantage.
    inflicts: Condition = Condition(0)  # On a hit.


TAG_RULES = {
    Tag.CRUSH: TagRule(Verb.CRUSH, Property.HEAVY, hinders=(Defence.BLOCK, Defence.PARRY)),
    Tag.SWEEP: TagRule(Verb.SWEEP, Property.EDGED, hinders=(Defence.DODGE,)),
    Tag.OVERBEAR: TagRule(Verb.OVERBEAR, Property.REACH, hinders=(Defence.PARRY,)),
    Tag.SUNDER: TagRule(Verb.SUNDER, Property.AXE, hinders=(Defence.BLOCK,)),
    Tag.FEINT: TagRule(Verb.FEINT, Property.LIGHT),
    Tag.DISARM: TagRule(Verb.DISARM, Property.LIGHT),
    Tag.BIND_ACTIONS: TagRule(Verb.BIND_ACTIONS, Property.BINDING, inflicts=Condition.ACTIONS_BOUND),
    Tag.BIND_REACTIONS: TagRule(Verb.BIND_REACTIONS, Property.BINDING, inflicts=Condition.REACTIONS_BOUND),
    Tag.DISTRACT: TagRule(Verb.DISTRACT, ANY_WEAPON, fist=True, shield=True),
    Tag.ENTANGLE: TagRule(Verb.ENTANGLE, Property.ENTANGLING, inflicts=Condition.ENTANGLED),
    Tag.PIERCE: TagRule(Verb.PIERCE, Property.PIERCING),
    Tag.POISON: TagRule(Verb.POISON, None, inflicts=Condition.POISONED),
    Tag.SHOVE: TagRule(Verb.SHOVE, Property.HEAVY, fist=True, shield=True),
    Tag.STUN: TagRule(Verb.STUN, Property.HEAVY, fist=True, shield=True),
    Tag.THROW: TagRule(Verb.THROW, Property.HEAVY, fist=True, inflicts=Condition.PRONE),
}
assert set(TAG_RULES) == set(Tag), f"{set(Tag) - set(TAG_RULES)} needs a row in TAG_RULES."


def tags_where(test: Callable[[TagRule], object]) -> int:
    return sum(tag.value for tag, row in TAG_RULES.items() if test(row))


# The table as arrays, which rules can index: by a tag's bit, by a verb, and by a defence.
VERB_OF_TAG = np.array([TAG_RULES[tag].verb for tag in Tag])
_INFLICTED = np.array([TAG_RULES[tag].inflicts for tag in Tag])
TAG_OF = by_verb(TAGS, {row.verb: tag for tag, row in TAG_RULES.items()})
HINDERING = np.array([sum(tag for tag in Tag if defence in TAG_RULES[tag].hinders) for defence in Defence])

HINDERING_TAGS = tags_where(lambda row: row.hinders)
INFLICTING_TAGS = tags_where(lambda row: row.inflicts)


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
    while prepared and listening(fight):
        tag, prepared = pop(prepared)
        note(fight, Event.TAG_SPENT if attack.tags >> tag & 1 else Event.TAG_LOST, attack.attacker, NOBODY, tag)
    if attack.tags & Tag.FEINT:
        afflict(fight, attack.target, Condition.FEINTED)


@rule
def stun(fight: MomentumFight, index: int) -> None:
    """M25: Momentum is lost in place of Body, and any shortfall comes off the next refill."""
    fighter = fight.fighters[index]
    now, refill = min(fighter.momentum, fight.options.stun_momentum), next_refill(fight, fighter)
    fighter.momentum -= now
    fighter.owed = min(fighter.owed + fight.options.stun_momentum - now, fighter.refill)
    note(fight, Event.STUNNED, index, NOBODY, now, refill - next_refill(fight, fighter))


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
    conditions, rest = 0, tags & INFLICTING_TAGS
    while rest:
        bit, rest = pop(rest)
        conditions |= _INFLICTED[bit]
    return conditions


@rule
def _disarm(fight: MomentumFight, index: int) -> None:
    """M18: the weapon in hand drops in its owner's square."""
    fighter = fight.fighters[index]
    if fighter.wielding:
        note(fight, Event.DISARMED, index, NOBODY, weapon_label(fighter))
        put(in_hand(fight, index).dropped_at, where(fight, index))
        fighter.wielding = 0

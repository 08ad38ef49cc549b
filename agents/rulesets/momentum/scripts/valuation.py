"""What wounds, attacks and Momentum are worth. A whole side is worth 1."""

from typing import Annotated

from sparring.agents.rulesets.momentum.scripts.weights import DRAIN, HINDRANCE, OFFENCE, SPARE, WOUND
from sparring.envs.core.fight import MAX_FIGHTERS, pop, team
from sparring.envs.jit.bits import count
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import FighterSet, Float64, Record
from sparring.envs.momentum.observation.estimates import (
    OVERKILL,
    chance_to_avoid,
    mean_over,
    mitigation_odds,
    weapon_odds,
)
from sparring.envs.momentum.rules.attacks import base_damage, targets_of, weapon_damage
from sparring.envs.momentum.rules.damage import body_left
from sparring.envs.momentum.rules.dice import AtMost
from sparring.envs.momentum.rules.gear import in_hand
from sparring.envs.momentum.rules.reactions import may_defend, may_mitigate
from sparring.envs.momentum.rules.rolls import RATED_TN, success_chance
from sparring.envs.momentum.rules.tags import HINDERING_TAGS, fitting, inflicted_by
from sparring.envs.momentum.state import BOUND, Condition, Fighter, MomentumFight, Skill, Tag, Weapon

RATING_A_TN = 18
"""What one point of TN takes off the chance of a success, in hundredths."""


class FighterValues(Record):
    """For each fighter in the fight, at one decision."""

    kill: Annotated[list[Float64], MAX_FIGHTERS]  # What putting them out is worth.
    attack: Annotated[list[Float64], MAX_FIGHTERS]  # What one of their attacks is worth, roughly.
    pace: Annotated[list[Float64], 2]  # For each side, the share of the other that a round's attacks would put out.


@rule
def evaluate_fighters(fight: MomentumFight, values: FighterValues) -> None:
    for side in range(2):
        offence = durability = 0.0
        foes_durability, foes_armor = _durability_and_armor(fight, team(fight, 1 - side))
        members = rest = team(fight, side)
        while rest:
            index, rest = pop(rest)
            fighter = fight.fighters[index]
            values.attack[index] = _mean_blow(fight, fighter, foes_armor) / foes_durability
            values.kill[index] = values.attack[index] * _blows_a_round(fight, fighter)
            offence, durability = offence + values.kill[index], durability + body_left(fighter) + OVERKILL
        values.pace[side] = offence
        while members:
            index, members = pop(members)
            durability_share = (body_left(fight.fighters[index]) + OVERKILL) / durability
            values.kill[index] = OFFENCE * values.kill[index] / offence + (1 - OFFENCE) * durability_share


@rule
def _durability_and_armor(fight: MomentumFight, fighters: FighterSet) -> tuple[int, float]:
    """The damage that would put them all out, and their mean Armor Rating."""
    durability, armor, rest = 0, 0, fighters
    while rest:
        index, rest = pop(rest)
        durability += body_left(fight.fighters[index]) + OVERKILL
        armor += fight.fighters[index].armor_rating
    return max(durability, 1), armor / max(count(fighters), 1)


@rule
def _mean_blow(fight: MomentumFight, fighter: Fighter, armor: float) -> float:
    """The damage of one Momentum spent in the fighter's best way."""
    damage = max(weapon_damage(fight, fighter, fight.fist), fight.options.least_damage, 1)
    for number in range(fighter.weapon_count):
        damage = max(damage, weapon_damage(fight, fighter, fighter.weapons[number]))
    best = damage * min(max(fighter.abilities[Skill.WEAPON].rating + RATING_A_TN * (RATED_TN - armor), 3.0), 100.0)
    for number in range(fighter.spell_count):
        spell = fighter.spells[number]
        if spell.spirit <= fighter.spirit:
            casting = 1.3 * fighter.abilities[Skill.CASTING].rating
            best = max(best, casting * spell.damage * (1 + spell.radius) / spell.cost)
    return best * 0.01


@rule
def attacks_a_round(fight: MomentumFight, momentum: int) -> int:
    return min(momentum, fight.attacks_per_turn) if fight.attacks_per_turn else momentum


@rule
def _blows_a_round(fight: MomentumFight, fighter: Fighter) -> float:
    attacks = fighter.refill if fighter.spell_count and fighter.spirit else attacks_a_round(fight, fighter.refill)
    return attacks + SPARE * (fighter.refill - attacks)


@rule
def momentum_value(fight: MomentumFight, values: FighterValues, index: int) -> float:
    """What the last Momentum of a fighter's round is worth to them."""
    return values.attack[index] * (SPARE if 0 < fight.attacks_per_turn < fight.fighters[index].refill else 1.0)


@rule
def wound_value(fight: MomentumFight, values: FighterValues, index: int, damage: int) -> float:
    left = body_left(fight.fighters[index])
    return values.kill[index] * (1.0 if damage >= left else WOUND * damage / left)


@rule
def healing_value(fight: MomentumFight, values: FighterValues, index: int, healing: int) -> float:
    fighter = fight.fighters[index]
    healing = min(healing, fighter.damage)
    return values.kill[index] * WOUND * healing / (body_left(fighter) + healing)


@rule
def condition_value(fight: MomentumFight, values: FighterValues, index: int, conditions: int) -> float:
    """Most conditions cost a Momentum to shed."""
    fighter = fight.fighters[index]
    new, momentum = conditions & ~fighter.conditions, 0.0
    if new & BOUND and not fighter.conditions & Condition.ACTIONS_BOUND:
        momentum += 1.0 if new & Condition.ACTIONS_BOUND else 0.5 * fighter.defends
    if new & Condition.ENTANGLED:
        momentum += 0.2 if targets_of(fight, index, in_hand(fight, index)) else 1.0
    momentum += 1.2 * (new & Condition.PRONE != 0) + fight.options.flourish_momentum * (new & Condition.SHAKEN != 0)
    momentum += 0.3 * count(new & (Condition.FEINTED | Condition.HINDERED))
    value = HINDRANCE * momentum * momentum_value(fight, values, index)
    if new & Condition.POISONED:
        ticks = 100 / (fighter.abilities[Skill.RESISTING].rating + 25)
        value += wound_value(fight, values, index, int(fight.options.poison_damage * min(max(ticks, 1.0), 2.5)))
    return value


@rule
def idle_tags(target: Fighter) -> int:
    """The tags that would find nothing to act on."""
    idle = 0 if may_defend(target) else HINDERING_TAGS
    idle |= 0 if may_mitigate(target, 0) else Tag.PIERCE
    return idle | (0 if target.progress or target.focused or target.tags else Tag.DISTRACT)


@rule
def tags_value(fight: MomentumFight, values: FighterValues, index: int, tags: int) -> float:
    """What the tags that follow a hit do to a fighter who lives through it."""
    fighter, momentum = fight.fighters[index], 0.0
    if tags & Tag.DISARM and fighter.wielding:
        momentum += 1.0
    if tags & Tag.DISTRACT:
        momentum += fighter.progress + 0.7 * (fighter.focused + count(fighter.tags))
    if tags & Tag.SHOVE and 0 < fight.attacks_per_turn < 2 and in_hand(fight, index).reach == 1:
        momentum += 0.6
    inflicted = condition_value(fight, values, index, inflicted_by(tags))
    return HINDRANCE * momentum * momentum_value(fight, values, index) + inflicted


@rule
def hit_value(
    fight: MomentumFight, values: FighterValues, index: int, weapon: Weapon, target: int, tags: int
) -> tuple[float, float]:
    """A hit that is not avoided, and a Triumph that is not, allowing for Mitigate."""
    victim = fight.fighters[target]
    damage = base_damage(fight, fight.fighters[index], weapon, victim)
    extra = tags_value(fight, values, target, tags) if tags else 0.0
    if tags & Tag.STUN:
        extra += HINDRANCE * fight.options.stun_momentum * momentum_value(fight, values, target)
        return extra, extra
    armor = mitigation_odds(victim, weapon.strike) if may_mitigate(victim, tags) else (1.0, 1.0, 1.0)
    plain = _after_armor(fight, values, target, damage, armor, extra)
    return plain, _after_armor(fight, values, target, damage + fight.options.triumph_damage, armor, extra)


@rule
def _after_armor(
    fight: MomentumFight, values: FighterValues, target: int, damage: int, armor: AtMost, extra: float
) -> float:
    least = fight.options.least_damage
    whole, reduced = max(damage, least), max(damage - fight.fighters[target].armor_rating, least)
    value = armor[1] * wound_value(fight, values, target, whole)
    value += (armor[2] - armor[1]) * wound_value(fight, values, target, reduced)
    return value + extra * (1 - armor[1] * (whole >= body_left(fight.fighters[target])))


@rule
def attack_value(
    fight: MomentumFight, values: FighterValues, index: int, weapon: Weapon, target: int, tags: int, flags: int = 0
) -> float:
    """An attack with these tags, allowing for the target's best defence if that is worth its Momentum."""
    attacker, victim = fight.fighters[index], fight.fighters[target]
    if tags:
        tags &= fitting(attacker, weapon, victim)
    plain, triumphant = hit_value(fight, values, index, weapon, target, tags)
    odds = weapon_odds(fight, attacker, victim.armor_rating, flags)
    undefended, avoid = mean_over(odds, plain, triumphant), chance_to_avoid(fight, target, weapon, tags)
    yet_to_act = victim.place > fight.fighters[index].place
    price = DRAIN * momentum_value(fight, values, target) * (1.0 if yet_to_act else SPARE)
    return min(undefended, undefended * (1 - avoid) + success_chance(odds) * price)

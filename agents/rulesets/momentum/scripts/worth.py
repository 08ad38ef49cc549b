"""What wounds, attacks and Momentum are worth. A whole side is worth 1."""

from typing import Annotated

from sparring.agents.rulesets.momentum.scripts.weights import DRAIN, HINDRANCE, OFFENCE, SPARE, WOUND
from sparring.envs.core.fight import MAX_FIGHTERS, pop, team
from sparring.envs.jit.bits import count
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import FighterSet, Float64, Record
from sparring.envs.momentum.observation.estimates import chance_to_avoid, mitigation_odds, weapon_odds
from sparring.envs.momentum.rules.attacks import LEAST_DAMAGE, TRIUMPH_DAMAGE, force_of, heft, targets_of
from sparring.envs.momentum.rules.damage import POISON_DAMAGE, body_left
from sparring.envs.momentum.rules.dice import AtMost
from sparring.envs.momentum.rules.gear import in_hand
from sparring.envs.momentum.rules.reactions import may_defend, may_mitigate
from sparring.envs.momentum.rules.rolls import RATED_TN, success_chance
from sparring.envs.momentum.rules.tags import STUN_MOMENTUM, fitting, inflicted_by
from sparring.envs.momentum.state import BOUND, Condition, Fighter, MomentumFight, Skill, Tag, Weapon

RATING_A_TN = 18
"""What one point of TN takes off the chance of a success, in hundredths."""
OVERKILL = 3
"""The damage that the last blow on a fighter wastes, on average."""


class Ledger(Record):
    """For each fighter in the fight, at one decision."""

    stake: Annotated[list[Float64], MAX_FIGHTERS]  # What putting them out is worth.
    punch: Annotated[list[Float64], MAX_FIGHTERS]  # What one of their attacks is worth, roughly.


@rule
def take_stock(fight: MomentumFight, ledger: Ledger) -> None:
    for side in range(2):
        offence = bulk = 0.0
        foes_bulk, foes_armor = _bulk_and_armor(fight, team(fight, 1 - side))
        members = rest = team(fight, side)
        while rest:
            index, rest = pop(rest)
            fighter = fight.fighters[index]
            ledger.punch[index] = _mean_blow(fight, fighter, foes_armor) / foes_bulk
            ledger.stake[index] = ledger.punch[index] * _blows_a_round(fight, fighter)
            offence, bulk = offence + ledger.stake[index], bulk + body_left(fighter) + OVERKILL
        while members:
            index, members = pop(members)
            share_of_bulk = (body_left(fight.fighters[index]) + OVERKILL) / bulk
            ledger.stake[index] = OFFENCE * ledger.stake[index] / offence + (1 - OFFENCE) * share_of_bulk


@rule
def _bulk_and_armor(fight: MomentumFight, crowd: FighterSet) -> tuple[int, float]:
    """The damage that would put them all out, and their mean Armor Rating."""
    bulk, armor, rest = 0, 0, crowd
    while rest:
        index, rest = pop(rest)
        bulk, armor = bulk + body_left(fight.fighters[index]) + OVERKILL, armor + fight.fighters[index].armor_rating
    return bulk, armor / count(crowd)


@rule
def _mean_blow(fight: MomentumFight, fighter: Fighter, armor: float) -> float:
    """The damage of one Momentum spent in the fighter's best way."""
    damage = max(heft(fighter, fight.fist), LEAST_DAMAGE)
    for number in range(fighter.weapon_count):
        damage = max(damage, heft(fighter, fighter.weapons[number]))
    best = damage * min(max(fighter.abilities[Skill.WEAPON].rating + RATING_A_TN * (RATED_TN - armor), 3.0), 100.0)
    for number in range(fighter.spell_count):
        spell = fighter.spells[number]
        if spell.spirit <= fighter.spirit:
            best = max(
                best, 1.3 * fighter.abilities[Skill.CASTING].rating * spell.damage * (1 + spell.radius) / spell.cost
            )
    return best * 0.01


@rule
def attacks_a_round(fight: MomentumFight, momentum: int) -> int:
    return min(momentum, fight.attacks_per_turn) if fight.attacks_per_turn else momentum


@rule
def _blows_a_round(fight: MomentumFight, fighter: Fighter) -> float:
    attacks = fighter.refill if fighter.spell_count and fighter.spirit else attacks_a_round(fight, fighter.refill)
    return attacks + SPARE * (fighter.refill - attacks)


@rule
def tempo(fight: MomentumFight, ledger: Ledger, index: int) -> float:
    """What the last Momentum of a fighter's round is worth to them."""
    return ledger.punch[index] * (SPARE if 0 < fight.attacks_per_turn < fight.fighters[index].refill else 1.0)


@rule
def wound_worth(fight: MomentumFight, ledger: Ledger, index: int, damage: int) -> float:
    left = body_left(fight.fighters[index])
    return ledger.stake[index] * (1.0 if damage >= left else WOUND * damage / left)


@rule
def healing_worth(fight: MomentumFight, ledger: Ledger, index: int, healing: int) -> float:
    fighter = fight.fighters[index]
    healing = min(healing, fighter.damage)
    return ledger.stake[index] * WOUND * healing / (body_left(fighter) + healing)


@rule
def condition_worth(fight: MomentumFight, ledger: Ledger, index: int, conditions: int) -> float:
    """Most conditions cost a Momentum to shed."""
    fighter = fight.fighters[index]
    new, momentum = conditions & ~fighter.conditions, 0.0
    if new & BOUND and not fighter.conditions & Condition.ACTIONS_BOUND:
        momentum += 1.0 if new & Condition.ACTIONS_BOUND else 0.5 * fighter.defends
    if new & Condition.ENTANGLED:
        momentum += 0.2 if targets_of(fight, index, in_hand(fight, index)) else 1.0
    momentum += 1.2 * (new & Condition.PRONE != 0) + (new & Condition.SHAKEN != 0)
    momentum += 0.3 * count(new & (Condition.FEINTED | Condition.HINDERED))
    worth = HINDRANCE * momentum * tempo(fight, ledger, index)
    if new & Condition.POISONED:
        ticks = 100 / (fighter.abilities[Skill.RESISTING].rating + 25)
        worth += wound_worth(fight, ledger, index, int(POISON_DAMAGE * min(max(ticks, 1.0), 2.5)))
    return worth


@rule
def idle_tags(target: Fighter) -> int:
    """The tags that would find nothing to act on."""
    idle = 0 if may_defend(target) else Tag.CRUSH | Tag.SWEEP | Tag.OVERBEAR | Tag.SUNDER
    idle |= 0 if may_mitigate(target, 0) else Tag.PIERCE
    return idle | (0 if target.progress or target.focused or target.tags else Tag.DISTRACT)


@rule
def tags_worth(fight: MomentumFight, ledger: Ledger, index: int, tags: int) -> float:
    """What the tags that follow a hit do to a fighter who lives through it."""
    fighter, momentum = fight.fighters[index], 0.0
    if tags & Tag.DISARM and fighter.wielding:
        momentum += 1.0
    if tags & Tag.DISTRACT:
        momentum += fighter.progress + 0.7 * (fighter.focused + count(fighter.tags))
    if tags & Tag.SHOVE and 0 < fight.attacks_per_turn < 2 and in_hand(fight, index).reach == 1:
        momentum += 0.6
    return HINDRANCE * momentum * tempo(fight, ledger, index) + condition_worth(
        fight, ledger, index, inflicted_by(tags)
    )


@rule
def hit_worth(
    fight: MomentumFight, ledger: Ledger, index: int, weapon: Weapon, target: int, tags: int
) -> tuple[float, float]:
    """A hit that is not avoided, and a Triumph that is not, allowing for Mitigate."""
    victim = fight.fighters[target]
    force = force_of(fight.fighters[index], weapon, victim)
    extra = tags_worth(fight, ledger, target, tags) if tags else 0.0
    if tags & Tag.STUN:
        extra += HINDRANCE * STUN_MOMENTUM * tempo(fight, ledger, target)
        return extra, extra
    armor = mitigation_odds(victim, weapon.strike) if may_mitigate(victim, tags) else (1.0, 1.0, 1.0)
    plain = _after_armor(fight, ledger, target, force, armor, extra)
    return plain, _after_armor(fight, ledger, target, force + TRIUMPH_DAMAGE, armor, extra)


@rule
def _after_armor(fight: MomentumFight, ledger: Ledger, target: int, force: int, armor: AtMost, extra: float) -> float:
    whole, reduced = max(force, LEAST_DAMAGE), max(force - fight.fighters[target].armor_rating, LEAST_DAMAGE)
    worth = armor[1] * wound_worth(fight, ledger, target, whole)
    worth += (armor[2] - armor[1]) * wound_worth(fight, ledger, target, reduced)
    return worth + extra * (1 - armor[1] * (whole >= body_left(fight.fighters[target])))


@rule
def roll_worth(odds: AtMost, plain: float, triumphant: float) -> float:
    return (odds[2] - odds[1]) * plain + (1 - odds[2]) * triumphant


@rule
def attack_worth(
    fight: MomentumFight, ledger: Ledger, index: int, weapon: Weapon, target: int, tags: int, twists: int = 0
) -> float:
    """An attack with these tags, allowing for the target's best defence if that is worth its Momentum."""
    attacker, victim = fight.fighters[index], fight.fighters[target]
    if tags:
        tags &= fitting(attacker, weapon, victim)
    plain, triumphant = hit_worth(fight, ledger, index, weapon, target, tags)
    odds = weapon_odds(fight, attacker, victim.armor_rating, twists)
    undefended, avoid = roll_worth(odds, plain, triumphant), chance_to_avoid(fight, target, weapon, tags)
    price = DRAIN * tempo(fight, ledger, target) * (1.0 if victim.place > fight.fighters[index].place else SPARE)
    return min(undefended, undefended * (1 - avoid) + success_chance(odds) * price)

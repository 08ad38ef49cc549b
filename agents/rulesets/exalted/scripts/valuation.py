"""The value of an attack to whoever makes it."""

from sparring.agents.rulesets.exalted.scripts import weights
from sparring.envs.core.fight import allies_of, enemies_of, side_of
from sparring.envs.exalted.observation.estimates import (
    PER_DIE,
    PER_PLAIN_DIE,
    decisive_harm,
    gambit_chance,
    to_hit,
    withering_harm,
)
from sparring.envs.exalted.rules.benefit import deed_worth, potency
from sparring.envs.exalted.rules.field import NOWHERE, together
from sparring.envs.exalted.rules.health import health_left
from sparring.envs.exalted.rules.initiative import BASE_INITIATIVE, CRASH_BONUS, SELF_CRASH_LOSS, crashed, miss_cost
from sparring.envs.exalted.rules.sharing import initiative_to_roll
from sparring.envs.exalted.rules.tasks import task_of
from sparring.envs.exalted.rules.weapons import gambit_difficulty, usable_weapons, use_cost
from sparring.envs.exalted.state import ExaltedFight, Fighter, Kind, Option, weapon
from sparring.envs.jit.bits import count, lowest
from sparring.envs.jit.compiler import rule

CLOSING_SHARE = 0.65
"""Of the rounds allowed."""


@rule
def time_left(fight: ExaltedFight) -> float:
    """From 1 down to 0 at the round cap. It scales the value of Initiative, which needs time to become wounds."""
    return min((fight.max_rounds - fight.round) / (CLOSING_SHARE * fight.max_rounds), 1.0)


@rule
def initiative_value(fight: ExaltedFight, target: Fighter, before: float, after: float) -> float:
    """The value of a change in one's own Initiative. Past what it takes to kill, more is worth less, then nothing."""
    enough = weights.ENOUGH
    if not allies_of(fight, target.index):
        enough = min(enough, weights.DICE_A_LEVEL * health_left(target) + 2)
    needed = min(after, enough) - min(before, enough)
    spare = min(after, enough + weights.MOST_SURPLUS) - min(before, enough + weights.MOST_SURPLUS) - needed
    return (needed + weights.SURPLUS * spare) * time_left(fight)


@rule
def payment_cost(me: Fighter, cost: int) -> float:
    if me.group:
        return 0.0
    return cost + (SELF_CRASH_LOSS + CRASH_BONUS + weights.CRASH if 0 < me.initiative <= cost else 0.0)


@rule
def importance(fight: ExaltedFight, target: Fighter) -> float:
    """About 1 for an ordinary enemy."""
    dice = weapon(target, target.main_weapon).pool + target.size + min(target.motes, 30) * 0.15 - 2 * target.wounds
    task = task_of(fight, side_of(fight, target.index))
    working = task != NOWHERE and together(fight.tasks[task].at, target.at)
    threat = max(1 + weights.IMPORTANCE_A_DIE * (dice - 10), 0.4)
    return threat + weights.AT_TASK * working + weights.WOUNDED_TARGET * target.wounds


@rule
def _wound_value(fight: ExaltedFight, me: Fighter, target: Fighter, levels: float, finish: float) -> float:
    if target.group:
        return levels * weights.MAGNITUDE + finish * weights.ROUT
    penalty = target.penalties[min(target.damage + int(levels + 0.5), target.health)] - target.wounds
    kill = weights.KILL + weights.KILLED_INITIATIVE * max(target.initiative, 0)
    kill += weights.LAST_KILL * (count(enemies_of(fight, me.index)) == 1)
    share = 7.0 / max(target.health, 7)
    value = levels * weights.LEVEL * share + penalty * weights.WOUND_PENALTY + finish * kill
    return value * importance(fight, target)


@rule
def withering_hit(
    fight: ExaltedFight, me: Fighter, target: Fighter, number: int, option: int, threshold: float, added: float
) -> float:
    """`added` is damage beyond the dice that the rules' own sum gives."""
    damage, finish = withering_harm(fight, me, target, number, option, threshold + added / PER_DIE)
    if target.group or (me.group and crashed(target)):
        return (not me.group) + _wound_value(fight, me, target, min(damage, health_left(target) + 3), finish)
    rate = weights.DRAINED_IN_CRASH if crashed(target) else weights.DRAINED
    rate += weights.DRAINED_FROM_THREAT * min(max(target.initiative, 0), 25)
    value = (damage * rate + finish * weights.CRASH) * importance(fight, target)
    value *= 0.3 + 0.7 * time_left(fight)
    if me.group:
        return value + finish * CRASH_BONUS
    after = me.initiative + damage + 1 + finish * CRASH_BONUS * (target.crash_immunity == 0)
    if crashed(me):
        value += weights.LEAVING_CRASH * (after > 0) + weights.SHIFT * finish * (me.crashed_by == target.index)
    return value + initiative_value(fight, target, me.initiative, after)


@rule
def decisive_hit(
    fight: ExaltedFight, me: Fighter, target: Fighter, option: int, initiative: int, added: float
) -> float:
    """`added` is in health levels."""
    levels, finish = decisive_harm(fight, me, target, option, initiative + int(added / PER_PLAIN_DIE + 0.5))
    spent = initiative_value(fight, target, BASE_INITIATIVE, initiative - me.gift * (me.gift_target == target.index))
    exposed = weights.RESET_RISK * min(max(initiative - BASE_INITIATIVE, 0), 5) * 0.2 * (1 - finish)
    return _wound_value(fight, me, target, levels, finish) - spent - exposed


@rule
def _gambit_value(fight: ExaltedFight, me: Fighter, target: Fighter, kind: int, difficulty: int) -> float:
    if kind == Kind.DISARM:
        armed, bare = weapon(target, target.main_weapon), weapon(target, target.unarmed)
        guard = max(target.parry, target.evasion) - max(bare.parry, target.evasion)
        offence = max(armed.pool - bare.pool, 0) + 0.5 * (armed.damage - bare.damage)
        loss = offence + weights.DISARMED_PARRY * guard + 2 * armed.range
        return weights.DISARM * loss * (1.0 if target.unarmed == 1 else 0.35)
    if kind == Kind.GRAPPLE:
        margin = PER_DIE * (me.control_pool - me.wounds - target.control_pool + target.wounds)
        savage = withering_hit(fight, me, target, me.unarmed, Option.NONE, PER_DIE * weapon(me, me.unarmed).pool, 0.0)
        return weights.GRAPPLE * savage + weights.CONTROL * max(margin, 0.0) / count(enemies_of(fight, me.index))
    if kind == Kind.DISTRACT:
        return weights.DISTRACT * (difficulty + 1)
    if kind >= Kind.GAMBIT_1:
        return deed_worth(fight, me, target, fight.gambits[kind - Kind.GAMBIT_1])
    return weights.UNHORSE


@rule
def _gambit_hit(fight: ExaltedFight, me: Fighter, target: Fighter, number: int, kind: int) -> float:
    difficulty = gambit_difficulty(fight, kind, weapon(me, number), 3)
    passing = gambit_chance(fight, me, target, weapon(me, number), kind, difficulty)
    spent = initiative_value(fight, target, me.initiative - difficulty - 1, me.initiative)
    return passing * _gambit_value(fight, me, target, kind, difficulty) - spent


@rule
def hit_and_miss(
    fight: ExaltedFight,
    me: Fighter,
    target: Fighter,
    number: int,
    kind: int,
    option: int,
    threshold: float,
    added: float,
) -> tuple[float, float]:
    """The value of a hit and of a miss, leaving aside what the attack costs to make."""
    knocks = weights.PRONE if option == Option.SMASHING and not (target.prone or target.group) else 0.0
    if kind == Kind.WITHERING:
        return knocks + withering_hit(fight, me, target, number, option, threshold, added), 0.0
    if kind == Kind.DECISIVE:
        hit = knocks + decisive_hit(fight, me, target, option, initiative_to_roll(fight, me), added)
        if weapon(me, number).poison.duration and not target.group:
            hit += weights.POISON * potency(weapon(me, number).poison)
    else:
        hit = _gambit_hit(fight, me, target, number, kind)
    cost = miss_cost(me.initiative)
    return hit, initiative_value(fight, target, me.initiative, me.initiative - cost) + cost - payment_cost(me, cost)


@rule
def attack_value(
    fight: ExaltedFight,
    me: Fighter,
    target: Fighter,
    number: int,
    kind: int,
    option: int,
    against: int,
    dice: int = 0,
    added: float = 0.0,
) -> float:
    """The mean worth against a Defense, with some more dice and damage."""
    chance, threshold = to_hit(fight, me, target, number, kind, against, dice)
    hit, miss = hit_and_miss(fight, me, target, number, kind, option, threshold, added)
    return chance * hit + (1 - chance) * miss


@rule
def price_of(fight: ExaltedFight, me: Fighter, number: int, option: int, pressure: float) -> float:
    """What making an attack costs, with some number of enemies on the attacker."""
    lost_defense = weights.GUARD * pressure * (option != Option.NONE)
    return payment_cost(me, use_cost(fight, weapon(me, number), option)) + lost_defense


@rule
def likely_weapon(fight: ExaltedFight, me: Fighter, target: Fighter, kind: int, option: int) -> int:
    if me.unarmed == 1 and kind != Kind.GRAPPLE and not weapon(me, 0).unloaded:
        return me.main_weapon
    return lowest(usable_weapons(fight, me, target, kind, option, 3))

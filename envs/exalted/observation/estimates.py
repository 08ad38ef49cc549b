"""The odds of an attack, from the rules' own sums. Observations and scripts share them.

Chances to hit and to kill are exact. Withering damage is estimated at the mean threshold of a hit.
"""

from sparring.envs.exalted.effects import Effect
from sparring.envs.exalted.rules.benefit import USUAL_THRESHOLD
from sparring.envs.exalted.rules.damage_dice import (
    added_damage,
    damage_tricks,
    decisive_dice,
    gambit_dice,
    gambit_tricks,
    withering_dice,
)
from sparring.envs.exalted.rules.defense import hardness_met, protection, stopped_by, successes_needed, threshold_of
from sparring.envs.exalted.rules.dice import Doubles, chance_of, mean_beyond, mean_of_die, rolled
from sparring.envs.exalted.rules.groups import decisive_bonus
from sparring.envs.exalted.rules.health import health_left
from sparring.envs.exalted.rules.initiative import crashed
from sparring.envs.exalted.rules.pools import attack_pool, attack_tricks, charm_successes, stunt_successes
from sparring.envs.exalted.rules.sharing import initiative_to_roll
from sparring.envs.exalted.rules.size import most_damage
from sparring.envs.exalted.state import ExaltedFight, Fighter, Kind, Weapon, weapon
from sparring.envs.jit.compiler import rule

PER_DIE = 0.5
PER_PLAIN_DIE = 0.4


@rule
def _per_die(tricks: int) -> float:
    return PER_DIE if tricks == Doubles.TENS else PER_PLAIN_DIE if tricks == Doubles.NONE else mean_of_die(tricks)


@rule
def to_hit(
    fight: ExaltedFight, me: Fighter, target: Fighter, number: int, kind: int, against: int, extra_dice: int = 0
) -> tuple[float, float]:
    """The chance to hit a Defense, and the mean threshold of a hit."""
    arm = weapon(me, number)
    dice = attack_pool(fight, me, target, number, kind, False) + extra_dice
    tricks = attack_tricks(fight, me, target, arm, kind)
    needed = successes_needed(fight, against) + protection(fight, target, Effect.MISS, me, kind)
    to_roll = needed - charm_successes(fight, me, target, arm, kind) - me.willed_success - stunt_successes(me)
    chance = chance_of(dice, tricks, to_roll)
    return chance, threshold_of(fight, needed, against) + mean_beyond(dice, tricks, to_roll) / max(chance, 1e-6)


@rule
def gambit_chance(fight: ExaltedFight, me: Fighter, target: Fighter, arm: Weapon, kind: int, difficulty: int) -> float:
    """Given a hit."""
    dice = gambit_dice(fight, me, target, arm, kind, USUAL_THRESHOLD)
    return chance_of(dice, gambit_tricks(fight, me, target, arm, kind), difficulty)


@rule
def contest_chance(dice: int, opposing: int) -> float:
    """Of beating another's roll. A coin settles a tie."""
    chance, at_least, theirs = 0.0, 1.0, 1.0
    for successes in range(2 * rolled(dice) + 1):
        more, they_beat = chance_of(dice, Doubles.TENS, successes + 1), chance_of(opposing, Doubles.TENS, successes + 1)
        chance += (at_least - more) * (1 - (theirs + they_beat) / 2)
        at_least, theirs = more, they_beat
    return chance


@rule
def withering_harm(
    fight: ExaltedFight, me: Fighter, target: Fighter, number: int, option: int, threshold: float
) -> tuple[float, float]:
    """Given a hit: the mean damage, and the chance that it crashes the target or empties a Magnitude."""
    arm, past = weapon(me, number), int(threshold + 0.5)
    dice, tricks = (
        withering_dice(fight, me, target, arm, option, past),
        damage_tricks(fight, me, target, arm, Kind.WITHERING),
    )
    added, most = (
        added_damage(fight, me, target, arm, Kind.WITHERING, past),
        most_damage(fight, me, target, arm, Kind.WITHERING, dice),
    )
    damage = min(max(dice * _per_die(tricks) + added, 0.0), most)
    if target.group or (me.group and crashed(target)):
        return damage, chance_of(dice, tricks, health_left(target) - added)
    return damage, 0.0 if crashed(target) or most < target.initiative else chance_of(
        dice, tricks, target.initiative - added
    )


@rule
def decisive_harm(
    fight: ExaltedFight, me: Fighter, target: Fighter, option: int, initiative: int
) -> tuple[float, float]:
    """Given a hit at some Initiative: the mean levels taken, and the chance that they are all that is left."""
    arm = weapon(me, me.main_weapon)
    dice = rolled(decisive_dice(fight, me, target, arm, initiative, USUAL_THRESHOLD))
    if initiative <= 0 or me.group or stopped_by(fight, dice, hardness_met(fight, me, target, arm, option)):
        return 0.0, 0.0
    extra = added_damage(fight, me, target, arm, Kind.DECISIVE, USUAL_THRESHOLD) + (
        decisive_bonus(dice) if target.group else 0
    )
    tricks = damage_tricks(fight, me, target, arm, Kind.DECISIVE)
    most = min(health_left(target), most_damage(fight, me, target, arm, Kind.DECISIVE, dice))
    levels = extra + dice * _per_die(tricks) - mean_beyond(dice, tricks, most - extra)
    return max(levels, 0.0), chance_of(dice, tricks, most - extra) * (most == health_left(target))


@rule
def harm(
    fight: ExaltedFight, me: Fighter, target: Fighter, number: int, kind: int, option: int, threshold: float
) -> tuple[float, float]:
    if kind == Kind.WITHERING:
        return withering_harm(fight, me, target, number, option, threshold)
    return (
        decisive_harm(fight, me, target, option, initiative_to_roll(fight, me)) if kind == Kind.DECISIVE else (0.0, 0.0)
    )

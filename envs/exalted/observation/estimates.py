"""The odds of an attack, from the rules' own sums. Observations and scripts share them.

Chances to hit and to kill are exact. Withering damage is estimated at the mean threshold of a hit.
"""

from sparring.envs.exalted.rules.dice import Doubles, chance_of, mean_beyond, rolled
from sparring.envs.exalted.rules.groups import decisive_bonus
from sparring.envs.exalted.rules.health import health_left
from sparring.envs.exalted.rules.initiative import crashed
from sparring.envs.exalted.rules.modifiers import (
    attack_doubles,
    attack_pool,
    charm_successes,
    decisive_dice,
    hardness_of,
    stopped_by,
    successes_needed,
    threshold_of,
    withering_dice,
)
from sparring.envs.exalted.state import ExaltedFight, Fighter, Kind, weapon
from sparring.envs.jit.compiler import rule

PER_DIE = 0.5
PER_PLAIN_DIE = 0.4


@rule
def to_hit(
    fight: ExaltedFight, me: Fighter, target: Fighter, number: int, kind: int, against: int, extra_dice: int = 0
) -> tuple[float, float]:
    """The chance to hit a Defense, and the mean threshold of a hit."""
    dice, doubles = attack_pool(fight, me, target, number, kind, False) + extra_dice, attack_doubles(me)
    needed = successes_needed(fight, against)
    to_roll = needed - charm_successes(me, weapon(me, number)) - me.willed_success
    chance = chance_of(dice, doubles, to_roll)
    return chance, threshold_of(fight, needed, against) + mean_beyond(dice, doubles, to_roll) / max(chance, 1e-6)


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
    dice = withering_dice(fight, me, target, weapon(me, number), option, int(threshold + 0.5))
    doubles, each = (Doubles.NONE, PER_PLAIN_DIE) if me.group else (Doubles.TENS, PER_DIE)
    if target.group or (me.group and crashed(target)):
        return dice * each, chance_of(dice, doubles, health_left(target))
    return dice * each, 0.0 if crashed(target) else chance_of(dice, doubles, target.initiative)


@rule
def decisive_harm(
    fight: ExaltedFight, me: Fighter, target: Fighter, option: int, initiative: int
) -> tuple[float, float]:
    """Given a hit at some Initiative: the mean levels taken, and the chance that they are all that is left."""
    dice = rolled(decisive_dice(fight, me, initiative))
    if initiative <= 0 or me.group or stopped_by(fight, dice, hardness_of(target, option)):
        return 0.0, 0.0
    extra = decisive_bonus(dice) if target.group else 0
    to_roll = health_left(target) - extra
    levels = extra + dice * PER_PLAIN_DIE - mean_beyond(dice, Doubles.NONE, to_roll)
    return levels, chance_of(dice, Doubles.NONE, to_roll)


@rule
def harm(
    fight: ExaltedFight, me: Fighter, target: Fighter, number: int, kind: int, option: int, threshold: float
) -> tuple[float, float]:
    if kind == Kind.WITHERING:
        return withering_harm(fight, me, target, number, option, threshold)
    return decisive_harm(fight, me, target, option, me.initiative) if kind == Kind.DECISIVE else (0.0, 0.0)

"""The Challenge Roll. Its exact odds are counted out on the spot, and one draw is made from them."""

from enum import IntFlag, auto
from typing import Annotated, TypeAlias

from sparring.envs.core.chance import roll
from sparring.envs.core.compiler import kernel, rule
from sparring.envs.core.journal import note
from sparring.envs.core.memory import at, local
from sparring.envs.core.records import NOBODY, Double, Record
from sparring.envs.momentum.state import Ability, Condition, Fighter, Melee
from sparring.envs.momentum.words import Event

BOTCH = 0
SUCCESS = 2
TRIUMPH = 3

PLAIN_TN = 4
"""For Assist, Interfere, resisting poison, and a spell on an ally."""
RATED_TN = 5
INEPT_SIDES = 2

AtMost: TypeAlias = tuple[float, float, float]
"""The chances of at most 0, 1 and 2 successes."""
Ways: TypeAlias = tuple[int, int, int]
"""The ways in which some dice give exactly 0, 1 and 2 successes."""
Pool: TypeAlias = tuple[int, Ways, Ways, int]
"""The ways in which dice fall: in all, unmodified, with no miss that a bonus mends, and all barely succeeding."""


class Twist(IntFlag):
    """What bends a roll."""

    MAXIMIZED = auto()
    ADVANTAGED = auto()
    HINDERED = auto()
    INEPT = auto()
    DISADVANTAGED = auto()


FOCUSED = Twist.MAXIMIZED | Twist.ADVANTAGED


class Cumulative(Record):
    at_most: Annotated[list[Double], TRIUMPH + 1]


@rule
def challenge_odds(ability: Ability, tn: int, twists: int = 0, helping_die: int = 0) -> AtMost:
    """M1, M2: each die at or above the TN is a success, and the modifier goes where it does most good."""
    all_ways, miss, miss_modified = _talent_ways(ability, tn, twists)
    pool = (all_ways, (miss, all_ways - miss, 0), (miss_modified, all_ways - miss, 0), miss_modified - miss)
    if ability.training:
        pool = _with_die(
            _with_die(pool, ability.training, tn, ability.modifier), ability.training, tn, ability.modifier
        )
    if helping_die:
        pool = _with_die(pool, helping_die, tn, ability.modifier)
    all_ways, plain, beyond_help, fragile = pool
    if ability.modifier >= 0:
        # A bonus gains one success, unless every die that missed is beyond its help.
        none, one, two = beyond_help[0], plain[0] + beyond_help[1], plain[0] + plain[1] + beyond_help[2]
    else:
        # A penalty costs one success only if every die succeeded, and none can afford it.
        dice = 1 + 2 * (ability.training != 0) + (helping_die != 0)
        none = plain[0] + fragile * (dice == 1)
        one = plain[0] + plain[1] + fragile * (dice == 2)
        two = plain[0] + plain[1] + plain[2] + fragile * (dice == 3)
    odds = none / all_ways, one / all_ways, two / all_ways
    return at_disadvantage(odds) if twists & Twist.DISADVANTAGED else odds


@rule
def at_disadvantage(odds: AtMost) -> AtMost:
    """M2: the worse of two whole rolls."""
    return odds[0] * (2 - odds[0]), odds[1] * (2 - odds[1]), odds[2] * (2 - odds[2])


@rule
def success_chance(odds: AtMost) -> float:
    return 1 - odds[SUCCESS - 1]


@rule
def triumph_chance(odds: AtMost) -> float:
    return 1 - odds[TRIUMPH - 1]


@rule
def hindrance(fighter: Fighter) -> int:
    """M30: the twist that a fighter brings to any roll."""
    return Twist.HINDERED if fighter.conditions & Condition.HINDERED else 0


@rule
def focus_twist(fight: Melee) -> int:
    """M10: what Focus does to the Talent die."""
    return Twist.MAXIMIZED if fight.focus_maximizes else Twist.ADVANTAGED


@kernel
def rate(address: int) -> int:
    """The `rating` of the Ability at an address."""
    return round(100 * success_chance(challenge_odds(at(Ability, address), RATED_TN)))


@rule
def challenge(fight: Melee, index: int, skill: int, tn: int, twists: int = 0, helping_die: int = 0) -> int:
    """M1: make a Challenge Roll, which uses up any hindrance, and return its successes."""
    fighter = fight.fighters[index]
    ability = fighter.abilities[skill]
    twists |= hindrance(fighter)
    fighter.conditions &= ~Condition.HINDERED
    at_most = local(Cumulative).at_most
    at_most[0], at_most[1], at_most[2] = challenge_odds(ability, tn, twists, helping_die)
    at_most[TRIUMPH] = 1.0
    successes = roll(fight, at_most[:])  # type: ignore[arg-type]
    if fight.journal:
        _tell_twists(fight, index, twists, helping_die)
        talent = INEPT_SIDES if twists & Twist.INEPT else ability.talent
        note(fight, Event.ROLL, index, NOBODY, dice_word(talent, ability.training), ability.modifier, tn, successes)
    return successes


@rule
def dice_word(talent: int, training: int) -> int:
    """Which of the words for dice in `words` names these."""
    return (talent // 2 - 1) * 7 + training // 2


@rule
def _talent_ways(ability: Ability, tn: int, twists: int) -> tuple[int, int, int]:
    """The ways that the Talent die can fall: in all, below the TN, and below it even when modified."""
    sides = INEPT_SIDES if twists & Twist.INEPT else ability.talent
    miss, miss_modified = _faces_below(sides, tn), _faces_below(sides, tn - ability.modifier)
    if twists & Twist.HINDERED:
        if not twists & FOCUSED:  # M30: Interfere and Focus cancel.
            return 1, min(miss, 1), min(miss_modified, 1)
    elif twists & Twist.MAXIMIZED:
        return 1, int(miss == sides), int(miss_modified == sides)
    elif twists & Twist.ADVANTAGED:
        return sides * sides, miss * miss, miss_modified * miss_modified
    return sides, miss, miss_modified


@rule
def _faces_below(sides: int, number: int) -> int:
    return min(max(number - 1, 0), sides)


@rule
def _with_die(pool: Pool, sides: int, tn: int, modifier: int) -> Pool:
    miss, miss_modified = _faces_below(sides, tn), _faces_below(sides, tn - modifier)
    plain, beyond_help = _times(pool[1], miss, sides - miss), _times(pool[2], miss_modified, sides - miss)
    return pool[0] * sides, plain, beyond_help, pool[3] * (miss_modified - miss)


@rule
def _times(ways: Ways, miss: int, hit: int) -> Ways:
    return ways[0] * miss, ways[1] * miss + ways[0] * hit, ways[2] * miss + ways[1] * hit


@rule
def _tell_twists(fight: Melee, index: int, twists: int, helping_die: int) -> None:
    if twists & Twist.HINDERED:
        note(fight, Event.TALENT, index, NOBODY, 3 if twists & FOCUSED else 2)
    elif twists & FOCUSED:
        note(fight, Event.TALENT, index, NOBODY, 0 if twists & Twist.MAXIMIZED else 1)
    if twists & Twist.DISADVANTAGED:
        note(fight, Event.DISADVANTAGE, index)
    if helping_die:
        note(fight, Event.HELPING_DIE, index, NOBODY, helping_die)

"""M1, M2: the exact odds of a pool of dice. The usual pools are counted out once, and then looked up."""

from enum import IntEnum
from itertools import product
from typing import TypeAlias

import numpy as np

from sparring.envs.jit.compiler import rule

AtMost: TypeAlias = tuple[float, float, float]
"""The chances of at most 0, 1 and 2 successes."""
Ways: TypeAlias = tuple[int, int, int]
"""The ways in which some dice give exactly 0, 1 and 2 successes."""
Pool: TypeAlias = tuple[int, Ways, Ways, int]
"""The ways in which dice fall: in all, unmodified, with no miss that a bonus fixes, and all barely succeeding."""

MOST_SIDES = 12
MOST_USUAL_MODIFIER = 2
LEAST_USUAL_TN, MOST_USUAL_TN = 3, 8


class Face(IntEnum):
    """How the Talent die's result is found."""

    ROLLED = 0
    HIGHEST = 1
    BETTER_OF_TWO = 2
    LOWEST = 3


@rule
def pool_odds(talent: int, face: int, training: int, modifier: int, tn: int, helping_die: int) -> AtMost:
    if helping_die or not (0 <= modifier <= MOST_USUAL_MODIFIER and LEAST_USUAL_TN <= tn <= MOST_USUAL_TN):
        return _count_odds(talent, face, training, modifier, tn, helping_die)
    odds = USUAL_ODDS[(talent >> 1) - 1, face, training >> 1, modifier, tn - LEAST_USUAL_TN]
    return odds[0], odds[1], odds[2]


@rule(cold=True)
def _count_odds(talent: int, face: int, training: int, modifier: int, tn: int, helping_die: int) -> AtMost:
    """Each die at or above the TN is a success, and the modifier goes where it does most good."""
    all_ways, miss, miss_modified = _talent_ways(talent, face, tn, modifier)
    pool = (all_ways, (miss, all_ways - miss, 0), (miss_modified, all_ways - miss, 0), miss_modified - miss)
    if training:
        pool = _with_die(_with_die(pool, training, tn, modifier), training, tn, modifier)
    if helping_die:
        pool = _with_die(pool, helping_die, tn, modifier)
    all_ways, plain, beyond_help, fragile = pool
    if modifier >= 0:
        # A bonus gains one success, unless every die that missed would still miss with it.
        none, one, two = beyond_help[0], plain[0] + beyond_help[1], plain[0] + plain[1] + beyond_help[2]
    else:
        # A penalty costs one success only if every die succeeded, and each would fail with it.
        dice = 1 + 2 * (training != 0) + (helping_die != 0)
        none = plain[0] + fragile * (dice == 1)
        one = plain[0] + plain[1] + fragile * (dice == 2)
        two = plain[0] + plain[1] + plain[2] + fragile * (dice == 3)
    return none / all_ways, one / all_ways, two / all_ways


@rule
def _talent_ways(sides: int, face: int, tn: int, modifier: int) -> tuple[int, int, int]:
    """The ways that the Talent die can fall: in all, below the TN, and below it even when modified."""
    miss, miss_modified = _faces_below(sides, tn), _faces_below(sides, tn - modifier)
    if face == Face.LOWEST:
        return 1, min(miss, 1), min(miss_modified, 1)
    if face == Face.HIGHEST:
        return 1, int(miss == sides), int(miss_modified == sides)
    if face == Face.BETTER_OF_TWO:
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


USUAL_POOLS = (
    range(2, MOST_SIDES + 1, 2),
    range(len(Face)),
    range(0, MOST_SIDES + 1, 2),
    range(MOST_USUAL_MODIFIER + 1),
    range(LEAST_USUAL_TN, MOST_USUAL_TN + 1),
)
"""By Talent, Face, Training, modifier and TN."""
USUAL_ODDS = np.array([_count_odds(*pool, 0) for pool in product(*USUAL_POOLS)]).reshape(*map(len, USUAL_POOLS), 3)

"""X1: pools of d10s, and their exact odds."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from sparring.envs.core.chance import lot, roll
from sparring.envs.core.events import note
from sparring.envs.exalted.messages import Event
from sparring.envs.exalted.state import ExaltedFight, Fighter
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY

MAX_DICE = 150
"""No roll takes more dice than this."""


class Doubles(IntEnum):
    NONE = 0
    TENS = 1
    NINES = 2


_ONE_DIE = {Doubles.NONE: (0.6, 0.4), Doubles.TENS: (0.6, 0.3, 0.1), Doubles.NINES: (0.6, 0.2, 0.2)}


def _tables() -> tuple[NDArray[np.int64], NDArray[np.float64], NDArray[np.float32]]:
    """Rows of P(successes <= k), and of the mean successes beyond k, laid end to end."""
    cumulative = []
    for doubles in Doubles:
        chances = np.ones(1)
        for _ in range(MAX_DICE + 1):
            cumulative.append(np.append(np.minimum(chances.cumsum()[:-1], 1.0), 1.0))
            chances = np.convolve(chances, _ONE_DIE[doubles])
    beyond = [(1.0 - row)[::-1].cumsum()[::-1] for row in cumulative]
    starts = np.cumsum([0, *map(len, cumulative)])
    return starts, np.concatenate(cumulative), np.concatenate(beyond).astype(np.float32)


STARTS, CUMULATIVE, BEYOND = _tables()


@rule
def rolled(dice: int) -> int:
    """The dice that are really rolled for a pool."""
    return min(max(dice, 0), MAX_DICE)


@rule
def _row(dice: int, doubles: int) -> tuple[int, int]:
    row = doubles * (MAX_DICE + 1) + rolled(dice)
    return STARTS[row], STARTS[row + 1]


@rule
def roll_pool(
    fight: ExaltedFight, event: int, roller: Fighter, dice: int, doubles: int = Doubles.TENS.value, detail: int = 0
) -> int:
    """Roll, and tell it as an event whose values are the dice, the successes and one detail."""
    successes = roll_quietly(fight, dice, doubles)
    note(fight, event, roller.index, NOBODY, rolled(dice), successes, detail)
    return successes


@rule
def roll_quietly(fight: ExaltedFight, dice: int, doubles: int) -> int:
    if dice <= 0:
        return 0
    start, end = _row(dice, doubles)
    return roll(fight, CUMULATIVE[start:end])


@rule
def passes(fight: ExaltedFight, successes: int, difficulty: int) -> bool:
    note(fight, Event.CHECK, a=successes >= difficulty, b=difficulty)
    return successes >= difficulty


@rule
def beats(fight: ExaltedFight, first: Fighter, successes: int, second: Fighter, opposed: int) -> bool:
    """Whether the first wins a contest. A tie is a coin flip."""
    if successes != opposed:
        return successes > opposed
    won = lot(fight, 2) == 0
    note(fight, Event.COIN, first.index if won else second.index)
    return won


@rule
def chance_of(dice: int, doubles: int, at_least: int) -> float:
    if at_least <= 0:
        return 1.0
    start, end = _row(dice, doubles)
    return 1.0 - CUMULATIVE[min(start + at_least, end) - 1]


@rule
def mean_beyond(dice: int, doubles: int, successes: int) -> float:
    """The mean of the successes past a number, a shortfall counting as none."""
    start, end = _row(dice, doubles)
    return float(BEYOND[min(start + max(successes, 0), end - 1)]) - min(successes, 0)

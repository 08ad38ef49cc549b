"""X1, X56: pools of d10s, and their exact odds."""

from enum import IntEnum
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from sparring.envs.core.chance import lot, roll
from sparring.envs.core.events import note
from sparring.envs.exalted.messages import Event
from sparring.envs.exalted.state import ExaltedFight, Fighter
from sparring.envs.jit.bits import count
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import local
from sparring.envs.jit.records import NOBODY, Float64, Record

MAX_DICE = 150
"""No roll takes more dice than this."""
TABLED_DICE = 64
"""The odds of a larger pool are worked out when they are needed. Every kernel that rolls holds the tables."""


class Doubles(IntEnum):
    """The usual tricks, whose odds are looked up. Each is the number of faces that count twice."""

    NONE = 0
    TENS = 1
    NINES = 2


DOUBLED = 7
"""The bits of some tricks that hold that number. Then come the faces that are rerolled, and whether failures are."""
_FACES_AT, _FAILURES_AT = 3, 9
FAILING_FACES = 6


class Cumulative(Record):
    at_most: Annotated[list[Float64], 2 * MAX_DICE + 1]


_ONE_DIE = {Doubles.NONE: (0.6, 0.4), Doubles.TENS: (0.6, 0.3, 0.1), Doubles.NINES: (0.6, 0.2, 0.2)}


def _tables() -> tuple[NDArray[np.int64], NDArray[np.float64], NDArray[np.float32]]:
    """Rows of P(successes <= k), and of the mean successes beyond k, laid end to end."""
    cumulative = []
    for doubles in Doubles:
        chances = np.ones(1)
        for _ in range(TABLED_DICE + 1):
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
def tricks_of(doubled: int, rerolled: int, failures: int) -> int:
    return doubled | rerolled << _FACES_AT | failures << _FAILURES_AT


@rule
def _rerolled(tricks: int) -> int:
    return tricks >> _FACES_AT & (1 << FAILING_FACES) - 1


@rule
def note_tricks(fight: ExaltedFight, tricks: int, usual: int = Doubles.TENS.value) -> None:
    if tricks != usual:
        note(fight, Event.TRICKS, NOBODY, NOBODY, tricks & DOUBLED, _rerolled(tricks), tricks >> _FAILURES_AT)


@rule
def _one_die(tricks: int) -> tuple[float, float, float]:
    """X56: the chances of 0, 1 and 2 successes. A face that is rerolled for ever might as well be absent."""
    faces = 10 - count(_rerolled(tricks))
    fails = (faces - 4) / faces
    each = (1 + fails * (tricks >> _FAILURES_AT)) / faces
    return fails ** (1 + (tricks >> _FAILURES_AT)), (4 - (tricks & DOUBLED)) * each, (tricks & DOUBLED) * each


@rule
def mean_of_die(tricks: int) -> float:
    _, one, two = _one_die(tricks)
    return one + 2 * two


@rule(cold=True)
def _count_odds(dice: int, tricks: int, odds: Cumulative) -> int:
    """Fill in the odds of a pool that the tables lack. Returns the most successes that it can give."""
    none, one, two = _one_die(tricks)
    chances, step, most = odds.at_most, 2 if tricks & DOUBLED else 1, 0
    chances[0] = 1.0
    for _ in range(rolled(dice)):
        last, before_last = 0.0, 0.0
        for successes in range(most + step + 1):
            same = chances[successes] if successes <= most else 0.0
            chances[successes] = none * same + one * last + two * before_last
            last, before_last = same, last
        most += step
    for successes in range(1, most):
        chances[successes] = min(chances[successes - 1] + chances[successes], 1.0)
    chances[most] = 1.0
    return most


@rule(cold=True)
def _roll_untabled(fight: ExaltedFight, dice: int, tricks: int) -> int:
    odds = local(Cumulative)
    most = _count_odds(dice, tricks, odds)
    return roll(fight, odds.at_most[: most + 1])  # type: ignore[arg-type]


@rule(cold=True)
def _untabled_tail(dice: int, tricks: int, successes: int) -> tuple[float, float]:
    """The chance of more than so many, and the mean of the successes past them."""
    odds, beyond = local(Cumulative), 0.0
    most = _count_odds(dice, tricks, odds)
    for past in range(successes, most):
        beyond += 1.0 - odds.at_most[past]
    return 1.0 - odds.at_most[min(successes, most)], beyond


@rule
def _is_tabled(dice: int, tricks: int) -> bool:
    return dice <= TABLED_DICE and tricks <= Doubles.NINES


@rule
def _row(dice: int, doubles: int) -> tuple[int, int]:
    row = doubles * (TABLED_DICE + 1) + max(dice, 0)
    return STARTS[row], STARTS[row + 1]


@rule
def roll_pool(
    fight: ExaltedFight, event: int, roller: Fighter, dice: int, tricks: int = Doubles.TENS.value, detail: int = 0
) -> int:
    """Roll, and tell it as an event whose values are the dice, the successes and one detail."""
    successes = roll_quietly(fight, dice, tricks)
    note(fight, event, roller.index, NOBODY, rolled(dice), successes, detail)
    return successes


@rule
def roll_quietly(fight: ExaltedFight, dice: int, tricks: int) -> int:
    if dice <= 0:
        return 0
    if not _is_tabled(dice, tricks):
        return _roll_untabled(fight, dice, tricks)
    start, end = _row(dice, tricks)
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
def chance_of(dice: int, tricks: int, at_least: int) -> float:
    if at_least <= 0:
        return 1.0
    if not _is_tabled(dice, tricks):
        return _untabled_tail(dice, tricks, at_least - 1)[0]
    start, end = _row(dice, tricks)
    return 1.0 - CUMULATIVE[min(start + at_least, end) - 1]


@rule
def mean_beyond(dice: int, tricks: int, successes: int) -> float:
    """The mean of the successes past a number, a shortfall counting as none."""
    if not _is_tabled(dice, tricks):
        return _untabled_tail(dice, tricks, max(successes, 0))[1] - min(successes, 0)
    start, end = _row(dice, tricks)
    return float(BEYOND[min(start + max(successes, 0), end - 1)]) - min(successes, 0)

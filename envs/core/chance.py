"""The one door for chance. A draw is sampled, read from a queue, or enumerated."""

import numpy as np

from sparring.envs.core.fight import Fight
from sparring.envs.core.journal import LEFT_TO_CHANCE, MAX_DRAWS, Journal
from sparring.envs.jit.arrays import Odds
from sparring.envs.jit.bits import count, logical_shift_right, lowest, signed, wrapping_add, wrapping_mul
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import FighterSet

MAX_LOT = 64
EVEN_ODDS = np.concatenate([np.arange(1, size + 1) / size for size in range(1, MAX_LOT + 1)])

GOLDEN_STEP = signed(0x9E3779B97F4A7C15)
MIXERS = signed(0xBF58476D1CE4E5B9), signed(0x94D049BB133111EB)


@rule
def advance(state: int) -> int:
    """The next state of a SplitMix64 generator."""
    return wrapping_add(state, GOLDEN_STEP)


@rule
def scramble(state: int) -> int:
    """63 random bits from a state or a seed."""
    bits = wrapping_mul(state ^ logical_shift_right(state, 30), MIXERS[0])
    bits = wrapping_mul(bits ^ logical_shift_right(bits, 27), MIXERS[1])
    return logical_shift_right(bits ^ logical_shift_right(bits, 31), 1)


@rule
def seed_dice(fight: Fight, seed: int) -> None:
    fight.random_state = scramble(advance(seed))


@rule
def roll(fight: Fight, cumulative: Odds) -> int:
    """A roll of dice, whose result a table may supply. `cumulative[k]` is P(result <= k), and ends at 1."""
    journal = fight.journal
    if journal and journal.used < journal.queued:
        result = _dequeue(journal, len(cumulative) - 1)
        if result != LEFT_TO_CHANCE:
            return result
    return _draw(fight, cumulative)


@rule
def lot(fight: Fight, size: int) -> int:
    """An even choice among `size` options. It is no roll of dice, so it leaves the queue alone."""
    if size == 1:
        return 0
    start = size * (size - 1) // 2
    return _draw(fight, EVEN_ODDS[start : start + size])


@rule
def pick(fight: Fight, options: FighterSet) -> int:
    """One member of a set of bits, by lot."""
    for _ in range(lot(fight, count(options))):
        options &= options - 1
    return lowest(options)


@rule
def next_branch(journal: Journal) -> bool:
    """Steer the next replay of a move down a new branch. False once all have been played."""
    depth = min(journal.depth, MAX_DRAWS)
    while depth > 0 and journal.following[depth - 1] == 0:
        depth -= 1
    if depth > 0:
        journal.path[depth - 1] = journal.following[depth - 1]
    journal.fixed, journal.depth, journal.used, journal.probability = depth, 0, 0, 1.0
    return depth > 0


@rule
def _draw(fight: Fight, cumulative: Odds) -> int:
    if fight.journal and fight.journal.enumerating:
        return _follow_branch(fight.journal, cumulative)
    fight.random_state = advance(fight.random_state)
    uniform = (scramble(fight.random_state) >> 10) * 2.0**-53
    result = 0
    while cumulative[result] <= uniform:
        result += 1
    return result


@rule
def _dequeue(journal: Journal, highest: int) -> int:
    result = journal.queue[journal.used]
    if result > highest and not journal.faulty:
        journal.faulty, journal.faulty_at, journal.highest = True, journal.used, highest
    journal.used += 1
    return min(result, highest)


@rule(cold=True)
def _follow_branch(journal: Journal, cumulative: Odds) -> int:
    depth = journal.depth
    journal.depth = min(depth, MAX_DRAWS) + 1
    if depth >= MAX_DRAWS:
        return _first_above(cumulative, 0, 0.5)
    result = journal.path[depth] if depth < journal.fixed else _first_above(cumulative, 0, 0.0)
    journal.path[depth] = result
    reached = cumulative[result]
    journal.following[depth] = _first_above(cumulative, result, reached) if reached < 1.0 else 0
    journal.probability *= reached - (cumulative[result - 1] if result else 0.0)
    return result


@rule
def _first_above(cumulative: Odds, result: int, level: float) -> int:
    while cumulative[result] <= level:
        result += 1
    return result

"""Lets a compiled agent remember what it has done in each of its fights, which themselves hold no history.

A Player meets many fights, in turn or side by side, and is never told which is which. But a fight's random state
moves by a fixed step at each draw, from a start that its seed scatters over 64 bits. Divided by that step it is a
counter, whose high half names the fight and whose low half tells the time. Nothing is learned of the dice to come.
"""

from typing import Annotated

from sparring.envs.core.chance import GOLDEN_STEP, scramble
from sparring.envs.core.fight import Fight, side_of
from sparring.envs.jit.bits import signed, wrapping_mul
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import clear
from sparring.envs.jit.records import Int64, Record

INVERSE_STEP = signed(pow(GOLDEN_STEP, -1, 2**64))
SETS, WAYS = 1024, 16
"""The table is a set-associative cache, which drops the fight that was met least recently."""


class Recollection(Record):
    """One side's memory of one fight. What the bits mean is up to the agent."""

    key: Int64
    last_met: Int64
    time: Int64
    past: Int64  # The bits that were set before `time`.
    present: Int64  # Those set at it. They count once the fight moves on, so asking twice gets the same answer.
    fresh: bool  # Nothing was known of this fight.


class Memory(Record):
    decisions: Int64
    fights: Annotated[list[Recollection], SETS * WAYS]


@rule
def recall(memory: Memory, fight: Fight) -> Recollection:
    """The deciding side's memory. A fight that has gone back in time, by a restart or an undo, is met afresh."""
    counter = wrapping_mul(fight.random_state, INVERSE_STEP)
    # The round counts too, since queued rolls draw nothing.
    key, time = 2 * (counter >> 32) + side_of(fight, fight.decider), (counter & 0xFFFFFFFF) + fight.round
    found = _place_for(memory, key)
    fresh = found.key != key or not found.last_met or time < found.time
    if fresh:
        clear(found)
    elif time > found.time:
        found.past |= found.present
    memory.decisions += 1
    found.key, found.last_met, found.time, found.fresh = key, memory.decisions, time, fresh
    return found


@rule
def _place_for(memory: Memory, key: int) -> Recollection:
    first = oldest = scramble(key) % SETS * WAYS
    for place in range(first, first + WAYS):
        if memory.fights[place].key == key:
            return memory.fights[place]
        if memory.fights[place].last_met < memory.fights[oldest].last_met:
            oldest = place
    return memory.fights[oldest]

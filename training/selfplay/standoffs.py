"""Whoever steps into reach is struck first, so in self-play both sides learn to wait. A growing reward ends that.

It goes straight into the advantage of a Move, and the critic never sees it. So nobody stalls in order to earn it.
"""

from enum import IntEnum
from typing import Annotated

from sparring.envs.core.fight import MOVE_STRIDE, Fight, side_of
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.core.vocabulary import MAX_VERBS
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import new
from sparring.envs.jit.records import Int8, Int64, Record

FREE_ROUNDS = 1
"""So many may pass in waiting, as they do when one side marches up."""
REWARD_A_ROUND, MOST_REWARD = 0.1, 0.3
"""In an even fight."""

WAITING_VERBS = {
    *("end_turn", "decline", "delay", "act", "move", "rush", "aim", "full_defense", "defend_other", "take_cover"),
    *("hide", "flurry", "draw", "weapon", "charm"),
}


class Intent(IntEnum):
    ENGAGE = 0
    WAIT = 1
    ADVANCE = 2
    RETREAT = 3


MOVE_INTENTS = {"move+toward": Intent.ADVANCE, "move+reach": Intent.ADVANCE, "move+away": Intent.RETREAT}


class Standoff(Record):
    intents: Annotated[list[Int8], MAX_VERBS]
    last_engaged: Int64  # The last round in which anyone did more than wait.


def make_standoff(ruleset: Ruleset) -> Standoff:
    standoff = new(Standoff)
    for number, verb in enumerate(ruleset.verb_names):
        waits = verb.partition("+")[0] in WAITING_VERBS
        standoff.intents[number] = MOVE_INTENTS.get(verb, Intent.WAIT if waits else Intent.ENGAGE)
    return standoff


@rule
def restart(standoff: Standoff, fight: Fight) -> None:
    standoff.last_engaged = fight.round - 1


@rule
def standoff_reward(standoff: Standoff, fight: Fight, move: int, value: float) -> float:
    """Call it before each move is played."""
    intent, waited = standoff.intents[move // MOVE_STRIDE], fight.round - 1 - standoff.last_engaged
    reward = min(REWARD_A_ROUND * max(waited - FREE_ROUNDS, 0), MOST_REWARD) * (1 - value**2)
    if intent == Intent.ENGAGE:
        standoff.last_engaged = fight.round
    elif intent == Intent.RETREAT:
        return -reward
    elif intent == Intent.ADVANCE and side_of(fight, move % MOVE_STRIDE) != side_of(fight, fight.decider):
        return reward
    return 0.0

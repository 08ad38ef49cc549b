"""Some moves may cost nothing and gain next to nothing. A small penalty keeps a fighter from playing them idly."""

from enum import IntEnum
from typing import Annotated

from sparring.envs.core.fight import MOVE_STRIDE, Fight, side_of
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.core.vocabulary import MAX_VERBS
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import new
from sparring.envs.jit.records import Int8, Record

MOVE_PENALTY, ACTION_PENALTY, ALLY_PENALTY = 0.002, 0.004, 0.01
"""In an even fight."""


class Idling(IntEnum):
    NEVER = 0
    MOVE = 1
    ACTION = 2
    AT_AN_ALLY = 3


IDLE_VERBS = {
    "move": Idling.MOVE,
    "draw": Idling.ACTION,
    "flurry": Idling.ACTION,
    "hide": Idling.ACTION,
    "rush": Idling.AT_AN_ALLY,
}


class IdleVerbs(Record):
    idling: Annotated[list[Int8], MAX_VERBS]


def make_idle_verbs(ruleset: Ruleset) -> IdleVerbs:
    verbs = new(IdleVerbs)
    for number, verb in enumerate(ruleset.verb_names):
        verbs.idling[number] = IDLE_VERBS.get(verb.partition("+")[0], Idling.NEVER)
    return verbs


@rule
def _idling_of(verbs: IdleVerbs, move: int) -> int:
    return verbs.idling[move // MOVE_STRIDE]


@rule
def may_be_idle(verbs: IdleVerbs, move: int) -> bool:
    """Whatever its target."""
    idling = _idling_of(verbs, move)
    return idling == Idling.MOVE or idling == Idling.ACTION


@rule
def idle_penalty(verbs: IdleVerbs, fight: Fight, move: int, value: float, crowd: float) -> float:
    """A Move's is divided by `crowd`, since in a large fight a good Move gains less than a duel's penalty."""
    idling, penalty = _idling_of(verbs, move), 0.0
    if idling == Idling.MOVE:
        penalty = MOVE_PENALTY / crowd
    elif idling == Idling.ACTION:
        penalty = ACTION_PENALTY
    elif idling == Idling.AT_AN_ALLY and side_of(fight, move % MOVE_STRIDE) == side_of(fight, fight.decider):
        penalty = ALLY_PENALTY
    return penalty * (1 - value**2)

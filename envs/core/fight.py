"""The header with which every ruleset's fight record begins, and sets of fighters."""

from collections.abc import Callable
from enum import IntEnum
from typing import Annotated, TypeAlias

from sparring.envs.core.journal import Journal
from sparring.envs.core.vocabulary import MAX_VERBS
from sparring.envs.jit.bits import lowest
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.interpreter import Ptr
from sparring.envs.jit.memory import bytes_of, copy_items
from sparring.envs.jit.records import NOBODY, FighterIndex, FighterSet, Int8, Int32, Int64, Point, Record, Ref, saved

MAX_FIGHTERS = 24
MAX_ROUNDS = 999

MOVE_STRIDE = 32
"""A move is the integer `verb * MOVE_STRIDE + target`. With no target, the decider stands there."""
SETTLE = -1
"""In place of a move: start or resume the fight, and run to a decision."""
ASK = -2
"""The same, but stop at the turn or the reaction that is in progress, even if it has one answer, and roll nothing."""
PLACE_STRIDE = 128
"""A place is the integer `y * PLACE_STRIDE + x`."""
NO_PLACE = -1
FREE_MOVE = MAX_VERBS * MOVE_STRIDE
"""`FREE_MOVE + place` is a Move to that very place. It lies past every verb, and is in no mask."""
NAMED_AMOUNT = FREE_MOVE + PLACE_STRIDE**2
"""`NAMED_AMOUNT + amount * MAX_VERBS + verb` buys just so much of what a verb buys. It is in no mask either."""


class DecisionKind(IntEnum):
    TURN = 0
    REACTION = 1
    CHOICE = 2


class Fight(Record):
    """A ruleset appends its own fields, and ends with the array `fighters`. Side 0 comes first."""

    random_state: Int64
    journal: Ref[Journal | None]  # Attached only for the length of one call.
    size: Int32  # The bytes in use: absent fighters are never copied.
    count: Int8
    split: Int8  # The number of fighters on side 0.
    standing: FighterSet  # Those who are in the fight.
    awaited: FighterSet  # Those who are yet to arrive.
    round: int = saved("The round in progress.", least=1, most=MAX_ROUNDS, default=1, always=True)
    max_rounds: int
    over: bool = saved("The fight has ended.")
    winner: FighterIndex  # A side, or NOBODY.
    decider: FighterIndex
    decision_kind: DecisionKind
    open: Annotated[list[Int64], 2]  # The legal verbs, as a VerbSet.
    targets: Annotated[list[FighterSet], MAX_VERBS]  # Read through `action_mask.legal_targets`.
    banned: Annotated[list[Int64], 2 * MAX_FIGHTERS]  # A VerbSet for each fighter.


Play: TypeAlias = Callable[[Fight, int], None]
Observe: TypeAlias = Callable[[Fight, Ptr[float], int], None]
"""A ruleset's two main kernels, as shared code calls them. It sees an observation as a run of floats."""


@rule
def only(index: int) -> FighterSet:
    return 1 << index


@rule
def has(members: FighterSet, index: int) -> bool:
    return index >= 0 and (members >> index) & 1 != 0


@rule
def pop(members: FighterSet) -> tuple[int, FighterSet]:
    """The first member and the rest, for `while members: index, members = pop(members)`."""
    return lowest(members), members & (members - 1)


@rule
def side_of(fight: Fight, index: int) -> int:
    return 1 if index >= fight.split else 0


@rule
def on_side(fight: Fight, side: int, fighters: FighterSet) -> FighterSet:
    first_side = (1 << fight.split) - 1
    return fighters & (first_side if side == 0 else ~first_side)


@rule
def team(fight: Fight, side: int) -> FighterSet:
    """The members of a side who are in the fight."""
    return on_side(fight, side, fight.standing)


@rule
def is_decided(fight: Fight) -> bool:
    """Some side has nobody in the fight, and nobody to come."""
    left = fight.standing | fight.awaited
    return not on_side(fight, 0, left) or not on_side(fight, 1, left)


@rule
def survivor(fight: Fight) -> int:
    """The side that is left in a decided fight, or NOBODY."""
    left = fight.standing | fight.awaited
    return 0 if on_side(fight, 0, left) else 1 if left else NOBODY


@rule
def enemies_of(fight: Fight, index: int) -> FighterSet:
    return team(fight, 1 - side_of(fight, index))


@rule
def allies_of(fight: Fight, index: int) -> FighterSet:
    return team(fight, side_of(fight, index)) & ~only(index)


@rule
def move_of(verb: int, target: int) -> int:
    return verb * MOVE_STRIDE + target


@rule
def place_of(point: Point) -> int:
    return point.y * PLACE_STRIDE + point.x


@rule
def end_of_free_move(move: int) -> tuple[int, int]:
    y, x = divmod(move - FREE_MOVE, PLACE_STRIDE)
    return x, y


@rule
def amount_and_verb(move: int) -> tuple[int, int]:
    return divmod(move - NAMED_AMOUNT, MAX_VERBS)


def verb_of(move: int) -> int:
    """Of a listed move or a named amount. A free move's lies past every verb."""
    return amount_and_verb(move)[1] if move >= NAMED_AMOUNT else min(move // MOVE_STRIDE, MAX_VERBS)


@rule
def copy_fight(destination: Fight, fight: Fight) -> None:
    """The copy has the same dice to come, until it is reseeded."""
    copy_items(bytes_of(destination), bytes_of(fight), fight.size)


@rule
def outcome_for(fight: Fight, side: int) -> int:
    """1 if a side has won, -1 if it has lost, and otherwise 0."""
    return 0 if fight.winner == NOBODY else 1 if fight.winner == side else -1


@rule
def reopen(fight: Fight) -> None:
    """Leave it to the rules to say again whether the fight is over."""
    fight.over, fight.winner = False, NOBODY


@rule
def finish(fight: Fight, winner: int) -> None:
    fight.over = True
    fight.winner = winner
    fight.open[0] = fight.open[1] = 0

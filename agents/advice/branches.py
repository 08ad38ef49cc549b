"""Plays a move down every branch of its dice, in machine code, and keeps the events of each."""

from typing import Annotated

from sparring.envs.core.action_mask import legal_targets
from sparring.envs.core.chance import seed_dice
from sparring.envs.core.fight import MAX_FIGHTERS, MOVE_STRIDE, Fight, Play, copy_fight, has, move_of
from sparring.envs.core.journal import MAX_DRAWS, EventRow, Journal
from sparring.envs.jit.arrays import Doubles
from sparring.envs.jit.bits import lowest
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.interpreter import Ptr
from sparring.envs.jit.memory import assign
from sparring.envs.jit.records import Int8, Int32, Int64, Record, Ref

MAX_ANSWERS = 12
MAX_EVENT_KINDS = 128
MAX_ROWS = 2048
"""Rows of events on one branch, with the terms of their sums."""
ANYONE = MOVE_STRIDE - 1
"""As the target of an answer: the first that is legal."""
NEGLIGIBLE = 2e-7
"""A branch as unlikely as this is split no further: its remaining dice give their medians."""
TOO_MANY_BRANCHES = 0

_NO_ANSWER = -1
_LAST = MAX_DRAWS - 1


class BranchEvent(EventRow):
    branch: Int32


class TreeWalk(Record):
    play: Play
    start: Ref[Fight]
    scratch: Ref[Fight]
    move: Int64
    answer_count: int
    answers: Annotated[list[Int64], MAX_ANSWERS]  # A decision on the way gets the first of these that is legal.
    horizon: Annotated[list[Int8], MAX_EVENT_KINDS]  # A branch ends at any of these events.
    every_draw: bool
    rolls: Annotated[list[Int8], MAX_EVENT_KINDS]  # Otherwise, the events that report a draw which matters.

    events: Ptr[BranchEvent]
    room: Int64
    kept: Int64
    offered: Annotated[list[Int64], 2 * MAX_FIGHTERS]  # A VerbSet each: what was open where an answer was given.
    journal: Journal


@kernel
def enumerate_branches(walk: TreeWalk, chances: Doubles) -> int:
    """Fill in each branch's probability, and return their number; or TOO_MANY_BRANCHES, if they do not fit.

    The journal branches on no draw past its last slot. So a path is kept at the journal's end, and
    the draws that follow it, such as those of the next turn, cost nothing until it is lengthened.
    """
    journal = walk.journal
    journal.enumerating, journal.fixed = True, MAX_DRAWS
    branches, length = 0, 0
    while branches < len(chances) and walk.kept + MAX_ROWS <= walk.room:
        kept = walk.kept
        journal.depth, journal.probability = MAX_DRAWS - length, 1.0
        rolls = _replay(walk, branches)
        if journal.depth > MAX_DRAWS and (walk.every_draw or rolls > length) and journal.probability > NEGLIGIBLE:
            for slot in range(MAX_DRAWS - length, MAX_DRAWS):
                journal.path[slot - 1] = journal.path[slot]
            walk.kept, journal.fixed, length = kept, _LAST, length + 1
            continue
        chances[branches] = journal.probability
        branches += 1
        length = _backtrack(journal, length)
        if length == 0:
            return branches
    return TOO_MANY_BRANCHES


@kernel
def sample(walk: TreeWalk, wanted: int) -> int:
    """Play the move with up to so many fixed seeds, and return how many there was room for."""
    walk.journal.enumerating, walk.kept = False, 0
    branches = 0
    while branches < wanted and walk.kept + MAX_ROWS <= walk.room:
        _replay(walk, branches)
        branches += 1
    return branches


@rule
def _backtrack(journal: Journal, length: int) -> int:
    """Set the path to the next branch, and return its length: 0 once all have been played."""
    spent = 0
    while spent < length and journal.following[_LAST - spent] == 0:
        spent += 1
    if spent < length:
        journal.path[_LAST - spent] = journal.following[_LAST - spent]
        for back in range(length - spent):
            journal.path[_LAST - back] = journal.path[_LAST - back - spent]
    journal.fixed = MAX_DRAWS
    return length - spent


@rule
def _replay(walk: TreeWalk, branch: int) -> int:
    """Play one branch, keep its events, and return how many of them are among `rolls`."""
    copy_fight(walk.scratch, walk.start)
    fight, journal = walk.scratch, walk.journal
    seed_dice(fight, branch)
    fight.journal = journal
    move, rolls = walk.move, 0
    while move != _NO_ANSWER:
        journal.noted = 0
        walk.play(fight, move)
        for number in range(min(journal.noted, journal.capacity)):
            row = journal.events[number]
            if row.kind >= 0:
                _keep(walk, row, branch)
                rolls += walk.rolls[row.kind]
                if walk.horizon[row.kind]:
                    return rolls
        move = _answer(walk, fight)
    return rolls


@rule
def _keep(walk: TreeWalk, row: EventRow, branch: int) -> None:
    if walk.kept < walk.room:
        assign(walk.events[walk.kept], row)
        walk.events[walk.kept].branch = branch
        walk.kept += 1


@rule
def _answer(walk: TreeWalk, fight: Fight) -> int:
    for number in range(walk.answer_count):
        verb, target = divmod(walk.answers[number], MOVE_STRIDE)
        targets = legal_targets(fight, verb)
        if targets and (target == ANYONE or has(targets, target)):
            walk.offered[2 * fight.decider] |= fight.open[0]
            walk.offered[2 * fight.decider + 1] |= fight.open[1]
            return move_of(verb, lowest(targets) if target == ANYONE else target)
    return _NO_ANSWER

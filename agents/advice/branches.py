"""Plays a move down every branch of its dice, in machine code, and keeps the events of each."""

from typing import Annotated

from sparring.envs.core.action_mask import legal_targets
from sparring.envs.core.chance import seed_dice
from sparring.envs.core.fight import MAX_FIGHTERS, MOVE_STRIDE, Fight, copy_fight, has, move_of
from sparring.envs.core.journal import MAX_DRAWS, EventRow, Journal
from sparring.envs.jit.compiler import Doubles, kernel, rule
from sparring.envs.jit.memory import address_of, at, call, copy_bytes, lowest, size_of
from sparring.envs.jit.records import Int8, Int64, Record

MAX_ANSWERS = 12
MAX_EVENT_KINDS = 128
MAX_TOLD = 2048
"""Rows of events on one branch, with the terms of their sums."""
ANYONE = MOVE_STRIDE - 1
"""As the target of an answer: the first that is legal."""
NEGLIGIBLE = 2e-7
"""A branch as unlikely as this is split no further: its remaining dice give their medians."""
OVERGROWN = 0

_NO_ANSWER = -1
_LAST = MAX_DRAWS - 1


class Heard(EventRow):
    branch: Annotated[int, "int32"]


class Walk(Record):
    play: Int64  # The addresses of the ruleset's `play`, of the fight, and of room for a copy.
    start: Int64
    scratch: Int64
    move: Int64
    answer_count: int
    answers: Annotated[list[Int64], MAX_ANSWERS]  # A decision on the way gets the first of these that is legal.
    horizon: Annotated[list[Int8], MAX_EVENT_KINDS]  # A branch ends at any of these events.
    every_draw: bool
    rolls: Annotated[list[Int8], MAX_EVENT_KINDS]  # Otherwise, the events that tell of a draw which matters.

    heard: Int64  # The address of an array of Heard.
    room: Int64
    kept: Int64
    offered: Annotated[list[Int64], 2 * MAX_FIGHTERS]  # A VerbSet each: what was open where an answer was given.
    journal: Journal


@kernel
def count_out(address: int, chances: Doubles) -> int:
    """Fill in each branch's probability, and return their number; or OVERGROWN, if they do not fit.

    The journal branches on no draw past its last slot. So a path is kept at the journal's end, and
    the draws that follow it, such as those of the next turn, cost nothing until it is lengthened.
    """
    walk = at(Walk, address)
    journal = walk.journal
    journal.enumerating, journal.fixed = True, MAX_DRAWS
    branches, length = 0, 0
    while branches < len(chances) and walk.kept + MAX_TOLD <= walk.room:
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
        length = _turn_aside(journal, length)
        if length == 0:
            return branches
    return OVERGROWN


@kernel
def sample(address: int, wanted: int) -> int:
    """Play the move with up to so many fixed seeds, and return how many there was room for."""
    walk = at(Walk, address)
    walk.journal.enumerating, walk.kept = False, 0
    branches = 0
    while branches < wanted and walk.kept + MAX_TOLD <= walk.room:
        _replay(walk, branches)
        branches += 1
    return branches


@rule
def _turn_aside(journal: Journal, length: int) -> int:
    """Steer to the next branch, and return its length: 0 once all have been played."""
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
def _replay(walk: Walk, branch: int) -> int:
    """Play one branch, keep its events, and return how many of them are among `rolls`."""
    copy_fight(walk.scratch, at(Fight, walk.start))
    fight, journal = at(Fight, walk.scratch), walk.journal
    seed_dice(fight, branch)
    fight.journal = address_of(journal)
    move, rolls = walk.move, 0
    while move != _NO_ANSWER:
        journal.noted = 0
        call(walk.play, walk.scratch, move, 0)
        for number in range(min(journal.noted, journal.capacity)):
            told = at(EventRow, journal.events + number * size_of(EventRow))
            if told.kind >= 0:
                _keep(walk, told, branch)
                rolls += walk.rolls[told.kind]
                if walk.horizon[told.kind]:
                    return rolls
        move = _answer(walk, fight)
    return rolls


@rule
def _keep(walk: Walk, told: EventRow, branch: int) -> None:
    if walk.kept < walk.room:
        address = walk.heard + walk.kept * size_of(Heard)
        copy_bytes(address, address_of(told), size_of(EventRow))
        at(Heard, address).branch = branch
        walk.kept += 1


@rule
def _answer(walk: Walk, fight: Fight) -> int:
    for number in range(walk.answer_count):
        verb, target = divmod(walk.answers[number], MOVE_STRIDE)
        targets = legal_targets(fight, verb)
        if targets and (target == ANYONE or has(targets, target)):
            walk.offered[2 * fight.decider] |= fight.open[0]
            walk.offered[2 * fight.decider + 1] |= fight.open[1]
            return move_of(verb, lowest(targets) if target == ANYONE else target)
    return _NO_ANSWER

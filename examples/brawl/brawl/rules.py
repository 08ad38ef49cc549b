"""Each round, the brawlers act once each, in a random order. A die hits on 4 or more, for 1 damage."""

from math import comb

import numpy as np

from brawl.state import MAX_BREATH, MAX_POWER, Brawl, Event, Verb, Why
from sparring.authoring import (
    MOVE_STRIDE,
    NOBODY,
    SETTLE,
    SEVERAL,
    DecisionKind,
    ask,
    enemies_of,
    finish,
    forbid,
    forced_move,
    kernel,
    narrow,
    note,
    only,
    pick,
    roll,
    rule,
    team,
    verb_set,
)

HAYMAKER_DICE = 2
BLOCKED_DAMAGE = 2

POOLS = range(MAX_POWER + HAYMAKER_DICE + 1)
AT_MOST = np.cumsum([[comb(dice, hits) / 2**dice for hits in POOLS] for dice in POOLS], axis=1)
"""The chance that so many dice give at most so many hits."""

PUNCHES, BLOCK = verb_set(Verb.JAB, Verb.HAYMAKER), verb_set(Verb.BLOCK)
ACTIONS, REACTIONS = verb_set(Verb.REST, PUNCHES), verb_set(Verb.DECLINE, BLOCK)


@kernel
def play(fight: Brawl, move: int) -> None:
    """Play a move, and go on until someone has a real choice."""
    while not fight.over:
        if move != SETTLE:
            apply_move(fight, move // MOVE_STRIDE, move % MOVE_STRIDE)
        if fight.turn == NOBODY and fight.struck == NOBODY:
            begin_turn(fight)
        if fight.over:
            return
        offer_moves(fight)
        move = forced_move(fight)
        if move == SEVERAL:
            return


@rule
def begin_turn(fight: Brawl) -> None:
    first, second, waiting = team(fight, 0), team(fight, 1), fight.standing & ~fight.acted
    if first and second and (waiting or fight.round < fight.max_rounds):
        if not waiting:
            fight.round, fight.acted = fight.round + 1, 0
        if not fight.acted:
            note(fight, Event.ROUND, a=fight.round)
        fight.turn = pick(fight, fight.standing & ~fight.acted)
        fight.acted |= only(fight.turn)
        fight.fighters[fight.turn].exposed = False
        note(fight, Event.TURN, fight.turn)
    else:
        finish(fight, NOBODY if bool(first) == bool(second) else 0 if first else 1)
        note(fight, Event.DRAW if fight.winner == NOBODY else Event.VICTORY, a=fight.winner)


@rule
def offer_moves(fight: Brawl) -> None:
    if fight.struck == NOBODY:
        ask(fight, fight.turn, DecisionKind.TURN, ACTIONS)
        narrow(fight, PUNCHES, enemies_of(fight, fight.turn), Why.NOT_AN_ENEMY)
    else:
        ask(fight, fight.struck, DecisionKind.REACTION, REACTIONS)
        if fight.fighters[fight.struck].exposed:
            forbid(fight, BLOCK, Why.EXPOSED)
        if not fight.fighters[fight.struck].breath:
            forbid(fight, BLOCK, Why.NO_BREATH)


@rule
def apply_move(fight: Brawl, verb: int, target: int) -> None:
    index, me = fight.decider, fight.fighters[fight.decider]
    fight.turn = NOBODY
    if verb == Verb.REST:
        me.breath = MAX_BREATH
        note(fight, Event.REST, index, a=me.breath)
    elif verb == Verb.JAB or verb == Verb.HAYMAKER:
        me.exposed = verb == Verb.HAYMAKER
        dice = me.power + HAYMAKER_DICE * me.exposed
        fight.damage = roll(fight, AT_MOST[dice, : dice + 1])
        fight.struck = target if fight.damage else NOBODY
        note(fight, Event.PUNCH, index, target, me.exposed, dice, fight.damage)
    else:
        if verb == Verb.BLOCK:
            me.breath, fight.damage = me.breath - 1, max(fight.damage - BLOCKED_DAMAGE, 0)
            note(fight, Event.BLOCK, index)
        me.health = max(me.health - fight.damage, 0)
        note(fight, Event.DAMAGE, index, a=fight.damage, b=me.health)
        fight.struck, fight.damage = NOBODY, 0
        if not me.health:
            fight.standing &= ~only(index)

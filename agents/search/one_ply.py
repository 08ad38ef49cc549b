"""What a move is worth: the network's verdict on where it leads, averaged over the dice.

Advantages are far smaller than the dice's noise or the network's errors, so all here serves to make
both cancel. Every move meets the same evenly spread dice, and is judged through the same fighter's eyes.
"""

from typing import Annotated, Any

from sparring.agents.neural.network import CompiledWeights, Network, Verdict, favourite, judge, take_in
from sparring.envs.core.action_mask import among
from sparring.envs.core.chance import advance, scramble
from sparring.envs.core.fight import MOVE_STRIDE, DecisionKind, Fight, copy_fight, has, side_of, team
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.core.vocabulary import verb_set
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import RecordBuffer, address_of, at, call, clear, local, lowest
from sparring.envs.jit.records import NOBODY, Int64, Record
from sparring.envs.jit.simd import same_bytes

MAX_THROWS = 64

DRAW_COST = 0.8
"""On the scale of results, from -1 to 1. A draw is nearly as bad as a loss for both sides, so neither stalls."""
ROUND_COST = 0.01
"""Of each round to come, for a side that is sure to win. One that is sure to lose is in no hurry."""
LEAST_STAKES = 0.05
FUSS_COST = 0.002
FUSSY_VERBS = ("move", "draw", "flurry")
"""These roll nothing and may cost nothing. A small price keeps a fighter from playing them idly."""

SPREADS = (0.6180339887, 0.4142135624)
"""Irrational steps, by which the second and third draws of successive throws cover their range."""


class Lookahead(Record):
    play: Int64
    fussy: Annotated[list[Int64], 2]  # A VerbSet.
    declared: Int64  # Three scratch fights.
    thrown: Int64
    thrown_before: Int64

    throws: Int64
    dice: Annotated[list[Int64], MAX_THROWS]

    verdict: Verdict  # Of the move last weighed.

    network: Network


@rule
def _stratum(state: int, strata: int) -> int:
    return (scramble(state) >> 32) * strata >> 31


@rule
def deal_dice(look: Lookahead, noise: int) -> None:
    """Find random states whose first three draws are spread evenly, the first in rising order."""
    throws = look.throws
    seconds, thirds = min(throws, 8), min(throws, 4)
    second, third = scramble(noise + 1) / 2.0**63, scramble(noise + 2) / 2.0**63
    for throw in range(throws):
        second, third = (second + SPREADS[0]) % 1, (third + SPREADS[1]) % 1
        while True:
            noise = advance(noise)
            state = scramble(noise)
            draw = advance(state)
            if (
                _stratum(draw, throws) == throw
                and _stratum(advance(draw), seconds) == int(second * seconds)
                and _stratum(advance(advance(draw)), thirds) == int(third * thirds)
            ):
                look.dice[throw] = state
                break


@rule
def onlooker(fight: Fight, viewer: int) -> int:
    """The viewer, or an ally if the viewer is out."""
    allies = team(fight, side_of(fight, viewer))
    return viewer if has(fight.standing, viewer) or not allies else lowest(allies)


@rule
def appraise(look: Lookahead, fight: Fight, viewer: int, verdict: Verdict) -> None:
    if fight.over:
        verdict.result = 0 if fight.winner == NOBODY else 1 if fight.winner == side_of(fight, viewer) else -1
        verdict.draw, verdict.rounds = fight.winner == NOBODY, 0
    else:
        take_in(look.network, fight, onlooker(fight, viewer))
        judge(look.network, verdict)


@rule
def worth_of(verdict: Verdict, prospect: float) -> float:
    """`prospect` is the result that the side expected before it moved."""
    return verdict.result - DRAW_COST * verdict.draw - ROUND_COST * (1 + prospect) / 2 * verdict.rounds


@rule
def stakes_of(prospect: float) -> float:
    """The worths of moves differ in proportion to the root of this. It is least in a fight that is all but decided."""
    return 1 - prospect**2 + LEAST_STAKES


@rule
def _add(total: Verdict, verdict: Verdict, share: float) -> None:
    total.result += share * verdict.result
    total.draw += share * verdict.draw
    total.rounds += share * verdict.rounds


@rule
def _throw(look: Lookahead, move: int, throw: int) -> bool:
    """Play a move from `declared` into `thrown`. True if it drew on the dice."""
    look.thrown, look.thrown_before = look.thrown_before, look.thrown
    copy_fight(look.thrown, at(Fight, look.declared))
    fork = at(Fight, look.thrown)
    fork.random_state = look.dice[throw]
    call(look.play, look.thrown, move, 0)
    diced, fork.random_state = fork.random_state != look.dice[throw], 0
    return diced


@rule
def _average(look: Lookahead, move: int, viewer: int, marked: int, verdict: Verdict) -> None:
    """After a move's first throw: put the mean verdict of all in `look.verdict`, and the marked one's in `verdict`."""
    mean, each, this_round = look.verdict, local(Verdict), at(Fight, look.declared).round
    clear(mean)
    for throw in range(look.throws):
        if throw:
            _throw(look, move, throw)
        fork = at(Fight, look.thrown)
        if not throw or not same_bytes(look.thrown, look.thrown_before, fork.size):
            appraise(look, fork, viewer, each)
            each.rounds += fork.round - this_round
        _add(mean, each, 1 / look.throws)
        if throw == marked:
            _add(verdict, each, 1.0)


@rule
def _is_fussy(look: Lookahead, move: int) -> bool:
    return among((look.fussy[0], look.fussy[1]), move // MOVE_STRIDE)


@rule
def fuss_of(look: Lookahead, move: int, prospect: float) -> float:
    return FUSS_COST * _is_fussy(look, move) * (1 - prospect**2)


@rule
def play_averaged(look: Lookahead, fight: Fight, move: int, noise: int, luck: Verdict) -> None:
    """Play a move, and add to `luck` how much better it went for the decider than it would on average."""
    copy_fight(look.declared, fight)
    viewer, before = fight.decider, fight.random_state
    call(look.play, address_of(fight), move, 0)
    if fight.random_state == before or _is_fussy(look, move):
        return
    deal_dice(look, noise)
    standing = scramble(noise) % look.throws
    _throw(look, move, 0)
    _average(look, move, viewer, standing, luck)
    _add(luck, look.verdict, -1.0)
    copy_fight(address_of(fight), at(Fight, look.declared))
    fight.random_state = look.dice[standing]
    call(look.play, address_of(fight), move, 0)


@rule
def weigh(look: Lookahead, fight: Fight, move: int, prospect: float) -> float:
    """A move's worth to the decider, by the dice last dealt. The network answers what is asked before they fall."""
    copy_fight(look.declared, fight)
    diced, fuss = _throw(look, move, 0), fuss_of(look, move, prospect)
    fork = at(Fight, look.thrown)
    while not diced and not fork.over and fork.decision_kind != DecisionKind.TURN:
        copy_fight(look.declared, fork)
        move = favourite(look.network, fork)
        diced = _throw(look, move, 0)
        fork = at(Fight, look.thrown)
    if diced:
        _average(look, move, fight.decider, NOBODY, look.verdict)
    else:
        appraise(look, fork, fight.decider, look.verdict)
        look.verdict.rounds += fork.round - fight.round
    return worth_of(look.verdict, prospect) - fuss


def install(fields: Any, weights: CompiledWeights, ruleset: Ruleset, throws: int) -> list[Any]:
    """Fill a Lookahead's fields. What is returned must outlive it."""
    forks = {name: RecordBuffer(ruleset.record) for name in ("declared", "thrown", "thrown_before")}
    for name, fork in forks.items():
        fields[name] = fork.address
    fields["play"], fields["throws"] = ruleset.play.address, throws
    fields["fussy"] = verb_set(*(verb for verb in ruleset.verbs if verb.id.split("+")[0] in FUSSY_VERBS))
    return [forks, weights.install(fields["network"], ruleset)]

"""One-ply lookahead: the network's value of where a move leads, averaged over the dice.

Advantages are far smaller than the dice's noise or the network's errors. To make both cancel, every
move meets the same stratified dice, and is evaluated from the same fighter's view.
"""

from typing import Annotated

from sparring.agents.neural.network import Network, ValueOutput, greedy_action
from sparring.agents.search.utility import predict, utility_of
from sparring.envs.core.action_mask import among
from sparring.envs.core.chance import advance, scramble
from sparring.envs.core.fight import MOVE_STRIDE, DecisionKind, Fight, Play, copy_fight
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.core.vocabulary import verb_set
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import bytes_of, clear, local, new, same_items
from sparring.envs.jit.records import NOBODY, Int64, Record, Ref

MAX_SAMPLES = 64

IDLE_PENALTY = 0.002
IDLE_VERBS = ("move", "draw", "flurry")
"""These roll nothing and may cost nothing. A small penalty keeps a fighter from playing them for no reason."""

SPREADS = (0.6180339887, 0.4142135624)
"""Irrational steps, by which the second and third draws of successive samples cover their range."""


class Lookahead(Record):
    play: Play
    network: Ref[Network]
    idle_verbs: Annotated[list[Int64], 2]  # A VerbSet.

    parent: Ref[Fight]
    child: Ref[Fight]
    previous_child: Ref[Fight]

    samples: Int64
    seeds: Annotated[list[Int64], MAX_SAMPLES]
    mean: ValueOutput  # Of the move last evaluated.


def make_lookahead(network: Network, ruleset: Ruleset, samples: int) -> Lookahead:
    look = new(Lookahead, play=ruleset.play, network=network, samples=samples)
    look.parent, look.child, look.previous_child = (new(ruleset.record) for _ in range(3))
    idle = (verb for verb in ruleset.verbs if verb.id.split("+")[0] in IDLE_VERBS)
    look.idle_verbs[0], look.idle_verbs[1] = verb_set(*idle)
    return look


@rule
def _stratum(state: int, strata: int) -> int:
    return (scramble(state) >> 32) * strata >> 31


@rule
def stratified_seeds(look: Lookahead, noise: int) -> None:
    """Find random states whose first three draws are spread evenly, the first in rising order."""
    samples = look.samples
    seconds, thirds = min(samples, 8), min(samples, 4)
    second, third = scramble(noise + 1) / 2.0**63, scramble(noise + 2) / 2.0**63
    for sample in range(samples):
        second, third = (second + SPREADS[0]) % 1, (third + SPREADS[1]) % 1
        while True:
            noise = advance(noise)
            state = scramble(noise)
            draw = advance(state)
            if (
                _stratum(draw, samples) == sample
                and _stratum(advance(draw), seconds) == int(second * seconds)
                and _stratum(advance(advance(draw)), thirds) == int(third * thirds)
            ):
                look.seeds[sample] = state
                break


@rule
def _add(total: ValueOutput, output: ValueOutput, share: float) -> None:
    total.result += share * output.result
    total.draw += share * output.draw
    total.rounds += share * output.rounds


@rule
def _sample_child(look: Lookahead, move: int, sample: int) -> bool:
    """Play a move from `parent` into `child`. True if it drew on the dice."""
    look.child, look.previous_child = look.previous_child, look.child
    child = look.child
    copy_fight(child, look.parent)
    child.random_state = look.seeds[sample]
    look.play(child, move)
    rolled, child.random_state = child.random_state != look.seeds[sample], 0
    return rolled


@rule
def _average(look: Lookahead, move: int, viewer: int, marked: int, total: ValueOutput) -> None:
    """After a move's first sample: put the mean output of all in `look.mean`, and add the marked one's to `total`."""
    each = local(ValueOutput)
    clear(look.mean)
    for sample in range(look.samples):
        if sample:
            _sample_child(look, move, sample)
        child = look.child
        if not sample or not same_items(bytes_of(child), bytes_of(look.previous_child), child.size):
            predict(look.network, child, viewer, each)
            each.rounds += child.round - look.parent.round
        _add(look.mean, each, 1 / look.samples)
        if sample == marked:
            _add(total, each, 1.0)


@rule
def _is_idle(look: Lookahead, move: int) -> bool:
    return among((look.idle_verbs[0], look.idle_verbs[1]), move // MOVE_STRIDE)


@rule
def idle_penalty(look: Lookahead, move: int, value: float) -> float:
    return IDLE_PENALTY * _is_idle(look, move) * (1 - value**2)


@rule
def play_with_control_variate(look: Lookahead, fight: Fight, move: int, noise: int, variate: ValueOutput) -> None:
    """Play a move, and add to `variate` how much better it went for the decider than it would on average."""
    copy_fight(look.parent, fight)
    viewer, before = fight.decider, fight.random_state
    look.play(fight, move)
    if fight.random_state == before or _is_idle(look, move):
        return
    stratified_seeds(look, noise)
    played = scramble(noise) % look.samples
    _sample_child(look, move, 0)
    _average(look, move, viewer, played, variate)
    _add(variate, look.mean, -1.0)
    copy_fight(fight, look.parent)
    fight.random_state = look.seeds[played]
    look.play(fight, move)


@rule
def expected_utility(look: Lookahead, fight: Fight, move: int, value: float) -> float:
    """Of a move to the decider, over the seeds last found. The network answers what is asked before the dice fall."""
    copy_fight(look.parent, fight)
    rolled, penalty = _sample_child(look, move, 0), idle_penalty(look, move, value)
    while not rolled and not look.child.over and look.child.decision_kind != DecisionKind.TURN:
        copy_fight(look.parent, look.child)
        move = greedy_action(look.network, look.child)
        rolled = _sample_child(look, move, 0)
    if rolled:
        _average(look, move, fight.decider, NOBODY, look.mean)
    else:
        predict(look.network, look.child, fight.decider, look.mean)
        look.mean.rounds += look.child.round - fight.round
    return utility_of(look.mean, value) - penalty

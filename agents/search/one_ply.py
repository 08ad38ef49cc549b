"""One-ply lookahead: the network's value of where a move leads, averaged over the dice.

Advantages are far smaller than the dice's noise or the network's errors. To make both cancel, every
move meets the same stratified dice, and is evaluated from the same fighter's view.
"""

from typing import Annotated

from sparring.agents.neural.network import Network, ValueOutput, greedy_action
from sparring.agents.search.evaluator import NetworkEvaluator, evaluate, is_set_back
from sparring.agents.search.idling import IdleVerbs, idle_penalty, make_idle_verbs, may_be_idle
from sparring.agents.search.utility import Payoff, final_payoff, predict
from sparring.envs.core.chance import advance, scramble
from sparring.envs.core.fight import DecisionKind, Fight, Play, copy_fight, side_of
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import bytes_of, local, new, same_items
from sparring.envs.jit.records import Float64, Int64, Record, Ref

MAX_SAMPLES = 64
MOST_FOLLOW_UPS = 4
"""A move that rolls nothing is valued by the rest of its turn, up to so many moves. The critic overrates preparing."""

SPREADS = (0.6180339887, 0.4142135624)
"""Irrational steps, by which the second and third draws of successive samples cover their range."""


class Lookahead(Record):
    payoff: Ref[Payoff | None]  # Only when training for another reward.
    play: Play
    network: Ref[Network]
    idle_verbs: Ref[IdleVerbs]

    parent: Ref[Fight]
    child: Ref[Fight]
    previous_child: Ref[Fight]

    samples: Int64
    seeds: Annotated[list[Int64], MAX_SAMPLES]


class Outlook(Record):
    utility: Float64  # Means over the dice.
    result: Float64
    unused: bool  # The move rolls nothing, nor does the rest of the turn: it may be a cost paid for nothing.
    set_back: bool  # However the dice fall, the decider suffers a setback.


def make_lookahead(network: Network, ruleset: Ruleset, samples: int) -> Lookahead:
    look = new(Lookahead, play=ruleset.play.quiet, network=network, samples=samples)
    look.parent, look.child, look.previous_child = (new(ruleset.record) for _ in range(3))
    look.idle_verbs = make_idle_verbs(ruleset)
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
def _is_new_child(look: Lookahead, move: int, sample: int) -> bool:
    """Play a move's next sample, once its first is played. False if it went just as the one before did."""
    if not sample:
        return True
    _sample_child(look, move, sample)
    return not same_items(bytes_of(look.child), bytes_of(look.previous_child), look.child.size)


@rule
def predict_return(look: Lookahead, fight: Fight, viewer: int, out: ValueOutput) -> None:
    predict(look.network, fight, viewer, out)
    if fight.over and look.payoff:
        out.result = final_payoff(look.payoff, fight, side_of(fight, viewer))


@rule
def _add_luck(look: Lookahead, move: int, viewer: int, marked: int, total: ValueOutput) -> None:
    """After a move's first sample: add to `total` how far the marked sample's output is above the mean of all."""
    each = local(ValueOutput)
    for sample in range(look.samples):
        if _is_new_child(look, move, sample):
            predict_return(look, look.child, viewer, each)
            each.rounds += look.child.round - look.parent.round
        _add(total, each, (sample == marked) - 1 / look.samples)


@rule
def play_with_control_variate(look: Lookahead, fight: Fight, move: int, noise: int, variate: ValueOutput) -> None:
    """Play a move, and add to `variate` how much better it went for the decider than it would on average."""
    copy_fight(look.parent, fight)
    viewer, before = fight.decider, fight.random_state
    look.play(fight, move)
    if fight.random_state == before or may_be_idle(look.idle_verbs, move):
        return
    stratified_seeds(look, noise)
    played = scramble(noise) % look.samples
    _sample_child(look, move, 0)
    _add_luck(look, move, viewer, played, variate)
    copy_fight(fight, look.parent)
    fight.random_state = look.seeds[played]
    look.play(fight, move)


@rule
def _play_to_the_dice(look: Lookahead, fight: Fight, move: int) -> tuple[int, bool, bool]:
    """Let the network answer what is asked, and go on with the decider's turn, until dice fall.

    Returns the last move, which was played from `parent`; whether it rolled; and whether the first went unused.
    """
    copy_fight(look.parent, fight)
    rolled, follow_ups = _sample_child(look, move, 0), 0
    while not rolled and not look.child.over:
        if look.child.decision_kind == DecisionKind.TURN:
            same_turn = look.child.decider == fight.decider and look.child.round == fight.round
            if not same_turn or fight.decision_kind != DecisionKind.TURN or follow_ups == MOST_FOLLOW_UPS:
                return move, False, follow_ups > 0 and not same_turn
            follow_ups += 1
        copy_fight(look.parent, look.child)
        move = greedy_action(look.network, look.child)
        rolled = _sample_child(look, move, 0)
    return move, rolled, False


@rule
def look_one_ply(look: Lookahead, evaluator: NetworkEvaluator, fight: Fight, move: int, out: Outlook) -> None:
    """Where a move leads for the decider, over the seeds last found."""
    last_move, rolled, unused = _play_to_the_dice(look, fight, move)
    samples, utility, set_back = look.samples if rolled else 1, 0.0, not evaluator.root_set_back
    out.utility = -idle_penalty(look.idle_verbs, fight, move, evaluator.root_value, 1.0)
    out.result = 0.0
    for sample in range(samples):
        if _is_new_child(look, last_move, sample):
            utility = evaluate(look.child, evaluator, fight.decider)
            set_back = set_back and is_set_back(evaluator, look.child, fight.decider)
        out.utility += utility / samples
        out.result += evaluator.result / samples
    out.unused, out.set_back = unused and not may_be_idle(look.idle_verbs, move), set_back

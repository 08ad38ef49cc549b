"""How `expert` compares moves: three opinions of each, pooled by how far each can be trusted.

The policy's is free, and lookahead's costs little. Simulations see rounds ahead, but the dice blur them.
"""

import math
from typing import Annotated, Any

from sparring.agents.compiled import ScriptedAgent
from sparring.agents.neural.network import (
    CompiledWeights,
    Verdict,
    favourite,
    judge,
    list_options,
    promote_best,
    take_in,
)
from sparring.agents.search import one_ply
from sparring.agents.search.common_random_numbers import Dealer, begin_round, play_dealt
from sparring.agents.search.one_ply import Lookahead, appraise, deal_dice, stakes_of, weigh, worth_of
from sparring.envs.core.chance import advance, scramble
from sparring.envs.core.fight import DecisionKind, Fight, copy_fight
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import RecordBuffer, at, call, count, local
from sparring.envs.jit.records import Float64, Int64, Record

MAX_CANDIDATES = 512
THROWS = 16
LOGIT_WORTH = 0.001
"""What one unit of the policy's logits is taken to be worth, in an even fight."""
LOOKAHEAD_SHARE = 0.25
DOUBT = 0.025
"""The standard error of the policy's and lookahead's joint opinion, in an even fight."""
HORIZON = 2
"""The ends of rounds that a simulation sees."""
FOLLOW_UPS = 2
"""In a simulation, the network plays so many more moves of the same turn: the script would not see its plan."""
BLUR = 0.006
"""The error of a gain that no number of simulations removes, since the script plays them."""
TRIALS_A_HEAT = 12
FEWEST_TRIALS = 4
CLEARLY = 2.0
"""A candidate drops out when it trails the leader by so many standard errors."""
WORK_A_SIMULATION = 130
"""A budget is also spent by decisions played, times the fighters in them, so that a crowd takes no longer."""


class Candidate(Record):
    """Gains are in worth, over the policy's favourite."""

    move: Int64
    prior: Float64  # By the policy and by lookahead.
    draw: Float64  # Its chance, by lookahead.
    trials: Int64
    gains: Float64
    squares: Float64
    gain: Float64  # All three opinions, pooled.
    error: Float64
    dropped: bool


class Deliberation(Record):
    script: Int64
    simulations: Int64
    fork: Int64

    prospect: Float64
    work: Int64
    listed: Int64
    candidates: Annotated[list[Candidate], MAX_CANDIDATES]
    dealer: Dealer
    look: Lookahead


@rule
def list_candidates(mind: Deliberation, fight: Fight, most: int) -> None:
    """The policy's best moves, in its order."""
    network, verdict = mind.look.network, local(Verdict)
    take_in(network, fight, fight.decider)
    judge(network, verdict)
    list_options(network, fight)
    mind.prospect, mind.listed = verdict.result, 0
    while mind.listed < min(most, network.option_count):
        option, candidate = promote_best(network, mind.listed), mind.candidates[mind.listed]
        candidate.move, candidate.prior, candidate.dropped = option.move, option.logit - network.options[0].logit, False
        candidate.trials, candidate.gains, candidate.squares = 0, 0.0, 0.0
        mind.listed += 1


@rule
def look_ahead(mind: Deliberation, fight: Fight, noise: int) -> None:
    deal_dice(mind.look, noise)
    par, stakes = 0.0, math.sqrt(stakes_of(mind.prospect))
    for index in range(mind.listed):
        candidate = mind.candidates[index]
        worth = weigh(mind.look, fight, candidate.move, mind.prospect)
        par, candidate.draw = par if index else worth, mind.look.verdict.draw
        by_policy = LOGIT_WORTH * stakes * candidate.prior
        candidate.prior = (1 - LOOKAHEAD_SHARE) * by_policy + LOOKAHEAD_SHARE * (worth - par)
        _pool(mind, candidate)


@rule
def _pool(mind: Deliberation, candidate: Candidate) -> None:
    doubt = DOUBT**2 * stakes_of(mind.prospect) + (candidate.prior / 2) ** 2
    candidate.gain, candidate.error = candidate.prior, math.sqrt(doubt)
    if candidate.trials >= FEWEST_TRIALS:
        mean = candidate.gains / candidate.trials
        blur = (candidate.squares / candidate.trials - mean**2) / candidate.trials + BLUR**2
        candidate.gain += (mean - candidate.prior) * doubt / (doubt + blur)
        candidate.error = math.sqrt(doubt * blur / (doubt + blur))


@rule
def work_of(fight: Fight) -> int:
    """What one decision takes from a budget: its time grows with the fighters."""
    return count(fight.standing) + 4


@rule
def _simulate(mind: Deliberation, fight: Fight, move: int, dice: int) -> float:
    """The mean worth of the fight at the next few ends of rounds."""
    copy_fight(mind.fork, fight)
    fork, verdict = at(Fight, mind.fork), local(Verdict)
    follow_ups, total = FOLLOW_UPS if fight.decision_kind == DecisionKind.TURN else 0, 0.0
    for _ in range(HORIZON):
        this_round = fork.round
        begin_round(mind.dealer, fork)
        while not fork.over and fork.round == this_round:
            noise = play_dealt(mind.dealer, fork, move, dice)
            mind.work += work_of(fork)
            unrolled = fork.decider == fight.decider and not mind.dealer.throws[fight.decider]
            follow_ups = follow_ups - 1 if unrolled else -1
            if not fork.over:
                move = favourite(mind.look.network, fork) if follow_ups >= 0 else call(mind.script, mind.fork, 0, noise)
        appraise(mind.look, fork, fight.decider, verdict)
        total += worth_of(verdict, mind.prospect)
    return total / HORIZON


@rule
def leader(mind: Deliberation) -> Candidate:
    best = 0
    for index in range(1, mind.listed):
        if mind.candidates[index].gain > mind.candidates[best].gain:
            best = index
    return mind.candidates[best]


@rule
def race(mind: Deliberation, fight: Fight, noise: int) -> None:
    """Simulate the candidates side by side, until the budget is spent or one is clearly the best."""
    candidates, left, running, mind.work = mind.candidates, mind.simulations, mind.listed, 0
    most_work = mind.simulations * WORK_A_SIMULATION
    while running > 1 and left >= running and mind.work < most_work:
        for _ in range(min(TRIALS_A_HEAT, left // running)):
            if mind.work >= most_work:
                break
            noise = scramble(advance(noise))
            par = _simulate(mind, fight, candidates[0].move, noise)
            for index in range(1, mind.listed):
                candidate = candidates[index]
                if not candidate.dropped:
                    gain = _simulate(mind, fight, candidate.move, noise) - par
                    candidate.trials += 1
                    candidate.gains += gain
                    candidate.squares += gain * gain
        left -= TRIALS_A_HEAT * running
        for index in range(1, mind.listed):
            _pool(mind, candidates[index])
        lead, running, rivals = leader(mind).gain, 1, 0
        for index in range(1, mind.listed):
            candidate = candidates[index]
            candidate.dropped |= candidate.gain + CLEARLY * candidate.error < lead
            running += not candidate.dropped
            rivals += not candidate.dropped and candidate.gain < lead
        if not rivals and lead > CLEARLY * leader(mind).error:
            return


def install(fields: Any, weights: CompiledWeights, ruleset: Ruleset, simulations: int) -> list[Any]:
    """Fill a Deliberation's fields. What is returned must outlive it."""
    fork = RecordBuffer(ruleset.record)
    fields["fork"], fields["simulations"], fields["dealer"]["play"] = fork.address, simulations, ruleset.play.address
    fields["script"] = ScriptedAgent("tactician").compiled(ruleset).pick
    return [fork, one_ply.install(fields["look"], weights, ruleset, THROWS)]

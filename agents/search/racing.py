"""How `expert` compares moves: three estimates of each, weighted by their precision.

The policy's is free, and lookahead's costs little. Rollouts see rounds ahead, but are noisy, so the
moves race: one that is clearly behind gets no more of them.
"""

import math
from typing import Annotated

from sparring.agents.compiled import script_or_random
from sparring.agents.neural.network import (
    Network,
    ValueOutput,
    encode,
    pick_by_network,
    policy_head,
    promote_best,
    value_head,
)
from sparring.agents.search.one_ply import Lookahead, expected_utility, make_lookahead, stratified_seeds
from sparring.agents.search.rollout import Rollout, make_rollout, roll_out
from sparring.agents.search.utility import NetworkEvaluator, evaluate_by_network, stakes_of
from sparring.envs.battle.agent import player_of
from sparring.envs.core.chance import advance, scramble
from sparring.envs.core.fight import Fight
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.memory import clear, local, new
from sparring.envs.jit.records import Float64, Int64, Record, Ref

MAX_CANDIDATES = 512
DICE_SAMPLES = 16
UTILITY_A_LOGIT = 0.001
"""What one unit of the policy's logits is taken to be worth, in an even fight."""
LOOKAHEAD_SHARE = 0.25
PRIOR_ERROR = 0.025
"""The standard error of the policy's and lookahead's joint estimate, in an even fight."""
HORIZON = 2
DECAY = 0.5
FOLLOW_UPS = 2
"""In a rollout, the network plays so many more moves of the same turn: the script would not see its plan."""
ROLLOUT_BIAS = 0.006
"""The error of a gain that no number of rollouts removes, since the script plays them."""
TRIALS_A_BATCH = 12
FEWEST_TRIALS = 4
SIGNIFICANCE = 2.0
"""A candidate drops out when it trails the leader by so many standard errors."""
WORK_A_SIMULATION = 130
"""A budget is also spent by the rollouts' work, so that a large fight takes no longer."""


class Candidate(Record):
    """Gains are in utility, over the policy's likeliest move."""

    move: Int64
    prior: Float64  # By the policy and by lookahead.
    draw: Float64  # Its chance, by lookahead.
    trials: Int64
    gains: Float64
    squares: Float64
    gain: Float64  # All three estimates, combined.
    error: Float64
    dropped: bool


class SearchState(Record):
    simulations: Int64
    look: Ref[Lookahead]
    evaluator: Ref[NetworkEvaluator]
    rollout: Ref[Rollout]
    most_candidates: Int64
    listed: Int64
    candidates: Annotated[list[Candidate], MAX_CANDIDATES]


def make_search(network: Network, ruleset: Ruleset, simulations: int, candidates: int) -> SearchState:
    evaluator, script = new(NetworkEvaluator, network=network), script_or_random(ruleset, "tactician")
    rollout = make_rollout(ruleset, evaluate_by_network, evaluator, script, HORIZON, DECAY)
    rollout.follow_ups, rollout.planner = FOLLOW_UPS, player_of(pick_by_network, network)
    search = new(SearchState, simulations=simulations, most_candidates=candidates, evaluator=evaluator, rollout=rollout)
    search.look = make_lookahead(network, ruleset, DICE_SAMPLES)
    return search


@kernel
def pick_by_racing(fight: Fight, search: SearchState, noise: int) -> int:
    """Leaves every candidate's estimate in `search`. With no simulations, the answer is not random."""
    _list_candidates(search, fight)
    _look_ahead(search, fight, noise if search.simulations else 0)
    _race(search, fight, noise)
    return _leader(search).move


@rule
def _list_candidates(search: SearchState, fight: Fight) -> None:
    """The policy's best moves, in its order."""
    network, output = search.look.network, local(ValueOutput)
    encode(network, fight, fight.decider)
    value_head(network, output)
    policy_head(network, fight)
    search.evaluator.root_value, search.listed = output.result, min(search.most_candidates, network.move_count)
    for index in range(search.listed):
        scored, candidate = promote_best(network, index), search.candidates[index]
        clear(candidate)
        candidate.move, candidate.prior = scored.move, scored.logit - network.moves[0].logit


@rule
def _look_ahead(search: SearchState, fight: Fight, noise: int) -> None:
    stratified_seeds(search.look, noise)
    baseline, value = 0.0, search.evaluator.root_value
    for index in range(search.listed):
        candidate = search.candidates[index]
        utility = expected_utility(search.look, fight, candidate.move, value)
        baseline, candidate.draw = baseline if index else utility, search.look.mean.draw
        by_policy = UTILITY_A_LOGIT * math.sqrt(stakes_of(value)) * candidate.prior
        candidate.prior = (1 - LOOKAHEAD_SHARE) * by_policy + LOOKAHEAD_SHARE * (utility - baseline)
        _combine(search, candidate)


@rule
def _combine(search: SearchState, candidate: Candidate) -> None:
    prior_variance = PRIOR_ERROR**2 * stakes_of(search.evaluator.root_value) + (candidate.prior / 2) ** 2
    candidate.gain, candidate.error = candidate.prior, math.sqrt(prior_variance)
    if candidate.trials >= FEWEST_TRIALS:
        mean = candidate.gains / candidate.trials
        variance = (candidate.squares / candidate.trials - mean**2) / candidate.trials + ROLLOUT_BIAS**2
        candidate.gain += (mean - candidate.prior) * prior_variance / (prior_variance + variance)
        candidate.error = math.sqrt(prior_variance * variance / (prior_variance + variance))


@rule
def _leader(search: SearchState) -> Candidate:
    best = 0
    for index in range(1, search.listed):
        if search.candidates[index].gain > search.candidates[best].gain:
            best = index
    return search.candidates[best]


@rule
def _trial(search: SearchState, fight: Fight, seed: int) -> None:
    """Roll out every candidate that is still running, all with the same dice."""
    baseline = roll_out(search.rollout, fight, search.candidates[0].move, seed)
    for index in range(1, search.listed):
        candidate = search.candidates[index]
        if not candidate.dropped:
            gain = roll_out(search.rollout, fight, candidate.move, seed) - baseline
            candidate.trials += 1
            candidate.gains += gain
            candidate.squares += gain * gain


@rule
def _race(search: SearchState, fight: Fight, noise: int) -> None:
    """Run trials until the budget is spent, or one candidate is clearly the best."""
    rollout, left, running = search.rollout, search.simulations, search.listed
    rollout.work, most_work = 0, search.simulations * WORK_A_SIMULATION
    while running > 1 and left >= running and rollout.work < most_work:
        for _ in range(min(TRIALS_A_BATCH, left // running)):
            if rollout.work >= most_work:
                break
            noise = scramble(advance(noise))
            _trial(search, fight, noise)
        left -= TRIALS_A_BATCH * running
        for index in range(1, search.listed):
            _combine(search, search.candidates[index])
        lead, running, rivals = _leader(search).gain, 1, 0
        for index in range(1, search.listed):
            candidate = search.candidates[index]
            candidate.dropped |= candidate.gain + SIGNIFICANCE * candidate.error < lead
            running += not candidate.dropped
            rivals += not candidate.dropped and candidate.gain < lead
        if not rivals and lead > SIGNIFICANCE * _leader(search).error:
            return

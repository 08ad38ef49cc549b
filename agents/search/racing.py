"""How `expert` compares moves: three estimates of each, weighted by their precision.

The policy's is free, and lookahead's costs little. Rollouts see rounds ahead, but are noisy, so the
moves race: one that is clearly behind gets no more of them.
"""

import math
from typing import Annotated

from sparring.agents.compiled import script_or_random
from sparring.agents.neural.network import Network, pick_by_network, policy_head, promote_best
from sparring.agents.search.evaluator import NetworkEvaluator, evaluate_by_network, make_evaluator, set_root
from sparring.agents.search.one_ply import Lookahead, Outlook, look_one_ply, make_lookahead, stratified_seeds
from sparring.agents.search.rollout import Rollout, make_rollout, roll_out
from sparring.agents.search.utility import stakes_of
from sparring.envs.battle.agent import player_of
from sparring.envs.core.chance import advance, scramble
from sparring.envs.core.fight import Fight
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.memory import clear, local, new
from sparring.envs.jit.records import Float64, Int64, Record, Ref

MAX_CANDIDATES = 512
DICE_SAMPLES = 16
UTILITY_A_LOGIT = 0.008
"""What one unit of the policy's logits is taken to be worth, in an even fight."""
LOOKAHEAD_SHARE = 0.25
PRIOR_ERROR = 0.025
"""The standard error of the policy's and lookahead's joint estimate, in an even fight."""
UNUSED_PENALTY = 0.006
"""In an even fight, what a move that leads to no roll must gain. Without it, noise buys Charms that are never used."""
SETBACK_PENALTY = 0.04
"""What a move must gain if it is sure to set its own fighter back. The script in the rollouts seldom punishes that."""
HORIZON = 2
DECAY = 0.5
FOLLOW_UPS = 2
"""In a rollout, the network plays so many more moves of the same turn: the script would not see its plan."""
ROLLOUT_BIAS = 0.006
"""The error of a gain that no number of rollouts removes, since the script plays them. In an even fight."""
TRIALS_A_BATCH = 12
FEWEST_TRIALS = 4
SIGNIFICANCE = 2.0
"""A candidate drops out when it trails the leader by so many standard errors."""
WORK_A_SIMULATION = 130
"""A budget is also spent by the rollouts' work, so that a large fight takes no longer."""


class Gain(Record):
    """How much better a move is than the policy's likeliest."""

    prior: Float64  # By the policy and by lookahead.
    total: Float64  # Over the rollouts.
    squares: Float64
    gain: Float64  # All three estimates, combined.
    error: Float64


class Candidate(Record):
    move: Int64
    logit: Float64  # Less the likeliest move's.
    trials: Int64
    utility: Gain
    result: Gain  # What advice reports.
    penalty: Float64
    score: Float64  # What the moves race by: the gain in utility, less the penalty.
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
    evaluator, script = make_evaluator(network, ruleset), script_or_random(ruleset, "tactician")
    rollout = make_rollout(ruleset, evaluate_by_network, evaluator, script, HORIZON, DECAY)
    rollout.follow_ups, rollout.planner = FOLLOW_UPS, player_of(pick_by_network, network)
    search = new(SearchState, simulations=simulations, most_candidates=candidates, evaluator=evaluator, rollout=rollout)
    search.look = make_lookahead(network, ruleset, DICE_SAMPLES)
    return search


@kernel
def pick_by_racing(fight: Fight, search: SearchState, noise: int) -> int:
    """Leaves every candidate's estimate in `search`. With no simulations, the answer is not random."""
    list_candidates(search, fight)
    look_ahead(search, fight, noise if search.simulations else 0)
    _race(search, fight, noise)
    return _leader(search).move


@rule
def list_candidates(search: SearchState, fight: Fight) -> None:
    """The policy's best moves, in its order."""
    network = search.look.network
    set_root(search.evaluator, fight)
    policy_head(network, fight)
    search.listed = min(search.most_candidates, network.move_count)
    for index in range(search.listed):
        scored, candidate = promote_best(network, index), search.candidates[index]
        clear(candidate)
        candidate.move, candidate.logit = scored.move, scored.logit - network.moves[0].logit


@rule
def look_ahead(search: SearchState, fight: Fight, noise: int) -> None:
    """Give each candidate its prior."""
    stratified_seeds(search.look, noise)
    first, later, scale = local(Outlook), local(Outlook), math.sqrt(stakes_of(search.evaluator.root_value))
    for index in range(search.listed):
        candidate, outlook = search.candidates[index], later if index else first
        look_one_ply(search.look, search.evaluator, fight, candidate.move, outlook)
        by_policy = (1 - LOOKAHEAD_SHARE) * UTILITY_A_LOGIT * scale * candidate.logit
        candidate.utility.prior = by_policy + LOOKAHEAD_SHARE * (outlook.utility - first.utility)
        candidate.result.prior = by_policy + LOOKAHEAD_SHARE * (outlook.result - first.result)
        candidate.penalty = UNUSED_PENALTY * scale * outlook.unused + SETBACK_PENALTY * outlook.set_back
        if not index:  # While the result is in doubt, the policy had a reason.
            candidate.penalty *= search.evaluator.root_value**2
        _update(search, candidate)


@rule
def _update(search: SearchState, candidate: Candidate) -> None:
    stakes = stakes_of(search.evaluator.root_value)
    _combine(candidate.utility, candidate.trials, stakes)
    _combine(candidate.result, candidate.trials, stakes)
    candidate.score = candidate.utility.gain - candidate.penalty


@rule
def _combine(estimate: Gain, trials: int, stakes: float) -> None:
    prior_variance = PRIOR_ERROR**2 * stakes + (estimate.prior / 2) ** 2
    estimate.gain, estimate.error = estimate.prior, math.sqrt(prior_variance)
    if trials >= FEWEST_TRIALS:
        mean = estimate.total / trials
        variance = (estimate.squares / trials - mean**2) / trials + ROLLOUT_BIAS**2 * stakes
        estimate.gain += (mean - estimate.prior) * prior_variance / (prior_variance + variance)
        estimate.error = math.sqrt(prior_variance * variance / (prior_variance + variance))


@rule
def _leader(search: SearchState) -> Candidate:
    best = 0
    for index in range(1, search.listed):
        if search.candidates[index].score > search.candidates[best].score:
            best = index
    return search.candidates[best]


@rule
def _observe(estimate: Gain, gain: float) -> None:
    estimate.total += gain
    estimate.squares += gain * gain


@rule
def _trial(search: SearchState, fight: Fight, seed: int) -> None:
    """Roll out every candidate that is still running, all with the same dice."""
    rollout = search.rollout
    first_utility = roll_out(rollout, fight, search.candidates[0].move, seed)
    first_result = rollout.result
    for index in range(1, search.listed):
        candidate = search.candidates[index]
        if not candidate.dropped:
            _observe(candidate.utility, roll_out(rollout, fight, candidate.move, seed) - first_utility)
            _observe(candidate.result, rollout.result - first_result)
            candidate.trials += 1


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
            _update(search, search.candidates[index])
        lead, running, rivals = _leader(search).score, 1, 0
        for index in range(1, search.listed):
            candidate = search.candidates[index]
            candidate.dropped |= candidate.score + SIGNIFICANCE * candidate.utility.error < lead
            running += not candidate.dropped
            rivals += not candidate.dropped and candidate.score < lead
        if not rivals and lead - search.candidates[0].score > SIGNIFICANCE * _leader(search).utility.error:
            return

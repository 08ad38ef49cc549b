"""Plays self-play rollouts in machine code, with a control variate for the dice, and random moves to explore.

Each move that rolls dice is played with several samples of them, of which one is kept. How much better that
one turned out than their mean has an expectation of 0, so subtracting it lowers the variance and adds no bias.
"""

import math

from sparring.agents.neural.network import Network, ValueOutput, encode, policy_head, value_head
from sparring.agents.search.one_ply import Lookahead, idle_penalty, play_with_control_variate, predict_return
from sparring.agents.search.utility import as_result, predict, stakes_of, standing_viewer, utility_of
from sparring.envs.battle.agent import Player, pick_move
from sparring.envs.battle.batch import PoolView, begin_fight, encounter_for
from sparring.envs.core.action_mask import legal_targets
from sparring.envs.core.chance import advance, scramble
from sparring.envs.core.fight import MOVE_STRIDE, Fight, side_of
from sparring.envs.jit.bits import count
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.interpreter import Ptr
from sparring.envs.jit.memory import assign, clear, local
from sparring.envs.jit.records import NOBODY, Float64, Int64, Record, Ref
from sparring.envs.rl.reward import step_reward
from sparring.envs.rl.step_kernels import Opponent, opponent_at
from sparring.training.selfplay.samples import Section, empty, has_room_for_moves, is_full, keep

FEWEST_KEPT = 0.12
"""A move that the policy was sure of teaches it little, so only this share of those is learnt from."""
OTHER_VIEWS_KEPT = 0.12
"""Lookahead evaluates a position from the view of whoever moved last, so some such views are learnt too."""
LOPSIDED_PLAYED = 0.15
"""A generated fight is played with a chance that falls with its stakes, to this."""
DECIDED, DECIDED_ABANDONED = 0.9, 0.08
"""Once a side expects such a result of a generated fight, each step has this chance to be its last."""
SMALL_FIGHT = 8
"""A larger generated fight is played less often, since its steps are more, cost more, and each matter less."""
MAX_RESTARTS = 1000
"""A fight can end before anyone decides anything. So many in a row, and there is nothing to learn."""


class Step(Record):
    """One decision. Values are for the deciding side."""

    side: Int64
    expected: ValueOutput
    control_variate: ValueOutput
    rounds_begun: Int64
    idle_penalty: Float64
    paid: Float64
    pairs_standing: Float64
    explored: bool
    ended: bool
    ending: ValueOutput
    first_sample: Int64


class RolloutState(Record):
    """For one thread at a time."""

    pool: Ref[PoolView]
    fight: Ref[Fight]
    look: Ref[Lookahead]
    steps: Ptr[Step]
    most_steps: Int64
    opponents: Ptr[Opponent]  # One with no player stands for the policy itself.
    learner_side: Int64  # NOBODY if it learns both.
    exploration: Float64
    gae_lambda: Float64
    prefers_close_fights: bool
    noise: Int64

    opponent: Ref[Player | None]
    opponent_side: Int64
    last_mover: Int64


@rule
def _bits(state: RolloutState) -> int:
    state.noise = advance(state.noise)
    return scramble(state.noise)


@rule
def _uniform(state: RolloutState) -> float:
    return _bits(state) / 2.0**63


@rule
def _softmax(network: Network) -> None:
    """Turn the legal moves' logits into probabilities."""
    moves, highest, total = network.moves, network.moves[0].logit, 0.0
    for index in range(network.move_count):
        highest = max(highest, moves[index].logit)
    for index in range(network.move_count):
        moves[index].logit = math.exp(moves[index].logit - highest)
        total += moves[index].logit
    for index in range(network.move_count):
        moves[index].logit /= total


@rule
def _draw_by_policy(network: Network, uniform: float) -> int:
    index = 0
    while uniform >= network.moves[index].logit and index + 1 < network.move_count:
        uniform, index = uniform - network.moves[index].logit, index + 1
    return index


@rule
def _draw_at_random(state: RolloutState, network: Network, fight: Fight) -> int:
    """Every legal verb is as likely as any other, however many targets it has."""
    while True:
        index = _bits(state) % network.move_count
        if _uniform(state) * count(legal_targets(fight, network.moves[index].move // MOVE_STRIDE)) < 1:
            return index


@rule
def _decide(state: RolloutState, section: Section, fight: Fight, step: Step) -> int:
    network, last_viewer = state.look.network, standing_viewer(fight, state.last_mover)
    step.side, step.first_sample = side_of(fight, fight.decider), section.next_sample
    step.pairs_standing = count(fight.standing) / 2
    if last_viewer != fight.decider and _uniform(state) < OTHER_VIEWS_KEPT:
        encode(network, fight, last_viewer)
        keep(section, network, fight, last_viewer, 0).weight = 0.5 / OTHER_VIEWS_KEPT
    encode(network, fight, fight.decider)
    value_head(network, step.expected)
    if state.opponent and step.side == state.opponent_side:
        return pick_move(state.opponent, fight, _bits(state))
    policy_head(network, fight)
    _softmax(network)
    step.explored = _uniform(state) < state.exploration
    played = _draw_at_random(state, network, fight) if step.explored else _draw_by_policy(network, _uniform(state))
    chance = network.moves[played].logit
    keeping = 1.0 if step.explored else max(1 - chance, FEWEST_KEPT)
    if _uniform(state) < keeping and has_room_for_moves(section, network):
        sample = keep(section, network, fight, fight.decider, network.move_count)
        sample.played, sample.log_prob = played, math.log(max(chance, 1e-30))
        sample.explored, sample.weight = step.explored, 1 / keeping
    return network.moves[played].move


@rule
def compute_gae(state: RolloutState, section: Section, steps: int) -> None:
    """Work out each sample's target and advantage, from the last step to the first."""
    future, side, end = local(ValueOutput), 0, section.next_sample
    for number in range(steps - 1, -1, -1):
        step = state.steps[number]
        if step.ended:
            assign(future, step.ending)
        elif step.side != side:
            future.result = -future.result
        future.result += step.paid - step.control_variate.result
        future.draw -= step.control_variate.draw
        future.rounds += step.rounds_begun - step.control_variate.rounds
        side, expected = step.side, step.expected
        gain = utility_of(future, expected.result) - utility_of(expected, expected.result)
        result = future.result
        if state.look.payoff:  # It has its own price for time and draws, and may pay more than the critic can say.
            gain, result = result - expected.result, min(max(result, -1.0), 1.0)
        # In a large fight a good Move gains less than a duel's penalty would take from it.
        gain -= step.idle_penalty / step.pairs_standing**2
        for index in range(step.first_sample, end):
            sample = section.samples[index]
            # A move matters less in a fight that is large or all but decided, yet should be as well chosen.
            sample.advantage = gain * math.sqrt(step.pairs_standing / stakes_of(expected.result))
            sample.target.result = result if sample.side == side else -result
            sample.target.draw, sample.target.rounds = future.draw, future.rounds
            sample.explored = step.explored
        # The trace is cut at a random move, so that the moves before it are not blamed for it.
        end, trace = step.first_sample, 0.0 if step.explored else state.gae_lambda
        future.result = expected.result + trace * (future.result - expected.result)
        future.draw = expected.draw + trace * (future.draw - expected.draw)
        future.rounds = expected.rounds + trace * (future.rounds - expected.rounds)


@rule
def _begin_fight(state: RolloutState, fight: Fight) -> None:
    expected = local(ValueOutput)
    for _ in range(MAX_RESTARTS):
        seed = _bits(state)
        begin_fight(state.pool, fight, seed)
        if state.look.payoff:
            state.look.payoff.encounter = encounter_for(state.pool, seed)
        if not fight.over and state.prefers_close_fights:
            predict(state.look.network, fight, fight.decider, expected)
            chance = max(stakes_of(expected.result) ** 2, LOPSIDED_PLAYED) * min(SMALL_FIGHT / fight.count, 1.0)
            fight.over = _uniform(state) > chance
        if not fight.over:
            state.opponent = state.opponents[opponent_at(state.opponents, _uniform(state))].player
            if state.opponent:
                state.opponent_side = _bits(state) % 2 if state.learner_side == NOBODY else 1 - state.learner_side
            state.last_mover = fight.decider
            return


@kernel
def play_rollout(state: RolloutState, section: Section) -> int:
    """Play until the section is full. Returns the steps played, or 0 if no new fight has a decision."""
    fight, payoff, steps = state.fight, state.look.payoff, 0
    empty(section)
    while True:
        if fight.over:
            _begin_fight(state, fight)
        if fight.over:
            return 0
        step, this_round = state.steps[steps], fight.round
        clear(step)
        move = _decide(state, section, fight, step)
        state.last_mover = fight.decider
        play_with_control_variate(state.look, fight, move, _bits(state), step.control_variate)
        step.rounds_begun = fight.round - this_round
        step.idle_penalty = idle_penalty(state.look, move, step.expected.result)
        if payoff:
            reward = step_reward(payoff.reward, payoff.side, step.side, move, step.rounds_begun)
            step.paid = as_result(payoff, step.side, reward)
        steps += 1
        full = is_full(section) or steps == state.most_steps
        decided = state.prefers_close_fights and abs(step.expected.result) > DECIDED
        abandoned = decided and _uniform(state) < DECIDED_ABANDONED
        if fight.over or full or abandoned:
            step.ended = True
            predict_return(state.look, fight, state.last_mover, step.ending)
            fight.over |= abandoned
        if full:
            compute_gae(state, section, steps)
            return steps

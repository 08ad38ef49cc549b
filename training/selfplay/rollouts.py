"""Plays self-play rollouts in machine code, with a control variate for the dice, and random moves to explore.

Each move that rolls dice is played with several samples of them, of which one is kept. How much better that
one turned out than their mean has an expectation of 0, so subtracting it lowers the variance and adds no bias.
"""

import math

from sparring.agents.neural.network import Network, ValueOutput, encode, policy_head, value_head
from sparring.agents.search.idling import idle_penalty
from sparring.agents.search.one_ply import Lookahead, play_with_control_variate, predict_return
from sparring.agents.search.utility import as_result, predict, stakes_of, standing_viewer, utility_of
from sparring.envs.battle.agent import Player, pick_move
from sparring.envs.battle.batch import PoolView, begin_fight, encounter_for
from sparring.envs.core.chance import advance, scramble, seed_dice
from sparring.envs.core.fight import Fight, copy_fight, side_of
from sparring.envs.jit.bits import count
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.interpreter import Ptr
from sparring.envs.jit.memory import assign, clear, local
from sparring.envs.jit.records import NOBODY, Float64, Int64, Record, Ref
from sparring.envs.rl.reward import step_reward
from sparring.envs.rl.step_kernels import Opponent, opponent_at
from sparring.training.selfplay.revisits import Revisit, Revisits, forget, keep_surprises, next_due, remember, visit
from sparring.training.selfplay.samples import Section, empty, has_room_for_moves, is_full, keep
from sparring.training.selfplay.sampling import draw_at_random, draw_by_policy, place_of, softmax
from sparring.training.selfplay.standoffs import Standoff, restart, standoff_reward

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
REVISIT_STEPS = 10
"""A revisit is cut short after so many steps, and scored by the critic."""
MAX_RESTARTS = 1000
"""A fight can end before anyone decides anything. So many in a row, and there is nothing to learn."""


class Step(Record):
    """One decision. Values are for the deciding side."""

    side: Int64
    expected: ValueOutput
    control_variate: ValueOutput
    rounds_begun: Int64
    idle_penalty: Float64
    standoff_reward: Float64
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
    revisits: Ref[Revisits]
    standoff: Ref[Standoff | None]
    noise: Int64

    revisit: Ref[Revisit | None]  # The one that the next step begins.
    steps_left: Int64  # Of a revisit. Below 0 in any other fight.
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
def _keep_move(section: Section, network: Network, fight: Fight, played: int, weight: float) -> None:
    sample = keep(section, network, fight, fight.decider, network.move_count)
    sample.played, sample.log_prob, sample.weight = played, math.log(max(network.moves[played].logit, 1e-30)), weight


@rule
def _sample_move(state: RolloutState, section: Section, fight: Fight, step: Step) -> int:
    network, step.explored = state.look.network, _uniform(state) < state.exploration
    played = draw_at_random(network, fight, _bits(state)) if step.explored else draw_by_policy(network, _uniform(state))
    move, chance = network.moves[played].move, network.moves[played].logit
    keeping = 1.0 if step.explored else max(1 - chance, FEWEST_KEPT)
    if _uniform(state) < keeping and has_room_for_moves(section, network):
        if step.explored:
            remember(state.revisits, fight, move, chance, section.next_sample)
        _keep_move(section, network, fight, played, 1 / keeping)
    return move


@rule
def _revisit(state: RolloutState, section: Section, fight: Fight, step: Step, revisit: Revisit) -> int:
    """The policy's move the first time, and the random one the second."""
    network, step.explored = state.look.network, visit(revisit, section.next_sample)
    played = place_of(network, revisit.move) if step.explored else draw_by_policy(network, _uniform(state))
    _keep_move(section, network, fight, played, state.revisits.weight if step.explored else 1.0)
    return network.moves[played].move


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
    softmax(network)
    revisit = state.revisit
    if revisit:
        state.revisit = None
        if has_room_for_moves(section, network):
            return _revisit(state, section, fight, step, revisit)
        forget(revisit)
    return _sample_move(state, section, fight, step)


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
        gain += step.standoff_reward - step.idle_penalty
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
def _begin_revisit(state: RolloutState, fight: Fight, revisit: Revisit) -> None:
    copy_fight(fight, revisit.fight)
    seed_dice(fight, _bits(state))
    state.opponent, state.last_mover = None, fight.decider
    state.revisit, state.steps_left = revisit, REVISIT_STEPS


@rule
def _begin_fight(state: RolloutState, fight: Fight) -> None:
    due = next_due(state.revisits)
    if due != NOBODY:
        _begin_revisit(state, fight, state.revisits.positions[due])
        return
    expected, state.steps_left = local(ValueOutput), -1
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
    fight, payoff, standoff, steps = state.fight, state.look.payoff, state.standoff, 0
    empty(section)
    while True:
        if fight.over:
            _begin_fight(state, fight)
            if standoff:
                restart(standoff, fight)
        if fight.over:
            return 0
        step, this_round = state.steps[steps], fight.round
        clear(step)
        move = _decide(state, section, fight, step)
        state.last_mover, crowd = fight.decider, step.pairs_standing**2
        step.idle_penalty = idle_penalty(state.look.idle_verbs, fight, move, step.expected.result, crowd)
        if standoff:
            step.standoff_reward = standoff_reward(standoff, fight, move, step.expected.result)
        play_with_control_variate(state.look, fight, move, _bits(state), step.control_variate)
        step.rounds_begun = fight.round - this_round
        if payoff:
            reward = step_reward(payoff.reward, payoff.side, step.side, move, step.rounds_begun)
            step.paid = as_result(payoff, step.side, reward)
        steps, state.steps_left = steps + 1, state.steps_left - 1
        full = is_full(section) or steps == state.most_steps
        decided = state.prefers_close_fights and abs(step.expected.result) > DECIDED
        abandoned = state.steps_left == 0 or (decided and _uniform(state) < DECIDED_ABANDONED)
        if fight.over or full or abandoned:
            step.ended = True
            predict_return(state.look, fight, state.last_mover, step.ending)
            fight.over |= abandoned
        if full:
            compute_gae(state, section, steps)
            keep_surprises(state.revisits, section)
            return steps

"""Collects self-play rollouts in machine code, with a control variate for the dice.

Each move that rolls dice is played with several samples of them, of which one is kept. How much better that
one turned out than their mean has an expectation of 0, so subtracting it lowers the variance and adds no bias.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sparring.agents.compiled import script_or_random
from sparring.agents.neural.network import (
    CompiledWeights,
    Network,
    ValueOutput,
    encode,
    observation_size,
    policy_head,
    value_head,
)
from sparring.agents.neural.weights import Weights
from sparring.agents.search.one_ply import Lookahead, idle_penalty, make_lookahead, play_with_control_variate
from sparring.agents.search.utility import predict, stakes_of, standing_viewer, utility_of
from sparring.envs.battle.agent import Player, pick_move
from sparring.envs.battle.batch import Pool, PoolView, begin_fight
from sparring.envs.core.action_space import action_of, write_mask
from sparring.envs.core.chance import advance, scramble
from sparring.envs.core.errors import SparringError
from sparring.envs.core.fight import Fight, side_of
from sparring.envs.jit.arrays import Bytes2D, Floats2D
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.interpreter import Ptr
from sparring.envs.jit.memory import (
    assign,
    clear,
    copy_items,
    local,
    new,
    pointer,
    records_in,
    zero_items,
)
from sparring.envs.jit.records import NOBODY, Float64, Int64, Record, Ref, dtype_of
from sparring.training.recipe import Refinement
from sparring.training.selfplay.fight_stream import FightStream

FEWEST_KEPT = 0.12
"""A move that the policy was sure of teaches it little, so only this share of those is learnt from."""
OTHER_VIEWS_KEPT = 0.12
"""Lookahead evaluates a position from the view of whoever moved last, so some such views are learnt too."""
STEPS_A_SAMPLE = 16
NO_ACTION = -1
MAX_RESTARTS = 1000
"""A fight can end before anyone decides anything. So many in a row, and there is nothing to learn."""


class Step(Record):
    """One decision. Values are for the deciding side."""

    side: Int64
    expected: ValueOutput
    control_variate: ValueOutput
    rounds_begun: Int64
    idle_penalty: Float64
    ended: bool
    ending: ValueOutput
    first_sample: Int64


class Sample(Record):
    """What is learnt from one observation."""

    side: Int64
    action: Int64
    log_prob: Float64
    weight: Float64  # Makes up for the like samples that were not kept.
    advantage: Float64
    target: ValueOutput


class RolloutState(Record):
    pool: Ref[PoolView]
    fight: Ref[Fight]
    look: Ref[Lookahead]
    steps: Ptr[Step]
    samples: Ptr[Sample]
    script: Ref[Player]
    script_share: Float64
    gae_lambda: Float64
    noise: Int64

    scripted_side: Int64
    last_mover: Int64
    kept: Int64


@rule
def _bits(state: RolloutState) -> int:
    state.noise = advance(state.noise)
    return scramble(state.noise)


@rule
def _uniform(state: RolloutState) -> float:
    return _bits(state) / 2.0**63


@rule
def _draw_move(network: Network, uniform: float) -> tuple[int, float]:
    """A move by the softmax of the legal moves' logits, and its probability."""
    moves, highest, total = network.moves, network.moves[0].logit, 0.0
    for index in range(network.move_count):
        highest = max(highest, moves[index].logit)
    for index in range(network.move_count):
        total += math.exp(moves[index].logit - highest)
    index, chance = -1, 0.0
    while uniform >= 0 and index + 1 < network.move_count:
        index += 1
        chance = math.exp(moves[index].logit - highest) / total
        uniform -= chance
    return moves[index].move, chance


@rule
def _keep(state: RolloutState, fight: Fight, viewer: int, observations: Floats2D, weight: float) -> Sample:
    """Make a sample of the observation that the network last encoded."""
    network, row, sample = state.look.network, pointer(observations[state.kept]), state.samples[state.kept]
    zero_items(row, observations.shape[1])
    copy_items(row, network.observation, observation_size(network, fight.count))
    sample.side, sample.action, sample.weight = side_of(fight, viewer), NO_ACTION, weight
    state.kept += 1
    return sample


@rule
def _decide(state: RolloutState, fight: Fight, step: Step, observations: Floats2D, masks: Bytes2D) -> int:
    network, pool, last_viewer = state.look.network, state.pool, standing_viewer(fight, state.last_mover)
    step.side, step.first_sample = side_of(fight, fight.decider), state.kept
    if last_viewer != fight.decider and _uniform(state) < OTHER_VIEWS_KEPT:
        encode(network, fight, last_viewer)
        _keep(state, fight, last_viewer, observations, 0.5 / OTHER_VIEWS_KEPT)
    encode(network, fight, fight.decider)
    value_head(network, step.expected)
    if step.side == state.scripted_side:
        return pick_move(state.script, fight, _bits(state))
    policy_head(network, fight)
    move, chance = _draw_move(network, _uniform(state))
    keeping = max(1 - chance, FEWEST_KEPT)
    if _uniform(state) < keeping:
        write_mask(fight, pointer(masks[state.kept]), masks.shape[1] // pool.slots, pool.slots)
        sample = _keep(state, fight, fight.decider, observations, 1 / keeping)
        sample.action, sample.log_prob = action_of(fight, move, pool.slots), math.log(chance)
    return move


@rule
def compute_gae(state: RolloutState, steps: int) -> None:
    """Work out each sample's target and advantage, from the last step to the first."""
    future, side, end = local(ValueOutput), 0, state.kept
    for number in range(steps - 1, -1, -1):
        step = state.steps[number]
        if step.ended:
            assign(future, step.ending)
        elif step.side != side:
            future.result = -future.result
        future.result -= step.control_variate.result
        future.draw -= step.control_variate.draw
        future.rounds += step.rounds_begun - step.control_variate.rounds
        side, expected = step.side, step.expected
        gain = utility_of(future, expected.result) - utility_of(expected, expected.result) - step.idle_penalty
        for index in range(step.first_sample, end):
            sample = state.samples[index]
            # A move matters less in a fight that is all but decided, yet should be as well chosen.
            sample.advantage = gain / math.sqrt(stakes_of(expected.result))
            sample.target.result = future.result if sample.side == side else -future.result
            sample.target.draw, sample.target.rounds = future.draw, future.rounds
        end = step.first_sample
        future.result = expected.result + state.gae_lambda * (future.result - expected.result)
        future.draw = expected.draw + state.gae_lambda * (future.draw - expected.draw)
        future.rounds = expected.rounds + state.gae_lambda * (future.rounds - expected.rounds)


@kernel
def play_rollout(state: RolloutState, observations: Floats2D, masks: Bytes2D) -> int:
    """Play until the arrays are all but full. Returns the steps played, or 0 if no new fight has a decision."""
    fight, steps, state.kept = state.fight, 0, 0
    while True:
        for _ in range(MAX_RESTARTS):
            if not fight.over:
                break
            begin_fight(state.pool, fight, _bits(state))
            state.scripted_side = _bits(state) % 2 if _uniform(state) < state.script_share else NOBODY
            state.last_mover = fight.decider
        if fight.over:
            return 0
        step, this_round = state.steps[steps], fight.round
        clear(step)
        move = _decide(state, fight, step, observations, masks)
        state.last_mover = fight.decider
        play_with_control_variate(state.look, fight, move, _bits(state), step.control_variate)
        step.rounds_begun, step.idle_penalty = (
            fight.round - this_round,
            idle_penalty(state.look, move, step.expected.result),
        )
        steps += 1
        full = state.kept + 2 > len(masks) or steps == STEPS_A_SAMPLE * len(masks)
        if fight.over or full:
            step.ended = True
            predict(state.look.network, fight, state.last_mover, step.ending)
        if full:
            compute_gae(state, steps)
            return steps


@dataclass(frozen=True)
class Rollout:
    """Valid until the next. A mask means nothing where the sample's action is NO_ACTION."""

    steps: int
    samples: NDArray[Any]
    observations: Floats2D
    masks: Bytes2D


class RolloutCollector:
    """With `endless`, its pool is a generator's, and gives way to a stream of varied fights."""

    def __init__(self, pool: Pool, settings: Refinement, seed: int, endless: bool) -> None:
        self._pool, self._settings = pool, settings
        self._stream = FightStream(pool, seed) if endless and settings.new_fights else None
        self._observations = np.empty((settings.samples, pool.observation_size), np.float32)
        self._masks = np.empty((settings.samples, pool.action_count), np.int8)
        self._samples = np.empty(settings.samples, dtype_of(Sample))
        state = self._state = new(RolloutState, script_share=settings.tactician, gae_lambda=settings.trace, noise=seed)
        state.pool, state.fight = (self._stream or pool).view, new(pool.ruleset.record, over=True)
        state.steps = records_in(np.empty(STEPS_A_SAMPLE * settings.samples, dtype_of(Step)), Step)
        state.samples, state.script = records_in(self._samples, Sample), script_or_random(pool.ruleset, "tactician")

    def collect(self, weights: Weights) -> Rollout:
        if self._stream:
            self._stream.add(self._settings.new_fights)
        ruleset, origin = self._pool.ruleset, self._pool.encounters[0].origin
        self._state.look = make_lookahead(CompiledWeights(weights).network(ruleset), ruleset, self._settings.throws)
        if not (steps := play_rollout(self._state, self._observations, self._masks)):
            raise SparringError(f"{origin}: ends before anyone has a choice, so there is nothing to learn from it.")
        return Rollout(steps, self._samples[: self._state.kept], self._observations, self._masks)

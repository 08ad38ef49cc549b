"""Self-play in machine code, with the luck taken out of its returns.

Each move that rolls dice is played with several throws, of which one stands. How much better that one
turned out than their mean is luck. It averages to nothing, so taking it away biases nothing.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sparring.agents.neural.network import CompiledWeights, Network, Verdict, features_at, judge, list_options, take_in
from sparring.agents.neural.weights import Weights
from sparring.agents.registry import agent
from sparring.agents.search import one_ply
from sparring.agents.search.one_ply import Lookahead, appraise, fuss_of, onlooker, play_averaged, stakes_of, worth_of
from sparring.envs.battle.batch import FLOAT_BYTES, Layout, Pool, begin_fight
from sparring.envs.core.action_space import action_of, write_mask
from sparring.envs.core.chance import advance, scramble
from sparring.envs.core.fight import Fight, side_of
from sparring.envs.jit.compiler import Bytes2D, Floats2D, kernel, rule
from sparring.envs.jit.memory import RecordBuffer, address_of, at, call, clear, copy_bytes, local, size_of, zero_bytes
from sparring.envs.jit.records import NOBODY, Float64, Int64, Record, dtype_of
from sparring.training.recipe import Refinement
from sparring.training.sb3.vec_env import MAX_RESTARTS, nothing_to_learn
from sparring.training.selfplay.fight_stream import Stream

FEWEST_KEPT = 0.12
"""A move that the policy was sure of teaches it little, so only this share of those is learnt from."""
ONLOOKERS_KEPT = 0.12
"""Lookahead judges a position through the eyes of whoever moved last, so some such views are learnt too."""
STEPS_A_SAMPLE = 16
NO_ACTION = -1


class Step(Record):
    """One decision. Verdicts are for the deciding side."""

    side: Int64
    expected: Verdict
    luck: Verdict
    rounds_begun: Int64
    fuss: Float64
    ended: bool
    ending: Verdict
    first_sample: Int64


class Sample(Record):
    """What is learnt from one observation."""

    side: Int64
    action: Int64
    log_prob: Float64
    weight: Float64  # Makes up for the like samples that were not kept.
    advantage: Float64
    target: Verdict


class Desk(Record):
    layout: Int64
    fight: Int64
    steps: Int64
    samples: Int64
    script: Int64
    script_share: Float64
    trace: Float64
    noise: Int64

    scripted_side: Int64
    last_mover: Int64
    kept: Int64
    look: Lookahead


@rule
def _bits(desk: Desk) -> int:
    desk.noise = advance(desk.noise)
    return scramble(desk.noise)


@rule
def _uniform(desk: Desk) -> float:
    return _bits(desk) / 2.0**63


@rule
def _step_at(desk: Desk, number: int) -> Step:
    return at(Step, desk.steps + number * size_of(Step))


@rule
def _sample_at(desk: Desk, number: int) -> Sample:
    return at(Sample, desk.samples + number * size_of(Sample))


@rule
def _draw_move(network: Network, uniform: float) -> tuple[int, float]:
    """A move by the softmax of the options' logits, and its probability."""
    options, highest, total = network.options, network.options[0].logit, 0.0
    for index in range(network.option_count):
        highest = max(highest, options[index].logit)
    for index in range(network.option_count):
        total += math.exp(options[index].logit - highest)
    index, chance = -1, 0.0
    while uniform >= 0 and index + 1 < network.option_count:
        index += 1
        chance = math.exp(options[index].logit - highest) / total
        uniform -= chance
    return options[index].move, chance


@rule
def _keep(desk: Desk, fight: Fight, viewer: int, observations: Floats2D, weight: float) -> Sample:
    """Make a sample of the observation that the network last took in."""
    network, row, sample = desk.look.network, observations[desk.kept].ctypes.data, _sample_at(desk, desk.kept)
    zero_bytes(row, observations.shape[1] * FLOAT_BYTES)
    copy_bytes(row, network.observation, features_at(network, fight.count) - network.observation)
    sample.side, sample.action, sample.weight = side_of(fight, viewer), NO_ACTION, weight
    desk.kept += 1
    return sample


@rule
def _decide(desk: Desk, fight: Fight, step: Step, observations: Floats2D, masks: Bytes2D) -> int:
    network, layout, watcher = desk.look.network, at(Layout, desk.layout), onlooker(fight, desk.last_mover)
    step.side, step.first_sample = side_of(fight, fight.decider), desk.kept
    if watcher != fight.decider and _uniform(desk) < ONLOOKERS_KEPT:
        take_in(network, fight, watcher)
        _keep(desk, fight, watcher, observations, 0.5 / ONLOOKERS_KEPT)
    take_in(network, fight, fight.decider)
    judge(network, step.expected)
    if step.side == desk.scripted_side:
        return call(desk.script, address_of(fight), 0, _bits(desk))
    list_options(network, fight)
    move, chance = _draw_move(network, _uniform(desk))
    keeping = max(1 - chance, FEWEST_KEPT)
    if _uniform(desk) < keeping:
        write_mask(fight, masks[desk.kept].ctypes.data, layout.verb_count, layout.slots)
        sample = _keep(desk, fight, fight.decider, observations, 1 / keeping)
        sample.action, sample.log_prob = action_of(fight, move, layout.slots), math.log(chance)
    return move


@rule
def _look_back(desk: Desk, steps: int) -> None:
    """Work out each sample's target and advantage, from the last step to the first."""
    future, side, end = local(Verdict), 0, desk.kept
    for number in range(steps - 1, -1, -1):
        step = _step_at(desk, number)
        if step.ended:
            copy_bytes(address_of(future), address_of(step.ending), size_of(Verdict))
        elif step.side != side:
            future.result = -future.result
        future.result -= step.luck.result
        future.draw -= step.luck.draw
        future.rounds += step.rounds_begun - step.luck.rounds
        side, expected = step.side, step.expected
        gain = worth_of(future, expected.result) - worth_of(expected, expected.result) - step.fuss
        for index in range(step.first_sample, end):
            sample = _sample_at(desk, index)
            # A move matters less in a fight that is all but decided, yet should be as well chosen.
            sample.advantage = gain / math.sqrt(stakes_of(expected.result))
            sample.target.result = future.result if sample.side == side else -future.result
            sample.target.draw, sample.target.rounds = future.draw, future.rounds
        end = step.first_sample
        future.result = expected.result + desk.trace * (future.result - expected.result)
        future.draw = expected.draw + desk.trace * (future.draw - expected.draw)
        future.rounds = expected.rounds + desk.trace * (future.rounds - expected.rounds)


@kernel
def play_rollout(desk_at: int, observations: Floats2D, masks: Bytes2D) -> int:
    """Play until the arrays are all but full. Returns the steps played, or 0 if no new fight has a decision."""
    desk = at(Desk, desk_at)
    fight, steps, desk.kept = at(Fight, desk.fight), 0, 0
    while True:
        for _ in range(MAX_RESTARTS):
            if not fight.over:
                break
            begin_fight(at(Layout, desk.layout), desk.fight, _bits(desk))
            desk.scripted_side = _bits(desk) % 2 if _uniform(desk) < desk.script_share else NOBODY
            desk.last_mover = fight.decider
        if fight.over:
            return 0
        step, this_round = _step_at(desk, steps), fight.round
        clear(step)
        move = _decide(desk, fight, step, observations, masks)
        desk.last_mover = fight.decider
        play_averaged(desk.look, fight, move, _bits(desk), step.luck)
        step.rounds_begun, step.fuss = fight.round - this_round, fuss_of(desk.look, move, step.expected.result)
        steps += 1
        full = desk.kept + 2 > len(masks) or steps == STEPS_A_SAMPLE * len(masks)
        if fight.over or full:
            step.ended = True
            appraise(desk.look, fight, desk.last_mover, step.ending)
        if full:
            _look_back(desk, steps)
            return steps


@dataclass(frozen=True)
class Rollout:
    """Valid until the next. A mask means nothing where the sample's action is NO_ACTION."""

    steps: int
    samples: NDArray[Any]
    observations: Floats2D
    masks: Bytes2D


class Study:
    """With `endless`, its pool is a generator's, and gives way to a stream of varied fights."""

    def __init__(self, pool: Pool, settings: Refinement, seed: int, endless: bool) -> None:
        self._pool, self._settings = pool, settings
        self._stream = Stream(pool, seed) if endless and settings.new_fights else None
        self._desk, self._fight = RecordBuffer(Desk), RecordBuffer(pool.ruleset.record)
        self._fight.fields["over"] = True
        self._observations = np.empty((settings.samples, pool.observation_size), np.float32)
        self._masks = np.empty((settings.samples, pool.action_count), np.int8)
        self._samples = np.empty(settings.samples, dtype_of(Sample))
        self._steps = np.empty(STEPS_A_SAMPLE * settings.samples, dtype_of(Step))
        script = agent("tactician", seed).compiled(pool.ruleset)
        assert script
        fields = self._desk.fields
        fields["layout"], fields["fight"] = (self._stream or pool).layout.address, self._fight.address
        fields["steps"], fields["samples"] = self._steps.ctypes.data, self._samples.ctypes.data
        fields["script"], fields["script_share"] = script.pick, settings.tactician
        fields["trace"], fields["noise"] = settings.trace, seed

    def rollout(self, weights: Weights) -> Rollout:
        if self._stream:
            self._stream.add(self._settings.new_fights)
        fields = self._desk.fields
        self._keep = one_ply.install(
            fields["look"], CompiledWeights(weights), self._pool.ruleset, self._settings.throws
        )
        if not (steps := play_rollout(self._desk.address, self._observations, self._masks)):
            raise nothing_to_learn(self._pool)
        return Rollout(steps, self._samples[: fields["kept"]], self._observations, self._masks)

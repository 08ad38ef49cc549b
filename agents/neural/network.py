"""The pointer network as machine code, so that it plays whole fights as a script does.

docs/policy-file.md describes the network and its weights.
"""

import math
from typing import Annotated, Any

import numpy as np

from sparring.agents.compiled import CompiledAgent
from sparring.agents.neural.layers import Layer, accumulate, aligned, apply, apply_rectified, cell, laid_out
from sparring.agents.neural.weights import LAYERS, Weights, folded
from sparring.envs.battle.agent import Player
from sparring.envs.battle.batch import FLOAT_BYTES
from sparring.envs.core.action_mask import any_in, legal_targets, open_verbs, pop_verb
from sparring.envs.core.action_space import slot_of
from sparring.envs.core.chance import advance, scramble
from sparring.envs.core.fight import MAX_FIGHTERS, Fight, has, move_of, pop, side_of, team
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.core.vocabulary import MAX_VERBS
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.memory import RecordBuffer, address_of, at, call, count, zero_bytes
from sparring.envs.jit.records import Float64, Int64, Record
from sparring.envs.jit.simd import WIDE_LANES

PRESENT, VIEWER, ALLY, ENEMY = range(4)
"""The first features of a fighter."""
GROUPS = 3
"""Fighters are pooled as the viewer, its allies and its enemies."""
DRAW_SHIFT, ROUND_SCALE = 4.0, 10.0
"""With these, raw outputs near 0 stand for a rare draw and a usual length."""


class Verdict(Record):
    """How a fight is expected to go for one side."""

    result: Float64  # From -1 to 1.
    draw: Float64
    rounds: Float64  # Still to begin.


class Option(Record):
    """A legal move, and how much the network likes it."""

    move: Int64
    logit: Float64


class Network(Record):
    observe: Int64
    temperature: Float64

    foes: Layer
    fighter: Layer
    refine: Layer
    fight: Layer
    teams: Layer
    query: Layer
    target: Layer
    verbs: Layer
    critic: Layer
    value: Layer

    # Working memory.
    observation: Int64
    mean: Int64
    outlooks: Int64  # What the enemy's side adds to a fighter's first layer: for the viewer's side, then the other.
    hidden: Int64
    codes: Int64
    pooled: Int64
    context: Int64
    asked: Int64
    logits: Int64
    option_count: Int64
    options: Annotated[list[Option], MAX_VERBS * MAX_FIGHTERS]


@rule
def features_at(network: Network, slot: int) -> int:
    return network.observation + (network.fight.inputs + slot * network.fighter.inputs) * FLOAT_BYTES


@rule
def _code_at(network: Network, slot: int) -> int:
    return network.codes + slot * network.refine.outputs * FLOAT_BYTES


@rule
def _logits_at(network: Network, slot: int) -> int:
    return network.logits + slot * network.verbs.outputs * FLOAT_BYTES


@rule
def _outlook_at(network: Network, hostile: bool) -> int:
    return network.outlooks + hostile * network.foes.outputs * FLOAT_BYTES


@rule
def _size_up_side(network: Network, fight: Fight, viewer: int, side: int) -> None:
    """Work out what a side's mean fighter adds to the codes of those who face it."""
    members = team(fight, side)
    share = 1 / max(count(members), 1)
    zero_bytes(network.mean, (network.foes.inputs + WIDE_LANES) * FLOAT_BYTES)
    while members:
        index, members = pop(members)
        accumulate(network.mean, features_at(network, slot_of(fight, viewer, index)), network.foes.inputs, share)
    apply(network.foes, network.mean, _outlook_at(network, side == side_of(fight, viewer)))


@rule
def _encode(network: Network, slot: int) -> None:
    features = features_at(network, slot)
    apply_rectified(network.fighter, features, network.hidden, _outlook_at(network, cell(features, ENEMY).value != 0))
    apply_rectified(network.refine, network.hidden, _code_at(network, slot))


@rule
def take_in(network: Network, fight: Fight, viewer: int) -> None:
    """Observe a fight, and work out the fighters' codes and the context."""
    zero_bytes(network.observation, features_at(network, fight.count) - network.observation)
    call(network.observe, address_of(fight), network.observation, viewer)
    for side in range(2):
        _size_up_side(network, fight, viewer, side)
    zero_bytes(network.pooled, network.teams.inputs * FLOAT_BYTES)
    width, standing = network.refine.outputs, fight.standing
    while standing:
        index, standing = pop(standing)
        slot = slot_of(fight, viewer, index)
        group = 0 if index == viewer else 1 if side_of(fight, index) == side_of(fight, viewer) else 2
        _encode(network, slot)
        accumulate(network.pooled + group * width * FLOAT_BYTES, _code_at(network, slot), width, 1.0)
    apply(network.fight, network.observation, network.hidden)
    apply_rectified(network.teams, network.pooled, network.context, network.hidden)


@rule
def judge(network: Network, verdict: Verdict) -> None:
    """Call `take_in` first."""
    apply_rectified(network.critic, network.context, network.hidden)
    apply(network.value, network.hidden, network.logits)
    verdict.result = math.tanh(cell(network.logits, 0).value + 0.0)
    verdict.draw = 1 / (1 + math.exp(DRAW_SHIFT - cell(network.logits, 1).value))
    verdict.rounds = ROUND_SCALE * cell(network.logits, 2).value


@rule
def list_options(network: Network, fight: Fight) -> None:
    """After `take_in` for the decider: fill `options` with every legal move."""
    apply(network.query, network.context, network.asked)
    found, scored = 0, 0
    verbs = open_verbs(fight)
    while any_in(verbs):
        verb, verbs = pop_verb(verbs)
        targets = legal_targets(fight, verb)
        while targets:
            target, targets = pop(targets)
            slot = slot_of(fight, fight.decider, target)
            if not has(scored, slot):
                if not has(fight.standing, target):
                    _encode(network, slot)
                apply_rectified(network.target, _code_at(network, slot), network.hidden, network.asked)
                apply(network.verbs, network.hidden, _logits_at(network, slot))
                scored |= 1 << slot
            option = network.options[found]
            option.move, option.logit = move_of(verb, target), cell(_logits_at(network, slot), verb).value
            found += 1
    network.option_count = found


@rule
def promote_best(network: Network, place: int) -> Option:
    """Bring the best of the options from some place onward to that place."""
    options, best = network.options, place
    for index in range(place + 1, network.option_count):
        if options[index].logit > options[best].logit:
            best = index
    first, other = options[place], options[best]
    first.move, other.move = other.move, first.move
    first.logit, other.logit = other.logit, first.logit
    return first


@rule
def shake(network: Network, first: int, temperature: float, noise: int) -> None:
    """Add Gumbel noise to the options from some place onward, so that the best is a sample of their softmax."""
    for index in range(first, network.option_count):
        noise = advance(noise)
        network.options[index].logit -= temperature * math.log(-math.log((scramble(noise) + 1) / 2.0**63.001))


@rule
def favourite(network: Network, fight: Fight) -> int:
    take_in(network, fight, fight.decider)
    list_options(network, fight)
    return promote_best(network, 0).move


@kernel
def pick_by_network(address: int, context: int, noise: int) -> int:
    fight, network = at(Fight, address), at(Network, context)
    take_in(network, fight, fight.decider)
    list_options(network, fight)
    if network.temperature:
        shake(network, 0, network.temperature, noise)
    return promote_best(network, 0).move


class CompiledWeights:
    """Weights in the ruleset's own order, laid out once for any number of Networks."""

    def __init__(self, weights: Weights) -> None:
        self._layers = {name: laid_out(*each) for name, each in folded(weights).items()}

    def install(self, fields: Any, ruleset: Ruleset) -> list[Any]:
        """Fill a Network's fields. What is returned must outlive it."""
        for name in LAYERS:
            weight, bias = self._layers[name]
            fields[name] = (*weight.shape, weight.ctypes.data, bias.ctypes.data)
        given = fields["fight"]["inputs"], fields["fighter"]["inputs"]
        assert given == (len(ruleset.fight_feature_names), len(ruleset.fighter_feature_names))
        assert fields["verbs"]["outputs"] >= len(ruleset.verb_names)
        width, widest = fields["refine"]["outputs"], max(len(bias) for _, bias in self._layers.values())
        sizes = {
            "observation": ruleset.observation_size(MAX_FIGHTERS),
            "mean": len(ruleset.fighter_feature_names),
            "outlooks": 2 * width,
            "hidden": widest,
            "codes": MAX_FIGHTERS * width,
            "pooled": GROUPS * width,
            "context": widest,
            "asked": widest,
            "logits": MAX_FIGHTERS * fields["verbs"]["outputs"],
        }
        memory = {name: aligned(np.zeros(size, np.float32)) for name, size in sizes.items()}
        for name, floats in memory.items():
            fields[name] = floats.ctypes.data
        fields["observe"] = ruleset.observe.address
        return [self, memory]


class NetworkAgent(CompiledAgent):
    """Plays weights that are in the ruleset's own order. At temperature 0 it plays the likeliest move."""

    def __init__(self, name: str, weights: Weights, temperature: float = 0.0, seed: int | None = None) -> None:
        super().__init__(name, seed)
        self.weights, self.temperature = CompiledWeights(weights), temperature

    def compiled(self, ruleset: Ruleset) -> Player:
        network = RecordBuffer(Network)
        network.fields["temperature"] = self.temperature
        return Player(
            pick_by_network.address, network.address, (network, self.weights.install(network.fields, ruleset))
        )

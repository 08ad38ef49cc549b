"""The pointer network as machine code, so that it plays whole fights as a script does.

Training meets its own snapshots this way. docs/policy-file.md describes the network and its weights.
"""

import math
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sparring.agents.compiled import CompiledAgent
from sparring.agents.layers import Layer, aligned, apply, cell, fill_layer, rectify
from sparring.envs.core.agent import Player
from sparring.envs.core.batch import FLOAT_BYTES
from sparring.envs.core.chance import advance, scramble
from sparring.envs.core.compiler import kernel, rule
from sparring.envs.core.fight import MAX_FIGHTERS, Fight, has, move_of, pop
from sparring.envs.core.legality import any_in, legal_targets, open_verbs, pop_verb
from sparring.envs.core.memory import address_of, at, call, zero_bytes
from sparring.envs.core.records import Block, Double, Record, Wide
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.core.slots import slot_of

Weights: TypeAlias = Mapping[str, NDArray[np.float32]]

PRESENT, VIEWER, ALLY, ENEMY = range(4)
"""The first features of a fighter."""
GROUPS = 3
"""Fighters are pooled as the viewer, its allies and its enemies."""


class Network(Record):
    observe: Wide
    temperature: Double

    fighter: Layer
    fight: Layer
    teams: Layer
    query: Layer
    target: Layer
    verbs: Layer

    # Working memory.
    observation: Wide
    codes: Wide
    pooled: Wide
    context: Wide
    asked: Wide
    aimed: Wide
    logits: Wide


@rule
def features_at(network: Network, slot: int) -> int:
    return network.observation + (network.fight.inputs + slot * network.fighter.inputs) * FLOAT_BYTES


@rule
def code_at(network: Network, slot: int) -> int:
    return network.codes + slot * network.fighter.outputs * FLOAT_BYTES


@rule
def logits_at(network: Network, slot: int) -> int:
    return network.logits + slot * network.verbs.outputs * FLOAT_BYTES


@rule
def group_of(features: int) -> int:
    """The pool that a fighter joins, or GROUPS for none."""
    if not cell(features, PRESENT).value:
        return GROUPS
    return 0 if cell(features, VIEWER).value else 2 if cell(features, ENEMY).value else 1


@rule
def encode(network: Network, slot: int) -> None:
    apply(network.fighter, features_at(network, slot), code_at(network, slot))
    rectify(code_at(network, slot), network.fighter.outputs)


@rule
def pool(network: Network, slot: int, group: int) -> None:
    width = network.fighter.outputs
    sums, code = network.pooled + group * width * FLOAT_BYTES, code_at(network, slot)
    for index in range(width):
        cell(sums, index).value += cell(code, index).value


@rule
def take_in(network: Network, fight: Fight, viewer: int) -> None:
    """Observe a fight, and work out the fighters' codes and the context."""
    zero_bytes(network.observation, features_at(network, fight.count) - network.observation)
    call(network.observe, address_of(fight), network.observation, viewer)
    zero_bytes(network.pooled, network.teams.inputs * FLOAT_BYTES)
    for slot in range(fight.count):
        group = group_of(features_at(network, slot))
        if group < GROUPS:
            encode(network, slot)
            pool(network, slot, group)
    apply(network.fight, network.observation, network.asked)
    apply(network.teams, network.pooled, network.context, network.asked)
    rectify(network.context, network.teams.outputs)


@rule
def score_verbs(network: Network, slot: int) -> None:
    """Work out every verb's logit against one fighter."""
    if group_of(features_at(network, slot)) == GROUPS:
        encode(network, slot)
    apply(network.target, code_at(network, slot), network.aimed, network.asked)
    rectify(network.aimed, network.target.outputs)
    apply(network.verbs, network.aimed, logits_at(network, slot))


@kernel
def pick_by_network(address: int, context: int, noise: int) -> int:
    """The move with the highest logit after Gumbel noise, which is a sample of the softmax."""
    fight, network = at(Fight, address), at(Network, context)
    take_in(network, fight, fight.decider)
    apply(network.query, network.context, network.asked)
    best, highest, scored = -1, 0.0, 0
    verbs = open_verbs(fight)
    while any_in(verbs):
        verb, verbs = pop_verb(verbs)
        targets = legal_targets(fight, verb)
        while targets:
            target, targets = pop(targets)
            slot = slot_of(fight, fight.decider, target)
            if not has(scored, slot):
                score_verbs(network, slot)
                scored |= 1 << slot
            logit = cell(logits_at(network, slot), verb).value + 0.0
            if network.temperature:
                noise = advance(noise)
                logit -= network.temperature * math.log(-math.log(scramble(noise) / 2.0**63))
            if best < 0 or logit > highest:
                best, highest = move_of(verb, target), logit
    return best


class NetworkAgent(CompiledAgent):
    """Plays weights that are in the ruleset's own order. At temperature 0 it plays the likeliest move."""

    def __init__(self, name: str, weights: Weights, temperature: float = 0.0, seed: int | None = None) -> None:
        super().__init__(name, seed)
        self.weights, self.temperature = weights, temperature

    def compiled(self, ruleset: Ruleset) -> Player:
        network = Block(Network)
        fields, keep = network.fields, list[Any]([network])
        fields["observe"], fields["temperature"] = ruleset.observe.address, self.temperature
        for name in ("fighter", "fight", "teams", "query", "target", "verbs"):
            keep += fill_layer(fields[name], *self._folded(name))
        given = fields["fight"]["inputs"], fields["fighter"]["inputs"], len(self.weights["verbs.bias"])
        assert given == (len(ruleset.fight_feature_names), len(ruleset.fighter_feature_names), len(ruleset.verb_names))
        width, context = fields["fighter"]["outputs"], fields["teams"]["outputs"]
        sizes = {
            "observation": ruleset.observation_size(MAX_FIGHTERS),
            "codes": MAX_FIGHTERS * width,
            "pooled": GROUPS * width,
            "context": context,
            "asked": max(context, width),
            "aimed": width,
            "logits": MAX_FIGHTERS * fields["verbs"]["outputs"],
        }
        for name, size in sizes.items():
            keep.append(aligned(np.zeros(size)))
            fields[name] = keep[-1].ctypes.data
        return Player(pick_by_network.address, network.address, keep)

    def _folded(self, layer: str) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """A layer's weight and bias, with the standardising of its inputs folded in."""
        weight = self.weights[f"{layer}.weight"]
        bias = self.weights.get(f"{layer}.bias", np.zeros(len(weight), np.float32))
        if f"{layer}.scale" in self.weights:
            weight = weight * self.weights[f"{layer}.scale"]
            bias = bias - (weight * self.weights[f"{layer}.mean"]).sum(axis=1)
        return weight, bias

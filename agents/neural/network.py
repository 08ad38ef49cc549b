"""The pointer network as machine code, so that it plays whole fights as a script does.

docs/policy-file.md describes the network and its weights.
"""

import math
from typing import Annotated, Any

import numpy as np

from sparring.agents.compiled import CompiledAgent
from sparring.agents.neural.items import items_of
from sparring.agents.neural.layers import Layer, accumulate, aligned, dense_layer, linear, linear_relu
from sparring.agents.neural.weights import Weights, folded
from sparring.envs.battle.agent import Player, player_of
from sparring.envs.core.action_mask import NO_MOVE, next_move
from sparring.envs.core.action_space import slot_of
from sparring.envs.core.chance import advance, scramble
from sparring.envs.core.fight import MAX_FIGHTERS, MOVE_STRIDE, Fight, Observe, has, pop, side_of, team
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.core.vocabulary import MAX_VERBS
from sparring.envs.jit.bits import count
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.interpreter import Ptr
from sparring.envs.jit.memory import new, pointer, zero_items
from sparring.envs.jit.records import Float64, Int64, Record, Ref
from sparring.envs.jit.simd import WIDE_LANES

PRESENT, VIEWER, ALLY, ENEMY = range(4)
"""The first features of a fighter."""
GROUPS = 3
"""Fighters are pooled as the viewer, its allies and its enemies."""
DRAW_SHIFT, ROUND_SCALE = 4.0, 10.0
"""With these, raw outputs near 0 stand for a rare draw and a usual length."""


class ValueOutput(Record):
    """How a fight is expected to go for one side."""

    result: Float64  # From -1 to 1.
    draw: Float64
    rounds: Float64  # Still to begin.


class ScoredMove(Record):
    move: Int64
    logit: Float64


class Network(Record):
    """The layers, which any number of Networks share, and one thread's working memory."""

    observe: Observe
    temperature: Float64

    foes: Ref[Layer]
    fighter: Ref[Layer]
    refine: Ref[Layer]
    fight: Ref[Layer]
    teams: Ref[Layer]
    query: Ref[Layer]
    target: Ref[Layer]
    verbs: Ref[Layer]
    critic: Ref[Layer]
    value: Ref[Layer]

    first_links: Ptr[Int64]  # For each verb, and one more: where its links begin.
    columns: Ptr[Int64]  # These two are the links, as in `Items`. The outputs follow the verbs' own.
    outputs: Ptr[Int64]

    observation: Ptr[float]
    mean: Ptr[float]
    foe_terms: Ptr[float]  # What the other side adds to a fighter's first layer: for the viewer's side, then its foes.
    hidden: Ptr[float]
    embeddings: Ptr[float]
    pooled: Ptr[float]
    context: Ptr[float]
    queries: Ptr[float]
    logits: Ptr[float]
    move_count: Int64
    moves: Annotated[list[ScoredMove], MAX_VERBS * MAX_FIGHTERS]


@rule
def observation_size(network: Network, slots: int) -> int:
    return network.fight.inputs + slots * network.fighter.inputs


@rule
def features_of(network: Network, slot: int) -> Ptr[float]:
    return network.observation + observation_size(network, slot)


@rule
def _embedding_of(network: Network, slot: int) -> Ptr[float]:
    return network.embeddings + slot * network.refine.outputs


@rule
def _foe_term(network: Network, hostile: bool) -> Ptr[float]:
    return network.foe_terms + hostile * network.foes.outputs


@rule
def _embed_side(network: Network, fight: Fight, viewer: int, side: int) -> None:
    """Work out what a side's mean fighter adds to the embeddings of those who face it."""
    members, foes = team(fight, side), network.foes
    share = 1 / max(count(members), 1)
    zero_items(network.mean, foes.inputs + WIDE_LANES)
    while members:
        index, members = pop(members)
        accumulate(network.mean, features_of(network, slot_of(fight, viewer, index)), foes.inputs, share)
    linear(foes, network.mean, _foe_term(network, side == side_of(fight, viewer)), foes.biases)


@rule
def _embed_fighter(network: Network, slot: int) -> None:
    features = features_of(network, slot)
    linear_relu(network.fighter, features, network.hidden, _foe_term(network, features[ENEMY] != 0))
    linear_relu(network.refine, network.hidden, _embedding_of(network, slot), network.refine.biases)


@rule
def encode(network: Network, fight: Fight, viewer: int) -> None:
    """Observe a fight, and work out the fighters' embeddings and the context."""
    zero_items(network.observation, observation_size(network, fight.count))
    network.observe(fight, network.observation, viewer)
    for side in range(2):
        _embed_side(network, fight, viewer, side)
    zero_items(network.pooled, network.teams.inputs)
    width, standing = network.refine.outputs, fight.standing
    while standing:
        index, standing = pop(standing)
        slot = slot_of(fight, viewer, index)
        group = 0 if index == viewer else 1 if side_of(fight, index) == side_of(fight, viewer) else 2
        _embed_fighter(network, slot)
        accumulate(network.pooled + group * width, _embedding_of(network, slot), width, 1.0)
    linear(network.fight, network.observation, network.hidden, network.fight.biases)
    linear_relu(network.teams, network.pooled, network.context, network.hidden)


@rule
def value_head(network: Network, out: ValueOutput) -> None:
    """Call `encode` first."""
    linear_relu(network.critic, network.context, network.hidden, network.critic.biases)
    linear(network.value, network.hidden, network.logits, network.value.biases)
    out.result = math.tanh(network.logits[0] + 0.0)
    out.draw = 1 / (1 + math.exp(DRAW_SHIFT - network.logits[1]))
    out.rounds = ROUND_SCALE * network.logits[2]


@rule
def policy_head(network: Network, fight: Fight) -> None:
    """After `encode` for the decider: fill `moves` with every legal move."""
    linear(network.query, network.context, network.queries, network.query.biases)
    found, scored, move = 0, 0, next_move(fight, NO_MOVE)
    while move != NO_MOVE:
        verb, target = divmod(move, MOVE_STRIDE)
        slot = slot_of(fight, fight.decider, target)
        logits = network.logits + slot * network.verbs.outputs
        if not has(scored, slot):
            if not has(fight.standing, target):
                _embed_fighter(network, slot)
            linear_relu(network.target, _embedding_of(network, slot), network.hidden, network.queries)
            linear(network.verbs, network.hidden, logits, network.verbs.biases)
            scored |= 1 << slot
        logit = logits[verb]
        for link in range(network.first_links[verb], network.first_links[verb + 1]):
            logit += logits[network.outputs[link]] * network.observation[network.columns[link]]
        network.moves[found].move, network.moves[found].logit = move, logit
        found, move = found + 1, next_move(fight, move)
    network.move_count = found


@rule
def promote_best(network: Network, place: int) -> ScoredMove:
    """Bring the best of the moves from some place onward to that place."""
    moves, best = network.moves, place
    for index in range(place + 1, network.move_count):
        if moves[index].logit > moves[best].logit:
            best = index
    first, other = moves[place], moves[best]
    first.move, other.move = other.move, first.move
    first.logit, other.logit = other.logit, first.logit
    return first


@rule
def add_gumbel_noise(network: Network, noise: int) -> None:
    """After this, the best move is a sample of their softmax."""
    for index in range(network.move_count):
        noise = advance(noise)
        network.moves[index].logit -= network.temperature * math.log(-math.log((scramble(noise) + 1) / 2.0**63.001))


@rule
def greedy_action(network: Network, fight: Fight) -> int:
    encode(network, fight, fight.decider)
    policy_head(network, fight)
    return promote_best(network, 0).move


@kernel
def pick_by_network(fight: Fight, network: Network, noise: int) -> int:
    encode(network, fight, fight.decider)
    policy_head(network, fight)
    if network.temperature:
        add_gumbel_noise(network, noise)
    return promote_best(network, 0).move


class CompiledWeights:
    """Weights in the ruleset's own order, laid out once for any number of Networks."""

    def __init__(self, weights: Weights) -> None:
        self._weights, self._layers = weights, {name: dense_layer(*each) for name, each in folded(weights).items()}

    def __reduce__(self) -> tuple[Any, ...]:
        return CompiledWeights, (self._weights,)

    def install(self, network: Network) -> None:
        """In place of other weights of the same shapes."""
        for name, layer in self._layers.items():
            setattr(network, name, layer)

    def network(self, ruleset: Ruleset) -> Network:
        network = new(Network, observe=ruleset.observe, **self._layers)
        assert observation_size(network, MAX_FIGHTERS) == ruleset.observation_size(MAX_FIGHTERS)
        verbs, items = len(ruleset.verb_names), items_of(ruleset.verb_names, ruleset.fight_feature_names)
        assert network.verbs.outputs >= verbs + len(items.names)
        network.first_links = pointer(np.searchsorted(items.verbs, np.arange(verbs + 1)))
        network.columns, network.outputs = pointer(items.columns.copy()), pointer(items.outputs + verbs)
        width, widest = network.refine.outputs, max(layer.outputs for layer in self._layers.values())
        sizes = {
            "observation": ruleset.observation_size(MAX_FIGHTERS),
            "mean": network.fighter.inputs,
            "foe_terms": 2 * width,
            "hidden": widest,
            "embeddings": MAX_FIGHTERS * width,
            "pooled": GROUPS * width,
            "context": widest,
            "queries": widest,
            "logits": MAX_FIGHTERS * network.verbs.outputs,
        }
        for name, size in sizes.items():
            setattr(network, name, aligned(np.zeros(size, np.float32)))
        return network


class NetworkAgent(CompiledAgent):
    """Plays weights that are in the ruleset's own order. At temperature 0 it plays the likeliest move."""

    def __init__(self, name: str, weights: Weights, temperature: float = 0.0, seed: int | None = None) -> None:
        super().__init__(name, seed)
        self.weights, self.temperature = CompiledWeights(weights), temperature

    def compiled(self, ruleset: Ruleset) -> Player:
        network = self.weights.network(ruleset)
        network.temperature = self.temperature
        return player_of(pick_by_network, network)

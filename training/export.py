"""Writes a network as a policy file, and checks that the file answers as torch does.

The graph is written out here, not traced: that takes milliseconds, keeps the weights under their
own names, and leaves nothing of this machine in the file.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnx.parser
import torch
from torch import Tensor

from sparring.agents.neural.onnx_agent import PolicyAgent
from sparring.agents.neural.policy_file import OPSET, PolicySpec
from sparring.agents.neural.weights import Weights
from sparring.envs.core.errors import SparringError
from sparring.envs.encounters.io.files import write_atomically
from sparring.envs.jit.arrays import Bytes2D, Floats2D
from sparring.training.network import PointerNetwork

TOLERANCE = 1e-3

HEADER = f'<ir_version: 8, opset_import: ["" : {OPSET}], producer_name: "sparring">'
GRAPH = """
policy (float[batch, features] observation, int8[batch, actions] mask)
    => (float[batch, actions] probabilities, float[batch] value)
<
    int64[1] start = {0}, int64[1] end = {2147483647}, int64[1] second = {1},
    int64[1] present_at = {0}, int64[1] viewer_at = {1}, int64[1] enemy_at = {3},
    float one = {1.0}, float never = {-1000000000.0}
>
{
    fight_in = Slice(observation, start, fight_size, second)
    fighters_flat = Slice(observation, fight_size, end, second)
    slots_in = Reshape(fighters_flat, fighters_shape)
    present = Gather<axis = 2>(slots_in, present_at)
    fighters_in = Mul(slots_in, present)

    viewer = Gather<axis = 2>(fighters_in, viewer_at)
    enemy = Gather<axis = 2>(fighters_in, enemy_at)
    friend = Sub(one, enemy)
    ally = Sub(friend, viewer)

    sides = Concat<axis = 2>(friend, enemy)
    members_by_side = Transpose<perm = [0, 2, 1]>(sides)
    side_sums = MatMul(members_by_side, fighters_in)
    side_counts = Gather<axis = 2>(side_sums, present_at)
    side_sizes = Max(side_counts, one)
    side_means = Div(side_sums, side_sizes)
    foes_centred = Sub(side_means, "foes.mean")
    foes = Mul(foes_centred, "foes.scale")
    foes_matrix = Transpose("foes.weight")
    foe_terms_product = MatMul(foes, foes_matrix)
    foe_terms_by_side = Add(foe_terms_product, "foes.bias")
    facing = Concat<axis = 2>(enemy, friend)
    foe_terms = MatMul(facing, foe_terms_by_side)

    fighters_centred = Sub(fighters_in, "fighter.mean")
    fighters = Mul(fighters_centred, "fighter.scale")
    fighter_matrix = Transpose("fighter.weight")
    first_product = MatMul(fighters, fighter_matrix)
    first_sum = Sum(first_product, "fighter.bias", foe_terms)
    first = Relu(first_sum)
    refine_matrix = Transpose("refine.weight")
    embeddings_product = MatMul(first, refine_matrix)
    embeddings_sum = Add(embeddings_product, "refine.bias")
    embeddings = Relu(embeddings_sum)

    roles = Concat<axis = 2>(viewer, ally, enemy)
    membership = Mul(roles, present)
    members_by_group = Transpose<perm = [0, 2, 1]>(membership)
    pooled_by_group = MatMul(members_by_group, embeddings)
    pooled = Flatten(pooled_by_group)

    fight_centred = Sub(fight_in, "fight.mean")
    fight = Mul(fight_centred, "fight.scale")
    fight_sum = Gemm<transB = 1>(fight, "fight.weight", "fight.bias")
    context_sum = Gemm<transB = 1>(pooled, "teams.weight", fight_sum)
    context = Relu(context_sum)

    query_flat = Gemm<transB = 1>(context, "query.weight", "query.bias")
    query = Unsqueeze(query_flat, second)
    target_matrix = Transpose("target.weight")
    targets = MatMul(embeddings, target_matrix)
    aimed_sum = Add(targets, query)
    aimed = Relu(aimed_sum)
    verb_matrix = Transpose("verbs.weight")
    logits_product = MatMul(aimed, verb_matrix)
    verb_logits = Add(logits_product, "verbs.bias")
    logits_by_slot = Identity(verb_logits)
    logits_by_verb = Transpose<perm = [0, 2, 1]>(logits_by_slot)
    logits = Flatten(logits_by_verb)
    legal = Cast<to = 1>(mask)
    illegal = Sub(one, legal)
    penalties = Mul(illegal, never)
    legal_logits = Add(logits, penalties)
    probabilities = Softmax(legal_logits)

    critic_sum = Gemm<transB = 1>(context, "critic.weight", "critic.bias")
    critic = Relu(critic_sum)
    value_outputs = Gemm<transB = 1>(critic, "value.weight", "value.bias")
    value_sum = Gather<axis = 1>(value_outputs, start)
    value_column = Tanh(value_sum)
    value = Squeeze(value_column, second)
}
"""
WITH_ITEMS = """
    item_matrix = Transpose("items.weight")
    factors_product = MatMul(aimed, item_matrix)
    factors = Add(factors_product, "items.bias")
    fight_padded = Pad(fight_in, item_padding)
    item_features = Gather<axis = 1>(fight_padded, item_columns)
    item_logits = MatMul(factors, item_features)
    logits_by_slot = Add(verb_logits, item_logits)
"""


def pointer_model(weights: Weights, spec: PolicySpec) -> onnx.ModelProto:
    items = spec.items
    graph = GRAPH.replace("logits_by_slot = Identity(verb_logits)", WITH_ITEMS) if items.names else GRAPH
    model = onnx.parser.parse_model(HEADER + graph)
    shapes: dict[str, Any] = {
        "fight_size": np.array([len(spec.fight_features)], np.int64),
        "fighters_shape": np.array([0, -1, len(spec.fighter_features)], np.int64),
    }
    if items.names:  # For each output and verb, the feature that it weighs, or the 0 that pads them.
        columns = np.full((len(items.names), len(spec.verbs)), len(spec.fight_features), np.int32)
        columns[items.outputs, items.verbs] = items.columns
        shapes |= {"item_columns": columns, "item_padding": np.array([0, 0, 0, 1], np.int64)}
    model.graph.initializer.extend(onnx.numpy_helper.from_array(array, name) for name, array in shapes.items())
    model.graph.initializer.extend(onnx.numpy_helper.from_array(array, name) for name, array in weights.items())
    return model


def policy_bytes(model: onnx.ModelProto, spec: PolicySpec, about: Mapping[str, Any]) -> bytes:
    onnx.helper.set_model_props(model, spec.properties() | {"sparring.training": json.dumps(about)})
    onnx.checker.check_model(model)
    return model.SerializeToString()


def write_checked(
    model: onnx.ModelProto,
    spec: PolicySpec,
    about: Mapping[str, Any],
    path: Path,
    positions: tuple[Floats2D, Bytes2D],
    expected: tuple[Tensor, Tensor],
) -> None:
    """Write the file, if it gives the expected probabilities and values in these positions."""
    policy = PolicyAgent(path, policy_bytes(model, spec, about))
    for answer, wanted in zip(policy.run(*positions), expected, strict=True):
        if not np.abs(answer - wanted.cpu().numpy().reshape(answer.shape)).max() <= TOLERANCE:
            raise SparringError(f"{path}: not written, because ONNX Runtime and torch disagree on this network.")
    write_atomically(path, policy.content)


def export(
    network: PointerNetwork, path: Path, observations: Floats2D, masks: Bytes2D, about: Mapping[str, Any]
) -> None:
    with torch.no_grad():
        distribution, values = network(torch.as_tensor(observations, device=network.value.weight.device), masks)
    model = pointer_model(network.weights(), network.spec)
    expected = distribution.probabilities(masks.shape[1]), values.tanh()
    write_checked(model, network.spec, about, path, (observations, masks), expected)

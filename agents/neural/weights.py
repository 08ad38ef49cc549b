"""The pointer network's weights, by name: their shapes, and reading them out of a policy file."""

from collections.abc import Mapping
from typing import TypeAlias

import numpy as np
import onnx
from google.protobuf.message import DecodeError
from numpy.typing import NDArray

from sparring.agents.neural.policy_file import ABSENT, NORMALIZER, PolicySpec, positions
from sparring.envs.core.errors import InvalidFile
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.simd import LANES

Array: TypeAlias = NDArray[np.float32]
Weights: TypeAlias = Mapping[str, Array]

LAYERS = ("foes", "fighter", "refine", "fight", "teams", "query", "target", "verbs", "critic", "value")
INPUT_LAYERS = {"foes": "fighter_features", "fighter": "fighter_features", "fight": "fight_features"}
UNBIASED = ("teams", "target")

NAMED_AXES = {
    **{f"{layer}.weight": (names, 1) for layer, names in INPUT_LAYERS.items()},
    **{f"{layer}.{part}": (names, 0) for layer, names in INPUT_LAYERS.items() for part in ("mean", "scale")},
    "verbs.weight": ("verbs", 0),
    "verbs.bias": ("verbs", 0),
    "items.weight": ("item_features", 0),
    "items.bias": ("item_features", 0),
}
"""The weights that have an entry for each name in one of the spec's lists, and along which axis."""


def shapes_of(spec: PolicySpec, width: int) -> dict[str, tuple[int, ...]]:
    fighter, fight = len(spec.fighter_features), len(spec.fight_features)
    layers = {
        "foes": (width, fighter),
        "fighter": (width, fighter),
        "refine": (width, width),
        "fight": (2 * width, fight),
        "teams": (2 * width, 3 * width),
        "query": (2 * width, 2 * width),
        "target": (2 * width, width),
        "verbs": (len(spec.verbs), 2 * width),
        "critic": (width, 2 * width),
        "value": (3, width),
    }
    if spec.item_features:
        layers["items"] = len(spec.item_features), 2 * width
    shapes: dict[str, tuple[int, ...]] = {f"{name}.weight": shape for name, shape in layers.items()}
    shapes |= {f"{name}.bias": shape[:1] for name, shape in layers.items() if name not in UNBIASED}
    return shapes | {f"{name}.{part}": layers[name][1:] for name in INPUT_LAYERS for part in ("mean", "scale")}


def width_of(weights: Weights) -> int:
    return len(weights["refine.bias"])


def adapted(weights: Weights, old: PolicySpec, new: PolicySpec) -> Weights:
    """Weights for other lists of names. A new feature has no effect yet, and a new verb a logit of 0."""
    result = {name: array for name, array in weights.items() if new.item_features or not name.startswith("items.")}
    for part in ("weight", "bias") if new.item_features and "items.bias" not in weights else ():
        if (like := weights.get(f"verbs.{part}")) is not None:
            result[f"items.{part}"] = np.zeros((len(new.item_features), *like.shape[1:]), np.float32)
    for name in weights.keys() & result.keys() & NAMED_AXES.keys():
        field, axis = NAMED_AXES[name]
        sources = positions(getattr(new, field), getattr(old, field))
        result[name] = weights[name].take(sources, axis)
        result[name].swapaxes(0, axis)[sources == ABSENT] = 1 if name.endswith(".scale") else 0
    return result


def folded(weights: Weights) -> dict[str, tuple[Array, Array]]:
    """Each layer's weight and bias, with the standardising of its inputs folded in."""
    layers = {}
    for name in LAYERS:
        weight = weights[f"{name}.weight"]
        bias = weights.get(f"{name}.bias", np.zeros(len(weight), np.float32))
        if name in INPUT_LAYERS:
            weight = weight * weights[f"{name}.scale"]
            bias = bias - (weight * weights[f"{name}.mean"]).sum(axis=1)
        layers[name] = weight, bias
    # A fighter's first layer is summed from what `foes` gives, so that must hold both biases.
    layers["foes"] = layers["foes"][0], layers["foes"][1] + layers["fighter"][1]
    if "items.bias" in weights:  # It reads what `verbs` does, so the two are run as one.
        weight, bias = layers["verbs"]
        layers["verbs"] = np.concatenate([weight, weights["items.weight"]]), np.append(bias, weights["items.bias"])
    return layers


def weights_in(content: bytes, ruleset: Ruleset) -> Weights:
    """The weights of a pointer network's policy file, in the ruleset's order."""
    try:
        model = onnx.load_model_from_string(content)
        spec = PolicySpec.from_properties({entry.key: entry.value for entry in model.metadata_props})
        spec.check_fits(ruleset)
        # Only raw bytes are read, since a tensor may otherwise name another file to open.
        raw = {
            tensor.name: np.frombuffer(tensor.raw_data, "<f4")
            for tensor in model.graph.initializer
            if tensor.data_type == onnx.TensorProto.FLOAT
        }
        if f"{NORMALIZER}.mean" in raw:
            raise InvalidFile("normalises its observations, so it can only be played as it is. Use norm_obs=False.")
        width = len(raw["refine.bias"])
        shapes = shapes_of(spec, width)
        wanted = [name for name in shapes if "items.bias" in raw or not name.startswith("items.")]
        weights = {name: raw[name].reshape(shapes[name]) for name in wanted}
        if width and width % LANES == 0 and all(np.isfinite(array).all() for array in weights.values()):
            return adapted(weights, spec, PolicySpec.of(ruleset))
    except (DecodeError, KeyError, ValueError):
        pass
    raise InvalidFile("is damaged, or does not hold the network that `sparring train` and PointerPolicy make.")

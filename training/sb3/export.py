"""`export_policy`: from a model of the user's own to a policy file."""

import copy
import io
import os
import warnings
from pathlib import Path
from typing import Literal

import numpy as np
import onnx
import torch
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.base_class import BaseAlgorithm
from stable_baselines3.common.policies import ActorCriticPolicy
from stable_baselines3.common.vec_env import VecNormalize
from torch import Tensor, nn

from sparring.agents.neural.policy_file import INPUTS, NORMALIZER, OPSET, OUTPUTS, PolicySpec
from sparring.agents.registry import is_policy
from sparring.envs.battle.batch import Pool
from sparring.envs.battle.sources import load_encounter, shipped_encounters
from sparring.envs.core.errors import SparringError
from sparring.envs.core.ruleset import ROLES
from sparring.envs.core.versions import PinnedSpaces
from sparring.envs.jit.arrays import Bytes2D, Floats2D
from sparring.envs.rl.episodes import Episodes
from sparring.envs.rl.views import FEATURE_LIMIT
from sparring.training.distribution import NEVER
from sparring.training.export import pointer_model, write_checked
from sparring.training.sb3.policy import PointerPolicy
from sparring.training.sb3.spaces import matching_spaces

CHECKED_FIGHTS, CHECKED_STEPS = 16, 16


def export_policy(
    model: BaseAlgorithm,
    path: str | os.PathLike[str],
    *,
    normalize: VecNormalize | Literal[False] | None = None,
    ruleset: str | None = None,
) -> Path:
    """Write a PointerPolicy or an MlpPolicy as a policy file, in place of any that is there.

    If the model's env has a VecNormalize, that goes into the file. `normalize` names another, or says there is none.
    """
    policy, path = getattr(model, "policy", None), Path(path)
    if not isinstance(policy, MaskableActorCriticPolicy | ActorCriticPolicy):
        raise SparringError(f"export_policy takes a MaskablePPO, PPO or A2C model, not {type(model).__name__}.")
    if not is_policy(os.fspath(path)):
        raise SparringError(f"{path}: a policy file's name ends in .onnx.")
    spaces, normalizer = _spaces_of(model, ruleset), _normalizer_of(model, normalize)
    observations, masks = _positions(spaces)
    seen = torch.as_tensor(normalizer.normalize_obs(observations) if normalizer else observations, device=policy.device)
    policy.set_training_mode(False)
    with torch.no_grad():
        if isinstance(policy, PointerPolicy):
            graph = pointer_model(policy.network.weights(), PolicySpec.of(spaces))
            distribution, values = policy.network(seen, masks)
            expected = distribution.probabilities(spaces.action_count), values.tanh()
        else:
            graph = _traced(policy, observations, masks)
            logits = policy.get_distribution(seen).distribution.logits.cpu()  # type: ignore[union-attr]
            expected = _masked_softmax(logits, torch.as_tensor(masks)), policy.predict_values(seen).clamp(-1, 1)
    if normalizer:
        _prepend(normalizer, graph, spaces, keep_roles=isinstance(policy, PointerPolicy))
    about = {"algorithm": type(model).__name__, "policy": type(policy).__name__, "steps": model.num_timesteps}
    write_checked(graph, PolicySpec.of(spaces), about, path, (observations, masks), expected)
    return path


def _spaces_of(model: BaseAlgorithm, ruleset: str | None) -> PinnedSpaces:
    found = matching_spaces(model.observation_space, model.action_space, ruleset)
    if len(names := sorted({spaces.ruleset.name for spaces in found})) > 1:
        raise SparringError(f"This model's spaces fit {' and '.join(names)} alike. Say which, with ruleset=.")
    if (model.observation_space.high != FEATURE_LIMIT).any():  # type: ignore[attr-defined]
        raise SparringError(
            "A wrapper has changed this model's observation space, and a policy file would not repeat what it does. "
            "Train without it, or with VecNormalize in its place."
        )
    return found[0]


def _normalizer_of(model: BaseAlgorithm, given: VecNormalize | Literal[False] | None) -> VecNormalize | None:
    normalizer = model.get_vec_normalize_env() if given is None else given
    if normalizer is None and model._last_original_obs is not None:
        raise SparringError(
            "This model was trained with VecNormalize, whose statistics are not saved with it. "
            "Pass that as normalize=, or normalize=False if it left the observations alone."
        )
    if normalizer and normalizer.observation_space.shape != model.observation_space.shape:
        raise SparringError("normalize= is a VecNormalize for other spaces than this model's. Pass its own.")
    return normalizer if normalizer and normalizer.norm_obs else None


def _positions(spaces: PinnedSpaces) -> tuple[Floats2D, Bytes2D]:
    """From random play in the shipped encounters that fit."""
    shipped = map(load_encounter, shipped_encounters([spaces.ruleset.name]))
    pool = Pool([encounter for encounter in shipped if len(encounter.ids) <= spaces.slots], spaces.slots)
    episodes, random = Episodes(pool, CHECKED_FIGHTS, [], version=spaces.version), np.random.default_rng(0)
    views = [episodes.reset(range(CHECKED_FIGHTS))]
    for _ in range(CHECKED_STEPS):
        masks = views[-1][1].reshape(CHECKED_FIGHTS, -1)
        episodes.set_actions((masks * (1 + random.random(masks.shape))).argmax(1))
        views.append(episodes.step())
        episodes.reset_finished(*views[-1])
    observations, masks = map(np.concatenate, zip(*views, strict=True))
    return observations.reshape(-1, spaces.observation_size), masks.reshape(-1, spaces.action_count)


def _masked_softmax(logits: Tensor, mask: Tensor) -> Tensor:
    return (logits + NEVER * (1 - mask.float())).softmax(1)


class _ActorCritic(nn.Module):
    """A copy of a policy's layers, with a policy file's inputs and outputs."""

    def __init__(self, policy: MaskableActorCriticPolicy | ActorCriticPolicy) -> None:
        super().__init__()
        layers = policy.pi_features_extractor, policy.vf_features_extractor, policy.mlp_extractor
        self.actor_features, self.critic_features, self.mlp = copy.deepcopy(layers)
        self.action_net, self.value_net = copy.deepcopy((policy.action_net, policy.value_net))

    def forward(self, observation: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        logits = self.action_net(self.mlp.forward_actor(self.actor_features(observation)))
        value = self.value_net(self.mlp.forward_critic(self.critic_features(observation)))
        return _masked_softmax(logits, mask), value[:, 0].clamp(-1, 1)


def _traced(policy: MaskableActorCriticPolicy | ActorCriticPolicy, *inputs: Floats2D | Bytes2D) -> onnx.ModelProto:
    file = io.BytesIO()
    # The newer exporter needs another package, and writes this machine's paths into the file.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            _ActorCritic(policy).cpu(),
            tuple(map(torch.as_tensor, inputs)),
            file,  # type: ignore[arg-type]
            input_names=INPUTS,
            output_names=OUTPUTS,
            dynamic_axes={name: {0: "batch"} for name in (*INPUTS, *OUTPUTS)},
            opset_version=OPSET,
            dynamo=False,
        )
    return onnx.load_model_from_string(file.getvalue())


def _prepend(normalizer: VecNormalize, model: onnx.ModelProto, spaces: PinnedSpaces, keep_roles: bool) -> None:
    """Have a graph normalise its observation. The statistics are each slot's own, so its size is then fixed."""
    mean, variance = normalizer.obs_rms.mean.copy(), normalizer.obs_rms.var  # type: ignore[attr-defined]
    scale, graph, clip = 1 / np.sqrt(variance + normalizer.epsilon), model.graph, normalizer.clip_obs
    for array, neutral in ((mean, 0), (scale, 1)) if keep_roles else ():
        array[len(spaces.fight_feature_names) :].reshape(spaces.slots, -1)[:, : len(ROLES)] = neutral
    for name, value in {"mean": mean, "scale": scale, "least": -clip, "most": clip}.items():
        graph.initializer.append(onnx.numpy_helper.from_array(np.asarray(value, np.float32), f"{NORMALIZER}.{name}"))
    for node in graph.node:
        node.input[:] = ["normalized" if name == "observation" else name for name in node.input]
    first_nodes = [
        onnx.helper.make_node("Sub", ["observation", f"{NORMALIZER}.mean"], ["centred"]),
        onnx.helper.make_node("Mul", ["centred", f"{NORMALIZER}.scale"], ["scaled"]),
        onnx.helper.make_node("Clip", ["scaled", f"{NORMALIZER}.least", f"{NORMALIZER}.most"], ["normalized"]),
    ]
    for place, node in enumerate(first_nodes):
        graph.node.insert(place, node)
    for given, size in zip(graph.input, (spaces.observation_size, spaces.action_count), strict=True):
        given.type.tensor_type.shape.dim[1].dim_value = size

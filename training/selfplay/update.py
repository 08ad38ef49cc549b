"""The refinement stage: PPO's objective, on the samples of compiled self-play."""

import os

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor
from torch.nn import functional

from sparring.agents.neural.network import DRAW_SHIFT, ROUND_SCALE
from sparring.envs.jit.arrays import Integers
from sparring.training.network import PointerNetwork
from sparring.training.recipe import Refinement
from sparring.training.selfplay.rollouts import NO_ACTION, Rollout, RolloutCollector

CLIP_RANGE = 0.2
LEAST_ENTROPY = 0.2
"""The share of the entropy bonus that is left when the learning rate has fallen to 0."""
ROUNDS_WEIGHT = 0.1
MAX_GRAD_NORM = 1.0

# Torch keeps a bfloat16 kernel for each shape that it meets, and no two batches have the same shape.
for _cache in ("LRU_CACHE_CAPACITY", "ONEDNN_PRIMITIVE_CACHE_CAPACITY"):
    os.environ.setdefault(_cache, "64")


class Refiner:
    """Its optimizers hold only a few batches' momentum, so a checkpoint does without them."""

    def __init__(self, collector: RolloutCollector, network: PointerNetwork, settings: Refinement, seed: int) -> None:
        self._collector, self._network, self._settings = collector, network, settings
        self._random, self._device = np.random.default_rng(seed), network.value.weight.device
        self._has_bfloat16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))  # Emulated, it would be slower.
        named = dict(network.named_parameters())
        inner = [name for name, each in named.items() if each.ndim == 2 and not name.startswith(("verbs", "value"))]
        self._optimizers = (
            torch.optim.Muon(
                [named.pop(name) for name in inner], weight_decay=0.02, momentum=0.9, adjust_lr_fn="match_rms_adamw"
            ),
            torch.optim.Adam(named.values(), betas=(0.9, 0.99), fused=True),
        )

    def learn(self, lr_scale: float) -> tuple[int, dict[str, float]]:
        """Play one rollout and learn from it, at a share of the learning rate. Returns its steps, and some measures."""
        rollout, settings = self._collector.collect(self._network.weights()), self._settings
        for optimizer in self._optimizers:
            optimizer.param_groups[0]["lr"] = lr_scale * settings.learning_rate
        order, measures = self._random.permutation(len(rollout.samples)), []
        for batch in np.array_split(order, max(1, round(len(order) / settings.batch_size))):
            loss, measured = self._loss(rollout, batch, settings.entropy * max(lr_scale, LEAST_ENTROPY))
            self._network.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(self._network.parameters(), MAX_GRAD_NORM, foreach=True)
            for optimizer in self._optimizers:
                optimizer.step()
            measures.append(measured)
        return rollout.steps, dict(zip(("value_error", "entropy", "kl"), np.mean(measures, 0).tolist(), strict=True))

    def _tensor(self, array: ArrayLike) -> Tensor:
        return torch.as_tensor(np.ascontiguousarray(array, np.float32), device=self._device)

    def _loss(self, rollout: Rollout, batch: Integers, bonus: float) -> tuple[Tensor, list[float]]:
        acted = rollout.samples["action"][batch] != NO_ACTION
        batch, deciders = np.concatenate([batch[acted], batch[~acted]]), int(acted.sum())
        samples, tensor = rollout.samples[batch], self._tensor
        with torch.autocast("cpu", enabled=self._has_bfloat16):
            observations = tensor(rollout.observations.take(batch, 0))
            distribution, values = self._network.evaluate(observations, rollout.masks.take(batch[:deciders], 0))

        weights = tensor(samples["weight"] / samples["weight"].sum())
        moves, shares = samples[:deciders], weights[:deciders]
        actions = torch.as_tensor(moves["action"].copy(), device=weights.device)
        shifts, advantages = distribution.log_prob(actions) - tensor(moves["log_prob"]), tensor(moves["advantage"])
        ratios, entropy = shifts.exp(), distribution.entropy()
        gains = (ratios * advantages).minimum(ratios.clamp(1 - CLIP_RANGE, 1 + CLIP_RANGE) * advantages)
        policy_loss = -(shares * (gains + bonus * entropy)).sum()

        result, draw, rounds = (tensor(samples["target"][name]) for name in ("result", "draw", "rounds"))
        errors = (
            functional.binary_cross_entropy_with_logits(2 * values[:, 0], (1 + result) / 2, reduction="none")
            + functional.binary_cross_entropy_with_logits(values[:, 1] - DRAW_SHIFT, draw, reduction="none")
            + ROUNDS_WEIGHT * (values[:, 2] - rounds / ROUND_SCALE).square()
        )
        with torch.no_grad():
            value_error = (weights * (values[:, 0].tanh() - result).square()).sum().sqrt()
            measures = value_error, shares @ entropy / shares.sum(), shares @ (ratios - 1 - shifts) / shares.sum()
        return self._settings.policy_weight * policy_loss + weights @ errors, [each.item() for each in measures]

"""The refinement stage: PPO's objective on the samples of compiled self-play, and NeuRD's on its random moves."""

from typing import Any

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from torch import Tensor
from torch.nn import functional

from sparring.agents.neural.network import DRAW_SHIFT, ROUND_SCALE
from sparring.training.distribution import LegalDistribution, PackedLegalActions, padded
from sparring.training.network import PackedObservations, PointerNetwork
from sparring.training.recipe import Refinement
from sparring.training.selfplay.collector import Rollout, RolloutCollector
from sparring.training.selfplay.muon import Muon
from sparring.training.selfplay.samples import Minibatch

CLIP_RANGE = 0.2
LEAST_ENTROPY = 0.2
"""The share of the entropy bonus that is left when the learning rate has fallen to 0."""
ADVANTAGE_A_LOGIT = 0.01
WIDENING_LOGITS = 6.0
"""This far below the policy's usual move, a logit stands for twice as much, so that no move's sinks without end."""
ROUNDS_WEIGHT = 0.1
MAX_GRAD_NORM = 1.0


def logit_error(logit: Tensor, advantage: Tensor) -> Tensor:
    """How far an advantage is above the one that a logit stands for, which is measured from the policy's mean logit.

    A ruinous move's advantage is bounded, or sinking its logit would swell the activations that all moves share.
    """
    stands_for = ADVANTAGE_A_LOGIT * logit * (1 + (logit / WIDENING_LOGITS).square())
    return (advantage.clamp(min=-1) - stands_for).clamp(max=1)


class Refiner:
    """Its optimizers hold only a few batches' momentum, so a checkpoint does without them."""

    def __init__(self, collector: RolloutCollector, network: PointerNetwork, settings: Refinement, seed: int) -> None:
        self._collector, self._network, self._settings = collector, network, settings
        self._random, self._device = np.random.default_rng(seed), network.value.weight.device
        self._has_bfloat16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))  # Emulated, it would be slower.
        self._rollout: Rollout | None = None
        named = dict(network.named_parameters())
        inner = [
            name for name, each in named.items() if each.ndim == 2 and not name.startswith(("verbs", "items", "value"))
        ]
        dtype = torch.bfloat16 if self._has_bfloat16 else torch.float32
        self._optimizers = (
            Muon([named.pop(name) for name in inner], beta=0.9, weight_decay=0.05, dtype=dtype),
            torch.optim.Adam(named.values(), betas=(0.9, 0.99), fused=True),
        )

    def learn(self, lr_scale: float) -> tuple[int, dict[str, float]]:
        """Learn from one rollout while the next is played. Returns its steps, and some measures."""
        weights = self._network.weights()
        rollout = self._rollout or self._collector.collect(weights)
        with self._collector.collecting(weights) as self._rollout:
            measures = self._update(rollout, lr_scale)
        return rollout.steps, dict(zip(("value_error", "entropy", "kl"), measures.tolist(), strict=True))

    def _update(self, rollout: Rollout, lr_scale: float) -> Tensor:
        settings, order, measures = self._settings, self._random.permutation(rollout.buffer.kept()), []
        for optimizer in self._optimizers:
            optimizer.param_groups[0]["lr"] = lr_scale * settings.learning_rate
        size = min(settings.batch_size, settings.samples)
        for numbers in np.resize(order, (max(1, round(len(order) / size)), size)):
            batch = rollout.buffer.minibatch(numbers)
            loss, measured = self._loss(batch, settings.entropy * max(lr_scale, LEAST_ENTROPY))
            self._network.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(self._network.parameters(), MAX_GRAD_NORM)
            for optimizer in self._optimizers:
                optimizer.step()
            measures.append(measured)
        return torch.stack(measures).mean(0)

    def _tensor(self, array: ArrayLike, dtype: Any = np.float32) -> Tensor:
        return torch.as_tensor(np.ascontiguousarray(array, dtype), device=self._device)

    def _loss(self, batch: Minibatch, bonus: float) -> tuple[Tensor, Tensor]:
        samples, tensor, deciders = batch.samples, self._tensor, len(batch.move_counts)
        fighters, rows = tensor(padded(batch.fighters)), tensor(padded(batch.rows), np.int64)
        packed = PackedObservations(tensor(batch.fights), fighters, rows)
        legal = PackedLegalActions(
            batch.move_counts, batch.verbs, batch.targets, self._network.verb_count, self._device
        )
        with torch.autocast("cpu", enabled=self._has_bfloat16):
            distribution, values = self._network.evaluate(packed, legal)

        shares, explored = tensor(samples["weight"] / samples["weight"].sum()), tensor(samples["explored"])
        on_policy = shares * (1 - explored)
        gains, random_gains, entropy, kl = self._objectives(distribution, samples[:deciders], bonus)
        objective = on_policy[:deciders] @ gains + (shares * explored)[:deciders] @ random_gains

        result, draw, rounds = (tensor(samples["target"][name]) for name in ("result", "draw", "rounds"))
        errors = (
            functional.binary_cross_entropy_with_logits(2 * values[:, 0], (1 + result) / 2, reduction="none")
            + functional.binary_cross_entropy_with_logits(values[:, 1] - DRAW_SHIFT, draw, reduction="none")
            + ROUNDS_WEIGHT * (values[:, 2] - rounds / ROUND_SCALE).square()
        )
        with torch.no_grad():
            value_error = (on_policy @ (values[:, 0].tanh() - result).square() / on_policy.sum()).sqrt()
            deciding = on_policy[:deciders] / on_policy[:deciders].sum()
            measures = torch.stack([value_error, deciding @ entropy, deciding @ kl])
        return on_policy @ errors - self._settings.policy_weight * objective, measures

    def _objectives(self, distribution: LegalDistribution, moves: NDArray[Any], bonus: float) -> tuple[Tensor, ...]:
        """For each move: what to raise if the policy drew it, and if it was random; the entropy; and the KL.

        PPO's gradient on a move shrinks with its probability, so a move that has died out would never return. A
        random move's logit is instead drawn toward its advantage, however unlikely the policy finds it.
        """
        log_probs, entropy = distribution.log_prob_at(self._tensor(moves["played"], np.int64)), distribution.entropy()
        advantages = self._tensor(moves["advantage"])
        shifts = (log_probs - self._tensor(moves["log_prob"])).clamp(max=5)
        ratios, logits = shifts.exp(), log_probs + entropy
        gains = (ratios * advantages).minimum(ratios.clamp(1 - CLIP_RANGE, 1 + CLIP_RANGE) * advantages)
        random_gains = logit_error(logits.detach(), advantages) * logits
        return gains + bonus * entropy, random_gains, entropy, ratios - 1 - shifts

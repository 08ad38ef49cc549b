"""The refinement stage: PPO's objective, on self-play from which the luck has been taken out."""

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor
from torch.nn import functional

from sparring.agents.network import DRAW_SHIFT, ROUND_SCALE
from sparring.envs.core.compiler import Integers
from sparring.training.network import PointerNetwork
from sparring.training.recipe import Refinement
from sparring.training.study import NO_ACTION, Rollout, Study

CLIP_RANGE = 0.2
ROUNDS_WEIGHT = 0.1
MAX_GRAD_NORM = 1.0


class Refiner:
    def __init__(self, study: Study, network: PointerNetwork, settings: Refinement, seed: int) -> None:
        self._study, self._network, self._settings = study, network, settings
        self._random = np.random.default_rng(seed)

    def learn(
        self, optimizer: torch.optim.Optimizer, learning_rate: float, entropy: float
    ) -> tuple[int, dict[str, float]]:
        """Play one rollout and learn from it. Returns its steps, and the mean of each measure."""
        rollout = self._study.rollout(self._network.weights())
        optimizer.param_groups[0]["lr"] = learning_rate
        order, measures = self._random.permutation(len(rollout.samples)), []
        for batch in np.array_split(order, max(1, round(len(order) / self._settings.batch_size))):
            loss, *measured = self._loss(rollout, batch, entropy)
            optimizer.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(self._network.parameters(), MAX_GRAD_NORM, foreach=True)
            optimizer.step()
            measures.append(measured)
        return rollout.steps, dict(zip(("value_error", "entropy", "kl"), np.mean(measures, 0).tolist(), strict=True))

    def _tensor(self, array: ArrayLike) -> Tensor:
        return torch.as_tensor(np.ascontiguousarray(array, np.float32), device=self._network.value.weight.device)

    def _loss(self, rollout: Rollout, batch: Integers, bonus: float) -> tuple[Tensor, float, float, float]:
        acted = rollout.samples["action"][batch] != NO_ACTION
        batch, deciders = np.concatenate([batch[acted], batch[~acted]]), int(acted.sum())
        samples, tensor = rollout.samples[batch], self._tensor
        with torch.autocast("cpu", enabled=True):
            observations = tensor(rollout.observations.take(batch, 0))
            distribution, verdicts = self._network.judge(observations, rollout.masks.take(batch[:deciders], 0))

        weights = tensor(samples["weight"] / samples["weight"].sum())
        moves, shares = samples[:deciders], weights[:deciders]
        actions = torch.as_tensor(moves["action"].copy(), device=weights.device)
        shifts, advantages = distribution.log_prob(actions) - tensor(moves["log_prob"]), tensor(moves["advantage"])
        ratios, entropy = shifts.exp(), distribution.entropy()
        gains = (ratios * advantages).minimum(ratios.clamp(1 - CLIP_RANGE, 1 + CLIP_RANGE) * advantages)
        policy_loss = -(shares * (gains + bonus * entropy)).sum()

        result, draw, rounds = (tensor(samples["target"][name]) for name in ("result", "draw", "rounds"))
        errors = (
            functional.binary_cross_entropy_with_logits(2 * verdicts[:, 0], (1 + result) / 2, reduction="none")
            + functional.binary_cross_entropy_with_logits(verdicts[:, 1] - DRAW_SHIFT, draw, reduction="none")
            + ROUNDS_WEIGHT * (verdicts[:, 2] - rounds / ROUND_SCALE).square()
        )
        with torch.no_grad():
            value_error = (weights * (verdicts[:, 0].tanh() - result).square()).sum().sqrt()
            measures = value_error, shares @ entropy / shares.sum(), shares @ (ratios - 1 - shifts) / shares.sum()
        return self._settings.policy_weight * policy_loss + weights @ errors, *(each.item() for each in measures)

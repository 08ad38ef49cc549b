"""Muon: a running mean of the gradient, made orthogonal, for the weights of inner layers."""

import math
from collections.abc import Iterable

import torch
from torch import Tensor

NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)
"""The coefficients of a quintic that drives every singular value toward 1."""
ITERATIONS = 5
ADAM_RMS = 0.2
"""The usual size of Adam's update. Matching it lets both share a learning rate."""


def orthogonalized(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalized(matrix.T).T
    linear, cubic, quintic = NEWTON_SCHULZ
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(ITERATIONS):
        gram = matrix @ matrix.T
        matrix = matrix.addmm(gram.addmm(gram, gram, beta=cubic, alpha=quintic), matrix, beta=linear)
    return matrix


class Muon(torch.optim.Optimizer):
    """`torch.optim.Muon` always computes in bfloat16, which is very slow on a CPU that lacks it."""

    def __init__(self, matrices: Iterable[Tensor], beta: float, weight_decay: float, dtype: torch.dtype) -> None:
        super().__init__(matrices, {"lr": 0.0})
        self._beta, self._weight_decay, self._dtype = beta, weight_decay, dtype

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        [group] = self.param_groups
        for matrix in group["params"]:
            average = self.state[matrix].setdefault("average", torch.zeros_like(matrix))
            average.lerp_(matrix.grad, 1 - self._beta)
            update = orthogonalized(matrix.grad.lerp(average, self._beta).to(self._dtype))
            matrix.mul_(1 - group["lr"] * self._weight_decay)
            matrix.add_(update, alpha=-group["lr"] * ADAM_RMS * math.sqrt(max(matrix.shape)))

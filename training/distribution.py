"""The legal actions of a batch, and a distribution over those alone.

Of some hundreds of actions a handful are legal, so nothing here is as wide as the action space.
"""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from sparring.envs.core.errors import SparringError
from sparring.envs.jit.arrays import Integers

ROW_MULTIPLE = 256
"""Torch compiles a bfloat16 kernel for each shape that it meets, so batches are padded to a few shapes."""
NEVER = -1e9
"""The logit of padding: finite, so that its share of the entropy is 0 and not NaN."""


def padded(rows: NDArray[Any]) -> NDArray[Any]:
    return np.pad(rows, [(0, -len(rows) % ROW_MULTIPLE), *[(0, 0)] * (rows.ndim - 1)])


def spans(starts: Integers, lengths: Integers) -> Integers:
    """The numbers of some ranges, end to end."""
    return (starts - (lengths.cumsum() - lengths)).repeat(lengths) + np.arange(lengths.sum())


class PackedLegalActions:
    """Each row's legal actions, given row after row by their verbs and the fighters that they name.

    `targeted` lists those fighters, each once. In a table of logits by targeted fighter and verb, `sources` finds
    the legal ones, and `places` puts them in rows of equal length, packed to the left. Each action is also given by
    its row of the batch, its row of that table, and its verb.
    """

    def __init__(
        self, counts: Integers, verbs: Integers, targets: Integers, verb_count: int, device: torch.device
    ) -> None:
        if not counts.all():
            raise SparringError(f"The mask of row {counts.argmin()} allows no action. Is that fight over?")
        self.shape = len(counts), counts.max(initial=1)
        gaps = np.arange(len(counts)) * self.shape[1] - (counts.cumsum() - counts)
        places = gaps.repeat(counts) + np.arange(len(verbs))
        is_targeted = np.bincount(targets) > 0
        sources = (is_targeted.cumsum() - 1)[targets] * verb_count + verbs
        self.verbs, self.table_rows, self.rows = verbs, sources // verb_count, np.arange(len(counts)).repeat(counts)
        arrays = counts, padded(np.flatnonzero(is_targeted)), sources, places
        self.counts, self.targeted, self.sources, self.places = (torch.tensor(each, device=device) for each in arrays)

    def in_rows(self, values: Tensor, padding: float) -> Tensor:
        rows = values.new_full(self.shape, padding)
        return rows.flatten().scatter(0, self.places, values).view_as(rows)


class LegalDistribution:
    """Does the work of SB3's masked categorical, given the logit of each legal action."""

    actions: Tensor
    """Each row's legal actions, padded with -1. Only the methods that speak of actions need them."""

    def __init__(self, legal: PackedLegalActions, logits: Tensor) -> None:
        self.legal = legal
        self.log_probs = legal.in_rows(logits, NEVER).log_softmax(1)

    def log_prob_at(self, columns: Tensor) -> Tensor:
        """Of the move at some place among each row's legal ones."""
        return self.log_probs.gather(1, columns[:, None])[:, 0]

    def get_actions(self, deterministic: bool = False) -> Tensor:
        if deterministic:
            columns = self.log_probs.argmax(1)
        else:
            draws = torch.rand(len(self.log_probs), 1, device=self.log_probs.device)
            columns = (self.log_probs.exp().cumsum(1) < draws).sum(1).minimum(self.legal.counts - 1)
        return self.actions.gather(1, columns[:, None])[:, 0]

    def log_prob(self, actions: Tensor) -> Tensor:
        """The actions must be legal."""
        return (self.log_probs * (self.actions == actions[:, None])).sum(1)

    def mean_log_prob(self) -> Tensor:
        return (self.log_probs * (self.actions >= 0)).sum(1) / self.legal.counts

    def entropy(self) -> Tensor:
        return -(self.log_probs.exp() * self.log_probs).sum(1)

    def probabilities(self, action_count: int) -> Tensor:
        """Spread over the whole action space."""
        spread = self.log_probs.new_zeros(len(self.log_probs), action_count)
        return spread.scatter_add(1, self.actions.clamp(min=0), self.log_probs.exp())

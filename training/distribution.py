"""The legal actions of a batch, and a distribution over those alone.

Of some hundreds of actions a handful are legal, so nothing here is as wide as the action space.
"""

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor

from sparring.envs.core.errors import SparringError

NEVER = -1e9
"""The logit of padding: finite, so that its share of the entropy is 0 and not NaN."""


class PackedLegalActions:
    """Each row's legal actions, packed to the left and padded with -1.

    `targeted` lists the fighters that some legal action names, as `row * slots + slot`. In a table of
    logits by targeted fighter and verb, `sources` finds the legal ones; `places` puts them in the packed rows.
    """

    def __init__(self, masks: ArrayLike, verb_count: int, slots: int, device: torch.device) -> None:
        legal = np.asarray(masks).astype(np.bool_, copy=False).reshape(-1, verb_count * slots)
        rows, actions = np.divmod(np.flatnonzero(legal), verb_count * slots)
        counts = np.bincount(rows, minlength=len(legal))
        if not counts.all():
            raise SparringError(f"The mask of row {counts.argmin()} allows no action. Is that fight over?")
        longest = counts.max()
        places = rows * longest + np.arange(len(rows)) - (counts.cumsum() - counts)[rows]
        packed = np.full(len(legal) * longest, -1)
        packed[places] = actions

        verbs, targets = np.divmod(actions, slots)
        fighters = rows * slots + targets
        is_targeted = np.zeros(len(legal) * slots, np.bool_)
        is_targeted[fighters] = True
        sources = (is_targeted.cumsum() - 1)[fighters] * verb_count + verbs

        self.actions, self.counts, self.targeted, self.sources, self.places = (
            torch.as_tensor(array, device=device)
            for array in (packed.reshape(-1, longest), counts, np.flatnonzero(is_targeted), sources, places)
        )


class LegalDistribution:
    """Does the work of SB3's masked categorical, given a table of logits by targeted fighter and verb."""

    def __init__(self, legal: PackedLegalActions, logits: Tensor) -> None:
        self.legal = legal
        packed = logits.new_full((legal.actions.numel(),), NEVER, dtype=torch.float32)
        packed = packed.scatter(0, legal.places, logits.flatten().gather(0, legal.sources).float())
        self.log_probs = packed.view(legal.actions.shape).log_softmax(1)

    def get_actions(self, deterministic: bool = False) -> Tensor:
        if deterministic:
            columns = self.log_probs.argmax(1)
        else:
            draws = torch.rand(len(self.log_probs), 1, device=self.log_probs.device)
            columns = (self.log_probs.exp().cumsum(1) < draws).sum(1).minimum(self.legal.counts - 1)
        return self.legal.actions.gather(1, columns[:, None])[:, 0]

    def log_prob(self, actions: Tensor) -> Tensor:
        """The actions must be legal."""
        return (self.log_probs * (self.legal.actions == actions[:, None])).sum(1)

    def mean_log_prob(self) -> Tensor:
        return (self.log_probs * (self.legal.actions >= 0)).sum(1) / self.legal.counts

    def entropy(self) -> Tensor:
        return -(self.log_probs.exp() * self.log_probs).sum(1)

    def probabilities(self, action_count: int) -> Tensor:
        """Spread over the whole action space."""
        spread = self.log_probs.new_zeros(len(self.log_probs), action_count)
        return spread.scatter_add(1, self.legal.actions.clamp(min=0), self.log_probs.exp())

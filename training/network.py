"""The pointer network: one set of weights for any roster. docs/policy-file.md draws it."""

import math
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor, nn
from torch.nn import functional

from sparring.agents.neural.network import ENEMY, GROUPS, PRESENT, VIEWER
from sparring.agents.neural.policy_file import PolicySpec
from sparring.agents.neural.weights import INPUT_LAYERS, Weights, shapes_of
from sparring.envs.core.ruleset import ROLES
from sparring.training.distribution import LegalDistribution, PackedLegalActions, spans

LEAST_SPREAD = 0.15
"""A feature that varies less than this is not magnified further."""


class PackedObservations(NamedTuple):
    """A batch without its empty slots."""

    fights: Tensor
    fighters: Tensor
    rows: Tensor  # The fight that each fighter is in.


class InputLayer(nn.Linear):
    """A linear layer over standardised features. The weights are rescaled, which is cheaper than the batch."""

    mean: Tensor
    scale: Tensor

    def __init__(self, inputs: int, outputs: int, bias: bool) -> None:
        super().__init__(inputs, outputs, bias)
        self.register_buffer("mean", torch.zeros(inputs))
        self.register_buffer("scale", torch.ones(inputs))

    def forward(self, input: Tensor) -> Tensor:
        weight = self.weight * self.scale
        return functional.linear(input, weight, self.bias - (weight * self.mean).sum(1))

    @torch.no_grad()
    def calibrate(self, samples: Tensor) -> None:
        varies = samples.amax(0) > samples.amin(0)
        self.mean.copy_(samples.mean(0).where(varies, samples[0]))
        self.scale.copy_((1 / samples.std(0).clamp(min=LEAST_SPREAD)).where(varies, 1))
        # What never varies in training is never learnt, and must not become noise in other fights.
        self.weight.mul_(varies)


class PointerNetwork(nn.Module):
    """Only fighters that are present are encoded, and only those that a legal move names are scored."""

    def __init__(self, spec: PolicySpec, width: int) -> None:
        super().__init__()
        self.spec, self.verb_count = spec, len(spec.verbs)
        shapes = shapes_of(spec, width)

        def layer(name: str, gain: float = 1) -> Any:
            outputs, inputs = shapes[f"{name}.weight"]
            made = (InputLayer if name in INPUT_LAYERS else nn.Linear)(inputs, outputs, f"{name}.bias" in shapes)
            nn.init.orthogonal_(made.weight, gain)
            if made.bias is not None:
                nn.init.zeros_(made.bias)
            return made

        self.foes, self.fighter, self.refine = layer("foes", 0.5), layer("fighter"), layer("refine")
        self.fight, self.teams = layer("fight"), layer("teams", 0.5)
        self.query, self.target, self.verbs = layer("query"), layer("target"), layer("verbs", 0.01)
        self.critic, self.value = layer("critic", math.sqrt(2)), layer("value", 0.1)
        if spec.item_features:
            self.items = layer("items", 0.01)
        self._first_links = np.searchsorted(spec.items.verbs, np.arange(self.verb_count + 1))

    def forward(self, observations: Tensor, masks: ArrayLike) -> tuple[LegalDistribution, Tensor]:
        """The distribution over legal actions, and the values. The tanh of one is the expected result."""
        fights, fighters = self._split(observations)
        slots, device = fighters.shape[1], observations.device
        legal = np.asarray(masks).astype(np.bool_, copy=False).reshape(len(fights), self.verb_count * slots)
        rows, actions = np.divmod(np.flatnonzero(legal), legal.shape[1])
        named = torch.as_tensor(rows * slots + actions % slots, device=device)
        wanted = (fighters[..., PRESENT] > 0).flatten().index_fill(0, named, True)
        counts, targets = np.bincount(rows, minlength=len(legal)), (wanted.cumsum(0) - 1)[named].cpu().numpy()
        packed = PackedLegalActions(counts, actions // slots, targets, self.verb_count, device)
        distribution, values = self.evaluate(_packed(fights, fighters, wanted), packed)
        distribution.actions = packed.in_rows(torch.as_tensor(actions, device=device), -1)
        return distribution, values[:, :1]

    def evaluate(self, observations: PackedObservations, legal: PackedLegalActions) -> tuple[LegalDistribution, Tensor]:
        """The distribution, and the value head's raw outputs. Rows past the last with actions have only the latter."""
        embeddings, context = self._encode(*observations)
        queries = self.query(context).index_select(0, observations.rows[legal.targeted])
        hidden = self.target(embeddings.index_select(0, legal.targeted)).add_(queries).relu_()
        logits = self.verbs(hidden).flatten().gather(0, legal.sources).float()
        if self.spec.item_features:
            logits = self._with_items(logits, hidden, observations.fights, legal)
        return LegalDistribution(legal, logits), self._value_head(context)

    def _with_items(self, logits: Tensor, hidden: Tensor, fights: Tensor, legal: PackedLegalActions) -> Tensor:
        items, factors, counts = self.spec.items, self.items(hidden), np.diff(self._first_links)[legal.verbs]
        actions, links = np.arange(len(counts)).repeat(counts), spans(self._first_links[legal.verbs], counts)
        places = legal.table_rows[actions] * factors.shape[1] + items.outputs[links]
        actions_at, places_at, rows, columns = (
            torch.as_tensor(each, device=logits.device)
            for each in (actions, places, legal.rows[actions], items.columns[links])
        )
        return logits.index_add(0, actions_at, factors.flatten().gather(0, places_at).float() * fights[rows, columns])

    def values(self, observations: Tensor) -> Tensor:
        fights, fighters = self._split(observations)
        _, context = self._encode(*_packed(fights, fighters, (fighters[..., PRESENT] > 0).flatten()))
        return self._value_head(context)[:, :1]

    def action_count(self, observation_size: int) -> int:
        return self.verb_count * ((observation_size - self.fight.in_features) // self.fighter.in_features)

    def calibrate(self, observations: Tensor) -> None:
        """Standardise the inputs of a new network by a sample of play."""
        fight, fighters = self._split(observations)
        self.fight.calibrate(fight)
        for layer in (self.fighter, self.foes):
            layer.calibrate(fighters[fighters[..., PRESENT] != 0])

    def weights(self) -> Weights:
        """A copy that later updates leave alone."""
        return {name: tensor.cpu().numpy().copy() for name, tensor in self.state_dict().items()}

    def load(self, weights: Weights) -> None:
        self.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})

    def _split(self, observations: Tensor) -> tuple[Tensor, Tensor]:
        size = self.fight.in_features
        return observations[:, :size], observations[:, size:].unflatten(1, (-1, self.fighter.in_features))

    def _encode(self, fight: Tensor, features: Tensor, rows: Tensor) -> tuple[Tensor, Tensor]:
        """Each fighter's embedding, and each row's context."""
        size = len(fight)
        sides = 2 * rows + features[:, ENEMY].long()
        sums = features.new_zeros(2 * size, features.shape[1]).index_add_(0, sides, features)
        foe_terms = self.foes(sums.div_(sums[:, PRESENT, None].clamp(min=1)))
        embeddings = self.refine(self.fighter(features).add_(foe_terms.index_select(0, sides ^ 1)).relu_()).relu_()

        groups = rows * GROUPS + (1 - features[:, VIEWER] + features[:, ENEMY]).long()
        groups = groups.where(features[:, PRESENT] != 0, size * GROUPS)  # A spare row takes the absent.
        pooled = embeddings.new_zeros(size * GROUPS + 1, embeddings.shape[1]).index_add_(0, groups, embeddings)[:-1]
        return embeddings, self.fight(fight).add_(self.teams(pooled.view(size, -1))).relu_()

    def _value_head(self, context: Tensor) -> Tensor:
        return self.value(self.critic(context).relu_()).float()


def _packed(fights: Tensor, fighters: Tensor, wanted: Tensor) -> PackedObservations:
    chosen, slots = wanted.nonzero()[:, 0], fighters.shape[1]
    features = fighters[chosen // slots, chosen % slots]
    # Roles are read by their sign, which is all of them that VecNormalize leaves.
    features[:, : len(ROLES)] = features[:, : len(ROLES)] > 0
    return PackedObservations(fights, features.mul_(features[:, PRESENT, None].clone()), chosen // slots)

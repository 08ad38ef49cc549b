"""The pointer network: one set of weights for any roster. docs/policy-file.md draws it."""

import math

import torch
from numpy.typing import ArrayLike
from torch import Tensor, nn
from torch.nn import functional

from sparring.agents.network import ENEMY, GROUPS, PRESENT, VIEWER, Weights
from sparring.agents.policy_file import Lexicon
from sparring.training.choices import LegalDistribution, Menu

LEAST_SPREAD = 0.15
"""A feature that varies less than this is not magnified further."""


class InputLayer(nn.Linear):
    """A linear layer over standardised features. The weights are rescaled, which is cheaper than the batch."""

    mean: Tensor
    scale: Tensor

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(inputs, outputs)
        self.register_buffer("mean", torch.zeros(inputs))
        self.register_buffer("scale", torch.ones(inputs))

    def forward(self, input: Tensor) -> Tensor:
        weight = self.weight * self.scale
        return functional.linear(input, weight, self.bias - weight @ self.mean)

    @torch.no_grad()
    def calibrate(self, samples: Tensor) -> None:
        varies = samples.amax(0) > samples.amin(0)
        self.mean.copy_(samples.mean(0).where(varies, samples[0]))
        self.scale.copy_((1 / samples.std(0).clamp(min=LEAST_SPREAD)).where(varies, 1))
        # What never varies in training is never learnt, and must not become noise in other fights.
        self.weight.mul_(varies)


class PointerNetwork(nn.Module):
    """Only fighters that are present are encoded, and only those that a legal move names are scored."""

    def __init__(self, lexicon: Lexicon, width: int) -> None:
        super().__init__()
        self.lexicon = lexicon
        self.fighter = InputLayer(len(lexicon.fighter_features), width)
        self.fight = InputLayer(len(lexicon.fight_features), 2 * width)
        self.teams = nn.Linear(GROUPS * width, 2 * width, bias=False)
        self.query = nn.Linear(2 * width, width)
        self.target = nn.Linear(width, width, bias=False)
        self.verbs = nn.Linear(width, len(lexicon.verbs))
        self.critic = nn.Linear(2 * width, width)
        self.value = nn.Linear(width, 1)
        gains = {self.teams: 0.5, self.verbs: 0.01, self.value: 0.1, self.critic: math.sqrt(2)}
        for layer in self.children():
            assert isinstance(layer, nn.Linear)
            nn.init.orthogonal_(layer.weight, gains.get(layer, 1))
            if layer.bias is not None:
                nn.init.zeros_(layer.bias)

    def forward(self, observations: Tensor, masks: ArrayLike) -> tuple[LegalDistribution, Tensor]:
        """The distribution over legal actions, and the values."""
        fight, fighters = self._split(observations)
        slots = fighters.shape[1]
        menu = Menu(masks, self.verbs.out_features, slots, observations.device)
        wanted = (fighters[..., PRESENT] != 0).flatten().index_fill(0, menu.aimed, True)
        codes, context = self._take_in(fight, fighters, wanted)
        targets = codes.index_select(0, (wanted.cumsum(0) - 1)[menu.aimed])
        aimed = self.query(context).index_select(0, menu.aimed // slots).addmm_(targets, self.target.weight.T).relu_()
        return LegalDistribution(menu, self.verbs(aimed)), self._value(context)

    def values(self, observations: Tensor) -> Tensor:
        fight, fighters = self._split(observations)
        return self._value(self._take_in(fight, fighters, (fighters[..., PRESENT] != 0).flatten())[1])

    def calibrate(self, observations: Tensor) -> None:
        """Standardise the inputs of a new network by a sample of play."""
        fight, fighters = self._split(observations)
        self.fight.calibrate(fight)
        self.fighter.calibrate(fighters[fighters[..., PRESENT] != 0])

    def weights(self) -> Weights:
        """A copy that later updates leave alone."""
        return {name: tensor.cpu().numpy().copy() for name, tensor in self.state_dict().items()}

    def load(self, weights: Weights) -> None:
        self.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})

    def _split(self, observations: Tensor) -> tuple[Tensor, Tensor]:
        size = self.fight.in_features
        return observations[:, :size], observations[:, size:].unflatten(1, (-1, self.fighter.in_features))

    def _take_in(self, fight: Tensor, fighters: Tensor, wanted: Tensor) -> tuple[Tensor, Tensor]:
        """The codes of the wanted fighters, and each row's context."""
        size, slots, _ = fighters.shape
        chosen = wanted.nonzero()[:, 0]
        features = fighters.flatten(0, 1).index_select(0, chosen)
        codes = self.fighter(features).relu_()

        groups = chosen // slots * GROUPS + (1 - features[:, VIEWER] + features[:, ENEMY]).long()
        groups = groups.where(features[:, PRESENT] != 0, size * GROUPS)  # A spare row takes the absent.
        pooled = codes.new_zeros(size * GROUPS + 1, codes.shape[1]).index_add_(0, groups, codes)[:-1]
        return codes, self.fight(fight).addmm_(pooled.view(size, -1), self.teams.weight.T).relu_()

    def _value(self, context: Tensor) -> Tensor:
        return self.value(self.critic(context).relu_()).tanh()

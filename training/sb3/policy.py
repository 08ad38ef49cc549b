"""The pointer network as a policy for MaskablePPO."""

from typing import Any

import torch
from gymnasium.spaces import Space
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor

from sparring.agents.neural.policy_file import PolicySpec
from sparring.envs.core.errors import SparringError, checked_count
from sparring.envs.jit.simd import LANES
from sparring.training.distribution import LegalDistribution
from sparring.training.network import PointerNetwork
from sparring.training.recipe import MAX_WIDTH
from sparring.training.sb3.spaces import matching_spaces


class PointerPolicy(MaskableActorCriticPolicy):
    """One set of weights for any roster. `width` is that of a fighter's embedding.

    With `bounded_value`, the critic's output lies in -1..1, which suits the result of a fight as the only reward.
    """

    def __init__(
        self,
        observation_space: Space[Any],
        action_space: Space[Any],
        lr_schedule: Schedule,
        *,
        width: int = 64,
        bounded_value: bool = False,
        spec: PolicySpec | None = None,
        **kwargs: Any,
    ) -> None:
        if checked_count("width", width, MAX_WIDTH) % LANES:
            raise SparringError(f"width should be a multiple of {LANES}, not {width}.")
        for name in kwargs.keys() - {"optimizer_class", "optimizer_kwargs"}:
            raise SparringError(f"PointerPolicy takes no {name!r}. Set its size with policy_kwargs={{'width': 96}}.")
        spec = spec or PolicySpec.of(matching_spaces(observation_space, action_space)[0])
        self._settings: dict[str, Any] = {"width": width, "bounded_value": bounded_value, "spec": spec}
        super().__init__(observation_space, action_space, lr_schedule, **kwargs)

    def _build(self, lr_schedule: Schedule) -> None:
        self.network = PointerNetwork(self._settings["spec"], self._settings["width"])
        options = {"fused": True} if self.optimizer_class is torch.optim.Adam else {}
        self.optimizer = self.optimizer_class(self.parameters(), lr_schedule(1), **options | self.optimizer_kwargs)  # type: ignore[arg-type]

    def _get_constructor_parameters(self) -> dict[str, Any]:
        kept = ("observation_space", "action_space", "lr_schedule", "optimizer_class", "optimizer_kwargs")
        inherited = super()._get_constructor_parameters()
        return {name: inherited[name] for name in kept} | self._settings

    def forward(self, obs: Any, deterministic: bool = False, action_masks: Any = None) -> tuple[Tensor, Tensor, Tensor]:
        distribution, values = self.distribution_and_values(obs, action_masks)
        actions = distribution.get_actions(deterministic)
        return actions, values, distribution.log_prob(actions)

    def evaluate_actions(self, obs: Any, actions: Tensor, action_masks: Any = None) -> tuple[Tensor, Tensor, Tensor]:
        distribution, values = self.distribution_and_values(obs, action_masks)
        return values, distribution.log_prob(actions), distribution.entropy()

    def get_distribution(self, obs: Any, action_masks: Any = None) -> Any:
        return self.distribution_and_values(obs, action_masks)[0]

    def predict_values(self, obs: Any) -> Tensor:
        return self._squashed(self.network.values(obs.float()))

    def distribution_and_values(self, observations: Tensor, masks: Any) -> tuple[LegalDistribution, Tensor]:
        if masks is None:
            raise SparringError(
                "PointerPolicy needs `action_masks`, or it would play illegal moves. Use it with MaskablePPO, "
                "MaskableEvalCallback and sb3_contrib's evaluate_policy, and pass the masks to predict()."
            )
        distribution, values = self.network(observations.float(), masks.cpu() if isinstance(masks, Tensor) else masks)
        return distribution, self._squashed(values)

    def _squashed(self, values: Tensor) -> Tensor:
        return values.tanh() if self._settings["bounded_value"] else values

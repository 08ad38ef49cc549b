"""MaskablePPO as it comes, given our network and a lean rollout buffer."""

from collections.abc import Generator
from typing import Any

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.buffers import MaskableRolloutBuffer, MaskableRolloutBufferSamples
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor

from sparring.agents.neural.policy_file import PolicySpec
from sparring.envs.core.errors import SparringError
from sparring.envs.jit.arrays import Integers
from sparring.training.distribution import LegalDistribution
from sparring.training.network import PointerNetwork
from sparring.training.recipe import Recipe
from sparring.training.sb3.vec_env import LeagueEnv


class PointerPolicy(MaskableActorCriticPolicy):
    def __init__(self, *args: Any, spec: PolicySpec, width: int, **kwargs: Any) -> None:
        self._shape = spec, width
        super().__init__(*args, **kwargs)

    def _build(self, lr_schedule: Schedule) -> None:
        self.network = PointerNetwork(*self._shape)
        self.optimizer = torch.optim.Adam(self.parameters(), lr_schedule(1), fused=True, **self.optimizer_kwargs)

    def forward(self, obs: Any, deterministic: bool = False, action_masks: Any = None) -> tuple[Tensor, Tensor, Tensor]:
        distribution, values = self._evaluate(obs, action_masks)
        actions = distribution.get_actions(deterministic)
        return actions, values, distribution.log_prob(actions)

    def evaluate_actions(self, obs: Any, actions: Tensor, action_masks: Any = None) -> tuple[Tensor, Tensor, Tensor]:
        distribution, values = self._evaluate(obs, action_masks)
        return values, distribution.log_prob(actions), distribution.entropy()

    def get_distribution(self, obs: Any, action_masks: Any = None) -> Any:
        return self._evaluate(obs, action_masks)[0]

    def predict_values(self, obs: Any) -> Tensor:
        return self.network.values(obs)

    def _evaluate(self, observations: Tensor, masks: Any) -> tuple[LegalDistribution, Tensor]:
        if masks is None:
            raise SparringError("This policy needs `action_masks`: without them it would play illegal moves.")
        return self.network(observations, masks)


class LeanBuffer(MaskableRolloutBuffer):
    """The stock buffer holds masks as floats, and allocates and transposes everything for each rollout."""

    def reset(self) -> None:
        if not hasattr(self, "action_masks"):
            super().reset()
            self.action_masks = self.action_masks.astype(np.bool_)
        self.pos, self.full = 0, False

    def shuffled(self, batch_size: int | None) -> list[Integers]:
        """The steps of a rollout, numbered as they were taken, in random batches."""
        order = np.random.permutation(self.buffer_size * self.n_envs)  # SB3 seeds the global generator.
        return np.array_split(order, max(1, len(order) // (batch_size or len(order))))

    def get(self, batch_size: int | None = None) -> Generator[MaskableRolloutBufferSamples]:  # type: ignore[override]
        yield from map(self.samples, self.shuffled(batch_size))

    def samples(self, steps: Integers) -> MaskableRolloutBufferSamples:
        def taken(array: Any) -> Any:
            return array.reshape(-1, *array.shape[2:]).take(steps, axis=0)

        arrays = self.observations, self.actions, self.values, self.log_probs, self.advantages, self.returns
        tensors = [self.to_torch(taken(array), copy=False) for array in arrays]
        # Masks stay in NumPy, where the legal actions are listed.
        return MaskableRolloutBufferSamples._make([*tensors, taken(self.action_masks)])


def build_ppo(env: LeagueEnv, recipe: Recipe, seed: int, device: torch.device) -> MaskablePPO:
    return MaskablePPO(
        PointerPolicy,
        env,
        policy_kwargs={"spec": PolicySpec.of(env.pool.ruleset), "width": recipe.width},
        rollout_buffer_class=LeanBuffer,
        seed=seed,
        device=device,
        **recipe.ppo.model_dump(exclude={"n_envs"}),
    )

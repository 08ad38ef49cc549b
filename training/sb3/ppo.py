"""MaskablePPO as it comes, given our network and a lean rollout buffer."""

from collections.abc import Generator
from typing import Any

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.buffers import MaskableRolloutBuffer, MaskableRolloutBufferSamples

from sparring.agents.neural.policy_file import PolicySpec
from sparring.envs.jit.arrays import Integers
from sparring.training.recipe import Recipe
from sparring.training.sb3.league import LeagueEnv
from sparring.training.sb3.policy import PointerPolicy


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
    spec = PolicySpec.of(env.pool.ruleset)
    return MaskablePPO(
        PointerPolicy,
        env,
        policy_kwargs={"spec": spec, "width": recipe.width, "bounded_value": recipe.reward is None},
        rollout_buffer_class=LeanBuffer,
        seed=seed,
        device=device,
        **recipe.ppo.model_dump(exclude={"n_envs"}),
    )

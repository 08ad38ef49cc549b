"""The warm start, by DAgger: the learner plays, and is trained on what a script would have done in its place."""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnvWrapper
from torch.nn import functional

from sparring.agents.batched import BatchedAgent
from sparring.envs.battle.agent import Agent
from sparring.envs.jit.arrays import Integers
from sparring.training.recipe import Imitation
from sparring.training.sb3.league import LeagueEnv
from sparring.training.sb3.policy import PointerPolicy
from sparring.training.sb3.ppo import LeanBuffer


class DAggerWrapper(VecEnvWrapper):
    """Notes the teacher's move at each step of a rollout, and then trains the policy on those moves.

    The positions are the learner's own, so it also learns how to recover from its mistakes.
    """

    def __init__(self, env: LeagueEnv, teacher: Agent, settings: Imitation) -> None:
        super().__init__(env)
        self._env, self._teacher, self._settings = env, BatchedAgent(teacher, env.pool.ruleset), settings
        self._expert_actions: list[Integers] = []

    def reset(self) -> Any:
        self._expert_actions.clear()
        return self.venv.reset()

    def step_async(self, actions: NDArray[Any]) -> None:
        self._expert_actions.append(self._env.actions_of(self._teacher))
        self.venv.step_async(actions)

    def step_wait(self) -> Any:
        return self.venv.step_wait()

    def train(self, model: MaskablePPO) -> None:
        """One pass over the rollout. The critic is fitted too, so that PPO starts with one."""
        policy, buffer, settings = model.policy, model.rollout_buffer, self._settings
        assert isinstance(policy, PointerPolicy) and isinstance(buffer, LeanBuffer)
        expert_actions = torch.as_tensor(np.concatenate(self._expert_actions), device=model.device)
        self._expert_actions.clear()
        policy.optimizer.param_groups[0]["lr"] = settings.learning_rate
        agreements = []
        for steps in buffer.shuffled(settings.batch_size):
            samples = buffer.samples(steps)
            distribution, values = policy.distribution_and_values(samples.observations, samples.action_masks)
            log_probs = distribution.log_prob(expert_actions[steps])
            likelihood = log_probs.lerp(distribution.mean_log_prob(), settings.smoothing).mean()
            loss = model.vf_coef * functional.mse_loss(values.flatten(), samples.returns) - likelihood
            policy.optimizer.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(policy.parameters(), model.max_grad_norm)
            policy.optimizer.step()
            agreements.append(log_probs.detach().exp().mean().item())
        model.logger.record("imitation/agreement", np.mean(agreements))

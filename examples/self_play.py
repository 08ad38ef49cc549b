"""PPO by self-play on the vector env, in plain torch: python examples/self_play.py

One network plays both sides. Each row shows whoever decides, so the only change from ordinary PPO is in the
advantages: where the next decision is the other side's, its value counts against this one.
"""

import argparse

import gymnasium
import torch
from gymnasium.vector import AutoresetMode
from torch import Tensor, nn
from torch.distributions import Categorical

import sparring

ENV, ENCOUNTER = "sparring/Momentum-v1", "momentum/duel"
NUM_ENVS, NUM_STEPS, MINIBATCHES = 256, 32, 8
LEARNING_RATE, GAMMA, GAE_LAMBDA, CLIP_COEF, ENT_COEF = 2e-3, 0.995, 0.9, 0.2, 0.01


class Agent(nn.Module):
    def __init__(self, features: int, actions: int) -> None:
        super().__init__()
        self.body = nn.Sequential(nn.Linear(features, 128), nn.ReLU(), nn.Linear(128, 128), nn.ReLU())
        self.actor, self.critic = nn.Linear(128, actions), nn.Linear(128, 1)

    def forward(self, obs: Tensor, mask: Tensor) -> tuple[Categorical, Tensor]:
        hidden = self.body(obs)
        logits = self.actor(hidden).masked_fill(mask == 0, -1e9)
        return Categorical(logits=logits, validate_args=False), self.critic(hidden).squeeze(-1)

    def choose(self, battle: sparring.Battle) -> sparring.Move:
        """With this method, it is an agent for `sparring.match`, or an env's opponent."""
        policy, _ = self(*map(torch.as_tensor, battle.observe(version=1)))
        return battle.move_for(int(policy.mode))


def train(steps: int, seed: int) -> Agent:
    torch.manual_seed(seed)
    envs = gymnasium.make_vec(ENV, NUM_ENVS, encounter=ENCOUNTER, opponent=None, autoreset_mode=AutoresetMode.SAME_STEP)
    next_obs, info = envs.reset(seed=seed)
    agent = Agent(next_obs.shape[1], info["action_mask"].shape[1])
    optimizer = torch.optim.Adam(agent.parameters(), LEARNING_RATE, eps=1e-5)
    iterations = max(steps // (NUM_ENVS * NUM_STEPS), 1)
    for iteration in range(iterations):
        optimizer.param_groups[0]["lr"] = LEARNING_RATE * (1 - iteration / iterations)

        rollout = []
        with torch.no_grad():
            for _ in range(NUM_STEPS):
                obs, mask, side = torch.as_tensor(next_obs), torch.as_tensor(info["action_mask"]), info["side"]
                policy, value = agent(obs, mask)
                action = policy.sample()
                next_obs, reward, done, _, info = envs.step(action.numpy())
                # The reward is the mover's. What follows counts for it, against it, or after the end, not at all.
                discount = GAMMA * (1 - 2 * (info["side"] != side)) * ~done
                outcome = torch.as_tensor(reward).float(), torch.as_tensor(discount).float()
                rollout.append((obs, mask, action, policy.log_prob(action), value, *outcome))
            _, next_value = agent(torch.as_tensor(next_obs), torch.as_tensor(info["action_mask"]))
        obs, masks, actions, logprobs, values, rewards, discounts = map(torch.stack, zip(*rollout, strict=True))

        advantages, advantage = torch.zeros_like(rewards), torch.zeros(NUM_ENVS)
        for t in reversed(range(NUM_STEPS)):
            delta = rewards[t] + discounts[t] * next_value - values[t]
            advantage = delta + discounts[t] * GAE_LAMBDA * advantage
            advantages[t], next_value = advantage, values[t]
        returns = advantages + values

        batch = [each.flatten(0, 1) for each in (obs, masks, actions, logprobs, advantages, returns)]
        for rows in torch.randperm(NUM_ENVS * NUM_STEPS).chunk(MINIBATCHES):
            optimizer.zero_grad()
            ppo_loss(agent, *(each[rows] for each in batch)).backward()
            nn.utils.clip_grad_norm_(agent.parameters(), 0.5)
            optimizer.step()
    return agent


def ppo_loss(
    agent: Agent, obs: Tensor, masks: Tensor, actions: Tensor, logprobs: Tensor, advantages: Tensor, returns: Tensor
) -> Tensor:
    policy, values = agent(obs, masks)
    ratio = (policy.log_prob(actions) - logprobs).exp()
    advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
    gain = torch.minimum(ratio * advantages, ratio.clamp(1 - CLIP_COEF, 1 + CLIP_COEF) * advantages)
    return (0.5 * (values - returns).square() - gain - ENT_COEF * policy.entropy()).mean()


def main() -> None:
    parser = argparse.ArgumentParser(description="PPO by self-play on the vector env.")
    parser.add_argument("--steps", type=int, default=2_000_000)
    parser.add_argument("--fights", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    agent = train(options.steps, options.seed)
    for opponent in ("random", "greedy", "tactician"):
        print(sparring.match(ENCOUNTER, agent, opponent, options.fights))


if __name__ == "__main__":
    main()

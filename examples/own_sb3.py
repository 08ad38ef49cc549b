"""Train with your own Stable-Baselines3 script, and use the result as an agent: python examples/own_sb3.py

This is stock MaskablePPO on one env. `sparring train` is far faster, and its policies play any roster.
"""

import argparse

import gymnasium
from sb3_contrib import MaskablePPO

import sparring

ENV, ENCOUNTER = "sparring/Exalted-v1", "exalted/duel"
GAMMA = 0.95


def train(steps: int, seed: int) -> MaskablePPO:
    # No wrapper is needed: the env has action_masks(). With strict=True, an illegal action raises.
    # A beginner seldom wins, so the shaped reward gives it something to learn from.
    env = gymnasium.make(
        ENV, encounter=ENCOUNTER, opponent="greedy", side="random", strict=True, shaping=2, gamma=GAMMA
    )
    model = MaskablePPO(
        "MlpPolicy", env, n_steps=256, batch_size=128, n_epochs=4, learning_rate=1e-3, gamma=GAMMA, seed=seed
    )
    return model.learn(steps)


class Learner:
    """Anything with `choose(battle)` is an agent. An MLP fits only fights with as many fighters as it trained on."""

    def __init__(self, model: MaskablePPO) -> None:
        self.model = model

    def choose(self, battle: sparring.Battle) -> str:
        assert battle.decision
        # An env that starts from a saved fight shows that very decision.
        env = gymnasium.make(ENV, encounter=battle.to_dict(), opponent="random", side=battle.decision.side)
        observation, info = env.reset(seed=0)
        action, _ = self.model.predict(observation, action_masks=info["action_mask"], deterministic=True)
        return env.get_wrapper_attr("action_name")(action)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=20_000)
    parser.add_argument("--fights", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    learner = Learner(train(options.steps, options.seed))
    result = sparring.match(ENCOUNTER, learner, "random", fights=options.fights, seed=options.seed)
    low, high = result.interval
    print(f"Against random it scores {result.score:.1%} ({low:.1%} to {high:.1%}) in {options.fights} fights.")


if __name__ == "__main__":
    main()

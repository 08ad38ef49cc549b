"""From your own Stable-Baselines3 script to an agent in the arena.

python examples/own_sb3.py --out mine.onnx
sparring arena --suite exalted --agents mine.onnx
"""

import argparse

from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.callbacks import MaskableEvalCallback
from stable_baselines3.common.vec_env import VecMonitor

import sparring

NUM_ENVS, N_STEPS = 512, 32


def train(encounter: str, steps: int, seed: int) -> MaskablePPO:
    # A beginner seldom beats the best script, so some fights are against weaker ones.
    env = sparring.sb3_env(encounter, NUM_ENVS, version=1, side="random", opponent=["random", "greedy", "tactician"])
    eval_env = sparring.sb3_env(encounter, 50, version=1, side="random", opponent="tactician")
    evaluation = MaskableEvalCallback(VecMonitor(eval_env), n_eval_episodes=200, eval_freq=20 * N_STEPS)
    # The defaults suit one env. With hundreds, take short rollouts and large batches.
    model = MaskablePPO(
        sparring.PointerPolicy,
        VecMonitor(env),
        n_steps=N_STEPS,
        batch_size=1024,
        n_epochs=1,
        learning_rate=lambda remaining: 2e-3 * max(remaining, 0),
        gae_lambda=0.85,
        ent_coef=0.01,
        seed=seed,
    )
    return model.learn(steps, callback=evaluation)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--encounter", default="exalted/random")
    parser.add_argument("--steps", type=int, default=2_000_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", default="mine.onnx")
    options = parser.parse_args()
    path = sparring.export_policy(train(options.encounter, options.steps, options.seed), options.out)
    print(sparring.match(options.encounter, path, "greedy", fights=1000))


if __name__ == "__main__":
    main()

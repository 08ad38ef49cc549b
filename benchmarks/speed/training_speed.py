"""Training steps a second, against MaskablePPO with its defaults on the single env. The target is 30x.

python benchmarks/speed/training_speed.py
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import gymnasium
import torch
from sb3_contrib import MaskablePPO

from sparring.envs.core.registry import RULESETS
from sparring.training.recipe import Imitation, Refinement, load_recipe
from sparring.training.runs.run import Length, Run
from sparring.training.trainer import Trainer

TARGET = 30
STOCK_ROLLOUT = 2048
ALL_THREADS = torch.get_num_threads()


def stock_speed(ruleset: str, rollouts: int, threads: int, clock: Callable[[], float]) -> float:
    torch.set_num_threads(threads)
    env = gymnasium.make(f"sparring/{ruleset.capitalize()}-v0", encounter=f"{ruleset}/duel", opponent="tactician")
    model = MaskablePPO("MlpPolicy", env, seed=0, device="cpu")
    model.learn(STOCK_ROLLOUT)  # Warms up.
    began = clock()
    model.learn(rollouts * STOCK_ROLLOUT)
    return rollouts * STOCK_ROLLOUT / (clock() - began)


def our_speed(encounter: str, steps: int, clock: Callable[[], float]) -> float:
    """The default recipe's PPO stage, with its league, logging and saving."""
    recipe = load_recipe("default").model_copy(
        update={"imitation": Imitation(share=0), "refinement": Refinement(share=0)}
    )
    run = Run(encounter=encounter, fight=None, recipe=recipe, seed=0, length=Length(steps=steps))
    with tempfile.TemporaryDirectory() as folder:
        trainer = Trainer(run, Path(folder))
        trainer.train(lambda: False)  # One rollout warms up.
        began, before = clock(), trainer.progress.steps
        trainer.train()
        return (trainer.progress.steps - before) / (clock() - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rulesets", nargs="*", default=RULESETS)
    parser.add_argument("--steps", type=int, default=400_000)
    parser.add_argument("--stock-rollouts", type=int, default=3)
    parser.add_argument("--cpu-time", action="store_true", help="for a busy machine")
    arguments = parser.parse_args()
    clock = time.process_time if arguments.cpu_time else time.perf_counter
    for ruleset in arguments.rulesets:
        # The baseline gets whichever number of threads suits it better.
        stock = max(stock_speed(ruleset, arguments.stock_rollouts, threads, clock) for threads in {1, ALL_THREADS})
        ours = our_speed(f"{ruleset}/duel", arguments.steps, clock)
        print(f"{ruleset}/duel: {ours:,.0f} steps/s, stock {stock:,.0f}: {ours / stock:.1f}x (target {TARGET}x)")


if __name__ == "__main__":
    main()

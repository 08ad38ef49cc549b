"""Training steps a second, compared with MaskablePPO with its defaults on the single env."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import gymnasium
import torch
import typer
from sb3_contrib import MaskablePPO

import sparring
from benchmarks.common import Names
from sparring.envs.core.registry import RULESETS
from sparring.training.recipe import Imitation, Refinement, load_recipe
from sparring.training.runs.run import Length, Run
from sparring.training.trainer import Trainer

STOCK_ROLLOUT = 2048
THREADS = {1, torch.get_num_threads()}


def stock_speed(ruleset: str, rollouts: int, threads: int, clock: Callable[[], float]) -> float:
    torch.set_num_threads(threads)
    env = gymnasium.make(f"sparring/{ruleset.capitalize()}-v1", encounter=f"{ruleset}/duel", opponent="tactician")
    model = MaskablePPO("MlpPolicy", env, seed=0, device="cpu")
    model.learn(STOCK_ROLLOUT)  # Warms up.
    began = clock()
    model.learn(rollouts * STOCK_ROLLOUT)
    return rollouts * STOCK_ROLLOUT / (clock() - began)


def sb3_env_speed(ruleset: str, steps: int, threads: int, clock: Callable[[], float]) -> float:
    """Unmodified MaskablePPO, with its own rollout buffer, on the same env as `stock_speed`."""
    torch.set_num_threads(threads)
    env = sparring.sb3_env(f"{ruleset}/duel", num_envs=1024, version=1, num_threads=threads)
    model = MaskablePPO(sparring.PointerPolicy, env, n_steps=32, batch_size=2048, n_epochs=1, seed=0, device="cpu")
    model.learn(1)  # Warms up.
    began = clock()
    return model.learn(steps).num_timesteps / (clock() - began)


def our_speed(encounter: str, refining: bool, steps: int, clock: Callable[[], float]) -> float:
    """The default recipe's PPO stage with its league, or its refinement, with logging and saving."""
    stages = {"imitation": Imitation(share=0), "refinement": Refinement(share=float(refining))}
    recipe = load_recipe("default").model_copy(update=stages)
    run = Run(encounter=encounter, fight=None, recipe=recipe, seed=0, length=Length(steps=steps))
    with tempfile.TemporaryDirectory() as folder:
        trainer = Trainer(run, Path(folder))
        trainer.train(lambda: False)  # One rollout warms up.
        began, before = clock(), trainer.progress.steps
        trainer.train()
        return (trainer.progress.steps - before) / (clock() - began)


def main(rulesets: Names = None, steps: int = 400_000, stock_rollouts: int = 3, cpu_time: bool = False) -> None:
    """On a busy machine, use --cpu-time."""
    clock = time.process_time if cpu_time else time.perf_counter
    for ruleset in rulesets or RULESETS:
        # Each gets whichever number of threads suits it better.
        stock = max(stock_speed(ruleset, stock_rollouts, threads, clock) for threads in THREADS)
        print(f"{ruleset}/duel: MaskablePPO with its defaults makes {stock:,.0f} steps/s")
        rates = {
            "with sb3_env and PointerPolicy": max(sb3_env_speed(ruleset, steps, threads, clock) for threads in THREADS),
            "as the stage of `sparring train`": our_speed(f"{ruleset}/duel", False, steps, clock),
        }
        for name, rate in rates.items():
            print(f"{ruleset}/duel: {name} {rate:,.0f}, or {rate / stock:.1f} times as many")
        print(f"{ruleset}/skirmish: refinement makes {our_speed(f'{ruleset}/skirmish', True, steps, clock):,.0f}")


if __name__ == "__main__":
    typer.run(main)

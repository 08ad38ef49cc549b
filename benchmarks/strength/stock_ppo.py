"""Trains stock MaskablePPO for a ruleset's suite: an MlpPolicy, with every setting at its default."""

from pathlib import Path

import gymnasium
import torch
import typer
from sb3_contrib import MaskablePPO

import sparring

SLOTS = 6


def main(ruleset: str, out: Path, steps: int = 100_000, seed: int = 0) -> None:
    """It learns on those of the generator's first 1,024 fights that fit the suite's slots."""
    torch.set_num_threads(1)
    fights = [f"{ruleset}/random:{number}" for number in range(1024)]
    fights = [fight for fight in fights if len(sparring.Battle(fight).fighters()) <= SLOTS]
    env = gymnasium.make(f"sparring/{ruleset.title()}-v1", encounter=fights, slots=SLOTS, side="random")
    sparring.export_policy(MaskablePPO("MlpPolicy", env, seed=seed, device="cpu").learn(steps), out)


if __name__ == "__main__":
    typer.run(main)

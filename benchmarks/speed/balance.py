"""How long `sparring balance` takes on a 4 v 4, from a new process to its last line, and how precise its answer is."""

import json
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

import typer

from benchmarks.common import SPARRING, Names

SIDES = {
    "exalted": (["duelist", "brute", "archer", "bodyguard"], ["lancer", "wrestler", "soldier", "bandit"]),
    "momentum": (["swordsman", "fencer", "ranger", "mage"], ["ogre", "guard", "assassin", "pikeman"]),
}


def timed(*words: str) -> tuple[float, Any]:
    start = time.perf_counter()
    done = subprocess.run([*SPARRING, "balance", *words, "--json"], stdout=subprocess.PIPE, check=True)
    return time.perf_counter() - start, json.loads(done.stdout)


def main(
    rulesets: Names = None, runs: int = 3, fights: int | None = None, target: bool = False, plan: bool = False
) -> None:
    """Take the median of some runs. With --target or --plan, also time one run with that option."""
    extras = [["--target", "0.8"]] * target + [["--plan"]] * plan
    for ruleset in rulesets or SIDES:
        with tempfile.TemporaryDirectory() as folder:
            file, sides = Path(folder, "four.json"), [{"fighters": fighters} for fighters in SIDES[ruleset]]
            file.write_text(json.dumps({"format": 1, "ruleset": ruleset, "sides": sides}))
            timed(str(file), "--fights=20", *["--plan"] * plan)  # Compiles.
            words = [str(file), f"--fights={fights}"] if fights else [str(file)]
            seconds, (found, *_) = zip(*(timed(*words) for _ in range(runs)), strict=True)
            chances = [
                found["win"],
                found["draw"],
                found["loss"],
                *(each["down"] for each in found["party"]["members"]),
            ]
            points = max(50 * (each["interval"][1] - each["interval"][0]) for each in chances)
            print(
                f"{ruleset}: {median(seconds):.2f} s for {found['fights']:,} fights, each chance ±{points:.2f} points"
            )
            for extra in extras:
                print(f"{ruleset}: {timed(*words, *extra)[0]:.2f} s with {extra[0]}")


if __name__ == "__main__":
    typer.run(main)

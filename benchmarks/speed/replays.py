"""What `sparring fight --replay` adds to a fight of 12 against 12, in time and in peak memory."""

import json
import tempfile
import time
from pathlib import Path

import typer

from benchmarks.common import SPARRING, Names, print_header, print_row
from benchmarks.speed.memory import peak_megabytes

CROWDS = {"exalted": ("soldier", "soldier"), "momentum": ("swordsman", "guard")}


def cost(*words: str) -> tuple[float, float]:
    start = time.perf_counter()
    megabytes = peak_megabytes(*SPARRING, "fight", *words)
    return time.perf_counter() - start, megabytes


def main(rulesets: Names = None, runs: int = 3) -> None:
    """Each figure is the least of some runs. `random` makes a long fight."""
    print_header("ruleset", "agent", "moves", "s", "with a replay", "MB", "with a replay")
    for ruleset in rulesets or CROWDS:
        with tempfile.TemporaryDirectory() as folder:
            encounter, replay = Path(folder, "crowd.json"), Path(folder, "replay.json")
            sides = [
                {"fighters": [{"id": f"f{side}", "use": use, "count": 12}]} for side, use in enumerate(CROWDS[ruleset])
            ]
            encounter.write_text(json.dumps({"format": 1, "ruleset": ruleset, "sides": sides}))
            for agent in ("tactician", "random"):
                fight = [str(encounter), agent, agent, "--seed=1"]
                plain = min(cost(*fight) for _ in range(runs))
                recorded = min(cost(*fight, f"--replay={replay}", "--force") for _ in range(runs))
                moves = replay.read_bytes().count(b"\n") - 3
                seconds, megabytes = zip(plain, recorded, strict=True)
                print_row(ruleset, agent, moves, *(f"{each:.1f}" for each in seconds), *map(round, megabytes))


if __name__ == "__main__":
    typer.run(main)

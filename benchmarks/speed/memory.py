"""The peak memory of a match and of a training run, each at two lengths, to show that it does not grow."""

import os
import subprocess
import sys
import tempfile

import typer

from benchmarks.common import SPARRING, Names

RUSAGE_BYTES = 1 if sys.platform == "darwin" else 1024
MATCH = "import sys, sparring; sparring.match(sys.argv[1], 'tactician', 'greedy', int(sys.argv[2]))"


def peak_megabytes(*command: str) -> float:
    """On Linux a child's peak includes its parent's, so this process must not load the engine."""
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"This command failed: {' '.join(command)}")
    return usage.ru_maxrss * RUSAGE_BYTES / 1e6


def of_match(encounter: str, fights: int) -> float:
    return peak_megabytes(sys.executable, "-c", MATCH, encounter, str(fights))


def of_training(encounter: str, steps: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        return peak_megabytes(*SPARRING, "train", encounter, f"--steps={steps}", "--fights=200", "--out", folder)


def main(encounters: Names = None, fights: int = 100_000, steps: int = 200_000) -> None:
    """The longer match has 100 times the fights, and the longer run 10 times the steps. Give 0 to skip either."""
    jobs = [(of_match, "fights", fights, 100 * fights), (of_training, "steps of training", steps, 10 * steps)]
    for encounter in encounters or ["exalted/duel", "momentum/duel"]:
        for measure, unit, few, many in jobs:
            if few:
                measure(encounter, 1)  # Compiles, which would otherwise count toward the shorter job alone.
                short, long = measure(encounter, few), measure(encounter, many)
                print(f"{encounter}: {short:,.1f} MB for {few:,} {unit}, and {long:,.1f} MB for {many:,}", flush=True)


if __name__ == "__main__":
    typer.run(main)

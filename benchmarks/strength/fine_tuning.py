"""Compares a short run that starts from `trained` with one of the same length from scratch."""

import subprocess
import sys
import tempfile
from pathlib import Path

import typer

import sparring
from benchmarks.common import SPARRING


def main(encounter: str, minutes: float = 2, fights: int = 4000) -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [*SPARRING, "train", encounter, f"--minutes={minutes}"]
        starts = {"tuned": ["--from", "trained"], "scratch": []}
        # The runs are simultaneous, so that the machine's load affects both alike.
        runs = [
            subprocess.Popen([*command, *start, "--out", Path(folder, name)], stderr=subprocess.DEVNULL)
            for name, start in starts.items()
        ]
        statuses = [run.wait() for run in runs]
        if any(statuses):
            sys.exit("A run failed.")
        tuned, scratch = (Path(folder, name, "policy.onnx") for name in starts)
        for rival in (scratch, "trained"):
            print(sparring.match(encounter, tuned, rival, fights, seed=1))


if __name__ == "__main__":
    typer.run(main)

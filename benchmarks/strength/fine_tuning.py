"""Does a short run from `trained` beat one as long from scratch?

python -m benchmarks.strength.fine_tuning exalted/skirmish
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import sparring


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("encounter")
    parser.add_argument("--minutes", default="2")
    parser.add_argument("--fights", type=int, default=4000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "sparring", "train", options.encounter, "--minutes", options.minutes]
        starts = {"tuned": ["--from", "trained"], "scratch": []}
        # Side by side, so that both meet the same load.
        runs = [
            subprocess.Popen([*command, *start, "--out", Path(folder, name)], stderr=subprocess.DEVNULL)
            for name, start in starts.items()
        ]
        statuses = [run.wait() for run in runs]
        if any(statuses):
            sys.exit("A run failed.")
        tuned, scratch = (Path(folder, name, "policy.onnx") for name in starts)
        for name, rival in (("scratch", scratch), ("trained", "trained")):
            played = sparring.match(options.encounter, tuned, rival, options.fights, seed=1)
            low, high = played.interval
            print(f"tuned v {name}: {played.score:.1%} ({low:.1%} to {high:.1%}) in {played.fights:,} fights")


if __name__ == "__main__":
    main()

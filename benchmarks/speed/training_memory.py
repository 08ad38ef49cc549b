"""Peak memory of `sparring train`, for one run and for one ten times as long. The target is under 2 GB, and flat.

python benchmarks/speed/training_memory.py exalted/skirmish
"""

import argparse
import os
import subprocess
import sys
import tempfile

RUSAGE_BYTES = 1 if sys.platform == "darwin" else 1024


def peak_megabytes(encounter: str, steps: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "sparring", "train", encounter, "--steps", str(steps), "--out", folder]
        with subprocess.Popen([*command, "--fights", "200"], stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"The run of {steps:,} steps failed.")
    return usage.ru_maxrss * RUSAGE_BYTES / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("encounters", nargs="*", default=["exalted/duel", "momentum/duel"])
    parser.add_argument("--steps", type=int, default=200_000, help="of the shorter run")
    arguments = parser.parse_args()
    for encounter in arguments.encounters:
        peak_megabytes(encounter, 1)  # Compiling must not count towards the shorter run alone.
        short, long = (peak_megabytes(encounter, steps) for steps in (arguments.steps, 10 * arguments.steps))
        print(f"{encounter}: {short:,.0f} MB, and {long:,.0f} MB for ten times the steps: {long / short:.2f}x")


if __name__ == "__main__":
    main()

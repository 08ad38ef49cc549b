"""How long `sparring balance` takes on a 4 v 4, from a new process to its last line, and how sure its answer is.

Example: python benchmarks/speed/balance_speed.py --also target plan
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

SECONDS, POINTS = 10.0, 1.0
SIDES = {
    "exalted": (["duelist", "brute", "archer", "bodyguard"], ["lancer", "wrestler", "soldier", "bandit"]),
    "momentum": (["swordsman", "fencer", "ranger", "mage"], ["ogre", "guard", "assassin", "pikeman"]),
}
EXTRAS = {"target": ["--target", "0.8"], "plan": ["--plan"]}


def timed(words: list[str]) -> tuple[float, Any]:
    start = time.perf_counter()
    done = subprocess.run([sys.executable, "-m", "sparring", "balance", *words], stdout=subprocess.PIPE, check=True)
    return time.perf_counter() - start, json.loads(done.stdout)


def measure(ruleset: str, options: argparse.Namespace) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        file, sides = Path(folder, "four.json"), [{"fighters": fighters} for fighters in SIDES[ruleset]]
        file.write_text(json.dumps({"format": 1, "ruleset": ruleset, "sides": sides}))
        words = [str(file), "--party", options.agent, "--opponent", options.agent, f"--seed={options.seed}", "--json"]
        timed([*words, "--fights", "20", *(EXTRAS["plan"] if "plan" in options.also else [])])  # To compile.
        words += ["--fights", str(options.fights)] if options.fights else []
        runs = [timed(words) for _ in range(options.runs)]
        extras = {f"with --{name}": timed(words + EXTRAS[name])[0] for name in options.also}
    found = runs[0][1]
    chances = [found["win"], found["draw"], found["loss"], *(each["down"] for each in found["party"]["members"])]
    points = max(50 * (each["interval"][1] - each["interval"][0]) for each in chances)
    seconds = median(seconds for seconds, _ in runs)
    return {"seconds": seconds, "points": points, "fights": found["fights"], "win": found["win"], "extras": extras}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ruleset", choices=SIDES, help="measure only this one")
    parser.add_argument("--agent", default="trained", help="who plays both sides")
    parser.add_argument("--fights", type=int, help="in place of the command's default")
    parser.add_argument("--runs", type=int, default=3, help="the median of so many is taken")
    parser.add_argument("--also", nargs="*", choices=EXTRAS, default=[], help="time the command with these too")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    results = {name: measure(name, options) for name in SIDES if options.ruleset in (None, name)}
    if options.json:
        print(json.dumps(results, indent=2))
        return
    for ruleset, each in results.items():
        verdict = "met" if each["seconds"] < SECONDS and each["points"] <= POINTS else "MISSED"
        print(
            f"{ruleset:10}{each['seconds']:6.2f} s for {each['fights']:,} fights, each chance within "
            f"{each['points']:.2f} points  ({POINTS:g} point in under {SECONDS:g} s: {verdict})"
        )
        for name, seconds in each["extras"].items():
            print(f"{'':10}{seconds:6.2f} s {name}")


if __name__ == "__main__":
    main()

"""How long a new process takes to play its first move: with an empty compile cache, and with a full one.

Example: python benchmarks/speed/startup.py --json
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from statistics import median

from sparring.envs.core.registry import RULESETS

TARGETS = {"cold": 60.0, "warm": 2.0}
WARM_RUNS = 3

# Each prints its CPU time as soon as the move is played.
FIRST_MOVES = {
    "battle": """
import sys, time, sparring
battle = sparring.Battle(f"{sys.argv[1]}/duel", seed=int(sys.argv[2]))
battle.play(sparring.agent("tactician").choose(battle))
print(time.process_time(), flush=True)
""",
    "env": """
import sys, time, gymnasium, sparring
env = gymnasium.make(f"sparring/{sys.argv[1].title()}-v0")
_, info = env.reset(seed=int(sys.argv[2]))
env.step(info["action_mask"].argmax())
print(time.process_time(), flush=True)
""",
}


def first_move(program: str, ruleset: str, seed: int, cache: str) -> dict[str, float]:
    command, start = [sys.executable, "-c", program, ruleset, str(seed)], time.perf_counter()
    with subprocess.Popen(command, env=os.environ | {"NUMBA_CACHE_DIR": cache}, stdout=subprocess.PIPE) as process:
        assert process.stdout
        cpu, wall = process.stdout.readline(), time.perf_counter() - start
    if process.returncode:
        sys.exit(f"The first move of {ruleset} failed.")
    return {"wall": wall, "cpu": float(cpu)}


def measure(ruleset: str, seed: int) -> dict[str, dict[str, float]]:
    """The cold start is the env's, which needs the most: the rules, the observation and the opponent."""
    with tempfile.TemporaryDirectory() as cache:
        times = {"cold env": first_move(FIRST_MOVES["env"], ruleset, seed, cache)}
        for name, program in FIRST_MOVES.items():
            first_move(program, ruleset, seed, cache)
            runs = [first_move(program, ruleset, seed, cache) for _ in range(WARM_RUNS)]
            times[f"warm {name}"] = {clock: median(run[clock] for run in runs) for clock in ("wall", "cpu")}
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ruleset", choices=RULESETS, help="measure only this one")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    results = {name: measure(name, options.seed) for name in RULESETS if options.ruleset in (None, name)}
    if options.json:
        print(json.dumps(results, indent=2))
        return
    for ruleset, times in results.items():
        for name, seconds in times.items():
            target = TARGETS[name.split()[0]]
            verdict = "met" if seconds["wall"] < target else "MISSED"
            print(
                f"{ruleset:10}{name:13}{seconds['wall']:6.2f} s, {seconds['cpu']:6.2f} s of CPU"
                f"  (under {target:g} s: {verdict})"
            )


if __name__ == "__main__":
    main()

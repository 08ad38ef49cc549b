"""How long a new process takes to play its first move: with an empty compile cache, and with a full one."""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

import typer

from benchmarks.common import Names
from sparring.envs.core.registry import RULESETS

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
env = gymnasium.make(f"sparring/{sys.argv[1].title()}-v1")
_, info = env.reset(seed=int(sys.argv[2]))
env.step(info["action_mask"].argmax())
print(time.process_time(), flush=True)
""",
}


def first_move(program: str, ruleset: str, seed: int, cache: str) -> tuple[float, float]:
    """Seconds by the wall clock, and of CPU time."""
    command, start = [sys.executable, "-c", program, ruleset, str(seed)], time.perf_counter()
    with subprocess.Popen(command, env=os.environ | {"NUMBA_CACHE_DIR": cache}, stdout=subprocess.PIPE) as process:
        assert process.stdout
        cpu, wall = process.stdout.readline(), time.perf_counter() - start
    if process.returncode:
        sys.exit(f"The first move of {ruleset} failed.")
    return wall, float(cpu)


def report(title: str, runs: list[tuple[float, float]]) -> None:
    wall, cpu = map(median, zip(*runs, strict=True))
    print(f"{title}: {wall:.2f} s, and {cpu:.2f} s of CPU", flush=True)


def main(rulesets: Names = None, seed: int = 0) -> None:
    """The cold start is the env's, which compiles the most: the rules, the observation and the opponent."""
    for ruleset in rulesets or RULESETS:
        with tempfile.TemporaryDirectory() as cache:
            report(f"{ruleset}, cold env", [first_move(FIRST_MOVES["env"], ruleset, seed, cache)])
            for name, program in FIRST_MOVES.items():
                _, *runs = (first_move(program, ruleset, seed, cache) for _ in range(1 + WARM_RUNS))
                report(f"{ruleset}, warm {name}", runs)


if __name__ == "__main__":
    typer.run(main)

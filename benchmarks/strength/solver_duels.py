"""What each solvable duel costs to solve, and what the scripts lose on it.

python benchmarks/strength/solver_duels.py
"""

import argparse
import resource
import time
from concurrent.futures import ProcessPoolExecutor

import sparring
from sparring.envs.battle.sources import shipped_encounters


def measure(encounter: str, agents: list[str]) -> str:
    start = time.process_time()
    solution = sparring.solve(encounter)
    seconds, megabytes = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    cells = [encounter, f"{solution.states:,}", f"{seconds:.1f}", f"{megabytes:.0f}", f"{solution.value:.2%}"]
    cells += [f"{solution.clamp_chance:.3%}", f"{solution.draw_chance:.3%}"]
    return " | ".join(cells + [f"{solution.loss(agent).points:.2f}" for agent in agents])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("encounters", nargs="*", default=[name for name in shipped_encounters() if "solvable" in name])
    parser.add_argument("--agents", nargs="*", default=["tactician", "greedy", "random"])
    options = parser.parse_args()
    print(" | ".join(["duel", "states", "CPU s", "peak MB", "value", "clamped", "drawn", *options.agents]))
    # A process for each duel, so that the peak memory is its own.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as processes:
        for encounter in options.encounters:
            print(processes.submit(measure, encounter, options.agents).result(), flush=True)


if __name__ == "__main__":
    main()

"""The time and memory that each solvable duel takes to solve, and the exploitability of some agents on it."""

import resource
import time
from concurrent.futures import ProcessPoolExecutor

import typer

import sparring
from benchmarks.common import SOLVABLE_DUELS, Names, print_header, print_row


def measure(encounter: str, agents: list[str]) -> list[str]:
    start = time.process_time()
    solution = sparring.solve(encounter)
    seconds, megabytes = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return [f"{seconds:.1f}", f"{megabytes:.0f}", *(f"{solution.loss(agent).points:.2f}" for agent in agents)]


def main(encounters: Names = None, agent: list[str] | None = None) -> None:
    """Repeat --agent for each agent. By default, the scripts and `random`."""
    agents = agent or ["tactician", "greedy", "random"]
    print_header("duel", "CPU s", "peak MB", *agents)
    # Each duel gets a process, so that the peak memory is its own.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as processes:
        for encounter in encounters or SOLVABLE_DUELS:
            print_row(f"`{encounter}`", *processes.submit(measure, encounter, agents).result())


if __name__ == "__main__":
    typer.run(main)

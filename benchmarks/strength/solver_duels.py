"""The time and memory that each solvable duel takes to solve, and the exploitability of some agents on it."""

import resource
import time
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import typer

import sparring
from benchmarks.common import SOLVABLE_DUELS, Names, held_out_duels, print_header, print_row


def measure(duel: str, agents: list[str]) -> list[float]:
    start = time.process_time()
    solution = sparring.solve(duel)
    seconds, megabytes = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    return [seconds, megabytes, *(solution.loss(agent).points for agent in agents)]


def print_figures(title: str, seconds: float, megabytes: float, *losses: float) -> None:
    print_row(title, f"{seconds:.1f}", f"{megabytes:.0f}", *(f"{points:.2f}" for points in losses))


def main(sources: Names = None, agent: list[str] | None = None) -> None:
    """A source is an encounter, or a ruleset for its held-out duels. By default, the shipped duels.

    Repeat --agent for each name or .onnx file. By default, the scripts and `random`.
    """
    agents, rows = agent or ["tactician", "greedy", "random"], []
    print_header("duel", "CPU s", "peak MB", *agents)
    # Each duel gets a process, so that the peak memory is its own.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as processes:
        for source in sources or SOLVABLE_DUELS:
            for name, duel in ({path.stem: str(path) for path in held_out_duels(source)} or {source: source}).items():
                rows.append(processes.submit(measure, duel, agents).result())
                print_figures(f"`{name}`", *rows[-1])
    print_figures("mean", *np.mean(rows, axis=0))


if __name__ == "__main__":
    typer.run(main)

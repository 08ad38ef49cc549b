"""Checks that a match's 95% intervals cover the exact value 95% of the time.

When optimal play meets itself, side 0's exact score is the duel's value. The paired score of that
match is trivially 50%, so it is checked on `tactician` against `greedy`, which the solver also scores.
"""

import typer
from scipy.stats import binomtest

import sparring
from benchmarks.common import SOLVABLE_DUELS, Names


def covered(intervals: list[tuple[float, float]], exact: float) -> str:
    hits = sum(low <= exact <= high for low, high in intervals)
    low, high = binomtest(hits, len(intervals)).proportion_ci()
    return f"exactly {exact:.3%}, covered in {hits} of {len(intervals)} ({low:.1%} to {high:.1%})"


def main(encounters: Names = None, repeats: int = 200, fights: int = 1000, seed: int = 0) -> None:
    seeds = range(seed, seed + repeats)
    for encounter in encounters or SOLVABLE_DUELS:
        solution = sparring.solve(encounter)
        mirror, scripted = (
            [sparring.match(encounter, a, b, fights, seed, workers=1) for seed in seeds]
            for a, b in ((solution.agent, solution.agent), ("tactician", "greedy"))
        )
        print(encounter)
        print("  optimal play, side 0:    ", covered([each.sides[0].interval for each in mirror], solution.value))
        exact = solution.score("tactician", "greedy")
        print("  tactician against greedy:", covered([each.interval for each in scripted], exact), flush=True)


if __name__ == "__main__":
    typer.run(main)

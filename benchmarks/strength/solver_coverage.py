"""Do a match's 95% intervals cover the exact value 95% of the time?

When optimal play meets itself, side 0's exact score is the duel's value. The paired score of that
match is trivially 50%, so it is checked on `tactician` against `greedy`, which the solver also scores.

    python benchmarks/strength/solver_coverage.py
"""

import argparse

from scipy.stats import binomtest

import sparring
from sparring.envs.battle.sources import shipped_encounters


def covered(intervals: list[tuple[float, float]], exact: float) -> str:
    hits = sum(low <= exact <= high for low, high in intervals)
    low, high = binomtest(hits, len(intervals)).proportion_ci()
    return f"exactly {exact:.3%}, covered in {hits} of {len(intervals)} ({low:.1%} to {high:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("encounters", nargs="*", default=[name for name in shipped_encounters() if "solvable" in name])
    parser.add_argument("--repeats", type=int, default=200)
    parser.add_argument("--fights", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.repeats)
    for encounter in options.encounters:
        solution = sparring.solve(encounter)
        mirror, scripted = (
            [sparring.match(encounter, a, b, options.fights, seed, workers=1) for seed in seeds]
            for a, b in ((solution.agent, solution.agent), ("tactician", "greedy"))
        )
        print(encounter)
        print("  optimal play, side 0:    ", covered([each.sides[0].interval for each in mirror], solution.value))
        exact = solution.score("tactician", "greedy")
        print("  tactician against greedy:", covered([each.interval for each in scripted], exact), flush=True)


if __name__ == "__main__":
    main()

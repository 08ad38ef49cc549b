"""The speed and memory of scripted matches: python benchmarks/speed/matches.py [--quick]"""

import argparse
import resource
import subprocess
import sys
import time
from collections.abc import Iterator

import sparring
from sparring.envs.core.registry import RULESETS

SPEED_TARGET = 50_000
SCALING_TARGET = 1.7
GROWTH_TARGET = 1.05
"""Peak memory counts as flat within this factor."""
REPEATS = 3

Finding = tuple[str, bool]


def fights_a_second(encounter: str, agent: str, fights: int, workers: int) -> tuple[float, float]:
    """The best of a few runs: by the clock, and by the processor time used."""
    sparring.match(encounter, agent, agent, fights=2)
    runs = []
    for seed in range(REPEATS):
        clock, processor = time.perf_counter(), time.process_time()
        sparring.match(encounter, agent, agent, fights, seed, workers=workers)
        runs.append((fights / (time.perf_counter() - clock), fights / (time.process_time() - processor)))
    return max(runs)


def speed(encounter: str, fights: int) -> Iterator[Finding]:
    for agent in ("greedy", "tactician"):
        one, by_processor = fights_a_second(encounter, agent, fights, workers=1)
        figures = f"{one:,.0f} fights/s on one core ({by_processor:,.0f} by processor time)"
        yield f"{encounter}, {agent} against itself: {figures}; target {SPEED_TARGET:,}", one >= SPEED_TARGET
    two, _ = fights_a_second(encounter, "tactician", fights, workers=2)
    figures = f"{two:,.0f} fights/s on two cores, {two / one:.2f}x"
    yield f"{encounter}, tactician against itself: {figures}; target {SCALING_TARGET}x", two / one >= SCALING_TARGET


def peak_megabytes(encounter: str, fights: int) -> float:
    """Of a process that plays one match and does nothing else."""
    command = [sys.executable, __file__, "--peak-of", encounter, str(fights)]
    return float(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def own_peak_megabytes() -> float:
    if sys.platform == "linux":  # Where getrusage would count the peak of the process that started this one.
        with open("/proc/self/status") as status:  # noqa: PTH123
            return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 2**10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def memory(encounter: str, few: int, many: int) -> Finding:
    small, large = peak_megabytes(encounter, few), peak_megabytes(encounter, many)
    figures = f"{small:.1f} MB for {few:,} fights, {large:.1f} MB for {many:,}"
    return f"{encounter}, peak memory: {figures}; target within {GROWTH_TARGET}x", large <= small * GROWTH_TARGET


def findings(scale: int) -> Iterator[Finding]:
    for ruleset in RULESETS:
        yield from speed(f"{ruleset}/duel", 200_000 // scale)
        yield memory(f"{ruleset}/duel", 100_000 // scale, 10_000_000 // scale)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="play a hundredth of the fights")
    parser.add_argument("--peak-of", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.peak_of:
        encounter, fights = options.peak_of
        sparring.match(encounter, "tactician", "greedy", int(fights))
        print(own_peak_megabytes())
        return 0
    missed = 0
    for text, met in findings(100 if options.quick else 1):
        print(f"{'met   ' if met else 'MISSED'} {text}", flush=True)
        missed += not met
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())

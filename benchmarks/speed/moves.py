"""The CPU time that an agent takes to choose a move."""

import time
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

import typer

import sparring
from benchmarks.common import Names, held_out


def move_times(encounters: Sequence[str | Path], name: str, every: int, seed: int) -> list[float]:
    """Milliseconds, at one decision in `every` of a fight of each encounter. `trained` plays the fights."""
    timed, driver, times = sparring.agent(name, seed), sparring.agent("trained"), []
    timed.choose(sparring.Battle(encounters[0], seed))  # Loads the compiled code.
    decisions = 0
    for encounter in encounters:
        battle = sparring.Battle(encounter, seed)
        while battle.decision:
            decisions += 1
            if decisions % every == 0:
                start = time.process_time()
                timed.choose(battle)
                times.append(1000 * (time.process_time() - start))
            battle.play(driver.choose(battle))
    return times


def main(source: str, agents: Names = None, every: int = 6, seed: int = 0) -> None:
    """The source is an encounter, or a ruleset for its held-out fights. One decision in --every is timed."""
    for name in agents or ("trained", "expert", "search"):
        times = move_times(held_out(source) or [source], name, every, seed)
        print(f"{name}: {mean(times):.2f} ms a move, and at most {max(times):.2f}, over {len(times):,} moves")


if __name__ == "__main__":
    typer.run(main)

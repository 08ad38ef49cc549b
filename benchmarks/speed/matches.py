"""How the speed of a match grows with the number of threads. `sparring bench` measures one core in more detail."""

import timeit

import typer

import sparring
from benchmarks.common import Names
from sparring.envs.core.registry import RULESETS


def fights_a_second(encounter: str, agent: str, fights: int, workers: int) -> float:
    """The best of three runs, by the wall clock."""
    sparring.match(encounter, agent, agent, fights=2)  # Loads the compiled code.
    timer = timeit.Timer(lambda: sparring.match(encounter, agent, agent, fights, workers=workers))
    return fights / min(timer.repeat(repeat=3, number=1))


def main(encounters: Names = None, agent: str = "tactician", fights: int = 200_000, workers: int = 2) -> None:
    """Play an agent against itself. By default, on each ruleset's duel."""
    for encounter in encounters or [f"{ruleset}/duel" for ruleset in RULESETS]:
        one, many = (fights_a_second(encounter, agent, fights, threads) for threads in (1, workers))
        print(f"{encounter}: {one:,.0f} fights/s on one core, and {many:,.0f} on {workers}: {many / one:.2f}x")


if __name__ == "__main__":
    typer.run(main)

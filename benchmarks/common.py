"""What the benchmarks share. It imports none of the engine, so that a process which only starts others stays small."""

import sys
from pathlib import Path
from typing import Annotated

import typer

Names = Annotated[list[str] | None, typer.Argument()]
SPARRING = (sys.executable, "-m", "sparring")
HELD_OUT = Path(__file__).parent / "held_out"
SOLVABLE_DUELS = [
    *(f"exalted/solvable_{name}" for name in ("clash", "gambits", "tags")),
    *(f"momentum/solvable_{name}" for name in ("fencers", "shields", "whip")),
]


def held_out(ruleset: str, folder: str = "") -> list[Path]:
    return sorted((HELD_OUT / folder / ruleset).glob("*.yaml"))


def held_out_duels(ruleset: str) -> list[Path]:
    return held_out(ruleset, "duels")


def print_row(*cells: object) -> None:
    """One row of a Markdown table."""
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*titles: str) -> None:
    print_row(*titles)
    print("|---" * len(titles) + "|")

"""Asking the player, and laying out what may be answered."""

import re
import shutil
import sys
from collections.abc import Sequence

from rich.cells import cell_len

from sparring.envs.core.moves import Move
from sparring.terminal.board import padded, spelled
from sparring.terminal.dice import Roll
from sparring.terminal.text import say

MAX_ANSWER = 4000


class TakenBack(Exception):
    """The player typed `undo` in place of a roll."""


def ask(prompt: str) -> str:
    """One line from the player. `quit` ends the input, as Ctrl-D does."""
    try:
        answer = input(prompt)[:MAX_ANSWER].strip()
    except (EOFError, KeyboardInterrupt):
        print()
        raise
    if not sys.stdin.isatty():
        say(answer)
    if answer.lower() in ("q", "quit", "exit"):
        raise EOFError
    return answer


def number_in(answer: str) -> int | None:
    return int(answer) if re.fullmatch(r"[0-9]{1,6}", answer) else None


def ask_for_roll(roll: Roll) -> int | None:
    results = roll.results
    if len(results) == 1:
        return results[0]
    runs_on = len(results) > 2 and results[-1] - results[0] == len(results) - 1
    allowed = f"{results[0]} to {results[-1]}" if runs_on else " or ".join(map(str, results))
    say(f"  ? {roll.text}")
    while answer := ask(f"    {roll.counts} ({allowed})> "):
        if answer.lower() in ("u", "undo"):
            raise TakenBack
        if number_in(answer) in results:
            return number_in(answer)
        say(f"    That roll gives {allowed}. Type a number, or undo, or press Enter to have the rest rolled for you.")
    return None


def label(move: Move) -> str:
    return f"{move.text}, to {spelled(move.destination)}" if move.destination else move.text


def menu(moves: Sequence[Move]) -> list[str]:
    """Numbered moves, down as many columns as the terminal has room for."""
    entries = [f"{number:3} {label(move)}" for number, move in enumerate(moves, 1)]
    width = max(map(cell_len, entries)) + 1
    columns = max(shutil.get_terminal_size().columns // width, 1)
    rows = max(-(-len(entries) // columns), min(len(entries), 6))
    return ["".join(padded(entry, width) for entry in entries[row::rows]).rstrip() for row in range(rows)]

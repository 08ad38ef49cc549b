"""Asking the player, and laying out what may be answered."""

import re
import shutil
import sys
from collections.abc import Mapping, Sequence
from itertools import groupby

from rich.cells import cell_len

from sparring.envs.battle.moves import Move
from sparring.envs.battle.real_dice import Roll
from sparring.terminal.board import padded, spelled
from sparring.terminal.text import say

MAX_ANSWER = 4000


class UndoRequested(Exception):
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
    runs_on = len(results) > 2 and results[-1] - results[0] == len(results) - 1
    allowed = f"{results[0]} to {results[-1]}" if runs_on else " or ".join(map(str, results))
    say(f"  ? {roll.text}")
    while answer := ask(f"    {roll.counts} ({allowed})> "):
        if answer.lower() in ("u", "undo"):
            raise UndoRequested
        if number_in(answer) in results:
            return number_in(answer)
        say(f"    That roll gives {allowed}. Enter rolls the rest for you; undo takes the move back.")
    return None


def label(move: Move) -> str:
    return move.text + _bound_for(move)


def _bound_for(move: Move) -> str:
    return f" (to {spelled(move.destination)})" if move.destination else ""


def menu(moves: Sequence[Move], names: Mapping[str, str]) -> list[str]:
    """Numbered moves. A verb with several targets has a line to itself, on which it is spelled out once."""
    groups: list[list[str]] = []
    for _, same in groupby(enumerate(moves, 1), lambda entry: entry[1].verb):
        (number, first), *others = same
        targets = [f"{number:3} {names[move.target or '']}{_bound_for(move)}" for number, move in others]
        groups.append([f"{number:3} {label(first)}", *targets])
    width = max((cell_len(first) for first, *others in groups if others), default=0)
    lines: list[str] = []
    for single, run in groupby(groups, lambda group: len(group) == 1):
        if single:
            lines += _flowed([first for (first,) in run])
        else:
            lines += [line for first, *others in run for line in _flowed([padded(first, width), *others])]
    return lines


def explained(moves: Sequence[Move], reasons: Mapping[str, str]) -> list[str]:
    """A line for each verb that has a reason, under its first number."""
    firsts = {move.verb: (number, move) for number, move in reversed(list(enumerate(moves, 1))) if move.id in reasons}
    return [f"    {number}: {reasons[move.id]}" for number, move in reversed(firsts.values())]


def _flowed(entries: Sequence[str]) -> list[str]:
    lines, room = [entries[0]], shutil.get_terminal_size().columns
    for entry in entries[1:]:
        if cell_len(joined := f"{lines[-1]}  {entry}") < room:
            lines[-1] = joined
        else:
            lines.append(entry)
    return lines

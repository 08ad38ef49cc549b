"""Every error that Sparring raises on purpose."""

import multiprocessing
import warnings
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from numbers import Integral
from reprlib import Repr

_BRIEF = Repr()
_BRIEF.maxlevel, _BRIEF.maxstring = 2, 60


class SparringError(Exception):
    """Bad input or misuse. The message says what is wrong and how to mend it."""


class IllegalMove(SparringError):
    """The move cannot be played now. The fight is unchanged."""


class ImpossibleRoll(IllegalMove):
    """A queued roll has more successes than the dice that it stands for can give."""

    def __init__(self, successes: int, highest: int) -> None:
        super().__init__(successes, highest)
        self.highest = highest
        self.problem = f"A queued roll of {successes} successes is impossible: that roll gives at most {highest}."

    def __str__(self) -> str:
        return f"{self.problem} Call clear_rolls() and queue it again, or correct a file's `queued_rolls`."


class InvalidFile(SparringError):
    """An encounter, catalog, recipe or policy that cannot be used."""


class FileError(InvalidFile):
    """A fault in the file, or other text, that `origin` names."""

    def __init__(self, origin: str, problem: str) -> None:
        super().__init__(origin, problem)
        self.origin, self.problem = origin, problem

    def __str__(self) -> str:
        return f"{self.origin}: {self.problem}"


class FieldError(InvalidFile):
    """A fault in one field, raised by code that does not know which file holds it."""

    def __init__(self, field: str, problem: str) -> None:
        super().__init__(field, problem)
        self.field = printable(field)[:200]
        self.problem = problem

    def __str__(self) -> str:
        return f"{self.field}: {self.problem}" if self.field else self.problem


@lru_cache(maxsize=10_000)
def warn_once(note: str, category: type[Warning] = UserWarning) -> None:
    """One command may load an encounter many times, and Python's own record of shown warnings is easily reset."""
    if multiprocessing.parent_process() is None:  # An arena's workers load it again.
        warnings.warn(note, category, stacklevel=1)


def checked_count(name: str, value: object, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not 1 <= int(value) <= most:
        raise SparringError(f"{name} should be a whole number from 1 to {most:,}, not {value!r}.")
    return int(value)


def printable(text: str) -> str:
    """A user's text without the control characters that could steer a terminal."""
    return "".join(filter(str.isprintable, text))


def quoted(value: object) -> str:
    """A user's value, made short and safe enough for a message."""
    text = _BRIEF.repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."


def suggest(word: object, known: Iterable[str]) -> str:
    """Name the closest known word, or else list some."""
    choices = [choice for choice in known if choice.isprintable()]
    if close := get_close_matches(str(word)[:80].lower(), choices, n=1):
        return f"Did you mean '{close[0]}'?"
    if not choices:
        return "There is none to choose from."
    shown = 24
    return f"Choose from: {', '.join(choices[:shown])}{', ...' if len(choices) > shown else '.'}"

"""Turns Numba's account of a failed compile into the file, the line and the cause."""

import linecache
import re
import traceback
from collections.abc import Callable
from typing import Any

from sparring.envs.jit.errors import CompileError
from sparring.envs.jit.records import T

RECURSION = "a rule may not call itself, however indirectly."
_CAUSES = {
    r"Untyped global name '(\w+)'": r"compiled code cannot use `\1`. If it is a function, mark it with @rule.",
    r"module '(\w+)' has no attribute '(\w+)'": r"\1 has no member `\2`.",
    r"No implementation of function [^\n]*\s+>>> (.*)": r"compiled code cannot do \1.",
    r"No conversion from (\S+) to (\S+) for '\$\w*return": r"this returns \1, and is annotated to return \2.",
    r"NRT required|Untyped global name 'list'|closure|yield": "compiled code cannot make a list, a dict or an array.",
    r"Type of variable '\$\S+ cannot be determined": "compiled code cannot test `x := ...`. Assign on a line before.",
}
"""Plain words for Numba's commonest messages."""


def mistake(function: Callable[..., Any], cause: str, line: int | None = None) -> CompileError:
    file, line = function.__code__.co_filename, line or function.__code__.co_firstlineno
    while (source := linecache.getline(file, line).strip()).startswith("@"):
        line += 1
    return CompileError(f"{file}, line {line}, in {function.__name__}: {cause}\n    {source}")


def reporting_mistakes(function: Callable[..., Any], compile_it: Callable[[], T]) -> T:
    """A mistake in a rule that the function calls keeps its own place, and loses Numba's long traceback."""
    try:
        return compile_it()
    except CompileError as error:
        raise CompileError(*error.args) from None
    except Exception as error:
        raise mistake(function, _cause(error), _line(error, function)) from None


def _cause(error: Exception) -> str:
    text = re.sub(r"\x1b\[[0-9;]*m|Failed in \w+ mode pipeline.*\n", "", str(error))
    plain = (found.expand(words) for pattern, words in _CAUSES.items() if (found := re.search(pattern, text)))
    return next(plain, text.strip().partition("\n")[0] or type(error).__name__)


def _line(error: Exception, function: Callable[..., Any]) -> int | None:
    """Numba's own errors carry a place. For others, it is that of whatever Numba was last working on."""
    held = [value for frame, _ in traceback.walk_tb(error.__traceback__) for value in frame.f_locals.values()]
    for holder in (error, *reversed(held)):
        place: Any = getattr(holder, "__dict__", {}).get("loc")
        if getattr(place, "filename", None) == function.__code__.co_filename:
            return place.line
    return None

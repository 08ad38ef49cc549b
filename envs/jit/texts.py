"""Text in rules. Compiled code holds a text as its checksum, from which Python finds the words again."""

import zlib
from collections.abc import Callable, Collection, Iterator
from typing import Any

_FUNCTIONS: list[Callable[..., Any]] = []
_TEXTS: dict[int, str] = {}


def code_of(text: str) -> int:
    _TEXTS[code := zlib.crc32(text.encode()) >> 1] = text
    return code


def coded(constant: Any) -> Any:
    """A constant as compiled code sees it."""
    return code_of(constant) if type(constant) is str else constant


def watch_texts(function: Callable[..., Any]) -> None:
    _FUNCTIONS.append(function)


def _texts_in(function: Callable[..., Any]) -> Iterator[str]:
    code = function.__code__
    constants = (*code.co_consts, *map(function.__globals__.get, code.co_names))
    return (each for each in constants if type(each) is str and each is not function.__doc__)


def texts_of(modules: Collection[str]) -> dict[int, str]:
    """All that the rules of some modules can say, by its code."""
    return {code_of(text): text for each in _FUNCTIONS if each.__module__ in modules for text in _texts_in(each)}


def text_of(code: int) -> str:
    if code not in _TEXTS:  # Its kernel came from the cache.
        texts_of({each.__module__ for each in _FUNCTIONS})
    return _TEXTS[code]

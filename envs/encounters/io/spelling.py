"""Respells fields, words and numbers as people type them, so that validation can stay strict and fast."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from sparring.envs.core.errors import FieldError, quoted

DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
INVISIBLE = "\u00ad\u200b\u200e\u200f\u2060\ufeff"

_LONGEST_WORD = 200
_PLAIN = str.maketrans(f"{DASHES}\u2018\u2019\u201c\u201d", "-" * len(DASHES) + "''\"\"", INVISIBLE)
_GAP = re.compile(r"[\s_-]+")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:[, ][0-9]{3})+")
# These hold words of ours, though their type is plain text.
_WORD_FIELDS = ("ruleset", "ban", "random_state")


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_PLAIN).strip()


@lru_cache(maxsize=4096)
def _folded(word: str) -> str:
    return _GAP.sub("_", _plain(word).casefold()).replace("_+_", "+")


def folded(word: str) -> str:
    """What all spellings of a word share: `Great Sword` and `great-sword` are both `great_sword`."""
    return _folded(word) if len(word) <= _LONGEST_WORD else word


def spelled_like(word: str, known: Iterable[str]) -> str | None:
    """The known word that this is a spelling of, if there is just one."""
    alike = [each for each in known if folded(each) == folded(word)]
    return alike[0] if len(alike) == 1 else None


@cache
def hints_of(model: type[BaseModel]) -> dict[str, Any]:
    return {name: field.annotation for name, field in model.__pydantic_fields__.items()}


def respelled(value: Any, hint: Any, path: str = "") -> Any:
    """The value as its type would spell it. Names stay as they are, and so does what validation must refuse.

    `hint` is a type, or a mapping from a block's fields to their hints.
    """
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return respelled(value, arguments[0], path)
    if origin in (Union, UnionType):
        return respelled(value, next(each for each in arguments if each is not NoneType), path)
    if origin in (list, tuple, Sequence):
        if not isinstance(value, list | tuple):
            return respelled(value, arguments[0], path)
        return [respelled(item, arguments[0], f"{path}[{number}]") for number, item in enumerate(value)]
    if isinstance(value, Mapping):
        return _block(value, hint, path)
    if not isinstance(value, str):
        return value
    if origin is Literal:
        return next((word for word in arguments if folded(str(word)) == folded(value)), _plain(value))
    return _number(_plain(value), hint) if hint in (int, float, bool) else value


def _block(given: Mapping[Any, Any], hint: Any, path: str) -> Mapping[Any, Any]:
    if isinstance(hint, type) and issubclass(hint, BaseModel):
        hint = hints_of(hint)
    is_table = get_origin(hint) is dict
    if not is_table and not isinstance(hint, Mapping):
        return given
    block: dict[Any, Any] = {}
    for typed, value in given.items():
        key = respelled(typed, get_args(hint)[0]) if is_table else folded(str(typed))
        where = f"{path}.{key}".lstrip(".")
        if key in block:
            raise FieldError(where, f"is given twice, the second time as {quoted(typed)}. Keep one.")
        if is_table:
            block[key] = respelled(value, get_args(hint)[1], where)
        else:
            block[key] = _words(value) if key in _WORD_FIELDS else respelled(value, hint.get(key), where)
    return block


def _words(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [folded(word) if isinstance(word, str) else word for word in value]
    return folded(value) if isinstance(value, str) else value


def _number(text: str, hint: type) -> str | None:
    """Only what can be read one way: `1,024` if it must be whole, and `0,5` if it need not be."""
    if hint is int and _THOUSANDS.fullmatch(text):
        return text.replace(",", "").replace(" ", "")
    if hint is float and text.startswith("0,"):
        return text.replace(",", ".")
    return text.replace("- ", "-").replace("+ ", "+") or None

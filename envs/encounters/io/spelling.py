"""Normalizes how fields, words and numbers are spelled, so that validation can stay strict and fast."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from sparring.envs.core.errors import FieldError, quoted
from sparring.envs.encounters.io.punctuation import PLAIN_PUNCTUATION
from sparring.envs.jit.records import by_class

_LONGEST_WORD = 200
_GAP = re.compile(r"[\s_-]+")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:[, ][0-9]{3})+")
# These hold keywords, though their type is plain text.
_WORD_FIELDS = ("ruleset", "ban", "never", "random_state")


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(PLAIN_PUNCTUATION).strip()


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


@by_class
def hints_of(model: type[BaseModel]) -> dict[str, Any]:
    return {name: field.annotation for name, field in model.__pydantic_fields__.items()}


def normalized(value: Any, hint: Any, path: str = "") -> Any:
    """The value as its type would spell it. Names stay as they are, and so does what validation must refuse.

    `hint` is a type, or a mapping from a block's fields to their hints.
    """
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return normalized(value, arguments[0], path)
    if origin in (Union, UnionType):
        return normalized(value, next(each for each in arguments if each is not NoneType), path)
    if origin in (list, tuple, Sequence):
        if not isinstance(value, list | tuple):
            return normalized(value, arguments[0], path)
        return [normalized(item, arguments[0], f"{path}[{number}]") for number, item in enumerate(value)]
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
        key = normalized(typed, get_args(hint)[0]) if is_table else folded(str(typed))
        where = f"{path}.{key}".lstrip(".")
        if key in block:
            raise FieldError(where, f"is given twice, the second time as {quoted(typed)}. Keep one.")
        if is_table:
            block[key] = normalized(value, get_args(hint)[1], where)
        else:
            block[key] = _words(value) if key in _WORD_FIELDS else normalized(value, hint.get(key), where)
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

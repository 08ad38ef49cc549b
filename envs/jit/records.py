"""Records: annotated classes that become NumPy dtypes, so that mypy checks field names."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntFlag
from functools import cache, cached_property
from types import UnionType
from typing import Annotated, Any, TypeAlias, TypeVar, Union, cast, get_args, get_origin, get_type_hints

import numpy as np

NOBODY = -1

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

Int8: TypeAlias = Annotated[int, np.int8]
UInt8: TypeAlias = Annotated[int, np.uint8]
Int32: TypeAlias = Annotated[int, np.int32]
Int64: TypeAlias = Annotated[int, np.int64]
Float64: TypeAlias = Annotated[float, np.float64]
FighterIndex: TypeAlias = Annotated[int, np.int8, "fighter"]
"""A fighter's index, or NOBODY. Files hold the fighter's id."""
FighterSet: TypeAlias = Annotated[int, np.int32, "fighters"]
"""A set of fighters, a bit for each index. Files hold a list of ids."""
Ref: TypeAlias = Annotated[T, np.int64, "ref"]
"""A field that points to another record. `Ref[Journal | None]` may point to none."""


def by_class(function: F) -> F:
    """`functools.cache`, keeping the signature: mypy does not know that classes are hashable."""
    return cast(F, cache(function))


class Record:
    """Base of all records. A subclass's fields follow its parent's, so it can stand in for it.

    `int` is stored in 16 bits and `float` in 32, unless an alias above says otherwise. A `str` is a checksum.
    An array is `Annotated[list[T], length]`. A `Ref`, a `Ptr` and a `Callable`, which holds a kernel, are addresses.
    """


class Point(Record):
    """A place on the field. Files hold `[x, y]`. One that may be nowhere is saved with `default=-1`."""

    x: Int8
    y: Int8


@dataclass(frozen=True)
class Saved:
    about: str
    least: int
    most: int
    default: int | None
    always: bool


def saved(
    about: str,
    *,
    least: int = 0,
    most: int = 999,
    default: int | None = None,
    always: bool = False,
) -> Any:
    """Mark a field as mid-fight state: files may give it, and saving writes it.

    Saving leaves out a field that holds its default, unless `always` is set.
    """
    return Saved(about, least, most, default, always)


@dataclass(frozen=True)
class Field:
    name: str
    hint: Any
    saved: Saved | None

    @cached_property
    def shape(self) -> tuple[Any, int] | None:
        return array_shape(self.hint)

    @cached_property
    def default(self) -> int:
        if self.saved and self.saved.default is not None:
            return self.saved.default
        return NOBODY if self.hint == FighterIndex else 0


def is_a(hint: Any, base: type) -> bool:
    return isinstance(hint, type) and issubclass(hint, base)


def array_shape(hint: Any) -> tuple[Any, int] | None:
    """The item type and length of an array field, or None for any other field."""
    if get_origin(hint) is Annotated and get_origin(get_args(hint)[0]) is list:
        items, length = get_args(hint)
        return get_args(items)[0], length
    return None


@by_class
def record_in(hint: Any) -> type[Record] | None:
    """The record class in `K`, `K | None` or a `Ref` to either. None for any other hint."""
    while get_origin(hint) in (Annotated, Union, UnionType):
        hint = get_args(hint)[0]
    return hint if is_a(hint, Record) else None


@by_class
def fields_of(kind: type[Record]) -> tuple[Field, ...]:
    hints = get_type_hints(kind, include_extras=True)
    return tuple(Field(name, hint, getattr(kind, name, None)) for name, hint in hints.items())


@by_class
def dtype_of(hint: Any) -> np.dtype[Any]:
    if is_a(hint, Record):
        return np.dtype([(field.name, dtype_of(field.hint)) for field in fields_of(hint)], align=True)
    if shape := array_shape(hint):
        return np.dtype((dtype_of(shape[0]), (shape[1],)))
    if get_origin(hint) is Annotated:
        return np.dtype(get_args(hint)[1])
    if get_origin(hint):
        return np.dtype(np.int64)
    if is_a(hint, IntFlag):
        return np.dtype(np.int32)
    return np.dtype({bool: np.bool_, float: np.float32, str: np.int32}.get(hint, np.int16))


@by_class
def offset_of(kind: type[Record], name: str) -> int:
    fields: Any = dtype_of(kind).fields
    return fields[name][1]


@by_class
def blank_bytes(kind: type[Record]) -> bytes:
    """The bytes of a record with every field at its default."""
    record = np.zeros((), dtype_of(kind))
    for field in fields_of(kind):
        item, _ = array_shape(field.hint) or (field.hint, 1)
        if is_a(item, Record) and not field.default:
            record[field.name] = np.frombuffer(blank_bytes(item), dtype_of(item))[0]
        else:
            record[field.name] = field.default
    return record.tobytes()

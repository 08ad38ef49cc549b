"""Records and pointers as Python objects, over the same bytes that compiled code uses.

Python sets up a kernel's arguments through these views. Under NUMBA_DISABLE_JIT=1 the rules run on them too.
"""

import ctypes
from collections.abc import Callable
from contextvars import ContextVar
from operator import index
from typing import Annotated, Any, Generic, NamedTuple, NoReturn, Self, TypeAlias, get_args, get_origin

import numpy as np

from sparring.envs.jit.records import Record, T, array_shape, by_class, dtype_of, fields_of, offset_of, record_in
from sparring.envs.jit.texts import code_of, text_of

Owner: TypeAlias = dict[int, Any]
"""Keeps memory alive: one block at 0, and what each pointer in that block points to, at the pointer's address.

For a pointer into the block itself, that is None.
"""

KERNEL_TABLE: ContextVar[list[Any] | None] = ContextVar("KERNEL_TABLE", default=None)
"""Set while records are made for another machine."""

_KERNELS: dict[int, Any] = {}


class View:
    __slots__ = ("_address", "_owner")

    def __init__(self, address: int, owner: Owner) -> None:
        self._address, self._owner = address, owner

    def __reduce__(self) -> NoReturn:
        raise TypeError("A view is an address in this process. Copy the memory that it shows instead.")


class Ptr(View, Generic[T]):
    """The address of a run of numbers or records. `ptr[i]` is an item, and `ptr + i` the run from there on.

    An array in a record is one too, and knows its length.
    """

    __slots__ = ("_item", "_length")

    def __init__(self, address: int, owner: Owner, item: Any, length: int | None = None) -> None:
        self._address, self._owner, self._item, self._length = address, owner, accessor(item), length

    def __add__(self, items: int) -> Self:
        length = None if self._length is None else self._length - items
        return type(self)(self._address + index(items) * self._item.size, self._owner, self._item.hint, length)

    def __getitem__(self, position: int) -> T:
        if isinstance(position, slice):  # Only an array in a record is cut, and only at its end.
            return type(self)(self._address, self._owner, self._item.hint, min(position.stop, len(self)))
        return self._item.load(self._place(position), self._owner)

    def __setitem__(self, position: int, value: T) -> None:
        self._item.store(self._place(position), self._owner, value)

    def __len__(self) -> int:
        return index(self._length)  # type: ignore[arg-type]  # A TypeError if it is unknown.

    def __bool__(self) -> bool:
        return self._address != 0

    def __repr__(self) -> str:
        return f"<Ptr {self._address:#x}>" if self._length is None else repr([self[i] for i in range(self._length)])

    def _place(self, position: int) -> int:
        if position < 0 or (self._length is not None and position >= self._length):
            raise IndexError(f"index {position} is out of bounds")
        return self._address + index(position) * self._item.size


class Accessor(NamedTuple):
    """Reads and writes one type at an address."""

    hint: Any
    size: int
    load: Callable[[int, Owner], Any]
    store: Callable[[int, Owner, Any], None]


@by_class
def accessor(hint: Any) -> Accessor:
    access: tuple[Any, Any]
    if shape := array_shape(hint):
        access = lambda address, owner: Ptr(address, owner, *shape), _refuse
    elif not get_origin(hint) and record_in(hint):
        access = view_class(hint), _refuse
    elif record_in(hint) or get_origin(hint) not in (None, Annotated):
        access = _address_access(hint)
    elif hint is str:
        load, store = _number_access(dtype_of(hint))
        access = lambda *place: text_of(load(*place)), lambda address, owner, text: store(address, owner, code_of(text))
    else:
        access = _number_access(dtype_of(hint))
    return Accessor(hint, dtype_of(hint).itemsize, *access)


def _refuse(address: int, owner: Owner, value: object) -> NoReturn:
    raise TypeError("A record or an array cannot be assigned whole. Set its fields or items.")


def _number_access(dtype: np.dtype[Any]) -> tuple[Any, Any]:
    cell = np.ctypeslib.as_ctypes_type(dtype).from_address
    narrow = dtype.kind in "iu" and dtype.itemsize < 8

    def store(address: int, owner: Owner, value: Any) -> None:
        stored = cell(address)
        stored.value = int(value) if dtype.kind in "iu" else value
        if narrow and stored.value != int(value):
            raise OverflowError(f"{value} does not fit in {dtype}")

    return lambda address, owner: cell(address).value, store


def _address_access(hint: Any) -> tuple[Any, Any]:
    """For a Ref, a Ptr or a kernel. Storing one makes its target live as long as the record that holds it."""
    cell, is_kernel = ctypes.c_int64.from_address, get_origin(hint) is Callable

    def load(address: int, owner: Owner) -> Any:
        target = cell(address).value
        if is_kernel:
            return _KERNELS[target].unchecked if target else None
        return view_of(hint, target, owner)

    def store(address: int, owner: Owner, value: Any) -> None:
        if value is None:
            cell(address).value = 0
        elif is_kernel and (table := KERNEL_TABLE.get()) is not None:
            table += [] if value in table else [value]
            cell(address).value = table.index(value) + 1
        elif is_kernel:
            cell(address).value, _KERNELS[value._address] = value._address, value
        elif not fits(value, hint):
            raise TypeError(f"{value!r} is not a {hint}")
        else:
            cell(address).value, owner[address] = value._address, None if value._owner is owner else value._owner

    return load, store


def view_of(hint: Any, address: int, owner: Owner) -> Any:
    """The record or the Ptr that an address stands for."""
    if kind := record_in(hint):
        return view_class(kind)(address, owner) if address else None
    return Ptr(address, owner, *get_args(hint))


def fits(value: object, hint: Any) -> bool:
    if kind := record_in(hint):
        return issubclass(getattr(value, "_kind", object), kind)
    return isinstance(value, Ptr) and dtype_of(value._item.hint) == dtype_of(*get_args(hint))


@by_class
def view_class(kind: type[Record]) -> Any:
    """A class with a record's fields, which read and write memory."""

    def field(offset: int, access: Accessor) -> property:
        load, store = access.load, access.store
        return property(
            lambda view: load(view._address + offset, view._owner),
            lambda view, value: store(view._address + offset, view._owner, value),
        )

    def describe(view: View) -> str:
        return f"{kind.__name__}({', '.join(f'{name}={getattr(view, name)!r}' for name in fields)})"

    fields = {each.name: field(offset_of(kind, each.name), accessor(each.hint)) for each in fields_of(kind)}
    return type(kind.__name__, (View,), {**fields, "__slots__": (), "__repr__": describe, "_kind": kind})

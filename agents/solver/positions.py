"""A numbered set of fights that stores only the bytes in which they differ.

A record runs to a kilobyte or two, of which a duel changes a few dozen bytes. Those are learned as
they turn up. A key holds them XOR the first record's, so a byte learned late is 0 in older keys,
and neither those keys nor their hashes change.
"""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from sparring.envs.core.chance import scramble
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.memory import RecordBuffer, at, copy_bytes
from sparring.envs.jit.records import Int64, Record

ABSENT = -1
WORD = 8


class Word(Record):
    bits: Int64


class Byte(Record):
    bits: Annotated[int, np.uint8]


class Column(Record):
    offset: Int64
    first: Int64  # The first record's byte there.


class Slot(Record):
    number: Annotated[int, np.int32]


class Store(Record):
    """The addresses and sizes of a `Positions`."""

    first: Int64
    constant: Int64  # A record whose set bits mark the bytes that have never varied.
    record_size: Int64
    columns: Int64
    column_count: Int64
    keys: Int64
    key_size: Int64
    slots: Int64
    slot_count: Int64


@rule
def fits(store: Store, record: int) -> bool:
    """Whether a record differs from the first in known bytes only."""
    strays = 0
    for word in range(store.record_size // WORD):
        changed = at(Word, record + word * WORD).bits ^ at(Word, store.first + word * WORD).bits
        strays |= changed & at(Word, store.constant + word * WORD).bits
    return strays == 0


@rule
def key_of(store: Store, number: int) -> int:
    return store.keys + number * store.key_size


@rule
def pack(store: Store, record: int, key: int) -> None:
    columns = store.columns
    for index in range(store.column_count):
        column = at(Column, columns + index * 2 * WORD)
        at(Byte, key + index).bits = at(Byte, record + column.offset).bits ^ column.first


@rule
def unpack(store: Store, number: int, record: int) -> None:
    copy_bytes(record, store.first, store.record_size)
    key = key_of(store, number)
    for index in range(store.column_count):
        column = at(Column, store.columns + index * 2 * WORD)
        at(Byte, record + column.offset).bits = at(Byte, key + index).bits ^ column.first


@rule
def slot_for(store: Store, key: int) -> Slot:
    """The slot of the hash table that holds a key's number, or the empty one where it belongs."""
    place = 0
    for offset in range(0, store.key_size, WORD):
        place += scramble(at(Word, key + offset).bits) * (2 * offset + 1)
    while True:
        slot = at(Slot, store.slots + 4 * (place & (store.slot_count - 1)))
        if slot.number == ABSENT or _same(key, key_of(store, slot.number), store.key_size):
            return slot
        place += 1


@rule
def _same(key: int, other: int, size: int) -> bool:
    differences = 0
    for offset in range(0, size, WORD):
        differences |= at(Word, key + offset).bits ^ at(Word, other + offset).bits
    return differences == 0


@kernel
def index_keys(store_at: int, start: int, stop: int) -> None:
    store = at(Store, store_at)
    for number in range(start, stop):
        slot_for(store, key_of(store, number)).number = number


class Positions:
    """Owns the memory of a Store."""

    def __init__(self, first: bytes) -> None:
        self.store = RecordBuffer(Store)
        self._first = np.frombuffer(first, np.uint8)
        self._constant = np.full(len(first), 0xFF, np.uint8)
        self._columns = np.zeros((0, 2), np.int64)
        self._keys = np.zeros((0, WORD), np.uint8)
        self._slots = np.zeros(0, np.int32)

    @property
    def nbytes(self) -> int:
        return self._keys.nbytes + self._slots.nbytes

    def learn(self, record: NDArray[np.uint8]) -> None:
        """Make keys wide enough for a record that does not fit."""
        offsets = np.flatnonzero((record[: len(self._first)] ^ self._first) & self._constant)
        self._constant[offsets] = 0
        self._columns = np.concatenate([self._columns, np.column_stack([offsets, self._first[offsets]])])
        if (lacking := len(self._columns) - self._keys.shape[1]) > 0:
            self._keys = np.pad(self._keys, ((0, 0), (0, -(-lacking // WORD) * WORD)))
        self._publish()

    def reserve(self, capacity: int, numbers: range) -> None:
        """Make room for so many keys, of which these are in use."""
        self._keys = np.pad(self._keys, ((0, capacity - len(self._keys)), (0, 0)))
        self._slots = np.full(2 << capacity.bit_length(), ABSENT, np.int32)
        self._publish()
        index_keys(self.store.address, numbers.start, numbers.stop)

    def _publish(self) -> None:
        store = self.store.fields
        store["first"], store["record_size"] = self._first.ctypes.data, len(self._first)
        store["constant"] = self._constant.ctypes.data
        store["columns"], store["column_count"] = self._columns.ctypes.data, len(self._columns)
        store["keys"], store["key_size"] = self._keys.ctypes.data, self._keys.shape[1]
        store["slots"], store["slot_count"] = self._slots.ctypes.data, len(self._slots)

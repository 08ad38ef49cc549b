"""A numbered set of fights that stores only the bytes in which they differ.

A record runs to a kilobyte or two, of which a duel changes a few dozen bytes. Those are learned as
they turn up. A key holds them XOR the first record's, so a byte learned late is 0 in older keys,
and neither those keys nor their hashes change.
"""

import numpy as np
from numpy.typing import NDArray

from sparring.envs.core.chance import scramble
from sparring.envs.core.fight import Fight
from sparring.envs.jit.bits import wrapping_add, wrapping_mul
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.interpreter import Ptr
from sparring.envs.jit.memory import bytes_of, copy_items, new, pointer, same_items, words_of
from sparring.envs.jit.records import Int32, Int64, Record

ABSENT = -1
WORD = 8


class PositionTable(Record):
    """A `Positions`, for compiled code. Sizes are in words."""

    first: Ptr[Int64]
    constant: Ptr[Int64]  # A record whose set bits mark the bytes that have never varied.
    record_size: Int64
    columns: Ptr[Int64]  # The offset in a record of each byte of a key.
    column_count: Int64
    keys: Ptr[Int64]
    key_size: Int64
    buckets: Ptr[Int32]  # A hash table of the keys' numbers.
    bucket_count: Int64


@rule
def fits(table: PositionTable, fight: Fight) -> bool:
    """Whether a record differs from the first in known bytes only."""
    unknown = 0
    for word in range(table.record_size):
        unknown |= (words_of(fight)[word] ^ table.first[word]) & table.constant[word]
    return unknown == 0


@rule
def key_of(table: PositionTable, number: int) -> Ptr[Int64]:
    return table.keys + number * table.key_size


@rule
def pack(table: PositionTable, fight: Fight, key: Ptr[Int64]) -> None:
    columns, first = table.columns, bytes_of(table.first)
    for index in range(table.column_count):
        bytes_of(key)[index] = bytes_of(fight)[columns[index]] ^ first[columns[index]]


@rule
def unpack(table: PositionTable, number: int, fight: Fight) -> None:
    copy_items(words_of(fight), table.first, table.record_size)
    key = bytes_of(key_of(table, number))
    for index in range(table.column_count):
        bytes_of(fight)[table.columns[index]] ^= key[index]


@rule
def bucket_for(table: PositionTable, key: Ptr[Int64]) -> Ptr[Int32]:
    """The bucket that holds a key's number, or the empty one where it belongs."""
    place = 0
    for word in range(table.key_size):
        place = wrapping_add(place, wrapping_mul(scramble(key[word]), 2 * word + 1))
    while True:
        place &= table.bucket_count - 1
        number = table.buckets[place]
        if number == ABSENT or same_items(key, key_of(table, number), table.key_size):
            return table.buckets + place
        place += 1


@kernel
def index_keys(table: PositionTable, start: int, stop: int) -> None:
    for number in range(start, stop):
        bucket_for(table, key_of(table, number))[0] = number


class Positions:
    def __init__(self, first: bytes) -> None:
        self.view = new(PositionTable)
        self._first = np.frombuffer(first, np.uint8)
        self._constant = np.full(len(first), 0xFF, np.uint8)
        self._columns = np.zeros(0, np.int64)
        self._keys = np.zeros((0, WORD), np.uint8)
        self._buckets = np.zeros(0, np.int32)

    def learn(self, record: NDArray[np.uint8]) -> None:
        """Make keys wide enough for a record that does not fit."""
        offsets = np.flatnonzero((record[: len(self._first)] ^ self._first) & self._constant)
        self._constant[offsets] = 0
        self._columns = np.concatenate([self._columns, offsets])
        if (lacking := len(self._columns) - self._keys.shape[1]) > 0:
            self._keys = np.pad(self._keys, ((0, 0), (0, -(-lacking // WORD) * WORD)))
        self._update_view()

    def reserve(self, capacity: int, numbers: range) -> None:
        """Make room for so many keys, of which these are in use."""
        self._keys = np.pad(self._keys, ((0, capacity - len(self._keys)), (0, 0)))
        self._buckets = np.full(2 << capacity.bit_length(), ABSENT, np.int32)
        self._update_view()
        index_keys(self.view, numbers.start, numbers.stop)

    def _update_view(self) -> None:
        view = self.view
        view.first, view.constant = words_of(pointer(self._first)), words_of(pointer(self._constant))
        view.record_size = len(self._first) // WORD
        view.columns, view.column_count = pointer(self._columns), len(self._columns)
        view.keys, view.key_size = words_of(pointer(self._keys)), self._keys.shape[1] // WORD
        view.buckets, view.bucket_count = pointer(self._buckets), len(self._buckets)

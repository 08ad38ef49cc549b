"""Lays out records, and all that they point to, as the memory of another machine."""

import ctypes
import re
import struct
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from sparring.envs.jit.interpreter import KERNEL_TABLE, Owner

ALIGNMENT = 64
_FILLED = re.compile(rb"[^\0](?:\0{0,64}+[^\0])*+")


@contextmanager
def numbering_kernels() -> Iterator[list[Any]]:
    """In this block a record holds a kernel as its place in this list, counting from 1, and none is compiled."""
    table: list[Any] = []
    token = KERNEL_TABLE.set(table)
    try:
        yield table
    finally:
        KERNEL_TABLE.reset(token)


class Image:
    """Memory from `start` on. Records that share a block, as networks share their weights, still do."""

    def __init__(self, start: int, records: Iterable[Any]) -> None:
        owners: dict[int, Owner] = {}
        waiting = [record._owner for record in records]
        while waiting:
            if id(owner := waiting.pop()) not in owners:
                owners[id(owner)] = owner
                waiting += [target for cell, target in owner.items() if cell and target]
        self.start, self._memory, self._shifts = start, bytearray(), {}
        for origin, block in {owner[0].ctypes.data: owner[0] for owner in owners.values()}.items():
            self._memory += bytes(-self.end % ALIGNMENT)
            self._shifts[origin] = self.end - origin
            self._memory += block.tobytes()
        self._origins = sorted(self._shifts)
        for cell in {cell for owner in owners.values() for cell in owner if cell}:
            if target := ctypes.c_int64.from_address(cell).value:
                struct.pack_into("<q", self._memory, self._moved(cell) - start, self._moved(target))

    @property
    def end(self) -> int:
        return self.start + len(self._memory)

    def address_of(self, record: Any) -> int:
        return self._moved(record._address)

    def _moved(self, address: int) -> int:
        return address + self._shifts[self._origins[bisect_right(self._origins, address) - 1]]

    def segments(self) -> bytes:
        """Each run that is not all zeros, after its address and its length as 32-bit numbers."""
        runs = _FILLED.finditer(self._memory)
        return b"".join(struct.pack("<II", self.start + run.start(), len(run[0])) + run[0] for run in runs)

"""The few operations on raw memory that compiled code needs.

Kernels shared by the rulesets know a fight only by its address and its header, and reach the
rules through `call`. So they compile once, in a moment, whatever the ruleset.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

from sparring.envs.jit.records import Record, blank_bytes, dtype_of

K = TypeVar("K", bound=Record)

WORD = types.int64

if TYPE_CHECKING:

    def at(kind: type[K], address: int) -> K:
        """The record that lies at an address."""

    def local(kind: type[K]) -> K:
        """A record on the stack, unfilled. It lasts until the rule that asked for it returns."""

    def address_of(record: Record) -> int: ...

    def size_of(kind: type[Record]) -> int: ...

    def clear(record: Record) -> None:
        """Put every field back to its default."""

    def copy_bytes(destination: int, source: int, size: int) -> None: ...

    def zero_bytes(address: int, size: int) -> None: ...

    def call(kernel_address: int, first: int, second: int, third: int) -> int:
        """Call a kernel by its address. Its exceptions pass through."""

    def count(bits: int) -> int:
        """The number of set bits."""

    def lowest(bits: int) -> int:
        """The index of the lowest set bit, of which there must be one."""


class RecordBuffer:
    """One record in memory that Python owns. Kernels take its `address`.

    Python reads and writes `fields` by name: `block.fields["round"]`.
    """

    __slots__ = ("address", "bytes", "fields", "kind")

    def __init__(self, kind: type[Record], content: bytes = b"") -> None:
        self.kind = kind
        self.bytes = np.frombuffer(bytearray(blank_bytes(kind)), np.uint8)
        self.bytes[: len(content)] = np.frombuffer(content, np.uint8)
        self.fields: Any = self.bytes.view(dtype_of(kind))[0]
        self.address: int = self.bytes.ctypes.data

    def __reduce__(self) -> tuple[Any, ...]:
        # A copy must not keep the original's address.
        return RecordBuffer, (self.kind, self.bytes.tobytes())


Built = tuple[Any, Callable[..., Any]]


def _pointer(builder: Any, address: Any) -> Any:
    return builder.inttoptr(address, cgutils.voidptr_t)


def _at(_: Any, kind: Any, address: Any) -> Built:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.inttoptr(args[1], context.get_value_type(signature.return_type))

    return kind.instance_type(kind, WORD), build


def _local(_: Any, kind: Any) -> Built:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        words = cgutils.alloca_once(builder, ir.IntType(64), size=-(-kind.instance_type.size // 8))
        return builder.bitcast(words, context.get_value_type(signature.return_type))

    return kind.instance_type(kind), build


def _address_of(_: Any, record: Any) -> Built:
    return WORD(record), lambda context, builder, signature, args: builder.ptrtoint(args[0], ir.IntType(64))


def _size_of(_: Any, kind: Any) -> Built:
    return WORD(kind), lambda context, *_: context.get_constant(WORD, kind.instance_type.size)


def _clear(_: Any, record: Any) -> Built:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        blank = blank_bytes(record.kind)
        source = context.insert_const_bytes(builder.module, blank)
        cgutils.raw_memcpy(builder, args[0], source, context.get_constant(WORD, len(blank)), 1)

    return types.none(record), build


def _copy_bytes(_: Any, destination: Any, source: Any, size: Any) -> Built:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        cgutils.raw_memcpy(builder, _pointer(builder, args[0]), _pointer(builder, args[1]), args[2], 1)

    return types.none(WORD, WORD, WORD), build


def _zero_bytes(_: Any, address: Any, size: Any) -> Built:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        cgutils.memset(builder, _pointer(builder, args[0]), args[1], 0)

    return types.none(WORD, WORD), build


def _call(_: Any, kernel_address: Any, first: Any, second: Any, third: Any) -> Built:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        convention, parameters = context.call_conv, (WORD, WORD, WORD)
        callee = builder.inttoptr(args[0], convention.get_function_type(WORD, parameters).as_pointer())
        status, result = convention.call_function(builder, callee, WORD, parameters, args[1:])
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return result

    return WORD(WORD, WORD, WORD, WORD), build


def _count(_: Any, bits: Any) -> Built:
    return WORD(WORD), lambda context, builder, signature, args: builder.ctpop(args[0])


def _lowest(_: Any, bits: Any) -> Built:
    return WORD(WORD), lambda context, builder, signature, args: builder.cttz(args[0], cgutils.true_bit)


if not TYPE_CHECKING:
    at = intrinsic(_at)
    local = intrinsic(_local)
    address_of = intrinsic(_address_of)
    size_of = intrinsic(_size_of)
    clear = intrinsic(_clear)
    copy_bytes = intrinsic(_copy_bytes)
    zero_bytes = intrinsic(_zero_bytes)
    call = intrinsic(_call)
    count = intrinsic(_count)
    lowest = intrinsic(_lowest)

"""Making, copying and pointing into memory. Each function is written as Python, and then as machine code."""

import ctypes
from typing import Any, Generic, overload

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numpy.typing import NDArray
from typing_extensions import TypeVar

from sparring.envs.jit.interpreter import Owner, Ptr, view_class
from sparring.envs.jit.numba_types import WORD, PtrType, implement
from sparring.envs.jit.records import Float64, Int8, Int32, Int64, Record, T, UInt8, blank_bytes, dtype_of

K = TypeVar("K", bound=Record, default=Any)

_NUMBERS = {dtype_of(hint): hint for hint in (Int8, UInt8, Int32, Int64, float, Float64)}


class RecordBuffer(Generic[K]):
    """One record in memory that Python owns, along with all that its pointers are set to.

    `record` is what rules and kernels take. `fields` is the same memory for NumPy: `buffer.fields["round"]`.
    """

    __slots__ = ("bytes", "fields", "kind", "record")

    def __init__(self, kind: type[K], content: bytes = b"") -> None:
        memory = bytearray(blank_bytes(kind))
        memory[: len(content)] = content
        self.kind, self.bytes = kind, np.frombuffer(memory, np.uint8)
        self.fields: Any = self.bytes.view(dtype_of(kind))[0]
        self.record: K = view_class(kind)(ctypes.addressof(ctypes.c_char.from_buffer(memory)), {0: self.bytes})

    def __reduce__(self) -> tuple[Any, ...]:
        return RecordBuffer, (self.kind, self.bytes.tobytes())


def new(kind: type[K], **fields: Any) -> K:
    """A record with some fields set, and the others at their defaults. Only Python can make one."""
    record = RecordBuffer(kind).record
    for name, value in fields.items():
        setattr(record, name, value)
    return record


def local(kind: type[K]) -> K:
    """A record on the stack, unfilled. It lasts until the rule that asked for it returns."""
    return new(kind)


def records_in(array: NDArray[Any], kind: type[K]) -> Ptr[K]:
    """A pointer to the records that a NumPy array holds. Only Python can make one."""
    return Ptr(array.ctypes.data, _owner_of(array), kind, len(array) if array.dtype == dtype_of(kind) else None)


@overload
def pointer(array: NDArray[np.floating[Any]]) -> Ptr[float]: ...
@overload
def pointer(array: NDArray[np.integer[Any]]) -> Ptr[int]: ...
def pointer(array: NDArray[Any]) -> Ptr[Any]:
    """A pointer to the numbers of a NumPy array."""
    return Ptr(array.ctypes.data, _owner_of(array), _NUMBERS[array.dtype])


def _owner_of(array: NDArray[Any]) -> Owner:
    assert array.flags.c_contiguous
    return {0: array}


def bytes_of(target: Any) -> Ptr[int]:
    """A record, or what a Ptr points to, as its bytes."""
    return Ptr(target._address, target._owner, UInt8)


def words_of(target: Any) -> Ptr[int]:
    """The same as 64-bit numbers."""
    return Ptr(target._address, target._owner, Int64)


def shifted(record: K, size: int) -> K:
    """The like record that lies so many bytes on. It serves records that are stored without their unused end."""
    view: Any = record
    return type(view)(view._address + int(size), view._owner)


def clear(record: Any) -> None:
    """Put every field of a record back to its default."""
    ctypes.memmove(record._address, blank := blank_bytes(record._kind), len(blank))


def is_blank(record: Any) -> bool:
    """Whether every field of a record is at its default."""
    blank = blank_bytes(record._kind)
    return ctypes.string_at(record._address, len(blank)) == blank


def assign(destination: Any, source: Record) -> None:
    """Copy a record into one of its own class, or of a subclass."""
    copy_items(bytes_of(destination), bytes_of(source), dtype_of(source._kind).itemsize)  # type: ignore[attr-defined]


def copy_items(destination: Ptr[T], source: Ptr[T], items: int) -> None:
    ctypes.memmove(destination._address, source._address, int(items) * source._item.size)


def zero_items(run: Ptr[Any], items: int) -> None:
    ctypes.memset(run._address, 0, int(items) * run._item.size)


def same_items(first: Ptr[T], second: Ptr[T], items: int) -> bool:
    size = int(items) * first._item.size
    return ctypes.string_at(first._address, size) == ctypes.string_at(second._address, size)


def _retyped(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.bitcast(args[0], context.get_value_type(signature.return_type))


def _local(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    words = cgutils.alloca_once(builder, ir.IntType(64), size=-(-signature.return_type.size // 8))
    return _retyped(context, builder, signature, [words])


def _pointer(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return _retyped(
        context, builder, signature, [context.make_array(signature.args[0])(context, builder, args[0]).data]
    )


def _shifted(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return _retyped(context, builder, signature, [builder.gep(builder.bitcast(args[0], cgutils.voidptr_t), args[1:])])


def _clear(context: Any, builder: Any, signature: Any, args: Any) -> None:
    source = context.insert_const_bytes(builder.module, blank_bytes(signature.args[0].kind))
    _assign(context, builder, signature, [args[0], source])


def _assign(context: Any, builder: Any, signature: Any, args: Any) -> None:
    cgutils.raw_memcpy(builder, *args, context.get_constant(WORD, signature.args[0].size), 1)


def _size(builder: Any, signature: Any, args: Any) -> Any:
    return builder.mul(args[-1], args[-1].type(signature.args[0].size))


def _copy_items(context: Any, builder: Any, signature: Any, args: Any) -> None:
    cgutils.raw_memcpy(builder, args[0], args[1], _size(builder, signature, args), 1)


def _zero_items(context: Any, builder: Any, signature: Any, args: Any) -> None:
    cgutils.memset(builder, args[0], _size(builder, signature, args), 0)


def _same_bytes(builder: Any, first: Any, second: Any, size: Any) -> Any:
    memcmp = ir.FunctionType(cgutils.int32_t, [cgutils.voidptr_t, cgutils.voidptr_t, size.type])
    starts = [builder.bitcast(each, cgutils.voidptr_t) for each in (first, second)]
    order = builder.call(cgutils.get_or_insert_function(builder.module, memcmp, "memcmp"), [*starts, size])
    return cgutils.is_null(builder, order)


def _same_items(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return _same_bytes(builder, args[0], args[1], _size(builder, signature, args))


def _is_blank(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    blank = context.insert_const_bytes(builder.module, blank_bytes(signature.args[0].kind))
    return _same_bytes(builder, args[0], blank, context.get_constant(WORD, signature.args[0].size))


implement(local, lambda kind: kind.instance_type(kind), _local)
implement(pointer, lambda array: PtrType(array.dtype)(array), _pointer)
implement(bytes_of, lambda target: PtrType(types.uint8)(target), _retyped)
implement(words_of, lambda target: PtrType(WORD)(target), _retyped)
implement(shifted, lambda record, _: record(record, WORD), _shifted)
implement(clear, lambda record: types.none(record), _clear)
implement(is_blank, lambda record: types.boolean(record), _is_blank)
implement(assign, lambda _, source: types.none(source, source), _assign)
implement(copy_items, lambda _, source, __: types.none(source, source, WORD), _copy_items)
implement(zero_items, lambda run, _: types.none(run, WORD), _zero_items)
implement(same_items, lambda first, *_: types.boolean(first, first, WORD), _same_items)

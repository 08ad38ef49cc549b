"""Operations on runs of floats, in vector registers. Kernels are compiled without loop vectorisation.

Each is written with NumPy, and then as machine code.
"""

import ctypes
from functools import partial
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numpy.typing import NDArray

from sparring.envs.jit.interpreter import Ptr
from sparring.envs.jit.numba_types import WORD, PtrType, implement

LANES = 32
WIDE_LANES = 64


def nonzero_bits(floats: Ptr[float]) -> int:
    """A bit for each of WIDE_LANES floats that is not zero."""
    return int.from_bytes(np.packbits(_lanes(floats, WIDE_LANES) != 0, bitorder="little").tobytes(), "little")


def add_rows(sums: Ptr[float], rows: Ptr[float], stride: int, factors: Ptr[float], bits: int) -> None:
    """To LANES sums, add the row of each set bit, times its factor."""
    for row in range(WIDE_LANES):
        if bits >> row & 1:
            add_scaled(sums, rows + row * stride, factors[row])


def add_wide_rows(sums: Ptr[float], rows: Ptr[float], stride: int, factors: Ptr[float], bits: int) -> None:
    """The same for WIDE_LANES sums. As machine code it takes about the same time."""
    for first in range(0, WIDE_LANES, LANES):
        add_rows(sums + first, rows + first, stride, factors, bits)


def add_scaled(sums: Ptr[float], floats: Ptr[float], factor: float) -> None:
    """To LANES sums, add as many floats, times a factor."""
    _lanes(sums)[:] += np.float32(factor) * _lanes(floats)


def keep_positive(floats: Ptr[float]) -> None:
    """Zero those of LANES floats that are negative."""
    np.maximum(_lanes(floats), 0, out=_lanes(floats))


def _lanes(floats: Ptr[float], lanes: int = LANES) -> NDArray[np.float32]:
    return np.ctypeslib.as_array((ctypes.c_float * lanes).from_address(floats._address))


_FLOAT, _INDEX = ir.FloatType(), ir.IntType(32)
_FLOATS = PtrType(types.float32)


def _load(builder: Any, lanes: int, floats: Any) -> Any:
    return builder.load(builder.bitcast(floats, ir.VectorType(_FLOAT, lanes).as_pointer()), align=4)


def _store(builder: Any, value: Any, floats: Any) -> None:
    builder.store(value, builder.bitcast(floats, value.type.as_pointer()), align=4)


def _item(builder: Any, floats: Any, index: Any) -> Any:
    return builder.gep(builder.bitcast(floats, _FLOAT.as_pointer()), [index])


def _plus_scaled(builder: Any, total: Any, row: Any, factor: Any) -> Any:
    first = builder.insert_element(row.type(None), factor, _INDEX(0))
    factors = builder.shuffle_vector(first, first, ir.VectorType(_INDEX, row.type.count)(None))
    return builder.fadd(total, builder.fmul(row, factors, flags=["contract"]), flags=["contract"])


def _nonzero_bits(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    values = _load(builder, WIDE_LANES, args[0])
    return builder.bitcast(builder.fcmp_ordered("!=", values, values.type(None)), ir.IntType(WIDE_LANES))


def _add_rows(lanes: int, context: Any, builder: Any, signature: Any, args: Any) -> None:
    sums, rows, stride, factors, bits = args
    total = cgutils.alloca_once_value(builder, _load(builder, lanes, sums))
    left = cgutils.alloca_once_value(builder, bits)
    test, body, done = (builder.append_basic_block() for _ in range(3))
    builder.branch(test)
    with builder.goto_block(test):
        bits = builder.load(left)
        builder.cbranch(cgutils.is_not_null(builder, bits), body, done)
    with builder.goto_block(body):
        index = builder.cttz(bits, cgutils.true_bit)
        row = _load(builder, lanes, _item(builder, rows, builder.mul(index, stride)))
        factor = builder.load(_item(builder, factors, index))
        builder.store(_plus_scaled(builder, builder.load(total), row, factor), total)
        builder.store(builder.and_(bits, builder.sub(bits, bits.type(1))), left)
        builder.branch(test)
    builder.position_at_end(done)
    _store(builder, builder.load(total), sums)


def _add_scaled(context: Any, builder: Any, signature: Any, args: Any) -> None:
    total, row = (_load(builder, LANES, floats) for floats in args[:2])
    _store(builder, _plus_scaled(builder, total, row, args[2]), args[0])


def _keep_positive(context: Any, builder: Any, signature: Any, args: Any) -> None:
    values = _load(builder, LANES, args[0])
    zeros = values.type(None)
    _store(builder, builder.select(builder.fcmp_ordered(">", values, zeros), values, zeros), args[0])


_ADDING_ROWS = types.none(_FLOATS, _FLOATS, WORD, _FLOATS, WORD)

implement(nonzero_bits, lambda _: WORD(_FLOATS), _nonzero_bits)
implement(add_rows, lambda *_: _ADDING_ROWS, partial(_add_rows, LANES))
implement(add_wide_rows, lambda *_: _ADDING_ROWS, partial(_add_rows, WIDE_LANES))
implement(add_scaled, lambda *_: types.none(_FLOATS, _FLOATS, types.float32), _add_scaled)
implement(keep_positive, lambda _: types.none(_FLOATS), _keep_positive)

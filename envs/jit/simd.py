"""Operations on runs of memory, in vector registers. Kernels are compiled without loop vectorisation."""

from typing import TYPE_CHECKING, Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic

from sparring.envs.jit.memory import WORD, Built

FLOAT_BYTES = 4
LANES = 32
WIDE_LANES = 64

_FLOAT, _INDEX, _BITS = ir.FloatType(), ir.IntType(32), ir.IntType(64)


def _load(builder: Any, kind: Any, address: Any) -> Any:
    return builder.load(builder.inttoptr(address, kind.as_pointer()), align=FLOAT_BYTES)


def _store(builder: Any, value: Any, address: Any) -> None:
    builder.store(value, builder.inttoptr(address, value.type.as_pointer()), align=FLOAT_BYTES)


def _plus_scaled(builder: Any, total: Any, row: Any, factor: Any) -> Any:
    first = builder.insert_element(row.type(None), factor, _INDEX(0))
    factors = builder.shuffle_vector(first, first, ir.VectorType(_INDEX, row.type.count)(None))
    return builder.fadd(total, builder.fmul(row, factors, flags=["contract"]), flags=["contract"])


def _nonzero_bits(_: Any, floats: Any) -> Built:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = ir.VectorType(_FLOAT, WIDE_LANES)
        return builder.bitcast(builder.fcmp_ordered("!=", _load(builder, vector, args[0]), vector(None)), _BITS)

    return WORD(WORD), build


def _row_adder(lanes: int) -> Any:
    def add(_: Any, sums: Any, rows: Any, row_bytes: Any, factors: Any, bits: Any) -> Built:
        def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
            sums, rows, row_bytes, factors, bits = args
            vector = ir.VectorType(_FLOAT, lanes)
            total = cgutils.alloca_once_value(builder, _load(builder, vector, sums))
            left = cgutils.alloca_once_value(builder, bits)
            test, body, done = (builder.append_basic_block() for _ in range(3))
            builder.branch(test)
            with builder.goto_block(test):
                bits = builder.load(left)
                builder.cbranch(builder.icmp_unsigned("!=", bits, _BITS(0)), body, done)
            with builder.goto_block(body):
                index = builder.cttz(bits, cgutils.true_bit)
                row = _load(builder, vector, builder.add(rows, builder.mul(index, row_bytes)))
                factor = _load(builder, _FLOAT, builder.add(factors, builder.mul(index, _BITS(FLOAT_BYTES))))
                builder.store(_plus_scaled(builder, builder.load(total), row, factor), total)
                builder.store(builder.and_(bits, builder.sub(bits, _BITS(1))), left)
                builder.branch(test)
            builder.position_at_end(done)
            _store(builder, builder.load(total), sums)

        return types.none(WORD, WORD, WORD, WORD, WORD), build

    return intrinsic(add)


def _add_scaled(_: Any, sums: Any, floats: Any, factor: Any) -> Built:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        total, row = (_load(builder, ir.VectorType(_FLOAT, LANES), address) for address in args[:2])
        _store(builder, _plus_scaled(builder, total, row, args[2]), args[0])

    return types.none(WORD, WORD, types.float32), build


def _keep_positive(_: Any, floats: Any) -> Built:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        vector = ir.VectorType(_FLOAT, LANES)
        values = _load(builder, vector, args[0])
        _store(builder, builder.select(builder.fcmp_ordered(">", values, vector(None)), values, vector(None)), args[0])

    return types.none(WORD), build


def _same_bytes(_: Any, first: Any, second: Any, size: Any) -> Built:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind = ir.FunctionType(_INDEX, [cgutils.voidptr_t, cgutils.voidptr_t, _BITS])
        pointers = [builder.inttoptr(address, cgutils.voidptr_t) for address in args[:2]]
        order = builder.call(cgutils.get_or_insert_function(builder.module, kind, "memcmp"), [*pointers, args[2]])
        return builder.icmp_signed("==", order, _INDEX(0))

    return types.boolean(WORD, WORD, WORD), build


if TYPE_CHECKING:

    def nonzero_bits(floats: int) -> int:
        """A bit for each of WIDE_LANES floats that is not zero."""

    def add_rows(sums: int, rows: int, row_bytes: int, factors: int, bits: int) -> None:
        """To LANES sums, add the row of each set bit, times its factor."""

    def add_wide_rows(sums: int, rows: int, row_bytes: int, factors: int, bits: int) -> None:
        """The same for WIDE_LANES sums, in about the same time."""

    def add_scaled(sums: int, floats: int, factor: float) -> None:
        """To LANES sums, add as many floats, times a factor."""

    def keep_positive(floats: int) -> None:
        """Zero those of LANES floats that are negative."""

    def same_bytes(first: int, second: int, size: int) -> bool: ...

else:
    same_bytes = intrinsic(_same_bytes)
    nonzero_bits = intrinsic(_nonzero_bits)
    add_rows, add_wide_rows = _row_adder(LANES), _row_adder(WIDE_LANES)
    add_scaled = intrinsic(_add_scaled)
    keep_positive = intrinsic(_keep_positive)

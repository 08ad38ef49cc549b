"""Dense layers for compiled code: one position at a time, in vector registers, skipping inputs that are zero."""

from typing import TYPE_CHECKING, Annotated, Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic
from numpy.typing import NDArray

from sparring.envs.core.batch import FLOAT_BYTES
from sparring.envs.core.compiler import rule
from sparring.envs.core.memory import WORD, Built, at, copy_bytes, size_of
from sparring.envs.core.records import Record, Wide, dtype_of

LANES = 32
"""Outputs are summed this many at a time, so a layer's width is padded to a multiple of it."""
CACHE_LINE = 64


class Cell(Record):
    value: float


class Term(Record):
    """An input that is not zero, and the offset of its row of weights."""

    offset: Annotated[int, np.int32]
    factor: float


class Layer(Record):
    inputs: Wide
    outputs: Wide
    weights: Wide  # A row of `outputs` floats for each input.
    biases: Wide
    terms: Wide  # Room for a Term an input.


def aligned(values: NDArray[Any]) -> NDArray[np.float32]:
    """A copy that starts on a cache line."""
    room = np.empty(values.size + CACHE_LINE // FLOAT_BYTES, np.float32)
    start = -room.ctypes.data % CACHE_LINE // FLOAT_BYTES
    copy = room[start : start + values.size].reshape(values.shape)
    copy[...] = values
    return copy


def fill_layer(layer: Any, weight: NDArray[np.float32], bias: NDArray[np.float32]) -> list[NDArray[Any]]:
    """Point a Layer at weights shaped (outputs, inputs). The arrays returned must outlive it."""
    padding = (0, -len(weight) % LANES)
    weight, bias = np.pad(weight, (padding, (0, 0))), np.pad(bias, padding)
    layer["outputs"], layer["inputs"] = weight.shape
    arrays: list[NDArray[Any]] = [aligned(weight.T), aligned(bias), np.empty(weight.shape[1], dtype_of(Term))]
    layer["weights"], layer["biases"], layer["terms"] = (array.ctypes.data for array in arrays)
    return arrays


def _add_terms(_: Any, sums: Any, weights: Any, terms: Any, count: Any) -> Built:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        sums, weights, terms, count = args
        vector, lane = ir.VectorType(ir.FloatType(), LANES), ir.IntType(32)

        def load(kind: Any, address: Any) -> Any:
            return builder.load(builder.inttoptr(address, kind.as_pointer()), align=FLOAT_BYTES)

        total = cgutils.alloca_once_value(builder, load(vector, sums))
        with cgutils.for_range(builder, count) as loop:
            term = builder.add(terms, builder.mul(loop.index, count.type(dtype_of(Term).itemsize)))
            row = load(vector, builder.add(weights, builder.zext(load(lane, term), count.type)))
            factor = load(ir.FloatType(), builder.add(term, count.type(FLOAT_BYTES)))
            first = builder.insert_element(vector(None), factor, lane(0))
            factors = builder.shuffle_vector(first, first, ir.VectorType(lane, LANES)(None))
            product = builder.fmul(row, factors, flags=["contract"])
            builder.store(builder.fadd(builder.load(total), product, flags=["contract"]), total)
        builder.store(builder.load(total), builder.inttoptr(sums, vector.as_pointer()), align=FLOAT_BYTES)

    return types.none(WORD, WORD, WORD, WORD), build


if TYPE_CHECKING:

    def add_terms(sums: int, weights: int, terms: int, count: int) -> None:
        """Add each term's factor times its row of weights to LANES sums."""

else:
    add_terms = intrinsic(_add_terms)


@rule
def cell(floats: int, index: int) -> Cell:
    return at(Cell, floats + index * FLOAT_BYTES)


@rule
def apply(layer: Layer, inputs: int, outputs: int, start: int = 0) -> None:
    """Write a layer's outputs. They are summed from the floats at `start`, or else from its biases."""
    terms, row_bytes, used = layer.terms, layer.outputs * FLOAT_BYTES, 0
    for index in range(layer.inputs):
        # Written first and kept afterwards, since a branch here is mispredicted half the time.
        term, value = at(Term, terms + used * size_of(Term)), cell(inputs, index).value
        term.offset, term.factor = index * row_bytes, value
        used += value != 0
    copy_bytes(outputs, start if start else layer.biases, row_bytes)
    for offset in range(0, row_bytes, LANES * FLOAT_BYTES):
        add_terms(outputs + offset, layer.weights + offset, terms, used)


@rule
def rectify(floats: int, size: int) -> None:
    for index in range(size):
        value = cell(floats, index).value
        cell(floats, index).value = value if value > 0 else float(np.float32(0))

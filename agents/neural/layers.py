"""Dense layers for compiled code: one position at a time, skipping inputs that are zero."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sparring.envs.battle.batch import FLOAT_BYTES
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import at, copy_bytes
from sparring.envs.jit.records import Int64, Record
from sparring.envs.jit.simd import LANES, WIDE_LANES, add_rows, add_scaled, add_wide_rows, keep_positive, nonzero_bits

CACHE_LINE = 64


class Cell(Record):
    value: float


class Layer(Record):
    inputs: Int64
    outputs: Int64  # Padded to a multiple of LANES.
    weights: Int64  # A row of `outputs` floats for each input.
    biases: Int64


def aligned(values: NDArray[Any]) -> NDArray[np.float32]:
    """A copy that starts on a cache line, with room after it for a vector that runs past the end."""
    room = np.zeros(values.size + CACHE_LINE // FLOAT_BYTES + WIDE_LANES, np.float32)
    start = -room.ctypes.data % CACHE_LINE // FLOAT_BYTES
    copy = room[start : start + values.size].reshape(values.shape)
    copy[...] = values
    return copy


def laid_out(weight: NDArray[np.float32], bias: NDArray[np.float32]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Weights shaped (outputs, inputs), and their biases, as a Layer holds them."""
    padding = (0, -len(weight) % LANES)
    return aligned(np.pad(weight, (padding, (0, 0))).T), aligned(np.pad(bias, padding))


@rule
def cell(floats: int, index: int) -> Cell:
    return at(Cell, floats + index * FLOAT_BYTES)


@rule
def apply(layer: Layer, inputs: int, outputs: int, start: int = 0) -> None:
    """Write a layer's outputs. They are summed from the floats at `start`, or else from its biases."""
    row_bytes, wide_bytes = layer.outputs * FLOAT_BYTES, WIDE_LANES * FLOAT_BYTES
    copy_bytes(outputs, start if start else layer.biases, row_bytes)
    for first in range(0, layer.inputs, WIDE_LANES):
        factors, rows, offset = inputs + first * FLOAT_BYTES, layer.weights + first * row_bytes, 0
        bits = nonzero_bits(factors)
        if layer.inputs - first < WIDE_LANES:
            bits &= (1 << layer.inputs - first) - 1
        while offset + wide_bytes <= row_bytes:
            add_wide_rows(outputs + offset, rows + offset, row_bytes, factors, bits)
            offset += wide_bytes
        if offset < row_bytes:
            add_rows(outputs + offset, rows + offset, row_bytes, factors, bits)


@rule
def apply_rectified(layer: Layer, inputs: int, outputs: int, start: int = 0) -> None:
    apply(layer, inputs, outputs, start)
    for index in range(0, layer.outputs, LANES):
        keep_positive(outputs + index * FLOAT_BYTES)


@rule
def accumulate(sums: int, floats: int, size: int, factor: float) -> None:
    """The size is rounded up to a multiple of LANES."""
    for index in range(0, size, LANES):
        add_scaled(sums + index * FLOAT_BYTES, floats + index * FLOAT_BYTES, factor)

"""Dense layers for compiled code: one position at a time, skipping inputs that are zero."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sparring.envs.jit.compiler import rule
from sparring.envs.jit.interpreter import Ptr
from sparring.envs.jit.memory import copy_items, new, pointer
from sparring.envs.jit.records import Int64, Record
from sparring.envs.jit.simd import LANES, WIDE_LANES, add_rows, add_scaled, add_wide_rows, keep_positive, nonzero_bits

CACHE_LINE = 64


class Layer(Record):
    inputs: Int64
    outputs: Int64  # Padded to a multiple of LANES.
    weights: Ptr[float]  # A row of `outputs` floats for each input.
    biases: Ptr[float]


def aligned(values: NDArray[Any]) -> Ptr[float]:
    """A copy that starts on a cache line, with room after it for a vector that runs past the end."""
    room = np.zeros(values.size + CACHE_LINE + WIDE_LANES, np.float32)
    start = -room.ctypes.data % CACHE_LINE // room.itemsize
    room[start : start + values.size] = values.ravel()
    return pointer(room) + start


def dense_layer(weight: NDArray[np.float32], bias: NDArray[np.float32]) -> Layer:
    """The weight is shaped (outputs, inputs)."""
    padding = (0, -len(weight) % LANES)
    weight, bias = np.pad(weight, (padding, (0, 0))).T, np.pad(bias, padding)
    return new(Layer, inputs=len(weight), outputs=len(bias), weights=aligned(weight), biases=aligned(bias))


@rule
def linear(layer: Layer, inputs: Ptr[float], outputs: Ptr[float], biases: Ptr[float]) -> None:
    """The biases are given apart, so that one layer's outputs can be added to another's."""
    width = layer.outputs
    copy_items(outputs, biases, width)
    for first in range(0, layer.inputs, WIDE_LANES):
        factors, rows, offset = inputs + first, layer.weights + first * width, 0
        bits = nonzero_bits(factors)
        if layer.inputs - first < WIDE_LANES:
            bits &= (1 << layer.inputs - first) - 1
        while offset + WIDE_LANES <= width:
            add_wide_rows(outputs + offset, rows + offset, width, factors, bits)
            offset += WIDE_LANES
        if offset < width:
            add_rows(outputs + offset, rows + offset, width, factors, bits)


@rule
def linear_relu(layer: Layer, inputs: Ptr[float], outputs: Ptr[float], biases: Ptr[float]) -> None:
    linear(layer, inputs, outputs, biases)
    for index in range(0, layer.outputs, LANES):
        keep_positive(outputs + index)


@rule
def accumulate(sums: Ptr[float], floats: Ptr[float], size: int, factor: float) -> None:
    """The size is rounded up to a multiple of LANES."""
    for index in range(0, size, LANES):
        add_scaled(sums + index, floats + index, factor)

"""Operations on the 64 bits of a whole number, each as Python and as one machine instruction."""

from collections.abc import Callable
from typing import Any

from numba.core import cgutils

from sparring.envs.jit.numba_types import WORD, implement
from sparring.envs.jit.records import F

_ALL = 2**64 - 1


def _instruction(build: Callable[..., Any]) -> Callable[[F], F]:
    def register(function: F) -> F:
        implement(function, lambda *args: WORD(*[WORD] * len(args)), lambda _, builder, __, args: build(builder, *args))
        return function

    return register


def signed(bits: int) -> int:
    """The number that the low 64 bits stand for. Only Python needs this."""
    return ((bits + 2**63) & _ALL) - 2**63


@_instruction(lambda builder, bits: builder.ctpop(bits))
def count(bits: int) -> int:
    """The number of set bits."""
    return (int(bits) & _ALL).bit_count()


@_instruction(lambda builder, bits: builder.cttz(bits, cgutils.true_bit))
def lowest(bits: int) -> int:
    """The index of the lowest set bit, of which there must be one."""
    return (int(bits) & -int(bits)).bit_length() - 1


@_instruction(lambda builder, first, second: builder.add(first, second))
def wrapping_add(first: int, second: int) -> int:
    return signed(int(first) + int(second))


@_instruction(lambda builder, first, second: builder.mul(first, second))
def wrapping_mul(first: int, second: int) -> int:
    return signed(int(first) * int(second))


@_instruction(lambda builder, bits, places: builder.lshr(bits, places))
def logical_shift_right(bits: int, places: int) -> int:
    return (int(bits) & _ALL) >> places

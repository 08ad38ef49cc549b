"""How a rule that checks a fight gives up. Python runs such rules as written: only a web export compiles them."""

from typing import Any

from llvmlite import ir
from numba.core import cgutils, types

from sparring.envs.jit.numba_types import WORD, implement

REFUSAL = "refusal"
"""The global in which compiled code leaves the arguments of `refuse`, as 64-bit numbers."""
REFUSAL_WORDS = 7


class Refusal(Exception):
    """Its `args` are those of `refuse`."""


def refuse(text: str, fighter: int, target: int, a: int, b: int, c: int, d: int) -> None:
    raise Refusal(text, fighter, target, a, b, c, d)


def _refuse(context: Any, builder: Any, signature: Any, args: Any) -> None:
    kind = ir.ArrayType(ir.IntType(64), REFUSAL_WORDS)
    words = builder.module.globals.get(REFUSAL) or ir.GlobalVariable(builder.module, kind, REFUSAL)
    builder.store(cgutils.pack_array(builder, args), words)
    with builder.if_then(cgutils.true_bit):  # Numba goes on to write the block's end.
        context.call_conv.return_exc(builder)


implement(refuse, lambda *_: types.none(*[WORD] * REFUSAL_WORDS), _refuse)

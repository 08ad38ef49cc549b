"""`@rule` and `@kernel`: the two ways in which Python becomes machine code.

Both take their one signature from the annotations. A rule is called by compiled code only.
A kernel is an entry point: Python calls it, and it is cached on disk.

Rules raise only under NUMBA_BOUNDSCHECK=1. Numba's internals are used here, in `lowering.py`
and in `cache.py`, and nowhere else.
"""

import gc
import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum
from functools import cache, cached_property
from types import FunctionType, ModuleType
from typing import Annotated, Any, Generic, ParamSpec, TypeAlias, TypeVar, get_args, get_origin, get_type_hints

import numba
import numpy as np
from numba.core import types
from numba.core.typing import templates
from numba.extending import lower_builtin
from numpy.typing import NDArray

from sparring.envs.jit.cache import cache_for
from sparring.envs.jit.lowering import LEAN_BUILTINS, RecordType, RowType, call_rule, kernel_pipeline, lower_rule
from sparring.envs.jit.records import Record, array_shape, dtype_of, fields_of, is_a

P = ParamSpec("P")
R = TypeVar("R")

CHECKED = bool(numba.config.BOUNDSCHECK)
"""True under NUMBA_BOUNDSCHECK=1, when rules may afford assertions."""

Odds: TypeAlias = Annotated[NDArray[np.float64], types.Array(types.float64, 1, "C", readonly=True)]
Bytes: TypeAlias = Annotated[NDArray[np.int8], types.int8[::1]]
Bytes2D: TypeAlias = Annotated[NDArray[np.int8], types.int8[:, ::1]]
Floats2D: TypeAlias = Annotated[NDArray[np.float32], types.float32[:, ::1]]
Floats: TypeAlias = Annotated[NDArray[np.float32], types.float32[::1]]
Doubles: TypeAlias = Annotated[NDArray[np.float64], types.float64[::1]]
Integers: TypeAlias = Annotated[NDArray[np.int64], types.int64[::1]]


@cache
def numba_type(hint: Any) -> Any:
    """The Numba type of an annotation. Name any other by `Annotated[python_type, numba_type]`."""
    if get_origin(hint) is Annotated:
        plain, exact, *_ = get_args(hint)
        return exact if isinstance(exact, types.Type) else numba_type(plain)
    if get_origin(hint) is tuple:
        return types.Tuple([numba_type(item) for item in get_args(hint)])
    if is_a(hint, Record):
        layout: Any = dtype_of(hint).fields
        fields = [(f.name, {"type": _stored_type(f.hint), "offset": layout[f.name][1]}) for f in fields_of(hint)]
        return RecordType(hint, fields, dtype_of(hint).itemsize)
    if is_a(hint, Enum):
        return types.int64
    return {int: types.int64, float: types.float64, bool: types.boolean, type(None): types.none}[hint]


def _stored_type(hint: Any) -> Any:
    if shape := array_shape(hint):
        return RowType(_stored_type(shape[0]), (shape[1],))
    return numba_type(hint) if is_a(hint, Record) else numba.from_dtype(dtype_of(hint))


@cache
def _signature(function: Callable[..., Any]) -> Any:
    hints = get_type_hints(function, include_extras=True)
    parameters = [numba_type(hints[name]) for name in inspect.signature(function).parameters]
    return numba_type(hints["return"])(*parameters)


@cache
def _members_as_constants(enum: type[Enum]) -> ModuleType:
    constants = ModuleType(enum.__name__)
    vars(constants).update({name: member.value for name, member in enum.__members__.items()})
    return constants


def _as_constant(value: Any) -> Any:
    if is_a(value, Enum):
        return _members_as_constants(value)
    if is_a(value, Record):
        return numba_type(value)
    return value.value if isinstance(value, Enum) else value


def _prepared(function: Any) -> FunctionType:
    """A copy that sees enum members as plain integers, and record classes as Numba types."""
    used = {*function.__code__.co_names, "__name__", "__builtins__"}
    scope = {name: _as_constant(value) for name, value in function.__globals__.items() if name in used}
    return FunctionType(function.__code__, LEAN_BUILTINS | scope)


@cache
def _lowered(function: Callable[..., Any]) -> Any:
    return lower_rule(_prepared(function), _signature(function))


def _passed_as(context: Any, given: Any, declared: Any) -> Any:
    """The type in which an argument travels, or None if it does not fit."""
    if isinstance(declared, RecordType):
        return given if isinstance(given, RecordType) and issubclass(given.kind, declared.kind) else None
    return declared if context.can_convert(given, declared) else None


def rule(function: Callable[P, R]) -> Callable[P, R]:
    """Let compiled code call this function. It may not allocate or recurse."""

    class Typing(templates.AbstractTemplate):
        key = function

        def generic(self, args: Any, kws: Any) -> Any:
            declared, parameters = _signature(function), inspect.signature(function)
            given = parameters.bind(*args, **kws).arguments
            passed = [
                _passed_as(self.context, given.get(name, wanted), wanted)
                for name, wanted in zip(parameters.parameters, declared.args, strict=True)
            ]
            return None if None in passed else declared.return_type(*passed).replace(pysig=parameters)

    def call(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return call_rule(context, builder, _lowered(function), args, may_raise=CHECKED)

    templates.infer_global(function, types.Function(Typing))
    lower_builtin(function, types.VarArg(types.Any))(call)
    return function


@contextmanager
def _without_garbage_collection() -> Iterator[None]:
    """Compiling makes millions of objects and little garbage."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Kernel(Generic[P, R]):
    """A compiled entry point, built or read from the cache on first use. It frees the GIL."""

    _announced = False

    def __init__(self, function: Callable[P, R], narrates: bool) -> None:
        self.function, self.narrates, self.__module__ = function, narrates, function.__module__

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return self._dispatcher(*args, **kwargs)

    def __reduce__(self) -> str:
        return self.function.__qualname__

    @cached_property
    def _dispatcher(self) -> Any:
        dispatcher = numba.njit(
            _prepared(self.function),
            nogil=True,
            error_model="numpy",
            no_cfunc_wrapper=True,
            _nrt=False,
            pipeline_class=kernel_pipeline(self.narrates),
        )
        dispatcher._cache = cache_for(self.function, on_miss=self._announce)
        with _without_garbage_collection():
            dispatcher.compile(_signature(self.function))
        dispatcher.disable_compile()
        return dispatcher

    @cached_property
    def _compiled(self) -> Any:
        return self._dispatcher.overloads[_signature(self.function).args]

    @cached_property
    def unchecked(self) -> Callable[P, R]:
        """The machine code with no check of the arguments' types, for calls made at every step."""
        return self._compiled.entry_point

    @cached_property
    def address(self) -> int:
        """What `memory.call` takes. The kernel must map three integers to one."""
        return int(self._compiled.library.get_pointer_to_function(self._compiled.fndesc.llvm_func_name))

    @classmethod
    def _announce(cls) -> None:
        if not cls._announced:
            cls._announced = True
            print("Compiling the engine for this machine (first use only)...", file=sys.stderr, flush=True)


def kernel(function: Callable[P, R]) -> Kernel[P, R]:
    """Make an entry point. It takes numbers, addresses and arrays, and may not allocate."""
    return Kernel(function, narrates=True)


def quiet_kernel(function: Callable[P, R]) -> Kernel[P, R]:
    """A kernel that only reads a fight. The rules that it calls are compiled without their narration."""
    return Kernel(function, narrates=False)

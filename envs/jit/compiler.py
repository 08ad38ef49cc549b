"""`@rule` and `@kernel`: the two ways in which Python becomes machine code.

Both take their one signature from the annotations. Compiled code calls a rule, and Python calls a kernel,
which is cached on disk. Under NUMBA_DISABLE_JIT=1 nothing is compiled, and both run as they are written.
"""

import dis
import gc
import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum
from functools import cache, cached_property, partial
from types import FunctionType, ModuleType
from typing import Any, Generic, ParamSpec, TypeVar, cast, get_origin, get_type_hints, overload

import numba
from numba.core.registry import cpu_target

from sparring.envs.jit.arrays import array_spec
from sparring.envs.jit.cache import cache_for, watch_package
from sparring.envs.jit.diagnostics import mistake, reporting_mistakes
from sparring.envs.jit.interpreter import Ptr, View, fits, view_of
from sparring.envs.jit.lowering import LEAN_BUILTINS, call_rule, kernel_pipeline, lower_rule
from sparring.envs.jit.numba_types import implement, numba_type
from sparring.envs.jit.records import F, Record, is_a, record_in
from sparring.envs.jit.texts import coded, watch_texts

P = ParamSpec("P")
R = TypeVar("R")

INTERPRETED = bool(numba.config.DISABLE_JIT)
CHECKED = bool(numba.config.BOUNDSCHECK) or INTERPRETED
"""True when indices are checked, and rules may raise."""


@cache
def _hints(function: Callable[..., Any]) -> dict[str, Any]:
    """The annotations of the parameters, in order, and then that of the result."""
    hints, names = get_type_hints(function, include_extras=True), [*inspect.signature(function).parameters, "return"]
    if missing := [name for name in names if name not in hints]:
        raise mistake(function, f"`{missing[0]}` has no type annotation. Add one.")
    return {name: hints[name] for name in names}


@cache
def _signature(function: Callable[..., Any]) -> Any:
    try:
        *parameters, result = map(numba_type, _hints(function).values())
    except KeyError as error:
        raise mistake(function, f"compiled code cannot take or return {error}.") from None
    return result(*parameters)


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
    return value.value if isinstance(value, Enum) else coded(value)


def _prepared(function: Any) -> FunctionType:
    """A copy that sees enum members and texts as plain integers, and record classes as Numba types."""
    code = function.__code__
    scope = {name: _as_constant(value) for name, value in function.__globals__.items() if name in code.co_names}
    scope |= {name: function.__globals__[name] for name in ("__name__", "__builtins__")}
    if dis.opmap["RAISE_VARARGS"] not in code.co_code[::2]:  # An exception keeps its message.
        code = code.replace(co_consts=tuple(map(coded, code.co_consts)))
    return FunctionType(code, LEAN_BUILTINS | scope)


@cache
def _lower(function: Callable[..., Any], cold: bool) -> Any:
    return reporting_mistakes(function, lambda: lower_rule(_prepared(function), _signature(function), cold))


@overload
def rule(function: F, /) -> F: ...
@overload
def rule(*, cold: bool) -> Callable[[F], F]: ...
def rule(function: Any = None, /, *, cold: bool = False) -> Any:
    """Let compiled code call this function. It may not allocate or recurse. A cold rule is never inlined."""
    if function is None:
        return partial(rule, cold=cold)

    def typer(*args: Any, **kwargs: Any) -> Any:
        declared, parameters = _signature(function), inspect.signature(function)
        wanted = dict(zip(parameters.parameters, declared.args, strict=True))
        for name, kind in parameters.bind(*args, **kwargs).arguments.items():
            if not cpu_target.typing_context.can_convert(kind, wanted[name]):
                raise TypeError(f"`{name}` should be {wanted[name]}, not {kind}")
        return declared.replace(pysig=parameters)

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return call_rule(context, builder, _lower(function, cold), args, CHECKED)

    watch_package(function.__module__)
    watch_texts(function)
    implement(function, typer, build)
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
    """A compiled entry point, built or read from the cache on first use. It frees the GIL.

    A record's `Callable` field can hold one, and compiled code then calls it by its address.
    """

    _announced = False

    def __init__(self, function: Callable[P, R], narrates: bool) -> None:
        self.function, self.narrates, self.__module__ = function, narrates, function.__module__
        watch_package(function.__module__)
        watch_texts(function)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        for position, fits_here in self._checks:
            if not fits_here(args[position]):
                name, hint = list(_hints(self.function).items())[position]
                raise TypeError(f"{self.function.__name__}: `{name}` should be {hint}.")
        return self.unchecked(*args, **kwargs)

    def __reduce__(self) -> str:
        return self.function.__qualname__

    @cached_property
    def quiet(self) -> "Kernel[P, R]":
        """The same function compiled without its narration, which is quicker where nobody listens."""
        return self if INTERPRETED or not self.narrates else Kernel(self.function, narrates=False)

    @property
    def lowered(self) -> Any:
        """Its IR, as a rule's, for another target to compile."""
        return _lower(self.function, False)

    @cached_property
    def unchecked(self) -> Callable[P, R]:
        """The same call with no check of the arguments, for those made at every step."""
        return cast(Any, self._interpret) if INTERPRETED else self._compiled.entry_point

    @cached_property
    def _address(self) -> int:
        if INTERPRETED:
            return id(self)
        return int(self._compiled.library.get_pointer_to_function(self._compiled.fndesc.llvm_func_name))

    @cached_property
    def _checks(self) -> list[tuple[int, Callable[[Any], bool]]]:
        """For each argument that is memory, since machine code would read any other as if it were."""
        checks: list[tuple[int, Callable[[Any], bool]]] = []
        for position, hint in enumerate(list(_hints(self.function).values())[:-1]):
            if spec := array_spec(hint):
                checks.append((position, spec.fits))
            elif _is_view(hint):
                checks.append((position, partial(fits, hint=hint)))
        return checks

    def _interpret(self, *args: Any) -> Any:
        """Like machine code, this takes each address for what its own parameter declares."""
        pairs = zip(args, _hints(self.function).values(), strict=False)
        args = tuple(view_of(hint, arg._address, arg._owner) if isinstance(arg, View) else arg for arg, hint in pairs)
        return self.function(*args)  # type: ignore[call-arg]

    @cached_property
    def _compiled(self) -> Any:
        dispatcher = numba.njit(
            _prepared(self.function),
            nogil=True,
            error_model="numpy",
            no_cfunc_wrapper=True,
            _nrt=False,
            pipeline_class=kernel_pipeline(self.narrates),
        )
        dispatcher._cache = cache_for(self.function, self.narrates, on_miss=self._announce)
        with _without_garbage_collection():
            reporting_mistakes(self.function, lambda: dispatcher.compile(_signature(self.function)))
        self._dispatcher = dispatcher  # The machine code lives as long as this does.
        return dispatcher.overloads[_signature(self.function).args]

    @classmethod
    def _announce(cls) -> None:
        if not cls._announced:
            cls._announced = True
            print("Compiling the engine for this machine (first use only)...", file=sys.stderr, flush=True)


def _is_view(hint: Any) -> bool:
    return bool(record_in(hint)) or get_origin(hint) is Ptr


def kernel(function: Callable[P, R]) -> Kernel[P, R]:
    """Make an entry point. It takes numbers, records, pointers and arrays, and may not allocate."""
    return Kernel(function, narrates=True)


def quiet_kernel(function: Callable[P, R]) -> Kernel[P, R]:
    """A kernel that tells no events. The rules that it calls are compiled without their narration."""
    return Kernel(function, narrates=False)

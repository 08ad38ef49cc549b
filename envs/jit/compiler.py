"""`@rule` and `@kernel`: the two ways in which Python becomes machine code.

Both take their one signature from the annotations. Compiled code calls a rule, and Python calls a kernel,
which is cached on disk. Under NUMBA_DISABLE_JIT=1 nothing is compiled, and both run as they are written.
"""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from typing import Any, Generic, ParamSpec, TypeVar, cast, get_origin, overload

import numba
from numba.core.registry import cpu_target

from sparring.envs.jit.arrays import array_spec
from sparring.envs.jit.cache import Entry, KernelCache, entry_for
from sparring.envs.jit.diagnostics import reporting_mistakes
from sparring.envs.jit.interpreter import Ptr, View, fits, view_of
from sparring.envs.jit.linking import kernel_pipeline
from sparring.envs.jit.lowering import call_rule
from sparring.envs.jit.numba_types import implement
from sparring.envs.jit.records import F, record_in
from sparring.envs.jit.rules import Rule, reached, rule_of

P = ParamSpec("P")
R = TypeVar("R")

QUICK_RULES = 20
"""A kernel with no more is compiled in a moment, and without a word."""

INTERPRETED = bool(numba.config.DISABLE_JIT)
CHECKED = bool(numba.config.BOUNDSCHECK) or INTERPRETED
"""True when indices are checked, and rules may raise."""


@overload
def rule(function: F, /) -> F: ...
@overload
def rule(*, cold: bool) -> Callable[[F], F]: ...
def rule(function: Any = None, /, *, cold: bool = False) -> Any:
    """Let compiled code call this function. It may not allocate or recurse. A cold rule is never inlined."""
    if function is None:
        return partial(rule, cold=cold)

    declared = Rule(function, cold)

    def typer(*args: Any, **kwargs: Any) -> Any:
        wanted = dict(zip(declared.parameters.parameters, declared.signature.args, strict=True))
        for name, kind in declared.parameters.bind(*args, **kwargs).arguments.items():
            if not cpu_target.typing_context.can_convert(kind, wanted[name]):
                raise TypeError(f"`{name}` should be {wanted[name]}, not {kind}")
        return declared.signature.replace(pysig=declared.parameters)

    implement(function, typer, lambda context, builder, _, args: call_rule(context, builder, declared.callee, args))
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

    announces = True
    """Whether the next compile says so on standard error."""
    light = False

    def __init__(self, rule: Rule, narrates: bool, original: "Kernel[P, R] | None" = None) -> None:
        self.rule, self.narrates, self._original = rule, narrates, original
        self.function: Callable[P, R] = rule.function
        self.__module__ = rule.function.__module__

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        for position, fits_here in self._checks:
            if not fits_here(args[position]):
                name, hint = list(self.rule.hints.items())[position]
                raise TypeError(f"{self.function.__name__}: `{name}` should be {hint}.")
        return self.unchecked(*args, **kwargs)

    def __reduce__(self) -> str | tuple[Any, ...]:
        return (getattr, (self._original, "quiet")) if self._original else self.function.__qualname__

    @cached_property
    def quiet(self) -> "Kernel[P, R]":
        """The same function compiled without its narration, which is quicker where nobody listens."""
        return self if INTERPRETED or not self.narrates else Kernel(self.rule, False, self)

    @cached_property
    def entry(self) -> Entry:
        return entry_for(self.function, self.rule.symbol, self.narrates)

    def is_cached(self) -> bool:
        """Or needs no compiling at all."""
        return INTERPRETED or self.entry.load() is not None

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
        for position, hint in enumerate(list(self.rule.hints.values())[:-1]):
            if spec := array_spec(hint):
                checks.append((position, spec.fits))
            elif _is_view(hint):
                checks.append((position, partial(fits, hint=hint)))
        return checks

    def _interpret(self, *args: Any) -> Any:
        """Like machine code, this takes each address for what its own parameter declares."""
        pairs = zip(args, self.rule.hints.values(), strict=False)
        args = tuple(view_of(hint, arg._address, arg._owner) if isinstance(arg, View) else arg for arg, hint in pairs)
        return self.function(*args)  # type: ignore[call-arg]

    @cached_property
    def _compiled(self) -> Any:
        # Numba tells two builds apart by a counter, which may have been the same in the processes that cached them.
        function = self.rule.prepared()
        function.__qualname__ = f"{self.rule.symbol}.{'narrating' if self.narrates else 'quiet'}"
        dispatcher = numba.njit(
            function,
            nogil=True,
            error_model="numpy",
            no_cfunc_wrapper=True,
            _nrt=False,
            pipeline_class=kernel_pipeline(self.narrates, self.light or CHECKED),
        )
        dispatcher._cache = KernelCache(self.entry, on_miss=self._announce)
        with _without_garbage_collection():
            reporting_mistakes(self.function, lambda: dispatcher.compile(self.rule.signature))
        self._dispatcher = dispatcher  # The machine code lives as long as this does.
        return dispatcher.overloads[self.rule.signature.args]

    def _announce(self) -> None:
        if Kernel.announces and len(reached([self.rule], Rule.likely_callees)) > QUICK_RULES:
            Kernel.announces = False
            print(
                "Compiling the engine for this machine. Each part is compiled once, and kept.",
                file=sys.stderr,
                flush=True,
            )


def _is_view(hint: Any) -> bool:
    return bool(record_in(hint)) or get_origin(hint) is Ptr


def kernel(function: Callable[P, R]) -> Kernel[P, R]:
    """Make an entry point. It takes numbers, records, pointers and arrays, and may not allocate."""
    return Kernel(rule_of(function), narrates=True)


def quiet_kernel(function: Callable[P, R]) -> Kernel[P, R]:
    """A kernel that tells no events. The rules that it calls are compiled without their narration."""
    return Kernel(rule_of(function), narrates=False)


def lightly_optimized(entry: Kernel[P, R]) -> Kernel[P, R]:
    """For a large kernel that only Python calls, where compiling costs more than it saves. Its `quiet` is not."""
    entry.light = True
    return entry

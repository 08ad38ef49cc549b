"""A function that compiled code can call: its signature, the rules that it calls, and its LLVM IR."""

import dis
import inspect
import pickle
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from functools import cache, cached_property
from types import FunctionType, ModuleType
from typing import Any, get_type_hints

import numba

from sparring.envs.jit.cache import Entry, entry_for
from sparring.envs.jit.diagnostics import RECURSION, mistake, reporting_mistakes
from sparring.envs.jit.lowering import LEAN_BUILTINS, RULE_PREFIX, Callee, Fragment, lower_rule
from sparring.envs.jit.numba_types import numba_type
from sparring.envs.jit.records import Record, is_a
from sparring.envs.jit.refusal import refuse
from sparring.envs.jit.sources import watch_package
from sparring.envs.jit.texts import coded, watch_texts

_BY_SYMBOL: dict[str, "Rule"] = {}
_BY_FUNCTION: dict[Callable[..., Any], "Rule"] = {}


class Rule:
    """A caller needs only what is declared here, so rules can be lowered in any order, and in any process."""

    def __init__(self, function: Any, cold: bool = False) -> None:
        self.function, self.cold, self.symbol = (
            function,
            cold,
            f"{RULE_PREFIX}{function.__module__}.{function.__qualname__}",
        )
        while self.symbol in _BY_SYMBOL:
            self.symbol += "'"
        _BY_SYMBOL[self.symbol] = _BY_FUNCTION[function] = self
        watch_package(function.__module__)
        watch_texts(function)

    def __reduce__(self) -> tuple[Any, ...]:
        return rule_of, (self.function,)

    @cached_property
    def hints(self) -> dict[str, Any]:
        """The annotations of the parameters, in order, and then that of the result."""
        hints = get_type_hints(self.function, include_extras=True)
        names = [*self.parameters.parameters, "return"]
        if missing := [name for name in names if name not in hints]:
            raise mistake(self.function, f"`{missing[0]}` has no type annotation. Add one.")
        return {name: hints[name] for name in names}

    @cached_property
    def parameters(self) -> inspect.Signature:
        return inspect.signature(self.function)

    @cached_property
    def signature(self) -> Any:
        try:
            *parameters, result = map(numba_type, self.hints.values())
        except KeyError as error:
            raise mistake(self.function, f"compiled code cannot take or return {error}.") from None
        return result(*parameters)

    @cached_property
    def _named(self) -> list[Any]:
        """The functions that its code names, directly or in a module."""
        names = self.function.__code__.co_names
        values = [self.function.__globals__.get(name) for name in names]
        values += [vars(each).get(name) for each in values if isinstance(each, ModuleType) for name in names]
        return [value for value in values if isinstance(value, FunctionType)]

    def likely_callees(self) -> Iterator["Rule"]:
        """All that it calls, and perhaps more."""
        return filter(None, map(_BY_FUNCTION.get, self._named))

    @cached_property
    def callee(self) -> Callee:
        refuses = any(refuse in each._named for each in reached([self], Rule.likely_callees))
        return Callee(self.symbol, self.signature, self.cold, refuses or bool(numba.config.BOUNDSCHECK))

    @cached_property
    def entry(self) -> Entry:
        return entry_for(self.function, self.symbol)

    @cached_property
    def fragment(self) -> Fragment:
        def lower() -> bytes:
            return pickle.dumps(lower_rule(self.prepared(), self.callee))

        return pickle.loads(self.entry.load_or(lambda: reporting_mistakes(self.function, lower)))

    def prepared(self) -> FunctionType:
        """A copy that sees enum members and texts as plain integers, and record classes as Numba types."""
        code, known = self.function.__code__, self.function.__globals__
        scope = {name: _as_constant(known[name]) for name in code.co_names if name in known}
        scope |= {name: known[name] for name in ("__name__", "__builtins__")}
        if dis.opmap["RAISE_VARARGS"] not in code.co_code[::2]:  # An exception keeps its message.
            code = code.replace(co_consts=tuple(map(coded, code.co_consts)))
        return FunctionType(code, LEAN_BUILTINS | scope)


def rule_of(function: Callable[..., Any]) -> Rule:
    return _BY_FUNCTION.get(function) or Rule(function)


def reached(rules: Iterable[Rule], callees: Callable[[Rule], Iterable[Rule]]) -> list[Rule]:
    """Some rules and all that they lead to, each before its callees."""
    entered, finished = set[Rule](), list[Rule]()

    def visit(rule: Rule) -> None:
        if rule not in entered:
            entered.add(rule)
            for callee in callees(rule):
                visit(callee)
            finished.append(rule)

    for rule in rules:
        visit(rule)
    return finished[::-1]


def fragments_for(symbols: Iterable[str]) -> list[Fragment]:
    """The IR of some rules, and of all that they call."""
    rules = reached(
        map(_BY_SYMBOL.__getitem__, symbols), lambda rule: map(_BY_SYMBOL.__getitem__, rule.fragment.callees)
    )
    earlier = set[str]()
    for rule in rules:
        earlier.add(rule.symbol)
        if not earlier.isdisjoint(rule.fragment.callees):
            raise mistake(rule.function, RECURSION)
    return [rule.fragment for rule in rules]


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

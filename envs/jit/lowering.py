"""Lowers one rule to LLVM IR, at a fraction of Numba's usual cost.

Left alone, Numba optimises and emits every function together with all that it calls, so a deep
chain of rules is compiled many times over. Here a rule goes through only the passes that it needs,
and each kernel optimises its rules once.
"""

from collections.abc import Callable
from functools import cached_property
from types import FunctionType
from typing import Any, NamedTuple

from llvmlite import binding as llvm
from llvmlite import ir
from numba.core import cgutils, codegen, compiler, typed_passes, types, untyped_passes
from numba.core.compiler_machinery import PassManager
from numba.core.registry import cpu_target

from sparring.envs.jit.numba_types import implement

RULE_PREFIX = "rule."


class Callee(NamedTuple):
    """What a call to a rule needs to know of it."""

    symbol: str
    signature: Any
    cold: bool
    may_raise: bool


class Fragment(NamedTuple):
    """One rule's IR, neither linked nor optimised until a kernel takes it in."""

    bitcode: bytes
    callees: tuple[str, ...]


class CallsRules:
    """For Numba's code libraries: the symbols of the rules that their code calls."""

    @cached_property
    def callees(self) -> dict[str, None]:
        return {}


def _extreme(comparison: str) -> Callable[..., Any]:
    """`min` or `max` of some numbers, as a few instructions. Numba's own are compiled functions."""

    def extreme(*numbers: Any) -> Any:
        raise NotImplementedError("only compiled code calls this")

    def typer(*args: Any) -> Any:
        if len(args) < 2 or not all(isinstance(arg, types.Number | types.Boolean) for arg in args):
            return None
        common = types.float64 if any(isinstance(arg, types.Float) for arg in args) else types.int64
        return common(*[common] * len(args))

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        compare = builder.fcmp_ordered if signature.return_type == types.float64 else builder.icmp_signed
        best = args[0]
        for number in args[1:]:
            best = builder.select(compare(comparison, number, best), number, best)
        return best

    implement(extreme, typer, build)
    return extreme


LEAN_BUILTINS = {"min": _extreme("<"), "max": _extreme(">")}


class _Unfinished(CallsRules, codegen.JITCodeLibrary):
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True


class _Typing:
    """Numba's typing context, with a memory. It would try every overload of `+` again at each use."""

    def __init__(self) -> None:
        self._signatures: dict[Any, Any] = {}

    def __getattr__(self, name: str) -> Any:
        return getattr(cpu_target.typing_context, name)

    def resolve_function_type(self, function: Any, args: Any, kws: Any) -> Any:
        if (key := (function, *args, *dict(kws).items())) not in self._signatures:
            self._signatures[key] = cpu_target.typing_context.resolve_function_type(function, args, kws)
        return self._signatures[key]


_TYPING = _Typing()


class _Pipeline(compiler.CompilerBase):
    """Rules have no closures, no array expressions and no references to count."""

    def define_pipelines(self) -> list[Any]:
        passes = PassManager("rule")
        for step in (
            untyped_passes.TranslateByteCode,
            untyped_passes.FixupArgs,
            untyped_passes.IRProcessing,
            untyped_passes.GenericRewrites,
            untyped_passes.ReconstructSSA,
            typed_passes.NopythonTypeInference,
            typed_passes.PreLowerStripPhis,
            typed_passes.NativeLowering,
            typed_passes.NoPythonBackend,
        ):
            passes.add_pass(step)
        passes.finalize()
        return [passes]


NARRATING = "sparring.narrating"


def narrating() -> bool:
    """A constant that each kernel defines, so that one which never tells events has no code for them."""
    return True


def _narrating(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    flag = builder.module.globals.get(NARRATING) or ir.GlobalVariable(builder.module, ir.IntType(1), NARRATING)
    return builder.load(flag)


implement(narrating, types.boolean, _narrating)


def lower_rule(function: FunctionType, callee: Callee) -> Fragment:
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt = False
    flags.error_model = "numpy"
    target, signature = cpu_target.target_context, callee.signature
    library = _Unfinished(target.codegen(), function.__qualname__)
    lowered = compiler.compile_extra(
        _TYPING, target, function, signature.args, signature.return_type, flags, {}, library, _Pipeline
    )
    module = library._final_module
    for helper in dict.fromkeys(library._linking_libraries):
        module.link_in(helper._get_module_for_linking(), preserve=True)
    for variable in module.global_variables:
        if variable.linkage == llvm.Linkage.common:  # Numba's environments, which no rule uses.
            variable.linkage = "internal"
    # Numba's own name for it would differ from one process to the next.
    defined = module.get_function(lowered.fndesc.llvm_func_name)
    defined.name = callee.symbol
    defined.add_function_attribute("noinline" if callee.cold else "inlinehint")
    return Fragment(module.as_bitcode(), tuple(library.callees))


def call_rule(context: Any, builder: Any, callee: Callee, args: Any) -> Any:
    context.active_code_library.callees[callee.symbol] = None
    convention, result, parameters = context.call_conv, callee.signature.return_type, callee.signature.args
    kind = convention.get_function_type(result, parameters)
    declared = cgutils.get_or_insert_function(builder.module, kind, callee.symbol)
    if callee.may_raise:
        status, value = convention.call_function(builder, declared, result, parameters, args)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return value
    with builder.goto_entry_block():
        returned = cgutils.alloca_once(builder, declared.args[0].type.pointee)
    packed = convention._get_arg_packer(parameters).as_arguments(builder, args)
    call = builder.call(declared, [returned, declared.args[1].type(None), *packed])
    if callee.cold:
        set.add(call.attributes, "cold")  # The way to it is then the unlikely one. llvmlite's own `add` refuses this.
    return context.get_returned_value(builder, result, builder.load(returned))

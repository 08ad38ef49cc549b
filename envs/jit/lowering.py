"""Lowers one rule to LLVM IR, at a fraction of Numba's usual cost.

Left alone, Numba optimises and emits every function together with all that it calls, so a deep
chain of rules is compiled many times over. Here a rule goes through only the passes that it needs,
and each kernel optimises its rules once.
"""

from collections.abc import Callable
from types import FunctionType
from typing import Any

from llvmlite import binding as llvm
from llvmlite import ir
from numba.core import cgutils, codegen, compiler, typed_passes, types, untyped_passes
from numba.core.compiler_machinery import PassManager
from numba.core.registry import cpu_target

from sparring.envs.jit.numba_types import KERNEL_AT, implement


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


class _Fragment(codegen.JITCodeLibrary):
    """One rule's IR, neither linked nor optimised until a kernel takes it in."""

    refuses = False
    """It may end early, by `refusal.refuse`."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True

    def with_callees(self) -> list[Any]:
        # The linker drops what nothing refers to yet, so every caller precedes its callees.
        return [self, *reversed(dict.fromkeys(reversed(self._linking_libraries)))]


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


_COLD: set[str] = set()
"""The symbols of the rules that are never inlined."""

NARRATING = "sparring.narrating"


def narrating() -> bool:
    """A constant that each kernel defines, so that one which never tells events has no code for them."""
    return True


def _narrating(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    flag = builder.module.globals.get(NARRATING) or ir.GlobalVariable(builder.module, ir.IntType(1), NARRATING)
    return builder.load(flag)


implement(narrating, types.boolean, _narrating)


class _Program(codegen.JITCodeLibrary):
    """A kernel with all its rules, optimised as a whole."""

    narrates = True

    def _optimize_final_module(self) -> None:
        module = self._final_module
        flag = f'@"{NARRATING}" = linkonce_odr constant i1 {int(self.narrates)}'
        locate = f'define linkonce_odr ptr @"{KERNEL_AT}"(ptr %address) {{ ret ptr %address }}'
        module.link_in(llvm.parse_assembly(f"{flag}\n{locate}"))
        optimize(module, self._codegen._tm)


def optimize(module: Any, machine: Any) -> None:
    for function in module.functions:
        if function.linkage == llvm.Linkage.linkonce_odr and function.name.startswith("_ZN"):
            function.linkage = "internal"
            function.add_function_attribute("noinline" if function.name in _COLD else "inlinehint")
    # The rules' loops are over a few fighters or weapons: unrolled, they only grow.
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_unrolling = tuning.loop_vectorization = tuning.slp_vectorization = False
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)


def kernel_pipeline(narrates: bool) -> type:
    class Pipeline(compiler.Compiler):
        def compile_extra(self, function: FunctionType) -> Any:
            self.state.library = library = _Program(self.state.targetctx.codegen(), function.__qualname__)
            library.narrates = narrates
            library.enable_object_caching()
            return super().compile_extra(function)

    return Pipeline


def lower_rule(function: FunctionType, signature: Any, cold: bool) -> Any:
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt = False
    flags.error_model = "numpy"
    typing, target = cpu_target.typing_context, cpu_target.target_context
    library = _Fragment(target.codegen(), function.__qualname__)
    lowered = compiler.compile_extra(
        typing, target, function, signature.args, signature.return_type, flags, {}, library, _Pipeline
    )
    if cold:
        _COLD.add(lowered.fndesc.llvm_func_name)
    return lowered


def call_rule(context: Any, builder: Any, callee: Any, args: Any, may_raise: bool) -> Any:
    context.add_linking_libs(callee.library.with_callees())
    signature = callee.signature
    if callee.library.refuses:
        context.active_code_library.refuses = True
    if may_raise or callee.library.refuses:
        return context.call_internal(builder, callee.fndesc, signature, args)
    declared = context.declare_function(builder.module, callee.fndesc)
    with builder.goto_entry_block():
        result = cgutils.alloca_once(builder, declared.args[0].type.pointee)
    packed = context.call_conv._get_arg_packer(signature.args).as_arguments(builder, args)
    call = builder.call(declared, [result, declared.args[1].type(None), *packed])
    if declared.name in _COLD:
        set.add(call.attributes, "cold")  # The way to it is then the unlikely one. llvmlite's own `add` refuses this.
    return context.get_returned_value(builder, signature.return_type, builder.load(result))

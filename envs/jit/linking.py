"""Joins a kernel and its rules into one module, and optimises that as a whole."""

from collections.abc import Iterable
from types import FunctionType
from typing import Any

from llvmlite import binding as llvm
from numba.core import codegen, compiler

from sparring.envs.jit.lowering import NARRATING, RULE_PREFIX, CallsRules
from sparring.envs.jit.numba_types import KERNEL_AT
from sparring.envs.jit.rules import fragments_for

SMALL_FUNCTION = 30
"""In instructions. Inlining these alone costs no time, and halves that of a lightly optimised kernel."""


def link_rules(module: Any, symbols: Iterable[str], narrates: bool) -> None:
    for fragment in fragments_for(symbols):
        module.link_in(llvm.parse_bitcode(fragment.bitcode))
    module.link_in(llvm.parse_assembly(f'@"{NARRATING}" = linkonce_odr constant i1 {int(narrates)}'))
    for function in module.functions:
        from_numba = function.linkage == llvm.Linkage.linkonce_odr and function.name.startswith("_ZN")
        if from_numba:
            function.add_function_attribute("inlinehint")
        if from_numba or function.name.startswith(RULE_PREFIX):
            function.linkage = "internal"


def optimize(module: Any, machine: Any, lightly: bool = False) -> None:
    # The rules' loops are over a few fighters or weapons: unrolled, they only grow.
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_unrolling = tuning.loop_vectorization = tuning.slp_vectorization = False
    builder = llvm.create_pass_builder(machine, tuning)
    if not lightly:
        builder.getModulePassManager().run(module, builder)
        return
    _tidying().run(module, builder)
    for function in module.functions:
        size = sum(1 for block in function.blocks for _ in block.instructions)
        if 0 < size <= SMALL_FUNCTION and b"inlinehint" in b" ".join(function.attributes):
            function.add_function_attribute("alwaysinline")
    _tidying().run(module, builder)


def _tidying() -> Any:
    passes = llvm.create_new_module_pass_manager()
    passes.add_always_inliner_pass()
    passes.add_sroa_pass()
    passes.add_instruction_combine_pass()
    passes.add_simplify_cfg_pass()
    passes.add_global_dead_code_eliminate_pass()
    return passes


def kernel_pipeline(narrates: bool, lightly: bool) -> type:
    class Program(CallsRules, codegen.JITCodeLibrary):
        def _optimize_final_module(self) -> None:
            module = self._final_module
            link_rules(module, self.callees, narrates)
            module.link_in(llvm.parse_assembly(f'define linkonce_odr ptr @"{KERNEL_AT}"(ptr %at) {{ ret ptr %at }}'))
            optimize(module, self._codegen._tm, lightly)

    class Pipeline(compiler.Compiler):
        def compile_extra(self, function: FunctionType) -> Any:
            self.state.library = Program(self.state.targetctx.codegen(), function.__qualname__)
            self.state.library.enable_object_caching()
            return super().compile_extra(function)

    return Pipeline

"""Lowers one rule to LLVM IR, at a fraction of Numba's usual cost.

Left alone, Numba optimises and emits every function together with all that it calls, so a deep
chain of rules is compiled many times over. Here a rule goes through only the passes that it needs,
and each kernel optimises its rules once.
"""

import operator
from collections.abc import Callable
from types import FunctionType
from typing import Any

from llvmlite import binding as llvm
from llvmlite import ir
from numba.core import cgutils, codegen, compiler, typed_passes, types, untyped_passes
from numba.core.compiler_machinery import PassManager
from numba.core.datamodel import models
from numba.core.registry import cpu_target
from numba.core.typing import templates
from numba.extending import intrinsic, lower_builtin, lower_getattr_generic, lower_setattr_generic, register_model
from numba.np.arrayobj import record_getattr, record_setattr


class RecordType(types.Record):
    """A record that goes by its class's name: Numba spells out every field, over and over."""

    def __init__(self, kind: type, fields: list[Any], size: int) -> None:
        super().__init__(fields, size, aligned=True)
        self.kind = kind
        self.name = f"{kind.__module__}.{kind.__qualname__}"

    def __repr__(self) -> str:
        return self.name

    def widened(self, field: str) -> Any:
        """Rules see only 64-bit numbers, so no operator is compiled for a second type."""
        stored = self.typeof(field)
        return types.int64 if isinstance(stored, types.Integer) else stored


class RowType(types.NestedArray):
    """An array in a record. A negative index is a fault, and does not count from the end."""


register_model(RecordType)(models.RecordModel)
register_model(RowType)(models.NestedArrayModel)


def _item(context: Any, builder: Any, row: RowType, value: Any, kind: Any, index: Any) -> Any:
    array, index = context.make_array(row)(context, builder, value), context.cast(builder, index, kind, types.int64)
    return cgutils.get_item_pointer(context, builder, row, array, [index], boundscheck=context.enable_boundscheck)


def _check_fit(context: Any, builder: Any, value: Any, given: Any, stored: Any, name: str) -> None:
    """Under NUMBA_BOUNDSCHECK=1, raise rather than let a number wrap around in a narrow field."""
    if context.enable_boundscheck and given == types.int64 and isinstance(stored, types.Integer):
        kept = context.cast(builder, context.cast(builder, value, given, stored), stored, given)
        with cgutils.if_unlikely(builder, builder.icmp_signed("!=", kept, value)):
            context.call_conv.return_user_exc(builder, OverflowError, (f"a number does not fit in {name}",))


@lower_builtin(operator.getitem, RowType, types.Integer)
def _read_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    row, kind = signature.args
    return context.unpack_value(builder, row.dtype, _item(context, builder, row, args[0], kind, args[1]))


@lower_builtin(operator.setitem, RowType, types.Integer, types.Any)
def _write_item(context: Any, builder: Any, signature: Any, args: Any) -> None:
    row, kind, given = signature.args
    _check_fit(context, builder, args[2], given, row.dtype, f"an array of {row.dtype}")
    value = context.cast(builder, args[2], given, row.dtype)
    context.pack_value(builder, row.dtype, value, _item(context, builder, row, args[0], kind, args[1]))


@templates.infer_getattr
class _Fields(templates.AttributeTemplate):
    key = RecordType

    def generic_resolve(self, record: RecordType, field: str) -> Any:
        return record.widened(field)


@lower_getattr_generic(RecordType)
def _read_field(context: Any, builder: Any, record: RecordType, value: Any, field: str) -> Any:
    stored = record_getattr(context, builder, record, value, field)
    return context.cast(builder, stored, record.typeof(field), record.widened(field))


@lower_setattr_generic(RecordType)
def _write_field(context: Any, builder: Any, signature: Any, args: Any, field: str) -> None:
    record, given = signature.args
    _check_fit(context, builder, args[1], given, record.typeof(field), f"{record.kind.__name__}.{field}")
    record_setattr(context, builder, signature, args, field)


def _extreme(comparison: str) -> Callable[..., Any]:
    """`min` or `max` of some numbers, as a few instructions. Numba's own are compiled functions."""

    def extreme(*numbers: Any) -> Any:
        raise NotImplementedError("only compiled code calls this")

    class Typing(templates.AbstractTemplate):
        key = extreme

        def generic(self, args: Any, kws: Any) -> Any:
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

    templates.infer_global(extreme, types.Function(Typing))
    lower_builtin(extreme, types.VarArg(types.Any))(build)
    return extreme


LEAN_BUILTINS = {"min": _extreme("<"), "max": _extreme(">")}


class _Fragment(codegen.JITCodeLibrary):
    """One rule's IR, neither linked nor optimised until a kernel takes it in."""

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


NARRATING = "sparring.narrating"


@intrinsic
def narrating(_: Any) -> Any:
    """A constant that each kernel defines, so that one which never tells events has no code for them."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        flag = builder.module.globals.get(NARRATING) or ir.GlobalVariable(builder.module, ir.IntType(1), NARRATING)
        return builder.load(flag)

    return types.boolean(), build


class _Program(codegen.JITCodeLibrary):
    """A kernel with all its rules, optimised as a whole."""

    narrates = True

    def _optimize_final_module(self) -> None:
        module = self._final_module
        module.link_in(llvm.parse_assembly(f'@"{NARRATING}" = linkonce_odr constant i1 {int(self.narrates)}'))
        for function in module.functions:
            if function.linkage == llvm.Linkage.linkonce_odr and function.name.startswith("_ZN"):
                function.linkage = "internal"
                # A rule's name can ask to be kept off the hot path.
                function.add_function_attribute("noinline" if "rarely" in function.name else "inlinehint")
        # The rules' loops are over a few fighters or weapons: unrolled, they only grow.
        tuning = llvm.create_pipeline_tuning_options(speed_level=3)
        tuning.loop_unrolling = tuning.loop_vectorization = tuning.slp_vectorization = False
        builder = llvm.create_pass_builder(self._codegen._tm, tuning)
        builder.getModulePassManager().run(module, builder)


def kernel_pipeline(narrates: bool) -> type:
    class Pipeline(compiler.Compiler):
        def compile_extra(self, function: FunctionType) -> Any:
            self.state.library = library = _Program(self.state.targetctx.codegen(), function.__qualname__)
            library.narrates = narrates
            library.enable_object_caching()
            return super().compile_extra(function)

    return Pipeline


def lower_rule(function: FunctionType, signature: Any) -> Any:
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt = False
    flags.error_model = "numpy"
    typing, target = cpu_target.typing_context, cpu_target.target_context
    library = _Fragment(target.codegen(), function.__qualname__)
    return compiler.compile_extra(
        typing, target, function, signature.args, signature.return_type, flags, {}, library, _Pipeline
    )


def call_rule(context: Any, builder: Any, callee: Any, args: Any, may_raise: bool) -> Any:
    context.add_linking_libs(callee.library.with_callees())
    signature = callee.signature
    args = [
        builder.bitcast(arg, context.get_value_type(kind)) if isinstance(kind, RecordType) else arg
        for arg, kind in zip(args, signature.args, strict=True)
    ]
    if may_raise:
        return context.call_internal(builder, callee.fndesc, signature, args)
    declared = context.declare_function(builder.module, callee.fndesc)
    with builder.goto_entry_block():
        result = cgutils.alloca_once(builder, declared.args[0].type.pointee)
    packed = context.call_conv._get_arg_packer(signature.args).as_arguments(builder, args)
    builder.call(declared, [result, declared.args[1].type(None), *packed])
    return context.get_returned_value(builder, signature.return_type, builder.load(result))

"""Teaches Numba the types that rules use: records, their arrays, pointers and kernels' addresses."""

import operator
from collections.abc import Callable
from difflib import get_close_matches
from enum import Enum
from typing import Annotated, Any, get_args, get_origin

import numba
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.datamodel import models
from numba.core.imputils import lower_cast
from numba.core.typeconv import Conversion
from numba.core.typing import templates
from numba.extending import (
    NativeValue,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    register_model,
    unbox,
)
from numba.np.arrayobj import record_getattr, record_setattr

from sparring.envs.jit.arrays import array_spec
from sparring.envs.jit.interpreter import Ptr
from sparring.envs.jit.records import array_shape, by_class, dtype_of, fields_of, is_a, offset_of, record_in

WORD = types.int64
KERNEL_AT = "sparring.kernel_at"
"""A function that each target defines: from what a record holds of a kernel, to its code."""


class Address(types.Type):
    """What is false when it points nowhere, and is stored as a 64-bit number."""

    def can_convert_from(self, context: Any, other: Any) -> Any:
        return Conversion.safe if other == types.none else None


class RecordType(Address, types.Record):
    """A record that goes by its class's name: Numba spells out every field, over and over."""

    def __init__(self, kind: Any) -> None:
        fields: Any = [(f.name, {"type": _stored(f.hint), "offset": offset_of(kind, f.name)}) for f in fields_of(kind)]
        types.Record.__init__(self, fields, dtype_of(kind).itemsize, aligned=True)
        self.kind, self.name = kind, f"{kind.__module__}.{kind.__qualname__}"
        self.loaded = {field.name: _loaded(field.hint) for field in fields_of(kind)}

    def __repr__(self) -> str:
        return self.name

    def can_convert_to(self, context: Any, other: Any) -> Any:
        return Conversion.safe if isinstance(other, RecordType) and issubclass(self.kind, other.kind) else None

    def unify(self, context: Any, other: Any) -> None:
        """Numba would merge a record and None into a type of its own."""


class RowType(types.NestedArray):
    """An array in a record. A negative index is a fault, and does not count from the end."""


class PtrType(Address):
    def __init__(self, item: Any) -> None:
        super().__init__(f"Ptr[{item}]")
        self.item, self.size = item, item.size if isinstance(item, RecordType) else item.bitwidth // 8


class KernelType(Address, types.Callable):
    """A kernel's address. Calling it links no copy of the kernel, and its exceptions pass through."""

    def __init__(self, signature: Any) -> None:
        super().__init__(f"Kernel[{signature}]")
        self.signature = signature

    def get_call_type(self, context: Any, args: Any, kws: Any) -> Any:
        fits = len(args) == len(self.signature.args) and all(map(context.can_convert, args, self.signature.args))
        return self.signature.replace(recvr=self) if fits and not kws else None

    def get_call_signatures(self) -> Any:
        return [self.signature], False

    def get_impl_key(self, signature: Any) -> Any:
        return KernelType


register_model(RecordType)(models.RecordModel)
register_model(RowType)(models.NestedArrayModel)
register_model(PtrType)(models.OpaqueModel)
register_model(KernelType)(models.OpaqueModel)


@by_class
def numba_type(hint: Any) -> Any:
    """The Numba type of a parameter's annotation."""
    origin, args = get_origin(hint), get_args(hint)
    if kind := record_in(hint):
        return RecordType(kind) if kind is hint else numba_type(kind)
    if spec := array_spec(hint):
        return types.Array(numba.from_dtype(spec.dtype), spec.ndim, "C", readonly=not spec.writable)
    if origin is Annotated:
        return numba_type(args[0])
    if origin is tuple:
        return types.Tuple([numba_type(item) for item in args])
    if origin is Ptr:
        return PtrType(_stored(args[0]))
    if origin is Callable:
        return KernelType(numba_type(args[1])(*map(numba_type, args[0])))
    if is_a(hint, Enum) or hint is str:
        return WORD
    return {int: WORD, float: types.float64, bool: types.boolean, None: types.none, type(None): types.none}[hint]


def _stored(hint: Any) -> Any:
    if shape := array_shape(hint):
        return RowType(_stored(shape[0]), (shape[1],))
    return numba_type(hint) if record_in(hint) is hint else numba.from_dtype(dtype_of(hint))


def _loaded(hint: Any) -> Any:
    """What reading a field gives."""
    is_address = record_in(hint) or get_origin(hint) in (Ptr, Callable)
    return numba_type(hint) if is_address else _widened(_stored(hint))


def _widened(stored: Any) -> Any:
    """Rules see only 64-bit whole numbers, so no operator is compiled for a second type."""
    return WORD if isinstance(stored, types.Integer) else stored


def implement(function: Any, typer: Callable[..., Any], build: Callable[..., Any], *matched: Any) -> None:
    """Let compiled code call a function. `typer` maps the arguments' types to a signature, or None."""

    class Typing(templates.AbstractTemplate):
        key = function

        def generic(self, args: Any, kws: Any) -> Any:
            return typer(*args, **kws) if all(map(isinstance, args, matched)) else None

    templates.infer_global(function, types.Function(Typing))
    lower_builtin(function, *matched, types.VarArg(types.Any))(build)


def _check_fit(context: Any, builder: Any, value: Any, given: Any, stored: Any, name: str) -> None:
    """Under NUMBA_BOUNDSCHECK=1, raise rather than let a number wrap around in a narrow field."""
    if context.enable_boundscheck and given == WORD and isinstance(stored, types.Integer):
        kept = context.cast(builder, context.cast(builder, value, given, stored), stored, given)
        with cgutils.if_unlikely(builder, builder.icmp_signed("!=", kept, value)):
            context.call_conv.return_user_exc(builder, OverflowError, (f"a number does not fit in {name}",))


# Records


@templates.infer_getattr
class _Fields(templates.AttributeTemplate):
    key = RecordType

    def generic_resolve(self, record: RecordType, field: str) -> Any:
        if field not in record.loaded:
            close = "".join(f" Did you mean `{name}`?" for name in get_close_matches(field, record.loaded, n=1))
            raise AttributeError(f"{record.kind.__name__} has no field `{field}`.{close}")
        return record.loaded[field]


@lower_getattr_generic(RecordType)
def _read_field(context: Any, builder: Any, record: RecordType, value: Any, field: str) -> Any:
    stored = record_getattr(context, builder, record, value, field)
    return context.cast(builder, stored, record.typeof(field), record.loaded[field])


@lower_setattr_generic(RecordType)
def _write_field(context: Any, builder: Any, signature: Any, args: Any, field: str) -> None:
    record, given = signature.args
    _check_fit(context, builder, args[1], given, record.typeof(field), f"{record.kind.__name__}.{field}")
    record_setattr(context, builder, signature, args, field)


# Their arrays


def _row_item(context: Any, builder: Any, row: RowType, value: Any, kind: Any, index: Any) -> Any:
    array, index = context.make_array(row)(context, builder, value), context.cast(builder, index, kind, WORD)
    return cgutils.get_item_pointer(context, builder, row, array, [index], boundscheck=context.enable_boundscheck)


@lower_builtin(operator.getitem, RowType, types.Integer)
def _read_row(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    row, kind = signature.args
    return context.unpack_value(builder, row.dtype, _row_item(context, builder, row, args[0], kind, args[1]))


@lower_builtin(operator.setitem, RowType, types.Integer, types.Any)
def _write_row(context: Any, builder: Any, signature: Any, args: Any) -> None:
    row, kind, given = signature.args
    _check_fit(context, builder, args[2], given, row.dtype, f"an array of {row.dtype}")
    value = context.cast(builder, args[2], given, row.dtype)
    context.pack_value(builder, row.dtype, value, _row_item(context, builder, row, args[0], kind, args[1]))


# Pointers


def _advance(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.gep(args[0], [builder.mul(args[1], args[1].type(signature.args[0].size))])


def _pointee(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    item = context.get_data_type(signature.args[0].item)
    return builder.bitcast(_advance(context, builder, signature, args), item.as_pointer())


def _read_pointee(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    item = signature.args[0].item
    stored = context.unpack_value(builder, item, _pointee(context, builder, signature, args))
    return context.cast(builder, stored, item, signature.return_type)


def _write_pointee(context: Any, builder: Any, signature: Any, args: Any) -> None:
    item, given = signature.args[0].item, signature.args[2]
    _check_fit(context, builder, args[2], given, item, f"a run of {item}")
    value = context.cast(builder, args[2], given, item)
    context.pack_value(builder, item, value, _pointee(context, builder, signature, args))


implement(operator.add, lambda ptr, _: ptr(ptr, WORD), _advance, PtrType, types.Integer)
implement(operator.getitem, lambda ptr, _: _widened(ptr.item)(ptr, WORD), _read_pointee, PtrType, types.Integer)
implement(
    operator.setitem, lambda ptr, *_: types.none(ptr, WORD, _widened(ptr.item)), _write_pointee, PtrType, types.Integer
)

# Any address


@lower_builtin(KernelType, KernelType, types.VarArg(types.Any))
def _call_kernel(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    convention, result, parameters = context.call_conv, signature.return_type, signature.args[1:]
    locate = cgutils.get_or_insert_function(builder.module, ir.FunctionType(args[0].type, [args[0].type]), KERNEL_AT)
    callee = builder.bitcast(
        builder.call(locate, args[:1]), convention.get_function_type(result, parameters).as_pointer()
    )
    status, value = convention.call_function(builder, callee, result, parameters, args[1:])
    with cgutils.if_unlikely(builder, status.is_error):
        convention.return_status_propagate(builder, status)
    return value


def _is_set(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return cgutils.is_not_null(builder, args[0])


implement(bool, lambda address: types.boolean(address), _is_set, Address)
implement(
    operator.not_,
    lambda address: types.boolean(address),
    lambda context, builder, signature, args: cgutils.is_null(builder, args[0]),
    Address,
)
lower_cast(RecordType, RecordType)(
    lambda context, builder, _, to, value: builder.bitcast(value, context.get_value_type(to))
)
lower_cast(types.Integer, Address)(
    lambda context, builder, _, to, value: builder.inttoptr(value, context.get_value_type(to))
)
lower_cast(Address, types.Integer)(
    lambda context, builder, _, to, value: builder.ptrtoint(value, context.get_value_type(to))
)
lower_cast(types.NoneType, Address)(lambda context, builder, _, to, value: context.get_constant_null(to))


def _interned(unboxer: Any, text: str) -> Any:
    """A Python string that is made once. A new one for each call would double the cost of calling a kernel."""
    builder, python = unboxer.builder, unboxer.pyapi
    kept = cgutils.add_global_variable(builder.module, python.pyobj, builder.module.get_unique_name(text))
    kept.linkage, kept.initializer = "internal", python.pyobj(None)
    with builder.if_then(cgutils.is_null(builder, builder.load(kept)), likely=False):
        intern = python._get_function(ir.FunctionType(python.pyobj, [python.cstring]), "PyUnicode_InternFromString")
        builder.store(builder.call(intern, [unboxer.context.insert_const_string(builder.module, text)]), kept)
    return builder.load(kept)


@unbox(KernelType)
@unbox(PtrType)
@unbox(RecordType)
def _unbox_address(kind: Any, view: Any, unboxer: Any) -> Any:
    builder, python = unboxer.builder, unboxer.pyapi
    address, pointer = (
        python.object_getattr(view, _interned(unboxer, "_address")),
        cgutils.alloca_once(builder, cgutils.voidptr_t),
    )
    with builder.if_then(cgutils.is_not_null(builder, address)):
        builder.store(python.long_as_voidptr(address), pointer)
        python.decref(address)
    value = builder.bitcast(builder.load(pointer), unboxer.context.get_value_type(kind))
    return NativeValue(value, is_error=python.c_api_error())

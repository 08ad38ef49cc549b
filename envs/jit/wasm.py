"""Compiles kernels to WebAssembly. They allocate nothing and call nothing of Python's, so only their target changes."""

import importlib.util
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from llvmlite import binding as llvm
from numba.core import types

from sparring.envs.jit.cache import Entry
from sparring.envs.jit.compiler import Kernel
from sparring.envs.jit.errors import CompileError
from sparring.envs.jit.linking import link_rules, optimize
from sparring.envs.jit.numba_types import KERNEL_AT, Address
from sparring.envs.jit.refusal import REFUSAL, REFUSAL_WORDS

TRIPLE, FEATURES = "wasm32-unknown-unknown", "+simd128,+bulk-memory,+nontrapping-fptoint"
STACK_BYTES = 2**19
FREE_MEMORY = 2**21
"""The stack and the constants lie below this address. The rest of the memory is the host's."""
IMPORTS = ("exp", "fmod", "log", "pow", "tanh")
"""The functions of C's math.h that a module may ask of its host, as `env.exp` and so on."""

_SUPPORT = f"""
@{REFUSAL} = global [{REFUSAL_WORDS} x i64] zeroinitializer

define i32 @memcmp(ptr %first, ptr %second, i64 %size) noinline optnone {{
start:
  br label %test
test:
  %at = phi i64 [0, %start], [%next, %compare]
  %done = icmp eq i64 %at, %size
  br i1 %done, label %same, label %compare
compare:
  %first.at = getelementptr i8, ptr %first, i64 %at
  %second.at = getelementptr i8, ptr %second, i64 %at
  %one = load i8, ptr %first.at
  %other = load i8, ptr %second.at
  %next = add i64 %at, 1
  %equal = icmp eq i8 %one, %other
  br i1 %equal, label %test, label %different
same:
  ret i32 0
different:
  ret i32 1
}}
"""
"""Rules ask of `memcmp` only whether two runs are the same."""


def linker() -> list[str] | None:
    """The command that runs `wasm-ld`, if there is one."""
    if importlib.util.find_spec("ziglang"):
        return [sys.executable, "-m", "ziglang", "wasm-ld"]
    return ["wasm-ld"] if shutil.which("wasm-ld") else None


def compile_module(name: str, exports: Mapping[str, Kernel[..., Any]], table: Sequence[Kernel[..., Any]]) -> bytes:
    """A module that exports some kernels, its memory, and the global `refusal`. Records name the others by `table`.

    In an export, a record is an i32, a whole number an i64, and a bool an i32. One that gives no result gives an
    i32 instead, which is 0 unless it has refused.
    """
    kernels = [*exports.values(), *table]
    key = repr([list(exports), [(each.__module__, each.function.__qualname__, each.narrates) for each in kernels]])
    modules = {__name__, *(each.__module__ for each in kernels)}

    def build() -> bytes:
        print(f"Compiling {name} to WebAssembly. This is kept for the next export.", file=sys.stderr, flush=True)
        return _link(_objects(exports, table), exports)

    return Entry(compile_module, name, (), key, modules).load_or(build)


def _objects(exports: Mapping[str, Kernel[..., Any]], table: Sequence[Kernel[..., Any]]) -> Iterator[bytes]:
    """One for the kernels that narrate, and one for the rest. Within each, they share their rules."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(TRIPLE).create_target_machine(features=FEATURES, opt=3, codemodel="default")
    for narrates in (True, False):
        own = {name: each for name, each in exports.items() if each.narrates == narrates}
        source = list(map(_export, own, own.values()))
        called = {each.rule.symbol: each for each in (*own.values(), *(() if narrates else table))}
        source += [] if narrates else [_SUPPORT, _table(table)]
        source += [_declaration(each) for each in called.values()]
        module = llvm.parse_assembly("\n".join(source))
        link_rules(module, called, narrates)
        module.triple, module.data_layout = TRIPLE, str(machine.target_data)
        optimize(module, machine)
        yield machine.emit_object(module)


def _type(kind: Any) -> str:
    return "ptr" if isinstance(kind, Address) else {types.int64: "i64", types.float64: "double"}[kind]


def _symbol(kernel: Kernel[..., Any]) -> str:
    return f'@"{kernel.rule.symbol}"'


def _declaration(kernel: Kernel[..., Any]) -> str:
    """By Numba's calling convention: the result comes through a pointer, and a status is returned."""
    return f"declare i32 {_symbol(kernel)}({', '.join(['ptr', 'ptr', *map(_type, kernel.rule.signature.args)])})"


def _export(name: str, kernel: Kernel[..., Any]) -> str:
    signature = kernel.rule.signature
    parameters = ", ".join(f"{_type(kind)} %arg{number}" for number, kind in enumerate(signature.args))
    if signature.return_type == types.none:
        result, read = "i32", "%refused = icmp eq i32 %status, -1\n%answer = zext i1 %refused to i32"
    elif signature.return_type == types.boolean:
        result, read = "i32", "%byte = load i8, ptr %result\n%answer = zext i8 %byte to i32"
    else:
        result = _type(signature.return_type)
        read = f"%answer = load {result}, ptr %result"
    return f"""
        define {result} @{name}({parameters}) {{
            %result = alloca i64
            %exception = alloca ptr
            %status = call i32 {_symbol(kernel)}(ptr %result, ptr %exception, {parameters})
            {read}
            ret {result} %answer
        }}"""


def _table(kernels: Sequence[Kernel[..., Any]]) -> str:
    entries = ", ".join(["ptr null", *(f"ptr {_symbol(each)}" for each in kernels)])
    return f"""
        @kernels = internal constant [{len(kernels) + 1} x ptr] [{entries}]
        define ptr @"{KERNEL_AT}"(ptr %held) {{
            %number = ptrtoint ptr %held to i32
            %entry = getelementptr ptr, ptr @kernels, i32 %number
            %kernel = load ptr, ptr %entry
            ret ptr %kernel
        }}"""


def _link(objects: Iterator[bytes], exports: Mapping[str, Any]) -> bytes:
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "imports").write_text("\n".join(IMPORTS))
        files = []
        for number, code in enumerate(objects):
            files.append(folder / f"{number}.o")
            files[-1].write_bytes(code)
        options = ["--no-entry", "--strip-all", "--stack-first", f"-zstack-size={STACK_BYTES}"]
        options += [f"--initial-memory={FREE_MEMORY}", "--allow-undefined-file=imports", "-o", "module.wasm"]
        options += [f"--export={export}" for export in (*exports, REFUSAL)]
        linked = subprocess.run([*(linker() or ()), *files, *options], cwd=folder, capture_output=True, text=True)
        if linked.returncode:
            raise CompileError(linked.stderr.strip().partition("\n")[0])
        return (folder / "module.wasm").read_bytes()

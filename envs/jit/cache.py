"""The compile cache, stamped with every source file that a kernel depends on.

Numba's own stamp covers only the kernel's file, so an edited rule would go unnoticed.
"""

import ast
import hashlib
import site
import sys
import sysconfig
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache, NullCache
from numba.core.runtime import rtsys

_LIBRARIES = (sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages())
_PACKAGES = {"sparring"}


def watch_package(module: str) -> None:
    """Note a package that holds compiled code, so that an edit to any of its modules is noticed."""
    _PACKAGES.add(module.partition(".")[0])


@cache
def _source(module: str) -> bytes:
    file = getattr(sys.modules[module], "__file__", None)
    return Path(file).read_bytes().replace(b"\r\n", b"\n") if file else b""


def _is_watched(module: str) -> bool:
    """Not the standard library, nor an installed library that holds no compiled code."""
    file = getattr(sys.modules.get(module), "__file__", None) or ""
    return file.endswith(".py") and (module.partition(".")[0] in _PACKAGES or not file.startswith(_LIBRARIES))


@cache
def _imports(module: str) -> frozenset[str]:
    """The watched modules that a module imports at its top level."""
    named: set[str] = set()
    for statement in ast.parse(_source(module)).body:
        if isinstance(statement, ast.Import):
            named.update(alias.name for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom):
            origin = resolve_name("." * statement.level + (statement.module or ""), sys.modules[module].__package__)
            named.update([origin, *(f"{origin}.{alias.name}" for alias in statement.names)])
    return frozenset(filter(_is_watched, named))


def modules_behind(*modules: str) -> set[str]:
    """Some modules, and all that they import, however indirectly."""
    found, waiting = set(), set(modules)
    while waiting:
        found |= waiting
        waiting = {name for importer in waiting for name in _imports(importer)} - found
    return found


def source_digest(*modules: str) -> str:
    return hashlib.sha256(b"\0".join(_source(name) for name in sorted(modules_behind(*modules)))).hexdigest()


def cached_bytes(name: str, key: str, modules: Collection[str], build: Callable[[], bytes]) -> bytes:
    """What `build` makes from the source of some modules. It is kept beside their kernels, after a checksum."""

    def checksum(content: bytes) -> bytes:
        return hashlib.sha256(f"{numba.__version__} {source_digest(*modules)} {key}".encode() + content).digest()

    try:
        path = Path(FunctionCache(cached_bytes).cache_path, name)
    except RuntimeError:  # No folder is writable.
        return build()
    with suppress(OSError):
        kept = path.read_bytes()
        if kept[:32] == checksum(kept[32:]):
            return kept[32:]
    content = build()
    with suppress(OSError):
        path.write_bytes(checksum(content) + content)
    return content


class _Cache(FunctionCache):
    def __init__(self, function: Callable[..., Any], narrates: bool, on_miss: Callable[[], None]) -> None:
        super().__init__(function)
        self._cache_file._source_stamp = digest = source_digest(function.__module__)
        # Numba checks the version before it reads an index, and a stale one may name a class that is gone.
        self._cache_file._version = numba.__version__, digest
        self._narrates, self._on_miss = narrates, on_miss

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        return super()._index_key(signature, codegen), bool(numba.config.BOUNDSCHECK), self._narrates

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Numba would first import all that it needs to compile, which takes half a second.
        rtsys.initialize(context)
        compiled = None
        with self._guard_against_spurious_io_errors():
            compiled = self._load_overload(signature, context)
        if compiled is None:
            self._on_miss()
        return compiled

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):  # A full disk costs a compile next time, and no more.
            super().save_overload(signature, compiled)


def cache_for(function: Callable[..., Any], narrates: bool, on_miss: Callable[[], None]) -> Any:
    try:
        return _Cache(function, narrates, on_miss)
    except RuntimeError:  # No folder is writable.
        on_miss()
        return NullCache()

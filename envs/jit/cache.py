"""The compile cache, stamped with every source file that a kernel depends on.

Numba's own stamp covers only the kernel's file, so an edited rule would go unnoticed.
"""

import ast
import hashlib
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache, NullCache
from numba.core.runtime import rtsys


@cache
def _source(module: str) -> bytes:
    return Path(sys.modules[module].__file__ or "").read_bytes()


@cache
def _imports(module: str) -> frozenset[str]:
    """The modules of this project that a module imports at its top level."""
    named: set[str] = set()
    for statement in ast.parse(_source(module)).body:
        if isinstance(statement, ast.Import):
            named.update(alias.name for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom) and statement.module:
            named.add(statement.module)
            named.update(f"{statement.module}.{alias.name}" for alias in statement.names)
    return frozenset(name for name in named if name.startswith("sparring.") and name in sys.modules)


def source_digest(module: str) -> str:
    """A digest of a module's source and of all that it imports, however indirectly."""
    found, waiting = set(), {module}
    while waiting:
        found |= waiting
        waiting = {name for importer in waiting for name in _imports(importer)} - found
    return hashlib.sha256(b"\0".join(_source(name) for name in sorted(found))).hexdigest()


class _Cache(FunctionCache):
    def __init__(self, function: Callable[..., Any], on_miss: Callable[[], None]) -> None:
        super().__init__(function)
        self._cache_file._source_stamp = source_digest(function.__module__)
        self._on_miss = on_miss

    def _index_key(self, signature: Any, codegen: Any) -> Any:
        return super()._index_key(signature, codegen), bool(numba.config.BOUNDSCHECK)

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


def cache_for(function: Callable[..., Any], on_miss: Callable[[], None]) -> Any:
    try:
        return _Cache(function, on_miss)
    except RuntimeError:  # No folder is writable.
        on_miss()
        return NullCache()

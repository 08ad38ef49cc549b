"""The compile cache. A file begins with a checksum of its content and of all that it was made from.

So a file that is stale, cut short or damaged is simply a miss. Numba's own cache checks none of this.
"""

import hashlib
import pickle
import sys
import tempfile
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from uuid import uuid4

import llvmlite
import numba
from numba.core import caching, compiler, serialize
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

from sparring.envs.jit.sources import is_as_imported, source_digest

_CHECKSUM_BYTES = 32


def _is_writable(folder: Path) -> bool:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        return True
    return False


@cache
def _folders(file: str) -> list[Path]:
    """Numba's places for a source file's code, up to the first that can be written to. All of them are read."""
    places = [caching.UserProvidedCacheLocator] if numba.config.CACHE_DIR else []
    folders = []
    for place in (*places, caching.InTreeCacheLocator, caching.UserWideCacheLocator):
        folders.append(Path(place(_folders.__wrapped__, file).get_cache_path()))
        if _is_writable(folders[-1]):
            break
    return folders


def can_save(function: Callable[..., Any]) -> bool:
    return is_as_imported(function.__module__) and _is_writable(_folders(function.__code__.co_filename)[-1])


class Entry:
    """One thing that is made from the source of some modules, and kept with the code of a function's file.

    Each `variant` has a file of its own. Another `key`, or another source, replaces that file.
    """

    def __init__(self, beside: Callable[..., Any], name: str, variant: object, key: object, modules: Collection[str]):
        variant = variant, sys.implementation.cache_tag, bool(numba.config.BOUNDSCHECK)
        file, suffix = beside.__code__.co_filename, hashlib.sha256(repr(variant).encode()).hexdigest()[:12]
        known = is_as_imported(*modules)
        self._paths = [folder / f"{Path(file).stem}.{name}.{suffix}.jit" for folder in _folders(file)] if known else []
        versions = numba.__version__, llvmlite.__version__
        self._stamp = repr((variant, key, versions, source_digest(*sorted(modules)))).encode()

    def _checksum(self, content: bytes) -> bytes:
        return hashlib.sha256(self._stamp + content).digest()

    def load(self) -> bytes | None:
        for path in self._paths:
            with suppress(OSError):
                kept = path.read_bytes()
                if kept[:_CHECKSUM_BYTES] == self._checksum(content := kept[_CHECKSUM_BYTES:]):
                    return content
        return None

    def save(self, content: bytes) -> None:
        """A failure costs a compile next time, and no more."""
        for path in self._paths[-1:]:
            partial = path.with_name(f"{uuid4().hex}.partial")
            with suppress(OSError):
                try:
                    partial.write_bytes(self._checksum(content) + content)
                    partial.replace(path)
                finally:
                    partial.unlink(missing_ok=True)

    def load_or(self, build: Callable[[], bytes]) -> bytes:
        if (content := self.load()) is None:
            self.save(content := build())
        return content


def entry_for(function: Callable[..., Any], *variant: object) -> Entry:
    """For a function's code on this machine."""
    code, machine = function.__code__, cpu_target.target_context.codegen().magic_tuple()
    key = function.__module__, function.__qualname__, code.co_firstlineno, code.co_code
    return Entry(function, code.co_name.strip("<>"), (machine, *variant), key, [function.__module__])


class KernelCache(caching.NullCache):
    """What Numba's dispatcher asks for a kernel's machine code."""

    def __init__(self, entry: Entry, on_miss: Callable[[], None]) -> None:
        self._entry, self._on_miss = entry, on_miss

    def load_overload(self, signature: Any, context: Any) -> Any:
        if (content := self._entry.load()) is None:
            return self._on_miss()
        rtsys.initialize(context)  # Numba would import all that it needs to compile, which takes half a second.
        return compiler.CompileResult._rebuild(context, *pickle.loads(content))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if not compiled.library.has_dynamic_globals:
            self._entry.save(serialize.dumps(compiled._reduce()))

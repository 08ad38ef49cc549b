"""A digest of all the source that compiled code depends on. Numba's own covers only a kernel's file."""

import ast
import hashlib
import os
import site
import sys
import sysconfig
import time
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

_LIBRARIES = (sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages())
_PACKAGES = {"sparring"}
_STARTED = time.time()


def watch_package(module: str) -> None:
    """Note a package that holds compiled code, so that an edit to any of its modules is noticed."""
    _PACKAGES.add(module.partition(".")[0])


def _file(module: str) -> str:
    return getattr(sys.modules.get(module), "__file__", None) or ""


@cache
def _source(module: str) -> bytes:
    return Path(file).read_bytes().replace(b"\r\n", b"\n") if os.path.isfile(file := _file(module)) else b""  # noqa: PTH113


def _is_watched(module: str) -> bool:
    """Not the standard library, nor an installed library that holds no compiled code."""
    file = _file(module)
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


@cache
def source_digest(*modules: str) -> str:
    return hashlib.sha256(b"\0".join(_source(name) for name in sorted(modules_behind(*modules)))).hexdigest()


def is_as_imported(*modules: str) -> bool:
    """False if a file is gone or has changed since this process began: its digest may then be that of other code."""
    try:
        return all(os.stat(_file(name)).st_ctime < _STARTED for name in modules_behind(*modules))  # noqa: PTH116
    except OSError:
        return False

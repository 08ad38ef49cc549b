"""Packs an agent with the user's files that it needs, so that it can be sent to another machine."""

import atexit
import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from pathlib import Path

from sparring.agents.registry import is_policy, is_users
from sparring.agents.user_agent import find_module

_EXPERT = "expert:"
_UNPACKED: dict[str, str] = {}


@dataclass(frozen=True)
class AgentBundle:
    """An agent's name as seen from a folder, and the files of that folder which it needs."""

    source: str
    files: Mapping[str, bytes] = field(default_factory=dict)

    @classmethod
    def of(cls, source: str) -> "AgentBundle":
        """For an agent that has been made once, so that all its imports are done."""
        if is_policy(policy := source.removeprefix(_EXPERT)):
            return cls(f"{source.removesuffix(policy)}policy.onnx", {"policy.onnx": Path(policy).read_bytes()})
        if not is_users(source):
            return cls(source)
        module, _, class_name = source.rpartition(":")
        if not module.endswith(".py"):
            files = _imported_from(Path.cwd().resolve())
            is_local = any(Path(path).parts[0].removesuffix(".py") == module.partition(".")[0] for path in files)
            return cls(source, files if is_local else {})
        path = Path(find_module(source).__file__ or "")
        return cls(f"{path.name}:{class_name}", {path.name: path.read_bytes(), **_imported_from(path.parent)})

    @cached_property
    def digest(self) -> str:
        contents = [(path, hashlib.sha256(content).hexdigest()) for path, content in sorted(self.files.items())]
        return hashlib.sha256(ascii((self.source, contents)).encode()).hexdigest()

    def unpacked(self) -> str:
        """The name by which this process can make the agent."""
        if not self.files:
            return self.source
        if self.digest not in _UNPACKED:
            _UNPACKED[self.digest] = self._unpack()
        return _UNPACKED[self.digest]

    def _unpack(self) -> str:
        folder = Path(tempfile.mkdtemp(prefix="sparring-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        for path, content in self.files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)
        if is_policy(policy := self.source.removeprefix(_EXPERT)):
            return f"{self.source.removesuffix(policy)}{folder / policy}"
        module = self.source.rpartition(":")[0]
        if module.endswith(".py"):
            return os.fspath(folder / self.source)
        # Import it now, because the worker's own folder may hold another version of the module.
        sys.path.insert(0, os.fspath(folder))
        import_module(module)
        return self.source


def _imported_from(folder: Path) -> dict[str, bytes]:
    """The source of every loaded module that was found in a folder, by its path there."""
    files = {}
    for name, module in list(sys.modules.items()):
        origin = getattr(module, "__dict__", {}).get("__file__")
        if not isinstance(origin, str) or name.partition(".")[0] in ("sparring", "__main__"):
            continue
        for path in (f"{name.replace('.', '/')}.py", f"{name.replace('.', '/')}/__init__.py"):
            if (folder / path).is_file() and (folder / path).resolve() == Path(origin).resolve():
                files[path] = (folder / path).read_bytes()
    return files

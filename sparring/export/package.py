"""The files of a web export. docs/web.md describes them."""

import json
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

from sparring.agents.neural.network import CompiledWeights
from sparring.agents.neural.pretrained import read_weights, shipped_weights
from sparring.envs.core.errors import SparringError
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.jit.compiler import CHECKED
from sparring.envs.jit.errors import CompileError
from sparring.envs.jit.image import numbering_kernels
from sparring.envs.jit.sources import modules_behind
from sparring.envs.jit.texts import texts_of
from sparring.envs.jit.wasm import compile_module, linker
from sparring.export.agents import agents_in_memory
from sparring.export.encounters import prepared
from sparring.export.engine import described, exports_of, item_kinds

FORMAT = 1
RUNTIME = Path(__file__).with_name("runtime")
MANIFEST, NPM_PACKAGE = "game.json", "package.json"
NPM_NAME = "sparring-opponents"


def check_exportable(ruleset: Ruleset) -> None:
    if not (ruleset.scenery and ruleset.rulings):
        raise SparringError(f"The ruleset {ruleset.name} has no `scenery` and `rulings`, which a web export needs.")
    if CHECKED:
        raise SparringError(
            "A web export needs the compiler as it comes. Unset NUMBA_DISABLE_JIT and NUMBA_BOUNDSCHECK."
        )
    if not linker():
        raise SparringError(
            'A web export needs a linker. Run pip install ".[web]" in a clone, or put wasm-ld on the PATH.'
        )


def weights_for(ruleset: Ruleset, policy: Path | None) -> CompiledWeights:
    return CompiledWeights(read_weights(policy, ruleset)) if policy else shipped_weights(ruleset)


def belongs_to_another(npm_package: Path) -> bool:
    """An export into a project's own folder leaves its package.json alone."""
    return npm_package.is_file() and NPM_NAME.encode() not in npm_package.read_bytes()[:100]


def runtime_files() -> dict[str, bytes]:
    files = {path.relative_to(RUNTIME).as_posix(): path.read_bytes() for path in sorted(RUNTIME.rglob("*.[jt]s"))}
    about = {"name": NPM_NAME, "version": version("sparring"), "private": True, "type": "module"}
    return files | {NPM_PACKAGE: _json(about | {"main": "sparring.js", "types": "sparring.d.ts"}, indent=2)}


def ruleset_files(ruleset: Ruleset) -> tuple[str, str]:
    """The names of its module and of its opponents."""
    return f"{ruleset.name}.wasm", f"{ruleset.name}.weights"


def compiled_files(
    agent: str, weights: Mapping[Ruleset, CompiledWeights], encounters: Mapping[Ruleset, Mapping[str, Encounter]]
) -> dict[str, bytes]:
    """Each ruleset's encounters are keyed by their stems. The manifest comes last."""
    files, rulesets = {}, {}
    for ruleset, network in weights.items():
        exports, (module, memory) = exports_of(ruleset), ruleset_files(ruleset)
        with numbering_kernels() as table:
            files[memory], opponents = agents_in_memory(ruleset, network)
        try:
            files[module] = compile_module(ruleset.name, exports, table)
        except CompileError as error:
            raise SparringError(f"{ruleset.name} cannot be compiled to WebAssembly: {error}") from None
        texts = texts_of(modules_behind(*(kernel.__module__ for kernel in exports.values())))
        tables = opponents | described(ruleset) | prepared(encounters[ruleset], item_kinds(ruleset, texts.values()))
        rulesets[ruleset.name] = {"module": module, "weights": memory, "texts": texts, **tables}
    return files | {MANIFEST: _json({"format": FORMAT, "agent": agent, "rulesets": rulesets})}


def _json(data: Any, indent: int | None = None) -> bytes:
    return json.dumps(data, indent=indent, separators=None if indent else (",", ":")).encode() + b"\n"

"""Plays a fight through the plain exports of a web export's module, as a host in any language would.

It imports nothing of Sparring's.

    pip install wasmtime
    sparring export trained --web momentum/duel --out opponents
    python examples/wasm_host.py opponents momentum duel
"""

import base64
import json
import math
import struct
import sys
from pathlib import Path
from typing import Any

from wasmtime import Func, Instance, Module, Store

PAGE, SETTLE, MOVE_STRIDE, SEED = 65536, -1, 32, 1

folder, ruleset, encounter = Path(sys.argv[1]), sys.argv[2], sys.argv[3]
tables = json.loads((folder / "game.json").read_bytes())["rulesets"][ruleset]
store = Store()
module = Module.from_file(store.engine, folder / tables["module"])
imports: list[Any] = [Func(store, each.type, getattr(math, str(each.name))) for each in module.imports]  # type: ignore[arg-type]
exports: Any = Instance(store, module, imports).exports(store)

# The opponents go where their segments say, and the fight goes after them.
layout, memory = tables["records"]["fight"], exports["memory"]
fight = math.ceil(tables["free_memory"] / 8) * 8
memory.grow(store, math.ceil((fight + layout["size"]) / PAGE) - memory.size(store))
segments, at = (folder / tables["weights"]).read_bytes(), 0
while at < len(segments):
    address, length = struct.unpack_from("<II", segments, at)
    memory.write(store, segments[at + 8 : at + 8 + length], address)
    at += 8 + length
memory.write(store, base64.b64decode(tables["encounters"][encounter]["start"]), fight)


def byte(field: str) -> int:
    start = fight + layout["fields"][field]["offset"]
    return int.from_bytes(memory.read(store, start, start + 1), signed=True)


ids = [fighter["id"] for side in tables["encounters"][encounter]["data"]["sides"] for fighter in side["fighters"]]
exports["seed"](store, fight, SEED)
exports["play"](store, fight, SETTLE)
while not byte("over"):
    move = exports["choose"](store, tables["agents"]["trained"]["address"], fight, 0)
    verb, target = tables["verbs"][move // MOVE_STRIDE], ids[move % MOVE_STRIDE]
    print(f"{ids[byte('decider')]}: {verb['id']}" + f":{target}" * verb["targeted"])
    exports["play"](store, fight, move)
print("It is a draw." if byte("winner") < 0 else f"Side {byte('winner')} wins.")

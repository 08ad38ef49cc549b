"""Finds the installed rulesets and their optional parts, by entry point. It imports none until asked."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal, TypeAlias

Part: TypeAlias = Literal["rulesets", "importers", "scripts", "reasons", "balance", "styles"]
"""The entry-point group `sparring.PART` has an entry, named for the ruleset, for each that has this part."""

_ENTRY_POINTS = entry_points()


@cache
def registered(part: Part) -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in _ENTRY_POINTS.select(group=f"sparring.{part}")}


@cache
def load_part(part: Part, ruleset: str) -> Any:
    """What a ruleset registered for this part, or None."""
    entry = registered(part).get(ruleset)
    return entry.load() if entry else None


@cache
def env_versions(ruleset: str) -> dict[int, Path | None]:
    """Each version of a ruleset's env, and the file `spaces/vN.json`, beside its module, that pins its spaces.

    With no such files there is one version, 0, whose spaces follow the ruleset.
    """
    package, *inner = registered("rulesets")[ruleset].module.split(".")
    spec = find_spec(package)
    folders = [Path(root, *inner[:-1], "spaces") for root in (spec and spec.submodule_search_locations) or ()]
    pinned = {int(path.stem[1:]): path for folder in folders for path in folder.glob("v[0-9]*.json")}
    return dict(sorted(pinned.items())) or {0: None}


RULESETS = tuple(sorted(registered("rulesets")))

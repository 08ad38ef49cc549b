"""Finds the installed rulesets and their optional parts, by entry point. It imports none until asked."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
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


RULESETS = tuple(sorted(registered("rulesets")))

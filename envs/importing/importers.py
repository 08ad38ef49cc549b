"""What a ruleset gives to importing, and how the ruleset of a roster or a list is guessed."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sparring.envs.core.errors import InvalidFile
from sparring.envs.core.registry import RULESETS, load_part, registered
from sparring.envs.importing.document import Node
from sparring.envs.importing.draft import Draft, Fields, ParsedFile
from sparring.envs.importing.layout import RosterLayout
from sparring.envs.importing.text import key_of


@dataclass(frozen=True)
class Export:
    """Another tool's JSON, with one record for each character."""

    name: str
    recognises: Callable[[Node], bool]
    read: Callable[[Draft, Node], None]
    list_keys: Sequence[str] = ()
    """The keys under which a file may hold several records."""


@dataclass(frozen=True)
class Importers:
    """What a ruleset registers under `sparring.importers`. The defaults read rosters and lists from its Spec alone."""

    text_formats: Mapping[str, Callable[[str], ParsedFile | None]] = field(default_factory=dict)
    """A reader for each format, by the name that messages use. It gives None for text in another format."""
    exports: Sequence[Export] = ()
    roster: type[RosterLayout] = RosterLayout
    note_defaults: Callable[[Draft, Any], None] | None = None
    """Given a fighter's Spec, notes each default that stands in for a missing field."""
    encounter_fields: Fields = field(default_factory=dict)
    """For the encounter in which a fighter is checked: the largest map, so that any `at` is on it."""


def importers_of(ruleset: str) -> Importers:
    return load_part("importers", ruleset) or Importers()


def candidates(asked: str | None = None) -> list[str]:
    """The rulesets that a file may be for. One with no importers is never guessed, so it must be asked for."""
    return [name for name in RULESETS if name == asked or name in registered("importers")]


def ruleset_named(word: str) -> str:
    """The ruleset that a file names, in any spelling. An unknown word is kept for the error."""
    return next((name for name in RULESETS if key_of(name) == key_of(word)), key_of(word))


def guess_ruleset(known: Mapping[str, Collection[str]], asked: str | None) -> str:
    """Given the file's fields that each candidate knows, the one with the most that no other knows.

    The one that is asked for is overruled only if it has no such field and another has.
    """
    own = {name: set(known[name]).difference(*(known[other] for other in known if other != name)) for name in known}
    most = max(map(len, own.values()))
    if asked and (own[asked] or not most):
        return asked
    if len(best := [name for name in own if len(own[name]) == most]) == 1:
        return best[0]
    raise InvalidFile(f"does not say which ruleset it is for. Choose {' or '.join(RULESETS)}, as with --ruleset.")

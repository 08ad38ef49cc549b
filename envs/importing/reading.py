"""Tells the formats apart by their content, and turns what each reader finds into checked fighters."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from sparring.envs.core.errors import FieldError, InvalidFile
from sparring.envs.core.ruleset import get_ruleset
from sparring.envs.encounters.catalog import Catalog
from sparring.envs.encounters.io.files import MAX_FILE_BYTES, parse_document
from sparring.envs.exalted.importers import foundry, lot_casting, traits
from sparring.envs.exalted.importers.stat_block import read_stat_blocks
from sparring.envs.importing.document import Node
from sparring.envs.importing.draft import MAX_IMPORTED, Draft, Fields, Found, check_count
from sparring.envs.importing.listing import read_list
from sparring.envs.importing.roster import read_roster
from sparring.envs.importing.text import excerpt, tidy
from sparring.envs.momentum.importers import defaults

MAX_EXPORT_BYTES = 8_000_000
"""For JSON. Foundry spends several thousand bytes on each Charm."""
MAX_EXPORT_PARTS = 1_000_000

_FORMATS = "a stat block, a Foundry VTT actor, Lot-Casting Atemi's JSON, a CSV roster with a `name` column, or our list"
_UNKNOWN = f"is in no format that can be imported. Give {_FORMATS}."
_JSON = re.compile(r"^[^\S\n]{0,200}+(?:\[\s{0,200}+[{\]]|\{\s{0,200}+(?:[\"'\u201c}]|\w{1,80}:|//))", re.MULTILINE)
_YAML = re.compile(
    r"^ {0,40}(?:(?:- {1,9})?\{? ?[\"']?(?:id|use|fighters|sides)[\"']? ?:|- {1,9}name ?:.{0,200}\n+ +\w)",
    re.MULTILINE | re.IGNORECASE,
)
_FENCE = re.compile(r"^```\w{0,20} {0,9}$", re.MULTILINE)
_COLLECTIONS = ("fighters", "actors", "characters", "character", "qcs", "qc", "battlegroups", "battlegroup")
_NOTE_DEFAULTS: dict[str, Callable[[Draft, Any], None]] = {
    "exalted": traits.note_defaults,
    "momentum": defaults.note_defaults,
}


@dataclass(frozen=True)
class Imported:
    ruleset: str
    fighters: list[Fields]
    """In our format, each with an id of its own."""
    notes: list[str]
    """All that could not be modelled, and each default that stood in. A note begins with its fighter or its file."""


def import_fighters(text: str, origin: str, ruleset: str | None = None) -> Imported:
    """Read any of the formats. `origin` names the text in messages. No file is opened, whatever the text says."""
    return import_files([(text, origin)], ruleset)


def import_files(texts: Iterable[tuple[str, str]], ruleset: str | None = None) -> Imported:
    """Read several texts, each with its origin, as one list."""
    fighters, notes, taken = [], [], set[str]()
    for text, origin in texts:
        found = read(text, origin, ruleset)
        settle(found, origin, taken)
        ruleset = found.ruleset
        fighters += [draft.fields for draft in found.drafts]
        notes += [tidy(f"{origin}: {note}") for note in found.notes]
        notes += [note for draft in found.drafts for note in draft.told()]
    if ruleset is None:
        raise InvalidFile("There is nothing to import. Name a file.")
    return Imported(ruleset, fighters, notes)


def read(text: str, origin: str, ruleset: str | None) -> Found:
    if ruleset is not None:
        ruleset = get_ruleset(ruleset).name
    try:
        found = _read(text, ruleset)
        if not found.drafts:
            raise InvalidFile("holds no fighter.")
        if ruleset not in (None, found.ruleset):
            raise InvalidFile(f"holds fighters for the ruleset {found.ruleset}, and {ruleset} is wanted.")
    except InvalidFile as error:
        raise InvalidFile(f"{tidy(origin)}: {error}") from None
    return found


def settle(found: Found, origin: str, taken: set[str], catalog: Catalog | None = None) -> None:
    """Check each fighter, and give it an id that is not taken."""
    try:
        for draft in found.drafts:
            spec = draft.loaded(found.ruleset, catalog)
            if not found.ours and "use" not in draft.fields:
                _NOTE_DEFAULTS[found.ruleset](draft, spec)
            draft.settle(spec, taken)
    except InvalidFile as error:
        raise InvalidFile(f"{tidy(origin)}: {error}") from None


def _read(text: str, ruleset: str | None) -> Found:
    limit = MAX_EXPORT_BYTES if _JSON.match(text[:1000].lstrip("\ufeff \t\r\n")) else MAX_FILE_BYTES
    if len(text) > limit:
        raise InvalidFile(f"is larger than the limit of {limit:,} bytes.")
    if text.count(",") + text.count("\n") > MAX_EXPORT_PARTS:
        raise InvalidFile(f"holds more than the limit of {MAX_EXPORT_PARTS:,} lines and values.")
    text = _FENCE.sub("", re.sub("\r\n?|[\f\v\x85\u2028\u2029]", "\n", text.removeprefix("\ufeff")))
    if not text.strip():
        raise InvalidFile(f"is empty. Give {_FORMATS}.")
    as_json, as_yaml = _JSON.search(text), _YAML.search(text)
    if as_json and not (as_yaml and as_yaml.start() < as_json.start()):
        above = text[: as_json.start()]
        found = _from_document(_json("\n" * above.count("\n") + text[as_json.start() :]), ruleset)
        found.notes += [f"the text above the JSON is not read: {excerpt(above.strip())}"] if above.strip() else []
        return found
    if as_yaml:
        return _from_document(parse_document(text), ruleset)
    if written := read_roster(text, ruleset) or read_stat_blocks(text):
        return written
    raise InvalidFile(_UNKNOWN)


def _json(text: str) -> Any:
    """One document, or one a line, as in Foundry's packs and in exports put end to end."""
    documents = re.split(r"(?<=\})\s{0,20}\n(?=\{)|(?<=\n\})(?=\{)", text.rstrip(), maxsplit=MAX_IMPORTED)
    check_count(len(documents))
    return parse_document(text) if len(documents) == 1 else [parse_document(document) for document in documents]


def _from_document(data: Any, ruleset: str | None) -> Found:
    root = Node(data)
    if root.has("sides"):
        raise InvalidFile("is an encounter, which needs no import. Try it with `sparring fight`.")
    if isinstance(data, list):
        records = root.entries()
    elif not _reader_of(root) and any(root.has(key) for key in _COLLECTIONS):
        nodes = [root[key] for key in _COLLECTIONS if root.has(key)]
        records = [entry for node in nodes for entry in ([node] if isinstance(node.value, dict) else node.entries())]
        ruleset = get_ruleset(root["ruleset"].word()).name if root["ruleset"].word() else ruleset
    elif _reader_of(root) or root.has("id") or root.has("use"):
        records = [root]
    else:
        raise InvalidFile(_UNKNOWN)
    check_count(len(records))
    if not any(map(_reader_of, records)):
        return read_list([record.value for record in records], ruleset) if records else Found("exalted", [])
    return Found("exalted", [_draft(record) for record in records])


def _reader_of(record: Node) -> Callable[[Draft, Node], None] | None:
    if not isinstance(record.value, dict):
        return None
    return (
        foundry.read_actor
        if foundry.is_actor(record)
        else lot_casting.read_record
        if lot_casting.is_record(record)
        else None
    )


def _draft(record: Node) -> Draft:
    reader = _reader_of(record)
    if reader is None:
        raise FieldError(record.path, "is no Foundry VTT actor and no record of Lot-Casting Atemi, as the others are.")
    record = Node(record.value)
    draft = Draft.named(record["name"].text())
    try:
        reader(draft, record)
    except FieldError as error:
        raise draft.refusal(error) from None
    return draft

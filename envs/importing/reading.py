"""Tells the formats apart by their content, and turns what each reader finds into checked fighters."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from sparring.envs.core.errors import FieldError, InvalidFile
from sparring.envs.core.registry import RULESETS
from sparring.envs.core.ruleset import get_ruleset
from sparring.envs.encounters.catalog import Catalog, fighter_model
from sparring.envs.encounters.encounter import build_encounter
from sparring.envs.encounters.io.files import MAX_FILE_BYTES, errors_in, parse_document
from sparring.envs.encounters.io.punctuation import BYTE_ORDER_MARK, LINE_BREAKS
from sparring.envs.encounters.spec import FORMAT
from sparring.envs.importing.document import Node
from sparring.envs.importing.draft import MAX_IMPORTED, Draft, Fields, ParsedFile, check_count
from sparring.envs.importing.importers import Export, candidates, importers_of, ruleset_named
from sparring.envs.importing.listing import read_list
from sparring.envs.importing.markup import split_front_matter
from sparring.envs.importing.notes import Note, Noted, in_brief, in_full
from sparring.envs.importing.roster import read_roster
from sparring.envs.importing.text import excerpt, one_line

MAX_EXPORT_BYTES = 8_000_000
"""For JSON. An export may spend several thousand bytes on each item or power."""
MAX_EXPORT_PARTS = 1_000_000

_JSON = re.compile(
    r"^[^\S\n]{0,200}+(?:\[\s{0,200}+\{|\{\s{0,200}+(?:[\"'\u201c]|\w{1,80}:|//)|(?:\[\s{0,9}\]|\{\s{0,9}\})\s*+\Z)",
    re.MULTILINE,
)
_YAML = re.compile(
    r"^ {0,40}(?:(?:- {1,9})?\{? ?[\"']?(?:id|use|fighters|sides)[\"']? ?:(?![^\n{:]{60})"
    r"|- {1,9}name ?:.{0,200}\n+ +\w)",
    re.MULTILINE | re.IGNORECASE,
)
_WRAPPING = re.compile(r"^```[\w-]{0,20} {0,9}$|\x1b\[[0-9;]{0,40}+[A-Za-z]", re.MULTILINE)
"""What text in any format picks up when it is copied: a fence of Markdown, or a terminal's colours."""
_TABLE_ROW = re.compile(r"^ {0,9}\|.*", re.MULTILINE)


@dataclass(frozen=True)
class Imported:
    ruleset: str
    fighters: list[Fields]
    """In our format, each with an id of its own."""
    notes: list[str]
    """For each fighter or file, a line on what changes the fight. A last line sums up the smaller notes."""
    all_notes: list[str]
    """All that could not be modelled and each default that stood in, one to a line."""


def import_fighters(text: str, origin: str, ruleset: str | None = None) -> Imported:
    """Read any of the formats. `origin` names the text in messages. No file is opened, whatever the text says."""
    return import_files([(text, origin)], ruleset)


def import_files(texts: Iterable[tuple[str, str]], ruleset: str | None = None) -> Imported:
    """Read several texts, each with its origin, as one list."""
    fighters, noted, taken = [], list[Noted](), set[str]()
    for text, origin in texts:
        parsed = read(text, origin, ruleset)
        validate(parsed, origin, taken)
        ruleset = parsed.ruleset
        fighters += [draft.fields for draft in parsed.drafts]
        noted += [(origin, parsed.notes), *(draft.noted() for draft in parsed.drafts)]
    if ruleset is None:
        raise InvalidFile("There is nothing to import. Name a file.")
    return Imported(ruleset, fighters, in_brief(noted), in_full(noted))


def read(text: str, origin: str, ruleset: str | None) -> ParsedFile:
    if ruleset is not None:
        ruleset = get_ruleset(ruleset).name
    with errors_in(one_line(origin)):
        parsed = _read(text, ruleset, PurePath(origin).stem if origin.lower().endswith(".md") else "")
        if not parsed.drafts:
            raise InvalidFile("holds no fighter.")
        if ruleset not in (None, parsed.ruleset):
            raise InvalidFile(f"holds fighters for the ruleset {parsed.ruleset}, and {ruleset} is wanted.")
    return parsed


def validate(parsed: ParsedFile, origin: str, taken: set[str], catalog: Catalog | None = None) -> None:
    """Check each fighter, and give it an id that is not taken."""
    note_defaults = importers_of(parsed.ruleset).note_defaults
    with errors_in(one_line(origin)):
        for draft in parsed.drafts:
            spec = _spec_of(draft, parsed.ruleset, catalog)
            if note_defaults and not parsed.native and "use" not in draft.fields:
                note_defaults(draft, spec)
            draft.finalize(spec, taken)


def _spec_of(draft: Draft, ruleset: str, catalog: Catalog | None) -> Any:
    """Load the fighter as any encounter would, against an opponent with only the required fields. No file is read."""
    rules, extra = get_ruleset(ruleset), importers_of(ruleset).encounter_fields
    if missing := _required(rules.spec) - {"format", "ruleset", "sides", *extra}:
        raise InvalidFile(f"cannot be imported, as {ruleset} has no importer to supply `{min(missing)}`.")
    required = _required(fighter_model(rules)) - {"id"}
    opponent = {name: draft.fields[name] for name in (*required, "use") if required and name in draft.fields}
    sides = [{"fighters": [draft.fields | {"id": "tried"}]}, {"fighters": [opponent | {"id": "other"}]}]
    data = {"format": FORMAT, "ruleset": ruleset, "catalog": catalog, "sides": sides, **extra}
    try:
        return build_encounter(data, draft.label, None).fighters[0]
    except FieldError as error:
        where = error.field.partition("].fighters[")[2].partition("]")[2].lstrip(".")
        raise InvalidFile(f"{draft.label}: {FieldError(where, error.problem)}") from None


def _required(model: Any) -> set[str]:
    return {name for name, field in model.model_fields.items() if field.is_required()}


def _unknown(problem: str = "is in no format that can be imported.") -> InvalidFile:
    installed = [importers_of(name) for name in candidates()]
    formats = [name for each in installed for name in (*each.text_formats, *(export.name for export in each.exports))]
    advice = "".join(f" For {name}, give --ruleset {name}." for name in RULESETS if name not in candidates())
    listed = ", ".join([*formats, "a CSV roster with a `name` column"])
    return InvalidFile(f"{problem} Give {listed}, or our list.{advice}")


def _read(text: str, ruleset: str | None, title: str) -> ParsedFile:
    """`title` is that of a note, which its file's name gives."""
    limit = MAX_EXPORT_BYTES if _JSON.match(text[:1000].lstrip(f"{BYTE_ORDER_MARK} \t\r\n")) else MAX_FILE_BYTES
    if len(text) > limit:
        raise InvalidFile(f"is larger than the limit of {limit:,} bytes.")
    if text.count(",") + text.count("\n") > MAX_EXPORT_PARTS:
        raise InvalidFile(f"holds more than the limit of {MAX_EXPORT_PARTS:,} lines and values.")
    text = _WRAPPING.sub("", re.sub(f"\r\n?|[\f\v{LINE_BREAKS}]", "\n", text.removeprefix(BYTE_ORDER_MARK)))
    if not text.strip():
        raise _unknown("is empty.")
    _, body = split_front_matter(text)
    as_json, as_yaml = _JSON.search(body), _YAML.search(body)
    if as_json and not (as_yaml and as_yaml.start() < as_json.start()):
        above = body[: as_json.start()]
        parsed = _from_document(_json("\n" * above.count("\n") + body[as_json.start() :]), ruleset)
        if above.strip():
            parsed.notes.append(Note(f"the text above the JSON is not read: {excerpt(above.strip())}", topic="titles"))
        return parsed
    if as_yaml:
        return _from_document(parse_document(body), ruleset)
    # A table among a character's stats lists weapons or the like, and is no roster.
    among_stats = "|" in body and _from_text(_TABLE_ROW.sub("", body), title)
    if result := (not among_stats and read_roster(body, ruleset)) or _from_text(text, title):
        return result
    raise _unknown()


def _from_text(text: str, title: str) -> ParsedFile | None:
    readers = [reader for name in candidates() for reader in importers_of(name).text_formats.values()]
    parsed = next(filter(None, (reader(text) for reader in readers)), None)
    if parsed and title and len(parsed.drafts) == 1:
        parsed.drafts[0].name_if_nameless(title)
    return parsed


def _json(text: str) -> Any:
    """One document, or one a line, as in JSON Lines and in exports that were joined end to end."""
    documents = re.split(r"(?<=\})\s{0,20}\n(?=\{)|(?<=\n\})(?=\{)", text.rstrip(), maxsplit=MAX_IMPORTED)
    check_count(len(documents))
    return parse_document(text) if len(documents) == 1 else [parse_document(document) for document in documents]


def _from_document(data: Any, ruleset: str | None) -> ParsedFile:
    root = Node(data)
    if root.has("sides"):
        raise InvalidFile("is an encounter, which needs no import. Try it with `sparring fight`.")
    exports = [(name, export) for name in candidates() for export in importers_of(name).exports]
    list_keys = dict.fromkeys(["fighters", *(key for _, export in exports for key in export.list_keys)])
    if isinstance(data, list):
        records = root.entries()
    elif any(_is_record(root, export) for _, export in exports):
        records = [root]
    elif nodes := [root[key] for key in list_keys if root.has(key)]:
        records = [entry for node in nodes for entry in ([node] if isinstance(node.value, dict) else node.entries())]
        ruleset = get_ruleset(ruleset_named(word)).name if (word := root["ruleset"].word()) else ruleset
    elif root.has("id") or root.has("use"):
        records = [root]
    else:
        raise _unknown()
    check_count(len(records))
    if not records:
        raise InvalidFile("holds no fighter.")
    for name, export in exports:
        if any(_is_record(record, export) for record in records):
            return ParsedFile(name, [_draft(record, importers_of(name).exports) for record in records])
    return read_list([record.value for record in records], ruleset)


def _is_record(node: Node, export: Export) -> bool:
    return isinstance(node.value, dict) and export.recognises(node)


def _draft(record: Node, exports: Sequence[Export]) -> Draft:
    export = next((export for export in exports if _is_record(record, export)), None)
    if export is None:
        raise FieldError(record.path, f"is not {' or '.join(export.name for export in exports)}, as the others are.")
    record = Node(record.value)
    draft = Draft.named(record["name"].text())
    with errors_in(draft.label, FieldError):
        export.read(draft, record)
    return draft

"""Catalogs of fighters and gear, and the shorthands `use` and `count` that draw on them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from types import GenericAlias
from typing import Any, TypeAlias, get_args

from sparring.envs.core.errors import FieldError, quoted, suggest
from sparring.envs.core.fight import MAX_FIGHTERS
from sparring.envs.core.registry import RULESETS
from sparring.envs.core.ruleset import Ruleset, get_ruleset
from sparring.envs.encounters.io.files import errors_in, find_file, read_document
from sparring.envs.encounters.io.spelling import folded, hints_of, normalized
from sparring.envs.encounters.spec import FORMAT

MAX_CATALOGS = 16
MAX_USES = 16
"""The longest chain of entries that each `use` the next."""
MAX_PATH = 500
MAX_GEAR = 100
MAX_FIELDS = 200
"""In one block. No valid block has so many."""

_FILE_ENDINGS = (".json", ".csv", ".tsv", ".txt", ".md", ".yaml", ".yml")
_HEADING = ("$schema", "format", "ruleset")


class Section(dict[str, Any]):
    """Entries by name."""

    @cached_property
    def _names(self) -> dict[str, str]:
        return {folded(name): name for name in self}

    def name_for(self, spelling: str) -> str | None:
        return spelling if spelling in self else self._names.get(folded(spelling))

    def under(self, later: "Section") -> "Section":
        """Each later entry replaces one of the same name, however it is spelled."""
        return Section(self | {self.name_for(name) or name: entry for name, entry in later.items()}) if later else self


Catalog: TypeAlias = dict[str, Section]
"""Entries by name, in sections: `fighters`, and those that the ruleset names."""


@dataclass(frozen=True)
class Folder:
    """Lets an encounter read the files that it names."""

    path: Path
    include_files: Callable[[Sequence[Any], str, Catalog, Path], list[Any]]
    """`(sides, ruleset, catalog, path)`: the sides, with each entry that names a file replaced by its fighters."""


def check_format(data: Any) -> None:
    """Refuse anything but a block in a format that this version reads."""
    if not isinstance(data, Mapping):
        raise FieldError("", "should be a block of `field: value` lines, starting with `format: 1`.")
    version = "" if data.get("format") is None else str(data["format"]).strip().removesuffix(".0")
    if version != str(FORMAT):
        newer = version.isdecimal() and len(version) < 6 and int(version) > FORMAT
        advice = "Upgrade Sparring to open it." if newer else f"Write `format: {FORMAT}`."
        problem = f"{version[:20]!r} is not a format that this version reads." if version else "is missing."
        raise FieldError("format", f"{problem} {advice}")


def normalized_encounter(data: Any) -> Any:
    """An encounter with its fields, words and numbers, and those of its own catalogs, in their standard spelling."""
    data = normalized(data, {})
    if not isinstance(data, Mapping) or data.get("ruleset") not in RULESETS:
        return data
    ruleset = get_ruleset(data["ruleset"])
    return normalized(data, hints_of(ruleset.spec) | {"catalog": GenericAlias(list, (_catalog_hints(ruleset),))})


def fighter_model(ruleset: Ruleset) -> Any:
    """The Spec of one fighter."""
    (side,) = get_args(hints_of(ruleset.spec)["sides"])
    return get_args(hints_of(side)["fighters"])[0]


def _catalog_hints(ruleset: Ruleset) -> dict[str, Any]:
    fighter = fighter_model(ruleset)
    gear = {section: hints_of(fighter)[field] for field, section in ruleset.catalog_fields.items()}
    return {section: GenericAlias(dict, (str, entry)) for section, entry in {"fighters": fighter, **gear}.items()}


@cache
def shipped_catalog(ruleset: Ruleset) -> Catalog:
    return _read_catalog(ruleset.catalog, ruleset) if ruleset.catalog else _sections({}, ruleset, "")


def _read_catalog(path: Path, ruleset: Ruleset) -> Catalog:
    data = read_document(path)
    with errors_in(path, FieldError):
        data = normalized(data, _catalog_hints(ruleset))
        check_format(data)
        if data.get("ruleset") != ruleset.name:
            raise FieldError("ruleset", f"should be '{ruleset.name}', as in the encounter.")
        return _sections({key: value for key, value in data.items() if key not in _HEADING}, ruleset, "")


def _sections(data: Mapping[str, Any], ruleset: Ruleset, path: str) -> Catalog:
    known = ["fighters", *dict.fromkeys(ruleset.catalog_fields.values())]
    data = {section: entries for section, entries in data.items() if entries is not None}
    for section, entries in data.items():
        if section == "catalog":
            raise FieldError(f"{path}{section}", "one catalog cannot name another. List both in the encounter.")
        if section not in known:
            raise FieldError(f"{path}{section}", f"unknown section. {suggest(section, known)}")
        if not isinstance(entries, Mapping) or not all(isinstance(entry, Mapping) for entry in entries.values()):
            raise FieldError(f"{path}{section}", "should give a block of fields under each name.")
    return {section: Section({str(name): entry for name, entry in data.get(section, {}).items()}) for section in known}


def _readable(folder: Folder | None, name: object, field: str) -> Folder:
    if folder is None:
        raise FieldError(field, f"names the file {quoted(name)}, and no file is read here. Write its content in place.")
    return folder


def file_beside(folder: Path, name: str, field: str) -> Path:
    """The path of a file that an encounter names."""
    if len(name) > MAX_PATH:
        raise FieldError(field, f"{quoted(name)} is too long to be a file's name.")
    return find_file(folder, name)


def _catalog_for(extras: Any, ruleset: Ruleset, folder: Folder | None) -> Catalog:
    """The shipped catalog, with an encounter's own files and blocks laid over it."""
    catalog = shipped_catalog(ruleset)
    extras = extras if isinstance(extras, list) else [] if extras is None else [extras]
    if len(extras) > MAX_CATALOGS:
        raise FieldError("catalog", f"may hold at most {MAX_CATALOGS} entries.")
    for extra in extras:
        if isinstance(extra, Mapping):
            added = _sections(extra, ruleset, "catalog.")
        elif isinstance(extra, str) and extra.strip().isprintable():
            added = _read_catalog(file_beside(_readable(folder, extra, "catalog").path, extra, "catalog"), ruleset)
        else:
            raise FieldError("catalog", "should be a file's name, a block of sections, or a list of those.")
        catalog = {section: entries.under(added[section]) for section, entries in catalog.items()}
    return catalog


def expand(data: Mapping[str, Any], ruleset: Ruleset, folder: Folder | None) -> dict[str, Any]:
    """Write out every `use`, `count` and `file`. What is malformed is left for validation to report."""
    data = {key: value for key, value in data.items() if key != "$schema"}
    catalog = _catalog_for(data.pop("catalog", None), ruleset, folder)
    if isinstance(data.get("sides"), list | tuple):
        if len(data["sides"]) > 2:
            raise FieldError("sides", "may hold at most 2 entries.")
        sides = data["sides"]
        if named := next(_named_files(sides), None):
            folder = _readable(folder, *named)
            sides = folder.include_files(sides, ruleset.name, catalog, folder.path)
        data["sides"] = [_expand_side(side, number, catalog, ruleset) for number, side in enumerate(sides)]
    return data


def entries_of(side: Any) -> list[Any]:
    """A side's `fighters` as written. It stops at one past the limit, which validation then refuses."""
    fighters = side.get("fighters") if isinstance(side, Mapping) else None
    return list(fighters[: MAX_FIGHTERS + 1]) if isinstance(fighters, list | tuple) else []


def names_file(entry: Any) -> bool:
    """A fighter's place holds `file: party.json`, or just `party.json`."""
    if isinstance(entry, str):
        return entry.strip().lower().endswith(_FILE_ENDINGS)
    return isinstance(entry, Mapping) and "file" in entry


def _named_files(sides: Sequence[Any]) -> Iterator[tuple[object, str]]:
    """Each file that stands in a fighter's place, and the field that names it."""
    for number, side in enumerate(sides):
        for position, entry in enumerate(entries_of(side)):
            if names_file(entry):
                yield entry if isinstance(entry, str) else entry["file"], f"{entry_path(side, number, position)}.file"


def entry_path(side: Mapping[str, Any], number: int, label: object) -> str:
    return f"sides[{side.get('name') or number}].fighters[{label}]"


def _expand_side(side: Any, number: int, catalog: Catalog, ruleset: Ruleset) -> Any:
    if not (entries := entries_of(side)):
        return side
    fighters: list[Any] = []
    for position, entry in enumerate(entries):
        where = entry_path(side, number, entry.get("id") or position if isinstance(entry, Mapping) else position)
        fighter = _looked_up(entry, catalog["fighters"], "id", where)
        if not isinstance(fighter, dict):
            fighters.append(fighter)
            continue
        for field, section in ruleset.catalog_fields.items():
            if isinstance(gear := fighter.get(field), list | tuple):
                gear = gear[:MAX_GEAR]  # Still more than any ruleset allows.
                fighter[field] = [_looked_up(item, catalog[section], "name", f"{where}.{field}") for item in gear]
            elif gear is not None:
                fighter[field] = _looked_up(gear, catalog[section], "name", f"{where}.{field}")
        fighters += _copies(fighter, where)
    return {**side, "fighters": fighters}


def _looked_up(entry: Any, section: Section, label: str, where: str) -> Any:
    """A name, or a block with `use`, becomes the catalog's entry with the block's fields over it."""
    if isinstance(entry, str) or type(entry) is int:
        entry = {"use": entry}
    if not isinstance(entry, Mapping):
        return entry
    entry = _copied(entry, where)
    used: list[str] = []
    while (given := entry.pop("use", None)) is not None:
        if (name := section.name_for(str(given))) is None:
            raise FieldError(where, f"the catalog has no {quoted(given)}. {suggest(given, section)}")
        if name in used:
            raise FieldError(where, f"the catalog's {quoted(name)} uses itself. Give the new entry another name.")
        if len(used) == MAX_USES:
            raise FieldError(where, f"the catalog's entries use one another more than {MAX_USES} deep.")
        used.append(name)
        entry = _copied(section[name], where) | entry
    return {label: used[0], **entry} if used else entry


def _copied(block: Mapping[str, Any], where: str) -> dict[str, Any]:
    if len(block) > MAX_FIELDS:
        raise FieldError(where, f"has more than {MAX_FIELDS} fields. Check the indentation.")
    return dict(block)


def _copies(fighter: dict[str, Any], where: str) -> list[dict[str, Any]]:
    given = fighter.pop("count", None)
    count = "1" if given is None else str(given).strip().removesuffix(".0")
    if count not in map(str, range(1, MAX_FIGHTERS)):
        raise FieldError(
            f"{where}.count", f"should be a whole number from 1 to {MAX_FIGHTERS - 1}, not {quoted(given)}."
        )
    if count == "1":
        return [fighter]
    separators = {key: separator for key, separator in (("id", "_"), ("name", " ")) if fighter.get(key) is not None}
    return [
        fighter | {key: f"{str(fighter[key]).strip()}{separator}{number}" for key, separator in separators.items()}
        for number in range(1, int(count) + 1)
    ]

"""`file:` in an encounter, which stands for the fighters of another file."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Any

from sparring.envs.core.errors import FieldError, InvalidFile, quoted, suggest, warn_once
from sparring.envs.core.fight import MAX_FIGHTERS
from sparring.envs.encounters.catalog import Catalog, entries_of, entry_path, file_beside, names_file
from sparring.envs.encounters.io.files import read_text
from sparring.envs.importing.draft import Draft, Fields, ParsedFile, ids_of
from sparring.envs.importing.notes import Noted, in_brief
from sparring.envs.importing.reading import MAX_EXPORT_BYTES, read, validate
from sparring.envs.importing.text import id_of, whole_number


class ImportNote(UserWarning):
    """Something in a file that an encounter names could not be modelled, or a default stood in."""


def include_files(sides: Sequence[Any], ruleset: str, catalog: Catalog, folder: Path) -> list[Any]:
    """The sides, with each entry that names a file replaced by its fighters."""
    includer = _Includer(ruleset, catalog, folder, [entry for side in sides for entry in entries_of(side)])
    sides = [includer.side(side, number) if entries_of(side) else side for number, side in enumerate(sides)]
    if any(not note.topic for _, notes in includer.noted for note in notes):  # Smaller notes alone are no warning.
        for line in in_brief(includer.noted):
            warn_once(line, ImportNote)
    return sides


class _Includer:
    def __init__(self, ruleset: str, catalog: Catalog, folder: Path, entries: list[Any]) -> None:
        self.ruleset, self.catalog, self.folder = ruleset, catalog, folder
        self.parsed: dict[Path, ParsedFile] = {}
        self.taken: set[str] = set()
        self.noted: list[Noted] = []
        for entry in entries:
            block = entry if isinstance(entry, Mapping) else {} if names_file(entry) else {"use": entry}
            if isinstance(stem := block.get("id") or block.get("use"), str | int):
                self.taken |= ids_of(str(stem), min(whole_number(block.get("count")) or 1, MAX_FIGHTERS))

    def side(self, side: Mapping[str, Any], number: int) -> Fields:
        fighters: list[Any] = []
        for position, entry in enumerate(entries_of(side)):
            fighters += self.fighters(entry, entry_path(side, number, position)) if names_file(entry) else [entry]
            if len(fighters) > MAX_FIGHTERS:
                break  # Validation refuses so many.
        return {**side, "fighters": fighters}

    def fighters(self, entry: Any, where: str) -> list[Fields]:
        overrides = {"file": entry} if isinstance(entry, str) else dict(entry)
        name, pick = overrides.pop("file"), overrides.pop("pick", None)
        overrides = {key: value for key, value in overrides.items() if value is not None}
        if not isinstance(name, str) or not name.strip() or not name.isprintable():
            raise FieldError(f"{where}.file", f"should be a file's name, not {quoted(name)}.")
        path = file_beside(self.folder, name.strip(), f"{where}.file")
        if "use" in overrides:
            raise FieldError(f"{where}.use", "cannot stand beside `file`. Choose a file's fighter with `pick`.")
        try:
            if path not in self.parsed:
                self.parsed[path] = read(read_text(path, MAX_EXPORT_BYTES), str(path), self.ruleset)
            picked = _picked(self.parsed[path].drafts, pick, overrides, where)
            parsed = replace(self.parsed[path], drafts=list(map(deepcopy, picked)))
            for draft in parsed.drafts:
                draft.fields |= {key: value for key, value in overrides.items() if key == "count"}
            validate(parsed, str(path), set() if "id" in overrides else self.taken, self.catalog)
        except FieldError:
            raise
        except InvalidFile as error:
            raise FieldError(f"{where}.file", str(error)) from None
        self.noted += [(path.name, parsed.notes), *(draft.noted(overrides) for draft in parsed.drafts)]
        return [draft.fields | overrides for draft in parsed.drafts]


def _picked(drafts: list[Draft], pick: Any, overrides: Fields, where: str) -> list[Draft]:
    """With no `pick`, an `id` or a `name` chooses the fighter, since it cannot apply to several."""
    field = "pick"
    if pick is None and len(drafts) > 1:
        field, pick = next(((key, overrides[key]) for key in ("name", "id") if key in overrides), (field, None))
    if pick is not None:
        names = pick[: MAX_FIGHTERS + 1] if isinstance(pick, list | tuple) else [pick]
        drafts = [_find(drafts, name, f"{where}.{field}") for name in names]
    if len(drafts) >= MAX_FIGHTERS:
        raise FieldError(where, f"names {len(drafts)} fighters, which is more than a side may have. Use `pick`.")
    if len(drafts) > 1 and (single := [key for key in ("id", "name") if key in overrides]):
        raise FieldError(f"{where}.{single[0]}", f"cannot be given to {len(drafts)} fighters at once.")
    return drafts


def _find(drafts: list[Draft], name: Any, field: str) -> Draft:
    wanted = id_of(str(name)[:200])
    found = [draft for draft in drafts if draft.label == name] or [
        draft for draft in drafts if wanted in (id_of(draft.label), id_of(draft.fields["id"]))
    ]
    if len(found) > 1:
        raise FieldError(field, f"{len(found)} of the file's fighters are called {quoted(name)}. Rename one there.")
    if not found:
        labels = {draft.label.lower(): draft.label for draft in drafts}
        raise FieldError(field, f"the file has no fighter called {quoted(name)}. {suggest(name, labels)}")
    return found[0]

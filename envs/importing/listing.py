"""Our own list of fighters: printing it, and reading it back."""

import json
from collections.abc import Sequence
from typing import Any

import yaml

from sparring.envs.core.errors import FieldError, quoted
from sparring.envs.core.ruleset import get_ruleset
from sparring.envs.encounters.catalog import fighter_model
from sparring.envs.encounters.io.writing import Dumper
from sparring.envs.importing.draft import MAX_NAME, Draft, Fields, ParsedFile
from sparring.envs.importing.importers import candidates, guess_ruleset
from sparring.envs.importing.text import excerpt, id_of, key_of, one_line


class _Inline(dict[str, Any]):
    """A block short enough to read on a line or two."""


class _Dumper(Dumper):
    def inline(self, block: _Inline) -> yaml.Node:
        return self.represent_mapping("tag:yaml.org,2002:map", block, flow_style=True)

    def sequence(self, items: list[Any]) -> yaml.Node:
        flat = not any(isinstance(item, dict) for item in items)
        return self.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=flat)


_Dumper.add_representer(_Inline, _Dumper.inline)
_Dumper.add_representer(list, _Dumper.sequence)


def _laid_out(value: Any) -> Any:
    if isinstance(value, list):
        return [_Inline(item) if isinstance(item, dict) else item for item in value]
    if not isinstance(value, dict):
        return value
    if value and all(isinstance(inner, dict) for inner in value.values()):
        return {key: _Inline(inner) for key, inner in value.items()}
    return _Inline(value)


def as_yaml(fighters: Sequence[Fields]) -> str:
    laid_out = [{key: _laid_out(value) for key, value in fighter.items()} for fighter in fighters]
    return yaml.dump(laid_out, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=110)


def as_json(fighters: Sequence[Fields]) -> str:
    return json.dumps(fighters, indent=2, ensure_ascii=False) + "\n"


def read_list(entries: Sequence[Any], ruleset: str | None) -> ParsedFile:
    drafts = [_draft(number, entry) for number, entry in enumerate(entries)]
    keys = {key_of(key) for draft in drafts for key in draft.fields}
    models = {name: fighter_model(get_ruleset(name)) for name in candidates(ruleset)}
    known = {name: keys & set(map(key_of, model.model_fields)) for name, model in models.items()}
    return ParsedFile(guess_ruleset(known, ruleset), drafts, native=True)


def _draft(number: int, entry: Any) -> Draft:
    if not isinstance(entry, dict | str):
        raise FieldError(f"entry {number + 1}", f"should be a fighter's block of fields, not {quoted(entry)}.")
    fields: Fields = {}
    for key, value in (entry if isinstance(entry, dict) else {"use": entry}).items():
        key = key_of(key) if key_of(key) in ("id", "name", "use", "count") else key
        if key in fields:
            raise FieldError(f"entry {number + 1}", f"the field {quoted(key)} is given twice. Keep one.")
        fields[key] = value
    given, name, use = ("" if fields.get(key) is None else one_line(str(fields[key])) for key in ("id", "name", "use"))
    if not (given or name or use):
        raise FieldError(f"entry {number + 1}", "has no `id`. Give it one.")
    if len(given) > MAX_NAME or isinstance(fields.get("id"), list | dict):
        raise FieldError(f"entry {number + 1}", f"the id {quoted(fields['id'])} should be a short word.")
    return Draft(excerpt(name or given or use), fields | {"id": given or id_of(name or use)})

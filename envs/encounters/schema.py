"""The published JSON Schema of encounters: each ruleset's Spec, with the shorthands of `catalog.py`."""

from collections.abc import Sequence
from typing import Any

from sparring.configs import CONFIGS
from sparring.envs.core.fight import MAX_FIGHTERS
from sparring.envs.core.registry import RULESETS
from sparring.envs.core.ruleset import Ruleset, get_ruleset
from sparring.envs.encounters.catalog import MAX_CATALOGS

SCHEMA_PATH = CONFIGS / "encounter.schema.json"

Schema = dict[str, Any]

_USE = {"type": "string", "description": "A catalog entry, whose fields apply unless they are given here."}
_COUNT = {"type": "integer", "minimum": 1, "maximum": MAX_FIGHTERS - 1, "description": "So many numbered copies."}
_FILE = {"type": "string", "description": "A file of characters to import, relative to this one."}
_PICK = {
    "type": ["string", "array"],
    "items": {"type": "string"},
    "description": "The names of the file's fighters to take. By default, all.",
}


def encounter_schema(rulesets: Sequence[str] = RULESETS) -> Schema:
    definitions: Schema = {}
    for name in rulesets:
        definitions |= _definitions(get_ruleset(name))
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Sparring encounter",
        "description": "An encounter or a saved fight. Sparring also checks what a schema cannot, such as names.",
        "type": "object",
        "required": ["format", "ruleset", "sides"],
        "properties": {"ruleset": {"enum": list(rulesets)}},
        # `if` gives an editor one branch to complain about, where `oneOf` would give it all of them.
        "allOf": [
            {"if": {"properties": {"ruleset": {"const": name}}, "required": ["ruleset"]}, "then": _link(name)}
            for name in rulesets
        ],
        "$defs": definitions,
    }


def _link(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _definitions(ruleset: Ruleset) -> Schema:
    root = ruleset.spec.model_json_schema(ref_template=f"#/$defs/{ruleset.name}.{{model}}")
    definitions = {f"{ruleset.name}.{name}": block for name, block in root.pop("$defs").items()}
    side = definitions[_linked(_block_in(root["properties"]["sides"]))]
    fighter = _from_catalog(side["properties"]["fighters"], definitions)
    definitions[fighter]["properties"]["count"] = _COUNT
    _from_file(side["properties"]["fighters"], definitions[fighter])
    sections = {"fighters": fighter}
    for field, section in ruleset.catalog_fields.items():
        sections[section] = _from_catalog(definitions[fighter]["properties"][field], definitions)
    for name in sections.values():
        definitions[name].pop("required", None)  # An entry may leave fields to whoever uses it.

    definitions[f"{ruleset.name}.Catalog"] = {
        "description": "A catalog file's name, or entries by name in sections.",
        "type": ["string", "object"],
        "properties": {
            section: {"type": "object", "additionalProperties": _link(name)} for section, name in sections.items()
        },
        "additionalProperties": False,
    }
    catalog = _link(f"{ruleset.name}.Catalog")
    root["properties"]["catalog"] = {"anyOf": [catalog, {"type": "array", "items": catalog, "maxItems": MAX_CATALOGS}]}
    root["properties"]["$schema"] = {"type": "string"}
    definitions[ruleset.name] = root
    for block in definitions.values():
        for field in (block, *block.get("properties", {}).values()):
            field.pop("title", None)
    return definitions


def _linked(link: Schema) -> str:
    return link["$ref"].rpartition("/")[2]


def _block_in(field: Schema) -> Schema:
    """The link to the block that a field holds: alone, in a list, or as an alternative to null."""
    if "anyOf" in field:
        return _block_in(field["anyOf"][0])
    return _block_in(field["items"]) if "items" in field else field


def _from_file(fighters: Schema, fighter: Schema) -> None:
    """Let `file` stand in for a fighter's required fields, as `use` does."""
    fighter["properties"] |= {"file": _FILE, "pick": _PICK}
    fighter["dependentRequired"] = {"pick": ["file"]}
    block = fighters["items"]["else"]
    block["if"] = {"anyOf": [block["if"], {"required": ["file"]}]}


def _from_catalog(field: Schema, definitions: Schema) -> str:
    """Let a field's blocks be bare names, or have `use` for their required fields. Returns their definition's name."""
    link = _block_in(field)
    name = _linked(link)
    definitions[name]["properties"]["use"] = _USE
    written_out = {"required": definitions[name].get("required", [])}
    block = {"$ref": link.pop("$ref"), "if": {"required": ["use"]}, "else": written_out}
    link |= {"if": {"type": "string"}, "else": block}
    return name

"""Completes FastAPI's OpenAPI document with the request bodies and the encounter format."""

import json
from collections.abc import Mapping

from fastapi import FastAPI
from pydantic import BaseModel

from sparring.envs.core.registry import RULESETS
from sparring.envs.core.ruleset import Ruleset, get_ruleset
from sparring.envs.encounters.catalog import fighter_model
from sparring.envs.encounters.saving import saved_fields
from sparring.envs.encounters.schema import encounter_schema
from sparring.server.examples import example_requests
from sparring.server.requests import LINKS

_SCHEMAS = "#/components/schemas/"


def complete_openapi(app: FastAPI, bodies: Mapping[str, type[BaseModel]]) -> None:
    document, requests = app.openapi(), example_requests()
    schemas = document["components"]["schemas"]
    for path, model in bodies.items():
        schemas[model.__name__] = model.model_json_schema()
        examples = {title: {"value": example} for title, example in requests[path].items()}
        content = {"schema": {"$ref": _SCHEMAS + model.__name__}, "examples": examples}
        document["paths"][path]["post"]["requestBody"] = {"required": True, "content": {"application/json": content}}
    for schema in schemas.values():
        for field in schema.get("properties", {}).values():
            field.pop("title", None)
            field |= LINKS.get(field.pop("x-link", None), {})
    encounter = json.loads(json.dumps(encounter_schema()).replace("#/$defs/", _SCHEMAS))
    del encounter["$schema"]
    schemas |= encounter.pop("$defs") | {"Encounter": encounter}
    for name in RULESETS:
        schemas[name]["x-statistics"] = _statistics(get_ruleset(name))
    app.openapi = lambda: document  # type: ignore[method-assign]  # FastAPI's own way to replace it.


def _statistics(ruleset: Ruleset) -> list[str]:
    """The fields of a fighter that no fight changes. The page offers the plain ones while a fight is set up."""
    saved = {field.name for field in saved_fields(ruleset.fighter_record)}
    return [name for name in fighter_model(ruleset).model_fields if name not in (*saved, "id")]

"""Completes FastAPI's OpenAPI document with the request bodies and the encounter format."""

import json
from collections.abc import Mapping

from fastapi import FastAPI
from pydantic import BaseModel

from sparring.envs.encounters.schema import SCHEMA_PATH
from sparring.server.examples import EXAMPLES
from sparring.server.messages import LINKS

_SCHEMAS = "#/components/schemas/"


def complete_openapi(app: FastAPI, bodies: Mapping[str, type[BaseModel]]) -> None:
    document = app.openapi()
    schemas = document["components"]["schemas"]
    for path, model in bodies.items():
        schemas[model.__name__] = model.model_json_schema()
        examples = {title: {"value": example} for title, example in EXAMPLES[path].items()}
        content = {"schema": {"$ref": _SCHEMAS + model.__name__}, "examples": examples}
        document["paths"][path]["post"]["requestBody"] = {"required": True, "content": {"application/json": content}}
    for schema in schemas.values():
        for field in schema.get("properties", {}).values():
            field.pop("title", None)
            field |= LINKS.get(field.pop("x-link", None), {})
    encounter = json.loads(SCHEMA_PATH.read_text("utf-8").replace("#/$defs/", _SCHEMAS))
    del encounter["$schema"]
    schemas |= encounter.pop("$defs") | {"Encounter": encounter}
    app.openapi = lambda: document  # type: ignore[method-assign]  # FastAPI's own way to replace it.

"""Completes FastAPI's OpenAPI document with the request bodies and the encounter format."""

import asyncio
import json
from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import cache, partial
from typing import Any

from fastapi import FastAPI
from pydantic import BaseModel
from starlette.requests import Request
from starlette.responses import Response

from sparring.envs.core.registry import RULESETS
from sparring.envs.core.ruleset import Ruleset, get_ruleset
from sparring.envs.encounters.catalog import fighter_model
from sparring.envs.encounters.saving import saved_fields
from sparring.envs.encounters.schema import encounter_schema
from sparring.server.balancing import NDJSON
from sparring.server.errors import json_response
from sparring.server.examples import example_requests
from sparring.server.lifecycle import lifecycle_of
from sparring.server.requests import LINKS
from sparring.server.routing import IO_POOL

_SCHEMAS = "#/components/schemas/"


def add_openapi(app: FastAPI, bodies: Mapping[str, type[BaseModel]]) -> None:
    """The document is made when it is first asked for, since its examples need the rules to be compiled."""

    async def send(request: Request) -> Response:
        await lifecycle_of(request).until_ready(request)
        return json_response(await asyncio.wrap_future(IO_POOL.submit(app.openapi)))

    app.openapi = cache(partial(_completed, app.openapi, bodies))  # type: ignore[method-assign]  # As FastAPI advises.
    app.add_route("/openapi.json", send, include_in_schema=False)


def _completed(own: Callable[[], dict[str, Any]], bodies: Mapping[str, type[BaseModel]]) -> dict[str, Any]:
    document, requests = deepcopy(own()), example_requests()
    schemas = document["components"]["schemas"]
    for path, model in bodies.items():
        body = model.model_json_schema(ref_template=_SCHEMAS + "{model}")
        schemas |= body.pop("$defs", {}) | {model.__name__: body}
        examples = {title: {"value": example} for title, example in requests[path].items()}
        content = {"schema": {"$ref": _SCHEMAS + model.__name__}, "examples": examples}
        document["paths"][path]["post"]["requestBody"] = {"required": True, "content": {"application/json": content}}
    document["paths"]["/v1/balance"]["post"]["responses"]["200"]["content"][NDJSON] = {}  # With `progress`.
    for schema in schemas.values():
        for field in schema.get("properties", {}).values():
            field.pop("title", None)
            field |= LINKS.get(field.pop("x-link", None), {})
    encounter = json.loads(json.dumps(encounter_schema()).replace("#/$defs/", _SCHEMAS))
    del encounter["$schema"]
    schemas |= encounter.pop("$defs") | {"Encounter": encounter}
    for name in RULESETS:
        schemas[name]["x-statistics"] = _statistics(get_ruleset(name))
    return document


def _statistics(ruleset: Ruleset) -> list[str]:
    """The fields of a fighter that no fight changes. The page offers the plain ones while a fight is set up."""
    saved = {field.name for field in saved_fields(ruleset.fighter_record)}
    return [name for name in fighter_model(ruleset).model_fields if name not in (*saved, "id")]

"""Reads the JSON of a request, within bounds."""

import json
import math
from collections.abc import Iterator
from typing import Any, TypeVar

from pydantic import BaseModel
from pydantic_core import from_json
from starlette.requests import ClientDisconnect, Request

from sparring.envs.core.errors import printable, quoted
from sparring.envs.encounters.io.parsing import MAX_NESTING
from sparring.envs.encounters.spec import validated
from sparring.server.errors import RequestError, errors_at

MAX_BODY_BYTES = 2_000_000
"""Room for the largest encounter file, in base64."""

M = TypeVar("M", bound=BaseModel)


async def read_body(request: Request, limit: int) -> bytes:
    """Counted as it arrives, since a chunked body does not declare its length."""
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and float(declared) > limit:
        raise _too_large(limit)
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise _too_large(limit)
    except ClientDisconnect:
        raise RequestError("body", "was cut short.", 400) from None
    return bytes(body)


def _too_large(limit: int) -> RequestError:
    return RequestError("body", f"is larger than the limit of {limit:,} bytes.", 413)


def parse_body(body: bytes, model: type[M]) -> M:
    try:
        data = from_json(body, allow_inf_nan=False)
    except ValueError as error:
        raise _explained(body, error) from None
    if not isinstance(data, dict):
        raise RequestError("body", f"should be a JSON object, not {quoted(data)}.")
    with errors_at(""):
        return validated(model, data)


def _explained(body: bytes, error: ValueError) -> RequestError:
    """The strict parser gives only a column. Python's takes more, so it can show which field is at fault."""
    fallback = RequestError("body", f"is not valid JSON: {error}.", 400)
    try:
        return next(_faults(json.loads(body.decode(), parse_int=float), "", 0), fallback)
    except RecursionError:
        return RequestError("body", f"is nested more than {MAX_NESTING} levels deep.", 400)
    except ValueError:
        return fallback


def _faults(value: Any, path: str, depth: int) -> Iterator[RequestError]:
    def fault(message: str) -> RequestError:
        return RequestError(printable(path[:200]).lstrip(".") or "body", message, 400)

    if depth > MAX_NESTING:
        yield fault(f"is nested more than {MAX_NESTING} levels deep.")
    elif isinstance(value, float) and not math.isfinite(value):
        yield fault("should be a finite number of ordinary size.")
    elif isinstance(value, str) and value.encode(errors="replace").decode() != value:
        yield fault("holds half of a surrogate pair, which is no character. Remove it.")
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from _faults(item, f"{path}[{index}]", depth + 1)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _faults(key, path, depth)
            yield from _faults(item, f"{path}.{key[:80]}", depth + 1)

"""How a POST is read, and on which thread it is answered."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Generic, TypeVar

from pydantic import BaseModel
from starlette.requests import Request
from starlette.responses import Response

from sparring.server.bodies import MAX_BODY_BYTES, parse_body, read_body
from sparring.server.faults import json_response

SMALL_BODY_BYTES = 32_000
"""Up to this size, reading a body costs less than a trip to another thread is worth."""

# Kernels free the GIL, so searches run side by side. They have their own queue, so that nothing else waits in it.
THINKERS = ThreadPoolExecutor(os.cpu_count(), "thinker")
CLERKS = ThreadPoolExecutor(2, "clerk")

M = TypeVar("M", bound=BaseModel)
Lane = ThreadPoolExecutor | None
"""None is the event loop itself."""


class Post(Generic[M]):
    """An endpoint that reads its own body: FastAPI's reader lets NaN and half a surrogate pair through."""

    def __init__(
        self,
        model: type[M],
        answer: Callable[[M], Any],
        lane: Callable[[M], Lane] = lambda asked: CLERKS,
        limit: int = MAX_BODY_BYTES,
    ) -> None:
        self.model, self.answer, self.lane, self.limit = model, answer, lane, limit

    async def respond(self, request: Request) -> Response:
        body = await read_body(request, self.limit)
        reader = None if len(body) <= SMALL_BODY_BYTES else CLERKS
        asked = await _on(reader, lambda: parse_body(body, self.model))
        return await _on(self.lane(asked) or reader, lambda: json_response(self.answer(asked)))


T = TypeVar("T")


async def _on(lane: Lane, work: Callable[[], T]) -> T:
    return work() if lane is None else await asyncio.get_running_loop().run_in_executor(lane, work)

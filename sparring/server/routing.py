"""How a POST is read, and on which thread it is answered."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import BaseModel
from starlette.requests import Request
from starlette.responses import Response

from sparring.agents.stopping import Stop
from sparring.envs.jit.cores import local_cores
from sparring.server.bodies import MAX_BODY_BYTES, parse_body, read_body
from sparring.server.errors import json_response
from sparring.server.lifecycle import lifecycle_of

# Kernels free the GIL, so searches run side by side. They have their own queue, so that nothing else waits in it.
SEARCH_POOL = ThreadPoolExecutor(local_cores(), "search")
IO_POOL = ThreadPoolExecutor(2, "io")

M = TypeVar("M", bound=BaseModel)


async def parsed(request: Request, model: type[M], limit: int = MAX_BODY_BYTES) -> M:
    """Once the server is ready to answer."""
    body = await asyncio.wrap_future(IO_POOL.submit(parse_body, await read_body(request, limit), model))
    await lifecycle_of(request).until_ready(request)
    return body


@dataclass(frozen=True)
class Post(Generic[M]):
    """An endpoint that reads its own body: FastAPI's reader lets NaN and half a surrogate pair through."""

    model: type[M]
    answer: Callable[[M], Any]
    searches: Callable[[M], bool] = lambda body: False
    limit: int = MAX_BODY_BYTES

    async def respond(self, request: Request) -> Response:
        body = await parsed(request, self.model, self.limit)
        pool, stop = SEARCH_POOL if self.searches(body) else IO_POOL, Stop()
        work = asyncio.wrap_future(pool.submit(stop.run, lambda: json_response(self.answer(body))))
        try:
            async for _ in lifecycle_of(request).while_running(work, request):
                pass
            return work.result()
        finally:
            stop()
            work.cancel()

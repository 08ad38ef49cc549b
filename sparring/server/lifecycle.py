"""Whether the server is still getting ready, or is closing. Work that is asked of it waits, or stops, to match."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Any

from starlette.requests import Request

from sparring.server.errors import RequestError

POLL_SECONDS = 0.1
UNAVAILABLE = 503
CLIENT_GONE = 499


@dataclass
class Lifecycle:
    waiting_for: str | None = None
    """What it is doing before it can answer."""
    done: float = 0.0
    """The share of that which is done."""
    closing: bool = False

    async def until_ready(self, request: Request) -> None:
        while self.waiting_for:
            await self._check(request)
            await asyncio.sleep(POLL_SECONDS)

    async def while_running(self, work: "asyncio.Future[Any]", request: Request) -> AsyncIterator[None]:
        """Yields every so often until the work is done. Raises if nobody is left to hear of it."""
        while not (await asyncio.wait([work], timeout=POLL_SECONDS))[0]:
            await self._check(request)
            yield

    async def _check(self, request: Request) -> None:
        if self.closing:
            raise RequestError("server", "is stopping. Start it again, and repeat the request.", UNAVAILABLE)
        if await request.is_disconnected():
            raise RequestError("client", "has gone.", CLIENT_GONE)


def lifecycle_of(request: Request) -> Lifecycle:
    return request.app.state.lifecycle

"""`/v1/balance`: many fights for one request, which tells how far it has come and stops when its client goes."""

import asyncio
import time
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from pydantic_core import to_json
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from sparring.agents.balance.findings import Findings
from sparring.agents.balance.forecast import check_undecided, side_named
from sparring.agents.balance.game import game_of
from sparring.agents.balance.simulator import Matchup, simulator_for
from sparring.agents.balance.study import study
from sparring.agents.defaults import default_agent
from sparring.agents.stopping import Stop, Stopped
from sparring.server.errors import RequestError, errors_at, json_response
from sparring.server.fights import FightService
from sparring.server.lifecycle import lifecycle_of
from sparring.server.requests import BalanceRequest
from sparring.server.routing import IO_POOL, parsed
from sparring.server.states import encounter_of

MAX_SECONDS = 180
NDJSON = "application/x-ndjson"

# One at a time, as each uses every core.
BALANCE_POOL = ThreadPoolExecutor(1, "balance")


class Job:
    def __init__(self, service: FightService, request: BalanceRequest) -> None:
        self.request, self.seed, self.stop = request, service.seed_for(request), Stop()
        self.progress: dict[str, Any] = {"stage": "Waiting", "played": 0, "of": 0}
        encounter = encounter_of(request.state, self.seed)
        with errors_at("state"):
            game_of(encounter.ruleset)
            check_undecided(encounter)
        with errors_at("party_side"):
            side = side_named(encounter, None if request.party_side is None else str(request.party_side))
        players = []
        for field, name in (("party", request.party), ("opponent", request.opponent)):
            with errors_at(field, instead_of="agent"):
                name = name or default_agent("trained", encounter.ruleset)
                players.append(service.agents.for_many_fights(name, encounter.ruleset.name))
        self.matchup = Matchup(encounter, side, *players)

    def run(self) -> Findings | None:
        request = self.request
        with errors_at("state"), suppress(Stopped), simulator_for([], self.seed, None, self._note, self.stop) as each:
            return study(each, self.matchup, request.fights, request.target, request.plan)[0]
        return None

    def _note(self, stage: str, played: int, wanted: int) -> None:
        self.progress = {"stage": stage, "played": played, "of": wanted}

    async def updates(self, request: Request) -> AsyncIterator[Any]:
        """How far it has come, every so often, and at last the findings."""
        work, deadline = asyncio.wrap_future(BALANCE_POOL.submit(self.run)), time.monotonic() + MAX_SECONDS
        try:
            yield {"progress": self.progress}
            async for _ in lifecycle_of(request).while_running(work, request):
                if time.monotonic() > deadline:
                    problem = f"took over {MAX_SECONDS} seconds. Ask for fewer, or use `sparring balance`."
                    raise RequestError("fights", problem)
                yield {"progress": self.progress}
            yield work.result()
        finally:
            self.stop()
            work.cancel()


@dataclass(frozen=True)
class BalancePost:
    service: FightService
    model = BalanceRequest

    async def respond(self, request: Request) -> Response:
        body = await parsed(request, self.model)
        job = await asyncio.wrap_future(IO_POOL.submit(Job, self.service, body))
        if body.progress:
            return StreamingResponse(_lines(job.updates(request)), media_type=NDJSON)
        return json_response([update async for update in job.updates(request)][-1])


async def _lines(updates: AsyncIterator[Any]) -> AsyncIterator[bytes]:
    try:
        async for update in updates:
            yield to_json(update, inf_nan_mode="null") + b"\n"
    except RequestError as error:  # The status has been sent.
        yield bytes(error.response().body) + b"\n"

"""While the server gets ready, and when a client or the server goes in the middle of a search."""

import asyncio
import json
import threading

import httpx
import pytest

from sparring.agents.stopping import current_signal
from sparring.server.agents import AgentTable
from sparring.server.app import create_app
from sparring.server.fights import FightService
from tests.support.fights import python

MOVE = {"state": "momentum/duel", "agent": "search"}


def client_of(app):
    return httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://127.0.0.1")


def test_the_page_opens_and_a_move_waits_until_the_server_is_ready():
    app = create_app(FightService(AgentTable()))
    app.state.lifecycle.waiting_for = "Compiling."

    async def ask():
        async with client_of(app) as client:
            waiting = [
                asyncio.create_task(each) for each in (client.post("/v1/move", json=MOVE), client.get("/v1/health"))
            ]
            assert (await client.get("/")).status_code == 200
            assert (await client.get("/v1/status")).json() == {"waiting_for": "Compiling.", "done": 0}
            assert not (await asyncio.wait(waiting, timeout=0.3))[0]
            app.state.lifecycle.waiting_for = None
            assert [(await each).status_code for each in waiting] == [200, 200]

    asyncio.run(ask())


class EndlessSearch(FightService):
    def __init__(self):
        super().__init__(AgentTable())
        self.begun, self.ended = threading.Event(), threading.Event()

    def move(self, request):
        self.begun.set()
        for _ in range(3000):
            if current_signal().raised:
                return self.ended.set()
            self.ended.wait(0.01)
        return None


@pytest.mark.parametrize(("leaver", "status"), [("client", 499), ("server", 503)])
def test_a_search_stops_when_nobody_will_hear_of_it(leaver, status):
    app, sent = create_app(service := EndlessSearch()), []
    body = [{"type": "http.request", "body": json.dumps(MOVE).encode()}]
    headers = [(b"host", b"127.0.0.1"), (b"content-type", b"application/json")]

    async def receive():
        if body:
            return body.pop()
        if service.begun.is_set() and leaver == "client":
            return {"type": "http.disconnect"}
        app.state.lifecycle.closing = service.begun.is_set()
        return await asyncio.Event().wait()

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "POST", "path": "/v1/move", "query_string": b"", "headers": headers}
    asyncio.run(app(scope, receive, send))
    assert sent[0]["status"] == status and service.ended.wait(30)


def test_the_app_is_made_without_the_rules():
    program = """
from sparring.envs.jit.compiler import Kernel
from sparring.server.agents import AgentTable
from sparring.server.app import create_app
from sparring.server.fights import FightService
del Kernel._compiled
create_app(FightService(AgentTable()))
"""
    assert python("-c", program).stderr == ""

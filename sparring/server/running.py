"""Starts the server: the port opens at once, and requests about a fight wait until everything is compiled."""

import gc
import socket
import sys
import threading
from collections.abc import Callable
from typing import Any

import uvicorn
from fastapi import FastAPI

from sparring.agents.balance.limits import FEWEST_FIGHTS
from sparring.agents.kernels import kernels_for
from sparring.envs.core.errors import SparringError
from sparring.envs.core.registry import RULESETS, registered
from sparring.envs.core.ruleset import get_ruleset
from sparring.envs.jit.parallel import compile_ahead
from sparring.server.agents import AgentTable
from sparring.server.balancing import Job
from sparring.server.fights import FightService
from sparring.server.guard import LOOPBACK
from sparring.server.lifecycle import Lifecycle
from sparring.server.requests import AdviceRequest, BalanceRequest, MoveRequest, StepRequest
from sparring.server.states import sample_encounters

BACKLOG = 2048
SHUTDOWN_SECONDS = 3
LOADING = "Loading the rules and the opponents."
COMPILING = "Compiling the rules and the opponents for this machine. They are kept, so the next start is quick."


def bound_socket(port: int) -> socket.socket:
    """Port 0 is any free one."""
    sock = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    sock.setsockopt(socket.SOL_SOCKET, getattr(socket, "SO_EXCLUSIVEADDRUSE", socket.SO_REUSEADDR), 1)
    try:
        sock.bind((LOOPBACK, port))
        sock.listen(BACKLOG)
    except OSError as error:
        sock.close()
        raise SparringError(f"Port {port} cannot be used: {error.strerror}. Choose another with --port.") from None
    return sock


def _compile(agents: AgentTable, lifecycle: Lifecycle) -> None:
    def progress(done: float) -> None:
        if lifecycle.waiting_for != COMPILING:
            print(COMPILING, file=sys.stderr, flush=True)
        lifecycle.waiting_for, lifecycle.done = COMPILING, done

    rulesets = map(get_ruleset, RULESETS)
    compile_ahead((kernel for each in rulesets for kernel in kernels_for(each, agents.listings, True, True)), progress)


def _warm_up(agents: AgentTable) -> None:
    """Run the kernels that requests reach, and have every agent answer in each of its rulesets."""
    service = FightService(agents)
    for name, encounter in sample_encounters().items():
        start = service.step(StepRequest(state=name, seed=0, playouts=1, explain=[0, 1]))
        state = start["state"]
        service.step(StepRequest(state=state, move=start["moves"][0].id))
        if encounter.ruleset.name in registered("balance"):
            Job(service, BalanceRequest(state=name, fights=FEWEST_FIGHTS)).run()
        for listing in agents.listings.values():
            if encounter.ruleset.name in listing.rulesets and listing.name not in agents.users:
                service.move(MoveRequest(state=state, agent=listing.name))
                if listing.advises:
                    service.advice(AdviceRequest(state=state, agent=listing.name))


class _Server(uvicorn.Server):
    failure: BaseException | None = None

    def __init__(self, app: FastAPI, agents: AgentTable) -> None:
        quiet: dict[str, Any] = {
            "log_level": "warning",
            "access_log": False,
            "proxy_headers": False,
            "server_header": False,
        }
        super().__init__(uvicorn.Config(app, ws="none", timeout_graceful_shutdown=SHUTDOWN_SECONDS, **quiet))
        self.app, self.agents, self.lifecycle = app, agents, app.state.lifecycle
        self.lifecycle.waiting_for = LOADING

    def get_ready(self) -> None:
        try:
            _compile(self.agents, self.lifecycle)
            _warm_up(self.agents)
            self.app.openapi()
        except Exception as error:
            self.failure, self.should_exit = error, True
        else:
            gc.freeze()  # Or each full collection would walk the compiler's objects, and stall a request.
            self.lifecycle.waiting_for, self.lifecycle.done = None, 1.0

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.lifecycle.closing = True
        await super().shutdown(sockets)


def run(app: FastAPI, agents: AgentTable, sock: socket.socket, announce: Callable[[str], None]) -> None:
    """Serve until interrupted."""
    server = _Server(app, agents)
    server.config.load()
    announce(f"http://{LOOPBACK}:{sock.getsockname()[1]}")
    threading.Thread(target=server.get_ready, daemon=True).start()
    server.run([sock])
    if server.failure:
        raise server.failure

"""Starts the server: everything is compiled and tried before the port opens."""

import gc
import socket
from collections.abc import Callable

import uvicorn
from fastapi import FastAPI

from sparring.agents.balance.forecast import FEWEST_FIGHTS
from sparring.envs.core.errors import SparringError
from sparring.envs.core.registry import registered
from sparring.server.agents import AgentTable
from sparring.server.balancing import Job
from sparring.server.fights import FightService
from sparring.server.guard import LOOPBACK
from sparring.server.requests import AdviceRequest, BalanceRequest, MoveRequest, StepRequest
from sparring.server.states import sample_encounters

SHUTDOWN_SECONDS = 3


def bound_socket(port: int) -> socket.socket:
    """Bound but not listening, so that a port in use is reported before the slow warm-up. Port 0 is any free one."""
    sock = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    sock.setsockopt(socket.SOL_SOCKET, getattr(socket, "SO_EXCLUSIVEADDRUSE", socket.SO_REUSEADDR), 1)
    try:
        sock.bind((LOOPBACK, port))
    except OSError as error:
        sock.close()
        raise _unusable(port, error) from None
    return sock


def _unusable(port: int, error: OSError) -> SparringError:
    return SparringError(f"Port {port} cannot be used: {error.strerror}. Choose another with --port.")


def warm_up(agents: AgentTable) -> None:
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


def run(app: FastAPI, sock: socket.socket, announce: Callable[[str], None]) -> None:
    """Serve until interrupted."""
    port = sock.getsockname()[1]
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
    )
    config.load()
    gc.freeze()  # Or each full collection would walk the compiler's objects, and stall a request.
    try:
        sock.listen(config.backlog)
    except OSError as error:
        raise _unusable(port, error) from None
    announce(f"http://{LOOPBACK}:{port}")
    uvicorn.Server(config).run([sock])

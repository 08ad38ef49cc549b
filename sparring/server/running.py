"""Starts the server: everything is compiled and tried before the port opens."""

import gc
import socket
from collections.abc import Callable

import uvicorn
from fastapi import FastAPI

from sparring.envs.core.errors import SparringError
from sparring.envs.core.registry import RULESETS
from sparring.server.fights import Referee
from sparring.server.guard import LOOPBACK
from sparring.server.messages import AdviceRequest, MoveRequest, StepRequest
from sparring.server.roster import Roster

SHUTDOWN_SECONDS = 3


def bound_socket(port: int) -> socket.socket:
    """Claimed, so that a port in use is known before the wait, but not yet listening. Port 0 is any free one."""
    claimed = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    claimed.setsockopt(socket.SOL_SOCKET, getattr(socket, "SO_EXCLUSIVEADDRUSE", socket.SO_REUSEADDR), 1)
    try:
        claimed.bind((LOOPBACK, port))
    except OSError as error:
        claimed.close()
        raise _unusable(port, error) from None
    return claimed


def _unusable(port: int, error: OSError) -> SparringError:
    return SparringError(f"Port {port} cannot be used: {error.strerror}. Choose another with --port.")


def warm_up(roster: Roster) -> None:
    """Run every kernel that a request can reach, and have every agent answer in each of its rulesets."""
    referee = Referee(roster)
    for ruleset in RULESETS:
        start = referee.step(StepRequest(state=f"{ruleset}/duel", seed=0))
        state = start["state"]
        referee.step(StepRequest(state=state, move=start["moves"][0].id))
        for listing in roster.listings.values():
            if ruleset in listing.rulesets:
                referee.move(MoveRequest(state=state, agent=listing.name))
            if listing.advises:
                referee.advice(AdviceRequest(state=state, agent=listing.name))


def run(app: FastAPI, claimed: socket.socket, announce: Callable[[str], None]) -> None:
    """Serve until interrupted."""
    port = claimed.getsockname()[1]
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
        claimed.listen(config.backlog)
    except OSError as error:
        raise _unusable(port, error) from None
    announce(f"http://{LOOPBACK}:{port}")
    uvicorn.Server(config).run([claimed])

"""`sparring serve`."""

from contextlib import suppress
from typing import Annotated

import typer

from sparring.cli.options import check_installed

NEEDED = ("fastapi", "fastapi_offline", "uvicorn")


def command(
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port on 127.0.0.1. 0 takes any free one.")] = 8000,
    origins: Annotated[
        list[str] | None,
        typer.Option("--allow-origin", metavar="ORIGIN", help="Let pages from this origin call it. May be repeated."),
    ] = None,
    own_agents: Annotated[
        list[str] | None,
        typer.Option(
            "--agent", metavar="NAME=AGENT", help="Offer an .onnx policy or a FILE.py:Class as well. May be repeated."
        ),
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(min=0, max=2**62, help="Repeat a run: the same requests, in order, get the same answers."),
    ] = None,
) -> None:
    """Serve the opponents over HTTP, with a web page to play them.

    Example: sparring serve --port 8000 --allow-origin http://localhost:30000
    """
    check_installed("Serving", "serve", *NEEDED)
    from sparring.server.agents import AgentTable
    from sparring.server.app import create_app
    from sparring.server.fights import FightService
    from sparring.server.guard import checked_origin
    from sparring.server.running import bound_socket, run

    allowed = [checked_origin(origin) for origin in origins or ()]
    agents = AgentTable(own_agents or ())
    with bound_socket(port) as sock, suppress(KeyboardInterrupt):
        run(create_app(FightService(agents, seed), allowed), agents, sock, _announce)


def _announce(address: str) -> None:
    print(f"Play at {address}/ and read the HTTP docs at {address}/docs. Ctrl+C stops the server.", flush=True)

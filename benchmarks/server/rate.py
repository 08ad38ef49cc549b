"""The request rate of /v1/move, as a share of an empty POST route's on the same server.

    python -m benchmarks.server.rate

No state is sent twice: each is a decision of its own, from many fights. The empty route is an ordinary FastAPI one,
matched first and sent no body. Turns of the two alternate, and the server's CPU time is given beside the clock's,
since other work on the machine does not spoil it.
"""

import argparse
import asyncio
import random
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice
from typing import Any

import sparring
from benchmarks.server.served import Client, request, served

TARGET = 1 / 3
ENCOUNTERS = ("exalted/duel", "exalted/skirmish", "momentum/duel", "momentum/skirmish")
STRANGERS = ("exalted/random", "momentum/random")
CONNECTIONS = 8
TURNS = 5
EMPTY = b"POST /empty HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 0\r\n\r\n"


def serve_with_empty_route() -> None:
    from sparring.server.app import create_app
    from sparring.server.fights import Referee
    from sparring.server.roster import Roster
    from sparring.server.running import bound_socket, run, warm_up

    roster = Roster()
    warm_up(roster)
    app = create_app(Referee(roster))

    @app.post("/empty")
    async def empty() -> None:
        return None

    app.router.routes.insert(0, app.router.routes.pop())
    run(app, bound_socket(0), lambda address: print(address, flush=True))


def states_of(encounter: str) -> Iterator[dict[str, Any]]:
    """Every decision of fight after fight. Of a generated fight only one, so that the server has never met it."""
    player = sparring.agent("tactician", seed=0)
    for seed in count():
        battle, decisions = sparring.Battle(encounter, seed), list[sparring.Battle]()
        while battle.decision and (encounter not in STRANGERS or len(decisions) < 8):
            decisions.append(battle.copy())
            battle.play(player.choose(battle))
        yield from (decision.to_dict() for decision in decisions[-1 if encounter in STRANGERS else 0 :])


@dataclass
class Cost:
    requests: int = 0
    seconds: float = 0.0
    cpu_seconds: float = 0.0

    def add(self, port: int, server: Any, wires: list[bytes]) -> None:
        began, cpu = time.perf_counter(), sum(server.cpu_times()[:2])
        asyncio.run(_send_all(port, iter(wires)))
        self.requests += len(wires)
        self.seconds += time.perf_counter() - began
        self.cpu_seconds += sum(server.cpu_times()[:2]) - cpu


async def _send_all(port: int, wires: Iterator[bytes]) -> None:
    async def connection() -> None:
        async with Client(port) as client:
            for wire in wires:
                await client.send(wire)

    await asyncio.gather(*(connection() for _ in range(CONNECTIONS)))


def first_request_ms(port: int, agent: str) -> float:
    began = time.perf_counter()
    asyncio.run(_send_all(port, iter([request("/v1/move", {"state": "exalted/skirmish", "agent": agent})])))
    return 1000 * (time.perf_counter() - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("encounters", nargs="*", default=[*ENCOUNTERS, *STRANGERS])
    parser.add_argument("--agent", default="trained")
    parser.add_argument("--requests", type=int, default=5000, help="for each encounter")
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.serve:
        return serve_with_empty_route()
    missed = False
    with served("-m", "benchmarks.server.rate", "--serve") as (port, server):
        print(f"The first request took {first_request_ms(port, options.agent):.1f} ms.")
        print(f"{'':20}{'move/s':>8}{'empty/s':>9}{'share':>7}{'move CPU':>12}{'empty CPU':>11}{'share':>7}")
        for encounter in options.encounters:
            states = islice(states_of(encounter), options.requests)
            wires = [request("/v1/move", {"state": state, "agent": options.agent}) for state in states]
            random.Random(0).shuffle(wires)
            move, empty = Cost(), Cost()
            for turn in range(TURNS):
                empty.add(port, server, [EMPTY] * len(wires[turn::TURNS]))
                move.add(port, server, wires[turn::TURNS])
            share = empty.seconds / move.seconds
            missed |= share < TARGET and encounter not in STRANGERS
            rates = f"{move.requests / move.seconds:8,.0f}{empty.requests / empty.seconds:9,.0f}{share:7.2f}"
            costs = [1e6 * cost.cpu_seconds / cost.requests for cost in (move, empty)]
            print(f"{encounter:20}{rates}{costs[0]:9,.0f} us{costs[1]:8,.0f} us{costs[1] / costs[0]:7.2f}", flush=True)
    sys.exit(f"A share is below the target of {TARGET:.2f}." if missed else 0)


if __name__ == "__main__":
    main()

"""Many clients play whole fights at once, with `expert` mixed in, while another keeps asking for the server's health.

    python -m benchmarks.server.load

To find one fight leaking into another, a pool of seeded fights is first played alone. Under load, every answer must
be the same as it was then, byte for byte. Every other fight is one that the server has never met, with fighters' ids
that no other has, so that anything kept about a fight shows as growth in memory.
"""

import argparse
import asyncio
import json
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, cycle
from statistics import median
from typing import Any

from benchmarks.server.served import SERVE, Client, request, served

ENCOUNTERS = ("exalted/duel", "momentum/duel", "exalted/skirmish", "momentum/skirmish")
KNOWN_FIGHTS = 16
MOST_GROWTH = 0.05
"""Of the server's memory, over the second half of the run."""
SLOWEST_HEALTH_MS = 250
HEALTH_INTERVAL = 0.05

Exchange = tuple[bytes, bytes]


@dataclass
class Tally:
    requests: int = 0
    fights: int = 0
    errors: list[str] = field(default_factory=list)
    leaks: int = 0
    health_ms: list[float] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)


class Load:
    def __init__(self, port: int, agents: list[str]) -> None:
        self.port, self.agents, self.tally = port, agents, Tally()
        self.known: list[list[Exchange]] = []
        self.numbers: Iterator[int] = count(KNOWN_FIGHTS)

    async def fight(self, client: Client, number: int) -> list[Exchange]:
        """Play a new fight to its end, and return all that was said."""
        said: list[Exchange] = []

        async def ask(path: str, **body: Any) -> Any:
            said.append((wire := request(path, body), await client.send(wire)))
            self.tally.requests += 1
            return json.loads(said[-1][1])

        state = (await client.ask(f"/v1/encounters/{ENCOUNTERS[number % len(ENCOUNTERS)]}"))["state"]
        fighters = [fighter for side in state["sides"] for fighter in side["fighters"]]
        for fighter in fighters:
            fighter["id"] += f"_of_{number}"
        ids, agents = [fighter["id"] for fighter in fighters], cycle(self.agents)
        now = await ask("/v1/step", state=state, seed=number)
        while now["decision"]:
            move = (await ask("/v1/move", state=now["state"], agent=next(agents), seed=len(said)))["move"]
            self.tally.leaks += move["id"] not in [each["id"] for each in now["moves"]]
            now = await ask("/v1/step", state=now["state"], move=move["id"])
            self.tally.leaks += [fighter["id"] for fighter in now["scene"]["fighters"]] != ids
        return said

    async def repeat(self, client: Client, said: list[Exchange]) -> None:
        for wire, answer in said:
            same = await client.send(wire) == answer
            self.tally.leaks += not same
            self.tally.requests += 1

    async def play(self, first: int) -> None:
        for turn in count(first):
            try:
                async with Client(self.port) as client:
                    if turn % 2:
                        await self.fight(client, next(self.numbers))
                    else:
                        await self.repeat(client, self.known[turn // 2 % KNOWN_FIGHTS])
                self.tally.fights += 1
            except (OSError, EOFError) as error:
                self.tally.errors.append(repr(error))

    async def watch(self, server: Any, seconds: float) -> None:
        end = time.perf_counter() + seconds
        async with Client(self.port) as client:
            while (began := time.perf_counter()) < end:
                await client.ask("/v1/health")
                self.tally.health_ms.append(1000 * (time.perf_counter() - began))
                self.tally.megabytes.append(server.memory_info().rss / 1e6)
                await asyncio.sleep(HEALTH_INTERVAL)

    async def run(self, server: Any, clients: int, seconds: float) -> Tally:
        async with Client(self.port) as client:
            self.known = [await self.fight(client, number) for number in range(KNOWN_FIGHTS)]
        self.tally.requests = 0
        players = [asyncio.create_task(self.play(number)) for number in range(clients)]
        await self.watch(server, seconds)
        self.tally.errors += [repr(player.exception()) for player in players if player.done()]
        return self.tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--agents", nargs="+", default=["trained", "trained", "trained", "expert"], help="in turn")
    options = parser.parse_args()
    with served(*SERVE) as (port, server):
        tally = asyncio.run(Load(port, options.agents).run(server, options.clients, options.seconds))
    health, memory = sorted(tally.health_ms), tally.megabytes
    first, halfway, last, slow = memory[0], memory[len(memory) // 2], memory[-1], health[len(health) * 99 // 100]
    print(f"{options.clients} clients: {tally.requests:,} requests and {tally.fights:,} whole fights")
    print(f"errors: {len(tally.errors)}", *tally.errors[:3], sep="\n  ")
    print(f"answers that were not the fight's own: {tally.leaks}")
    print(f"memory: {first:.0f} MB at the start, {halfway:.0f} MB halfway, {last:.0f} MB at the end")
    print(f"health: {median(health):.0f} ms at the median, {slow:.0f} ms at 99%, {health[-1]:.0f} ms at worst")
    failed = tally.errors or tally.leaks or last > halfway * (1 + MOST_GROWTH) or slow > SLOWEST_HEALTH_MS
    sys.exit("A target is missed." if failed else 0)


if __name__ == "__main__":
    main()

"""`match`: how one agent scores against another, with a confidence interval."""

import os
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from math import isqrt

import numpy as np

from sparring.agents.arena.paired_games import play_pairs
from sparring.agents.arena.tally import Estimate, Tally
from sparring.agents.arena.workers import SerialExecutor, threads
from sparring.agents.registry import AgentSource, agent
from sparring.agents.stopping import Stop
from sparring.agents.user_agent import UserAgent
from sparring.envs.battle.agent import Agent
from sparring.envs.battle.batch import Pool
from sparring.envs.battle.battle import checked_seed
from sparring.envs.battle.sources import Source
from sparring.envs.core.errors import checked_count
from sparring.envs.jit.cores import local_cores

MAX_FIGHTS = 10**10
MAX_WORKERS = 1024


@dataclass(frozen=True)
class Match:
    """The result of a match, for its first agent. A draw scores a half."""

    agents: tuple[str, str]
    fights: int
    score: float
    interval: tuple[float, float]
    """The score's 95% interval."""
    draws: float
    """The share of the fights that nobody won."""
    sides: tuple[Estimate, Estimate]
    """The first agent's `.score` and `.interval` when it plays side 0, and when it plays side 1."""
    rounds: float
    """The mean length of a fight."""

    @classmethod
    def of(cls, names: Sequence[str], tally: Tally) -> "Match":
        sides = tally.on_side(0), tally.on_side(1)
        return cls((names[0], names[1]), 2 * tally.pairs, *tally.overall, tally.draws, sides, tally.mean_rounds)

    def __str__(self) -> str:
        score = Estimate(self.score, self.interval)
        return f"{self.agents[0]} scores {score} against {self.agents[1]} in {self.fights:,} fights"


def match(
    encounter: Source | Sequence[Source] | Pool,
    a: AgentSource,
    b: AgentSource,
    fights: int = 1000,
    seed: int | None = 0,
    *,
    workers: int | None = None,
) -> Match:
    """Play `a` against `b`. Fights come in pairs, with the same seed and the sides swapped.

    So an odd number of fights is rounded up. A generator, or a list of encounters, gives each pair
    of fights its own. `workers` is the number of threads, by default one a core: it changes no result.
    Raises AgentFault if an agent raises or picks an illegal move.
    """
    pairs, seed, workers = pairs_for(fights), checked_seed(seed), checked_workers(workers)
    pool = encounter if isinstance(encounter, Pool) else Pool(encounter)
    agents = [agent(a, seed), agent(b, seed)]
    compiled = [each.compiled(pool.ruleset) is not None for each in agents]
    named = [isinstance(source, str | os.PathLike) for source in (a, b)]
    # An object of the caller's, or a user's class, is not known to be safe on several threads.
    threadsafe = all(
        in_machine_code or (by_name and not isinstance(each, UserAgent))
        for each, in_machine_code, by_name in zip(agents, compiled, named, strict=True)
    )
    sources = [each if ready else source for each, ready, source in zip(agents, compiled, (a, b), strict=True)]
    stop = Stop()
    play = partial(play_chunk, pool, sources, seed, stop=stop)
    with threads(workers, stop) if threadsafe else nullcontext(SerialExecutor()) as executor:
        tally = sum(executor.map(play, split_pairs(0, pairs, all(compiled))), Tally())
    return Match.of([each.name for each in agents], tally)


def pairs_for(fights: object) -> int:
    return (checked_count("fights", fights, MAX_FIGHTS) + 1) // 2


def checked_workers(workers: object) -> int:
    return local_cores() if workers is None else checked_count("workers", workers, MAX_WORKERS)


def split_pairs(start: int, end: int, compiled: bool) -> Iterator[range]:
    """Split a match's pairs into chunks that grow as it goes on, so that a short match has small ones.

    The split never depends on the workers, because an agent in Python is made anew for each chunk.
    """
    fraction, most = (16, 16_384) if compiled else (2, 256)
    while start < end:
        least = isqrt(start // 2) + 1 if compiled else 8
        chunk = range(start, min(start + min(max(start // fraction, least), most), end))
        yield chunk
        start = chunk.stop


def play_chunk(
    pool: Pool,
    sources: Sequence[AgentSource],
    seed: int,
    pairs: range,
    stop: Stop | None = None,
    per_side: bool = False,
) -> Tally:
    with agents_for_chunk(pool, sources, seed, pairs) as agents:
        return play_pairs(pool, agents, seed, pairs, stop, per_side)


@contextmanager
def agents_for_chunk(pool: Pool, sources: Sequence[AgentSource], seed: int, chunk: range) -> Iterator[list[Agent]]:
    """An agent that is given by name is made anew, with a seed of the chunk's own."""
    noise = random.Random(f"{seed}:{chunk.start}")
    agents = [agent(source, noise.getrandbits(32)) for source in sources]
    users = any(isinstance(each, UserAgent) and not each.compiled(pool.ruleset) for each in agents)
    with _global_generators_seeded(noise.getrandbits(32)) if users else nullcontext():
        yield agents


@contextmanager
def _global_generators_seeded(seed: int) -> Iterator[None]:
    """So that even an agent that calls `random.choice` repeats from the seed."""
    states = random.getstate(), np.random.get_state()
    random.seed(seed)
    np.random.seed(seed)
    try:
        yield
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])

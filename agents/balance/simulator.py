"""Plays one matchup many times, on every core. A fight depends only on the seed, its stream and its number."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from sparring.agents.arena.matches import agents_for_chunk, checked_workers
from sparring.agents.arena.paired_games import play_fights
from sparring.agents.arena.tally import DRAW, LOSS, WIN, Estimate, estimate
from sparring.agents.arena.workers import SerialExecutor, Workers, threads
from sparring.agents.balance.game import game_of
from sparring.agents.registry import AgentSource, agent, is_users
from sparring.agents.stopping import Stop
from sparring.envs.battle.batch import BatchView, Pool, fight_at
from sparring.envs.core.fight import Fight
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.jit.arrays import Integers
from sparring.envs.jit.compiler import kernel
from sparring.envs.jit.records import NOBODY

CHUNK_SIZE = 50
"""The fights of one job. An agent in Python is made anew for each, so this must not depend on the workers."""


@dataclass(frozen=True)
class Matchup:
    encounter: Encounter
    side: int
    """The party's."""
    party: AgentSource
    opponent: AgentSource

    def members(self, side: int) -> range:
        split = len(self.encounter.spec.sides[0].fighters)
        return range(split, len(self.encounter.ids)) if side else range(split)

    @property
    def foes(self) -> range:
        return self.members(1 - self.side)


@dataclass(frozen=True, eq=False)
class Outcomes:
    """An entry for each fight."""

    results: Integers
    """The party's: LOSS, DRAW or WIN."""
    rounds: Integers
    fallen: Integers
    """The FighterSet of those who went down."""
    decisions: int

    @classmethod
    def joined(cls, parts: Sequence["Outcomes"]) -> "Outcomes":
        columns = (np.concatenate([getattr(part, name) for part in parts]) for name in ("results", "rounds", "fallen"))
        return cls(next(columns), next(columns), next(columns), sum(part.decisions for part in parts))

    def __len__(self) -> int:
        return len(self.results)

    @property
    def wins(self) -> Estimate:
        return chance(self.results == WIN)


def chance(happened: NDArray[np.bool_]) -> Estimate:
    return estimate(np.bincount(happened, minlength=2), np.array([0.0, 1.0]))


def chunks_of(fights: range, size: int = CHUNK_SIZE) -> Iterator[range]:
    return (fights[start : start + size] for start in range(0, len(fights), size))


@kernel
def ask_rows(question: Callable[[Fight], int], batch: BatchView, answers: Integers) -> None:
    for row in range(len(answers)):
        answers[row] = question(fight_at(batch, row))


@dataclass(frozen=True)
class Simulator:
    """A stream's name seeds its dice, so what is found on one stream can be checked on another."""

    seed: int
    executor: Workers
    stop: Stop
    on_progress: Callable[[str, int, int], None]
    """`(stream, fights played, fights wanted)`."""

    def play(self, matchup: Matchup, stream: str, fights: range) -> Outcomes:
        matchup = _ready(matchup)
        return Outcomes.joined(self.play_each(((matchup, chunk) for chunk in chunks_of(fights)), stream, fights))

    def play_each(self, jobs: Iterable[tuple[Matchup, range]], stream: str, fights: range) -> list[Outcomes]:
        """Play the chunks of some fights, each with its own agents."""
        seed = random.Random(f"{self.seed}:{stream}").getrandbits(62)
        parts, played = [], fights.start
        for part in self.executor.map(partial(_play_chunk, seed, self.stop), jobs):
            parts.append(part)
            played += len(part)
            self.on_progress(stream, played, fights.stop)
        return parts


@contextmanager
def simulator_for(
    agents: Sequence[str],
    seed: int,
    workers: int | None = None,
    on_progress: Callable[[str, int, int], None] = lambda *_: None,
    stop: Stop | None = None,
) -> Iterator[Simulator]:
    count, stop = checked_workers(workers), stop or Stop()
    if any(map(is_users, agents)):  # A user's class is not known to be safe on several threads.
        yield Simulator(seed, SerialExecutor(), stop, on_progress)
    else:
        with threads(count, stop) as executor:
            yield Simulator(seed, executor, stop, on_progress)


def prepared(source: AgentSource, encounter: Encounter) -> AgentSource:
    """A compiled agent keeps no state, so one will do for every chunk. Any other stays a name."""
    made = agent(source, 0)
    return made if made.compiled(encounter.ruleset) else source


def _ready(matchup: Matchup) -> Matchup:
    encounter = matchup.encounter
    return Matchup(encounter, matchup.side, prepared(matchup.party, encounter), prepared(matchup.opponent, encounter))


def _play_chunk(seed: int, stop: Stop, job: tuple[Matchup, range]) -> Outcomes:
    matchup, fights = job
    pool = Pool(matchup.encounter)
    sources = [matchup.opponent, matchup.party] if matchup.side else [matchup.party, matchup.opponent]
    with agents_for_chunk(pool, sources, seed, fights) as agents:
        batch, decisions = play_fights(pool, agents, seed, fights, stop)
    fallen, ended = np.empty(len(fights), np.int64), batch.headers
    ask_rows(game_of(pool.ruleset).fallen, batch.view, fallen)
    results = np.select([ended["winner"] == NOBODY, ended["winner"] == matchup.side], [DRAW, WIN], LOSS)
    return Outcomes(results, np.minimum(ended["round"], ended["max_rounds"]).astype(np.int64), fallen, decisions)

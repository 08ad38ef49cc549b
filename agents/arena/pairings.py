"""One match of an arena: how far it has come, and how a worker plays a chunk of it."""

import hashlib
import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from sparring.agents.arena.ablation import handicapped
from sparring.agents.arena.bundles import AgentBundle
from sparring.agents.arena.matches import play_chunk
from sparring.agents.arena.tally import Tally
from sparring.agents.stopping import Stop
from sparring.agents.user_agent import AgentFault
from sparring.envs.battle.batch import Pool
from sparring.envs.battle.sources import is_generator, load_encounter
from sparring.envs.core.errors import SparringError
from sparring.envs.core.registry import registered
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.jit.sources import source_digest


class MatchKey(NamedTuple):
    """The encounter and the two agents of a match, by their numbers. A verb may be banned to the first agent."""

    encounter: int
    first: int
    second: int
    ban: str | None = None

    def seed(self, arena_seed: int, ladder: int = 0) -> int:
        """Each match has dice of its own, since the ratings' intervals take matches as independent.

        But all who climb a ladder meet the same dice, wherever they stand in the list of agents.
        """
        key = self._replace(first=min(self.first, ladder)) if ladder else self
        return int.from_bytes(hashlib.sha256(json.dumps([arena_seed, *key]).encode()).digest()[:6])


class AgentError(NamedTuple):
    """An AgentFault as plain data. `offender` is 0 for the match's first agent, and 1 for its second."""

    offender: int
    problem: str
    state: dict[str, Any]


@dataclass
class Pairing:
    """`tally` holds the match's first pairs, with no gaps. At `goal` pairs, its precision is checked."""

    key: MatchKey
    goal: int
    tally: Tally = field(default_factory=Tally)
    error: AgentError | None = None

    @property
    def pending(self) -> bool:
        return self.error is None and self.tally.pairs < self.goal

    def aim_for(self, precision: float, most: int) -> None:
        """Once the goal is reached, set the next, if the interval is still too wide."""
        if self.pending or self.error:
            return
        score, (low, high) = self.tally.overall
        excess = max(score - low, high - score) / precision
        if excess > 1:
            self.goal = min(math.ceil(self.goal * min(max(excess**2, 1.02), 2)), most)


class Job(NamedTuple):
    key: MatchKey
    pairs: range


@dataclass(frozen=True)
class WorkerContext:
    """All that a worker needs, on any machine."""

    encounters: Sequence[str]
    """Each as `portable` gives it."""
    bundles: Sequence[AgentBundle]
    seed: int
    engines: Sequence[str]
    """The `engine_digest` for each encounter."""
    ladder: int = 0

    def play(self, job: Job, stop: Stop | None = None) -> tuple[MatchKey, Tally | AgentError]:
        key = job.key
        pool = pool_for(self.encounters[key.encounter], key.ban)
        if self.engines[key.encounter] != engine_digest(pool.ruleset):
            raise SparringError("A worker has another version of Sparring. Install the same one on every node.")
        sources = [self.bundles[number].unpacked() for number in (key.first, key.second)]
        try:
            seed = key.seed(self.seed, self.ladder)
            return key, play_chunk(pool, sources, seed, job.pairs, stop, per_side=bool(key.ban))
        except AgentFault as fault:
            return key, AgentError(fault.seat, fault.problem, fault.state)


def portable(source: str | Encounter) -> str:
    """An encounter as text that needs no file: a generator's name, or JSON with its catalogs written out."""
    return str(source) if is_generator(source) else load_encounter(source).spec.model_dump_json(exclude_unset=True)


@lru_cache(maxsize=8)
def pool_for(encounter: str, ban: str | None) -> Pool:
    if ban:
        return handicapped(pool_for(encounter, None), ban)
    return Pool(encounter if is_generator(encounter) else json.loads(encounter))


@cache
def engine_digest(ruleset: Ruleset) -> str:
    """A digest of all that can change a fight: the rules, the agents, and what ships with them."""
    digest = hashlib.sha256(source_digest(registered("rulesets")[ruleset.name].module).encode())
    for package, pattern in (("envs", "*.py"), ("agents", "*.py"), ("configs", "catalogs/*"), ("models", "*.onnx")):
        for path in sorted(Path(str(files(f"sparring.{package}"))).rglob(pattern)):
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()

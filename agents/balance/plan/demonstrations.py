"""Records what the opponent chooses, and in what situations."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sparring.agents.balance.game import game_of
from sparring.agents.balance.plan.situations import Sense, Situation, describe
from sparring.agents.balance.simulator import Matchup, Simulator, chunks_of, prepared
from sparring.agents.batched import BatchedAgent
from sparring.agents.registry import agent
from sparring.envs.battle.agent import Agent
from sparring.envs.battle.batch import Batch, BatchView, fight_at
from sparring.envs.battle.battle import Battle
from sparring.envs.battle.moves import Move
from sparring.envs.core.action_space import fighter_in
from sparring.envs.jit.arrays import Integers
from sparring.envs.jit.compiler import kernel
from sparring.envs.jit.interpreter import Ptr
from sparring.envs.jit.memory import records_in
from sparring.envs.jit.records import FighterIndex, Int8, Int64, dtype_of

MAX_DECISIONS = 400
"""The most decisions that are recorded from one fight, so that an endless fight cannot fill the memory."""


class Demonstration(Situation):
    fight: Int64
    round: int
    verb: Int8
    target: FighterIndex


Demonstrations: TypeAlias = NDArray[Any]


@kernel
def describe_rows(batch: BatchView, rows: Integers, actions: Integers, sense: Sense, out: Ptr[Demonstration]) -> None:
    pool = batch.pool
    for position in range(len(rows)):
        fight, seen = fight_at(batch, rows[position]), out[position]
        describe(fight, sense, seen)
        seen.round, seen.verb = fight.round, actions[position] // pool.slots
        seen.target = fighter_in(fight, fight.decider, actions[position] % pool.slots)


class _Recorder(Agent):
    """Asks the opponent at each decision of one chunk. A student, if there is one, makes the moves."""

    def __init__(self, opponent: Agent, student: Agent | None, chunk: range, seed: int) -> None:
        self.name, self.opponent, self.student, self.chunk = opponent.name, opponent, student, chunk
        self.noise = np.random.default_rng([seed, chunk.start])
        self.demonstrations: list[Demonstrations] = []
        self.batched: dict[Agent, BatchedAgent] = {}

    def choose(self, battle: Battle) -> Move:
        return (self.student or self.opponent).choose(battle)

    def act(self, batch: Batch, rows: Integers) -> Integers:
        actions, pool = self._ask(self.opponent, batch, rows), batch.pool
        if len(self.demonstrations) < MAX_DECISIONS and ((actions >= 0) & (actions < pool.action_count)).all():
            seen = np.zeros(len(rows), dtype_of(Demonstration))
            describe_rows(batch.view, rows, actions, game_of(pool.ruleset).sense, records_in(seen, Demonstration))
            seen["fight"] = self.chunk.start + rows
            self.demonstrations.append(seen)
        return self._ask(self.student, batch, rows) if self.student else actions

    def _ask(self, whom: Agent, batch: Batch, rows: Integers) -> Integers:
        if whom not in self.batched:
            self.batched[whom] = BatchedAgent(whom, batch.pool.ruleset)
        agent = self.batched[whom]
        return agent.act(batch, rows, int(self.noise.integers(2**62)) if agent.player else 0)


def demonstrate(
    simulator: Simulator, matchup: Matchup, stream: str, fights: int, student: Agent | None = None
) -> Demonstrations:
    """The opponent's choices: in its own fights, or in the situations that a student gets into."""
    party, opponent = (prepared(source, matchup.encounter) for source in (matchup.party, matchup.opponent))
    recorders = [
        _Recorder(agent(opponent, chunk.start), student, chunk, simulator.seed) for chunk in chunks_of(range(fights))
    ]
    jobs = ((replace(matchup, party=party, opponent=recorder), recorder.chunk) for recorder in recorders)
    simulator.play_each(jobs, stream, range(fights))
    return joined([part for recorder in recorders for part in recorder.demonstrations])


def joined(parts: Sequence[Demonstrations]) -> Demonstrations:
    """As raw bytes, which NumPy copies many times faster than records."""
    raw = [np.zeros(0, np.uint8), *(part.view(np.uint8) for part in parts)]
    return np.concatenate(raw).view(dtype_of(Demonstration))


def by_fighters(seen: Demonstrations, fighters: Sequence[int]) -> Demonstrations:
    return seen[np.isin(seen["decider"], fighters)]

"""Writes down what the opponent chooses, and in what situations."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sparring.agents.balance.game import game_of
from sparring.agents.balance.plan.situations import Sense, Situation, describe
from sparring.agents.balance.trials import Matchup, Referee, prepared, shares_of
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

MOST_A_FIGHT = 400
"""The decisions that are written down, so that an endless fight cannot fill the memory."""


class Sighting(Situation):
    fight: Int64
    round: int
    verb: Int8
    target: FighterIndex


Sightings: TypeAlias = NDArray[Any]


@kernel
def describe_rows(batch: BatchView, rows: Integers, actions: Integers, sense: Sense, out: Ptr[Sighting]) -> None:
    pool = batch.pool
    for position in range(len(rows)):
        fight, seen = fight_at(batch, rows[position]), out[position]
        describe(fight, sense, seen)
        seen.round, seen.verb = fight.round, actions[position] // pool.slots
        seen.target = fighter_in(fight, fight.decider, actions[position] % pool.slots)


class _Watcher(Agent):
    """Asks the opponent at each decision of one share. An understudy, if there is one, makes the moves."""

    def __init__(self, opponent: Agent, understudy: Agent | None, share: range, seed: int) -> None:
        self.name, self.opponent, self.understudy, self.share = opponent.name, opponent, understudy, share
        self.noise = np.random.default_rng([seed, share.start])
        self.sightings: list[Sightings] = []
        self.batched: dict[Agent, BatchedAgent] = {}

    def choose(self, battle: Battle) -> Move:
        return (self.understudy or self.opponent).choose(battle)

    def act(self, batch: Batch, rows: Integers) -> Integers:
        actions, pool = self._ask(self.opponent, batch, rows), batch.pool
        if len(self.sightings) < MOST_A_FIGHT and ((actions >= 0) & (actions < pool.action_count)).all():
            seen = np.zeros(len(rows), dtype_of(Sighting))
            describe_rows(batch.view, rows, actions, game_of(pool.ruleset).sense, records_in(seen, Sighting))
            seen["fight"] = self.share.start + rows
            self.sightings.append(seen)
        return self._ask(self.understudy, batch, rows) if self.understudy else actions

    def _ask(self, whom: Agent, batch: Batch, rows: Integers) -> Integers:
        if whom not in self.batched:
            self.batched[whom] = BatchedAgent(whom, batch.pool.ruleset)
        agent = self.batched[whom]
        return agent.act(batch, rows, int(self.noise.integers(2**62)) if agent.player else 0)


def watch(referee: Referee, matchup: Matchup, stream: str, fights: int, understudy: Agent | None = None) -> Sightings:
    """The opponent's choices: in its own fights, or in the situations that an understudy gets into."""
    party, opponent = (prepared(source, matchup.encounter) for source in (matchup.party, matchup.opponent))
    watchers = [
        _Watcher(agent(opponent, share.start), understudy, share, referee.seed) for share in shares_of(range(fights))
    ]
    jobs = ((replace(matchup, party=party, opponent=watcher), watcher.share) for watcher in watchers)
    referee.play_each(jobs, stream, range(fights))
    return joined([part for watcher in watchers for part in watcher.sightings])


def joined(parts: Sequence[Sightings]) -> Sightings:
    """As raw bytes, which NumPy copies many times faster than records."""
    raw = [np.zeros(0, np.uint8), *(part.view(np.uint8) for part in parts)]
    return np.concatenate(raw).view(dtype_of(Sighting))


def by_fighters(seen: Sightings, fighters: Sequence[int]) -> Sightings:
    return seen[np.isin(seen["decider"], fighters)]

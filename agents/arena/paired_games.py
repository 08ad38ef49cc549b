"""Plays pairs of fights: the same dice twice, with the agents' sides swapped.

A pair's dice, and the noise that its compiled agents draw on, come from the match's seed and the
pair's number alone. So a pair goes the same way whoever plays it, and with whichever others.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated

import numpy as np

from sparring.agents.arena.tally import DECISION_KINDS, DRAW, LOSS, RESULTS, WIN, Tally
from sparring.agents.batched import BatchedAgent
from sparring.agents.stopping import Signal, Stop, Stopped
from sparring.agents.user_agent import AgentFault
from sparring.envs.battle.agent import Agent, Player, pick_move
from sparring.envs.battle.batch import Batch, BatchView, Pool, fight_at, load_start
from sparring.envs.core.action_mask import is_legal
from sparring.envs.core.action_space import ILLEGAL, legal_move
from sparring.envs.core.chance import advance, scramble
from sparring.envs.core.fight import MOVE_STRIDE, SETTLE, Fight, side_of
from sparring.envs.core.vocabulary import MAX_VERBS
from sparring.envs.jit.arrays import Integers
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.interpreter import Ptr
from sparring.envs.jit.memory import new, pointer
from sparring.envs.jit.records import NOBODY, Int64, Record, Ref

OVER = -1
STOPPED = -2
"""Returned in place of the number of the agent that is to move."""


class Contestant(Record):
    player: Ref[Player | None]  # None if Python plays it.


class MatchState(Record):
    """Agent 0 takes side 0 in even fights, and side 1 in odd ones."""

    batch: Ref[BatchView]
    seed: Int64
    swaps: Int64  # 1; or 0 if agent 0 keeps side 0, and every fight has dice of its own.
    versions: Int64  # 2 if the pool holds each encounter once for each side of agent 0; otherwise 1.
    contestants: Annotated[list[Contestant], 2]
    stop: Ref[Signal]
    outcomes: Ptr[Int64]  # A Tally's arrays.
    rounds: Ptr[Int64]
    uses: Ptr[Int64]


@rule
def pair_seed(seed: int, pair: int) -> int:
    return scramble(advance(scramble(advance(seed)) ^ pair))


@rule
def _begin(match: MatchState, row: int, number: int) -> int:
    """Start a match's fight in a row. Returns a seed for the agents' noise, which is independent of the dice."""
    pool, fight, seed = match.batch.pool, fight_at(match.batch, row), pair_seed(match.seed, number >> match.swaps)
    chosen = scramble(~seed) % (pool.start_count // match.versions) * match.versions + number % match.versions
    match.batch.chosen[row] = chosen
    load_start(pool, fight, chosen, seed)
    pool.play(fight, SETTLE)
    return scramble(advance(~seed))


@rule
def _play(match: MatchState, fight: Fight, agent: int, move: int) -> None:
    match.uses[(agent * DECISION_KINDS + fight.decision_kind) * MAX_VERBS + move // MOVE_STRIDE] += 1
    match.batch.pool.play(fight, move)


@rule
def _play_on(match: MatchState, fight: Fight, number: int, noise: int) -> tuple[int, int]:
    """Play compiled agents' moves. Returns who is to move, and the noise. A compiled one picked an illegal move."""
    while not fight.over:
        agent = side_of(fight, fight.decider) ^ (number & match.swaps)
        player = match.contestants[agent].player
        if not player:
            return STOPPED if match.stop.raised else agent, noise
        noise = advance(noise)
        move = pick_move(player, fight, scramble(noise))
        if match.stop.raised:  # After the pick, since a search that was cut short must not count.
            return STOPPED, noise
        if not is_legal(fight, move):
            return agent, noise
        _play(match, fight, agent, move)
    return OVER, noise


@rule
def _conclude(match: MatchState, fight: Fight, number: int) -> int:
    """Count a finished fight's length, and return its result for agent 0."""
    match.rounds[min(fight.round, fight.max_rounds)] += 1
    if fight.winner == NOBODY:
        return DRAW
    return WIN if fight.winner == number & 1 else LOSS


@kernel
def play_whole_pairs(match: MatchState, start: int, end: int) -> int:
    """Play two compiled agents, one fight at a time. Returns OVER, STOPPED, or the faulty agent."""
    fight = match.batch.first
    for pair in range(start, end):
        outcome = 0
        for number in range(2 * pair, 2 * pair + 2):
            to_move, _ = _play_on(match, fight, number, _begin(match, 0, number))
            if to_move != OVER:
                return to_move
            outcome = outcome * RESULTS + _conclude(match, fight, number)
        match.outcomes[outcome] += 1
    return OVER


@kernel
def begin_rows(match: MatchState, start: int, noise: Integers, to_move: Integers) -> None:
    for row in range(len(to_move)):
        to_move[row], noise[row] = _play_on(match, fight_at(match.batch, row), row, _begin(match, row, start + row))


@kernel
def answer_rows(match: MatchState, rows: Integers, actions: Integers, noise: Integers, to_move: Integers) -> int:
    """Play an action in each row, and play on. Returns the position of an illegal one, or -1."""
    for position in range(len(rows)):
        row = rows[position]
        fight = fight_at(match.batch, row)
        move = legal_move(fight, actions[position], match.batch.pool.slots)
        if move == ILLEGAL:
            return position
        _play(match, fight, to_move[row], move)
        to_move[row], noise[row] = _play_on(match, fight, row, advance(noise[row]))
    return -1


@kernel
def conclude_rows(match: MatchState, pairs: int) -> None:
    for pair in range(pairs):
        first, second = fight_at(match.batch, 2 * pair), fight_at(match.batch, 2 * pair + 1)
        match.outcomes[_conclude(match, first, 0) * RESULTS + _conclude(match, second, 1)] += 1


def play_pairs(
    pool: Pool, agents: Sequence[Agent], seed: int, pairs: range, stop: Stop | None = None, per_side: bool = False
) -> Tally:
    """Play some of a match's pairs on this thread. A `per_side` pool has an encounter for each fight of a pair."""
    stop = stop or Stop()
    tally, batched = Tally(), _at_work(agents, pool, stop)
    compiled = all(each.player for each in batched)
    batch = Batch(pool, 1 if compiled else 2 * len(pairs))
    match = _match_state(batch, batched, seed, stop, tally)
    match.swaps, match.versions = 1, 2 if per_side else 1
    if not compiled:
        _play_in_lockstep(batch, match, batched, 2 * pairs.start)
        conclude_rows(match, len(pairs))
    elif (to_move := play_whole_pairs(match, pairs.start, pairs.stop)) == STOPPED:
        raise Stopped
    elif to_move != OVER:
        with _blamed_on(to_move):
            raise batched[to_move].fault("picked an illegal move.", batch, 0)
    return tally


def play_fights(pool: Pool, agents: Sequence[Agent], seed: int, fights: range, stop: Stop) -> tuple[Batch, int]:
    """Play single fights, with an agent for each side. Returns them as they ended, and the number of decisions."""
    tally, batch, batched = Tally(), Batch(pool, len(fights)), _at_work(agents, pool, stop)
    _play_in_lockstep(batch, _match_state(batch, batched, seed, stop, tally), batched, fights.start)
    return batch, int(tally.uses.sum())


def _at_work(agents: Sequence[Agent], pool: Pool, stop: Stop) -> list[BatchedAgent]:
    return stop.run(lambda: [BatchedAgent(agent, pool.ruleset) for agent in agents])


def _match_state(batch: Batch, agents: Sequence[BatchedAgent], seed: int, stop: Stop, tally: Tally) -> MatchState:
    match = new(MatchState, batch=batch.view, seed=seed, stop=stop.signal, versions=1)
    match.outcomes, match.rounds, match.uses = pointer(tally.outcomes), pointer(tally.rounds), pointer(tally.uses)
    for number, agent in enumerate(agents):
        match.contestants[number].player = agent.player
    return match


def _play_in_lockstep(batch: Batch, match: MatchState, agents: Sequence[BatchedAgent], first_fight: int) -> None:
    """Play all the fights in lockstep, so that an agent in Python is asked for many moves in one call."""
    noise, to_move = np.empty((2, len(batch.chosen)), np.int64)
    begin_rows(match, first_fight, noise, to_move)
    while (to_move != OVER).any():
        if (to_move == STOPPED).any():
            raise Stopped
        for number, agent in enumerate(agents):
            rows = np.flatnonzero(to_move == number)
            if len(rows) == 0:
                continue
            with _blamed_on(number):
                if agent.player:
                    raise agent.fault("picked an illegal move.", batch, rows[0])
                actions = agent.act(batch, rows)
                if (position := answer_rows(match, rows, actions, noise, to_move)) >= 0:
                    raise agent.fault(f"picked an illegal action, {actions[position]}.", batch, rows[position])


@contextmanager
def _blamed_on(agent: int) -> Iterator[None]:
    try:
        yield
    except AgentFault as fault:
        fault.seat = agent
        raise

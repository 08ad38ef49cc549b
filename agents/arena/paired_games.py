"""Plays pairs of fights: the same dice twice, with the agents' sides swapped.

A pair's dice, and the noise that its compiled agents draw on, come from the match's seed and the
pair's number alone. So a pair goes the same way whoever plays it, and with whichever others.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated

import numpy as np

from sparring.agents.arena.tally import DECISION_KINDS, DRAW, LOSS, RESULTS, WIN, Tally
from sparring.agents.user_agent import MISHAPS, AgentFault, summarise
from sparring.envs.battle.agent import Agent, Player
from sparring.envs.battle.batch import Batch, Layout, Pool, begin_encounter
from sparring.envs.core.action_mask import legal_targets
from sparring.envs.core.action_space import ILLEGAL, legal_move
from sparring.envs.core.chance import advance, scramble
from sparring.envs.core.errors import InvalidFile
from sparring.envs.core.fight import MOVE_STRIDE, Fight, has, side_of
from sparring.envs.core.vocabulary import MAX_VERBS
from sparring.envs.jit.compiler import Integers, kernel, rule
from sparring.envs.jit.memory import RecordBuffer, at, call
from sparring.envs.jit.records import NOBODY, Int64, Record

IN_PYTHON = 0
OVER = -1
STOPPED = -2
"""In place of an agent's number: who owes a fight's next move."""


class Table(Record):
    """What the kernels know of a match. Agent 0 takes side 0 in even fights, and side 1 in odd ones."""

    layout: Int64
    seed: Int64
    swaps: Int64  # 1; or 0 if agent 0 keeps side 0, and every fight has dice of its own.
    versions: Int64  # 2 if the pool holds each encounter once for each side of agent 0; otherwise 1.
    picks: Annotated[list[Int64], 2]  # A Player's, or IN_PYTHON.
    contexts: Annotated[list[Int64], 2]
    stop: Int64  # The address of a Signal.
    outcomes: Int64  # The addresses of a Tally's arrays.
    rounds: Int64
    uses: Int64


class Signal(Record):
    raised: bool


class Count(Record):
    value: Int64


class Stop:
    """Call it from any thread, and the pairs that were given it end with Stopped at their next move."""

    def __init__(self) -> None:
        self.signal = RecordBuffer(Signal)

    def __call__(self) -> None:
        self.signal.fields["raised"] = True


class Stopped(Exception):
    pass


@rule
def _count(array: int, index: int) -> None:
    at(Count, array + 8 * index).value += 1


@rule
def pair_seed(seed: int, pair: int) -> int:
    return scramble(advance(scramble(advance(seed)) ^ pair))


@rule
def _begin(table: Table, address: int, number: int) -> tuple[int, int]:
    """Start a match's fight. Returns its encounter, and a state for noise that is no guide to its dice."""
    layout, seed = at(Layout, table.layout), pair_seed(table.seed, number >> table.swaps)
    chosen = scramble(~seed) % (layout.start_count // table.versions) * table.versions + number % table.versions
    begin_encounter(layout, address, chosen, seed)
    return chosen, scramble(advance(~seed))


@rule
def _play(table: Table, address: int, agent: int, move: int) -> None:
    _count(table.uses, (agent * DECISION_KINDS + at(Fight, address).decision_kind) * MAX_VERBS + move // MOVE_STRIDE)
    call(at(Layout, table.layout).play, address, move, 0)


@rule
def _play_on(table: Table, address: int, number: int, noise: int) -> tuple[int, int]:
    """Play compiled agents' moves. Returns who owes the next, and the noise. A compiled one has erred."""
    fight = at(Fight, address)
    while not fight.over:
        if at(Signal, table.stop).raised:
            return STOPPED, noise
        agent = side_of(fight, fight.decider) ^ (number & table.swaps)
        if table.picks[agent] == IN_PYTHON:
            return agent, noise
        noise = advance(noise)
        move = call(table.picks[agent], address, table.contexts[agent], scramble(noise))
        verb = move // MOVE_STRIDE
        if not (0 <= verb < MAX_VERBS and has(legal_targets(fight, verb), move % MOVE_STRIDE)):
            return agent, noise
        _play(table, address, agent, move)
    return OVER, noise


@rule
def _conclude(table: Table, fight: Fight, number: int) -> int:
    """Count a finished fight's length, and return its result for agent 0."""
    _count(table.rounds, min(fight.round, fight.max_rounds))
    if fight.winner == NOBODY:
        return DRAW
    return WIN if fight.winner == number & 1 else LOSS


@kernel
def play_whole_pairs(table_at: int, address: int, start: int, end: int, chosen: Integers) -> int:
    """Two compiled agents, one fight after another at one address. Returns OVER, STOPPED, or who erred."""
    table = at(Table, table_at)
    for pair in range(start, end):
        outcome = 0
        for number in range(2 * pair, 2 * pair + 2):
            chosen[0], noise = _begin(table, address, number)
            owing, _ = _play_on(table, address, number, noise)
            if owing != OVER:
                return owing
            outcome = outcome * RESULTS + _conclude(table, at(Fight, address), number)
        _count(table.outcomes, outcome)
    return OVER


@kernel
def begin_rows(table_at: int, fights: int, start: int, chosen: Integers, noise: Integers, owing: Integers) -> None:
    table = at(Table, table_at)
    for row in range(len(chosen)):
        address = fights + row * at(Layout, table.layout).stride
        chosen[row], first_noise = _begin(table, address, start + row)
        owing[row], noise[row] = _play_on(table, address, row, first_noise)


@kernel
def answer_rows(table_at: int, fights: int, rows: Integers, actions: Integers, noise: Integers, owing: Integers) -> int:
    """Play an action in each row, and play on. Returns the position of an illegal one, or -1."""
    table = at(Table, table_at)
    layout = at(Layout, table.layout)
    for position in range(len(rows)):
        row, action = rows[position], actions[position]
        address = fights + row * layout.stride
        in_range = 0 <= action < layout.verb_count * layout.slots
        move = legal_move(at(Fight, address), action, layout.slots) if in_range else ILLEGAL
        if move == ILLEGAL:
            return position
        _play(table, address, owing[row], move)
        owing[row], noise[row] = _play_on(table, address, row, advance(noise[row]))
    return -1


@kernel
def conclude_rows(table_at: int, fights: int, pairs: int) -> None:
    table = at(Table, table_at)
    stride = at(Layout, table.layout).stride
    for pair in range(pairs):
        first, second = at(Fight, fights + 2 * pair * stride), at(Fight, fights + (2 * pair + 1) * stride)
        _count(table.outcomes, _conclude(table, first, 0) * RESULTS + _conclude(table, second, 1))


def play_pairs(
    pool: Pool, agents: Sequence[Agent], seed: int, pairs: range, stop: Stop | None = None, sided: bool = False
) -> Tally:
    """Play some of a match's pairs on this thread. A `sided` pool holds an encounter for each fight of a pair."""
    tally, stop = Tally(), stop or Stop()
    players = [agent.compiled(pool.ruleset) for agent in agents]
    table = _table(pool, players, seed, stop, tally)
    table.fields["swaps"], table.fields["versions"] = 1, 2 if sided else 1
    if all(players):
        _play_compiled(Batch(pool, 1), table, agents, pairs)
    else:
        batch = Batch(pool, 2 * len(pairs))
        _play_in_step(batch, table, agents, players, 2 * pairs.start)
        conclude_rows(table.address, batch.address, len(pairs))
    return tally


def play_fights(pool: Pool, agents: Sequence[Agent], seed: int, fights: range, stop: Stop) -> tuple[Batch, int]:
    """Play single fights, with an agent for each side. Returns them as they ended, and the number of decisions."""
    tally, batch = Tally(), Batch(pool, len(fights))
    players = [agent.compiled(pool.ruleset) for agent in agents]
    _play_in_step(batch, _table(pool, players, seed, stop, tally), agents, players, fights.start)
    return batch, int(tally.uses.sum())


def _table(pool: Pool, players: Sequence[Player | None], seed: int, stop: Stop, tally: Tally) -> RecordBuffer:
    table = RecordBuffer(Table)
    fields = table.fields
    fields["layout"], fields["seed"], fields["stop"] = pool.layout.address, seed, stop.signal.address
    fields["versions"] = 1
    fields["picks"] = [player.pick if player else IN_PYTHON for player in players]
    fields["contexts"] = [player.context if player else 0 for player in players]
    for name in ("outcomes", "rounds", "uses"):
        fields[name] = getattr(tally, name).ctypes.data
    return table


def _play_compiled(batch: Batch, table: RecordBuffer, agents: Sequence[Agent], pairs: range) -> None:
    owing = play_whole_pairs(table.address, batch.address, pairs.start, pairs.stop, batch.chosen)
    if owing == STOPPED:
        raise Stopped
    if owing != OVER:
        with _blamed_on(owing):
            raise _fault(agents[owing], "picked an illegal move.", batch, 0)


def _play_in_step(
    batch: Batch, table: RecordBuffer, agents: Sequence[Agent], players: Sequence[Player | None], first_fight: int
) -> None:
    """All the fights side by side, so that an agent in Python answers many at once."""
    noise, owing = np.empty((2, len(batch.chosen)), np.int64)
    begin_rows(table.address, batch.address, first_fight, batch.chosen, noise, owing)
    while (owing != OVER).any():
        if (owing == STOPPED).any():
            raise Stopped
        for number, agent in enumerate(agents):
            rows = np.flatnonzero(owing == number)
            if len(rows) == 0:
                continue
            with _blamed_on(number):
                if players[number]:
                    raise _fault(agent, "picked an illegal move.", batch, rows[0])
                actions = checked_actions(agent, batch, rows)
                if (position := answer_rows(table.address, batch.address, rows, actions, noise, owing)) >= 0:
                    raise _fault(agent, f"picked an illegal action, {actions[position]}.", batch, rows[position])


def checked_actions(agent: Agent, batch: Batch, rows: Integers) -> Integers:
    try:
        return np.array(agent.act(batch, rows.copy()), np.int64).reshape(len(rows))
    except (AgentFault, InvalidFile):
        raise
    except MISHAPS as error:
        for row in rows[:, None] if len(rows) > 1 else ():
            checked_actions(agent, batch, row)  # To find the fight that it cannot answer.
        raise _fault(agent, f"raised {summarise(error)}", batch, rows[0]) from error


@contextmanager
def _blamed_on(seat: int) -> Iterator[None]:
    try:
        yield
    except AgentFault as fault:
        fault.seat = seat
        raise


def _fault(agent: Agent, problem: str, batch: Batch, row: int) -> AgentFault:
    return AgentFault(agent.name, problem, batch.battle(row).to_dict())

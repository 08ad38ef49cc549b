"""Builds a duel's graph by playing every move of every state down every branch of its dice."""

from collections.abc import Callable
from enum import IntEnum
from functools import partial

from sparring.agents.compiled import pick_at_random
from sparring.agents.solver.graph import DRAWN, FIRST_POSITION, START, Choice, Graph, GraphView, to_fight, to_position
from sparring.agents.solver.positions import ABSENT, bucket_for, fits, key_of, pack
from sparring.envs.battle.agent import Player, pick_move, player_of
from sparring.envs.core.action_mask import NO_MOVE, next_move
from sparring.envs.core.chance import advance, next_branch, scramble, seed_dice
from sparring.envs.core.errors import SparringError
from sparring.envs.core.fight import SETTLE, Fight, copy_fight, side_of
from sparring.envs.core.journal import MAX_DRAWS, Journal
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.memory import RecordBuffer, new
from sparring.envs.jit.records import NOBODY, Int64, Record, Ref

MAX_BRANCHES = 4_000_000
"""Of one move. Two Initiative rolls of 3d12 take three million."""
OUTCOMES_A_STATE = 100
"""The limit on outcomes, for each state that the limit on states allows."""
BRANCHES_A_CALL = 1_000_000
"""The kernel returns this often, so that Ctrl-C can stop it."""
SAMPLED_MOVES = 50_000
SAMPLING_YIELD = 0.1
"""Sampling goes on while this share of its moves find a new state."""


class Status(IntEnum):
    DONE = 0
    PAUSED = 1
    NEW_BYTES = 2
    TOO_MANY_DICE = 3
    NO_ROOM_FOR_STATE = 4
    NO_ROOM_FOR_CHOICE = 5
    NO_ROOM_FOR_OUTCOME = 6


class Explorer(Record):
    parent: Ref[Fight]
    child: Ref[Fight]
    journal: Ref[Journal]
    cursor: Int64  # The state to look at next.
    branches: Int64  # Since the last pause.
    noise: Int64


def explore(encounter: Encounter, clamp: int, max_states: int) -> Graph:
    graph = Graph(encounter, clamp)
    child = RecordBuffer(graph.ruleset.record)
    explorer = new(Explorer, parent=new(child.kind), child=child.record, journal=new(Journal, enumerating=True))

    def finish(work: Callable[[], int]) -> Status:
        """Call a kernel until it is done or pauses, and grow the tables whenever it asks."""
        while (status := Status(work())) > Status.PAUSED:
            if status == Status.NEW_BYTES:
                graph.positions.learn(child.bytes)
            elif status == Status.TOO_MANY_DICE:
                raise too_large(encounter, f"the dice of one move can fall in over {MAX_BRANCHES:,} ways")
            else:
                _make_room(graph, status.name.removeprefix("NO_ROOM_FOR_").lower(), max_states)
        if len(graph.states) > max_states:
            raise too_large(encounter, f"it has over {max_states:,} states")
        return status

    # Round by round, so that each state is explored in the earliest round in which it can arise.
    sampling = True
    while len(waiting := graph.states["round"][START:][graph.states["choice_count"][START:] == 0]):
        explorer.cursor = START
        while finish(partial(explore_round, graph.view, explorer, int(waiting.min()))) == Status.PAUSED:
            explorer.branches = 0
            while sampling and (known := len(graph.states)) > FIRST_POSITION:
                finish(partial(sample_states, graph.view, explorer, player_of(pick_at_random)))
                sampling = len(graph.states) - known > SAMPLING_YIELD * SAMPLED_MOVES
    return graph


def _make_room(graph: Graph, table: str, max_states: int) -> None:
    limit = max_states if table == "state" else max_states * OUTCOMES_A_STATE
    room = getattr(graph.view, f"{table}_room")
    if room >= limit:
        raise too_large(graph.encounter, f"it has over {limit:,} {table}s")
    graph.reserve(table, min(2 * room, limit))


def too_large(encounter: Encounter, reason: str) -> SparringError:
    return SparringError(
        f"{encounter.origin} is too large to solve: {reason}. Shrink it: one fighter a side, "
        f"{encounter.ruleset.abstraction.shrink}. Or raise --max-states."
    )


@kernel
def explore_round(graph: GraphView, explorer: Explorer, round_: int) -> int:
    """Explore the waiting states of a round, from the cursor on. After any Status but DONE, call again."""
    while explorer.cursor < graph.state_count:
        state = graph.states[explorer.cursor]
        if state.choice_count == 0 and state.round == round_:
            choices, outcomes = graph.choice_count, graph.outcome_count
            status = _add_choices(graph, explorer)
            if status != Status.DONE:
                graph.choice_count, graph.outcome_count = choices, outcomes
                return status
            state.first_choice, state.choice_count = choices, graph.choice_count - choices
        explorer.cursor += 1
        if explorer.branches > BRANCHES_A_CALL:
            return Status.PAUSED
    return Status.DONE


@kernel
def sample_states(graph: GraphView, explorer: Explorer, player: Player) -> int:
    """Add states by random moves from the newest ones, each with one sample of the dice.

    Enumeration can play a thousand branches for each new state. Sampling shows far sooner that there are too many.
    """
    fight = explorer.child
    for _ in range(SAMPLED_MOVES):
        explorer.noise = advance(explorer.noise)
        noise = scramble(explorer.noise)
        to_fight(graph, graph.state_count - 1 - noise % ((graph.state_count - FIRST_POSITION) // 4 + 1), explorer.child)
        seed_dice(fight, noise)
        graph.play(fight, pick_move(player, fight, scramble(noise)))
        if fight.over:
            continue
        round_ = fight.round
        to_position(graph, fight)
        if not fits(graph.positions, explorer.child):
            return Status.NEW_BYTES
        if _number_for(graph, fight, round_) == ABSENT:
            return Status.NO_ROOM_FOR_STATE
    return Status.DONE


@rule
def _add_choices(graph: GraphView, explorer: Explorer) -> int:
    if explorer.cursor == START:
        return _add_choice(graph, explorer, graph.start, SETTLE)
    to_fight(graph, explorer.cursor, explorer.parent)
    status: int = Status.DONE
    move = next_move(explorer.parent, NO_MOVE)
    while move != NO_MOVE and status == Status.DONE:
        status, move = _add_choice(graph, explorer, explorer.parent, move), next_move(explorer.parent, move)
    return status


@rule
def _add_choice(graph: GraphView, explorer: Explorer, parent: Fight, move: int) -> int:
    if graph.choice_count == graph.choice_room:
        return Status.NO_ROOM_FOR_CHOICE
    choice = graph.choices[graph.choice_count]
    choice.first_outcome, choice.outcome_count = graph.outcome_count, 0
    choice.state, choice.move, choice.side = explorer.cursor, move, graph.states[explorer.cursor].side
    graph.choice_count += 1

    child, journal = explorer.child, explorer.journal
    journal.fixed, journal.depth, journal.probability = 0, 0, 1.0
    for _ in range(MAX_BRANCHES):
        copy_fight(child, parent)
        child.journal = journal
        graph.play(child, move)
        explorer.branches += 1
        if journal.depth > MAX_DRAWS:
            break
        status = _add_outcome(graph, choice, child, parent.round, journal.probability)
        if status != Status.DONE or not next_branch(journal):
            return status
    return Status.TOO_MANY_DICE


@rule
def _add_outcome(graph: GraphView, choice: Choice, fight: Fight, round_before: int, probability: float) -> int:
    round_, clamped = fight.round, False
    if fight.over:
        number = DRAWN if fight.winner == NOBODY else fight.winner
    else:
        clamped = to_position(graph, fight)
        if not fits(graph.positions, fight):
            return Status.NEW_BYTES
        number = _number_for(graph, fight, round_)
        if number == ABSENT:
            return Status.NO_ROOM_FOR_STATE

    state, rounds = graph.states[number], round_ - round_before
    if choice.first_outcome <= state.last_arrival < graph.outcome_count:
        duplicate = graph.outcomes[state.last_arrival]
        if duplicate.state == number and duplicate.rounds == rounds and duplicate.clamped == clamped:
            duplicate.probability += probability
            return Status.DONE
    if graph.outcome_count == graph.outcome_room:
        return Status.NO_ROOM_FOR_OUTCOME
    outcome = graph.outcomes[graph.outcome_count]
    outcome.probability, outcome.state, outcome.rounds, outcome.clamped = probability, number, rounds, clamped
    state.last_arrival = graph.outcome_count
    graph.outcome_count += 1
    choice.outcome_count += 1
    return Status.DONE


@rule
def _number_for(graph: GraphView, position: Fight, round_: int) -> int:
    """A position's state, added if it is new. ABSENT if there is no room for it."""
    positions = graph.positions
    key = key_of(positions, graph.state_count)
    pack(positions, position, key)
    bucket = bucket_for(positions, key)
    if bucket[0] == ABSENT:
        if graph.state_count == graph.state_room:
            return ABSENT
        bucket[0] = graph.state_count
        graph.state_count += 1
        graph.states[bucket[0]].round = round_
        graph.states[bucket[0]].side = side_of(position, position.decider)
    state = graph.states[bucket[0]]
    state.round = min(state.round, round_)
    return bucket[0]

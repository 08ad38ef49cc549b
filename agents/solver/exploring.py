"""Builds a duel's graph by playing every move of every state down every branch of its dice."""

from collections.abc import Callable
from enum import IntEnum
from functools import partial

from sparring.agents.compiled import pick_at_random
from sparring.agents.solver.graph import (
    DRAWN,
    FIRST_POSITION,
    START,
    Choice,
    Graph,
    Web,
    choice_at,
    outcome_at,
    state_at,
    to_fight,
    to_position,
)
from sparring.agents.solver.positions import ABSENT, Store, fits, key_of, pack, slot_for
from sparring.envs.core.action_mask import any_in, legal_targets, open_verbs, pop_verb
from sparring.envs.core.chance import advance, next_branch, scramble, seed_dice
from sparring.envs.core.errors import SparringError
from sparring.envs.core.fight import SETTLE, Fight, copy_fight, move_of, pop, side_of
from sparring.envs.core.journal import MAX_DRAWS, Journal
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.memory import RecordBuffer, address_of, at, call
from sparring.envs.jit.records import NOBODY, Int64, Record

MAX_BRANCHES = 4_000_000
"""Of one move. Two Initiative rolls of 3d12 take three million."""
OUTCOMES_A_STATE = 100
"""The limit on outcomes, for each state that the limit on states allows."""
BRANCHES_A_CALL = 1_000_000
"""The kernel comes up for air this often, so that Ctrl-C is heard."""
SCOUTING_MOVES = 50_000
SCOUTING_YIELD = 0.1
"""Scouting goes on while this share of its moves find a new state."""


class Status(IntEnum):
    DONE = 0
    PAUSED = 1
    NEW_BYTES = 2
    TOO_MANY_DICE = 3
    NO_ROOM_FOR_STATE = 4
    NO_ROOM_FOR_CHOICE = 5
    NO_ROOM_FOR_OUTCOME = 6


class Explorer(Record):
    parent: Int64  # The addresses of two scratch fights, and of a journal.
    child: Int64
    journal: Int64
    cursor: Int64  # The state to look at next.
    branches: Int64  # Since the last pause.
    noise: Int64


def explore(encounter: Encounter, clamp: int, max_states: int) -> Graph:
    graph = Graph(encounter, clamp)
    parent, child, journal = (
        RecordBuffer(graph.ruleset.record),
        RecordBuffer(graph.ruleset.record),
        RecordBuffer(Journal),
    )
    journal.fields["enumerating"], journal.fields["asked_target"] = True, NOBODY
    explorer = RecordBuffer(Explorer)
    fields = explorer.fields
    fields["parent"], fields["child"], fields["journal"] = parent.address, child.address, journal.address

    def finish(work: Callable[[], int]) -> Status:
        """Call a kernel, and give it what it lacks, until it is done or pauses."""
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
    addresses, scouting = (graph.web.address, explorer.address), True
    while len(waiting := graph.states["round"][START:][graph.states["choice_count"][START:] == 0]):
        fields["cursor"] = START
        while finish(partial(explore_round, *addresses, int(waiting.min()))) == Status.PAUSED:
            fields["branches"] = 0
            while scouting and (known := len(graph.states)) > FIRST_POSITION:
                finish(partial(scout, *addresses, pick_at_random.address))
                scouting = len(graph.states) - known > SCOUTING_YIELD * SCOUTING_MOVES
    return graph


def _make_room(graph: Graph, table: str, max_states: int) -> None:
    limit = max_states if table == "state" else max_states * OUTCOMES_A_STATE
    room = int(graph.web.fields[f"{table}_room"])
    if room >= limit:
        raise too_large(graph.encounter, f"it has over {limit:,} {table}s")
    graph.reserve(table, min(2 * room, limit))


def too_large(encounter: Encounter, reason: str) -> SparringError:
    return SparringError(
        f"{encounter.origin} is too large to solve: {reason}. Shrink it: one fighter a side, "
        f"{encounter.ruleset.abstraction.shrink}. Or raise --max-states."
    )


@kernel
def explore_round(web_at: int, explorer_at: int, round_: int) -> int:
    """Explore the waiting states of a round, from the cursor on. After any Status but DONE, call again."""
    web, explorer = at(Web, web_at), at(Explorer, explorer_at)
    while explorer.cursor < web.state_count:
        state = state_at(web, explorer.cursor)
        if state.choice_count == 0 and state.round == round_:
            choices, outcomes = web.choice_count, web.outcome_count
            status = _add_choices(web, explorer)
            if status != Status.DONE:
                web.choice_count, web.outcome_count = choices, outcomes
                return status
            state.first_choice, state.choice_count = choices, web.choice_count - choices
        explorer.cursor += 1
        if explorer.branches > BRANCHES_A_CALL:
            return Status.PAUSED
    return Status.DONE


@kernel
def scout(web_at: int, explorer_at: int, pick: int) -> int:
    """Add states by random moves from the newest ones, each with one throw of the dice.

    Exploring can play a thousand branches for each state it finds. This finds out far sooner that there are too many.
    """
    web, explorer = at(Web, web_at), at(Explorer, explorer_at)
    fight = at(Fight, explorer.child)
    for _ in range(SCOUTING_MOVES):
        explorer.noise = advance(explorer.noise)
        noise = scramble(explorer.noise)
        to_fight(web, web.state_count - 1 - noise % ((web.state_count - FIRST_POSITION) // 4 + 1), explorer.child)
        seed_dice(fight, noise)
        call(web.play, explorer.child, call(pick, explorer.child, 0, scramble(noise)), 0)
        if fight.over:
            continue
        round_ = fight.round
        to_position(web, fight)
        if not fits(at(Store, web.store), explorer.child):
            return Status.NEW_BYTES
        if _number_for(web, fight, round_) == ABSENT:
            return Status.NO_ROOM_FOR_STATE
    return Status.DONE


@rule
def _add_choices(web: Web, explorer: Explorer) -> int:
    if explorer.cursor == START:
        return _add_choice(web, explorer, at(Fight, web.start), SETTLE)
    to_fight(web, explorer.cursor, explorer.parent)
    parent = at(Fight, explorer.parent)
    verbs = open_verbs(parent)
    while any_in(verbs):
        verb, verbs = pop_verb(verbs)
        targets = legal_targets(parent, verb)
        while targets:
            target, targets = pop(targets)
            status = _add_choice(web, explorer, parent, move_of(verb, target))
            if status != Status.DONE:
                return status
    return Status.DONE


@rule
def _add_choice(web: Web, explorer: Explorer, parent: Fight, move: int) -> int:
    if web.choice_count == web.choice_room:
        return Status.NO_ROOM_FOR_CHOICE
    choice = choice_at(web, web.choice_count)
    choice.first_outcome, choice.outcome_count = web.outcome_count, 0
    choice.state, choice.move, choice.side = explorer.cursor, move, state_at(web, explorer.cursor).side
    web.choice_count += 1

    child, journal = at(Fight, explorer.child), at(Journal, explorer.journal)
    journal.fixed, journal.depth, journal.probability = 0, 0, 1.0
    for _ in range(MAX_BRANCHES):
        copy_fight(explorer.child, parent)
        child.journal = explorer.journal
        call(web.play, explorer.child, move, 0)
        explorer.branches += 1
        if journal.depth > MAX_DRAWS:
            break
        status = _add_outcome(web, choice, child, parent.round, journal.probability)
        if status != Status.DONE or not next_branch(journal):
            return status
    return Status.TOO_MANY_DICE


@rule
def _add_outcome(web: Web, choice: Choice, fight: Fight, round_before: int, probability: float) -> int:
    round_, clamped = fight.round, False
    if fight.over:
        number = DRAWN if fight.winner == NOBODY else fight.winner
    else:
        clamped = to_position(web, fight)
        if not fits(at(Store, web.store), address_of(fight)):
            return Status.NEW_BYTES
        number = _number_for(web, fight, round_)
        if number == ABSENT:
            return Status.NO_ROOM_FOR_STATE

    state, rounds = state_at(web, number), round_ - round_before
    if choice.first_outcome <= state.last_arrival < web.outcome_count:
        twin = outcome_at(web, state.last_arrival)
        if twin.state == number and twin.rounds == rounds and twin.clamped == clamped:
            twin.probability += probability
            return Status.DONE
    if web.outcome_count == web.outcome_room:
        return Status.NO_ROOM_FOR_OUTCOME
    outcome = outcome_at(web, web.outcome_count)
    outcome.probability, outcome.state, outcome.rounds, outcome.clamped = probability, number, rounds, clamped
    state.last_arrival = web.outcome_count
    web.outcome_count += 1
    choice.outcome_count += 1
    return Status.DONE


@rule
def _number_for(web: Web, position: Fight, round_: int) -> int:
    """A position's state, added if it is new. ABSENT if there is no room for it."""
    store = at(Store, web.store)
    key = key_of(store, web.state_count)
    pack(store, address_of(position), key)
    slot = slot_for(store, key)
    if slot.number == ABSENT:
        if web.state_count == web.state_room:
            return ABSENT
        slot.number = web.state_count
        web.state_count += 1
        state_at(web, slot.number).round = round_
        state_at(web, slot.number).side = side_of(position, position.decider)
    state = state_at(web, slot.number)
    state.round = min(state.round, round_)
    return slot.number

"""The compiled step of every env: the learner's move, the opponent's replies, the reward and the view.

A seat is the learner's place at one row of a Batch. It outlasts the fights that are dealt to it.
"""

from enum import IntEnum

from sparring.envs.battle.batch import FLOAT_BYTES, Layout, begin_fight, write_view
from sparring.envs.core.action_space import ILLEGAL, MaskCell, fighter_in, legal_move, write_mask
from sparring.envs.core.chance import advance, scramble
from sparring.envs.core.fight import Fight, side_of, team
from sparring.envs.core.journal import Journal
from sparring.envs.jit.compiler import Bytes, Floats, kernel, rule
from sparring.envs.jit.memory import address_of, at, call, lowest, size_of
from sparring.envs.jit.records import Float64, Int8, Int64, Record

DRAWN = -1
BOTH = 2
"""In place of the learner's side: one drawn for each fight, or no opponent at all."""

MAX_SKIPPED = 1000


class Task(IntEnum):
    """What a seat needs before the learner can be shown it."""

    NOTHING = 0
    SEED = 1
    DEAL = 2
    REPLY = 3  # The opponent's move, which Python must put in `action`.
    SHOW = 4


class Status(IntEnum):
    """What a kernel tells Python. Any number from 0 up is the row of an action that was refused.

    Where rows differ, the lowest counts.
    """

    READY = -1
    WAITING = -2
    NO_DECISION = -3


class Seat(Record):
    stream: Int64  # Draws the sides, the opponent's noise and the next fights' seeds.
    seed: Int64  # Of the fight in progress.
    action: Int64
    journal: Int64  # 0 unless the fight is narrated.
    reward: Float64
    potential: Float64
    task: Task
    skipped: int
    side: Int8
    outcome: Int8
    unseen: bool  # The learner has not yet been shown this fight.
    replaced: bool


class Table(Record):
    """What the seats share. The first four fields are addresses."""

    layout: Int64
    fights: Int64
    chosen: Int64
    seats: Int64
    size: Int64
    pick: Int64  # The opponent's Player, or 0 if Python plays it.
    context: Int64
    lead_at: Int64  # The place of the feature `lead` in an observation.
    shaping: Float64
    gamma: Float64
    side: Int8
    strict: bool


class Choice(Record):
    encounter: Int64


class Feature(Record):
    value: float


@kernel
def step_seats(table_at: int, observations: Floats, masks: Bytes) -> int:
    """Play each seat's action, or deal anew where the fight is over. If one is refused, nothing is played."""
    table = at(Table, table_at)
    for row in range(table.size):
        if not _fight(table, row).over and _refused(table, row, table.strict):
            return row
    status: int = Status.READY
    for row in range(table.size):
        seat, fight = _seat(table, row), _fight(table, row)
        seat.replaced = False
        _forget_events(seat)
        if fight.over:
            _deal(table, row, _draw(seat))
        else:
            _play(table, row, _learners_move(table, row))
        status = min(status, _run_on(table, row, observations.ctypes.data, masks.ctypes.data))
    return status


@kernel
def serve_seats(table_at: int, observations: Floats, masks: Bytes) -> int:
    """Do each seat's task."""
    table = at(Table, table_at)
    for row in range(table.size):
        if _seat(table, row).task == Task.REPLY and _refused(table, row, True):
            return row
    status: int = Status.READY
    for row in range(table.size):
        seat = _seat(table, row)
        if seat.task == Task.SEED:
            seat.stream = scramble(advance(advance(seat.seed)))  # Not the state that the dice start from.
            _deal(table, row, seat.seed)
        elif seat.task == Task.DEAL:
            _deal(table, row, _draw(seat))
        elif seat.task == Task.REPLY:
            _play(table, row, legal_move(_fight(table, row), seat.action, at(Layout, table.layout).slots))
        if seat.task != Task.NOTHING:
            status = min(status, _run_on(table, row, observations.ctypes.data, masks.ctypes.data))
    return status


@kernel
def mask_seats(table_at: int, masks: Bytes) -> None:
    table = at(Table, table_at)
    layout = at(Layout, table.layout)
    for row in range(table.size):
        mask = masks.ctypes.data + row * layout.verb_count * layout.slots
        write_mask(_fight(table, row), mask, layout.verb_count, layout.slots)
        _keep_one_action(_fight(table, row), mask)


@kernel
def view_side(table_at: int, row: int, side: int, observation: Floats, mask: Bytes) -> None:
    table = at(Table, table_at)
    fight = _fight(table, row)
    write_view(at(Layout, table.layout), fight, _viewer(fight, side), observation.ctypes.data, mask.ctypes.data)


@kernel
def fighter_at(table_at: int, row: int, slot: int) -> int:
    fight = _fight(at(Table, table_at), row)
    return fighter_in(fight, fight.decider, slot)


@rule
def _seat(table: Table, row: int) -> Seat:
    return at(Seat, table.seats + row * size_of(Seat))


@rule
def _fight(table: Table, row: int) -> Fight:
    return at(Fight, table.fights + row * at(Layout, table.layout).stride)


@rule
def _draw(seat: Seat) -> int:
    seat.stream = advance(seat.stream)
    return scramble(seat.stream)


@rule
def _refused(table: Table, row: int, strict: bool) -> bool:
    layout, action = at(Layout, table.layout), _seat(table, row).action
    if not 0 <= action < layout.verb_count * layout.slots:
        return True
    return strict and legal_move(_fight(table, row), action, layout.slots) == ILLEGAL


@rule
def _learners_move(table: Table, row: int) -> int:
    """The move of the seat's action, or else that of the lowest legal action."""
    seat, fight, slots = _seat(table, row), _fight(table, row), at(Layout, table.layout).slots
    move, action = legal_move(fight, seat.action, slots), 0
    seat.replaced = move == ILLEGAL
    while move == ILLEGAL:
        move, action = legal_move(fight, action, slots), action + 1
    return move


@rule
def _forget_events(seat: Seat) -> None:
    if seat.journal:
        at(Journal, seat.journal).noted = 0


@rule
def _deal(table: Table, row: int, seed: int) -> None:
    seat = _seat(table, row)
    seat.seed, seat.unseen = seed, True
    seat.side = _draw(seat) & 1 if table.side == DRAWN else table.side
    _forget_events(seat)
    chosen = begin_fight(at(Layout, table.layout), address_of(_fight(table, row)), seed, seat.journal)
    at(Choice, table.chosen + row * size_of(Choice)).encounter = chosen


@rule
def _play(table: Table, row: int, move: int) -> None:
    fight = _fight(table, row)
    fight.journal = _seat(table, row).journal
    call(at(Layout, table.layout).play, address_of(fight), move, 0)
    fight.journal = 0


@rule
def _run_on(table: Table, row: int, observations: int, masks: int) -> int:
    """Play the opponent up to the learner's decision or the end, and show that.

    A reset cannot report an end, so a fight in which the learner never decides gives way to the next.
    """
    seat, fight = _seat(table, row), _fight(table, row)
    while seat.unseen if fight.over else side_of(fight, fight.decider) == 1 - seat.side:
        if fight.over:
            seat.skipped += 1
            if seat.skipped >= MAX_SKIPPED:
                return Status.NO_DECISION
            _deal(table, row, _draw(seat))
        elif table.pick:
            _play(table, row, call(table.pick, address_of(fight), table.context, _draw(seat)))
        else:
            seat.task = Task.REPLY
            return Status.WAITING
    _show(table, row, observations, masks)
    return Status.READY


@rule
def _show(table: Table, row: int, observations: int, masks: int) -> None:
    seat, fight, layout = _seat(table, row), _fight(table, row), at(Layout, table.layout)
    observation = observations + row * layout.observation_size * FLOAT_BYTES
    mask = masks + row * layout.verb_count * layout.slots
    side = side_of(fight, fight.decider) if seat.side == BOTH else seat.side
    write_view(layout, fight, _viewer(fight, side), observation, mask)
    _keep_one_action(fight, mask)

    seat.outcome = 0 if not fight.over or fight.winner < 0 else 1 if fight.winner == side else -1
    potential = 0.0 if fight.over else table.shaping * at(Feature, observation + table.lead_at * FLOAT_BYTES).value
    seat.reward = 0.0 if seat.unseen else seat.outcome + table.gamma * potential - seat.potential
    seat.potential, seat.unseen, seat.skipped, seat.task = potential, False, 0, Task.NOTHING


@rule
def _keep_one_action(fight: Fight, mask: int) -> None:
    """A masked softmax over no action is NaN, so a finished fight offers action 0, which is never played."""
    if fight.over:
        at(MaskCell, mask).legal = 1


@rule
def _viewer(fight: Fight, side: int) -> int:
    """Whose view stands for a side's: the decider's, or else its first fighter still in the fight."""
    if not fight.over and side_of(fight, fight.decider) == side:
        return fight.decider
    members = team(fight, side)
    return lowest(members) if members else side * fight.split

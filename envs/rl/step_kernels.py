"""The compiled step of every env: the learner's move, the opponent's replies, the reward and the observation."""

from enum import IntEnum

from sparring.envs.battle.agent import Player, pick_move
from sparring.envs.battle.batch import BatchView, encounter_for, fight_at, load_start
from sparring.envs.core.action_space import ILLEGAL, legal_move, write_mask
from sparring.envs.core.chance import advance, scramble
from sparring.envs.core.fight import SETTLE, Fight, outcome_for, side_of, team
from sparring.envs.core.journal import Journal
from sparring.envs.core.versions import SpacesView, write_view
from sparring.envs.jit.arrays import Bytes, Floats
from sparring.envs.jit.bits import lowest
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.interpreter import Ptr
from sparring.envs.jit.memory import pointer
from sparring.envs.jit.records import Float64, Int8, Int64, Record, Ref

RANDOM_SIDE = -1
BOTH_SIDES = 2
"""In place of the learner's side: one drawn for each fight, or no opponent at all."""

MAX_SKIPPED = 1000


class Task(IntEnum):
    """What an env needs before the learner can observe it."""

    NOTHING = 0
    SEED = 1
    RESET = 2
    REPLY = 3  # The opponent's move, which Python must put in `action`.
    OBSERVE = 4


class Status(IntEnum):
    """What a kernel tells Python. Any number from 0 up is the row of an action that was refused.

    Where rows differ, the lowest counts.
    """

    READY = -1
    WAITING = -2
    NO_DECISION = -3


class EnvSlot(Record):
    """The env at one row of a Batch. It outlasts its fights."""

    stream: Int64  # Draws the sides, the opponents, their noise and the next fights' seeds.
    seed: Int64  # Of the fight in progress.
    action: Int64
    journal: Ref[Journal | None]  # Only if the fight is narrated.
    reward: Float64
    potential: Float64
    task: Task
    skipped: int
    opponent: int
    side: Int8
    outcome: Int8
    unseen: bool  # The learner has not yet observed this fight.
    replaced: bool


class Opponent(Record):
    player: Ref[Player | None]  # None if Python plays it.
    threshold: Float64  # The share of the fights that it and those before it get.


class VecEnvState(Record):
    batch: Ref[BatchView]
    slots: Ptr[EnvSlot]
    size: Int64
    spaces: Ref[SpacesView]
    action_count: Int64
    opponents: Ptr[Opponent]
    lead: Int64  # The index of that feature.
    shaping: Float64
    gamma: Float64
    side: Int8
    strict: bool


@kernel
def step_envs(envs: VecEnvState, observations: Floats, masks: Bytes) -> int:
    """Play each env's action, or reset it if its fight is over. If one is refused, nothing is played."""
    for row in range(envs.size):
        fight, action = fight_at(envs.batch, row), envs.slots[row].action
        if not fight.over and (not 0 <= action < envs.action_count or (envs.strict and _move(envs, row) == ILLEGAL)):
            return row
    status: int = Status.READY
    for row in range(envs.size):
        slot = envs.slots[row]
        slot.replaced = False
        if fight_at(envs.batch, row).over:
            _reset_env(envs, row, _draw(slot))
        else:
            _forget_events(slot)
            _play(envs, row, _learners_move(envs, row))
        status = min(status, _run_on(envs, row, pointer(observations), pointer(masks)))
    return status


@kernel
def run_tasks(envs: VecEnvState, observations: Floats, masks: Bytes) -> int:
    for row in range(envs.size):
        if envs.slots[row].task == Task.REPLY and _move(envs, row) == ILLEGAL:
            return row
    status: int = Status.READY
    for row in range(envs.size):
        slot = envs.slots[row]
        if slot.task == Task.SEED:
            slot.stream = scramble(advance(advance(slot.seed)))  # Not the state that the dice start from.
            _reset_env(envs, row, slot.seed)
        elif slot.task == Task.RESET:
            _reset_env(envs, row, _draw(slot))
        elif slot.task == Task.REPLY:
            _play(envs, row, _move(envs, row))
        if slot.task != Task.NOTHING:
            status = min(status, _run_on(envs, row, pointer(observations), pointer(masks)))
    return status


@kernel
def write_masks(envs: VecEnvState, masks: Bytes) -> None:
    for row in range(envs.size):
        fight, mask = fight_at(envs.batch, row), pointer(masks) + row * envs.action_count
        write_mask(fight, mask, envs.spaces.verb_count, envs.spaces.slots)
        _keep_one_action(fight, mask)


@kernel
def observe_side(envs: VecEnvState, row: int, side: int, observation: Floats, mask: Bytes) -> None:
    fight = fight_at(envs.batch, row)
    write_view(envs.spaces, fight, _viewer(fight, side), pointer(observation), pointer(mask))


@rule
def _draw(slot: EnvSlot) -> int:
    slot.stream = advance(slot.stream)
    return scramble(slot.stream)


@rule
def _move(envs: VecEnvState, row: int) -> int:
    return legal_move(fight_at(envs.batch, row), envs.slots[row].action, envs.batch.pool.slots)


@rule
def _learners_move(envs: VecEnvState, row: int) -> int:
    """The move of the env's action, or else that of the lowest legal action."""
    move, action = _move(envs, row), 0
    envs.slots[row].replaced = move == ILLEGAL
    while move == ILLEGAL:
        move, action = legal_move(fight_at(envs.batch, row), action, envs.batch.pool.slots), action + 1
    return move


@rule
def _forget_events(slot: EnvSlot) -> None:
    if slot.journal:
        slot.journal.noted = 0


@rule
def _reset_env(envs: VecEnvState, row: int, seed: int) -> None:
    slot, batch = envs.slots[row], envs.batch
    slot.seed, slot.unseen, slot.opponent = seed, True, 0
    slot.side = _draw(slot) & 1 if envs.side == RANDOM_SIDE else envs.side
    if envs.opponents[0].threshold < 1:
        uniform = (_draw(slot) >> 10) * 2.0**-53
        while envs.opponents[slot.opponent].threshold <= uniform:
            slot.opponent += 1
    _forget_events(slot)
    batch.chosen[row] = encounter_for(batch.pool, seed)
    load_start(batch.pool, fight_at(batch, row), batch.chosen[row], seed)
    _play(envs, row, SETTLE)


@rule
def _play(envs: VecEnvState, row: int, move: int) -> None:
    fight = fight_at(envs.batch, row)
    fight.journal = envs.slots[row].journal
    envs.batch.pool.play(fight, move)
    fight.journal = None


@rule
def _run_on(envs: VecEnvState, row: int, observations: Ptr[float], masks: Ptr[Int8]) -> int:
    """Play the opponent up to the learner's decision or the end, and observe that.

    A reset cannot report an end, so a fight in which the learner never decides is skipped.
    """
    slot, fight = envs.slots[row], fight_at(envs.batch, row)
    while slot.unseen if fight.over else side_of(fight, fight.decider) == 1 - slot.side:
        player = envs.opponents[slot.opponent].player
        if fight.over:
            slot.skipped += 1
            if slot.skipped >= MAX_SKIPPED:
                return Status.NO_DECISION
            _reset_env(envs, row, _draw(slot))
        elif player:
            _play(envs, row, pick_move(player, fight, _draw(slot)))
        else:
            slot.task = Task.REPLY
            return Status.WAITING
    _observe(envs, row, observations, masks)
    return Status.READY


@rule
def _observe(envs: VecEnvState, row: int, observations: Ptr[float], masks: Ptr[Int8]) -> None:
    slot, fight = envs.slots[row], fight_at(envs.batch, row)
    observation, mask = observations + row * envs.spaces.observation_size, masks + row * envs.action_count
    side = side_of(fight, fight.decider) if slot.side == BOTH_SIDES else slot.side
    write_view(envs.spaces, fight, _viewer(fight, side), observation, mask)
    _keep_one_action(fight, mask)

    slot.outcome = outcome_for(fight, side)
    potential = 0.0 if fight.over else envs.shaping * observation[envs.lead]
    slot.reward = 0.0 if slot.unseen else slot.outcome + envs.gamma * potential - slot.potential
    slot.potential, slot.unseen, slot.skipped, slot.task = potential, False, 0, Task.NOTHING


@rule
def _keep_one_action(fight: Fight, mask: Ptr[Int8]) -> None:
    """A masked softmax over no action is NaN, so a finished fight offers action 0, which is never played."""
    if fight.over:
        mask[0] = 1


@rule
def _viewer(fight: Fight, side: int) -> int:
    """Whose view stands for a side's: the decider's, or else its first fighter still in the fight."""
    if not fight.over and side_of(fight, fight.decider) == side:
        return fight.decider
    members = team(fight, side)
    return lowest(members) if members else side * fight.split

"""The compiled step of every env: the learner's move, the opponent's replies, the reward and the observation."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Annotated

import numpy as np

from sparring.envs.battle.agent import Player, pick_move
from sparring.envs.battle.batch import BatchView, encounter_for, fight_at, load_start
from sparring.envs.core.action_space import ILLEGAL, legal_move, write_mask
from sparring.envs.core.chance import advance, scramble, seed_dice
from sparring.envs.core.fight import SETTLE, Fight, Play, copy_fight, outcome_for, side_of, team
from sparring.envs.core.journal import Journal
from sparring.envs.core.versions import SpacesView, write_view
from sparring.envs.jit.arrays import Bytes, Floats
from sparring.envs.jit.bits import lowest
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.interpreter import Ptr
from sparring.envs.jit.memory import pointer, records_in
from sparring.envs.jit.records import Float64, Int8, Int64, Record, Ref, dtype_of
from sparring.envs.rl.reward import RewardView, final_reward, step_reward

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
    move: Int64  # The action's, or ILLEGAL.
    steps: Int64
    journal: Ref[Journal | None]  # Only if the fight is narrated.
    start: Ref[Fight | None]  # In place of the pool's, until the learner has observed it.
    reward: Float64  # The mover's.
    rewards: Annotated[list[Float64], 2]
    potential: Float64  # Side 0's.
    task: Task
    skipped: int
    opponent: int
    round: int  # At the last observation.
    side: Int8
    mover: Int8  # The side that took the last action.
    shown: Int8  # The side whose view the last observation was.
    outcome: Int8
    unseen: bool  # The learner has not yet observed this fight.
    replaced: bool
    terminated: bool
    truncated: bool
    done: bool


class Opponent(Record):
    player: Ref[Player | None]  # None if Python plays it.
    threshold: Float64  # The share of the fights that it and those before it get.


def opponent_table(shares: Sequence[float]) -> Ptr[Opponent]:
    """With no players yet."""
    table, totals = np.zeros(len(shares), dtype_of(Opponent)), np.cumsum(shares)
    table["threshold"] = totals / totals[-1]
    return records_in(table, Opponent)


class VecEnvState(Record):
    """The rows from `first` to `end`, for one thread."""

    batch: Ref[BatchView]
    play: Play  # The quiet build, unless the fights are narrated.
    slots: Ptr[EnvSlot]
    first: Int64
    end: Int64
    spaces: Ref[SpacesView]
    action_count: Int64
    opponents: Ptr[Opponent]
    reward: Ref[RewardView]
    lead: Int64  # The index of that feature.
    shaping: Float64
    gamma: Float64
    max_steps: Int64  # 0 for no limit.
    side: Int8
    strict: bool


@kernel
def step_envs(envs: VecEnvState, observations: Floats, masks: Bytes) -> int:
    """Play each env's action, or reset it if its episode is done. If one is refused, nothing is played."""
    status = _check_actions(envs)
    return _play_actions(envs, pointer(observations), pointer(masks)) if status == Status.READY else status


@kernel
def check_actions(envs: VecEnvState) -> int:
    """With `play_actions`, the two halves of a step. Threads must all pass the first before any begins the second."""
    return _check_actions(envs)


@kernel
def play_actions(envs: VecEnvState, observations: Floats, masks: Bytes) -> int:
    return _play_actions(envs, pointer(observations), pointer(masks))


@kernel
def run_tasks(envs: VecEnvState, observations: Floats, masks: Bytes) -> int:
    for row in range(envs.first, envs.end):
        if envs.slots[row].task == Task.REPLY and _move(envs, row) == ILLEGAL:
            return row
    status: int = Status.READY
    for row in range(envs.first, envs.end):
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
    for row in range(envs.first, envs.end):
        fight, mask = fight_at(envs.batch, row), pointer(masks) + row * envs.action_count
        write_mask(fight, mask, envs.spaces.verb_count, envs.spaces.slots)
        _keep_one_action(fight, mask)


@kernel
def observe_side(envs: VecEnvState, row: int, side: int, observation: Floats, mask: Bytes) -> None:
    fight = fight_at(envs.batch, row)
    write_view(envs.spaces, fight, _viewer(fight, side), pointer(observation), pointer(mask))


@rule
def opponent_at(opponents: Ptr[Opponent], uniform: float) -> int:
    index = 0
    while opponents[index].threshold <= uniform and opponents[index].threshold < 1:
        index += 1
    return index


@rule
def _draw(slot: EnvSlot) -> int:
    slot.stream = advance(slot.stream)
    return scramble(slot.stream)


@rule
def _move(envs: VecEnvState, row: int) -> int:
    return legal_move(fight_at(envs.batch, row), envs.slots[row].action, envs.batch.pool.slots)


@rule
def _check_actions(envs: VecEnvState) -> int:
    for row in range(envs.first, envs.end):
        slot = envs.slots[row]
        if not slot.done:
            if not 0 <= slot.action < envs.action_count:
                return row
            slot.move = _move(envs, row)
            if envs.strict and slot.move == ILLEGAL:
                return row
    return Status.READY


@rule
def _play_actions(envs: VecEnvState, observations: Ptr[float], masks: Ptr[Int8]) -> int:
    status: int = Status.READY
    for row in range(envs.first, envs.end):
        slot = envs.slots[row]
        slot.replaced = not slot.done and slot.move == ILLEGAL
        if slot.done:
            _reset_env(envs, row, _draw(slot))
        else:
            fight, action = fight_at(envs.batch, row), 0
            while slot.move == ILLEGAL:
                slot.move, action = legal_move(fight, action, envs.spaces.slots), action + 1
            slot.mover, slot.steps = side_of(fight, fight.decider), slot.steps + 1
            _forget_events(slot)
            _play(envs, row, slot.move)
        status = min(status, _run_on(envs, row, observations, masks))
    return status


@rule
def _forget_events(slot: EnvSlot) -> None:
    if slot.journal:
        slot.journal.noted = 0


@rule
def _reset_env(envs: VecEnvState, row: int, seed: int) -> None:
    slot, batch = envs.slots[row], envs.batch
    slot.seed, slot.unseen, slot.opponent, slot.steps = seed, True, 0, 0
    slot.side = _draw(slot) & 1 if envs.side == RANDOM_SIDE else envs.side
    if envs.opponents[0].threshold < 1:
        slot.opponent = opponent_at(envs.opponents, (_draw(slot) >> 10) * 2.0**-53)
    _forget_events(slot)
    if slot.start:
        batch.chosen[row] = batch.pool.start_count + row
        copy_fight(fight_at(batch, row), slot.start)
        seed_dice(fight_at(batch, row), seed)
    else:
        batch.chosen[row] = encounter_for(batch.pool, seed)
        load_start(batch.pool, fight_at(batch, row), batch.chosen[row], seed)
    _play(envs, row, SETTLE)


@rule
def _play(envs: VecEnvState, row: int, move: int) -> None:
    fight = fight_at(envs.batch, row)
    fight.journal = envs.slots[row].journal
    envs.play(fight, move)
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
    slot.shown = slot.mover if fight.over else side_of(fight, fight.decider)
    write_view(envs.spaces, fight, _viewer(fight, slot.shown), observation, mask)
    _keep_one_action(fight, mask)

    potential = 0.0 if fight.over else envs.shaping * observation[envs.lead] * (1 - 2 * slot.shown)
    for side in range(2):
        is_paid = not slot.unseen and side != 1 - slot.side
        slot.rewards[side] = _reward(envs, row, side, potential) if is_paid else 0.0
    slot.reward, slot.outcome = slot.rewards[slot.mover], outcome_for(fight, slot.mover)
    slot.terminated, slot.truncated = fight.over, 0 < envs.max_steps <= slot.steps
    slot.done = fight.over or slot.truncated
    slot.potential, slot.round, slot.start = potential, fight.round, None
    slot.unseen, slot.skipped, slot.task = False, 0, Task.NOTHING


@rule
def _reward(envs: VecEnvState, row: int, side: int, potential: float) -> float:
    """A side's reward for all that has happened since the last observation."""
    slot, fight, sign = envs.slots[row], fight_at(envs.batch, row), 1 - 2 * side
    reward = step_reward(envs.reward, side, slot.mover, slot.move, fight.round - slot.round)
    if fight.over:
        reward += final_reward(envs.reward, fight, envs.batch.chosen[row], side)
    return reward + sign * envs.gamma * potential - sign * slot.potential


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

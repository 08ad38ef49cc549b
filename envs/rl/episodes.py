"""Fight after fight in each row of a Batch, against an opponent: all that the envs share, and training's too."""

import threading
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from functools import partial
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from numpy import empty
from numpy.typing import ArrayLike, NDArray

from sparring.envs.battle.actions import refusal
from sparring.envs.battle.agent import Agent
from sparring.envs.battle.batch import Batch, Pool
from sparring.envs.battle.battle import Battle, raw_state
from sparring.envs.battle.narration import Event, narrate
from sparring.envs.core.errors import IllegalMove, SparringError, checked_count
from sparring.envs.core.fight import Fight
from sparring.envs.core.journal import EventRow, Journal
from sparring.envs.core.versions import PinnedSpaces
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.jit.memory import new, records_in
from sparring.envs.jit.records import dtype_of
from sparring.envs.rl.options import MAX_ENVS, MakeAgent, Options, states_in
from sparring.envs.rl.reward import Rewards
from sparring.envs.rl.step_kernels import (
    BOTH_SIDES,
    MAX_SKIPPED,
    RANDOM_SIDE,
    EnvSlot,
    Status,
    Task,
    VecEnvState,
    observe_side,
    opponent_table,
    run_tasks,
    step_envs,
    write_masks,
)
from sparring.envs.rl.threads import SHARDS_A_THREAD, Threads

Observations: TypeAlias = NDArray[np.float32]
Masks: TypeAlias = NDArray[np.int8]

MAX_EVENTS_A_STEP = 8192

# Looked up once, since a single env's step takes only microseconds.
READY, RESET = Status.READY.value, Task.RESET.value
FLOAT32, INT8 = np.dtype(np.float32), np.dtype(np.int8)


class IllegalActionWarning(UserWarning):
    """An env that is not strict has replaced an illegal action."""


class ResetNeeded(SparringError, gymnasium.error.ResetNeeded):
    """An env was used before `reset`, or stepped after its fight ended."""


class Episodes:
    """Each fight draws an opponent by `shares`, or evenly. With none, the caller plays both sides.

    `reset` and `step` return new flat arrays, row after row. The rest of a step's result is in `slots`.
    """

    def __init__(
        self, pool: Pool, size: int, make_opponents: Sequence[MakeAgent], shares: Sequence[float] = (), **options: Any
    ) -> None:
        size, self.options = checked_count("num_envs", size, MAX_ENVS), Options(**options)
        self.pool, self.spaces = pool, PinnedSpaces(pool.ruleset, pool.slots, self.options.version)
        self.batch, self.slots = Batch(pool, size), np.zeros(size, dtype_of(EnvSlot))
        self.opponents = [make(0) for make in make_opponents]
        self.started, self._warned = False, False
        self._reward = Rewards(self.options.reward, pool, size)
        self._make_opponents, self._shares = make_opponents, shares or [1] * max(len(make_opponents), 1)
        self._attributes = list(vars(self))
        self._connect()

    def _connect(self) -> None:
        """Set all that holds an address, which no copy may inherit."""
        self._lock = threading.RLock()  # Kernels free the GIL, and half a step is no fight that the rules can read.
        size, spaces = len(self.slots), self.spaces
        threads = self.options.num_threads
        shards = min(SHARDS_A_THREAD * threads, size) if threads > 1 else 1
        self._shards = [self._shard(size * each // shards, size * (each + 1) // shards) for each in range(shards)]
        self._envs = self._shards[0]
        for index, opponent in enumerate(self.opponents):
            self.set_opponent(index, opponent)
        self._events = np.empty((size if self.options.render_mode else 0, MAX_EVENTS_A_STEP), dtype_of(EventRow))
        for row, events in enumerate(self._events):
            self._envs.slots[row].journal = new(Journal, events=records_in(events, EventRow), capacity=len(events))

        self._step: Callable[[Observations, Masks], int]
        self._run_tasks: Callable[[Observations, Masks], int]
        if shards > 1:
            spread = Threads(self._shards, threads)
            self._step, self._run_tasks = spread.step, spread.run_tasks
        else:
            self._step, self._run_tasks = (partial(each.unchecked, self._envs) for each in (step_envs, run_tasks))
        self._sizes = size * spaces.observation_size, size * spaces.action_count
        self.actions, self.rewards, self.outcomes = self.slots["action"], self.slots["reward"], self.slots["outcome"]
        self.replaced, self.done, self.sides = self.slots["replaced"], self.slots["done"], self.slots["shown"]
        self.truncated, self.drawn, self._tasks = self.slots["truncated"], self.slots["opponent"], self.slots["task"]
        self.over = self.slots["terminated"]

    def _shard(self, first: int, end: int) -> VecEnvState:
        options, spaces = self.options, self.spaces
        envs = new(VecEnvState, batch=self.batch.view, slots=records_in(self.slots, EnvSlot), first=first, end=end)
        envs.spaces, envs.action_count, envs.strict = spaces.view(), spaces.action_count, bool(options.strict)
        envs.reward, envs.lead = self._reward.view(self.pool.ruleset), spaces.fight_feature_names.index("lead")
        envs.shaping, envs.gamma = float(options.shaping), float(options.gamma)
        envs.play = self.pool.ruleset.play if options.render_mode else self.pool.ruleset.play.quiet
        envs.max_steps = options.max_episode_steps or 0
        envs.side = BOTH_SIDES if not self.opponents else RANDOM_SIDE if options.side == "random" else options.side
        envs.opponents = opponent_table(self._shares)
        return envs

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            state = {name: getattr(self, name) for name in (*self._attributes, "_attributes")}
            return state | {"batch": copy(self.batch), "slots": self.slots.copy()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._connect()

    def set_opponent(self, index: int, opponent: Agent) -> None:
        self.opponents[index] = opponent
        for shard in self._shards:
            shard.opponents[index].player = opponent.compiled(self.pool.ruleset)

    def reset(
        self,
        seeds: Sequence[int | None] | None,
        options: Mapping[str, Any] | None = None,
        rows: NDArray[np.bool_] | None = None,
    ) -> tuple[Observations, Masks]:
        """Start new fights, in every row or in some. A row with no seed goes on from its last one."""
        with self._lock:
            return self._reset(seeds, options, rows)

    def _reset(
        self, seeds: Sequence[int | None] | None, options: Mapping[str, Any] | None, rows: NDArray[np.bool_] | None
    ) -> tuple[Observations, Masks]:
        if options:
            self._start_from(states_in(options, self.pool, len(self.slots)), rows)
        self._tasks.fill(RESET)
        if seeds is not None:
            self._seed(seeds)
        if rows is not None:
            self._tasks[~rows] = Task.OBSERVE
        self.started = True
        observations, masks = empty(self._sizes[0], FLOAT32), empty(self._sizes[1], INT8)
        if (status := self._run_tasks(observations, masks)) != READY:
            self._finish(status, observations, masks)
        return observations, masks

    def _start_from(self, states: Sequence[Encounter | None], rows: NDArray[np.bool_] | None) -> None:
        given = {row: state for row, state in enumerate(states) if state and (rows is None or rows[row])}
        if given:
            self._reward.check(list(dict.fromkeys(given.values())))
        for row, state in given.items():
            self.batch.given[row] = state
            self._reward.find_fighters(len(self.pool.encounters) + row, state)
            self._envs.slots[row].start = records_in(np.frombuffer(state.start, np.int64), Fight)[0]

    def _seed(self, seeds: Sequence[int | None]) -> None:
        given = {row: seed for row, seed in enumerate(seeds) if seed is not None}
        self._tasks[list(given)], self.slots["seed"][list(given)] = Task.SEED, list(given.values())
        for index, make in enumerate(self._make_opponents if given else ()):
            # A compiled opponent takes its noise from the envs. Any other has dice of its own.
            if not self._envs.opponents[index].player:
                self.opponents[index] = make(next(iter(given.values())))

    def set_actions(self, actions: ArrayLike) -> None:
        actions = np.asarray(actions)
        if actions.shape != self.actions.shape or actions.dtype.kind not in "iu":
            raise IllegalMove(
                f"Give {len(self.slots)} whole numbers as actions, not {actions.dtype} of the shape {actions.shape}."
            )
        with self._lock:
            self.actions[:] = actions

    def step(self) -> tuple[Observations, Masks]:
        """Play `actions`."""
        observations, masks = empty(self._sizes[0], FLOAT32), empty(self._sizes[1], INT8)
        with self._lock:
            if not self.started:  # Spares a call at every step.
                self.require_start()
            if (status := self._step(observations, masks)) != READY:
                if status >= 0:
                    raise self._refusal(status)
                self._finish(status, observations, masks)
        return observations, masks

    def reset_finished(self, observations: Observations, masks: Masks) -> None:
        """Start new fights where a step has ended the episode, and write over its arrays."""
        with self._lock:
            self._tasks[self.done] = Task.RESET
            self._finish(self._run_tasks(observations, masks), observations, masks)

    def _finish(self, status: int, observations: Observations, masks: Masks) -> None:
        """Play the moves of opponents in Python, in batches. If that fails, only a reset can go on."""
        self.started = False
        try:
            while status == Status.WAITING:
                for index, opponent in enumerate(self.opponents):
                    if len(rows := np.flatnonzero((self._tasks == Task.REPLY) & (self.drawn == index))):
                        self.actions[rows] = opponent.act(self.batch, rows)
                status = self._run_tasks(observations, masks)
            if status >= 0:
                raise IllegalMove(f"The opponent chose badly. {self._refusal(status)}")
            if status == Status.NO_DECISION:
                origin = self.batch.encounter(int(self.slots["skipped"].argmax())).origin
                raise SparringError(
                    f"{origin}: {MAX_SKIPPED:,} fights in a row ended before the learner had a decision, "
                    "so there is nothing to learn. Give it an unfinished fight, or the other side."
                )
        except BaseException:
            self.slots["skipped"] = self.slots["start"] = 0
            raise
        self.started = True

    def require_start(self) -> None:
        with self._lock:
            if not self.started:
                raise ResetNeeded("There is no fight in progress. Call reset() first.")

    @contextmanager
    def between_steps(self) -> Iterator[Batch]:
        """The fights, which no other thread changes meanwhile."""
        with self._lock:
            self.require_start()
            yield self.batch

    def true_battle(self, row: int) -> Battle:
        with self.between_steps() as batch:
            return batch.true_battle(row)

    def masks(self) -> Masks:
        masks = np.empty(self._sizes[1], np.int8)
        with self._lock:
            self.require_start()
            for shard in self._shards:
                write_masks.unchecked(shard, masks)
        return masks

    def observe_side(self, row: int, side: int) -> tuple[Observations, Masks]:
        """A side's view of a row, and the mask of whoever decides there."""
        observation = np.empty(self.spaces.observation_size, np.float32)
        mask = np.empty(self.spaces.action_count, np.int8)
        with self._lock:
            observe_side(self._envs, row, side, observation, mask)
        return observation, mask

    def warn_once(self) -> None:
        if not self._warned:
            self._warned = True
            warnings.warn(
                "An illegal action was replaced by the lowest legal one; info['illegal_action'] flags each such step. "
                "Pick from info['action_mask'], or pass strict=True to have an error instead.",
                IllegalActionWarning,
                stacklevel=3,
            )

    def _refusal(self, row: int) -> IllegalMove:
        action = int(self.actions[row])
        subject = f"Action {action}" if len(self.slots) == 1 else f"Action {action} in env {row}"
        if not 0 <= action < self.spaces.action_count:
            return IllegalMove(f"{subject} is outside the action space, 0 to {self.spaces.action_count - 1}.")
        encounter, fight = raw_state(self.batch.true_battle(row))
        return refusal(subject, fight, encounter, action, self.pool.slots)

    def events(self, row: int) -> tuple[list[Event], bool]:
        """What has happened in a row since its learner last acted, and whether that is all of it."""
        with self.between_steps():
            journal = self._envs.slots[row].journal
            noted = journal.noted if journal else 0
            return narrate(self._events[row, :noted].tolist(), self.batch.encounter(row)), noted <= MAX_EVENTS_A_STEP

"""Fight after fight in each row of a Batch, against an opponent: all that the envs share, and training's too."""

import math
import warnings
from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any, Literal, TypeAlias

import gymnasium
import numpy as np
from numpy import empty
from numpy.typing import NDArray

from sparring.envs.battle.agent import Agent
from sparring.envs.battle.batch import Batch, Pool, fight_at
from sparring.envs.battle.battle import raw_state
from sparring.envs.battle.moves import describe_move, why_illegal
from sparring.envs.battle.narration import indented, narrate
from sparring.envs.battle.sources import Source
from sparring.envs.core.action_space import fighter_in
from sparring.envs.core.errors import IllegalMove, SparringError
from sparring.envs.core.fight import move_of
from sparring.envs.core.journal import EventRow, Journal
from sparring.envs.core.versions import PinnedSpaces
from sparring.envs.jit.memory import new, records_in
from sparring.envs.jit.records import dtype_of
from sparring.envs.rl.step_kernels import (
    BOTH_SIDES,
    MAX_SKIPPED,
    RANDOM_SIDE,
    EnvSlot,
    Opponent,
    Status,
    Task,
    VecEnvState,
    observe_side,
    run_tasks,
    step_envs,
    write_masks,
)

Observations: TypeAlias = NDArray[np.float32]
Masks: TypeAlias = NDArray[np.int8]
Side: TypeAlias = Literal[0, 1, "random"]

RENDER_MODES = ["ansi", "human"]
MAX_EVENTS_A_STEP = 8192

# Looked up once, since a single env's step takes only microseconds.
READY, RESET = Status.READY.value, Task.RESET.value
FLOAT32, INT8 = np.dtype(np.float32), np.dtype(np.int8)


class IllegalActionWarning(UserWarning):
    """An env that is not strict has replaced an illegal action."""


class ResetNeeded(SparringError, gymnasium.error.ResetNeeded):
    """An env was used before `reset`, or stepped after its fight ended."""


def pool_for(ruleset: str, encounter: Source | Sequence[Source] | None) -> Pool:
    pool = Pool(f"{ruleset}/duel" if encounter is None else encounter)
    if pool.ruleset.name != ruleset:
        raise SparringError(
            f"{pool.encounters[0].origin} is a fight of the {pool.ruleset.name} ruleset, not of {ruleset}. "
            f"Make sparring/{pool.ruleset.name.title()} instead."
        )
    return pool


def _number(name: str, value: object, most: float) -> float:
    if not isinstance(value, Real) or not math.isfinite(value) or not 0 <= float(value) <= most:
        raise SparringError(f"{name} is a number from 0 to {most:g}, not {value!r}.")
    return float(value)


class Episodes:
    """Each of `make_opponents` gives an opponent for a seed. Each fight draws one by `shares`; with none, the
    caller plays both sides.

    `reset` and `step` return new flat arrays, row after row. The rest of a step's result is in `slots`.
    """

    def __init__(
        self,
        pool: Pool,
        size: int,
        make_opponents: Sequence[Callable[[int], Agent]],
        shares: Sequence[float] = (1,),
        *,
        version: int | None = None,
        side: Side = 0,
        strict: bool = False,
        shaping: float = 0.0,
        gamma: float = 1.0,
        render_mode: str | None = None,
    ) -> None:
        if side not in (0, 1, "random"):
            raise SparringError(f"side is 0, 1 or 'random', not {side!r}.")
        if render_mode not in (None, *RENDER_MODES):
            raise SparringError(f"render_mode is None, 'ansi' or 'human', not {render_mode!r}.")
        self.pool, self.spaces = pool, PinnedSpaces(pool.ruleset, pool.slots, version)
        self.batch, self.slots = Batch(pool, size), np.zeros(size, dtype_of(EnvSlot))
        self.opponents = [make(0) for make in make_opponents]
        self.started = False
        self._make_opponents, self._thresholds = make_opponents, np.cumsum(shares) / np.cumsum(shares)[-1]
        self._narrated, self._warned = render_mode is not None, False
        self._options = {
            "side": BOTH_SIDES if not make_opponents else RANDOM_SIDE if side == "random" else side,
            "strict": bool(strict),
            "shaping": _number("shaping", shaping, 1000),
            "gamma": _number("gamma", gamma, 1),
        }
        self._attributes = list(vars(self))
        self._connect()

    def _connect(self) -> None:
        """Set all that holds an address, which no copy may inherit."""
        size, spaces = len(self.slots), self.spaces
        envs = self._envs = new(VecEnvState, batch=self.batch.view, size=size, spaces=spaces.view(), **self._options)
        envs.action_count, envs.lead = spaces.action_count, spaces.fight_feature_names.index("lead")
        envs.slots = records_in(self.slots, EnvSlot)
        envs.opponents = records_in(np.zeros(len(self._thresholds), dtype_of(Opponent)), Opponent)
        for index, threshold in enumerate(self._thresholds):
            envs.opponents[index].threshold = threshold
        for index, opponent in enumerate(self.opponents):
            self.set_opponent(index, opponent)
        self._events = np.empty((size if self._narrated else 0, MAX_EVENTS_A_STEP), dtype_of(EventRow))
        for row, events in enumerate(self._events):
            envs.slots[row].journal = new(Journal, events=records_in(events, EventRow), capacity=len(events))

        self._sizes = size * spaces.observation_size, size * spaces.action_count
        self._step, self._run_tasks = step_envs.unchecked, run_tasks.unchecked
        self.actions, self.rewards, self.outcomes = self.slots["action"], self.slots["reward"], self.slots["outcome"]
        self.replaced, self._tasks, self.over = self.slots["replaced"], self.slots["task"], self.batch.headers["over"]

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in (*self._attributes, "_attributes")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._connect()

    def set_opponent(self, index: int, opponent: Agent) -> None:
        self.opponents[index], self._envs.opponents[index].player = opponent, opponent.compiled(self.pool.ruleset)

    def reset(
        self, seeds: Sequence[int | None] | None, rows: NDArray[np.bool_] | None = None
    ) -> tuple[Observations, Masks]:
        """Start new fights, in every row or in some. A row with no seed goes on from its last one."""
        self._tasks.fill(RESET)
        if seeds is not None:
            self._seed(seeds)
        if rows is not None:
            self._tasks[~rows] = Task.OBSERVE
        self.started = True
        observations, masks = empty(self._sizes[0], FLOAT32), empty(self._sizes[1], INT8)
        if (status := self._run_tasks(self._envs, observations, masks)) != READY:
            self._finish(status, observations, masks)
        return observations, masks

    def _seed(self, seeds: Sequence[int | None]) -> None:
        given = {row: seed for row, seed in enumerate(seeds) if seed is not None}
        self._tasks[list(given)], self.slots["seed"][list(given)] = Task.SEED, list(given.values())
        for index, make in enumerate(self._make_opponents if given else ()):
            # A compiled opponent takes its noise from the envs. Any other has dice of its own.
            if not self._envs.opponents[index].player:
                self.opponents[index] = make(next(iter(given.values())))

    def step(self) -> tuple[Observations, Masks]:
        """Play `actions`."""
        if not self.started:  # Spares a call at every step.
            self.require_start()
        observations, masks = empty(self._sizes[0], FLOAT32), empty(self._sizes[1], INT8)
        if (status := self._step(self._envs, observations, masks)) != READY:
            if status >= 0:
                raise IllegalMove(self._refusal(status))
            self._finish(status, observations, masks)
        return observations, masks

    def reset_finished(self, observations: Observations, masks: Masks) -> None:
        """Start new fights where a step has ended them, and write over its arrays."""
        self._tasks[self.over] = Task.RESET
        self._finish(run_tasks(self._envs, observations, masks), observations, masks)

    def _finish(self, status: int, observations: Observations, masks: Masks) -> None:
        """Play the moves of opponents in Python, in batches. If that fails, only a reset can go on."""
        self.started = False
        while status == Status.WAITING:
            for index, opponent in enumerate(self.opponents):
                if len(rows := np.flatnonzero((self._tasks == Task.REPLY) & (self.slots["opponent"] == index))):
                    self.actions[rows] = opponent.act(self.batch, rows)
            status = self._run_tasks(self._envs, observations, masks)
        if status >= 0:
            raise IllegalMove(f"The opponent chose badly. {self._refusal(status)}")
        if status == Status.NO_DECISION:
            self.slots["skipped"] = 0
            raise SparringError(
                f"{self.pool.encounters[0].origin}: {MAX_SKIPPED:,} fights in a row ended before the learner "
                "had a decision, so there is nothing to learn. Give it an unfinished fight, or the other side."
            )
        self.started = True

    def require_start(self) -> None:
        if not self.started:
            raise ResetNeeded("There is no fight in progress. Call reset() first.")

    def masks(self) -> Masks:
        self.require_start()
        masks = np.empty(self._sizes[1], np.int8)
        write_masks.unchecked(self._envs, masks)
        return masks

    def observe_side(self, row: int, side: int) -> tuple[Observations, Masks]:
        """A side's view of a row, and the mask of whoever decides there."""
        observation = np.empty(self.spaces.observation_size, np.float32)
        mask = np.empty(self.spaces.action_count, np.int8)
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

    def action_name(self, row: int, action: int) -> str | None:
        """The id of an action's move at a row's decision, legal or not. None if it stands for no move."""
        fight, (verb, slot) = fight_at(self.batch.view, row), divmod(action, self.pool.slots)
        if fight.over or slot >= (fight.count if self.pool.ruleset.verb_list[verb].targeted else 1):
            return None
        move = move_of(verb, fighter_in(fight, fight.decider, slot))
        return describe_move(move, fight.decider, self.pool.encounters[self.batch.chosen[row]]).id

    def _refusal(self, row: int) -> str:
        action = int(self.actions[row])
        subject = f"Action {action}" if len(self.slots) == 1 else f"Action {action} in env {row}"
        if not 0 <= action < self.spaces.action_count:
            return f"{subject} is outside the action space, 0 to {self.spaces.action_count - 1}."
        name = self.action_name(row, action)
        if name is None:
            return f"{subject} is not legal: its slot holds no target for its verb. Pick from the action mask."
        encounter, fight = raw_state(self.batch.battle(row))
        return f"{subject}, {name!r}, is not legal: {why_illegal(name, fight, encounter)} Pick from the action mask."

    def frame(self, row: int) -> str:
        """What has happened in a row since its learner last acted, and how the fight stands."""
        self.require_start()
        journal = self._envs.slots[row].journal
        noted = journal.noted if journal else 0
        events = narrate(self._events[row, :noted].tolist(), self.pool.encounters[self.batch.chosen[row]])
        lines = [*map(indented, events), *(["    ..."] if noted > MAX_EVENTS_A_STEP else [])]
        return "\n".join([*lines, "", str(self.batch.battle(row)), ""]).lstrip("\n")

"""Fight after fight in each row of a Batch, against an opponent: all that the three envs share."""

import math
import warnings
from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any, Literal, TypeAlias

import gymnasium
import numpy as np
from numpy.typing import NDArray

from sparring.envs.battle.agent import Agent
from sparring.envs.battle.batch import Batch, Pool
from sparring.envs.battle.battle import raw_state
from sparring.envs.battle.moves import describe_move, why_illegal
from sparring.envs.battle.narration import indented, narrate
from sparring.envs.battle.sources import Source
from sparring.envs.core.errors import IllegalMove, SparringError
from sparring.envs.core.fight import move_of
from sparring.envs.core.journal import EventRow, Journal
from sparring.envs.jit.memory import RecordBuffer
from sparring.envs.jit.records import NOBODY, dtype_of
from sparring.envs.rl.step_kernels import (
    BOTH,
    DRAWN,
    MAX_SKIPPED,
    Seat,
    Status,
    Table,
    Task,
    fighter_at,
    mask_seats,
    serve_seats,
    step_seats,
)

Observations: TypeAlias = NDArray[np.float32]
Masks: TypeAlias = NDArray[np.int8]
Side: TypeAlias = Literal[0, 1, "random"]

RENDER_MODES = ["ansi", "human"]
MAX_EVENTS_A_STEP = 8192


class IllegalActionWarning(UserWarning):
    """An env that is not strict has replaced an illegal action."""


class ResetNeeded(SparringError, gymnasium.error.ResetNeeded):
    """An env was used before `reset`, or stepped after its fight ended."""


def pool_for(ruleset: str, encounter: Source | Sequence[Source] | None) -> Pool:
    pool = Pool(f"{ruleset}/duel" if encounter is None else encounter)
    if pool.ruleset.name != ruleset:
        raise SparringError(
            f"{pool.encounters[0].origin} is a fight of the {pool.ruleset.name} ruleset, not of {ruleset}. "
            f"Make sparring/{pool.ruleset.name.title()}-v0 instead."
        )
    return pool


def _number(name: str, value: object, most: float) -> float:
    if not isinstance(value, Real) or not math.isfinite(value) or not 0 <= float(value) <= most:
        raise SparringError(f"{name} is a number from 0 to {most:g}, not {value!r}.")
    return float(value)


class Episodes:
    """`hire` gives the opponent for a seed. With None, the caller plays both sides.

    `reset` and `step` return new flat arrays, row after row. The rest of a step's result is in `seats`.
    """

    def __init__(
        self,
        pool: Pool,
        size: int,
        hire: Callable[[int], Agent] | None,
        *,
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
        self.pool, self.batch, self.seats = pool, Batch(pool, size), np.zeros(size, dtype_of(Seat))
        self.started = False
        self._hire, self._opponent = hire, hire(0) if hire else None
        self._narrated, self._warned = render_mode is not None, False
        self._table = RecordBuffer(Table)
        table = self._table.fields
        table["size"], table["strict"] = size, bool(strict)
        table["side"] = BOTH if hire is None else DRAWN if side == "random" else side
        table["shaping"], table["gamma"] = _number("shaping", shaping, 1000), _number("gamma", gamma, 1)
        table["lead_at"] = pool.ruleset.fight_feature_names.index("lead")
        self._connect()

    def _connect(self) -> None:
        """Set all that holds an address, which no copy may inherit."""
        size, table = len(self.seats), self._table.fields
        self.address = self._table.address
        table["layout"], table["seats"] = self.pool.layout.address, self.seats.ctypes.data
        table["fights"], table["chosen"] = self.batch.address, self.batch.chosen.ctypes.data
        self._player = self._opponent.compiled(self.pool.ruleset) if self._opponent else None
        table["pick"], table["context"] = (self._player.pick, self._player.context) if self._player else (0, 0)

        self._journals = np.zeros(size if self._narrated else 0, dtype_of(Journal))
        self._events = np.empty((len(self._journals), MAX_EVENTS_A_STEP), dtype_of(EventRow))
        self._journals["capacity"], self._journals["asked_target"] = MAX_EVENTS_A_STEP, NOBODY
        for row, events in enumerate(self._events):
            self._journals["events"][row] = events.ctypes.data
            self.seats["journal"][row] = self._journals[row:].ctypes.data

        self._sizes = size * self.pool.observation_size, size * self.pool.action_count
        self._step, self._serve = step_seats.unchecked, serve_seats.unchecked
        self.actions, self.rewards, self.outcomes = self.seats["action"], self.seats["reward"], self.seats["outcome"]
        self.replaced, self._tasks, self.over = self.seats["replaced"], self.seats["task"], self.batch.headers["over"]

    def __getstate__(self) -> dict[str, Any]:
        kept = "pool", "batch", "seats", "started", "_hire", "_opponent", "_narrated", "_warned", "_table"
        return {name: getattr(self, name) for name in kept}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._connect()

    def reset(
        self, seeds: Sequence[int | None] | None, rows: NDArray[np.bool_] | None = None
    ) -> tuple[Observations, Masks]:
        """Deal new fights, to every row or to some. A row with no seed goes on from its last one."""
        self._tasks.fill(Task.DEAL)
        if seeds is not None:
            self._seed(seeds)
        if rows is not None:
            self._tasks[~rows] = Task.SHOW
        self.started = True
        observations, masks = np.empty(self._sizes[0], np.float32), np.empty(self._sizes[1], np.int8)
        status = self._serve(self.address, observations, masks)
        if status != Status.READY:
            self._finish(status, observations, masks)
        return observations, masks

    def _seed(self, seeds: Sequence[int | None]) -> None:
        given = {row: seed for row, seed in enumerate(seeds) if seed is not None}
        self._tasks[list(given)], self.seats["seed"][list(given)] = Task.SEED, list(given.values())
        if given and self._hire and not self._player:
            # A compiled opponent takes its noise from the seats. Any other has dice of its own.
            self._opponent = self._hire(next(iter(given.values())))

    def step(self) -> tuple[Observations, Masks]:
        """Play `actions`."""
        self.require_start()
        observations, masks = np.empty(self._sizes[0], np.float32), np.empty(self._sizes[1], np.int8)
        status = self._step(self.address, observations, masks)
        if status >= 0:
            raise IllegalMove(self._refusal(status))
        if status != Status.READY:
            self._finish(status, observations, masks)
        return observations, masks

    def _finish(self, status: int, observations: Observations, masks: Masks) -> None:
        """Play the opponent's moves from Python, in batches. If that fails, only a reset can go on."""
        self.started = False
        while status == Status.WAITING and self._opponent:
            rows = np.flatnonzero(self._tasks == Task.REPLY)
            self.actions[rows] = self._opponent.act(self.batch, rows)
            status = self._serve(self.address, observations, masks)
        if status >= 0:
            raise IllegalMove(f"The opponent chose badly. {self._refusal(status)}")
        if status == Status.NO_DECISION:
            self.seats["skipped"] = 0
            raise SparringError(
                f"{self.pool.encounters[0].origin}: {MAX_SKIPPED:,} fights in a row ended before the learner "
                "had a decision. Give it an unfinished fight, or the other side."
            )
        self.started = True

    def require_start(self) -> None:
        if not self.started:
            raise ResetNeeded("There is no fight in progress. Call reset() first.")

    def masks(self) -> Masks:
        self.require_start()
        masks = np.empty(self._sizes[1], np.int8)
        mask_seats.unchecked(self.address, masks)
        return masks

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
        header, (verb, slot) = self.batch.headers[row], divmod(action, self.pool.slots)
        if header["over"] or slot >= (header["count"] if self.pool.ruleset.verb_list[verb].targeted else 1):
            return None
        move = move_of(verb, fighter_at(self.address, row, slot))
        return describe_move(move, int(header["decider"]), self.pool.encounters[self.batch.chosen[row]]).id

    def _refusal(self, row: int) -> str:
        action = int(self.actions[row])
        subject = f"Action {action}" if len(self.seats) == 1 else f"Action {action} in env {row}"
        if not 0 <= action < self.pool.action_count:
            return f"{subject} is outside the action space, 0 to {self.pool.action_count - 1}."
        name = self.action_name(row, action)
        if name is None:
            return f"{subject} is not legal: its slot holds no target for its verb. Pick from the action mask."
        encounter, fight = raw_state(self.batch.battle(row))
        return f"{subject}, {name!r}, is not legal: {why_illegal(name, fight, encounter)} Pick from the action mask."

    def frame(self, row: int) -> str:
        """What has happened in a row since its learner last acted, and how the fight stands."""
        self.require_start()
        noted = int(self._journals["noted"][row])
        events = narrate(self._events[row, :noted].tolist(), self.pool.encounters[self.batch.chosen[row]])
        lines = [*map(indented, events), *(["    ..."] if noted > MAX_EVENTS_A_STEP else [])]
        return "\n".join([*lines, "", str(self.batch.battle(row)), ""]).lstrip("\n")

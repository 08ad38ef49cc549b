"""A batch of fights as an SB3 VecEnv. A row holds one side's decisions: the opponent moves inside `step`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn

from sparring.envs.battle.agent import Agent
from sparring.envs.battle.batch import Batch, Layout, Pool
from sparring.envs.core.action_space import action_of
from sparring.envs.core.chance import advance, scramble
from sparring.envs.core.errors import SparringError
from sparring.envs.core.fight import Fight, side_of
from sparring.envs.jit.compiler import Floats2D, Integers, kernel
from sparring.envs.jit.memory import at, call
from sparring.envs.jit.records import NOBODY

MAX_RESTARTS = 1000
"""A fight can end before the learner decides anything. So many in a row, and there is nothing to learn."""


def nothing_to_learn(pool: Pool) -> SparringError:
    origin = pool.encounters[0].origin
    return SparringError(f"{origin}: ends before anyone has a choice, so there is nothing to learn from it.")


@kernel
def answer_rows(
    layout_at: int, fights: int, rows: Integers, learners: Integers, pick: int, context: int, noise: int
) -> None:
    """Let a Player move in each row, until the fight ends or the learner's side must decide."""
    layout = at(Layout, layout_at)
    for row in rows:
        address = fights + row * layout.stride
        fight = at(Fight, address)
        while not fight.over and side_of(fight, fight.decider) != learners[row]:
            noise = advance(noise)
            call(layout.play, address, call(pick, address, context, scramble(noise)), 0)


@kernel
def advise_rows(
    layout_at: int, fights: int, rows: Integers, actions: Integers, pick: int, context: int, noise: int
) -> None:
    layout = at(Layout, layout_at)
    for position in range(len(rows)):
        address, noise = fights + rows[position] * layout.stride, advance(noise)
        actions[position] = action_of(at(Fight, address), call(pick, address, context, scramble(noise)), layout.slots)


class Seat:
    """An agent at work on a batch, in machine code if it can."""

    def __init__(self, agent: Agent, pool: Pool) -> None:
        self.agent, self.player = agent, agent.compiled(pool.ruleset)

    def act(self, batch: Batch, rows: Integers, noise: int) -> Integers:
        if self.player is None:
            return self.agent.act(batch, rows)
        actions, player = np.empty_like(rows), self.player
        advise_rows(batch.pool.layout.address, batch.address, rows, actions, player.pick, player.context, noise)
        return actions

    def answer(self, batch: Batch, rows: Integers, learners: Integers, noise: int) -> None:
        if player := self.player:
            answer_rows(batch.pool.layout.address, batch.address, rows, learners, player.pick, player.context, noise)
            return
        while len(rows := rows[(~batch.headers["over"] & (batch.deciding_sides() != learners))[rows]]):
            batch.play(rows, self.agent.act(batch, rows))


class LeagueEnv(VecEnv):
    """Each fight draws the learner's side, and an opponent by its share. An illegal action raises.

    A fight that ends is replaced in the same step. It always ends by a rule, so there is no
    truncation and no use for a terminal observation.
    """

    render_mode = None

    def __init__(self, pool: Pool, size: int, opponents: Sequence[Agent], shares: Sequence[float]) -> None:
        self.pool, self.batch, self.rows = pool, Batch(pool, size), np.arange(size)
        self.seats = [Seat(opponent, pool) for opponent in opponents]
        self._shares = np.divide(shares, sum(shares))
        self._learners, self._opponents = np.zeros(size, np.int64), np.zeros(size, np.int64)
        self._random = np.random.default_rng()
        self._fights, self._points = np.zeros(len(opponents)), np.zeros(len(opponents))
        observation_space = spaces.Box(-np.inf, np.inf, (pool.observation_size,), np.float32)
        self.num_envs = size  # The base class asks for attributes before it stores this.
        super().__init__(size, observation_space, spaces.Discrete(pool.action_count))

    def reset(self) -> Floats2D:
        if self._seeds[0] is not None:
            self._random = np.random.default_rng(self._seeds[0])
        self._reset_seeds()
        self._restart(self.rows)
        return self._observe()

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = np.ascontiguousarray(actions, np.int64).reshape(self.num_envs)

    def step_wait(self) -> VecEnvStepReturn:
        self.batch.play(self.rows, self._actions)
        self._answer(self.rows)
        dones = self.batch.headers["over"].copy()
        ended, rewards = np.flatnonzero(dones), np.zeros(self.num_envs, np.float32)
        winners = self.batch.headers["winner"][ended]
        rewards[ended] = np.where(winners == NOBODY, 0, np.where(winners == self._learners[ended], 1, -1))
        np.add.at(self._fights, self._opponents[ended], 1)
        np.add.at(self._points, self._opponents[ended], (rewards[ended] + 1) / 2)
        self._restart(ended)
        # A dict for each row would keep the garbage collector busy, and there is nothing to put in them.
        return self._observe(), rewards, dones, [{}] * self.num_envs

    def action_masks(self) -> NDArray[np.bool_]:
        return self._masks

    def advice(self, seat: Seat) -> Integers:
        """What another agent would do in the learner's place."""
        return seat.act(self.batch, self.rows, self._noise())

    def take_scores(self) -> dict[str, float]:
        """The learner's score against each name, over the fights that ended since the last call."""
        names = np.array([seat.agent.name for seat in self.seats])
        scores = {
            str(name): float(self._points[names == name].sum() / self._fights[names == name].sum())
            for name in np.unique(names[self._fights > 0])
        }
        self._fights[:] = self._points[:] = 0
        return scores

    def _noise(self) -> int:
        return int(self._random.integers(2**63))

    def _answer(self, rows: Integers) -> None:
        opponents = self._opponents[rows]
        for index, seat in enumerate(self.seats):
            seat.answer(self.batch, rows[opponents == index], self._learners, self._noise())

    def _restart(self, rows: Integers) -> None:
        for _ in range(MAX_RESTARTS):
            if not len(rows):
                return
            self._learners[rows] = self._random.integers(2, size=len(rows))
            self._opponents[rows] = self._random.choice(len(self.seats), len(rows), p=self._shares)
            self.batch.restart(rows, self._random.integers(2**63, size=len(rows)))
            self._answer(rows)
            rows = rows[self.batch.headers["over"][rows]]
        raise nothing_to_learn(self.pool)

    def _observe(self) -> Floats2D:
        observations, masks = self.batch.observe(self.rows)
        self._masks = masks.view(np.bool_)
        return observations

    def env_method(self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any) -> list[Any]:
        """Call a method that answers for all rows at once, as `action_masks` does."""
        answers = list(getattr(self, method_name)(*args, **kwargs))
        return answers if indices is None else [answers[row] for row in self._get_indices(indices)]

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name)] * len(list(self._get_indices(indices)))

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        setattr(self, attr_name, value)

    def env_is_wrapped(self, wrapper_class: Any, indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def close(self) -> None:
        pass

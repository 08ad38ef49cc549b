"""What envs and matches need of whoever picks moves."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from sparring.envs.battle.batch import Batch
from sparring.envs.battle.battle import Battle, raw_state
from sparring.envs.battle.moves import Move
from sparring.envs.core.action_space import action_of
from sparring.envs.core.fight import Fight
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.arrays import Integers
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.memory import new
from sparring.envs.jit.records import Record, Ref

C = TypeVar("C", bound=Record)


class Player(Record):
    """An agent in machine code, for one thread. `player_of` makes one."""

    pick: Callable[[Fight, Record | None, int], int]
    context: Ref[Record | None]


def player_of(pick: Callable[[Any, C, int], int], context: C | None = None) -> Player:
    """`pick(fight, context, noise)` is a kernel that gives a legal move.

    It must leave the fight unchanged, and take any randomness from `noise`, 63 random bits.
    """
    return new(Player, pick=pick, context=context)


@rule
def pick_move(player: Player, fight: Fight, noise: int) -> int:
    return player.pick(fight, player.context, noise)


@kernel
def move_to_action(fight: Fight, move: int, slots: int) -> int:
    return action_of(fight, move, slots)


def action_for(battle: Battle, move: Move | str, slots: int) -> int:
    """A move's place in the action space. Raises IllegalMove if it is not legal."""
    return move_to_action(raw_state(battle)[1].record, battle._code_of(move), slots)


class Agent(ABC):
    """Picks moves. Only `choose` is required; the other two are faster ways to the same end."""

    name = "agent"

    def __str__(self) -> str:
        return self.name

    @abstractmethod
    def choose(self, battle: Battle) -> Move:
        """A legal move for whoever owes the decision."""

    def compiled(self, ruleset: Ruleset) -> Player | None:
        """A new Player, if this agent can play without Python."""
        return None

    def act(self, batch: Batch, rows: Integers) -> Integers:
        """An action for whoever decides in each of these rows."""
        actions = [action_for(batch.battle(row), self.choose(batch.battle(row)), batch.pool.slots) for row in rows]
        return np.array(actions, np.int64)

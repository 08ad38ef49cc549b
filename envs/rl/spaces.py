"""What the numbers in an env's spaces mean."""

from operator import index
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces

from sparring.envs.battle.agent import action_for
from sparring.envs.battle.moves import Move
from sparring.envs.core.errors import IllegalMove, SparringError
from sparring.envs.rl.episodes import Episodes

FEATURE_LIMIT = 1000.0
"""Features are scaled to lie about -1..1, but a legal fight can take them far outside."""


def observation_space(episodes: Episodes) -> spaces.Box[Any]:
    return spaces.Box(-FEATURE_LIMIT, FEATURE_LIMIT, (episodes.spaces.observation_size,), np.float32)


def checked_action(action: SupportsIndex, action_count: int) -> int:
    try:
        number = index(action)
    except TypeError:
        raise IllegalMove(f"An action is a whole number, not {action!r}. action_for() turns a move into one.") from None
    if not 0 <= number < action_count:
        raise IllegalMove(f"Action {number} is outside the action space, 0 to {action_count - 1}.")
    return number


class SpaceNames:
    """The names that every env offers. `row` matters only in the vector env."""

    _episodes: Episodes

    @property
    def slots(self) -> int:
        """An action is `verb * slots + slot`. Slot 0 is the decider; allies follow, then enemies."""
        return self._episodes.pool.slots

    @property
    def verb_names(self) -> tuple[str, ...]:
        return self._episodes.spaces.verb_names

    @property
    def fight_feature_names(self) -> tuple[str, ...]:
        return self._episodes.spaces.fight_feature_names

    @property
    def fighter_feature_names(self) -> tuple[str, ...]:
        return self._episodes.spaces.fighter_feature_names

    @property
    def feature_names(self) -> tuple[str, ...]:
        """A name for each number in an observation: the fight's features, then `slot0.present` and so on."""
        rows = (f"slot{slot}.{name}" for slot in range(self.slots) for name in self.fighter_feature_names)
        return (*self.fight_feature_names, *rows)

    def action_name(self, action: SupportsIndex, row: int = 0) -> str | None:
        """The id of the move that an action stands for now, legal or not. None if it stands for no move."""
        return self._episodes.action_name(
            self._checked(row), checked_action(action, self._episodes.spaces.action_count)
        )

    def action_for(self, move: Move | str, row: int = 0) -> int:
        """The action for a legal Move or its id."""
        action = action_for(self._episodes.batch.battle(self._checked(row)), move, self.slots)
        if action >= self._episodes.spaces.action_count:
            raise IllegalMove(f"{str(move)!r} is newer than this env's version. Make the latest version to play it.")
        return action

    def _checked(self, row: int) -> int:
        self._episodes.require_start()
        if row not in range(len(self._episodes.slots)):
            raise SparringError(f"There is no env {row!r}: they run from 0 to {len(self._episodes.slots) - 1}.")
        return int(row)

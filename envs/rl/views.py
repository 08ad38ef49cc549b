"""What every env tells of its spaces and its fights."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from sparring.envs.battle.actions import action_name, checked_action
from sparring.envs.battle.agent import action_for
from sparring.envs.battle.battle import Battle, raw_state, with_other_dice
from sparring.envs.battle.moves import Move
from sparring.envs.core.errors import IllegalMove, SparringError
from sparring.envs.rl.episodes import Episodes

FEATURE_LIMIT = 1000.0
"""Features are scaled to lie about -1..1, but a legal fight can take them far outside."""


def observation_space(episodes: Episodes, views: int = 1) -> spaces.Box[Any]:
    return spaces.Box(-FEATURE_LIMIT, FEATURE_LIMIT, (views * episodes.spaces.observation_size,), np.float32)


class EnvViews:
    """`row` matters only in an env of many fights."""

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
        encounter, fight = raw_state(self._episodes.true_battle(self._checked(row)))
        return action_name(fight, encounter, checked_action(action, self._episodes.spaces.action_count), self.slots)

    def action_for(self, move: Move | str, row: int = 0) -> int:
        """The action for a legal Move or its id."""
        action = action_for(self._episodes.true_battle(self._checked(row)), move, self.slots)
        if action >= self._episodes.spaces.action_count:
            raise IllegalMove(f"{str(move)!r} is newer than this env's version. Make the latest version to play it.")
        return action

    def _checked(self, row: int) -> int:
        self._episodes.require_start()
        if row not in range(len(self._episodes.slots)):
            raise SparringError(f"There is no env {row!r}: they run from 0 to {len(self._episodes.slots) - 1}.")
        return int(row)


class OneFight(EnvViews):
    @property
    def battle(self) -> Battle:
        """A copy of the fight as it stands, with other dice to come."""
        return with_other_dice(self._episodes.true_battle(0))

    def fighter_values(self, name: str) -> NDArray[Any]:
        """One saved number of each fighter, in the encounter's order."""
        with self._episodes.between_steps() as batch:
            return batch.fighter_values(name)[0]


class ManyFights(EnvViews):
    def battle_at(self, row: int) -> Battle:
        """A copy of one row's fight as it stands, with other dice to come."""
        return with_other_dice(self._episodes.true_battle(self._checked(row)))

    def fighter_values(self, name: str) -> NDArray[Any]:
        """One saved number of every fighter, as [rows, fighters] in the encounter's order."""
        with self._episodes.between_steps() as batch:
            return batch.fighter_values(name)

    @property
    def sides(self) -> NDArray[np.int64]:
        """The side whose view each row shows."""
        self._episodes.require_start()
        return self._episodes.sides.astype(np.int64)

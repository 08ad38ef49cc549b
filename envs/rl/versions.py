"""An env id's version pins its spaces, so that a model trained on it fits it in every later release."""

import json
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sparring.envs.battle.batch import Pool
from sparring.envs.core.errors import SparringError
from sparring.envs.core.registry import env_versions

NAME_LISTS = ("verb_names", "fight_feature_names", "fighter_feature_names")


class PinnedSpaces:
    """A version's verbs and features, picked out of those that the ruleset has today. With no version, all."""

    def __init__(self, pool: Pool, version: int | None) -> None:
        ruleset, versions = pool.ruleset, env_versions(pool.ruleset.name)
        if version is not None and version not in versions:
            raise SparringError(f"version is {' or '.join(map(str, versions))} for {ruleset.name}, not {version!r}.")
        path = None if version is None else versions[version]
        names = json.loads(path.read_bytes()) if path else {kind: getattr(ruleset, kind) for kind in NAME_LISTS}
        self.verb_names, self.fight_feature_names, self.fighter_feature_names = (
            tuple[str, ...](names[kind]) for kind in NAME_LISTS
        )
        if ruleset.verb_names[: len(self.verb_names)] != self.verb_names:
            raise SparringError(f"{path}: the ruleset's verbs no longer begin with these. Only append verbs.")
        self._columns = ruleset.feature_columns(self.fight_feature_names, self.fighter_feature_names, pool.slots)
        self._widths = pool.observation_size, pool.action_count
        self.observation_size, self.action_count = len(self._columns), len(self.verb_names) * pool.slots
        self.is_whole = self.action_count == pool.action_count and np.array_equal(
            self._columns, np.arange(pool.observation_size)
        )

    def observations(self, whole: NDArray[Any]) -> NDArray[Any]:
        return whole if self.is_whole else whole.reshape(-1, self._widths[0]).take(self._columns, axis=1).ravel()

    def masks(self, whole: NDArray[Any]) -> NDArray[Any]:
        return whole if self.is_whole else whole.reshape(-1, self._widths[1])[:, : self.action_count].ravel()

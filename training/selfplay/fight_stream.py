"""Endless new fights, for a run on a generator."""

from random import Random

import numpy as np

from sparring.envs.battle.batch import Pool
from sparring.envs.core.fight import MAX_FIGHTERS
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.encounters.encounter import Encounter, build_encounter

FIRST_SEED = 2**40
"""Far above the seeds that matches and the held-out fights use."""
KEPT_FIGHTS = 4096
FIRST_DRAWS = 24
"""A stream begins with as many fights as so many draws bring."""


class FightStream:
    """Stands in for a generator's pool. It keeps the latest fights, since a network soon learns a few by heart."""

    def __init__(self, pool: Pool, seed: int, fights_a_draw: int) -> None:
        self._ruleset, self._random, self._fights_a_draw = pool.ruleset, Random(seed), fights_a_draw
        self._starts = np.zeros((KEPT_FIGHTS, pool.ruleset.record_size(MAX_FIGHTERS) // 8), np.int64).view(np.uint8)
        self._drawn: list[bytes] = []
        self._published = 0
        self.view = pool.view_of(self._starts, count=0)
        self.view.stride, self.view.slots = self._starts.shape[1], MAX_FIGHTERS

    def draw(self) -> None:
        """Make some more fights. Other threads may be playing meanwhile."""
        self._drawn += [training_fight(self._ruleset, self._random).start for _ in range(self._fights_a_draw)]

    def publish(self) -> None:
        """Put the fights that were drawn in place of the oldest. No thread may be playing."""
        for _ in range(0 if self._published else FIRST_DRAWS):
            self.draw()
        for start in self._drawn:
            self._starts[self._published % KEPT_FIGHTS, : len(start)] = np.frombuffer(start, np.uint8)
            self._published += 1
        self._drawn, self.view.start_count = [], min(self._published, KEPT_FIGHTS)


def training_fight(ruleset: Ruleset, random: Random) -> Encounter:
    if ruleset.training_fight:
        return build_encounter(ruleset.training_fight(random), "encounter", None)
    assert ruleset.generate
    return build_encounter(ruleset.generate(FIRST_SEED + random.getrandbits(40)), "encounter", None)

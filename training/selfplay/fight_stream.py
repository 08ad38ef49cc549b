"""Endless new fights from a generator, many of them varied toward those that game masters write."""

from random import Random

import numpy as np

from sparring.envs.battle.batch import Pool
from sparring.envs.battle.sources import load_encounter
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.encounters.encounter import Encounter

FIRST_SEED = 2**40
"""Far above the seeds that matches and the held-out fights use."""
KEPT_FIGHTS = 8192
FIRST_ADDITIONS = 24
"""A stream begins with as many fights as so many additions bring."""
RESTATED_SHARE = 0.35
BANNING_SHARE = 0.2
DUEL_SHARE = 0.1
DUEL_BANNING_SHARE = 0.6


class FightStream:
    """Stands in for a generator's pool. It keeps the latest fights, since a network soon learns a few by heart."""

    def __init__(self, pool: Pool, seed: int) -> None:
        self._ruleset, self._random, self._added = pool.ruleset, Random(seed), 0
        self._starts = np.zeros((KEPT_FIGHTS, pool.stride // 8), np.int64).view(np.uint8)
        self.view = pool.view_of(self._starts, count=0)

    def add(self, fights: int) -> None:
        for _ in range(fights if self._added else FIRST_ADDITIONS * fights):
            start = varied_fight(self._ruleset, self._random).start
            self._starts[self._added % KEPT_FIGHTS, : len(start)] = np.frombuffer(start, np.uint8)
            self._added += 1
        self.view.start_count = min(self._added, KEPT_FIGHTS)


def varied_fight(ruleset: Ruleset, random: Random) -> Encounter:
    assert ruleset.generate
    fight = ruleset.generate(FIRST_SEED + random.getrandbits(40))
    if variety := ruleset.variety:
        duel = random.random() < DUEL_SHARE
        if duel or random.random() < RESTATED_SHARE:
            for side in fight["sides"] if duel else ():
                del side["fighters"][1:]
            variety.restate(fight, random)
        if random.random() < (DUEL_BANNING_SHARE if duel else BANNING_SHARE):
            variety.restrict(fight, random)
    return load_encounter(fight)

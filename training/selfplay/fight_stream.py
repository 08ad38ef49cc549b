"""Endless fights for a generalist: a generator's, many of them bent toward what game masters write themselves."""

from collections.abc import Callable
from random import Random
from typing import Any, TypeAlias

import numpy as np

from sparring.envs.battle.batch import Layout, Pool
from sparring.envs.battle.sources import load_encounter
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.jit.memory import RecordBuffer

Entry: TypeAlias = dict[str, Any]

FIRST_SEED = 2**40
"""Far above the seeds that matches and the held-out fights use."""
KEPT_FIGHTS = 8192
FIRST_ADDITIONS = 24
"""A stream begins with as many fights as so many additions bring."""
RESTATED_SHARE = 0.35
BANNING_SHARE = 0.2
DUEL_SHARE = 0.1


class Stream:
    """Stands in for a generator's pool. It keeps the latest fights, since a network soon learns a few by heart."""

    def __init__(self, pool: Pool, seed: int) -> None:
        self._ruleset, self._random, self._added = pool.ruleset, Random(seed), 0
        self._starts = np.zeros((KEPT_FIGHTS, pool.stride // 8), np.int64).view(np.uint8)
        self.layout = RecordBuffer(Layout, pool.layout.bytes.tobytes())
        self.layout.fields["starts"] = self._starts.ctypes.data

    def add(self, fights: int) -> None:
        for _ in range(fights if self._added else FIRST_ADDITIONS * fights):
            start = varied_fight(self._ruleset, self._random).start
            self._starts[self._added % KEPT_FIGHTS, : len(start)] = np.frombuffer(start, np.uint8)
            self._added += 1
        self.layout.fields["start_count"] = min(self._added, KEPT_FIGHTS)


def varied_fight(ruleset: Ruleset, random: Random) -> Encounter:
    fight = ruleset.generate(FIRST_SEED + random.getrandbits(40))
    restate, bannable = VARIETIES.get(ruleset.name, (None, ()))
    duel = random.random() < DUEL_SHARE
    if restate and (duel or random.random() < RESTATED_SHARE):
        for side in fight["sides"] if duel else ():
            del side["fighters"][1:]
        restate(fight, random)
    if random.random() < (0.6 if duel else BANNING_SHARE):
        share = random.random()
        fight["rules"]["ban"] = [word for word in bannable if random.random() < share]
        if random.random() < share and _close_ranks(fight):
            fight["rules"]["ban"] += ["move", *(("rush", "disengage", "withdraw") if "field" in fight else ())]
    return load_encounter(fight)


def _close_ranks(fight: Entry) -> bool:
    """Put everyone within reach, so that a fight without movement can be fought. False if they do not fit."""
    fighters = [fighter for side in fight["sides"] for fighter in side["fighters"]]
    if "map" in fight and len(fighters) > 2:
        return False
    for field in ("map", "objects", "tasks"):
        fight.pop(field, None)
    for fighter in fighters:
        del fighter["at"]
    return True


def _restate_exalted(fight: Entry, random: Random) -> None:
    """Stat blocks in place of sheets, from frail extras to heroes, as strong together as their foes are."""
    level = random.choice((random.uniform(2, 7), random.uniform(6, 12), random.uniform(6, 12), random.uniform(10, 20)))
    frail = random.random() < 0.25
    first, second = (side["fighters"] for side in fight["sides"])
    for fighters, foes in ((first, second), (second, first)):
        for index, old in enumerate(fighters):
            if "group" not in old:
                skill = level * (len(foes) / len(fighters)) ** 0.3 * random.lognormvariate(0, 0.15)
                kept = {key: old[key] for key in old.keys() - {"sheet", "armor", "attacks", "health", "solar"}}
                if "solar" in old:
                    kept |= {"mote_pool": 40, "dice_cap": random.randint(4, 10), "defense_cap": random.randint(2, 5)}
                fighters[index] = kept | _stat_block(min(skill, 24), frail, random)


def _stat_block(skill: float, frail: bool, random: Random) -> Entry:
    def about(mean: float, spread: float, least: int = 0) -> int:
        return max(round(random.gauss(mean, spread)), least)

    def attack() -> Entry:
        tags = random.sample(("chopping", "piercing", "smashing", "disarming", "reaching", "natural", "grappling"), 2)
        pool = about(skill, 0.7, 2)
        made = {"name": "weapon", "pool": pool, "decisive_pool": about(0.75 * pool + 0.5, 0.8, 1)}
        made |= {"damage": about(6 + 0.6 * skill, 2.5, 3), "overwhelming": random.choice((1, 1, 1, 2, 3, 5))}
        if random.random() < 0.15:
            return made | {"range": random.choice(("short", "medium", "long")), "tags": ["thrown"]}
        return made | {"tags": [*tags[: random.choice((0, 1, 1, 2))], *["two-handed"] * (random.random() < 0.2)]}

    soak = about(5 + 0.25 * skill, 2.5, 1)
    boxes = random.randint(0, 3) if frail else random.choice((6, 6, 6, 6, 7, 8, 10, 13))
    return {
        "join_battle": about(2 + 0.45 * skill, 1.2, 1),
        "movement": about(2 + 0.4 * skill, 1.5, 1),
        "grapple_control": about(0.6 * skill, 2, 1),
        "parry": about(0.42 * skill - 0.2, 0.7),
        "evasion": about(0.3 * skill, 0.8),
        "soak": soak,
        "armor_soak": random.randint(0, max(soak - 2, 0)),
        "hardness": random.randint(2, 10) if random.random() < (0.6 if frail else 0.15) else 0,
        "health": [(0, 1, 1, 2, 2, 4)[box * 6 // boxes] for box in range(boxes)],
        "attacks": [attack() | {"name": f"weapon {number}"} for number in range(random.choice((1, 1, 1, 2)))],
    }


def _restate_momentum(fight: Entry, random: Random) -> None:
    """Weapons and bodies outside the catalog's, and now and then a cramped room."""
    toughness = random.choice((0.5, 0.7, 1, 1, 1.4))
    fighters = [fighter for side in fight["sides"] for fighter in side["fighters"]]
    for fighter in fighters:
        if "body" in fighter:
            fighter["body"] = max(round(fighter["body"] * toughness * random.lognormvariate(0, 0.15)), 2)
        fighter["strength"] += random.choice((0, 0, 0, 1, 2))
        if "poisoner" not in fighter and random.random() < 0.5:
            kinds = ("light", "heavy", "edged", "axe", "piercing", "reach", "binding", "entangling")
            properties = random.sample(kinds, random.randint(0, 3))
            properties += ["one-handed"] * ("heavy" not in properties or "shield" in fighter)
            fighter["weapons"] = [{"strike": random.randint(3, 8), "properties": properties}]
        if random.random() < 0.25:
            fighter["armored"] = False
    if len(fighters) == 2:
        fighters[1]["tier"] = fighters[0]["tier"] = random.choice(("player", "player", "rival", "nemesis"))
        if random.random() < 0.5:
            width, height = random.randint(2, 7), random.randint(1, 5)
            squares = random.sample([[x, y] for x in range(width) for y in range(height)], 2)
            fight |= {"map": {"width": width, "height": height}, "objects": []}
            fighters[0]["at"], fighters[1]["at"] = squares


VARIETIES: dict[str, tuple[Callable[[Entry, Random], None], tuple[str, ...]]] = {
    "exalted": (_restate_exalted, ("flurry", "aim", "delay", "clash", "grapple", "disarm", "full_defense", "distract")),
    "momentum": (
        _restate_momentum,
        ("flourish", "focus", "fist", "shove", "stun", "throw", "distract", "dodge", "parry", "interfere"),
    ),
}
"""For each ruleset: how to restate a fight, and the moves that a house rule might ban."""

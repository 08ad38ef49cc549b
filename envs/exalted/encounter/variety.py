"""The fights of a long training run: the generator's, varied toward those that game masters write, and others."""

from random import Random

from sparring.envs.exalted.encounter.charms.invention import invented_charm
from sparring.envs.exalted.encounter.extras import SUBTLE_CHARMS, add_extras
from sparring.envs.exalted.encounter.generator import CHARMS, RANGED, draw_fight
from sparring.envs.exalted.encounter.tactical import TACTICS, stat_block, tactical_fight
from sparring.envs.exalted.encounter.values import Entry
from sparring.envs.exalted.state import MAX_CHARMS

SHARES = {"generated": 18, "solars": 16, "cover": 12, "race": 5, "large sides": 0.5, "tactical": 34, "midway": 24}
SIDE_SIZES = {"solars": (1, 1, 1, 2, 2, 3, 4), "cover": (1, 1, 1, 2, 2, 3, 4), "large sides": (7, 8, 9, 10, 11, 12)}

GROUNDS: tuple[Entry, ...] = (
    {"cover": "light"},
    {"cover": "heavy"},
    {"cover": "heavy", "difficulty": 2},
    {"cover": "full"},
    {"difficult": True},
    {"difficult": True},
)
SHOOTING = ((1.0, 0.0), (1.0, 0.0), (0.6, 0.0), (0.9, 0.5), (0.5, 0.15))
"""The share of each side that is given a bow or a thrown weapon."""


def training_fight(random: Random) -> Entry:
    [kind] = random.choices(tuple(SHARES), tuple(SHARES.values()))
    if kind in ("tactical", "midway"):
        return tactical_fight(random, midway=kind == "midway")
    fight = draw_fight(random, random.choice(SIDE_SIZES[kind]) if kind in SIDE_SIZES else None)
    sides = [side["fighters"] for side in fight["sides"]]
    if kind == "solars":
        _exalt(sides, random)
    elif kind == "cover":
        _spread_out(fight, sides, random)
    elif kind == "race":
        _add_tasks(fight, sides, random)
    if random.random() < {"cover": 0.15, "solars": 0.25}.get(kind, 0.4):
        _restate(sides, random)
    if random.random() < 0.2:
        add_extras(fight, random)
    if random.random() < 0.1:
        share = random.random() ** 2
        fight["rules"]["ban"] = [word for word in TACTICS if random.random() < share]
    return fight


def _restate(sides: list[list[Entry]], random: Random) -> None:
    """Stat blocks in place of sheets, from frail extras to heroes, as strong together as their foes are."""
    level = random.choice((random.uniform(3, 7), random.uniform(6, 12), random.uniform(6, 12), random.uniform(10, 20)))
    frail = random.random() < 0.12
    for fighters, foes in (sides, sides[::-1]):
        for index, old in enumerate(fighters):
            if "group" not in old:
                skill = level * (len(foes) / len(fighters)) ** 0.3 * random.lognormvariate(0, 0.15)
                kept = {key: old[key] for key in old if key not in ("sheet", "armor", "attacks", "health", "solar")}
                if "solar" in old:
                    kept |= {"mote_pool": 40, "dice_cap": random.randint(4, 10), "defense_cap": random.randint(2, 5)}
                fighters[index] = kept | stat_block(random, min(skill, 24), frail)


def _exalt(sides: list[list[Entry]], random: Random) -> None:
    """As many Solars on each side, with many Charms."""
    heroes = [[fighter for fighter in side if "group" not in fighter] for side in sides]
    for pair in zip(*heroes, strict=False):
        for fighter in pair:
            known = random.sample((*CHARMS, *SUBTLE_CHARMS), random.randint(3, MAX_CHARMS))
            charms = [invented_charm(random, f"new_{name}") if random.random() < 0.6 else name for name in known]
            fighter |= {"solar": True, "essence": random.randint(1, 3), "willpower_points": random.randint(0, 6)}
            fighter["charms"] = charms


def _spread_out(fight: Entry, sides: list[list[Entry]], random: Random) -> None:
    """Archers, with cover and difficult ground between them and their foes, on a field of any size."""
    size, apart = random.choice((7, 11, 11, 15, 30, 99)), random.choice((2, 2, 3, 3, 4, 5, 6))
    first, middle = (size - apart) // 2, size // 2
    rows = range(middle - 1, middle + 2)
    places = [(x, y) for x in range(max(first - 2, 0), min(first + apart + 2, size)) for y in rows]
    zones = {place: random.choice(GROUNDS) for place in random.sample(places, random.randint(2, len(places) // 3))}
    marsh = random.randint(first + 1, first + apart - 1)
    if random.random() < 0.6:
        zones |= {(marsh, y): {"difficult": True} for y in rows}
    for side, column, shooting in zip(sides, (first, first + apart), random.choice(SHOOTING), strict=True):
        dug_in = random.choice(("light", "heavy")) if random.random() < shooting else None
        if dug_in:
            zones[column, middle] = {"cover": dug_in}
        # A charge is too long to be found by chance, so some sides begin part of the way through one.
        charging = random.choice((marsh, marsh + 1, marsh + 1)) if not shooting and random.random() < 0.5 else None
        for fighter in side:
            fighter["at"] = [charging or column, middle]
            if "group" in fighter:
                continue
            if random.random() < shooting:
                fighter["attacks"] = [random.choice(RANGED), *["knife"] * random.randrange(2)]
                fighter |= {"cover": dug_in} if dug_in and random.random() < 0.6 else {}
            elif charging:
                fighter["wading"] = "difficult" in zones.get((charging - 1, middle), {}) and random.random() < 0.7
    fight["field"] = {"size": [size, size], "zones": [{"at": place, **kind} for place, kind in zones.items()]}
    fight.pop("tasks", None)


def _add_tasks(fight: Entry, sides: list[list[Entry]], random: Random) -> None:
    """A task for one side or for both. A side with the only task is often too weak to win without it."""
    workers, last = random.sample((0, 1), 2 if random.random() < 0.15 else 1), fight["field"]["size"][0] - 1
    if len(workers) == 1 and len(sides[workers[0]]) > 1 and random.random() < 0.6:
        sides[workers[0]].pop()
    fight["tasks"] = []
    for working in workers:
        reach, pool = random.choice((0, 1, 2, 3)), random.randint(4, 10)
        at = [min(max(each + random.randint(-reach, reach), 0), last) for each in sides[working][0]["at"]]
        task = {"side": working, "at": at, "pool": pool, "difficulty": random.randint(1, 3)}
        needed = round(pool * random.uniform(0.8, 3.5) * len(sides[working]))
        fight["tasks"].append(task | {"needed": needed, "social": random.random() < 0.3})

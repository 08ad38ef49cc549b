"""The fights of a long training run: the generator's, varied toward those that game masters write, and others."""

from random import Random

from sparring.envs.momentum.encounter.battlefields import draw_large_battlefield
from sparring.envs.momentum.encounter.extras import add_extras
from sparring.envs.momentum.encounter.generator import EXTRAS_SHARE, draw_fight
from sparring.envs.momentum.encounter.spec import Entry
from sparring.envs.momentum.encounter.tactical import OTHER_WORDS, PROPERTIES, TAG_WORDS, passage_fight, tactical_fight
from sparring.envs.momentum.state import MAX_OBJECTS

SHARES = {"generated": 22, "race": 8, "large map": 4, "large sides": 0.5, "tactical": 31, "midway": 32, "passage": 7}


def training_fight(random: Random) -> Entry:
    [kind] = random.choices(tuple(SHARES), tuple(SHARES.values()))
    if kind in ("tactical", "midway"):
        return tactical_fight(random, midway=kind == "midway")
    if kind == "passage":
        return passage_fight(random)
    if kind == "large sides":
        fight = draw_fight(random, range(7, 13), draw_large_battlefield)
    elif kind == "large map" or (kind == "race" and random.random() < 0.3):
        fight = draw_fight(random, draw_map=draw_large_battlefield)
    else:
        fight = draw_fight(random)
    if kind == "race":
        _add_goals(fight, random)
    if random.random() < EXTRAS_SHARE:
        add_extras(fight, random)
    if random.random() < 0.4:
        _restate(fight, random)
    if random.random() < 0.1:
        share = random.random() ** 2
        fight["rules"]["ban"] = [word for word in (*TAG_WORDS, *OTHER_WORDS) if random.random() < share]
    return fight


def _restate(fight: Entry, random: Random) -> None:
    """Weapons and bodies outside the catalog's."""
    toughness = random.choice((0.5, 0.7, 1, 1, 1.4))
    for fighter in (fighter for side in fight["sides"] for fighter in side["fighters"]):
        if "body" in fighter:
            fighter["body"] = max(round(fighter["body"] * toughness * random.lognormvariate(0, 0.15)), 2)
        fighter["strength"] += random.choice((0, 0, 0, 1, 2))
        if "poisoner" not in fighter and random.random() < 0.5:
            properties = random.sample(PROPERTIES[:-1], random.randint(0, 3))
            properties += ["one-handed"] * ("heavy" not in properties or "shield" in fighter)
            fighter["weapons"] = [{"strike": random.randint(3, 8), "properties": properties}]
        if random.random() < 0.25:
            fighter["armored"] = False


def _add_goals(fight: Entry, random: Random) -> None:
    """A goal for one side or for both. A side with the only goal is often too weak to win without it."""
    ground, sides = fight["map"], [side["fighters"] for side in fight["sides"]]
    seekers = random.sample((0, 1), 2 if random.random() < 0.15 else 1)
    if len(seekers) == 1 and len(sides[seekers[0]]) > 1 and random.random() < 0.6:
        sides[seekers[0]].pop()
    objects = [thing for thing in fight["objects"] if thing["kind"] == "door"][: MAX_OBJECTS - len(seekers)]
    taken = {tuple(each["at"]) for each in (*objects, *sides[0], *sides[1])} | set(map(tuple, ground["walls"]))
    for seeker in seekers:
        (x, y), reach = random.choice(sides[seeker])["at"], random.choice((2, 2, 4, 7, 30))
        columns = range(max(x - reach, 0), min(x + reach + 1, ground["width"]))
        rows = range(max(y - reach, 0), min(y + reach + 1, ground["height"]))
        at = random.choice([(x, y) for x in columns for y in rows if (x, y) not in taken])
        taken.add(at)
        uses = random.randint(2, 6 + 6 * len(sides[seeker]))
        objects.append({"kind": "goal", "at": list(at), "side": seeker, "uses": uses})
    fight["objects"] = random.sample(objects, len(objects))

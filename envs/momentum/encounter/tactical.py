"""Small fights for training, in which a few tags and reactions decide the result."""

from random import Random

from sparring.envs.momentum.encounter.extras import COMBINED_SPELLS
from sparring.envs.momentum.encounter.random_fighters import HARMFUL_SPELLS, OTHER_SPELLS, WEAPONS
from sparring.envs.momentum.encounter.spec import Entry
from sparring.envs.momentum.rules.tags import TAG_RULES

PROPERTIES = ("light", "heavy", "edged", "axe", "piercing", "reach", "binding", "entangling", "one-handed")
TAG_WORDS = (*dict.fromkeys(row.verb.id.split("+")[1] for row in TAG_RULES.values()), "actions", "reactions")
OTHER_WORDS = ("flourish", "flourish", "fist", "focus", "attack+shield", "interfere", "dodge", "parry", "block")
CONDITIONS = ("prone", "entangled", "actions_bound", "reactions_bound", "poisoned", "feinted")


def tactical_fight(random: Random, midway: bool) -> Entry:
    """A duel, or now and then two against one. One that is joined `midway` is a blow or two from its end."""
    sizes = random.sample(random.choice(((1, 1),) * (3 if midway else 12) + ((2, 1), (2, 2))), 2)
    body, refill = random.randint(6, 18), random.choice((2, 3, 3, 3, 3, 4, 5))
    sides = [[_fighter(random, body / size, refill) for _ in range(size)] for size in sizes]
    fighters = [fighter for side in sides for fighter in side]
    for number, fighter in enumerate(fighters):
        fighter["id"] = f"fighter_{number + 1}"
    rules: Entry = {"focus": random.choice(("maximize", "maximize", "advantage")), "ban": _bans(random, midway)}
    if limit := random.choice((None, None, 1, 1, 1, 1, 2)):
        rules["attacks_per_turn"] = limit
    fight: Entry = {"format": 1, "ruleset": "momentum", "rules": rules, "sides": [{"fighters": each} for each in sides]}
    _place(random, fight, fighters)
    if midway:
        _join_midway(random, fight, fighters, refill)
    return fight


def passage_fight(random: Random) -> Entry:
    """A tactical fight in single file, where a Move can win a square to Dodge into, or take the foe's last."""
    fight = tactical_fight(random, midway=random.random() < 0.3)
    fighters = [fighter for side in fight["sides"] for fighter in side["fighters"]]
    length = len(fighters) + random.choice((1, 1, 1, 2, 3))
    for fighter, x in zip(fighters, random.sample(range(length), len(fighters)), strict=True):
        fighter |= {"at": [x, 0], "defends": True}
        fighter["abilities"].setdefault("maneuver", _ability(random))
    if random.random() < 0.5 and "poisoner" not in fighters[0]:
        properties = dict.fromkeys(("reach", *random.sample(PROPERTIES, 2)))
        fighters[0]["weapons"] = [{"strike": random.randint(3, 6), "properties": list(properties)}]
    bans = [word for word in fight["rules"]["ban"] if word not in ("move", "dodge", "away", "reach")]
    fight["rules"]["ban"] = bans + [word for word in ("parry", "block", "away", "reach") if random.random() < 0.6]
    return fight | {"map": {"width": length, "height": 1}}


def _ability(random: Random) -> Entry:
    talent, training = random.choice((4, 6, 6, 6, 8, 8, 10, 12)), random.choice((6, 6, 8, 8, 8, 8, 10, 10, 12))
    return {"talent": talent, "training": training, "modifier": random.choice((0, 1, 1, 1, 2))}


def _weapon(random: Random) -> Entry:
    if random.random() < 0.6:
        return {"use": random.choice(tuple(WEAPONS))}
    return {"strike": random.randint(3, 7), "properties": random.sample(PROPERTIES, random.randint(1, 4))}


def _fighter(random: Random, body: float, refill: int) -> Entry:
    weapons = [_weapon(random) for _ in range(random.choice((0, 1, 1, 1, 1, 1, 1, 2)))]
    fighter: Entry = {
        "body": max(round(body * random.lognormvariate(0, 0.25)), 2),
        "refill": max(refill + random.choice((-1, 0, 0, 0, 0, 0, 0, 1)), 2),
        "strength": random.randint(0, 2) + (not weapons) * random.randint(0, 2),
        "weapons": weapons,
        "armor_rating": random.choice((3, 3, 4, 4, 5, 5, 6)),
        "armored": random.random() < 0.45,
        "shield": random.random() < 0.25,
        "defends": random.random() < 0.75,
        "size": random.choice(("small", "large", *["medium"] * 10)),
    }
    skills = ["weapon", *["maneuver"] * (random.random() < 0.75)]
    skills += ["armor"] * fighter["armored"] + ["shield"] * fighter["shield"]
    if random.random() < 0.08:
        others = random.sample(OTHER_SPELLS + COMBINED_SPELLS, random.randint(0, 2))
        fighter["spells"] = [random.choice(HARMFUL_SPELLS), *others]
        fighter["spirit"] = random.randint(3, 8)
        skills.append("casting")
    if weapons and random.random() < 0.12:
        weapons[0] = {"use": random.choice(("dagger", "rapier", "short_sword")), "coated": random.random() < 0.6}
        fighter |= {"poisoner": True, "doses": random.randint(0, 1)}
    return fighter | {"abilities": {skill: _ability(random) for skill in skills}}


def _bans(random: Random, midway: bool) -> list[str]:
    """The fewer the tactics that are left, the more each one matters."""
    if random.random() < (0.7 if midway else 0.15):
        return []
    tags, others = random.uniform(0.2, 0.9), random.uniform(0.2, 0.8)
    return [word for word in TAG_WORDS if random.random() < tags] + [
        word for word in OTHER_WORDS if random.random() < others
    ]


def _place(random: Random, fight: Entry, fighters: list[Entry]) -> None:
    bans, style = fight["rules"]["ban"], random.random()
    if bans and style < 0.45 and len(fighters) == 2:
        bans.append("move")  # With no map, two duellists stand side by side.
        return
    cramped = style < 0.75 if bans else style < 0.25
    passage = len(fighters) + random.choice((0, 1, 1, 2, 3, 5)), random.choice((1, 1, 1, 2, 3, 5))
    width, height = passage if cramped else (12, 12)
    spread = width if cramped else random.choice((2, 2, 3, 4, 8))
    corner = 0 if cramped else random.randint(0, width - spread)
    squares = [[corner + x, corner + y] for x in range(spread) for y in range(min(spread, height))]
    for fighter, square in zip(fighters, random.sample(squares, len(fighters)), strict=True):
        fighter["at"] = square
    fight["map"] = {"width": width, "height": height}
    if bans:
        bans += [way for way in ("away", "reach") if random.random() < 0.5]


def _join_midway(random: Random, fight: Entry, fighters: list[Entry], refill: int) -> None:
    fight |= {"round": random.choice((1, 1, 2, 3, 5)), "turn": {"fighter": random.choice(fighters)["id"]}}
    fight["turn"]["moves"] = random.choice((0, 0, 0, 1, 2))
    for fighter, initiative in zip(fighters, random.sample(range(1, 25), len(fighters)), strict=True):
        left = random.randint(2, 14)
        fighter |= {"body": left + (damage := random.choice((0, random.randint(0, 10)))), "damage": damage}
        fighter |= {"initiative": initiative, "momentum": random.randint(0, refill), "focused": random.random() < 0.3}
        if fighter["id"] == fight["turn"]["fighter"]:
            fighter["momentum"] = random.randint(min(2, refill), refill)
        fighter["momentum"] = min(fighter["momentum"], fighter["refill"])
        if random.random() < 0.08:
            fighter["conditions"] = [random.choice(CONDITIONS)]
        if fighter.get("spells", [""])[0] in ("frost_lance", "fireball") and random.random() < 0.7:
            fighter |= {"casting": 1, "progress": random.randint(1, 1 + (fighter["spells"][0] == "fireball"))}

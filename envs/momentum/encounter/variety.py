"""Varies generated fights for training, toward those that game masters write."""

from random import Random

from sparring.envs.core.ruleset import Variety
from sparring.envs.momentum.encounter.spec import Entry

BANNABLE = ("flourish", "focus", "fist", "shove", "stun", "throw", "distract", "dodge", "parry", "interfere")


def _restate(fight: Entry, random: Random) -> None:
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


def _restrict(fight: Entry, random: Random) -> None:
    share, fighters = random.random(), [fighter for side in fight["sides"] for fighter in side["fighters"]]
    fight["rules"]["ban"] = [word for word in BANNABLE if random.random() < share]
    if random.random() < share and len(fighters) == 2:
        # With no map, two duellists stand side by side, and need no movement.
        del fight["map"], fighters[0]["at"], fighters[1]["at"]
        fight.pop("objects", None)
        fight["rules"]["ban"].append("move")


VARIETY = Variety(_restate, _restrict)

"""Positions in which, between them, every verb is legal."""

from sparring.envs.momentum.state import Property
from tests.envs.momentum.table import fight, hit

ANY_TAG_WEAPON = {"strike": 5, "properties": [each.name for each in Property if each != Property.THROWN]}
POISONER = {"weapons": [ANY_TAG_WEAPON | {"coated": True}], "poisoner": True}
FOUR_WEAPONS = ["dagger", "axe", "maul", "spear"]


def spells(cost):
    return {"spells": [{"name": f"spell {letter}", "cost": cost, "damage": 1} for letter in "abcd"]}


def goals(*squares):
    return [{"kind": "goal", "name": f"goal {x} {y}", "side": 0, "at": [x, y]} for x, y in squares]


def positions():
    dropped = {"use": "axe", "dropped_at": [9, 9]}
    return [
        fight(a=POISONER | spells(1) | {"shield": True}, objects=goals((2, 2), (2, 3), (2, 4), (3, 2))),
        fight(a=spells(2) | {"weapons": [dropped]}, b={"at": [8, 3]}, objects=goals((0, 9), (1, 9), (2, 9), (3, 9))),
        fight(a={"weapons": FOUR_WEAPONS, "wielding": 0, "conditions": ["prone", "entangled", "actions_bound"]}),
        fight(a={"potions": 1, "damage": 1, "doses": 1}),
        fight(b={"at": [8, 3]}, map={"exits": [[3, 3]]}),
        fight(map={"exits": [[0, 0]]}),
        hit(b={"shield": True}),
        hit(b={"armor": "light"}, attack={"stage": "mitigate"}),
        hit(attack={"stage": "interfere"}),
        hit(d={}, attack={"stage": "assist", "defence": "dodge"}),
    ]

"""`momentum/random`: varied fights from 1 v 1 to 6 v 6, most of them close."""

from collections.abc import Callable, Sequence
from math import exp
from random import Random

from sparring.envs.momentum.encounter.battlefields import draw_battlefield
from sparring.envs.momentum.encounter.extras import add_extras
from sparring.envs.momentum.encounter.random_fighters import draw_fighter, durability, offence
from sparring.envs.momentum.encounter.spec import Entry

SIDE_NAMES = ("red", "blue")
SIDE_SIZES = (1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 6)
LOPSIDED_SHARE = 0.15
EXTRAS_SHARE = 0.25
LEAST_BODY, MOST_BODY = 5, 48


def generate(seed: int) -> Entry:
    random = Random(seed)
    fight = draw_fight(random)
    if random.random() < EXTRAS_SHARE:
        add_extras(fight, random)
    return fight


def draw_fight(
    random: Random,
    side_sizes: Sequence[int] = SIDE_SIZES,
    draw_map: Callable[[Random, list[list[Entry]]], Entry] = draw_battlefield,
) -> Entry:
    rules: Entry = {"focus": random.choice(("maximize", "maximize", "advantage"))}
    if limit := random.choice((None, None, None, 1, 1, 2)):
        rules["attacks_per_turn"] = limit
    size = random.choice(side_sizes)
    sizes = [size, min(max(size + random.choice((-2, -1, 0, 0, 0, 0, 1, 2)), 1), max(side_sizes))]
    random.shuffle(sizes)
    sides = [
        [draw_fighter(random, f"{name}_{number + 1}", sizes[side] - sizes[1 - side]) for number in range(sizes[side])]
        for side, name in enumerate(SIDE_NAMES)
    ]
    _balance(sides, limit, exp(random.gauss(0, 0.6)) if random.random() < LOPSIDED_SHARE else 1.0)
    if random.random() < 0.1:
        for fighter in random.choice(sides):
            fighter["surprised"] = True
    return {
        "format": 1,
        "ruleset": "momentum",
        "rules": rules,
        **draw_map(random, sides),
        "sides": [{"name": name, "fighters": side} for name, side in zip(SIDE_NAMES, sides, strict=True)],
    }


def _balance(sides: list[list[Entry]], attack_limit: int | None, wanted_ratio: float) -> None:
    """Scale Body until the sides' offence times durability is in a given ratio, within the limits on Body."""
    offences = [offence(sides[side], sides[1 - side], attack_limit) for side in (0, 1)]
    for scaled, share in ((0, 0.5), (1, 1.0), (0, 1.0)):
        ours, theirs = (offences[side] * durability(sides[side], attack_limit) for side in (scaled, 1 - scaled))
        factor = (theirs / ours * (1 / wanted_ratio if scaled else wanted_ratio)) ** share
        for fighter in sides[scaled]:
            if "body" in fighter:
                fighter["body"] = min(max(round(fighter["body"] * factor), LEAST_BODY), MOST_BODY)

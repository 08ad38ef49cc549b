"""Small fights for training, in which a few tags and gambits decide the result."""

from random import Random

from sparring.envs.exalted.encounter.generator import draw_rules
from sparring.envs.exalted.encounter.values import Entry

TAGS = ("chopping", "piercing", "smashing", "disarming", "reaching", "natural", "grappling", "two-handed")
TACTICS = ("flurry", "aim", "delay", "clash", "grapple", "disarm", "full_defense", "distract", "unhorse")
TRAVELS = ("move", "rush", "disengage", "withdraw")


def stat_block(random: Random, skill: float, frail: bool) -> Entry:
    """A quick character whose attack has about so many dice. A frail one falls to a decisive hit or two."""

    def about(mean: float, spread: float, least: int = 0) -> int:
        return max(round(random.gauss(mean, spread)), least)

    def attack(name: str) -> Entry:
        pool = about(skill, 0.7, 2)
        made = {"name": name, "pool": pool, "decisive_pool": about(0.75 * pool + 0.7, 0.9, 1)}
        made |= {"damage": about(4.5 + 0.7 * skill, 2.5, 3), "overwhelming": random.choice((1, 1, 1, 1, 2, 3, 5))}
        if random.random() < 0.12:
            return made | {"range": random.choice(("short", "medium", "long")), "tags": ["thrown"]}
        return made | {"tags": random.sample(TAGS, random.choice((0, 1, 1, 1, 2, 2)))}

    soak = about(5 + 0.25 * skill + random.choice((0, 0, 5)) * frail, 2.5, 1)
    boxes = random.choice((0, 0, 0, 1, 2, 3)) if frail else random.choice((6, 6, 6, 6, 7, 8, 10, 13))
    block = {
        "join_battle": about(2 + 0.45 * skill, 1.2, 1),
        "movement": about(2 + 0.4 * skill, 1.5, 1),
        "parry": about(0.42 * skill - 0.1, 0.7),
        "evasion": about(0.3 * skill, 0.8),
        "soak": soak,
        "armor_soak": random.choice((0, random.randint(0, soak))),
        "hardness": random.randint(2, 10) if random.random() < (0.7 if frail else 0.15) else 0,
        "health": [(0, 1, 1, 2, 2, 4)[box * 6 // boxes] for box in range(boxes)],
        "attacks": [attack(f"weapon {number}") for number in range(random.choice((1, 1, 1, 1, 2)))],
    }
    if random.random() < 0.6:
        block["grapple_control"] = about(0.6 * skill, 2, 1)
    if random.random() < 0.2:
        block |= {"grapple": about(skill, 1.5, 1), "grapple_control": about(skill + 2, 2, 1)}
        block["strength"] = random.randint(2, 6)
    if random.random() < 0.3:
        block |= {"senses": about(0.6 * skill, 2, 1), "stealth": about(0.6 * skill, 3, 1)}
    return block


def tactical_fight(random: Random, midway: bool) -> Entry:
    """A duel, or now and then two against one. One that is joined `midway` is a blow or two from its end."""
    sizes = random.sample(random.choice(((1, 1),) * (3 if midway else 12) + ((2, 1), (2, 2))), 2)
    frail = random.random() < (0.3 if midway else 0.75)
    skill = random.uniform(2, 6) if frail and random.random() < 0.8 else random.uniform(4, 13)
    sides = [[stat_block(random, skill * (sum(sizes) / size - 1) ** 0.3, frail) for _ in range(size)] for size in sizes]
    fighters = [fighter for side in sides for fighter in side]
    for number, fighter in enumerate(fighters):
        fighter["id"] = f"fighter_{number + 1}"
        if random.random() < 0.06:
            fighter["mount_speed"] = random.randint(2, 4)
    share = 0 if random.random() < (0.7 if midway else 0.1) else random.uniform(0.4, 1)
    rules = draw_rules(random) | {"ban": [word for word in TACTICS if random.random() < share]}
    fight: Entry = {"format": 1, "ruleset": "exalted", "rules": rules, "sides": [{"fighters": each} for each in sides]}
    _place(random, fight, sides)
    if midway:
        _join_midway(random, fight, fighters)
    return fight


def _place(random: Random, fight: Entry, sides: list[list[Entry]]) -> None:
    if fight["rules"]["ban"] and random.random() < 0.8:
        fight["rules"]["ban"] += TRAVELS  # With no places given, everyone is within reach.
        fight["field"] = {"size": random.choice(([11, 11], [11, 11], [2, 1], [3, 1], [1, 1]))}
        return
    width, height = random.choice(((11, 11), (11, 11), (7, 7), (5, 1), (5, 3)))
    places = [[width // 2 + apart, height // 2] for apart in (0, random.choice((0, 0, 0, 0, 1, 1, 2)))]
    for side, place in zip(sides, places, strict=True):
        for fighter in side:
            fighter["at"] = place
    zones = [{"at": random.choice(places), "cover": random.choice(("light", "heavy", "full"))}]
    fight["field"] = {"size": [width, height], "zones": zones if random.random() < 0.2 else []}


def _join_midway(random: Random, fight: Entry, fighters: list[Entry]) -> None:
    fight["round"] = random.choice((1, 2, 3, 5))
    for fighter in fighters:
        fighter["initiative"] = random.choice((random.randint(-4, 6), random.randint(3, 12), random.randint(6, 22)))
        fighter["damage"] = random.choice((0, random.randint(0, len(fighter["health"]))))
        fighter["acted"] = fighter is not fighters[0] and random.random() < 0.25
        fighter["prone"] = "mount_speed" not in fighter and random.random() < 0.05
        if random.random() < 0.12:
            fighter |= {"mote_pool": random.randint(4, 20), "dice_cap": random.randint(3, 8), "defense_cap": 3}
        if random.random() < 0.1:
            fighter["willpower_points"] = random.randint(1, 2)

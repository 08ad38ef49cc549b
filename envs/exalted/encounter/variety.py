"""Varies generated fights for training, toward those that game masters write."""

from random import Random

from sparring.envs.core.ruleset import Variety
from sparring.envs.exalted.encounter.spec import Entry

BANNABLE = ("flurry", "aim", "delay", "clash", "grapple", "disarm", "full_defense", "distract")


def _restate(fight: Entry, random: Random) -> None:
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


def _restrict(fight: Entry, random: Random) -> None:
    share = random.random()
    fight["rules"]["ban"] = [word for word in BANNABLE if random.random() < share]
    if random.random() < share:
        # With no places given, everyone is within reach, and needs no movement.
        fight.pop("tasks", None)
        for fighter in (fighter for side in fight["sides"] for fighter in side["fighters"]):
            del fighter["at"]
        fight["rules"]["ban"] += ["move", "rush", "disengage", "withdraw"]


VARIETY = Variety(_restate, _restrict)

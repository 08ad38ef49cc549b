"""What the generator adds to some of its fights: subtler Charms, poison, hazards, great beasts and late arrivals."""

from random import Random

from sparring.envs.exalted.encounter.charms.invention import ON_TARGETS, POISONS, drawn
from sparring.envs.exalted.encounter.values import Entry
from sparring.envs.exalted.state import MAX_CHARMS

SUBTLE_CHARMS = (
    *("mounting_pressure", "patient_edge", "heavy_hand", "hungry_edge", "threefold_cut", "reaping_circle"),
    *("second_thought", "toppling_blow", "lingering_wound", "adder_kiss", "blood_price", "ebbing_tide"),
    *("last_instant", "dulled_point", "unbroken", "empty_sleeve", "sure_footing", "red_fury", "old_scars"),
)
ROLES = (["disarm", "distract"], ["full_defense", "aim", "delay"], ["grapple"], ["withdraw", "disengage"])
_GAMBITS = {
    effect: tuple(each for each in amounts if not isinstance(each, str)) for effect, amounts in ON_TARGETS.items()
}


def add_extras(fight: Entry, random: Random) -> None:
    sides = [side["fighters"] for side in fight["sides"]]
    for fighter in (*sides[0], *sides[1]):
        _equip(fighter, random)
    if random.random() < 0.12:
        few = min(random.sample(sides, 2), key=len)
        if "group" not in few[0]:
            few[0]["legendary_size"] = True
    if random.random() < 0.25:
        difficulties = [random.randint(2, 5) for _ in range(random.choice((1, 1, 2, 3, 4)))]
        fight["gambits"] = [
            {
                "name": f"trick {number + 1}",
                "difficulty": difficulty,
                "effects": drawn(random, _GAMBITS, random.randint(1, 2)),
            }
            for number, difficulty in enumerate(difficulties)
        ]
    if random.random() < 0.25:
        _add_hazards(fight, random.choice(random.choice(sides))["at"], random)
    if random.random() < 0.1:
        _add_lever(fight, sides, random)
    if random.random() < 0.2:
        late = max(random.sample(sides, 2), key=len)
        for fighter in random.sample(late, random.choice((1, 1, 1, len(late)))):
            fighter["arrives"] = random.choice((2, 2, 3))


def _equip(fighter: Entry, random: Random) -> None:
    if "charms" in fighter:
        known = fighter["charms"][: random.randint(1, MAX_CHARMS // 2)]
        unknown = [name for name in SUBTLE_CHARMS if name not in known]
        known += random.sample(unknown, min(len(fighter["charms"]) + 1, MAX_CHARMS // 2))
        fighter["charms"] = random.sample(known, len(known))
    if fighter["attacks"] and random.random() < 0.12:
        first, *rest = fighter["attacks"]
        weapon = {"use": first} if isinstance(first, str) else first
        fighter["attacks"] = [weapon | {"poison": random.choice(POISONS)}, *rest]
    if random.random() < 0.08:
        fighter["never"] = random.choice(ROLES)


def _add_hazards(fight: Entry, near: list[int], random: Random) -> None:
    field = fight["field"]
    zones = {tuple(zone["at"]): zone for zone in field.get("zones", ())}
    for _ in range(random.randint(1, 3)):
        at = tuple(
            min(max(each + random.randint(-1, 1), 0), size - 1) for each, size in zip(near, field["size"], strict=True)
        )
        hazard = {"difficulty": random.randint(2, 5), "damage": random.randint(2, 6)}
        zones[at] = zones.get(at, {"at": list(at)}) | {"hazard": hazard}
    field["zones"] = list(zones.values())


def _add_lever(fight: Entry, sides: list[list[Entry]], random: Random) -> None:
    """A short task that bears on the zone where the other side begins."""
    working = random.randrange(2)
    outcomes = ({"effects": drawn(random, _GAMBITS, 2)}, {"becomes": {"hazard": {"difficulty": 4, "damage": 5}}})
    task = {
        "side": working,
        "at": sides[working][0]["at"],
        "pool": random.randint(5, 9),
        "needed": random.randint(2, 6),
    }
    fight["tasks"] = [
        task | {"outcome": random.choice(outcomes) | {"at": sides[1 - working][0]["at"]}},
        *fight.get("tasks", ()),
    ]

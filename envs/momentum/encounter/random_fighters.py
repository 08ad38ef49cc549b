"""Random fighters for the generator, and a rough measure of their strength."""

from math import exp
from random import Random

from sparring.envs.momentum.encounter.packing import (
    ARMOR_RATINGS,
    DEFENDING_TIERS,
    FRAIL_TIERS,
    TIER_MOMENTUM,
)
from sparring.envs.momentum.encounter.spec import Entry, RulesSpec

# Names in the catalog, with the Strike of each.
WEAPONS = {
    "short_sword": 6, "axe": 6, "maul": 7, "rapier": 5, "spear": 5, "bow": 5, "dagger": 4,
    "whip": 4, "mancatcher": 4, "net": 3, "lasso": 3, "bolas": 3,
}  # fmt: skip
WEAPON_WEIGHTS = (5, 4, 4, 3, 4, 3, 2, 1, 1, 1, 0.5, 0.5)
SIDEARMS = ("dagger", "short_sword", "rapier", "axe")
LEAVES_A_HAND_FREE = (*SIDEARMS, "spear", "whip", "net")
BLADES = (*SIDEARMS, "spear", "bow")
HARMFUL_SPELLS = ("spark", "frost_lance", "fireball")
OTHER_SPELLS = ("mend", "healing_circle", "grasping_roots", "tremor", "hold", "venom_cloud")

ABILITIES = [
    {"talent": talent, "training": training, "modifier": modifier}
    for talent in (4, 6, 6, 6, 8, 8, 10)
    for training in (6, 8, 8, 8, 8, 10)
    for modifier in (0, 0, 1, 1, 1, 2)
]

_FIST_STRIKE = RulesSpec.model_fields["fist_strike"].default

TIERS_WHEN_FEWER = ("player", "thug", "bruiser", "rival", "rival", "nemesis", "nemesis")
TIERS_WHEN_EVEN = ("player", "player", "player", "player", "thug", "bruiser", "tank", "rival", "rival", "nemesis")
TIERS_WHEN_MORE = ("player", "player", "player", "thug", "tank", "minion", "minion", "glass_cannon")


def draw_fighter(random: Random, fighter_id: str, outnumbering_by: int) -> Entry:
    tiers = TIERS_WHEN_MORE if outnumbering_by > 0 else TIERS_WHEN_FEWER if outnumbering_by else TIERS_WHEN_EVEN
    tier = random.choice(tiers)
    fighter: Entry = {"id": fighter_id, "tier": tier, "strength": random.choice((0, 0, 1, 1, 2))}
    if tier not in FRAIL_TIERS:
        fighter["body"] = random.randint(12, 20)
    fighter["armor"] = random.choice(("none", "light", "light", "medium", "medium", "heavy"))
    skills = ["weapon", "maneuver"] + ["armor"] * (fighter["armor"] != "none")
    _arm(random, fighter)
    if random.random() < 0.15:
        fighter["spells"] = [random.choice(HARMFUL_SPELLS), *random.sample(OTHER_SPELLS, random.randint(0, 3))]
        fighter["spirit"] = random.randint(3, 10)
        random.shuffle(fighter["spells"])
    skills += ["shield"] * ("shield" in fighter) + ["casting"] * ("spells" in fighter)
    skills += ["resisting"] * (random.random() < 0.2)
    fighter["abilities"] = dict(zip(skills, map(dict, random.choices(ABILITIES, k=len(skills))), strict=True))
    for field, share, values in (
        ("potions", 0.2, (1, 2)),
        ("soak", 0.15, (1, 1, 2)),
        ("abjuration", 0.25, (5, 5, 6)),
        ("size", 0.2, ("small", "large")),
        ("defends", 0.1, (True,)),
        ("steadfast", 0.1, (True, False)),
    ):
        if random.random() < share:
            fighter[field] = random.choice(values)
    return fighter


def _arm(random: Random, fighter: Entry) -> None:
    if random.random() < 0.04:
        fighter["weapons"], fighter["strength"] = [], fighter["strength"] + 2
        return
    (weapon,) = random.choices(tuple(WEAPONS), WEAPON_WEIGHTS)
    fighter["weapons"] = [weapon]
    if random.random() < (0.8 if WEAPONS[weapon] == 3 or weapon == "bow" else 0.2):
        spares = [sidearm for sidearm in SIDEARMS if sidearm != weapon]
        fighter["weapons"] += random.sample(spares, random.choice((1, 1, 1, 1, 2, 3)))
    if weapon in LEAVES_A_HAND_FREE and random.random() < 0.4:
        fighter["shield"] = True
    if weapon in BLADES and random.random() < 0.12:
        fighter["poisoner"], fighter["doses"] = True, random.randint(1, 2)


def offence(side: list[Entry], foes: list[Entry], attack_limit: int | None) -> float:
    """The durability that a side's attacks can offset. The formula is fitted to the tactician's results."""
    armor = sum(ARMOR_RATINGS[foe["armor"]] for foe in foes) / len(foes)
    soak = sum(foe.get("soak", 0) for foe in foes) / len(foes)
    dealt = sum(_offence(fighter, armor, soak, attack_limit) for fighter in side)
    return (dealt * (1 + 1 / len(side))) ** 0.6 * len(side) ** 0.5 * exp(sum(map(_quality, side)) / len(side))


def durability(side: list[Entry], attack_limit: int | None) -> float:
    """The damage that it takes to put a side out."""
    return sum(_durability(fighter, attack_limit) for fighter in side)


def _chance(ability: Entry, tn: float) -> float:
    """A straight-line fit to the chance of a success."""
    skill = 0.045 * ability["talent"] + 0.075 * ability["training"] + 0.14 * ability["modifier"]
    return min(max(0.41 + skill - 0.17 * tn, 0.05), 0.97)


def _best_strike(fighter: Entry) -> int:
    return max(map(WEAPONS.__getitem__, fighter["weapons"]), default=_FIST_STRIKE)


def _quality(fighter: Entry) -> float:
    """The fitted effect of gear, skill and tier, beyond the damage dealt."""
    abilities = fighter["abilities"]
    gear = 0.3 * _best_strike(fighter) + 0.2 * ARMOR_RATINGS[fighter["armor"]] + 0.35 * ("spells" in fighter)
    skill = 0.95 * _chance(abilities["weapon"], 5) + 0.55 * _chance(abilities["maneuver"], 5)
    return gear + skill + 0.23 * TIER_MOMENTUM[fighter["tier"]] - 0.1 * (fighter["tier"] in DEFENDING_TIERS)


def _offence(fighter: Entry, armor: float, soak: float, attack_limit: int | None) -> float:
    momentum, abilities = TIER_MOMENTUM[fighter["tier"]], fighter["abilities"]
    attacks = min(momentum - 0.5, attack_limit or momentum)
    blow = _chance(abilities["weapon"], armor) * max(_best_strike(fighter) + fighter["strength"] - soak, 1)
    by_weapon = blow * (attacks + 0.25 * (momentum - attacks))
    return max(by_weapon, 2.5 * momentum * _chance(abilities["casting"], 4.3)) if "spells" in fighter else by_weapon


def _durability(fighter: Entry, attack_limit: int | None) -> float:
    defends = fighter.get("defends", fighter["tier"] in DEFENDING_TIERS)
    guard = 1 + defends * (0.4 if attack_limit else 0.15)
    if fighter["armor"] != "none":
        guard *= 1 + 0.8 * _chance(fighter["abilities"]["armor"], 5.5)
    return (fighter.get("body", 1) + 3) * guard

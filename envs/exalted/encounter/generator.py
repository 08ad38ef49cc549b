"""`exalted/random`: varied fights from 1 v 1 to 6 v 6, mostly close and some lopsided."""

import copy
import math
import random

from sparring.envs.exalted.encounter.extras import add_extras
from sparring.envs.exalted.encounter.spec import PRESETS
from sparring.envs.exalted.encounter.values import Entry
from sparring.envs.exalted.state import MAX_WEAPONS

LOPSIDED_SHARE = 0.1
RIVALS_SHARE = 0.5
EXTRAS_SHARE = 0.25
SIZES, SIZE_WEIGHTS = range(1, 7), (5, 4, 4, 2, 1, 1)
MELEE = (
    *("knife", "club", "short_sword", "sword", "axe", "mace", "spear", "whip", "hook_swords", "chair"),
    *("great_axe", "great_sword", "sledge", "pike", "jade_blade", "jade_maul"),
)
ONE_HANDED = MELEE[:8]
RANGED = ("javelin", "throwing_knives", "sling", "bow", "longbow", "crossbow", "fire_lance", "jade_bow")
ARMOR = (None, "leathers", "leathers", "mail", "mail", "plate", "jade_mail")
CHARMS = (
    *("sure_stroke", "mountain_splitter", "seam_finder", "last_word", "needle_eye", "turning_leaf"),
    *("bronze_skin", "still_center", "answering_edge", "second_wind", "gathering_storm", "war_stance"),
)
SKILLS = ("archery", "brawl", "melee", "thrown")

# Fitted to tactician's results against itself: what each trait adds to the logarithm of a fighter's rating.
TRAIT_WEIGHTS = {
    "skill": 0.19, "dodge": 0.02, "body": 0.05, "solar": 0.57, "charms": 0.23, "group": -0.18, "size": 0.36,
    "mounted": 0.18, "artifact": 0.21, "ranged": -0.14, "armor": 0.12, "stunt": 0.41, "boxes": 0.03,
    "shield": 0.12, "clumsy": -0.1, "heavy": -0.3, "light": -0.1,
}  # fmt: skip
NUMBERS_EXPONENT = 1.02
_ARMOR_GRADE = {None: 0, "leathers": 1, "mail": 1.5, "plate": 2, "jade_mail": 3}


def generate(seed: int) -> Entry:
    dice = random.Random(seed)
    fight = draw_fight(dice)
    if dice.random() < EXTRAS_SHARE:
        add_extras(fight, dice)
    return fight


def draw_fight(dice: random.Random, first: int | None = None) -> Entry:
    """`first` is the size of the first side, which is otherwise drawn."""
    first = first or dice.choices(SIZES, SIZE_WEIGHTS)[0]
    sizes = [first, min(max(first + dice.choice((0, 0, 0, 0, 0, 0, 1, -1, 2, -2)), 1), max(first, *SIZES))]
    magical = dice.random() < 0.4
    sides = [[_fighter(dice, magical) for _ in range(size)] for size in sizes]
    if sizes[0] == sizes[1] and dice.random() < RIVALS_SHARE:
        sides[1] = [_rival(dice, each) for each in sides[0]]
    _even_out(
        dice, sides, magical, dice.choice((-1, 1)) * dice.uniform(0.3, 0.8) if dice.random() < LOPSIDED_SHARE else 0.0
    )
    encounter: Entry = {"format": 1, "ruleset": "exalted", "rules": draw_rules(dice)}
    encounter |= _ground(dice, sides)
    encounter["sides"] = [
        {"name": name, "fighters": [{"id": f"{name}_{number + 1}", **each} for number, each in enumerate(side)]}
        for name, side in zip(("red", "blue"), sides, strict=True)
    ]
    return encounter


def draw_rules(dice: random.Random) -> Entry:
    rules: Entry = {"preset": dice.choice(("quickref", "corebook"))}
    if dice.random() < 0.2:
        option = dice.choice(list(PRESETS))
        rules[option] = dice.choice(PRESETS[option])
    return rules


def _fighter(dice: random.Random, magical: bool) -> Entry:
    sheet = {name: dice.randint(2, 4) for name in ("strength", "stamina", "perception", "wits")}
    sheet["dexterity"] = dice.randint(3, 5)
    sheet |= {name: dice.randint(1, 4) for name in ("athletics", "awareness", "dodge", "stealth")}
    sheet |= dict.fromkeys(SKILLS, dice.randint(2, 4))
    fighter: Entry = {"sheet": sheet, "attacks": _weapons(dice)}
    if not fighter["attacks"]:
        sheet["strength"] += 1
    else:
        sheet["brawl"] -= dice.randint(0, 2)
    if armor := dice.choice(ARMOR):
        fighter["armor"] = armor
    if len(fighter["attacks"]) > 1 and dice.random() < 0.4:
        fighter["sheet"] = {**sheet, "quick_draw": dict.fromkeys(SKILLS, dice.choice((1, 4)))}
    if dice.random() < 0.08:
        # Drill and Might add Defense, so the members get low traits: otherwise nobody could hit them.
        fighter |= {"sheet": sheet | dict.fromkeys(("dexterity", "dodge"), 2), "attacks": fighter["attacks"][:1]}
        drill, might = dice.choice(("poor", "poor", "average", "average", "elite")), dice.choice((0, 0, 0, 0, 1))
        group = {"size": dice.randint(1, 3), "drill": drill, "might": might, "perfect_morale": dice.random() < 0.1}
        return fighter | {"group": group, "willpower": dice.randint(2, 5)}
    return fighter | _extras(dice, magical)


def _rival(dice: random.Random, model: Entry) -> Entry:
    """A copy of a fighter, with another weapon of the same sort."""
    rival = copy.deepcopy(model)
    if rival["attacks"]:
        sort = next(sort for sort in (ONE_HANDED, MELEE, RANGED) if rival["attacks"][0] in sort)
        rival["attacks"][0] = dice.choice(sort)
    return rival


def _weapons(dice: random.Random) -> list[str]:
    style = dice.random()
    if style < 0.07:
        return []
    if style < 0.09:
        return dice.sample([*MELEE, *RANGED], dice.randint(3, MAX_WEAPONS))
    if style < 0.29:
        return [dice.choice(RANGED), *dice.sample(ONE_HANDED[:4], dice.random() < 0.7)]
    if style < 0.45:
        first = dice.choice(ONE_HANDED)
        return [first, dice.choice(("shield", "knife", "club", first))]
    return [dice.choice(MELEE)]


def _extras(dice: random.Random, magical: bool) -> Entry:
    extras: Entry = {}
    if dice.random() < 0.08:
        extras["mount_speed"] = dice.randint(2, 4)
    if dice.random() < 0.2:
        extras["health"] = [0, *[1] * dice.randint(2, 4), *[2] * dice.randint(2, 4), dice.choice((3, 4))]
    if dice.random() < 0.04:
        extras["stunt"] = 1
    if dice.random() < 0.15:
        extras["willpower_points"] = dice.randint(1, 4)
    if magical and dice.random() < 0.45:
        extras["charms"] = dice.sample(CHARMS, dice.choice((1, 2, 2, 3, 3, 4, 6, 8)))
        extras["willpower_points"] = dice.randint(0, 5)
        if dice.random() < 0.5:
            extras |= {"solar": True, "essence": dice.randint(1, 3)}
        else:
            extras |= {"mote_pool": dice.randint(15, 50)} | dice.choice(({}, {"dice_cap": 4, "defense_cap": 2}))
    return extras


def _traits(fighter: Entry) -> dict[str, float]:
    """The traits from which a generated fighter's rating is computed."""
    sheet, main, group = fighter["sheet"], [*fighter["attacks"], ""][0], fighter.get("group", {})
    return {
        "skill": sheet["dexterity"] + sheet["melee"],
        "dodge": sheet["dodge"],
        "body": sheet["strength"] + sheet["stamina"],
        "solar": fighter.get("solar", 0) + 0.5 * ("dice_cap" in fighter),
        "charms": math.sqrt(len(fighter.get("charms", ()))) + 0.2 * fighter.get("willpower_points", 0),
        "group": bool(group),
        "size": group.get("size", 0) + group.get("might", 0) + {"poor": -1, "elite": 1}.get(group.get("drill"), 0),
        "mounted": "mount_speed" in fighter,
        "artifact": main.startswith("jade"),
        "ranged": main in RANGED,
        "shield": "shield" in fighter["attacks"][:2],
        "clumsy": main in ("", "chair", "crossbow", "fire_lance"),
        "heavy": main in ("great_axe", "great_sword", "sledge", "pike", "jade_maul"),
        "light": main in ("", *ONE_HANDED[:3], "whip"),
        "armor": _ARMOR_GRADE[fighter.get("armor")],
        "stunt": fighter.get("stunt", 0),
        "boxes": len(fighter.get("health", range(6))),
    }


def _rating(fighter: Entry) -> float:
    return math.exp(sum(TRAIT_WEIGHTS[trait] * amount for trait, amount in _traits(fighter).items()))


def _strength(ratings: list[float]) -> float:
    return math.log(sum(ratings) / len(ratings)) + NUMBERS_EXPONENT * math.log(len(ratings))


def _even_out(dice: random.Random, sides: list[list[Entry]], magical: bool, wanted_lead: float) -> None:
    """Train fighters up or down a dot, or replace them, until the first has about the wanted lead."""
    ratings = [list(map(_rating, side)) for side in sides]
    for attempt in range(60):
        lead = _strength(ratings[0]) - _strength(ratings[1]) - wanted_lead
        if abs(lead) < 0.05:
            return
        side = dice.randrange(2)
        step, member = 1 if (lead < 0) == (side == 0) else -1, dice.randrange(len(sides[side]))
        fighter = sides[side][member]
        if attempt % 3 == 2 or abs(lead) > 0.8:
            other = _fighter(dice, magical)
            fighter = sides[side][member] = other if (_rating(other) - ratings[side][member]) * step > 0 else fighter
        elif "group" not in fighter:
            for name in dice.choice((("dexterity",), SKILLS)):
                fighter["sheet"][name] = min(max(fighter["sheet"][name] + step, 3), 5)
        ratings[side][member] = _rating(fighter)


def _ground(dice: random.Random, sides: list[list[Entry]]) -> Entry:
    """Place the sides, and add cover, terrain and tasks."""
    width = dice.choice((7, 9, 11, 11))
    middle, apart = width // 2, dice.choice((0, 0, 0, 1, 1, 2, 2, 3, 4))
    columns = middle - apart // 2, middle - apart // 2 + apart
    for side, column in zip(sides, columns, strict=True):
        for fighter in side:
            fighter["at"] = [column, middle + (dice.choice((0, 0, 0, 1, -1)) if apart else 0)]
    ground: Entry = {"field": {"size": [width, width]}}
    if dice.random() < 0.4:
        places = dice.sample([(x, y) for x in range(middle - 2, middle + 3) for y in range(middle - 1, middle + 2)], 5)
        covers: list[Entry] = [
            {"cover": dice.choice(("light", "heavy", "heavy", "full")), "difficulty": dice.randint(1, 2)}
        ] * 2
        kinds: list[Entry] = [*covers, {"cover": "light"}, {"difficult": True}, {"difficult": True}]
        ground["field"]["zones"] = [{"at": place, **kind} for place, kind in zip(places, kinds, strict=True)]
    if 0 < apart < 3 and dice.random() < 0.15:
        lurking = dice.randrange(2)
        dice.choice(sides[lurking])["hidden"] = True
        dice.choice(sides[1 - lurking])["ambushed"] = True
    if dice.random() < 0.07:
        working = dice.randrange(2)
        task = {"side": working, "at": [columns[working], middle + dice.choice((-2, 2))], "pool": dice.randint(5, 8)}
        needed = dice.randint(8, 12) * len(sides[working])
        ground["tasks"] = [task | {"difficulty": 2, "needed": needed, "social": dice.random() < 0.3}]
    return ground

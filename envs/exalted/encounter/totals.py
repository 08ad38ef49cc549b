"""X5, X48: a fighter's totals, from a quick character or from a sheet."""

from typing import Any, NamedTuple, get_args

from sparring.envs.core.errors import FieldError
from sparring.envs.exalted.encounter.charms.amounts import SHEET_TRAITS
from sparring.envs.exalted.encounter.spec import AttackSpec, FighterSpec, SheetSpec
from sparring.envs.exalted.encounter.values import Skill
from sparring.envs.exalted.rules.weapons import ARCHERY_ACCURACY, THROWN_ACCURACY
from sparring.envs.exalted.state import NO_CAP, NO_PARRY, Band, Tag

UNLISTED = 3
MECHANICAL_STRENGTH = 4
SHIELD_DAMAGE = -2


class WeaponTraits(NamedTuple):
    accuracy: int
    damage: int
    defense: int
    overwhelming: int


class ArmorTraits(NamedTuple):
    soak: int
    mobility: int
    hardness: int


WEAPON_TRAITS = {  # By weight, and whether it is an artifact.
    ("light", False): WeaponTraits(4, 7, 0, 1),
    ("medium", False): WeaponTraits(2, 9, 1, 1),
    ("heavy", False): WeaponTraits(0, 11, -1, 1),
    ("light", True): WeaponTraits(5, 10, 0, 3),
    ("medium", True): WeaponTraits(3, 12, 1, 4),
    ("heavy", True): WeaponTraits(1, 14, 0, 5),
}
ARMOR_TRAITS = {
    ("light", False): ArmorTraits(3, 0, 0),
    ("medium", False): ArmorTraits(5, 1, 0),
    ("heavy", False): ArmorTraits(7, 2, 0),
    ("light", True): ArmorTraits(5, 0, 4),
    ("medium", True): ArmorTraits(8, 1, 7),
    ("heavy", True): ArmorTraits(11, 2, 10),
}

UNARMED = AttackSpec(name="unarmed", weight="light")
_UNARMED_TAGS = Tag.NATURAL | Tag.GRAPPLING | Tag.BASHING
_SHOT = Tag.ARCHERY | Tag.CROSSBOW | Tag.FLAME

_ABILITIES = get_args(Skill)

Totals = dict[str, Any]


def is_unarmed(attack: AttackSpec) -> bool:
    return attack.name.lower() == UNARMED.name


def _half_up(dice: int) -> int:
    return (dice + 1) // 2


def _rated(sheet: SheetSpec, ability: str) -> int:
    return getattr(sheet, ability) + (ability in sheet.specialties)


def _given(spec: Any, *names: str) -> Totals:
    return {name: getattr(spec, name) for name in names if getattr(spec, name) is not None}


def _dice_cap(spec: FighterSpec, pool: int, natural_dice: int | None) -> int:
    """`natural_dice` is a sheet's Attribute + Ability."""
    if spec.dice_cap is not None or not spec.solar:
        return _stated_cap(spec, spec.dice_cap)
    return natural_dice if natural_dice is not None else 2 if pool <= 2 else 5 if pool <= 6 else 7 if pool <= 10 else 10


def _defense_cap(spec: FighterSpec, defense: int, natural_dice: int | None) -> int:
    if spec.defense_cap is not None or not spec.solar:
        return _stated_cap(spec, spec.defense_cap)
    if natural_dice is not None:
        return natural_dice // 2
    return 0 if defense <= 1 else 1 if defense <= 3 else 3 if defense <= 5 else 5


def has_excellency(spec: FighterSpec) -> bool:
    return spec.solar or spec.dice_cap is not None or spec.defense_cap is not None


def _stated_cap(spec: FighterSpec, cap: int | None) -> int:
    return cap if cap is not None else 0 if has_excellency(spec) else NO_CAP


def body_totals(spec: FighterSpec, path: str) -> Totals:
    """The fields of the Fighter record that no weapon changes."""
    totals = _sheet_totals(spec, spec.sheet) if spec.sheet else _quick_totals(spec, path)
    totals |= _given(spec, "join_battle", "movement", "dodge", "senses", "stealth", "resistance")
    totals |= _given(spec, "strength", "stamina", "evasion", "soak", "armor_soak", "hardness")
    if spec.grapple_control is not None:
        totals["control_pool"] = spec.grapple_control
    if totals["armor_soak"] > totals["soak"]:
        raise FieldError(f"{path}.armor_soak", f"is a part of soak, so it can be at most {totals['soak']}.")
    natural_dice = spec.sheet.dexterity + spec.sheet.dodge if spec.sheet else None
    totals["evasion_cap"] = _defense_cap(spec, totals["evasion"], natural_dice)
    solar_motes = (10 + 3 * spec.essence) + (26 + 7 * spec.essence)
    totals["mote_pool"] = spec.mote_pool if spec.mote_pool is not None else solar_motes * spec.solar
    return totals


def traits_of(spec: FighterSpec) -> dict[str, int]:
    """X55: those that an amount may name."""
    traits = {"essence": spec.essence, "willpower": spec.willpower, "strength": UNLISTED, "stamina": UNLISTED}
    if spec.sheet:
        traits |= _given(spec.sheet, "strength", "stamina", *SHEET_TRAITS)
    return traits | _given(spec, "strength", "stamina")


def _quick_totals(spec: FighterSpec, path: str) -> Totals:
    if spec.armor:
        raise FieldError(f"{path}.armor", "needs a `sheet`. For totals, give soak, armor_soak and hardness.")
    pools = dict.fromkeys(("join_battle", "movement", "senses", "stealth", "resistance", "control_pool"), UNLISTED)
    pools |= {"strength": UNLISTED, "stamina": UNLISTED}
    dodge = UNLISTED if spec.movement is None else spec.movement
    return pools | {"dodge": dodge, "evasion": 0, "soak": 0, "armor_soak": 0, "hardness": 0}


def _sheet_totals(spec: FighterSpec, sheet: SheetSpec) -> Totals:
    armor = ARMOR_TRAITS[spec.armor.weight, spec.armor.artifact] if spec.armor else ArmorTraits(0, 0, 0)
    dodge = sheet.dexterity + _rated(sheet, "dodge")
    return {
        "join_battle": sheet.wits + _rated(sheet, "awareness"),
        "movement": max(sheet.dexterity + _rated(sheet, "athletics") - armor.mobility, 0),
        "dodge": max(dodge - armor.mobility, 0),
        "senses": sheet.perception + _rated(sheet, "awareness"),
        "stealth": sheet.dexterity + _rated(sheet, "stealth"),
        "resistance": sheet.stamina + sheet.resistance,
        "strength": sheet.strength,
        "stamina": sheet.stamina,
        "control_pool": sheet.strength + max(_rated(sheet, "brawl"), _rated(sheet, "martial_arts")),
        "evasion": max(_half_up(dodge) - armor.mobility, 0),
        "soak": sheet.stamina + armor.soak,
        "armor_soak": armor.soak,
        "hardness": armor.hardness,
    }


def tags_and_range(attack: AttackSpec) -> tuple[Tag, Band]:
    """With a range and no style, a weapon is thrown up to medium range, and shot beyond it."""
    tags = _UNARMED_TAGS if is_unarmed(attack) else Tag(0)
    for word in attack.tags:
        tags |= Tag[word.upper().replace("-", "_")]
    if tags & Tag.LETHAL:
        tags &= ~Tag.BASHING
    usual = Band.SHORT if tags & (Tag.THROWN | Tag.FLAME) else Band.LONG if tags & _SHOT else Band.CLOSE
    reach = Band[attack.range.upper()] if attack.range else usual
    if reach > Band.CLOSE:
        tags |= Tag.ARCHERY if tags & _SHOT or (reach > Band.MEDIUM and not tags & Tag.THROWN) else Tag.THROWN
    return tags, reach


def weapon_totals(spec: FighterSpec, attack: AttackSpec, strength: int, shield_parry: int, path: str) -> Totals:
    """The fixed fields of a Weapon record."""
    tags, reach = tags_and_range(attack)
    weight = attack.weight or ("light" if is_unarmed(attack) else "medium")
    traits = WEAPON_TRAITS[weight, attack.artifact]
    natural_dice = None
    totals: Totals = {"overwhelming": 1, "quick_draw": 0, "parry": _quick_parry(spec, tags)}
    ability = attack.ability or _usual_ability(spec.sheet, tags)
    if attack.poison:
        totals["poison"] = attack.poison.packed()
    if spec.sheet:
        natural_dice = spec.sheet.dexterity + getattr(spec.sheet, ability)
        totals |= _sheet_weapon(spec.sheet, ability, traits, tags, attack.artifact, shield_parry)
        totals["damage"] += MECHANICAL_STRENGTH if tags & (Tag.CROSSBOW | Tag.FLAME) else strength
        totals |= _given(spec, "parry")
    elif is_unarmed(attack):
        totals |= {"pool": UNLISTED, "damage": traits.damage + strength}
    totals |= _given(attack, "pool", "decisive_pool", "damage", "overwhelming", "quick_draw")
    for needed in ("pool", "damage"):
        if needed not in totals:
            raise FieldError(f"{path}.{needed}", "is missing. Give it, or give the fighter a `sheet`.")
    totals.setdefault("decisive_pool", totals["pool"])
    heavy = WEAPON_TRAITS["heavy", attack.artifact]
    return totals | {
        "tags": tags.value,
        "ability": _ABILITIES.index(ability),
        "range": reach.value,
        "hands": 2 if tags & (Tag.TWO_HANDED | Tag.PAIRED) or (tags & Tag.ARCHERY and not tags & Tag.FLAME) else 1,
        "close_damage": heavy.damage - traits.damage if tags & Tag.POWERFUL else 0,
        "dice_cap": _dice_cap(spec, totals["pool"], natural_dice),
        "parry_cap": _defense_cap(spec, totals["parry"], natural_dice),
    }


def _quick_parry(spec: FighterSpec, tags: Tag) -> int:
    """A quick character who lists a weapon parries only with one: disarmed, they have only Evasion."""
    armed = any(not tags_and_range(attack)[0] & Tag.NATURAL for attack in spec.attacks)
    return NO_PARRY if spec.parry is None or (armed and tags & Tag.NATURAL) else spec.parry


def _usual_ability(sheet: SheetSpec | None, tags: Tag) -> Skill:
    if tags & (Tag.ARCHERY | Tag.THROWN):
        return "archery" if tags & Tag.ARCHERY else "thrown"
    if not tags & (Tag.NATURAL | Tag.IMPROVISED):
        return "melee"
    other: Skill = "melee" if tags & Tag.IMPROVISED else "martial_arts"  # X20
    return other if sheet and _rated(sheet, other) > _rated(sheet, "brawl") else "brawl"


def _sheet_weapon(
    sheet: SheetSpec, ability: Skill, traits: WeaponTraits, tags: Tag, artifact: bool, shield_parry: int
) -> Totals:
    dice, accuracy, shield = sheet.dexterity + _rated(sheet, ability), traits.accuracy, bool(tags & Tag.SHIELD)
    if tags & (Tag.ARCHERY | Tag.THROWN):
        accuracy = int((ARCHERY_ACCURACY if tags & Tag.ARCHERY else THROWN_ACCURACY)[Band.SHORT]) + artifact
    return {
        "pool": dice + accuracy,
        "decisive_pool": dice,
        "damage": traits.damage + SHIELD_DAMAGE * shield,  # X19
        "overwhelming": traits.overwhelming + bool(tags & Tag.BALANCED),  # X22
        "parry": max(_half_up(dice) + traits.defense + shield_parry * shield, 0),
        "quick_draw": sheet.quick_draw.get(ability, 0),
    }

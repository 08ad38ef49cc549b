"""From a validated encounter to its record: the fixed numbers, and the defaults of what was left out."""

from functools import cache, lru_cache
from typing import Any

from sparring.envs.core.errors import FieldError
from sparring.envs.core.vocabulary import VerbSet, verb_set
from sparring.envs.encounters.arrivals import hold_back
from sparring.envs.encounters.spec import fighter_paths
from sparring.envs.jit.memory import RecordBuffer, new
from sparring.envs.jit.records import NOBODY, fields_of
from sparring.envs.momentum.encounter.spec import (
    AbilitySpec,
    EncounterSpec,
    FighterSpec,
    ObjectSpec,
    RulesSpec,
    SpellSpec,
)
from sparring.envs.momentum.encounter.terrain import Square, Terrain, exits_of, place, read_map
from sparring.envs.momentum.encounter.validation import check_fighter, check_pending
from sparring.envs.momentum.rules.rolls import rate
from sparring.envs.momentum.rules.tags import tags_where
from sparring.envs.momentum.state import Ability, Condition, Kind, Options, Property, Size, Skill, Tag, Way
from sparring.envs.momentum.verbs import NUMBER_OF, UNNUMBERED, Verb

TIER_MOMENTUM = {
    "glass_cannon": 2,
    "minion": 3,
    "thug": 4,
    "bruiser": 4,
    "tank": 4,
    "rival": 5,
    "nemesis": 6,
    "player": 3,
}
FRAIL_TIERS = ("glass_cannon", "minion")
DEFENDING_TIERS = ("rival", "nemesis", "player")
ARMOR_RATINGS = {"none": 3, "light": 4, "medium": 5, "heavy": 6}

SURPRISE_MOMENTUM = 1
DEFAULT_ABILITY = AbilitySpec()
DEFAULT_WEAPON_ABILITY = AbilitySpec(training=6)

_SKILLS = [skill.name.lower() for skill in Skill]
_OPTIONS = [field.name for field in fields_of(Options)]
_BARE_ALLOWS = {"fist": tags_where(lambda row: row.fist), "shield": tags_where(lambda row: row.shield)}


def equip(spec: EncounterSpec, fight: RecordBuffer) -> None:
    record, rules = fight.fields, spec.rules
    record["options"] = tuple(getattr(rules, name) for name in _OPTIONS)
    record["attacks_per_turn"] = rules.attacks_per_turn or 0
    record["focus_maximizes"] = rules.focus == "maximize"
    for name, allows in _BARE_ALLOWS.items():
        bare = record[name]
        bare["strike"], bare["reach"], bare["allows"] = getattr(rules, f"{name}_strike"), rules.melee_reach, allows
    record["has_exits"] = has_exits = bool(exits_of(spec.map))
    for index, fighter in enumerate(fighter for side in spec.sides for fighter in side.fighters):
        packed = record["fighters"][index]
        packed["verbs"] = _verbs_for(len(fighter.weapons), len(fighter.spells), len(spec.objects), has_exits)
        _pack_fighter(fighter, packed, rules)


def pack(spec: EncounterSpec, fight: RecordBuffer) -> None:
    record = fight.fields
    fighters, records = fighter_paths(spec), record["fighters"]
    begun = has_begun(spec)
    surprise = record["round"] == 1 and any(each.surprised and (each.arrives or 1) == 1 for each, _ in fighters)
    for index, (fighter, path) in enumerate(fighters):
        packed = records[index]
        if fighter.wielding is None:
            carried = (number for number, weapon in enumerate(fighter.weapons, 1) if weapon.dropped_at is None)
            packed["wielding"] = next(carried, 0)
        _pack_momentum(fighter, packed, begun, surprise)
        check_fighter(fighter, packed, spec.rules.max_tags, path)
        if fighter.ward:
            packed["armor_rating"] += packed["ward"]["armor_rating"]
            packed["soak"] += packed["ward"]["soak"]
        if fighter.retreated or (fighter.damage and packed["damage"] == packed["body"]):
            record["standing"] &= ~(1 << index)
            packed["momentum"] = 0
        if fighter.arrives:
            hold_back(record, index, path)
    _pack_field(spec, fighters, record)
    _complete_pending(record)
    check_pending(spec, record)
    if record["turn"]["fighter"] != NOBODY and any(fighter.acted is not None for fighter, _ in fighters):
        records[record["turn"]["fighter"]]["acted"] = True  # M36: so the engine does not read the order instead.


def has_begun(spec: EncounterSpec) -> bool:
    if spec.turn is not None or spec.attack is not None or (spec.round or 1) > 1:
        return True
    return any(fighter.acted for side in spec.sides for fighter in side.fighters)


def _pack_fighter(spec: FighterSpec, packed: Any, rules: RulesSpec) -> None:
    frail = spec.tier in FRAIL_TIERS  # They fall to any hit, so not even a Triumph at Mitigate may save them.
    packed["body"] = 1 if frail else spec.body
    packed["strength"], packed["soak"] = spec.strength, spec.soak
    packed["abjuration"] = spec.abjuration or rules.abjuration
    packed["armor_rating"] = spec.armor_rating or rules.armor_ratings.get(spec.armor) or ARMOR_RATINGS[spec.armor]
    packed["armored"] = not frail and (spec.armor != "none" if spec.armored is None else spec.armored)
    packed["size"] = Size[spec.size.upper()].value
    packed["shield"], packed["poisoner"], packed["surprised"] = spec.shield, spec.poisoner, spec.surprised
    packed["defends"] = spec.tier in DEFENDING_TIERS if spec.defends is None else spec.defends
    packed["steadfast"] = spec.tier == "player" if spec.steadfast is None else spec.steadfast
    packed["abilities"] = [_ability(skill, getattr(spec.abilities, skill, None), rules) for skill in _SKILLS]
    packed["weapon_count"], packed["spell_count"] = len(spec.weapons), len(spec.spells)
    for number, weapon in enumerate(spec.weapons):
        held = packed["weapons"][number]
        held["properties"], held["allows"] = _properties_and_tags(tuple(weapon.properties))
        held["strike"], held["ranged"] = weapon.strike, weapon.range is not None
        held["reach"] = weapon.range or (rules.long_reach if "reach" in weapon.properties else rules.melee_reach)
    for number, spell in enumerate(spec.spells):
        _pack_spell(spell, packed["spells"][number])


def _pack_spell(spec: SpellSpec, packed: Any) -> None:
    for name in ("cost", "spirit", "range", "radius", "damage", "healing", "focus", "push"):
        packed[name] = getattr(spec, name)
    packed["condition"] = sum({Condition[word.upper()].value for word in (spec.condition, *spec.conditions) if word})
    packed["on_enemies"], packed["on_allies"] = spec.harms or not spec.helps, not spec.harms
    if spec.ward:
        packed["ward"] = spec.ward.armor_rating, spec.ward.soak, spec.ward.rounds
    if spec.move:
        packed["move"], packed["way"] = spec.move.squares, Way[spec.move.way.upper()]


def _pack_momentum(spec: FighterSpec, packed: Any, begun: bool, surprise: bool) -> None:
    """M3, M4: before the first turn every pool is full, so `momentum` tells the refill too."""
    refill = spec.refill or (None if begun else spec.momentum) or TIER_MOMENTUM[spec.tier]
    if not spec.refill:
        packed["refill"] = refill
    if surprise and (spec.momentum is None or not begun):
        packed["momentum"] = 0 if spec.surprised else SURPRISE_MOMENTUM
    elif spec.momentum is None:
        packed["momentum"] = refill


def _ability(skill: str, given: AbilitySpec | None, rules: RulesSpec) -> tuple[int, ...]:
    """M1: resisting always has some Training."""
    dice = given or (DEFAULT_WEAPON_ABILITY if skill == "weapon" else DEFAULT_ABILITY)
    training = max(dice.training, rules.least_resisting if skill == "resisting" else 0)
    inept = min(rules.inept_die, dice.talent)  # A Feint must never improve a die.
    return dice.talent, training, dice.modifier, inept, _rating(dice.talent, training, dice.modifier)


@cache
def _rating(talent: int, training: int, modifier: int) -> int:
    return rate(new(Ability, talent=talent, training=training, modifier=modifier))


@lru_cache(maxsize=256)
def _properties_and_tags(words: tuple[str, ...]) -> tuple[int, int]:
    properties = Property(sum({Property[word.upper().replace("-", "_")] for word in words}))
    return properties.value, tags_where(lambda row: row.needs is not None and row.needs in properties)


@cache
def _verbs_for(weapons: int, spells: int, objects: int, exits: bool) -> VerbSet:
    """All but those for a weapon, spell, object or exit that is not there."""
    owned = {"use+wield": weapons, "cast": spells, "cast+build": spells, "use+work": objects}
    owned |= {f"move+{way.name.lower()}": objects for way in Way}
    present = (verb for verb in Verb if NUMBER_OF[verb] == UNNUMBERED or NUMBER_OF[verb] < owned[verb.id[:-2]])
    return verb_set(*(verb for verb in present if exits or verb not in (Verb.TO_EXIT, Verb.LEAVE)))


def _pack_field(spec: EncounterSpec, fighters: list[tuple[FighterSpec, str]], record: Any) -> None:
    floor = read_map(spec.map, spec.rules.map_size)
    located = _located(spec, fighters)
    for square, field in located:
        floor.check(square, field)
    # Path-finding counts on there being a way from anything to anything else.
    anchor = located[0][0] if located else _central_square(floor)
    room = floor.region(anchor)
    for square, field in located:
        if square not in room:
            raise FieldError(field, f"walls cut {list(square)} off from {list(anchor)}. Leave a gap, or put a door in.")

    record["object_count"] = len(spec.objects)
    for number, thing in enumerate(spec.objects):
        _pack_object(spec, number, thing, record["objects"][number])
    shut = [thing.at for thing in spec.objects if thing.kind == "door" and not thing.open]
    record["width"], record["height"] = floor.width, floor.height
    record["walled"] = floor.walled or any(thing.kind == "door" for thing in spec.objects)
    record["floor"]["rows"][: floor.height + 2] = floor.rows
    record["clear"]["rows"][: floor.height + 2] = floor.without(shut).rows
    for x, y in exits_of(spec.map):
        record["exits"]["rows"][y + 1] |= 2 << x

    taken, standing = dict.fromkeys(shut, "a shut door"), int(record["standing"])
    for index, square in enumerate(place([each.at for each, _ in fighters], int(record["split"]), room.without(shut))):
        fighter, path = fighters[index]
        if fighter.at is None:
            record["fighters"][index]["at"] = square
        if standing >> index & 1:
            if square in taken:
                raise FieldError(f"{path}.at", f"{list(square)} is taken by {taken[square]}.")
            taken[square] = f"'{fighter.id}'"


def _located(spec: EncounterSpec, fighters: list[tuple[FighterSpec, str]]) -> list[tuple[Square, str]]:
    """Every square that the file names, with its field."""
    located = []
    for fighter, path in fighters:
        located += [(fighter.at, f"{path}.at")] if fighter.at else []
        located += [(w.dropped_at, f"{path}.weapons[{w.name}].dropped_at") for w in fighter.weapons if w.dropped_at]
    located += [(thing.at, f"objects[{thing.name or n}].at") for n, thing in enumerate(spec.objects)]
    return located + [(square, "map.exits") for square in exits_of(spec.map)]


def _central_square(floor: Terrain) -> Square:
    if not any(floor.rows):
        raise FieldError("map", "has no floor. Draw some, as '.'.")
    return min(floor, key=lambda square: abs(square[0] - floor.width // 2) + abs(square[1] - floor.height // 2))


def _pack_object(spec: EncounterSpec, number: int, thing: ObjectSpec, packed: Any) -> None:
    path, door = f"objects[{thing.name or number}]", thing.kind == "door"
    for field in ("side", "uses", "progress") if door else ("open",):
        if field in thing.model_fields_set and getattr(thing, field) is not None:
            raise FieldError(f"{path}.{field}", f"means nothing for a {thing.kind}. Remove it.")
    if not door and thing.side is None:
        raise FieldError(f"{path}.side", "is missing. Say which side wins by this goal: 0 or 1.")
    if (thing.progress or 0) >= thing.uses + (spec.winner is not None):
        raise FieldError(f"{path}.progress", f"should be below the {thing.uses} uses that win the fight.")
    if any(other.at == thing.at for other in spec.objects[:number]):
        raise FieldError(f"{path}.at", f"{list(thing.at)} is taken by another object.")
    packed["at"], packed["door"], packed["side"], packed["uses"] = thing.at, door, thing.side or 0, thing.uses


def _complete_pending(record: Any) -> None:
    """What a pending attack implies: whose turn it is, and the effect of its Feint."""
    attack = record["attack"]
    if attack["attacker"] == NOBODY:
        return
    if record["turn"]["fighter"] == NOBODY:
        record["turn"]["fighter"] = attack["target" if attack["kind"] == Kind.RIPOSTE else "attacker"]
    if attack["tags"] & Tag.FEINT.value and attack["target"] != NOBODY:
        record["fighters"][attack["target"]]["conditions"] |= Condition.FEINTED.value

"""From a validated encounter to its record: the fixed numbers, and the defaults of what was left out."""

from functools import cache, lru_cache
from typing import Any

from sparring.envs.core.errors import FieldError
from sparring.envs.core.vocabulary import VerbSet, verb_set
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
from sparring.envs.momentum.encounter.validation import has_begun, is_surprise_round, surprise_momentum
from sparring.envs.momentum.rules.rolls import rate
from sparring.envs.momentum.rules.tags import tags_where
from sparring.envs.momentum.state import Ability, Condition, Kind, Options, Property, Size, Skill, Stage, Way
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
    _pack_map(spec, record)
    for index, fighter in enumerate(fighter for side in spec.sides for fighter in side.fighters):
        packed = record["fighters"][index]
        packed["verbs"] = _verbs_for(
            len(fighter.weapons), len(fighter.spells), len(spec.objects), bool(record["has_exits"])
        )
        _pack_fighter(fighter, packed, rules)


def pack(spec: EncounterSpec, fight: RecordBuffer) -> None:
    """Give defaults to the saved fields that were left out."""
    record, fighters = fight.fields, [fighter for side in spec.sides for fighter in side.fighters]
    for name, field, who in (("turn", "fighter", "whose turn it is"), ("attack", "attacker", "who attacks")):
        if getattr(spec, name) is not None and record[name][field] == record["attack"]["attacker"] == NOBODY:
            raise FieldError(f"{name}.{field}", f"is missing. Say {who}.")
    begun, surprise = has_begun(fight.record), is_surprise_round(fight.record)
    for index, fighter in enumerate(fighters):
        packed = record["fighters"][index]
        if fighter.wielding is None:
            carried = (number for number, weapon in enumerate(fighter.weapons, 1) if weapon.dropped_at is None)
            packed["wielding"] = next(carried, 0)
        # M3: before the first turn every pool is full, so `momentum` tells the refill too.
        packed["refill"] = fighter.refill or (None if begun else fighter.momentum) or TIER_MOMENTUM[fighter.tier]
        if fighter.momentum is None:
            packed["momentum"] = surprise_momentum(fight.record.fighters[index]) if surprise else packed["refill"]
    if any(fighter.at is None for fighter in fighters):
        _place_fighters(spec, fighters, record)
    attack = record["attack"]
    if spec.attack and spec.attack.stage is None and attack["kind"] != Kind.ATTACK:
        attack["stage"] = Stage.MITIGATE if attack["kind"] == Kind.RIPOSTE else Stage.INTERFERE
    acting = (
        record["turn"]["fighter"] if spec.turn else attack["target" if attack["kind"] == Kind.RIPOSTE else "attacker"]
    )
    if acting != NOBODY and any(fighter.acted is not None for fighter in fighters):
        record["fighters"][acting]["acted"] = True  # M36: so the engine does not read the order instead.


def _pack_fighter(spec: FighterSpec, packed: Any, rules: RulesSpec) -> None:
    frail = spec.tier in FRAIL_TIERS  # They fall to any hit, so not even a Triumph at Mitigate may save them.
    packed["body"] = 1 if frail else spec.body
    packed["strength"], packed["own_soak"] = spec.strength, spec.soak
    packed["abjuration"] = spec.abjuration or rules.abjuration
    packed["own_armor_rating"] = spec.armor_rating or rules.armor_ratings.get(spec.armor) or ARMOR_RATINGS[spec.armor]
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


def _pack_map(spec: EncounterSpec, record: Any) -> None:
    floor = read_map(spec.map, spec.rules.map_size)
    if not any(floor.rows):
        raise FieldError("map", "has no floor. Draw some, as '.'.")
    for number, thing in enumerate(spec.objects):
        floor.check(thing.at, f"objects[{thing.name or number}].at")
        _pack_object(spec, number, thing, record["objects"][number])
    exits = exits_of(spec.map)
    for square in exits:
        floor.check(square, "map.exits")
    record["width"], record["height"], record["object_count"] = floor.width, floor.height, len(spec.objects)
    record["walled"] = floor.walled or any(thing.kind == "door" for thing in spec.objects)
    record["divided"], record["has_exits"] = floor.region(next(iter(floor))) != floor, bool(exits)
    record["floor"]["rows"][: floor.height + 2] = floor.words
    record["exits"]["rows"][: floor.height + 2] = floor.only(exits).words


def _place_fighters(spec: EncounterSpec, fighters: list[FighterSpec], record: Any) -> None:
    """In the part of the map where the first thing that has a square is."""
    floor = read_map(spec.map, spec.rules.map_size)
    named = [square for each in fighters for square in (each.at, *(weapon.dropped_at for weapon in each.weapons))]
    named += [*(thing.at for thing in spec.objects), *exits_of(spec.map)]
    anchor = next((square for square in named if square and square in floor), None) or _central_square(floor)
    room = floor.region(anchor).without([thing.at for thing in spec.objects if thing.kind == "door" and not thing.open])
    for index, square in enumerate(place([each.at for each in fighters], int(record["split"]), room)):
        record["fighters"][index]["at"] = square


def _central_square(floor: Terrain) -> Square:
    return min(floor, key=lambda square: abs(square[0] - floor.width // 2) + abs(square[1] - floor.height // 2))


def _pack_object(spec: EncounterSpec, number: int, thing: ObjectSpec, packed: Any) -> None:
    path, door = f"objects[{thing.name or number}]", thing.kind == "door"
    for field in ("side", "uses", "progress") if door else ("open",):
        if field in thing.model_fields_set and getattr(thing, field) is not None:
            raise FieldError(f"{path}.{field}", f"means nothing for a {thing.kind}. Remove it.")
    if not door and thing.side is None:
        raise FieldError(f"{path}.side", "is missing. Say which side wins by this goal: 0 or 1.")
    if any(other.at == thing.at for other in spec.objects[:number]):
        raise FieldError(f"{path}.at", f"{list(thing.at)} is taken by another object.")
    packed["at"], packed["door"], packed["side"], packed["uses"] = thing.at, door, thing.side or 0, thing.uses

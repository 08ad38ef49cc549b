"""Fills a fight's record from a validated encounter."""

from typing import Any

from sparring.envs.core.errors import FieldError
from sparring.envs.encounters.spec import fighter_paths
from sparring.envs.exalted.encounter.resuming import resume
from sparring.envs.exalted.encounter.spec import AT_ONCE, EncounterSpec, FighterSpec
from sparring.envs.exalted.encounter.totals import UNARMED, body_totals, has_excellency, is_unarmed, weapon_totals
from sparring.envs.exalted.encounter.validation import check_fighters, check_place
from sparring.envs.exalted.rules.weapons import HANDS
from sparring.envs.exalted.state import UNDECIDED, CharmType, Cover, Drill, Duration, Mount, Options, Place, Tag
from sparring.envs.jit.memory import RecordBuffer
from sparring.envs.jit.records import fields_of

_NATURAL = Tag.NATURAL.value


def _fill(record: Any, fields: dict[str, Any]) -> None:
    for name, value in fields.items():
        record[name] = value


def equip(spec: EncounterSpec, fight: RecordBuffer) -> None:
    record = fight.fields
    _fill(record["options"], {field.name: spec.rules.option(field.name) for field in fields_of(Options)})
    _pack_field(spec, record)
    for index, (fighter, path) in enumerate(fighter_paths(spec)):
        me = record["fighters"][index]
        me["index"] = index
        _pack_body(fighter, me, path)
        _pack_weapons(fighter, me, spec.rules.option("shield_parry"), path)
        _pack_charms(fighter, me, path)


def pack(spec: EncounterSpec, fight: RecordBuffer) -> None:
    record = fight.fields
    for number, task in enumerate(spec.tasks):
        if (task.progress or 0) > task.needed - (not record["over"]):
            raise FieldError(f"tasks[{number}].progress", f"must be less than the {task.needed} needed.")
    records = record["fighters"]
    fighters = [(fighter, records[index], path) for index, (fighter, path) in enumerate(fighter_paths(spec))]
    for index, (fighter, me, path) in enumerate(fighters):
        if fighter.at is None:
            me["at"] = _default_place(spec, int(index >= record["split"]))
        if fighter.size is not None and not bool(fighter.group) <= fighter.size <= me["full_size"]:
            raise FieldError(f"{path}.size", "must be from 1 up to the `size` in the fighter's `group` block.")
        _place_weapons(fighter, me, path)
        if fighter.motes != 0:
            _count_motes(fighter, me, path)
        if fighter.status not in (None, "fighting"):
            record["standing"] &= ~(1 << index)
    check_fighters(spec, record, fighters)
    resume(spec, record)


def _default_place(spec: EncounterSpec, side: int) -> tuple[int, int]:
    """Within reach of the enemy: beside the first who has a place, or else mid-field."""
    placed = (fighter.at for number in (1 - side, side) for fighter in spec.sides[number].fighters if fighter.at)
    return next(placed, (spec.field.size[0] // 2, spec.field.size[1] // 2))


def _pack_field(spec: EncounterSpec, record: Any) -> None:
    record["width"], record["height"] = spec.field.size
    record["zone_count"] = len(spec.field.zones)
    for number, zone in enumerate(spec.field.zones):
        check_place(zone.at, spec, f"field.zones[{number}].at")
        if any(zone.at == earlier.at for earlier in spec.field.zones[:number]):
            raise FieldError(f"field.zones[{number}].at", "is listed twice. Describe each zone once.")
        cover = Cover[(zone.cover or "none").upper()]
        record["zones"][number] = zone.at, cover, zone.difficulty, zone.difficult
    if len({task.side for task in spec.tasks}) < len(spec.tasks):
        raise FieldError("tasks", "may give each side only one task.")
    for number, task in enumerate(spec.tasks):
        check_place(task.at, spec, f"tasks[{number}].at")
        _fill(
            record["tasks"][number], task.model_dump(include={"side", "at", "pool", "difficulty", "needed", "social"})
        )


def _pack_body(spec: FighterSpec, me: Any, path: str) -> None:
    _fill(me, body_totals(spec, path))
    penalties = sorted(map(abs, spec.health))
    me["health"] = len(penalties) + 1
    me["penalties"][1 : len(penalties) + 2] = [*penalties, max(penalties, default=0)]
    me["willpower"], me["stunt"], me["excellency"] = spec.willpower, spec.stunt, has_excellency(spec)
    me["mount_speed"] = spec.mount_speed or 0
    if spec.mount_speed is not None:
        me["mount"] = Mount.RIDDEN
    if group := spec.group:
        _fill(
            me, {"group": True, "full_size": group.size, "might": group.might, "perfect_morale": group.perfect_morale}
        )
        me["drill"], me["size"] = Drill[group.drill.upper()], group.size


def _pack_weapons(spec: FighterSpec, me: Any, shield_parry: int, path: str) -> None:
    attacks = [*spec.attacks, next(filter(is_unarmed, spec.attacks), UNARMED)]
    me["unarmed"] = len(spec.attacks)
    totals = [
        weapon_totals(spec, attack, int(me["strength"]), shield_parry, f"{path}.attacks[{attack.name}]")
        for attack in attacks
    ]
    me["grapple_pool"] = totals[-1]["decisive_pool"] if spec.grapple is None else spec.grapple
    for attack, fixed in zip(spec.attacks, totals, strict=False):
        if is_unarmed(attack):  # So that a grapple falls to the last entry, which rolls `grapple_pool`.
            fixed["tags"] &= ~Tag.GRAPPLING.value
    carried = [number for number, each in enumerate(totals) if not each["tags"] & Tag.NATURAL]
    for number, (attack, fixed) in enumerate(zip(attacks, totals, strict=True)):
        twins = (n for n in carried if n != number and attacks[n].name == attack.name and totals[n] == fixed)
        _fill(me["attacks"][number], fixed | {"twin": next(twins, UNDECIDED)})


def _place_weapons(spec: FighterSpec, me: Any, path: str) -> None:
    if len(spec.attacks) == 1 and spec.attacks[0].place == "held":
        return  # Two hands hold any one weapon.
    free_hands, unplaced = HANDS, []
    for number, attack in enumerate(spec.attacks):
        arm = me["attacks"][number]
        if int(arm["tags"]) & _NATURAL:
            if attack.place not in (None, "held"):
                raise FieldError(f"{path}.attacks[{attack.name}].place", "must be `held`: the weapon is Natural.")
        elif attack.place == "held":
            free_hands -= int(arm["hands"])
        elif attack.place is None:
            unplaced.append(arm)
    if free_hands < 0:
        raise FieldError(f"{path}.attacks", "has more held than two hands can hold. Make some `stowed`.")
    for arm in unplaced:
        held = not spec.ambushed and int(arm["hands"]) <= free_hands
        arm["place"] = Place.HELD if held else Place.STOWED
        free_hands -= int(arm["hands"]) * held


def _pack_charms(spec: FighterSpec, me: Any, path: str) -> None:
    me["charm_count"] = len(spec.charms)
    for number, charm in enumerate(spec.charms):
        known = me["charms"][number]
        if not any(charm.effects.model_dump().values()):
            raise FieldError(f"{path}.charms[{charm.name}].effects", "is empty. Give the Charm an effect.")
        _fill(known, charm.cost.model_dump() | charm.effects.model_dump(include=AT_ONCE))
        _fill(known, {"type": CharmType[charm.type.upper()], "duration": Duration[charm.duration.upper()]})
        _fill(known["effects"], charm.effects.model_dump(exclude=AT_ONCE))


def _count_motes(spec: FighterSpec, me: Any, path: str) -> None:
    committed = sum(charm.cost.motes for charm in spec.charms if charm.active and charm.duration == "scene")
    most = max(int(me["mote_pool"]) - committed, 0)
    if spec.motes is None:
        me["motes"] = most
    elif spec.motes > most:
        raise FieldError(f"{path}.motes", f"can be at most {most}: the `mote_pool`, less what is committed.")

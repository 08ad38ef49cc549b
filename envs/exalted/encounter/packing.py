"""Fills a fight's record from a validated encounter."""

from typing import Any

from sparring.envs.core.errors import FieldError
from sparring.envs.encounters.spec import fighter_paths
from sparring.envs.exalted.effects import Effect
from sparring.envs.exalted.encounter.charm_packing import pack_charms
from sparring.envs.exalted.encounter.ground import pack_gambits, pack_ground
from sparring.envs.exalted.encounter.spec import EncounterSpec, FighterSpec
from sparring.envs.exalted.encounter.totals import UNARMED, body_totals, has_excellency, is_unarmed, weapon_totals
from sparring.envs.exalted.rules.charms import most_motes
from sparring.envs.exalted.rules.weapons import HANDS
from sparring.envs.exalted.state import UNDECIDED, Drill, Mount, Options, Place, Stage, Tag
from sparring.envs.jit.memory import RecordBuffer
from sparring.envs.jit.records import fields_of

_NATURAL = Tag.NATURAL.value


def _fill(record: Any, fields: dict[str, Any]) -> None:
    for name, value in fields.items():
        record[name] = value


def equip(spec: EncounterSpec, fight: RecordBuffer) -> None:
    record = fight.fields
    _fill(record["options"], {field.name: spec.rules.option(field.name) for field in fields_of(Options)})
    pack_ground(spec, record)
    pack_gambits(spec, record)
    for index, (fighter, path) in enumerate(fighter_paths(spec)):
        me = record["fighters"][index]
        me["index"] = index
        _pack_body(fighter, me, path)
        _pack_weapons(fighter, me, spec.rules.option("shield_parry"), path)
        if fighter.charms:
            pack_charms(fighter, me, path)
            record["grants_attacks"] |= bool(me["knows"] >> Effect.EXTRA_ATTACK & 1)


def pack(spec: EncounterSpec, fight: RecordBuffer) -> None:
    """Give defaults to the saved fields that were left out."""
    record = fight.fields
    for index, (fighter, path) in enumerate(fighter_paths(spec)):
        me = record["fighters"][index]
        if fighter.at is None:
            me["at"] = _default_place(spec, int(index >= record["split"]))
        _check_mount(fighter, path)
        _place_weapons(fighter, me, path)
        for number, charm in enumerate(fighter.charms):
            if charm.active and charm.steps and not charm.bought:
                me["charms"][number]["bought"] = 1
        if fighter.motes is None and me["mote_pool"]:
            me["motes"] = most_motes(fight.record.fighters[index])
    if spec.stage is None and not record["over"]:
        record["stage"] = _implied_stage(spec)


def _given(block: Any) -> set[str]:
    return {name for name, value in vars(block).items() if value is not None} if block else set()


def _implied_stage(spec: EncounterSpec) -> Stage:
    if _given(spec.attack):
        return Stage.BOOST if _given(spec.clash) else Stage.CLASH
    if not _given(spec.turn):
        return Stage.BETWEEN_TURNS
    return Stage.TURN_START if _given(spec.turn) == {"fighter"} else Stage.TURN


def _check_mount(fighter: FighterSpec, path: str) -> None:
    if fighter.mount == "none" and fighter.mount_speed is not None:
        raise FieldError(f"{path}.mount", "cannot be `none` beside a `mount_speed`. Write `fled`, or remove the speed.")


def _default_place(spec: EncounterSpec, side: int) -> tuple[int, int]:
    """Within reach of the enemy: beside the first who has a place, or else mid-field."""
    placed = (fighter.at for number in (1 - side, side) for fighter in spec.sides[number].fighters if fighter.at)
    return next(placed, (spec.field.size[0] // 2, spec.field.size[1] // 2))


def _pack_body(spec: FighterSpec, me: Any, path: str) -> None:
    _fill(me, body_totals(spec, path))
    penalties = sorted(map(abs, spec.health))
    me["health"] = len(penalties) + 1
    me["penalties"][1 : len(penalties) + 2] = [*penalties, max(penalties, default=0)]
    me["willpower"], me["stunt"], me["excellency"] = spec.willpower, spec.stunt, has_excellency(spec)
    me["mount_speed"], me["legendary_size"] = spec.mount_speed or 0, spec.legendary_size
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

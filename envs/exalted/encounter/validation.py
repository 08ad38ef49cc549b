"""Refuses a fighter's state that could not have come about, since the engine checks nothing."""

from typing import Any

from sparring.envs.core.errors import FieldError
from sparring.envs.exalted.encounter.spec import EncounterSpec, FighterSpec
from sparring.envs.exalted.rules.health import PERFECT_MORALE_MAGNITUDE
from sparring.envs.exalted.state import UNROLLED, Cover, Mount, Status
from sparring.envs.jit.records import NOBODY

_NAMING_ENEMIES = ("crashed_by", "last_attacker", "shifting_on", "aiming_at", "gift_target", "holding")


def require(holds: object, field: str, problem: str) -> None:
    if not holds:
        raise FieldError(field, problem)


def check_place(place: tuple[int, int], spec: EncounterSpec, field: str) -> None:
    width, height = spec.field.size
    if place[0] >= width or place[1] >= height:
        corner = [width - 1, height - 1]
        raise FieldError(field, f"{list(place)} is off the field, which runs from [0, 0] to {corner}.")


def opposed(record: Any, one: int, other: int) -> bool:
    split = int(record["split"])
    return (int(one) < split) != (int(other) < split)


def standing(record: Any, index: int) -> bool:
    return index != NOBODY and bool(int(record["standing"]) >> int(index) & 1)


def check_fighters(spec: EncounterSpec, record: Any, fighters: list[tuple[FighterSpec, Any, str]]) -> None:
    """Each fighter comes as its Spec, its record and its path.

    A field that is left out cannot be wrong, and asking the Spec is much quicker than reading the record.
    """
    for given, me, path in fighters:
        if given.damage:
            _check_health(record, me, path)
        if given.crashed_by or given.crash_turns:
            _check_crash(me, path)
        _check_position(spec, record, given, me, path)
        if given.poison:
            _check_poison(me, path)
    require(record["standing"] | record["awaited"], "sides", "have nobody left in the fight.")
    for index, (given, me, path) in enumerate(fighters):
        _check_links(record, index, given, me, path)
        if given.holding or given.control:
            _check_grapple(record, me, path)
    for given, me, path in fighters:
        if given.restrained:
            require(me["held_by"] != NOBODY, f"{path}.restrained", "needs a grappler `holding` them.")


def _check_health(record: Any, me: Any, path: str) -> None:
    full = int(me["health"]) + int(me["size"]) + PERFECT_MORALE_MAGNITUDE * int(me["perfect_morale"])
    require(me["damage"] <= full, f"{path}.damage", f"can be at most {full}, which puts the fighter out.")
    if me["damage"] == full and int(me["status"]) == Status.FIGHTING:
        me["status"] = Status.ROUTED if me["group"] else Status.DYING
        for present in ("standing", "awaited"):
            record[present] &= ~(1 << int(me["index"]))


def _check_crash(me: Any, path: str) -> None:
    in_crash = UNROLLED < me["initiative"] <= 0 and not me["group"]
    for field, given in (("crashed_by", me["crashed_by"] != NOBODY), ("crash_turns", me["crash_turns"])):
        require(in_crash or not given, f"{path}.{field}", "needs a fighter in Crash, with `initiative` 0 or less.")


def _check_poison(me: Any, path: str) -> None:
    poison = me["poison"]
    require(
        poison["damage"] or poison["penalty"] or not any(poison.item()),
        f"{path}.poison",
        "needs `damage` or a `penalty`.",
    )


def _check_position(spec: EncounterSpec, record: Any, given: FighterSpec, me: Any, path: str) -> None:
    place = given.at or me["at"].item()
    check_place(place, spec, f"{path}.at")
    for number, attack in enumerate(given.attacks):
        if attack.at:
            check_place(attack.at, spec, f"{path}.attacks[{number}].at")
            if attack.place != "dropped":
                me["attacks"][number]["at"] = 0, 0
    if given.mount == "none" and given.mount_speed is not None:
        raise FieldError(f"{path}.mount", "cannot be `none` beside a `mount_speed`. Write `fled`, or remove the speed.")
    if given.prone:
        require(int(me["mount"]) != Mount.RIDDEN, f"{path}.prone", "cannot be, on a `ridden` mount.")
    if given.delaying:
        require(not given.acted, f"{path}.delaying", "cannot be, once the fighter has `acted`.")
    if given.cover not in (None, "none"):
        zones = record["zones"][: record["zone_count"]]
        offered = next((zone["cover"] for zone in zones if zone["at"].item() == place), Cover.NONE)
        require(me["cover"] <= offered, f"{path}.cover", f"needs such cover at {list(place)} in field.zones.")


def _check_links(record: Any, index: int, given: FighterSpec, me: Any, path: str) -> None:
    for field in filter(vars(given).get, _NAMING_ENEMIES):
        require(opposed(record, index, me[field]), f"{path}.{field}", "must name an enemy.")
    if given.rushing:
        require(me["rushing"] != index, f"{path}.rushing", "must name another fighter.")
    if given.guarding:
        ward = me["guarding"]
        require(ward != index and not opposed(record, index, ward), f"{path}.guarding", "must name an ally.")
    if given.aiming_at:
        me["aims"] = given.aims or 1
    elif given.aims:
        raise FieldError(f"{path}.aims", "needs a target in `aiming_at`.")
    if bool(given.gift) != bool(given.gift_target):
        raise FieldError(f"{path}.gift", "and `gift_target` go together.")


def _check_grapple(record: Any, me: Any, path: str) -> None:
    index = int(me["index"])
    if me["holding"] == NOBODY:
        require(me["control"] == 0, f"{path}.control", "needs a victim in `holding`.")
        return
    victim, field = record["fighters"][me["holding"]], f"{path}.holding"
    require(standing(record, index) and standing(record, victim["index"]), field, "needs both to be in the fight.")
    require(me["at"] == victim["at"], field, "needs both to be in one zone.")
    require(not (me["group"] or victim["group"]), field, "cannot involve a battle group.")
    require(victim["held_by"] == NOBODY and victim["holding"] == NOBODY, field, "puts a fighter in two grapples.")
    require(me["control"] > 0 or victim["restrained"], f"{path}.control", "must be at least 1 while `holding`.")
    require(me["initiative"] > 0 or me["initiative"] == UNROLLED, field, "cannot go on in Crash.")
    victim["held_by"] = index

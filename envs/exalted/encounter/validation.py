"""Completes the fighters' state, and refuses one that could not have come about."""

from sparring.envs.core.checks import muster, opposed, require
from sparring.envs.core.fight import has
from sparring.envs.exalted.rules.charms import most_motes
from sparring.envs.exalted.rules.field import NOWHERE, together, zone_at
from sparring.envs.exalted.rules.health import full_health
from sparring.envs.exalted.rules.initiative import crashed
from sparring.envs.exalted.rules.poison import is_poisoned
from sparring.envs.exalted.state import (
    UNROLLED,
    CharmType,
    Cover,
    ExaltedFight,
    Fighter,
    Mount,
    Once,
    Place,
    Status,
    charm,
    fighter,
    weapon,
)
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import is_blank
from sparring.envs.jit.records import NOBODY

_ENEMY_LINK = "{field:crashed_by|last_attacker|shifting_on|aiming_at|gift_target|holding}: must name an enemy."


@rule
def check_fighters(fight: ExaltedFight) -> None:
    for index in range(fight.count):
        me = fighter(fight, index)
        me.index, me.held_by = index, NOBODY
        _check_health(me)
        _check_position(fight, me)
        _check_charms(me)
        muster(fight, index, me.status == Status.FIGHTING, me.arrives)
    require(fight.standing | fight.awaited, "sides: have nobody left in the fight.")
    for index in range(fight.count):
        _check_links(fight, fighter(fight, index))
        _check_grapple(fight, fighter(fight, index))
    for index in range(fight.count):
        me = fighter(fight, index)
        require(not me.restrained or me.held_by != NOBODY, "restrained: needs a grappler `holding` them.", index)


@rule
def in_crash(me: Fighter) -> bool:
    """One who is yet to Join Battle is not."""
    return crashed(me) and me.initiative != UNROLLED


@rule
def _check_health(me: Fighter) -> None:
    index, full = me.index, full_health(me)
    sized = me.size <= me.full_size and (me.size > 0 or not me.group or me.status != Status.FIGHTING)
    require(sized, "size: must be from 1 up to the `size` in the fighter's `group` block.", index)
    require(me.damage <= full, "damage: can be at most {full}, which puts the fighter out.", index, full)
    if me.damage == full and me.status == Status.FIGHTING:
        me.status = Status.ROUTED if me.group else Status.DYING
    uncrashed = "{field:crashed_by|crash_turns}: needs a fighter in Crash, with `initiative` 0 or less."
    require((me.crashed_by == NOBODY and not me.crash_turns) or in_crash(me), uncrashed, index, me.crashed_by == NOBODY)
    require(is_blank(me.poison) or is_poisoned(me), "poison: needs `damage` or a `penalty`.", index)


@rule
def _check_position(fight: ExaltedFight, me: Fighter) -> None:
    index, x, y, right, bottom = me.index, me.at.x, me.at.y, fight.width - 1, fight.height - 1
    off = "at: [{x}, {y}] is off the field, which runs from [0, 0] to [{right}, {bottom}]."
    require(x <= right and y <= bottom, off, index, x, y, right, bottom)
    for number in range(me.unarmed):
        arm = weapon(me, number)
        off = "attacks[{number}].at: is off the field, which runs from [0, 0] to [{right}, {bottom}]."
        require(arm.at.x <= right and arm.at.y <= bottom, off, index, number, right, bottom)
        if arm.place != Place.DROPPED:
            arm.at.x = arm.at.y = 0
    require(not me.prone or me.mount != Mount.RIDDEN, "prone: cannot be, on a `ridden` mount.", index)
    require(not me.delaying or not me.acted, "delaying: cannot be, once the fighter has `acted`.", index)
    if me.cover != Cover.NONE:
        zone, bare = zone_at(fight, x, y), "cover: needs such cover at [{x}, {y}] in field.zones."
        require(zone != NOWHERE and me.cover <= fight.zones[zone].cover, bare, index, x, y)


@rule
def _check_charms(me: Fighter) -> None:
    for number in range(me.charm_count):
        known = charm(me, number)
        known.active |= known.type == CharmType.PERMANENT
        unbought = "charms[{charm:item}].bought: needs an `active` Charm, and can be at most {most}."
        require(known.bought <= known.most_steps * known.active, unbought, me.index, number, known.most_steps)
        unlimited = "charms[{charm:item}].spent: needs a Charm that is `once` a round or a scene."
        require(not known.spent or known.once != Once.NO_LIMIT, unlimited, me.index, number)
    if me.motes:
        many = "motes: can be at most {most}: the `mote_pool`, less what is committed."
        require(me.motes <= most_motes(me), many, me.index, most_motes(me))


@rule
def _check_links(fight: ExaltedFight, me: Fighter) -> None:
    index, links = me.index, (me.crashed_by, me.last_attacker, me.shifting_on, me.aiming_at, me.gift_target, me.holding)
    for field in range(len(links)):
        require(links[field] == NOBODY or opposed(fight, index, links[field]), _ENEMY_LINK, index, field)
    require(me.rushing != index, "rushing: must name another fighter.", index)
    ward = me.guarding
    require(
        ward == NOBODY or (ward != index and not opposed(fight, index, ward)), "guarding: must name an ally.", index
    )
    require(me.aiming_at != NOBODY or not me.aims, "aims: needs a target in `aiming_at`.", index)
    me.aims = max(me.aims, me.aiming_at != NOBODY)
    require((me.gift > 0) == (me.gift_target != NOBODY), "gift: and `gift_target` go together.", index)


@rule
def _check_grapple(fight: ExaltedFight, me: Fighter) -> None:
    index = me.index
    if me.holding == NOBODY:
        require(me.control == 0, "control: needs a victim in `holding`.", index)
        return
    victim = fighter(fight, me.holding)
    present = has(fight.standing, index) and has(fight.standing, victim.index)
    require(present, "holding: needs both to be in the fight.", index)
    require(together(me.at, victim.at), "holding: needs both to be in one zone.", index)
    require(not (me.group or victim.group), "holding: cannot involve a battle group.", index)
    require(victim.held_by == NOBODY and victim.holding == NOBODY, "holding: puts a fighter in two grapples.", index)
    require(me.control > 0 or victim.restrained, "control: must be at least 1 while `holding`.", index)
    require(not in_crash(me), "holding: cannot go on in Crash.", index)
    victim.held_by = index

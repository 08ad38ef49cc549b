"""X2: health levels, and leaving the fight."""

from sparring.envs.core.events import note
from sparring.envs.core.fight import only
from sparring.envs.exalted.messages import Event
from sparring.envs.exalted.rules.grapple import break_grapple
from sparring.envs.exalted.state import ExaltedFight, Fighter, Mount, Status
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY

PERFECT_MORALE_MAGNITUDE = 3


@rule
def full_health(me: Fighter) -> int:
    """The levels that put a fighter out; for a group, its Magnitude (X49, X52)."""
    return me.health + me.size + PERFECT_MORALE_MAGNITUDE * me.perfect_morale


@rule
def health_left(me: Fighter) -> int:
    return full_health(me) - me.damage


@rule
def set_damage(me: Fighter, damage: int) -> None:
    me.damage = min(max(damage, 0), full_health(me))
    me.wounds = 0 if me.group else me.penalties[me.damage]


@rule
def wound(fight: ExaltedFight, me: Fighter, levels: int, bashing: bool) -> None:
    if levels == 0:
        return
    set_damage(me, me.damage + levels)
    note(fight, Event.WOUND, me.index, NOBODY, levels, me.damage, me.health, -me.wounds)
    if health_left(me) == 0:
        leave_fight(fight, me, Status.UNCONSCIOUS if bashing else Status.DYING)


@rule
def leave_fight(fight: ExaltedFight, me: Fighter, status: Status) -> None:
    me.status = status
    fight.standing &= ~only(me.index)
    note(fight, Event.OUT, me.index, a=status)
    break_grapple(fight, me)


@rule
def fall_prone(fight: ExaltedFight, me: Fighter, mount_fate: Mount) -> None:
    """A rider who falls loses the mount."""
    if not me.prone:
        me.prone = True
        note(fight, Event.PRONE, me.index)
    if me.mount == Mount.RIDDEN:
        me.mount = mount_fate
        note(fight, Event.MOUNT_LOST, me.index, a=mount_fate)

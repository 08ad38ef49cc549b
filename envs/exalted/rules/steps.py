"""Changing zones, and all that a step sets off: free steps (X41, X43), wasted Aims (X15), separation (X27)."""

from sparring.envs.core.events import note
from sparring.envs.core.fight import enemies_of, has, only, pop
from sparring.envs.exalted.messages import Event
from sparring.envs.exalted.rules.field import best_step, can_step, close_enemies, gap, is_difficult, together
from sparring.envs.exalted.rules.grapple import break_grapple, in_grapple
from sparring.envs.exalted.rules.stealth import notice
from sparring.envs.exalted.rules.weapons import could_aim_at
from sparring.envs.exalted.state import Cover, ExaltedFight, Fighter, fighter
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY


@rule
def waste_aims_at(fight: ExaltedFight, target: Fighter) -> None:
    """X15."""
    enemies = enemies_of(fight, target.index)
    while enemies:
        index, enemies = pop(enemies)
        aimer = fighter(fight, index)
        if aimer.aiming_at == target.index and not could_aim_at(aimer, target):
            aimer.aiming_at, aimer.aims = NOBODY, 0
            note(fight, Event.AIM_WASTED, index, target.index)


@rule
def _place(fight: ExaltedFight, me: Fighter, x: int, y: int) -> None:
    me.at.x, me.at.y, me.cover, me.wading = x, y, Cover.NONE, False
    note(fight, Event.STEP, me.index, NOBODY, x, y)
    waste_aims_at(fight, me)


@rule
def knock_back(fight: ExaltedFight, me: Fighter, attacker: Fighter) -> None:
    """X18. Forced movement sets off no free steps."""
    note(fight, Event.KNOCKED_BACK, me.index)
    x, y = best_step(fight, me.at, attacker.at, True)
    _place(fight, me, x, y)
    break_grapple(fight, me)


@rule
def step_to(fight: ExaltedFight, me: Fighter, x: int, y: int) -> None:
    """A voluntary step, dragging any victim (X30). The free steps that it earns others are then owed."""
    if x == me.at.x and y == me.at.y:
        return
    others = fight.standing & ~only(me.index)
    while others:
        index, others = pop(others)
        other = fighter(fight, index)
        if other.rushing == me.index:
            other.rushing, other.follows = NOBODY, me.index
        if has(other.evading, me.index) and gap(x, y, other.at) < gap(me.at.x, me.at.y, other.at):
            other.evading, other.flees = 0, me.index
    _place(fight, me, x, y)
    if me.holding != NOBODY:
        _place(fight, fighter(fight, me.holding), x, y)
    notice(fight, me, False)


@rule
def walk_to(fight: ExaltedFight, me: Fighter, x: int, y: int) -> None:
    """One band of movement. Difficult terrain takes two to enter."""
    if is_difficult(fight, x, y) and not me.wading:
        me.wading, me.cover = True, Cover.NONE
        note(fight, Event.WADING, me.index)
    else:
        step_to(fight, me, x, y)


@rule
def take_free_steps(fight: ExaltedFight) -> None:
    """Each free step uses up a Rush or a Disengage, so the chain ends."""
    rest = fight.standing
    while rest:
        index, rest = pop(rest)
        me = fighter(fight, index)
        if me.follows != NOBODY or me.flees != NOBODY:
            _take_free_step(fight, me)
            rest = fight.standing


@rule
def _take_free_step(fight: ExaltedFight, me: Fighter) -> None:
    away = me.follows == NOBODY
    other = fighter(fight, me.flees if away else me.follows)
    me.follows = me.flees = NOBODY
    pinned = me.prone or in_grapple(me) or close_enemies(fight, me) & ~only(other.index) != 0
    if not pinned and can_step(fight, me.at, other.at, away):
        note(fight, Event.RETREAT if away else Event.FOLLOW, me.index, other.index)
        # From a pursuer in the same zone every way is as good, and the lot could lead back among the rest.
        avoided = enemies_of(fight, me.index) if together(me.at, other.at) else 0
        x, y = best_step(fight, me.at, other.at, away, avoided)
        walk_to(fight, me, x, y)

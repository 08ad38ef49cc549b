"""X27, X28: keeping and losing control of a grapple."""

from sparring.envs.core.events import note
from sparring.envs.exalted.messages import Event
from sparring.envs.exalted.state import ExaltedFight, Fighter, fighter
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY


@rule
def in_grapple(me: Fighter) -> bool:
    return me.holding != NOBODY or me.held_by != NOBODY


@rule
def let_go(fight: ExaltedFight, grappler: Fighter) -> None:
    if grappler.holding == NOBODY:
        return
    victim = fighter(fight, grappler.holding)
    note(fight, Event.GRAPPLE_ENDS, grappler.index, victim.index)
    grappler.holding = victim.held_by = NOBODY
    grappler.control = 0
    victim.restrained = False
    if fight.turn.fighter == grappler.index:
        fight.turn.grapple_owed = fight.turn.dragging = False


@rule
def break_grapple(fight: ExaltedFight, me: Fighter) -> None:
    """End a grapple from either side."""
    let_go(fight, me if me.held_by == NOBODY else fighter(fight, me.held_by))


@rule
def spend_control(fight: ExaltedFight, grappler: Fighter, rounds: int) -> None:
    """The grapple ends at 0, though not before a Restrain's lost turn."""
    if grappler.holding == NOBODY:
        return
    if rounds and grappler.control:
        grappler.control = max(grappler.control - rounds, 0)
        note(fight, Event.CONTROL, grappler.index, a=grappler.control)
    if grappler.control == 0 and not fighter(fight, grappler.holding).restrained:
        let_go(fight, grappler)

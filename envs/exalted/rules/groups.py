"""X49-X52: battle groups."""

from sparring.envs.core.events import base, note
from sparring.envs.exalted.messages import Event, Term
from sparring.envs.exalted.rules.dice import passes, roll_pool
from sparring.envs.exalted.rules.health import full_health, leave_fight
from sparring.envs.exalted.rules.initiative import gain
from sparring.envs.exalted.state import Drill, ExaltedFight, Fighter, Status
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY

ROUT_BONUS = 5


@rule
def might_defense(me: Fighter) -> int:
    """X49: +0, +1, +1, +2."""
    return (me.might + 1) // 2


@rule
def decisive_bonus(dice: int) -> int:
    """X51: the levels that a decisive hit on a group adds."""
    return (dice + 3) // 4


@rule
def deplete(fight: ExaltedFight, attacker: Fighter, group: Fighter, amount: int) -> None:
    """X52: take Magnitude away, and check for rout each time that it runs out."""
    if amount == 0:
        return
    damage = group.damage + amount
    note(fight, Event.MAGNITUDE, group.index, NOBODY, amount, min(damage, full_health(group)), full_health(group))
    while group.status == Status.FIGHTING and damage >= full_health(group):
        if _passes_rout_check(fight, group) and group.size > 1:
            damage -= full_health(group)
            group.size -= 1
            note(
                fight, Event.SIZE, group.index, NOBODY, group.size, min(damage, full_health(group)), full_health(group)
            )
        else:
            damage = full_health(group)
            leave_fight(fight, group, Status.ROUTED)
        gain(fight, attacker, ROUT_BONUS)
    group.damage = damage


@rule
def _passes_rout_check(fight: ExaltedFight, group: Fighter) -> bool:
    if group.perfect_morale:
        return True
    note(fight, Event.ROUT_CHECK, group.index)
    difficulty = 1 + (group.drill == Drill.POOR) + group.full_size - group.size
    return passes(fight, roll_pool(fight, Event.ROLL, group, base(fight, Term.WILLPOWER, group.willpower)), difficulty)

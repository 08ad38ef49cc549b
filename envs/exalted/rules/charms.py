"""X47, X48: which Charms are in effect, Excellencies, motes, Willpower and stunts."""

from sparring.envs.core.events import note
from sparring.envs.exalted.effects import ANY_DEFENSE, AT_ONCE, PART_OF, UPON_USE, Effect
from sparring.envs.exalted.messages import Event
from sparring.envs.exalted.state import Charm, Duration, ExaltedFight, Fighter, Once, charm
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY

MOTES_A_ROUND = 5
MOTES_A_DEFENSE = 2


@rule
def may_spend(me: Fighter) -> bool:
    """Whether the fighter has anything to spend on an attack or a defense."""
    return me.excellency or me.usable_charms > 0 or me.willpower_points > 0


@rule
def has_clause(me: Fighter, known: Charm, effect: int) -> bool:
    found = False
    for index in range(known.first_clause, known.last_clause):
        found |= me.clauses[index].effect == effect
    return found


@rule(cold=True)
def update_charms(me: Fighter) -> None:
    """Work out what follows from the Charms that are active."""
    me.in_effect, me.triggers, me.favours_a_defense = 0, 0, False
    for number in range(me.charm_count):
        known = charm(me, number)
        for index in range(known.first_clause, known.last_clause if known.active else 0):
            clause = me.clauses[index]
            me.triggers |= clause.upon & ~UPON_USE
            if not PART_OF[clause.effect] & AT_ONCE:
                me.in_effect |= 1 << clause.effect
                me.favours_a_defense |= (known.when | clause.when) & ANY_DEFENSE != 0


@rule
def end_charms(me: Fighter, duration: int, splitting: bool = False) -> None:
    """End the Charms of one duration. X58: one that splits an attack lasts for all its blows."""
    ended = False
    for number in range(me.usable_charms):
        known = charm(me, number)
        if known.active and known.duration == duration and not (splitting and has_clause(me, known, Effect.SPLIT)):
            known.active, known.bought, ended = False, 0, True
    if ended:
        update_charms(me)


@rule
def end_spending(me: Fighter, splitting: bool) -> None:
    """End all that was bought for one attack."""
    me.bought_dice = me.bought_defense = me.stunted = 0
    me.willed_success = me.willed_defense = False
    end_charms(me, Duration.INSTANT, splitting)


@rule
def motes_for(known: Charm, steps: int) -> int:
    return known.motes + steps * known.step_motes


@rule
def initiative_for(known: Charm, steps: int) -> int:
    return known.initiative + steps * known.step_initiative


@rule
def most_motes(me: Fighter) -> int:
    """The pool, less what is committed."""
    committed = 0
    for number in range(me.usable_charms):
        known = charm(me, number)
        if known.active and known.duration == Duration.SCENE:
            committed += motes_for(known, known.bought)
    return max(me.mote_pool - committed, 0)


@rule
def renew_charms(fight: ExaltedFight, me: Fighter) -> None:
    """As a round ends: motes return, and what is once a round may be used again."""
    for number in range(me.charm_count):
        charm(me, number).spent &= charm(me, number).once != Once.ROUND
    before, me.motes = me.motes, min(me.motes + MOTES_A_ROUND, most_motes(me))
    if me.motes > before:
        note(fight, Event.MOTES_RETURN, me.index, NOBODY, me.motes - before, me.motes)


@rule
def buy_dice(fight: ExaltedFight, me: Fighter, dice: int) -> None:
    me.bought_dice = dice
    me.motes -= dice
    note(fight, Event.EXCELLENCY, me.index, NOBODY, dice, False, dice, me.motes)


@rule
def buy_defense(fight: ExaltedFight, me: Fighter, points: int) -> None:
    me.bought_defense = points
    me.motes -= MOTES_A_DEFENSE * points
    note(fight, Event.EXCELLENCY, me.index, NOBODY, points, True, MOTES_A_DEFENSE * points, me.motes)


@rule
def spend_willpower(fight: ExaltedFight, me: Fighter, defending: bool) -> None:
    me.willpower_points -= 1
    me.willed_defense, me.willed_success = defending, not defending
    note(fight, Event.WILLPOWER, me.index, NOBODY, defending, me.willpower_points)


@rule
def stunt(fight: ExaltedFight, me: Fighter, level: int) -> None:
    """X55: for the fighter's next roll or Defense."""
    me.stunted = level
    note(fight, Event.STUNT, me.index, a=level)

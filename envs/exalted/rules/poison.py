"""X60: poison and hazards."""

from sparring.envs.core.events import base, note, term
from sparring.envs.exalted.effects import Effect
from sparring.envs.exalted.messages import Event, Term
from sparring.envs.exalted.rules.defense import protection
from sparring.envs.exalted.rules.dice import Doubles, passes, roll_pool
from sparring.envs.exalted.rules.field import NOWHERE, zone_at
from sparring.envs.exalted.rules.groups import deplete
from sparring.envs.exalted.rules.health import wound
from sparring.envs.exalted.rules.initiative import crashed, lose
from sparring.envs.exalted.rules.pools import plain_pool, roll_action
from sparring.envs.exalted.state import MAX_DURATION, UNDECIDED, ExaltedFight, Fighter, Harm, Poison
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import assign, clear
from sparring.envs.jit.records import NOBODY


@rule
def is_poisoned(me: Fighter) -> bool:
    return me.poison.damage + me.poison.penalty > 0


@rule
def resistance_pool(fight: ExaltedFight, me: Fighter) -> int:
    magic = protection(fight, me, Effect.RESISTANCE, me, UNDECIDED)
    return plain_pool(fight, me, me.resistance) + term(fight, Term.MAGIC, magic)


@rule(cold=True)
def envenom(fight: ExaltedFight, me: Fighter, dose: Poison) -> None:
    """Each success takes a round off. A new dose adds to the duration alone."""
    if me.group:
        return
    note(fight, Event.DOSED, me.index)
    rounds = dose.duration - roll_action(fight, me, resistance_pool(fight, me))
    if rounds <= 0:
        note(fight, Event.POISON_RESISTED, me.index)
        return
    if is_poisoned(me):
        rounds = min(me.poison.duration + rounds, MAX_DURATION)
    else:
        assign(me.poison, dose)
    me.poison.duration = rounds
    note(fight, Event.POISONED, me.index, NOBODY, rounds, me.poison.damage, me.poison.penalty)


@rule(cold=True)
def suffer_poison(fight: ExaltedFight, me: Fighter) -> None:
    """As the fighter's turn starts. A Crash by poison is nobody's doing."""
    poison = me.poison
    poison.duration -= 1
    if poison.damage and crashed(me) and poison.in_crash != Harm.INITIATIVE:
        note(fight, Event.POISON_BITES, me.index)
        wound(fight, me, poison.damage, poison.in_crash == Harm.BASHING)
    elif lose(fight, me, poison.damage, Event.POISON_LOSS):
        note(fight, Event.CRASH, me.index)


@rule
def outlast_poison(fight: ExaltedFight, me: Fighter) -> None:
    """As a turn ends, so that the penalty holds on each turn on which the damage comes."""
    if is_poisoned(me) and me.poison.duration == 0:
        clear(me.poison)
        note(fight, Event.POISON_ENDS, me.index)


@rule
def hazard_at(fight: ExaltedFight, x: int, y: int) -> int:
    """The damage dice of a zone's hazard, or 0."""
    number = zone_at(fight, x, y)
    return 0 if number == NOWHERE else fight.zones[number].hazard_damage


@rule(cold=True)
def suffer_hazard(fight: ExaltedFight, me: Fighter) -> None:
    """For ending a turn in one. Hardness is no help."""
    zone = fight.zones[zone_at(fight, me.at.x, me.at.y)]
    note(fight, Event.HAZARD, me.index)
    if passes(fight, roll_action(fight, me, resistance_pool(fight, me)), zone.hazard_difficulty):
        return
    levels = roll_pool(fight, Event.HAZARD_DAMAGE, me, base(fight, Term.POOL, zone.hazard_damage), Doubles.NONE)
    if me.group:
        deplete(fight, me, me, levels)
    else:
        wound(fight, me, levels, False)

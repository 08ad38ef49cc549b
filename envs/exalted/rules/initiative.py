"""X8, X9, X12: gaining and losing Initiative, and Crash."""

from sparring.envs.core.events import note
from sparring.envs.core.fight import has
from sparring.envs.exalted.messages import Event
from sparring.envs.exalted.rules.grapple import let_go
from sparring.envs.exalted.state import MAX_INITIATIVE, ExaltedFight, Fighter, fighter
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY

BASE_INITIATIVE = 3
CRASH_BONUS = 5
SELF_CRASH_LOSS = 5
TURNS_IN_CRASH = 3
IMMUNE_ROUNDS = 2


@rule
def crashed(me: Fighter) -> bool:
    """X8. A group's Initiative only orders turns (X51)."""
    return me.initiative <= 0 and not me.group


@rule
def gain(fight: ExaltedFight, me: Fighter, amount: int, event: int = Event.GAIN.value, cause: int = NOBODY) -> None:
    if me.group or amount == 0:
        return
    was_crashed = crashed(me)
    me.initiative = min(me.initiative + amount, MAX_INITIATIVE)
    note(fight, event, me.index, cause, amount, me.initiative)
    if was_crashed and not crashed(me):
        me.crash_turns, me.crashed_by, me.crash_immunity = 0, NOBODY, IMMUNE_ROUNDS
        note(fight, Event.RECOVERY, me.index)


@rule
def lose(fight: ExaltedFight, me: Fighter, amount: int, event: int = Event.LOSS.value) -> bool:
    """Take Initiative away, and say whether that is what crashed the fighter."""
    if me.group or amount == 0:
        return False
    was_crashed = crashed(me)
    me.initiative = max(me.initiative - amount, -MAX_INITIATIVE)
    note(fight, event, me.index, NOBODY, amount, me.initiative)
    if fight.turn.sharing and fight.turn.fighter == me.index:  # X58: the blows to come have that much less.
        fight.turn.unshared = max(fight.turn.unshared - amount, 0)
    if was_crashed or not crashed(me):
        return False
    let_go(fight, me)
    return True


@rule
def pay(fight: ExaltedFight, me: Fighter, cost: int) -> None:
    """X9: crashing yourself costs more, and rewards whoever last attacked you."""
    if lose(fight, me, cost, Event.PAYMENT):
        lose(fight, me, SELF_CRASH_LOSS, Event.SELF_CRASH)
        if has(fight.standing, me.last_attacker):
            award_crash(fight, fighter(fight, me.last_attacker), me)


@rule
def reset(fight: ExaltedFight, me: Fighter) -> None:
    """X13."""
    me.initiative = BASE_INITIATIVE
    note(fight, Event.RESET, me.index, a=BASE_INITIATIVE)


@rule
def can_pay(me: Fighter, initiative: int, cost: int) -> bool:
    """X9. What costs nothing is always affordable; a group has no Initiative to spend."""
    return cost == 0 or (initiative >= cost and not me.group)


@rule
def award_crash(fight: ExaltedFight, attacker: Fighter, victim: Fighter) -> None:
    """X12."""
    if victim.crash_immunity:
        note(fight, Event.NO_CRASH_BONUS, attacker.index, victim.index)
    else:
        gain(fight, attacker, CRASH_BONUS, Event.CRASH_BONUS, victim.index)


@rule
def due_to_recover(me: Fighter) -> bool:
    return crashed(me) and me.crash_turns >= TURNS_IN_CRASH


@rule
def count_crash_turn(fight: ExaltedFight, me: Fighter) -> None:
    """X8, as a turn starts."""
    if due_to_recover(me):
        gain(fight, me, BASE_INITIATIVE - me.initiative)
    elif crashed(me):
        me.crash_turns += 1


@rule
def miss_cost(initiative: int) -> int:
    """X13."""
    return 3 if initiative >= 11 else 2

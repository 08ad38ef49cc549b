"""X23-X27: gambits."""

from sparring.envs.core.events import base, note
from sparring.envs.core.fight import allies_of, only, pop
from sparring.envs.exalted.messages import Event, Term
from sparring.envs.exalted.rules.dice import Doubles, roll_pool
from sparring.envs.exalted.rules.field import best_step, together
from sparring.envs.exalted.rules.grapple import in_grapple
from sparring.envs.exalted.rules.health import fall_prone, wound
from sparring.envs.exalted.rules.initiative import crashed, gain, pay
from sparring.envs.exalted.rules.modifiers import plain_pool
from sparring.envs.exalted.rules.weapons import first_in_hand, update_weapons
from sparring.envs.exalted.state import UNDECIDED, Attack, ExaltedFight, Fighter, Kind, Mount, Place, fighter, weapon
from sparring.envs.jit.compiler import CHECKED, rule
from sparring.envs.jit.records import NOBODY, FighterSet


@rule
def fits(me: Fighter, kind: int, target: Fighter) -> bool:
    """Whether an attack of some kind has anything to do to this target."""
    if kind == Kind.DISARM:
        return not target.group and first_in_hand(target) != UNDECIDED
    if kind == Kind.UNHORSE or kind == Kind.KILL_MOUNT:
        return not target.group and target.mount == Mount.RIDDEN
    if kind == Kind.GRAPPLE:
        return together(me.at, target.at) and not (target.group or in_grapple(me) or in_grapple(target))
    return True


@rule
def fitting(fight: ExaltedFight, me: Fighter, kind: int, fighters: FighterSet) -> FighterSet:
    found = 0
    while fighters:
        index, fighters = pop(fighters)
        found |= fits(me, kind, fighter(fight, index)) << index
    return found


@rule
def beneficiaries(fight: ExaltedFight, me: Fighter) -> FighterSet:
    """X26."""
    found, allies = 0, allies_of(fight, me.index)
    while allies:
        index, allies = pop(allies)
        ally = fighter(fight, index)
        if not (crashed(ally) or ally.group or ally.gift):
            found |= only(index)
    return found


@rule
def gambit_doubles(fight: ExaltedFight) -> int:
    return Doubles.TENS if fight.options.gambit_doubles else Doubles.NONE


@rule
def play_gambit(fight: ExaltedFight, attack: Attack, target: Fighter) -> bool:
    """X23, after a hit. Says whether it did damage."""
    me, cost = fighter(fight, attack.attacker), attack.difficulty + 1
    dice = base(fight, Term.INITIATIVE, me.initiative)
    successes = roll_pool(fight, Event.GAMBIT_ROLL, me, dice, gambit_doubles(fight), attack.difficulty)
    pay(fight, me, cost)
    if successes < attack.difficulty or crashed(me) or not fits(me, attack.kind, target):
        note(fight, Event.GAMBIT_FAILED, me.index)
    elif attack.kind == Kind.DISARM:
        _disarm(fight, target)
    elif attack.kind == Kind.DISTRACT:
        _distract(fight, fighter(fight, attack.ally), target, cost)
    elif attack.kind == Kind.GRAPPLE:
        _begin_grapple(fight, me, target)
    elif attack.kind == Kind.UNHORSE or attack.kind == Kind.KILL_MOUNT:  # X25
        fall_prone(fight, target, Mount.DEAD if attack.kind == Kind.KILL_MOUNT else Mount.FLED)
        wound(fight, target, 1, bashing=True)
        return True
    elif CHECKED:
        raise NotImplementedError("this gambit has no handler")
    return False


@rule
def _disarm(fight: ExaltedFight, target: Fighter) -> None:
    """X24."""
    number = first_in_hand(target)
    lost = weapon(target, number)
    lost.place = Place.DROPPED
    lost.at.x, lost.at.y = best_step(fight, target.at, target.at, True)
    update_weapons(target)
    note(fight, Event.DISARMED, target.index, NOBODY, number, lost.at.x, lost.at.y)


@rule
def _distract(fight: ExaltedFight, ally: Fighter, target: Fighter, amount: int) -> None:
    """X26."""
    note(fight, Event.DISTRACTED, ally.index, target.index)
    gain(fight, ally, amount)
    ally.gift, ally.gift_target = amount, target.index


@rule
def _begin_grapple(fight: ExaltedFight, me: Fighter, victim: Fighter) -> None:
    """X27."""
    mine = roll_pool(fight, Event.ROLL, me, plain_pool(fight, me, me.control_pool))
    theirs = roll_pool(fight, Event.ROLL, victim, plain_pool(fight, victim, victim.control_pool))
    me.holding, me.control, victim.held_by = victim.index, 1 + max(mine - theirs, 0), me.index
    fight.turn.grapple_owed = True
    note(fight, Event.GRAPPLED, me.index, victim.index, me.control)

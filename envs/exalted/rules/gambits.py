"""X23-X27, X62: gambits."""

from sparring.envs.core.events import note
from sparring.envs.core.fight import allies_of, only, pop
from sparring.envs.exalted.effects import AT_ONCE
from sparring.envs.exalted.messages import Event
from sparring.envs.exalted.rules.conditions import Context, attack_context
from sparring.envs.exalted.rules.damage_dice import gambit_dice, gambit_tricks
from sparring.envs.exalted.rules.dice import Doubles, note_tricks, roll_pool
from sparring.envs.exalted.rules.field import best_step, together
from sparring.envs.exalted.rules.grapple import in_grapple
from sparring.envs.exalted.rules.health import fall_prone, wound
from sparring.envs.exalted.rules.initiative import crashed, gain, pay
from sparring.envs.exalted.rules.pools import plain_pool, roll_action
from sparring.envs.exalted.rules.size import dwarfs
from sparring.envs.exalted.rules.triggers import do_deed
from sparring.envs.exalted.rules.weapons import first_in_hand, update_weapons
from sparring.envs.exalted.state import UNDECIDED, Attack, ExaltedFight, Fighter, Kind, Mount, Place, fighter, weapon
from sparring.envs.jit.compiler import CHECKED, rule
from sparring.envs.jit.memory import local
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
    return kind < Kind.GAMBIT_1 or not target.group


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
def play_gambit(fight: ExaltedFight, attack: Attack, target: Fighter, threshold: int) -> int:
    """X23, after a hit. Returns the damage that it did."""
    me, cost = fighter(fight, attack.attacker), attack.difficulty + 1
    arm = weapon(me, attack.weapon)
    tricks = gambit_tricks(fight, me, target, arm, attack.kind)
    note_tricks(fight, tricks, Doubles.TENS if fight.options.gambit_doubles else Doubles.NONE)
    dice = gambit_dice(fight, me, target, arm, attack.kind, threshold)
    successes = roll_pool(fight, Event.GAMBIT_ROLL, me, dice, tricks, attack.difficulty)
    pay(fight, me, cost)
    too_large = attack.kind == Kind.GRAPPLE and dwarfs(fight, target, me, arm, attack.kind)
    if successes < attack.difficulty or crashed(me) or too_large or not fits(me, attack.kind, target):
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
        return 1
    elif attack.kind >= Kind.GAMBIT_1:  # X62
        note(fight, Event.GAMBIT_WORKS, me.index, target.index)
        context = local(Context)
        attack_context(context, fight, me, target, arm, attack.kind)
        context.threshold = threshold
        do_deed(fight, me, fight.gambits[attack.kind - Kind.GAMBIT_1], AT_ONCE, context)
    elif CHECKED:
        raise NotImplementedError("this gambit has no handler")
    return 0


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
    mine = roll_action(fight, me, plain_pool(fight, me, me.control_pool))
    theirs = roll_action(fight, victim, plain_pool(fight, victim, victim.control_pool))
    me.holding, me.control, victim.held_by = victim.index, 1 + max(mine - theirs, 0), me.index
    fight.turn.grapple_owed = True
    note(fight, Event.GRAPPLED, me.index, victim.index, me.control)

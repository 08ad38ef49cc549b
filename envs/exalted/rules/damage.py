"""What a hit does: X11-X13, with the extras of clashes (X14), throws (X31) and groups (X50, X51)."""

from sparring.envs.core.events import note, term
from sparring.envs.core.fight import has
from sparring.envs.exalted.messages import Event, Term
from sparring.envs.exalted.rules.dice import Doubles, roll_pool, rolled
from sparring.envs.exalted.rules.gambits import play_gambit
from sparring.envs.exalted.rules.grapple import spend_control
from sparring.envs.exalted.rules.groups import decisive_bonus, deplete
from sparring.envs.exalted.rules.health import wound
from sparring.envs.exalted.rules.initiative import BASE_INITIATIVE, award_crash, crashed, gain, lose
from sparring.envs.exalted.rules.modifiers import decisive_dice, hardness_of, stopped_by, withering_dice
from sparring.envs.exalted.rules.turns import shift
from sparring.envs.exalted.rules.weapons import tagged
from sparring.envs.exalted.state import Attack, ExaltedFight, Fighter, Kind, Option, Tag, fighter, weapon
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY

CLASH_INITIATIVE = 3
CLASH_LEVELS = 1


@rule
def land(fight: ExaltedFight, attack: Attack, target: Fighter, threshold: int) -> None:
    if attack.kind == Kind.WITHERING:
        hurt = _deal_withering(fight, attack, target, threshold)
    elif attack.kind == Kind.DECISIVE:
        hurt = _deal_decisive(fight, attack, target)
    else:
        hurt = play_gambit(fight, attack, target)
    if hurt:
        spend_control(fight, target, 1)  # X28
    if attack.option == Option.SMASHING and has(fight.standing, target.index) and not target.group:
        fight.attack.smashed = target.index  # X18


@rule
def rounds_thrown(me: Fighter) -> int:
    """X27, X31: the rounds of control that a throw turns into dice."""
    return min(max(me.control - 1, 0), me.strength)


@rule
def _clash_bonus(fight: ExaltedFight, amount: int) -> int:
    if fight.clash.attacker == NOBODY:
        return 0
    note(fight, Event.CLASH_BONUS, a=amount)
    return amount


@rule
def _deal_withering(fight: ExaltedFight, attack: Attack, target: Fighter, threshold: int) -> bool:
    """X11."""
    me = fighter(fight, attack.attacker)
    arm = weapon(me, attack.weapon)
    dice = withering_dice(fight, me, target, arm, attack.option, threshold)
    dice += term(fight, Term.THROW, 2 * rounds_thrown(me) * attack.throw)
    damage = roll_pool(fight, Event.WITHERING_DAMAGE, me, dice, Doubles.NONE if me.group else Doubles.TENS)
    damage += _clash_bonus(fight, CLASH_INITIATIVE)
    if target.group:
        gain(fight, me, 1)
        deplete(fight, me, target, damage)
    elif me.group and crashed(target):
        wound(fight, target, damage, tagged(arm, Tag.BASHING))
    else:
        _take_initiative(fight, me, target, damage)
    return damage > 0


@rule
def _take_initiative(fight: ExaltedFight, me: Fighter, target: Fighter, damage: int) -> None:
    avenging = crashed(me) and me.crashed_by == target.index
    crashes = lose(fight, target, damage)
    if crashes:
        target.crashed_by = me.index
        note(fight, Event.CRASH, target.index)
    gain(fight, me, damage + 1)
    if crashes:
        award_crash(fight, me, target)
        if avenging:
            shift(fight, me, target)


@rule
def _deal_decisive(fight: ExaltedFight, attack: Attack, target: Fighter) -> bool:
    """X13."""
    me = fighter(fight, attack.attacker)
    dice = decisive_dice(fight, me, me.initiative) + term(fight, Term.THROW, rounds_thrown(me) * attack.throw)
    if attack.guardian != NOBODY and target.index != attack.guardian:  # X34
        dice += term(fight, Term.GUARDIAN, -(attack.guardian_defense // 2))
    hardness, levels = hardness_of(target, attack.option), 0
    if stopped_by(fight, dice, hardness):
        note(fight, Event.HARDNESS, me.index, target.index, hardness, rolled(dice))
    else:
        levels = roll_pool(fight, Event.DECISIVE_DAMAGE, me, dice, Doubles.NONE) + _clash_bonus(fight, CLASH_LEVELS)
        if target.group:
            levels += decisive_bonus(rolled(dice))
            note(fight, Event.GROUP_BONUS, a=decisive_bonus(rolled(dice)))
    me.initiative = BASE_INITIATIVE
    note(fight, Event.RESET, me.index, a=BASE_INITIATIVE)
    if target.group:
        deplete(fight, me, target, levels)
    else:
        wound(fight, target, levels, tagged(weapon(me, attack.weapon), Tag.BASHING))
    return levels > 0

"""What a hit does: X11-X13, with the extras of clashes (X14), throws (X31), groups (X50, X51) and size (X61)."""

from sparring.envs.core.events import note
from sparring.envs.core.fight import has
from sparring.envs.exalted.effects import Effect
from sparring.envs.exalted.messages import Event
from sparring.envs.exalted.rules.conditions import attack_bonus
from sparring.envs.exalted.rules.damage_dice import (
    added_damage,
    damage_tricks,
    decisive_dice,
    guardian_dice,
    thrown_dice,
    withering_dice,
)
from sparring.envs.exalted.rules.defense import hardness_met, stopped_by
from sparring.envs.exalted.rules.dice import DOUBLED, Doubles, note_tricks, roll_pool, roll_quietly, rolled
from sparring.envs.exalted.rules.gambits import play_gambit
from sparring.envs.exalted.rules.grapple import spend_control
from sparring.envs.exalted.rules.groups import decisive_bonus, deplete
from sparring.envs.exalted.rules.health import wound
from sparring.envs.exalted.rules.initiative import crashed, gain, reset
from sparring.envs.exalted.rules.poison import envenom
from sparring.envs.exalted.rules.sharing import shares, take_share
from sparring.envs.exalted.rules.size import most_damage
from sparring.envs.exalted.rules.turns import take_initiative
from sparring.envs.exalted.rules.weapons import tagged
from sparring.envs.exalted.state import MAX_COUNTER, Attack, ExaltedFight, Fighter, Kind, Option, Tag, fighter, weapon
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY

CLASH_INITIATIVE = 3
CLASH_LEVELS = 1


@rule
def land(fight: ExaltedFight, attack: Attack, target: Fighter, threshold: int) -> int:
    """Returns the damage dealt."""
    if attack.kind == Kind.WITHERING:
        damage = _deal_withering(fight, attack, target, threshold)
    elif attack.kind == Kind.DECISIVE:
        damage = _deal_decisive(fight, attack, target, threshold)
    else:
        damage = play_gambit(fight, attack, target, threshold)
    if damage:
        spend_control(fight, target, 1)  # X28
    if attack.option == Option.SMASHING and has(fight.standing, target.index) and not target.group:
        fight.attack.smashed = target.index  # X18
    return damage


@rule
def _clash_bonus(fight: ExaltedFight, amount: int) -> int:
    if fight.clash.attacker == NOBODY:
        return 0
    note(fight, Event.CLASH_BONUS, a=amount)
    return amount


@rule
def _adjusted(fight: ExaltedFight, attack: Attack, target: Fighter, threshold: int, dice: int, damage: int) -> int:
    """X59, X61: the damage that was rolled, after Charms and Legendary Size."""
    me = fighter(fight, attack.attacker)
    arm = weapon(me, attack.weapon)
    change = max(added_damage(fight, me, target, arm, attack.kind, threshold), -damage)
    if change:
        note(fight, Event.DAMAGE_CHANGED, NOBODY, NOBODY, change, damage + change)
    most = most_damage(fight, me, target, arm, attack.kind, rolled(dice))
    if damage + change > most:
        note(fight, Event.TOO_LARGE, target.index, a=most)
    return min(damage + change, most)


@rule
def _is_bashing(fight: ExaltedFight, attack: Attack, target: Fighter) -> bool:
    me = fighter(fight, attack.attacker)
    arm = weapon(me, attack.weapon)
    return tagged(arm, Tag.BASHING) and not attack_bonus(fight, me, Effect.LETHAL, target, arm, attack.kind)


@rule
def _deal_withering(fight: ExaltedFight, attack: Attack, target: Fighter, threshold: int) -> int:
    """X11."""
    me = fighter(fight, attack.attacker)
    arm = weapon(me, attack.weapon)
    tricks = damage_tricks(fight, me, target, arm, Kind.WITHERING)
    note_tricks(fight, tricks, Doubles.NONE if me.group else Doubles.TENS)
    dice = withering_dice(fight, me, target, arm, attack.option, threshold)
    dice += thrown_dice(fight, me, attack)
    damage = roll_pool(fight, Event.WITHERING_DAMAGE, me, dice, tricks) + _clash_bonus(fight, CLASH_INITIATIVE)
    damage = _adjusted(fight, attack, target, threshold, dice, damage)
    forfeit = target.group or attack_bonus(fight, me, Effect.FORFEIT_DAMAGE, target, arm, Kind.WITHERING)
    gained = max((1 if forfeit else damage + 1) - attack.gained, 0)
    if attack.whole_zone:  # X58: of several hits, only the best earns Initiative.
        attack.gained = min(attack.gained + gained, MAX_COUNTER)
    if target.group:
        gain(fight, me, gained)
        deplete(fight, me, target, damage)
    elif me.group and crashed(target):
        wound(fight, target, damage, _is_bashing(fight, attack, target))
    else:
        take_initiative(fight, me, target, damage, gained)
    return damage


@rule
def _deal_decisive(fight: ExaltedFight, attack: Attack, target: Fighter, threshold: int) -> int:
    """X13."""
    me, sharing = fighter(fight, attack.attacker), shares(fight, attack)
    arm, levels = weapon(me, attack.weapon), 0
    hardness, tricks = (
        hardness_met(fight, me, target, arm, attack.option),
        damage_tricks(fight, me, target, arm, Kind.DECISIVE),
    )
    note_tricks(fight, tricks, Doubles.NONE)
    dice = decisive_dice(fight, me, target, arm, take_share(attack) if sharing else me.initiative, threshold)
    dice += thrown_dice(fight, me, attack) + guardian_dice(fight, attack, target)
    if stopped_by(fight, dice, hardness):
        note(fight, Event.HARDNESS, me.index, target.index, hardness, rolled(dice))
    else:
        levels = roll_quietly(fight, dice, tricks)
        note(fight, Event.DECISIVE_DAMAGE, me.index, NOBODY, tricks & DOUBLED == 0, rolled(dice), levels)
        levels += _clash_bonus(fight, CLASH_LEVELS)
        if target.group:
            levels += decisive_bonus(rolled(dice))
            note(fight, Event.GROUP_BONUS, a=decisive_bonus(rolled(dice)))
        levels = _adjusted(fight, attack, target, threshold, dice, levels)
    if sharing:
        fight.turn.landed = True
    else:
        reset(fight, me)
    if target.group:
        deplete(fight, me, target, levels)
    else:
        wound(fight, target, levels, _is_bashing(fight, attack, target))
    if levels and arm.poison.duration and has(fight.standing, target.index):  # X60
        envenom(fight, target, arm.poison)
    return levels

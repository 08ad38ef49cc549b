"""X47, X48: Charms, Excellencies, motes and Willpower."""

from sparring.envs.core.events import note
from sparring.envs.exalted.messages import Event
from sparring.envs.exalted.rules.health import set_damage
from sparring.envs.exalted.rules.initiative import gain, pay
from sparring.envs.exalted.rules.modifiers import defense_under_cap, dice_under_cap
from sparring.envs.exalted.state import Duration, Effects, ExaltedFight, Fighter, Kind, Weapon, charm
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import clear, shifted
from sparring.envs.jit.records import NOBODY, fields_of, offset_of

MOTES_A_ROUND = 5
MOTES_A_DEFENSE = 2

assert all(field.hint is int for field in fields_of(Effects)), "Every field of Effects must be an `int`."
_EFFECT_OFFSETS = tuple(offset_of(Effects, field.name) for field in fields_of(Effects))


@rule
def may_spend(me: Fighter) -> bool:
    """Whether the fighter has anything to spend on an attack or a defense."""
    return me.excellency or me.charm_count > 0 or me.willpower_points > 0


@rule
def aids_roll(effects: Effects) -> bool:
    return effects.attack_dice + effects.attack_successes + effects.double_nines > 0


@rule
def aids_damage(effects: Effects, kind: int) -> bool:
    if kind == Kind.WITHERING:
        return effects.raw_damage + effects.ignore_soak > 0
    return kind == Kind.DECISIVE and effects.decisive_damage > 0


@rule
def aids_attack(effects: Effects) -> bool:
    damage = aids_damage(effects, Kind.WITHERING) or aids_damage(effects, Kind.DECISIVE)
    return damage or aids_roll(effects) or effects.waive_aim > 0


@rule
def sum_effects(me: Fighter) -> None:
    total = me.bonus
    clear(total)
    for number in range(me.charm_count):
        if charm(me, number).active:
            _add(total, charm(me, number).effects)


@rule
def _add(total: Effects, more: Effects) -> None:
    """Field by field: a record shifted by a field's offset has that field first."""
    for offset in _EFFECT_OFFSETS:
        shifted(total, offset).attack_dice += shifted(more, offset).attack_dice


@rule
def activate(fight: ExaltedFight, me: Fighter, number: int) -> None:
    used = charm(me, number)
    used.active = True
    me.motes -= used.motes
    me.willpower_points -= used.willpower
    note(fight, Event.CHARM, me.index, NOBODY, number, used.motes, used.willpower, me.motes)
    pay(fight, me, used.initiative)
    gain(fight, me, used.gain_initiative)
    healed = min(used.heal, me.damage)
    if healed:
        set_damage(me, me.damage - healed)
        note(fight, Event.HEALED, me.index, a=healed)
    sum_effects(me)


@rule
def end_charms(me: Fighter, duration: int) -> None:
    """End the Charms of one duration."""
    if me.charm_count:
        for number in range(me.charm_count):
            charm(me, number).active &= charm(me, number).duration != duration
        sum_effects(me)


@rule
def end_spending(me: Fighter) -> None:
    """End all that was bought for one attack."""
    me.bought_dice = me.bought_defense = 0
    me.willed_success = me.willed_defense = False
    end_charms(me, Duration.INSTANT)


@rule
def committed_motes(me: Fighter) -> int:
    total = 0
    for number in range(me.charm_count):
        if charm(me, number).active and charm(me, number).duration == Duration.SCENE:
            total += charm(me, number).motes
    return total


@rule
def regain_motes(me: Fighter) -> None:
    me.motes = max(min(me.motes + MOTES_A_ROUND, me.mote_pool - committed_motes(me)), 0)


@rule
def excellency_dice(me: Fighter, arm: Weapon, full: bool) -> int:
    """The dice in a step of the Excellency. Half rounds down."""
    most = max(min(dice_under_cap(me, arm), me.motes), 0) if me.excellency and me.bought_dice == 0 else 0
    return most if full else most // 2


@rule
def excellency_defense(me: Fighter, guarding: bool, full: bool) -> int:
    affordable = me.motes // MOTES_A_DEFENSE if me.excellency and me.bought_defense == 0 else 0
    most = max(min(defense_under_cap(me, guarding), affordable), 0)
    return most if full else most // 2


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

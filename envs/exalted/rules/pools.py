"""The dice of actions and attacks after every modifier. Each sum notes its terms, for narration."""

from sparring.envs.core.events import base, note, term
from sparring.envs.exalted.effects import Effect, Penalty
from sparring.envs.exalted.messages import Event, Term
from sparring.envs.exalted.rules.conditions import attack_bonus
from sparring.envs.exalted.rules.dice import Doubles, roll_pool, tricks_of
from sparring.envs.exalted.rules.field import band, is_difficult, together
from sparring.envs.exalted.rules.weapons import aims_at, best_range_modifier, has_twin_in_hand, range_modifier, tagged
from sparring.envs.exalted.state import Band, ExaltedFight, Fighter, Kind, Mount, Tag, Weapon, weapon
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY

FLURRY_PENALTY = 3
QUICK_DRAW_PENALTY = 1
AIM_BONUS = 3
STUNT_DICE = 2


@rule
def unless(waived: int, penalty: int, amount: int) -> int:
    """X59."""
    return 0 if waived & penalty else amount


@rule
def plain_pool(fight: ExaltedFight, me: Fighter, dice: int, waived: int = 0) -> int:
    """X2, X48, X57, X60: what every action's pool takes."""
    dice = base(fight, Term.POOL, dice) + term(fight, Term.WOUNDS, unless(waived, Penalty.WOUNDS, -me.wounds))
    dice += term(fight, Term.POISON, unless(waived, Penalty.POISON, -me.poison.penalty))
    dice += term(fight, Term.LASTING, unless(waived, Penalty.LASTING, -me.turn_penalty - me.scene_penalty))
    dice += term(fight, Term.MODIFIER, me.roll_modifier)
    return dice + term(fight, Term.STUNT, STUNT_DICE * (me.stunt | me.stunted != 0))


@rule
def stunt_successes(me: Fighter) -> int:
    """X55: a stunt of 2 or 3 adds 1 or 2."""
    return max(me.stunted - 1, 0)


@rule
def roll_action(fight: ExaltedFight, me: Fighter, dice: int) -> int:
    """Any roll of one of these pools but an attack's. It uses up a stunt and a modifier."""
    return with_added(fight, me, roll_pool(fight, Event.ROLL, me, dice), 0, 0)


@rule
def with_added(fight: ExaltedFight, me: Fighter, successes: int, magic: int, willed: int) -> int:
    added = magic + willed + stunt_successes(me)
    if added:
        base(fight, Term.ROLLED, successes)
        successes += term(fight, Term.MAGIC, magic) + term(fight, Term.WILLPOWER, willed)
        successes += term(fight, Term.STUNT, stunt_successes(me))
        note(fight, Event.ADDED_SUCCESSES, me.index, NOBODY, added, successes)
    me.stunted = me.roll_modifier = 0
    return successes


@rule
def _flurrying(fight: ExaltedFight, me: Fighter) -> bool:
    return fight.turn.flurry and fight.turn.fighter == me.index


@rule
def action_pool(fight: ExaltedFight, me: Fighter, dice: int) -> int:
    """X33: the pool of a combat action, or of resisting another's."""
    return plain_pool(fight, me, dice) + term(fight, Term.FLURRY, -FLURRY_PENALTY * _flurrying(fight, me))


@rule
def travel_pool(fight: ExaltedFight, me: Fighter, dice: int) -> int:
    """X42: the pool on either side of a Rush, a Disengage or a Withdraw."""
    dice = action_pool(fight, me, dice) + term(fight, Term.MOUNT, me.mount_speed * (me.mount == Mount.RIDDEN))
    return dice + term(fight, Term.TERRAIN, -3 * is_difficult(fight, me.at.x, me.at.y))


@rule
def rides_over(rider: Fighter, other: Fighter) -> bool:
    """X42: mounted, at close range, against foot with no Reaching weapon."""
    if rider.mount != Mount.RIDDEN or other.mount == Mount.RIDDEN:
        return False
    return other.tags_in_hand & Tag.REACHING == 0 and together(rider.at, other.at)


@rule
def _capped_successes(fight: ExaltedFight, me: Fighter, target: Fighter, arm: Weapon, kind: int) -> int:
    """X48: a success counts as two dice against the cap."""
    return min(
        attack_bonus(fight, me, Effect.ATTACK_SUCCESSES, target, arm, kind), max(arm.dice_cap - me.bought_dice, 0) // 2
    )


@rule
def charm_successes(fight: ExaltedFight, me: Fighter, target: Fighter, arm: Weapon, kind: int) -> int:
    if not me.in_effect:
        return 0
    uncapped = attack_bonus(fight, me, Effect.UNCAPPED_SUCCESSES, target, arm, kind)
    return uncapped + _capped_successes(fight, me, target, arm, kind)


@rule
def dice_under_cap(fight: ExaltedFight, me: Fighter, target: Fighter, arm: Weapon, kind: int) -> int:
    """X48: the dice that may yet be added to an attack. Below 0, the cap is passed."""
    added = attack_bonus(fight, me, Effect.ATTACK_DICE, target, arm, kind) + me.bought_dice
    return arm.dice_cap - 2 * _capped_successes(fight, me, target, arm, kind) - added


@rule(cold=True)
def _magic_dice(fight: ExaltedFight, me: Fighter, target: Fighter, arm: Weapon, kind: int) -> int:
    """X48, X54: as many as the cap allows."""
    added = attack_bonus(fight, me, Effect.ATTACK_DICE, target, arm, kind) + me.bought_dice
    added += min(dice_under_cap(fight, me, target, arm, kind), 0)
    return added + attack_bonus(fight, me, Effect.UNCAPPED_DICE, target, arm, kind)


@rule
def attack_tricks(fight: ExaltedFight, me: Fighter, target: Fighter, arm: Weapon, kind: int) -> int:
    """X56."""
    if not me.in_effect:
        return Doubles.TENS
    return tricks_of(
        max(attack_bonus(fight, me, Effect.DOUBLE, target, arm, kind), Doubles.TENS),
        attack_bonus(fight, me, Effect.REROLL, target, arm, kind),
        attack_bonus(fight, me, Effect.REROLL_FAILURES, target, arm, kind),
    )


@rule
def attack_pool(
    fight: ExaltedFight, me: Fighter, target: Fighter, number: int, kind: int, clashing: bool, also_waived: int = 0
) -> int:
    arm, distance = weapon(me, number), band(me.at, target.at)
    waived = also_waived | attack_bonus(fight, me, Effect.WAIVE_ATTACK, target, arm, kind)
    if kind == Kind.WITHERING:
        dice = plain_pool(fight, me, arm.pool, waived)
        dice += term(
            fight, Term.RANGE, best_range_modifier(arm) if waived & Penalty.RANGE else range_modifier(arm, distance)
        )
        dice += term(fight, Term.MOUNT, rides_over(me, target))
    else:
        bare_grapple = kind == Kind.GRAPPLE and number == me.unarmed
        dice = plain_pool(fight, me, me.grapple_pool if bare_grapple else arm.decisive_pool, waived)
    if _flurrying(fight, me) and not waived & Penalty.FLURRY:  # X33, X35
        dice += term(fight, Term.FLURRY, -QUICK_DRAW_PENALTY if fight.turn.quick_drawn == number else -FLURRY_PENALTY)
    aims = aims_at(fight, me, target)
    if aims and aims > (distance >= Band.MEDIUM and not attack_bonus(fight, me, Effect.WAIVE_AIM, target, arm, kind)):
        dice += term(fight, Term.AIM, AIM_BONUS)  # X15
    if me.prone and not waived & Penalty.PRONE:  # X44
        dice += term(fight, Term.PRONE, -3)
    if me.held_by != NOBODY and not waived & Penalty.GRAPPLE:  # X28
        dice += term(fight, Term.GRAPPLE, -3 if tagged(arm, Tag.TWO_HANDED) else -1)
    if clashing and (tagged(arm, Tag.TWO_HANDED | Tag.PAIRED) or has_twin_in_hand(me, arm)):  # X21
        dice += term(fight, Term.TWO_HANDS, 2)
    if me.group:  # X49
        dice += term(fight, Term.SIZE, me.size) + term(fight, Term.MIGHT, me.might)
    if me.in_effect or me.bought_dice:
        dice += term(fight, Term.MAGIC, _magic_dice(fight, me, target, arm, kind))
    return dice

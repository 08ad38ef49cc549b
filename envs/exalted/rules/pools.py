"""Pools, Defense, soak and damage dice after every modifier. Each sum notes its terms, for narration."""

from sparring.envs.core.events import base, term
from sparring.envs.exalted.messages import Term
from sparring.envs.exalted.rules.dice import Doubles
from sparring.envs.exalted.rules.field import band, is_difficult, together
from sparring.envs.exalted.rules.grapple import in_grapple
from sparring.envs.exalted.rules.groups import might_defense
from sparring.envs.exalted.rules.initiative import crashed
from sparring.envs.exalted.rules.weapons import aims_at, has_twin_in_hand, range_modifier, tagged
from sparring.envs.exalted.state import (
    MAX_COUNTER,
    NO_PARRY,
    Band,
    Cover,
    ExaltedFight,
    Fighter,
    Kind,
    Mount,
    Option,
    Tag,
    Weapon,
    weapon,
)
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY

FLURRY_PENALTY = 3
QUICK_DRAW_PENALTY = 1
AIM_BONUS = 3
FULL_DEFENSE_BONUS = 2
PIERCED_SOAK = 4


@rule
def plain_pool(fight: ExaltedFight, me: Fighter, dice: int) -> int:
    """X2, X48: what every action's pool takes."""
    return base(fight, Term.POOL, dice) + term(fight, Term.WOUNDS, -me.wounds) + term(fight, Term.STUNT, 2 * me.stunt)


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
def charm_successes(me: Fighter, arm: Weapon) -> int:
    """X48: a success counts as two dice against the cap."""
    return min(me.bonus.attack_successes, arm.dice_cap // 2)


@rule
def dice_under_cap(me: Fighter, arm: Weapon) -> int:
    """X48: the dice that may yet be added to an attack. Below 0, the cap is passed."""
    return arm.dice_cap - 2 * charm_successes(me, arm) - me.bonus.attack_dice - me.bought_dice


@rule
def attack_doubles(me: Fighter) -> int:
    return Doubles.NINES if me.bonus.double_nines else Doubles.TENS


@rule
def attack_pool(fight: ExaltedFight, me: Fighter, target: Fighter, number: int, kind: int, clashing: bool) -> int:
    arm, distance = weapon(me, number), band(me.at, target.at)
    if kind == Kind.WITHERING:
        dice = plain_pool(fight, me, arm.pool) + term(fight, Term.RANGE, range_modifier(arm, distance))
        dice += term(fight, Term.MOUNT, rides_over(me, target))
    else:
        bare_grapple = kind == Kind.GRAPPLE and number == me.unarmed
        dice = plain_pool(fight, me, me.grapple_pool if bare_grapple else arm.decisive_pool)
    if _flurrying(fight, me):  # X33, X35
        dice += term(fight, Term.FLURRY, -QUICK_DRAW_PENALTY if fight.turn.quick_drawn == number else -FLURRY_PENALTY)
    if aims_at(fight, me, target) > (distance >= Band.MEDIUM and not me.bonus.waive_aim):  # X15
        dice += term(fight, Term.AIM, AIM_BONUS)
    if me.prone:  # X44
        dice += term(fight, Term.PRONE, -3)
    if me.held_by != NOBODY:  # X28
        dice += term(fight, Term.GRAPPLE, -3 if tagged(arm, Tag.TWO_HANDED) else -1)
    if clashing and (tagged(arm, Tag.TWO_HANDED | Tag.PAIRED) or has_twin_in_hand(me, arm)):  # X21
        dice += term(fight, Term.TWO_HANDS, 2)
    if me.group:  # X49
        dice += term(fight, Term.SIZE, me.size) + term(fight, Term.MIGHT, me.might)
    added = me.bonus.attack_dice + me.bought_dice
    if added:
        dice += term(fight, Term.MAGIC, added + min(dice_under_cap(me, arm), 0))
    return dice


@rule
def ambushed(fight: ExaltedFight, me: Fighter, attacker: Fighter) -> bool:
    """X39."""
    return attacker.hidden and fight.round == 1 and not me.acted and not me.delaying


@rule
def parries(me: Fighter, guarding: bool) -> bool:
    """X3, X34, X44: whether Parry is the Defense to use."""
    return me.parry != NO_PARRY and (guarding or me.parry + me.prone >= me.evasion)


@rule
def defense_under_cap(me: Fighter, guarding: bool) -> int:
    """X48: the Defense that may yet be added. Below 0, the cap is passed."""
    return (me.parry_cap if parries(me, guarding) else me.evasion_cap) - me.bonus.defense - me.bought_defense


@rule
def own_defense(fight: ExaltedFight, me: Fighter, guarding: bool) -> int:
    """The part of Defense that is the same against every attacker. It may be below 0."""
    if parries(me, guarding):
        total = base(fight, Term.PARRY, me.parry) + term(fight, Term.PRONE, -1 * me.prone)
    else:
        total = base(fight, Term.EVASION, me.evasion) + term(fight, Term.PRONE, -2 * me.prone)
    total += term(fight, Term.WOUNDS, -me.wounds) + term(fight, Term.GUARD_DOWN, -me.defense_penalty)
    if not me.bonus.ignore_onslaught:  # X4
        total += term(fight, Term.ONSLAUGHT, -me.onslaught)
    if in_grapple(me):  # X28
        total += term(fight, Term.GRAPPLE, -2)
    if me.group:  # X49
        total += term(fight, Term.DRILL, me.drill) + term(fight, Term.MIGHT, might_defense(me))
    added = me.bonus.defense + me.bought_defense
    if added:
        total += term(fight, Term.MAGIC, added + min(defense_under_cap(me, guarding), 0))
    return total + term(fight, Term.STUNT, me.stunt) + term(fight, Term.WILLPOWER, me.willed_defense)


@rule
def cover_bonus(me: Fighter, attacker: Fighter) -> int:
    """X46. At close range, either fighter's cover serves both."""
    cover = max(me.cover, attacker.cover) if together(me.at, attacker.at) else me.cover
    return min(cover, Cover.HEAVY)


@rule
def defense(fight: ExaltedFight, me: Fighter, attacker: Fighter, arm: Weapon, guarding: bool = False) -> int:
    if ambushed(fight, me, attacker):
        return base(fight, Term.AMBUSH, 0)
    total = own_defense(fight, me, guarding)
    if me.full_defense and not tagged(arm, Tag.FLEXIBLE):  # X22, X36
        total += term(fight, Term.FULL_DEFENSE, FULL_DEFENSE_BONUS)
    total += term(fight, Term.COVER, cover_bonus(me, attacker)) + term(fight, Term.MOUNT, rides_over(me, attacker))
    return max(total + term(fight, Term.UNSEEN, -2 * attacker.hidden), 0)


@rule
def standing_defense(fight: ExaltedFight, me: Fighter) -> int:
    """Defense against an ordinary attacker, for display."""
    return max(own_defense(fight, me, False) + FULL_DEFENSE_BONUS * me.full_defense + min(me.cover, Cover.HEAVY), 0)


@rule
def lower_defense(me: Fighter, amount: int) -> None:
    """Lose Defense until the next turn."""
    me.defense_penalty = min(me.defense_penalty + amount, MAX_COUNTER)


@rule
def successes_needed(fight: ExaltedFight, against: int) -> int:
    """X11: a hit always needs one success."""
    return max(against, 1) if fight.options.hit_on_tie else against + 1


@rule
def threshold_of(fight: ExaltedFight, successes: int, against: int) -> int:
    """X11."""
    return successes - (max(against, 1) if fight.options.hit_on_tie else against)


@rule
def soak_of(me: Fighter) -> int:
    return me.soak + me.size + me.bonus.soak


@rule
def withering_dice(fight: ExaltedFight, me: Fighter, target: Fighter, arm: Weapon, option: int, threshold: int) -> int:
    """X11, X16, X17, X22, X49."""
    dice = base(fight, Term.RAW, arm.damage) + term(fight, Term.THRESHOLD, threshold)
    dice += term(fight, Term.CHOPPING, 3 * (option == Option.CHOPPING))
    dice += term(fight, Term.POWERFUL, arm.close_damage * together(me.at, target.at))
    if me.group:
        dice += term(fight, Term.SIZE, me.size) + term(fight, Term.MIGHT, me.might)
    soak = soak_of(target)
    pierced = min(target.armor_soak, PIERCED_SOAK) if option == Option.PIERCING else 0
    dice += term(fight, Term.SOAK, -soak) + term(fight, Term.PIERCING, pierced)
    dice += term(fight, Term.MAGIC, me.bonus.raw_damage + min(me.bonus.ignore_soak, soak - pierced))
    return dice + term(fight, Term.OVERWHELMING, max(arm.overwhelming - dice, 0))


@rule
def decisive_dice(fight: ExaltedFight, me: Fighter, initiative: int) -> int:
    """X13."""
    return base(fight, Term.INITIATIVE, initiative) + term(fight, Term.MAGIC, me.bonus.decisive_damage)


@rule
def hardness_of(me: Fighter, option: int) -> int:
    """X8, X16."""
    return 0 if crashed(me) else max(me.hardness + me.bonus.hardness - 2 * (option == Option.CHOPPING), 0)


@rule
def stopped_by(fight: ExaltedFight, dice: int, hardness: int) -> bool:
    """X13."""
    return hardness > 0 and dice < hardness + fight.options.hardness_on_tie

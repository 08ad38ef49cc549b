"""Defense, soak and Hardness after every modifier. Each sum notes its terms, for narration."""

from sparring.envs.core.events import base, term
from sparring.envs.exalted.effects import Effect, Penalty
from sparring.envs.exalted.messages import Term
from sparring.envs.exalted.rules.conditions import attack_bonus, defense_bonus, has_effect, kind_pending
from sparring.envs.exalted.rules.field import together
from sparring.envs.exalted.rules.grapple import in_grapple
from sparring.envs.exalted.rules.groups import might_defense
from sparring.envs.exalted.rules.initiative import crashed
from sparring.envs.exalted.rules.pools import rides_over, unless
from sparring.envs.exalted.rules.weapons import tagged
from sparring.envs.exalted.state import MAX_COUNTER, NO_PARRY, Cover, ExaltedFight, Fighter, Kind, Option, Tag, Weapon
from sparring.envs.jit.compiler import rule

FULL_DEFENSE_BONUS = 2


@rule
def parries(fight: ExaltedFight, me: Fighter, attacker: Fighter, guarding: bool) -> bool:
    """X3, X34, X44: whether Parry is the Defense to use."""
    if me.parry == NO_PARRY or guarding:
        return me.parry != NO_PARRY
    lead = parry_lead(fight, me, attacker) if me.favours_a_defense else 0
    return lead > 0 if lead else me.parry + me.prone >= me.evasion


@rule(cold=True)
def parry_lead(fight: ExaltedFight, me: Fighter, attacker: Fighter) -> int:
    return own_defense(fight, me, attacker, True) - own_defense(fight, me, attacker, False)


@rule
def protection(fight: ExaltedFight, me: Fighter, effect: int, attacker: Fighter, kind: int) -> int:
    """How much of an effect the active Charms give against an attack."""
    if not has_effect(me, effect):
        return 0
    return defense_bonus(
        fight, me, effect, attacker, kind, parries(fight, me, attacker, fight.attack.guardian == me.index)
    )


@rule
def defense_under_cap(fight: ExaltedFight, me: Fighter, attacker: Fighter, parrying: bool) -> int:
    """X48: the Defense that may yet be added. Below 0, the cap is passed."""
    added = defense_bonus(fight, me, Effect.DEFENSE, attacker, kind_pending(fight, attacker), parrying)
    return (me.parry_cap if parrying else me.evasion_cap) - added - me.bought_defense


@rule
def waived_in_defense(fight: ExaltedFight, me: Fighter, attacker: Fighter, parrying: bool) -> int:
    """X59."""
    return defense_bonus(fight, me, Effect.WAIVE_DEFENSE, attacker, kind_pending(fight, attacker), parrying)


@rule
def own_defense(fight: ExaltedFight, me: Fighter, attacker: Fighter, parrying: bool, also_waived: int = 0) -> int:
    """The part of Defense that no weapon or position changes. It may be below 0."""
    waived = also_waived | waived_in_defense(fight, me, attacker, parrying)
    total = base(fight, Term.PARRY, me.parry) if parrying else base(fight, Term.EVASION, me.evasion)
    total += term(fight, Term.PRONE, unless(waived, Penalty.PRONE, (-1 if parrying else -2) * me.prone))
    total += term(fight, Term.WOUNDS, unless(waived, Penalty.WOUNDS, -me.wounds))
    total += term(fight, Term.GUARD_DOWN, unless(waived, Penalty.ACTIONS, -me.defense_penalty))
    total += term(fight, Term.ONSLAUGHT, unless(waived, Penalty.ONSLAUGHT, -me.onslaught))  # X4
    if in_grapple(me):  # X28
        total += term(fight, Term.GRAPPLE, unless(waived, Penalty.GRAPPLE, -2))
    if me.group:  # X49
        total += term(fight, Term.DRILL, me.drill) + term(fight, Term.MIGHT, might_defense(me))
    if me.in_effect or me.bought_defense:
        total += term(fight, Term.MAGIC, _magic_defense(fight, me, attacker, parrying))
    return total + term(fight, Term.STUNT, max(me.stunt, me.stunted)) + term(fight, Term.WILLPOWER, me.willed_defense)


@rule(cold=True)
def _magic_defense(fight: ExaltedFight, me: Fighter, attacker: Fighter, parrying: bool) -> int:
    """X48, X54: as much as the cap allows."""
    capped = (me.parry_cap if parrying else me.evasion_cap) - max(defense_under_cap(fight, me, attacker, parrying), 0)
    return capped + defense_bonus(fight, me, Effect.UNCAPPED_DEFENSE, attacker, kind_pending(fight, attacker), parrying)


@rule
def cover_bonus(me: Fighter, attacker: Fighter) -> int:
    """X46. At close range, either fighter's cover serves both."""
    cover = max(me.cover, attacker.cover) if together(me.at, attacker.at) else me.cover
    return min(cover, Cover.HEAVY)


@rule
def cover_against(fight: ExaltedFight, me: Fighter, attacker: Fighter, arm: Weapon, kind: int) -> int:
    """X59: the same, after the attacker's Charms."""
    cover = cover_bonus(me, attacker)
    if not cover or not attacker.in_effect:
        return cover
    if (
        me.cover == Cover.FULL
        and not together(me.at, attacker.at)
        and attack_bonus(fight, attacker, Effect.THROUGH_COVER, me, arm, kind)
    ):
        return int(Cover.FULL)
    cover -= min(attack_bonus(fight, attacker, Effect.IGNORE_COVER, me, arm, kind), cover)
    return unless(attack_bonus(fight, attacker, Effect.WAIVE_ATTACK, me, arm, kind), Penalty.COVER, cover)


@rule
def _surprised(fight: ExaltedFight, me: Fighter, attacker: Fighter, parrying: bool, also_waived: int) -> bool:
    return attacker.hidden and not (also_waived | waived_in_defense(fight, me, attacker, parrying)) & Penalty.SURPRISE


@rule
def ambushed(fight: ExaltedFight, me: Fighter, attacker: Fighter, parrying: bool, also_waived: int = 0) -> bool:
    """X39."""
    return _surprised(fight, me, attacker, parrying, also_waived) and fight.round == 1 and not (me.acted or me.delaying)


@rule
def defense_by(
    fight: ExaltedFight, me: Fighter, attacker: Fighter, arm: Weapon, parrying: bool, also_waived: int = 0
) -> int:
    """By Parry or by Evasion. It may be below 0."""
    if ambushed(fight, me, attacker, parrying, also_waived):
        return base(fight, Term.AMBUSH, 0)
    total = own_defense(fight, me, attacker, parrying, also_waived)
    if me.full_defense and not tagged(arm, Tag.FLEXIBLE):  # X22, X36
        total += term(fight, Term.FULL_DEFENSE, FULL_DEFENSE_BONUS)
    total += term(fight, Term.COVER, cover_against(fight, me, attacker, arm, kind_pending(fight, attacker)))
    total += term(fight, Term.MOUNT, rides_over(me, attacker))
    return total + term(fight, Term.UNSEEN, -2 * _surprised(fight, me, attacker, parrying, also_waived))


@rule
def defense(fight: ExaltedFight, me: Fighter, attacker: Fighter, arm: Weapon, guarding: bool = False) -> int:
    return max(defense_by(fight, me, attacker, arm, parries(fight, me, attacker, guarding)), 0)


@rule
def standing_defense(fight: ExaltedFight, me: Fighter) -> int:
    """Defense against an ordinary attacker, for display."""
    total = own_defense(fight, me, me, parries(fight, me, me, False))
    return max(total + FULL_DEFENSE_BONUS * me.full_defense + min(me.cover, Cover.HEAVY), 0)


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
def margin_of(fight: ExaltedFight, threshold: int) -> int:
    """X59: the successes that a hit would have to lose, to miss."""
    return max(threshold + fight.options.hit_on_tie, 1)


@rule
def soak_of(fight: ExaltedFight, me: Fighter, attacker: Fighter) -> int:
    return max(me.soak + me.size + protection(fight, me, Effect.SOAK, attacker, Kind.WITHERING), 0)


@rule
def hardness_of(fight: ExaltedFight, me: Fighter, attacker: Fighter) -> int:
    """X8."""
    if crashed(me):
        return 0
    hardness = max(me.hardness, protection(fight, me, Effect.LEAST_HARDNESS, attacker, Kind.DECISIVE))
    return max(hardness + protection(fight, me, Effect.HARDNESS, attacker, Kind.DECISIVE), 0)


@rule
def hardness_met(fight: ExaltedFight, me: Fighter, target: Fighter, arm: Weapon, option: int) -> int:
    """X16: the target's Hardness, less what the attack ignores."""
    ignored = 2 * (option == Option.CHOPPING) + attack_bonus(
        fight, me, Effect.IGNORE_HARDNESS, target, arm, Kind.DECISIVE
    )
    return max(hardness_of(fight, target, me) - ignored, 0)


@rule
def stopped_by(fight: ExaltedFight, dice: int, hardness: int) -> bool:
    """X13."""
    return hardness > 0 and dice < hardness + fight.options.hardness_on_tie

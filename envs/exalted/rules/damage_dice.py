"""The dice of a damage roll after every modifier, and what is added to or taken from its successes."""

from sparring.envs.core.events import base, term
from sparring.envs.exalted.effects import Effect
from sparring.envs.exalted.messages import Term
from sparring.envs.exalted.rules.conditions import attack_bonus
from sparring.envs.exalted.rules.defense import protection, soak_of
from sparring.envs.exalted.rules.dice import Doubles, tricks_of
from sparring.envs.exalted.rules.field import together
from sparring.envs.exalted.state import Attack, ExaltedFight, Fighter, Kind, Option, Weapon
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY

PIERCED_SOAK = 4


@rule
def withering_dice(fight: ExaltedFight, me: Fighter, target: Fighter, arm: Weapon, option: int, threshold: int) -> int:
    """X11, X16, X17, X22, X49."""
    kind, soak, least, magic, later = Kind.WITHERING, soak_of(fight, target, me), arm.overwhelming + 0, 0, 0
    pierced = min(target.armor_soak, PIERCED_SOAK, soak) if option == Option.PIERCING else 0
    if me.in_effect:
        magic = attack_bonus(fight, me, Effect.RAW_DAMAGE, target, arm, kind, threshold)
        magic += min(attack_bonus(fight, me, Effect.IGNORE_SOAK, target, arm, kind, threshold), soak - pierced)
        least += attack_bonus(fight, me, Effect.OVERWHELMING, target, arm, kind, threshold)
        later = attack_bonus(fight, me, Effect.POST_SOAK_DAMAGE, target, arm, kind, threshold)
    fewer = protection(fight, target, Effect.LESS_DAMAGE_DICE, me, kind)
    dice = base(fight, Term.RAW, arm.damage) + term(fight, Term.THRESHOLD, threshold)
    dice += term(fight, Term.CHOPPING, 3 * (option == Option.CHOPPING))
    dice += term(fight, Term.POWERFUL, arm.close_damage * together(me.at, target.at))
    if me.group:
        dice += term(fight, Term.SIZE, me.size) + term(fight, Term.MIGHT, me.might)
    dice += term(fight, Term.SOAK, -soak) + term(fight, Term.PIERCING, pierced) + term(fight, Term.MAGIC, magic)
    dice += term(fight, Term.OVERWHELMING, max(least - dice, 0))
    return max(dice + term(fight, Term.AFTER_SOAK, later) + term(fight, Term.PROTECTION, -fewer), 0)


@rule
def decisive_dice(
    fight: ExaltedFight, me: Fighter, target: Fighter, arm: Weapon, initiative: int, threshold: int
) -> int:
    """X13."""
    more = attack_bonus(fight, me, Effect.DECISIVE_DAMAGE, target, arm, Kind.DECISIVE, threshold)
    fewer = protection(fight, target, Effect.LESS_DAMAGE_DICE, me, Kind.DECISIVE)
    return (
        base(fight, Term.INITIATIVE, initiative) + term(fight, Term.MAGIC, more) + term(fight, Term.PROTECTION, -fewer)
    )


@rule
def rounds_thrown(me: Fighter) -> int:
    """X27, X31: the rounds of control that a throw turns into dice."""
    return min(max(me.control - 1, 0), me.strength)


@rule
def thrown_dice(fight: ExaltedFight, me: Fighter, attack: Attack) -> int:
    """X31."""
    return term(fight, Term.THROW, (2 if attack.kind == Kind.WITHERING else 1) * rounds_thrown(me) * attack.throw)


@rule
def guardian_dice(fight: ExaltedFight, attack: Attack, target: Fighter) -> int:
    """X34: what a decisive attack loses in passing a guardian."""
    if attack.kind != Kind.DECISIVE or attack.guardian == NOBODY or target.index == attack.guardian:
        return 0
    return term(fight, Term.GUARDIAN, -(attack.guardian_defense // 2))


@rule
def damage_tricks(fight: ExaltedFight, me: Fighter, target: Fighter, arm: Weapon, kind: int) -> int:
    """X11, X13, X50, X56."""
    doubles = Doubles.TENS if kind == Kind.WITHERING and not me.group else Doubles.NONE
    if not me.in_effect:
        return doubles
    return tricks_of(
        max(attack_bonus(fight, me, Effect.DAMAGE_DOUBLE, target, arm, kind), doubles),
        attack_bonus(fight, me, Effect.DAMAGE_REROLL, target, arm, kind),
        attack_bonus(fight, me, Effect.DAMAGE_REROLL_FAILURES, target, arm, kind),
    )


@rule
def added_damage(fight: ExaltedFight, me: Fighter, target: Fighter, arm: Weapon, kind: int, threshold: int) -> int:
    """X59: the attacker's automatic successes, less what the target's Charms take off."""
    more = attack_bonus(fight, me, Effect.DAMAGE_SUCCESSES, target, arm, kind, threshold)
    return more - protection(fight, target, Effect.LESS_DAMAGE, me, kind)


@rule
def gambit_dice(fight: ExaltedFight, me: Fighter, target: Fighter, arm: Weapon, kind: int, threshold: int = 0) -> int:
    """X23."""
    more = attack_bonus(fight, me, Effect.GAMBIT_DICE, target, arm, kind, threshold)
    return base(fight, Term.INITIATIVE, me.initiative) + term(fight, Term.MAGIC, more)


@rule
def gambit_tricks(fight: ExaltedFight, me: Fighter, target: Fighter, arm: Weapon, kind: int) -> int:
    doubles = Doubles.TENS if fight.options.gambit_doubles else Doubles.NONE
    return max(attack_bonus(fight, me, Effect.GAMBIT_DOUBLE, target, arm, kind), doubles)

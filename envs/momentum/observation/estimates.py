"""The odds of attacks and defences. Observations and scripts share them."""

from sparring.envs.core.fight import has
from sparring.envs.jit.compiler import rule
from sparring.envs.momentum.rules.attacks import base_damage, pending_weapon, prone_flags
from sparring.envs.momentum.rules.dice import AtMost
from sparring.envs.momentum.rules.flourish import enemy_morale
from sparring.envs.momentum.rules.gear import has_sound_shield, in_hand, parries
from sparring.envs.momentum.rules.reactions import SKILL_OF, defence_flags, feint_flags, may_defend
from sparring.envs.momentum.rules.rolls import (
    RollFlag,
    challenge_odds,
    focus_flags,
    hindered_flags,
    success_chance,
)
from sparring.envs.momentum.rules.spells import spell_tn
from sparring.envs.momentum.state import Condition, Defence, Fighter, Kind, MomentumFight, Skill, Stage, Tag, Weapon

OVERKILL = 3
"""The damage that the last attack on a fighter wastes, on average."""
DEFENCE_CHOICES = tuple(defence.value for defence in Defence if defence)


@rule
def action_flags(fight: MomentumFight, fighter: Fighter) -> int:
    """The RollFlags of a fighter's next Attack, Flourish or spell."""
    return hindered_flags(fighter) | (focus_flags(fight) if fighter.focused else 0)


@rule
def weapon_odds(fight: MomentumFight, fighter: Fighter, tn: int, flags: int = 0) -> AtMost:
    """The fighter's next Attack or Flourish roll, with any further RollFlags."""
    flags |= action_flags(fight, fighter) | prone_flags(fighter)
    return challenge_odds(fighter.abilities[Skill.WEAPON], tn, flags)


@rule
def casting_odds(fight: MomentumFight, index: int, target: int, flags: int = 0) -> AtMost:
    caster = fight.fighters[index]
    tn = spell_tn(fight, index, target)
    return challenge_odds(caster.abilities[Skill.CASTING], tn, action_flags(fight, caster) | flags)


@rule
def pending_odds(fight: MomentumFight, flags: int = 0) -> AtMost:
    """The roll of the pending action. Once an attack has been rolled, its result is certain."""
    attack = fight.attack
    attacker = fight.fighters[attack.attacker]
    if attack.stage != Stage.INTERFERE:
        return 0.0, 0.0, 0.0 if attack.triumph else 1.0
    if attack.kind == Kind.SPELL:
        return casting_odds(fight, attack.attacker, attack.target, flags)
    if attack.kind == Kind.FLOURISH:
        return weapon_odds(fight, attacker, enemy_morale(fight, attack.attacker), flags)
    return weapon_odds(fight, attacker, fight.fighters[attack.target].armor_rating, flags)


@rule
def interference_odds(fight: MomentumFight, fighter: Fighter) -> AtMost:
    return challenge_odds(fighter.abilities[Skill.MANEUVER], fight.options.interfere_tn, hindered_flags(fighter))


@rule
def assistance_odds(fight: MomentumFight, fighter: Fighter, skill: int) -> AtMost:
    return challenge_odds(fighter.abilities[skill], fight.options.assist_tn, hindered_flags(fighter))


@rule
def is_equipped_for(fight: MomentumFight, index: int, defence: int, weapon: Weapon) -> bool:
    """A fighter could try this defence against a weapon, given Momentum and room to step."""
    fighter = fight.fighters[index]
    if defence == Defence.BLOCK:
        return has_sound_shield(fighter)
    if defence == Defence.DODGE:
        return not fighter.conditions & Condition.ENTANGLED
    return parries(in_hand(fight, index)) and not weapon.ranged


@rule
def defence_odds(
    fighter: Fighter, defence: int, strike: int, tags: int, flags: int = 0, helping_die: int = 0
) -> AtMost:
    flags |= defence_flags(fighter, defence, tags) | hindered_flags(fighter)
    return challenge_odds(fighter.abilities[SKILL_OF[defence]], strike, flags, helping_die)


@rule
def chance_to_avoid(fight: MomentumFight, index: int, weapon: Weapon, tags: int) -> float:
    """The chance of a fighter's best defence against an attack yet to be made. 0 if none can be paid for."""
    fighter, best = fight.fighters[index], 0.0
    if may_defend(fighter):
        flags = RollFlag.INEPT if tags & Tag.FEINT else 0
        for defence in DEFENCE_CHOICES:
            if is_equipped_for(fight, index, defence, weapon):
                best = max(best, success_chance(defence_odds(fighter, defence, weapon.strike, tags, flags)))
    return best


@rule
def mitigation_odds(fighter: Fighter, strike: int, flags: int = 0) -> AtMost:
    flags |= feint_flags(fighter) | hindered_flags(fighter)
    return challenge_odds(fighter.abilities[Skill.ARMOR], strike, flags)


@rule
def mean_over(odds: AtMost, plain: float, triumphant: float) -> float:
    """The mean of a roll that gives so much for a success, and so much for a Triumph."""
    return (odds[2] - odds[1]) * plain + (1 - odds[2]) * triumphant


@rule
def mean_damage(fight: MomentumFight, odds: AtMost, damage: int) -> float:
    """What an attack deals on average, if no reaction answers it."""
    least = fight.options.least_damage
    return mean_over(odds, max(damage, least), max(damage + fight.options.triumph_damage, least))


@rule
def pending_damage(fight: MomentumFight) -> int:
    """The Body that the pending action takes from its target, if it succeeds and nothing answers it."""
    attack = fight.attack
    attacker = fight.fighters[attack.attacker]
    if attack.kind == Kind.SPELL:
        return attacker.spells[attack.spell - 1].damage
    if attack.tags & Tag.STUN or not has(fight.standing, attack.target):
        return 0
    damage = base_damage(fight, attacker, pending_weapon(fight), fight.fighters[attack.target])
    return max(damage + fight.options.triumph_damage * attack.triumph, fight.options.least_damage)

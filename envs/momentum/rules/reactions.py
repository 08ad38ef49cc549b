"""M28 to M35: who may react to what is pending, and the six reactions."""

import numpy as np

from sparring.envs.core.events import note
from sparring.envs.core.fight import allies_of, enemies_of, only, pop
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import clear
from sparring.envs.jit.records import NOBODY, FighterSet
from sparring.envs.momentum.messages import Event
from sparring.envs.momentum.rules.attacks import await_stage, land, pending_weapon, prone_flags, riposte, roll_attack
from sparring.envs.momentum.rules.damage import afflict
from sparring.envs.momentum.rules.flourish import roll_flourish
from sparring.envs.momentum.rules.gear import has_sound_armor, in_hand
from sparring.envs.momentum.rules.grid import step_away, where, within
from sparring.envs.momentum.rules.rolls import BOTCH, SUCCESS, TRIUMPH, RollFlag, challenge
from sparring.envs.momentum.rules.spells import roll_spell
from sparring.envs.momentum.rules.tags import HINDERING
from sparring.envs.momentum.state import (
    MAX_MOMENTUM,
    Condition,
    Defence,
    Fighter,
    Kind,
    MomentumFight,
    Skill,
    Stage,
    Tag,
)

_SKILLS = {Defence.BLOCK: Skill.SHIELD, Defence.DODGE: Skill.MANEUVER, Defence.PARRY: Skill.WEAPON}
SKILL_OF = np.array([_SKILLS[defence] if defence else NOBODY for defence in Defence])
"""M31 to M33: what each defence rolls."""


@rule
def reactors(fight: MomentumFight) -> FighterSet:
    """M28: those who may yet react at this stage. They are asked in turn order, until one tries."""
    attack = fight.attack
    if attack.stage == Stage.INTERFERE:
        fighters = _near_and_ready(fight, enemies_of(fight, attack.attacker), attack.attacker, NOBODY)
    elif attack.stage == Stage.ASSIST:
        fighters = _near_and_ready(fight, allies_of(fight, attack.target), attack.target, SKILL_OF[attack.defence])
    else:
        target = fight.fighters[attack.target]
        able = may_mitigate(target, attack.tags) if attack.stage == Stage.MITIGATE else may_defend(target)
        fighters = only(attack.target) if able else 0
    return fighters & ~attack.declined


@rule
def can_pay(fighter: Fighter) -> bool:
    """M3, M19: every reaction but Mitigate costs 1 Momentum, and Bind can forbid those."""
    return fighter.momentum > 0 and not fighter.conditions & Condition.REACTIONS_BOUND


@rule
def may_defend(fighter: Fighter) -> bool:
    return fighter.defends and can_pay(fighter)


@rule
def may_mitigate(fighter: Fighter, tags: int) -> bool:
    """M22: not against Pierce."""
    return has_sound_armor(fighter) and not tags & Tag.PIERCE


@rule
def proceed(fight: MomentumFight) -> None:
    """Go on from a stage at which nobody else will react."""
    attack = fight.attack
    if attack.stage == Stage.DEFEND:
        await_stage(fight, Stage.MITIGATE)
    elif attack.stage == Stage.ASSIST:
        _roll_defence(fight, 0)
    elif attack.stage == Stage.MITIGATE:
        land(fight)
    elif attack.kind == Kind.ATTACK:
        roll_attack(fight)
    elif attack.kind == Kind.FLOURISH:
        roll_flourish(fight)
    else:
        roll_spell(fight)


@rule
def interfere(fight: MomentumFight, index: int) -> None:
    """M30: on a success, the Talent die of the enemy's roll shows 1."""
    note(fight, Event.INTERFERE, index, fight.attack.attacker)
    if challenge(fight, index, Skill.MANEUVER, fight.options.interfere_tn) >= SUCCESS:
        fight.fighters[fight.attack.attacker].conditions |= Condition.HINDERED
    proceed(fight)


@rule
def defend(fight: MomentumFight, defence: Defence) -> None:
    """M7, step 4: the target names one defence, and an ally may Assist before it is rolled."""
    fight.attack.defence = defence
    note(fight, Event.DEFEND, fight.attack.target, NOBODY, defence)
    await_stage(fight, Stage.ASSIST)


@rule
def assist(fight: MomentumFight, index: int) -> None:
    """M29: a success lends the helper's Talent die, and a Botch hinders both."""
    ally, skill = fight.attack.target, SKILL_OF[fight.attack.defence]
    note(fight, Event.ASSIST, index, ally)
    successes = challenge(fight, index, skill, fight.options.assist_tn)
    if successes == BOTCH:
        afflict(fight, index, Condition.HINDERED)
        afflict(fight, ally, Condition.HINDERED)
    _roll_defence(fight, fight.fighters[index].abilities[skill].talent if successes >= SUCCESS else 0)


@rule
def mitigate(fight: MomentumFight, index: int) -> None:
    """M34: a success soaks the Armor Rating, a Triumph soaks it all, and a Botch damages the armor."""
    fighter = fight.fighters[index]
    note(fight, Event.MITIGATE, index)
    successes = challenge(fight, index, Skill.ARMOR, pending_weapon(fight).strike, feint_flags(fighter))
    if successes == BOTCH:
        fighter.armor_damaged = True
        note(fight, Event.GEAR_DAMAGED, index, NOBODY, 2)
    land(fight, fighter.armor_rating if successes >= SUCCESS else 0, successes == TRIUMPH)


@rule
def feint_flags(fighter: Fighter) -> int:
    """M17: a Feint leaves the Talent Inept on all defences, Mitigate too."""
    return RollFlag.INEPT if fighter.conditions & Condition.FEINTED else 0


@rule
def defence_flags(fighter: Fighter, defence: int, tags: int) -> int:
    return feint_flags(fighter) | prone_flags(fighter) | (RollFlag.DISADVANTAGED if tags & HINDERING[defence] else 0)


@rule
def _near_and_ready(fight: MomentumFight, fighters: FighterSet, near: int, trained_in: int) -> FighterSet:
    ready = 0
    while fighters:
        index, fighters = pop(fighters)
        fighter = fight.fighters[index]
        if can_pay(fighter) and (trained_in == NOBODY or fighter.abilities[trained_in].training):
            ready |= only(index)
    return within(fight, ready, where(fight, near), fight.options.nearby)


@rule
def _roll_defence(fight: MomentumFight, helping_die: int) -> None:
    """M31 to M33: against the weapon's Strike."""
    attack = fight.attack
    attacker, target, defence = attack.attacker, attack.target, attack.defence
    flags = defence_flags(fight.fighters[target], defence, attack.tags)
    successes = challenge(fight, target, SKILL_OF[defence], pending_weapon(fight).strike, flags, helping_die)
    if successes >= SUCCESS:
        clear(attack)
        _avoid(fight, target, attacker, defence, successes == TRIUMPH)
        return
    if successes == BOTCH:
        _botch(fight, target, defence)
    attack.defence = Defence.NONE
    await_stage(fight, Stage.MITIGATE)


@rule
def _avoid(fight: MomentumFight, index: int, attacker: int, defence: int, triumph: bool) -> None:
    """M31 to M33: a Dodge steps aside, and each defence has its Triumph."""
    fighter = fight.fighters[index]
    note(fight, Event.AVOIDED, index)
    if defence == Defence.DODGE and step_away(fight, index, attacker):
        note(fight, Event.STEP, index, NOBODY, fighter.at.x, fighter.at.y)
    if not triumph:
        return
    if defence == Defence.BLOCK:
        note(fight, Event.STOPPED, attacker, NOBODY, fight.fighters[attacker].momentum)
        fight.fighters[attacker].momentum = 0
    elif defence == Defence.DODGE:
        fighter.momentum = min(fighter.momentum + 1, MAX_MOMENTUM)
        note(fight, Event.REGAINED, index)
    else:
        riposte(fight, index, attacker)


@rule
def _botch(fight: MomentumFight, index: int, defence: int) -> None:
    """M31 to M33: what a Botch costs the defender."""
    if defence == Defence.BLOCK:
        fight.fighters[index].shield_damaged = True
        note(fight, Event.GEAR_DAMAGED, index, NOBODY, 0)
    elif defence == Defence.DODGE:
        afflict(fight, index, Condition.PRONE)
    else:
        in_hand(fight, index).damaged = True
        note(fight, Event.GEAR_DAMAGED, index, NOBODY, 1)

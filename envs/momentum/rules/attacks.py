"""M7 and M10: the attacker's part of an Attack. `reactions` has the other side's."""

from sparring.envs.core.events import base, note, term
from sparring.envs.core.fight import enemies_of, has
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import clear
from sparring.envs.jit.records import FighterSet
from sparring.envs.momentum.messages import Event, Term
from sparring.envs.momentum.rules.damage import wound
from sparring.envs.momentum.rules.gear import in_hand, weapon_label, weapon_used
from sparring.envs.momentum.rules.grid import in_sight, is_too_close, where
from sparring.envs.momentum.rules.rolls import SUCCESS, TRIUMPH, RollFlag, challenge, focus_flags
from sparring.envs.momentum.rules.tags import follow_hit, spend_tags, stun
from sparring.envs.momentum.state import Condition, Fighter, Implement, Kind, MomentumFight, Skill, Stage, Tag, Weapon


@rule
def targets_of(fight: MomentumFight, index: int, weapon: Weapon) -> FighterSet:
    """M5: the enemies whom a weapon can strike from where the fighter stands."""
    here, enemies = where(fight, index), enemies_of(fight, index)
    return 0 if is_too_close(fight, weapon, here, enemies) else in_sight(fight, enemies, here, weapon.reach)


@rule
def announce(fight: MomentumFight, kind: Kind, attacker: int, target: int) -> None:
    """M28: an Attack, a Flourish and a spell all begin with a chance to Interfere."""
    attack = fight.attack
    attack.kind, attack.attacker, attack.target = kind, attacker, target
    await_stage(fight, Stage.INTERFERE)


@rule
def await_stage(fight: MomentumFight, stage: Stage) -> None:
    fight.attack.stage, fight.attack.declined = stage, 0


@rule
def declare_attack(fight: MomentumFight, index: int, target: int, using: Implement) -> None:
    """M7, step 1."""
    announce(fight, Kind.ATTACK, index, target)
    fight.attack.using = using
    if fight.attacks_per_turn:
        fight.turn.attacks += 1
    note(fight, Event.ATTACK, index, target, weapon_label(fight.fighters[index], using))
    spend_tags(fight, weapon_used(fight, index, using))


@rule
def riposte(fight: MomentumFight, index: int, target: int) -> None:
    """M33: a plain attack back, if in reach. It spends neither tags nor Focus, and only Mitigate answers it."""
    fighter = fight.fighters[index]
    if (
        has(targets_of(fight, index, in_hand(fight, index)), target)
        and not fighter.conditions & Condition.ACTIONS_BOUND
    ):
        announce(fight, Kind.RIPOSTE, index, target)
        note(fight, Event.RIPOSTE, index, target, weapon_label(fighter))
        _roll_to_hit(fight, prone_flags(fighter), Stage.MITIGATE)


@rule
def focus(fight: MomentumFight, index: int) -> None:
    """M10: it keeps until the next Attack, Flourish or Cast."""
    fight.fighters[index].focused = True
    note(fight, Event.FOCUS, index)


@rule
def spend_focus(fight: MomentumFight, fighter: Fighter) -> int:
    flags = focus_flags(fight) if fighter.focused else 0
    fighter.focused = False
    return flags


@rule
def prone_flags(fighter: Fighter) -> int:
    """M27: the Prone attack and defend at Disadvantage."""
    return RollFlag.DISADVANTAGED if fighter.conditions & Condition.PRONE else 0


@rule
def roll_attack(fight: MomentumFight) -> None:
    attacker = fight.fighters[fight.attack.attacker]
    _roll_to_hit(fight, spend_focus(fight, attacker) | prone_flags(attacker), Stage.DEFEND)


@rule
def pending_weapon(fight: MomentumFight) -> Weapon:
    return weapon_used(fight, fight.attack.attacker, fight.attack.using)


@rule
def weapon_damage(fight: MomentumFight, fighter: Fighter, weapon: Weapon) -> int:
    """M7, M35: Strike and Strength, and less for a damaged weapon."""
    return weapon.strike + fighter.strength - fight.options.damaged_weapon_loss * weapon.damaged


@rule
def base_damage(fight: MomentumFight, attacker: Fighter, weapon: Weapon, target: Fighter) -> int:
    """M7: the damage of a hit, before a Triumph, Mitigate and the minimum."""
    return weapon_damage(fight, attacker, weapon) - target.soak


@rule
def land(fight: MomentumFight, mitigated: int = 0, soaked_whole: bool = False) -> None:
    """M7, step 6: damage, or Stun in its place, and then the other tags."""
    attack = fight.attack
    if soaked_whole:
        note(fight, Event.SOAKED, attack.target)
    elif attack.tags & Tag.STUN:
        stun(fight, attack.target)
    else:
        wound(fight, attack.target, pending_damage(fight, mitigated))
    if attack.tags and has(fight.standing, attack.target):
        follow_hit(fight, attack.attacker, attack.target, attack.tags)
    clear(attack)


@rule
def _roll_to_hit(fight: MomentumFight, flags: int, next_stage: Stage) -> None:
    """M7, step 3: weapon against the target's Armor Rating."""
    attack = fight.attack
    successes = challenge(fight, attack.attacker, Skill.WEAPON, fight.fighters[attack.target].armor_rating, flags)
    if successes >= SUCCESS:
        attack.triumph = successes == TRIUMPH
        await_stage(fight, next_stage)
    else:
        note(fight, Event.MISS, attack.attacker)
        clear(attack)


@rule
def pending_damage(fight: MomentumFight, mitigated: int) -> int:
    attack, weapon = fight.attack, pending_weapon(fight)
    attacker, target = fight.fighters[attack.attacker], fight.fighters[attack.target]
    base(fight, Term.STRIKE, weapon.strike)
    term(fight, Term.STRENGTH, attacker.strength)
    term(fight, Term.SOAK, -target.soak)
    term(fight, Term.DAMAGED, -fight.options.damaged_weapon_loss * weapon.damaged)
    damage = base_damage(fight, attacker, weapon, target)
    damage += term(fight, Term.TRIUMPH, fight.options.triumph_damage * attack.triumph)
    damage += term(fight, Term.MITIGATED, -mitigated)
    return damage + term(fight, Term.MINIMUM, max(fight.options.least_damage - damage, 0))

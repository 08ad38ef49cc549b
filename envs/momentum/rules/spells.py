"""M8: Cast."""

from sparring.envs.core.events import base, note
from sparring.envs.core.fight import pop, side_of
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import clear
from sparring.envs.jit.records import NOBODY, FighterSet
from sparring.envs.momentum.messages import Event, Term
from sparring.envs.momentum.rules.attacks import announce, spend_focus
from sparring.envs.momentum.rules.damage import afflict, body_left, heal, wound
from sparring.envs.momentum.rules.grid import in_sight, where
from sparring.envs.momentum.rules.rolls import PLAIN_TN, SUCCESS, challenge
from sparring.envs.momentum.state import Fighter, Kind, MomentumFight, Skill, Spell


@rule
def momentum_wanted(fighter: Fighter, number: int) -> int:
    """The Cast actions that a spell still needs. Only one spell is under way at a time."""
    return fighter.spells[number].cost - (fighter.progress if fighter.casting == number + 1 else 0)


@rule
def build(fight: MomentumFight, index: int, number: int) -> None:
    """M8: each Cast action puts in 1 Momentum, and progress lasts across turns."""
    fighter = fight.fighters[index]
    fighter.progress = fighter.spells[number].cost - momentum_wanted(fighter, number) + 1
    fighter.casting = number + 1
    note(fight, Event.BUILD, index, NOBODY, number, fighter.progress, fighter.spells[number].cost)


@rule
def declare_spell(fight: MomentumFight, index: int, number: int, target: int) -> None:
    """M8: the last Cast action picks the target and pays the Spirit."""
    fighter = fight.fighters[index]
    fighter.casting = fighter.progress = 0
    fighter.spirit -= fighter.spells[number].spirit
    announce(fight, Kind.SPELL, index, target)
    fight.attack.spell = number + 1
    note(fight, Event.CAST, index, target, number, fighter.spirit)


@rule
def spell_tn(fight: MomentumFight, caster: int, target: int) -> int:
    """M8: an enemy's Abjuration, or 4 on an ally."""
    return PLAIN_TN if side_of(fight, caster) == side_of(fight, target) else fight.fighters[target].abjuration


@rule
def caught_by(fight: MomentumFight, spell: Spell, target: int) -> FighterSet:
    """All within the radius of the target, friend or foe, whom no wall shelters."""
    return in_sight(fight, fight.standing, where(fight, target), spell.radius)


@rule
def roll_spell(fight: MomentumFight) -> None:
    """M8: one casting roll decides it, and there is no defence against it."""
    index, target = fight.attack.attacker, fight.attack.target
    caster = fight.fighters[index]
    spell = caster.spells[fight.attack.spell - 1]
    clear(fight.attack)
    if challenge(fight, index, Skill.CASTING, spell_tn(fight, index, target), spend_focus(fight, caster)) < SUCCESS:
        note(fight, Event.FIZZLE, index)
        return
    caught = caught_by(fight, spell, target)
    while caught:
        subject, caught = pop(caught)
        _affect(fight, spell, subject)


@rule
def _affect(fight: MomentumFight, spell: Spell, index: int) -> None:
    if spell.healing:
        heal(fight, index, spell.healing)
    if spell.damage:
        wound(fight, index, base(fight, Term.SPELL, spell.damage))
    if body_left(fight.fighters[index]):
        afflict(fight, index, spell.condition)

"""M8, M38: Cast."""

from sparring.envs.core.events import base, note
from sparring.envs.core.fight import enemies_of, has, pop, side_of, team
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import clear
from sparring.envs.jit.records import NOBODY, FighterSet
from sparring.envs.momentum.messages import Event, Term
from sparring.envs.momentum.rules.attacks import announce, spend_focus
from sparring.envs.momentum.rules.damage import afflict, body_left, heal, wound
from sparring.envs.momentum.rules.grid import in_sight, nearest_of, put, step_away, where
from sparring.envs.momentum.rules.movement import best_square
from sparring.envs.momentum.rules.rolls import SUCCESS, challenge
from sparring.envs.momentum.rules.wards import lay_ward, protects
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
    """M8: an enemy's Abjuration, or a plain number on an ally."""
    friendly = side_of(fight, caster) == side_of(fight, target)
    return fight.options.ally_spell_tn if friendly else fight.fighters[target].abjuration


@rule
def subjects_of(fight: MomentumFight, caster: int, spell: Spell) -> FighterSet:
    """Whom a spell may be cast on, range aside."""
    return team(fight, side_of(fight, caster)) * spell.on_allies | enemies_of(fight, caster) * spell.on_enemies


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
        if spell.on_enemies:
            _harm(fight, spell, index, subject)
        else:
            _help(fight, spell, subject)
    if spell.on_enemies and has(fight.standing, index):  # M38: what a harmful spell gives goes to its caster.
        _help(fight, spell, index)
    if spell.move and has(fight.standing, index):
        _carry(fight, spell, index, target)


@rule
def _harm(fight: MomentumFight, spell: Spell, caster: int, index: int) -> None:
    fighter, pushed = fight.fighters[index], 0
    if spell.damage:
        wound(fight, index, base(fight, Term.SPELL, spell.damage))
    if not body_left(fighter):
        return
    afflict(fight, index, spell.condition)
    while pushed < spell.push and index != caster and step_away(fight, index, caster, False):
        pushed += 1
    if pushed:
        note(fight, Event.PUSHED, index, NOBODY, fighter.at.x, fighter.at.y)


@rule
def _help(fight: MomentumFight, spell: Spell, index: int) -> None:
    if spell.healing:
        heal(fight, index, spell.healing)
    if protects(spell.ward):
        lay_ward(fight, index, spell.ward)
    if spell.focus:
        fight.fighters[index].focused = True
        note(fight, Event.GRANTED_FOCUS, index)


@rule
def _carry(fight: MomentumFight, spell: Spell, caster: int, target: int) -> None:
    """M38: the caster moves by the target; or, if that is the caster, by the nearest enemy. It is not a Move."""
    here, at = where(fight, caster), fight.fighters[caster].at
    aim = nearest_of(fight, enemies_of(fight, caster), here) if target == caster else target
    if aim != NOBODY:
        put(at, best_square(fight, caster, spell.way, where(fight, aim), spell.move))
    if where(fight, caster) != here:
        note(fight, Event.CARRIED, caster, NOBODY, at.x, at.y)

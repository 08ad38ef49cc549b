"""The Challenge Roll. One draw is made from its exact odds."""

from enum import IntFlag, auto
from typing import Annotated

from sparring.envs.core.chance import roll
from sparring.envs.core.events import listening, note
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.memory import local
from sparring.envs.jit.records import NOBODY, Float64, Record
from sparring.envs.momentum.messages import Event
from sparring.envs.momentum.rules.dice import AtMost, Face, pool_odds
from sparring.envs.momentum.state import Ability, Condition, Fighter, MomentumFight

BOTCH = 0
SUCCESS = 2
TRIUMPH = 3

RATED_TN = 5


class RollFlag(IntFlag):
    """The circumstances that change a roll."""

    MAXIMIZED = auto()
    ADVANTAGED = auto()
    HINDERED = auto()
    INEPT = auto()
    DISADVANTAGED = auto()


FOCUSED = RollFlag.MAXIMIZED | RollFlag.ADVANTAGED


class Cumulative(Record):
    at_most: Annotated[list[Float64], TRIUMPH + 1]


@rule
def challenge_odds(ability: Ability, tn: int, flags: int = 0, helping_die: int = 0, added: int = 0) -> AtMost:
    """M1, M2: the exact odds of a Challenge Roll."""
    talent = ability.inept if flags & RollFlag.INEPT else ability.talent
    odds = pool_odds(talent, _talent_face(flags), ability.training, ability.modifier + added, tn, helping_die)
    return at_disadvantage(odds) if flags & RollFlag.DISADVANTAGED else odds


@rule
def at_disadvantage(odds: AtMost) -> AtMost:
    """M2: the worse of two whole rolls."""
    return odds[0] * (2 - odds[0]), odds[1] * (2 - odds[1]), odds[2] * (2 - odds[2])


@rule
def success_chance(odds: AtMost) -> float:
    return 1 - odds[SUCCESS - 1]


@rule
def triumph_chance(odds: AtMost) -> float:
    return 1 - odds[TRIUMPH - 1]


@rule
def hindered_flags(fighter: Fighter) -> int:
    """M30: being hindered affects any roll."""
    return RollFlag.HINDERED if fighter.conditions & Condition.HINDERED else 0


@rule
def focus_flags(fight: MomentumFight) -> int:
    """M10: what Focus does to the Talent die."""
    return RollFlag.MAXIMIZED if fight.focus_maximizes else RollFlag.ADVANTAGED


@kernel
def rate(ability: Ability) -> int:
    """The `rating` of an Ability."""
    return round(100 * success_chance(challenge_odds(ability, RATED_TN)))


@rule
def challenge(fight: MomentumFight, index: int, skill: int, tn: int, flags: int = 0, helping_die: int = 0) -> int:
    """M1: make a Challenge Roll, which uses up any hindrance or modifier, and return its successes."""
    fighter = fight.fighters[index]
    ability = fighter.abilities[skill]
    flags |= hindered_flags(fighter)
    fighter.conditions &= ~Condition.HINDERED
    added, fighter.roll_modifier = fighter.roll_modifier, 0
    at_most = local(Cumulative).at_most
    at_most[0], at_most[1], at_most[2] = challenge_odds(ability, tn, flags, helping_die, added)
    at_most[TRIUMPH] = 1.0
    successes = roll(fight, at_most)  # type: ignore[arg-type]
    if listening(fight):
        _note_flags(fight, index, flags, helping_die)
        talent = ability.inept if flags & RollFlag.INEPT else ability.talent
        dice = dice_label(talent, ability.training)
        note(fight, Event.ROLL, index, NOBODY, dice, ability.modifier + added, tn, successes)
    return successes


@rule
def dice_label(talent: int, training: int) -> int:
    """The number by which `messages` names these dice."""
    return (talent // 2 - 1) * 7 + training // 2


@rule
def _talent_face(flags: int) -> int:
    if flags & RollFlag.HINDERED:
        return Face.ROLLED if flags & FOCUSED else Face.LOWEST  # M30: Interfere and Focus cancel.
    if flags & RollFlag.MAXIMIZED:
        return Face.HIGHEST
    return Face.BETTER_OF_TWO if flags & RollFlag.ADVANTAGED else Face.ROLLED


@rule
def _note_flags(fight: MomentumFight, index: int, flags: int, helping_die: int) -> None:
    if flags & RollFlag.HINDERED:
        note(fight, Event.TALENT, index, NOBODY, 3 if flags & FOCUSED else 2)
    elif flags & FOCUSED:
        note(fight, Event.TALENT, index, NOBODY, 0 if flags & RollFlag.MAXIMIZED else 1)
    if flags & RollFlag.DISADVANTAGED:
        note(fight, Event.DISADVANTAGE, index)
    if helping_die:
        note(fight, Event.HELPING_DIE, index, NOBODY, helping_die)

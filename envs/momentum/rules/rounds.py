"""Initiative, turns, rounds and the end of the fight."""

from sparring.envs.core.chance import lot, pick
from sparring.envs.core.events import note
from sparring.envs.core.fight import finish, has, only, pop, team
from sparring.envs.jit.bits import count
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import clear
from sparring.envs.jit.records import NOBODY, FighterSet
from sparring.envs.momentum.messages import Event
from sparring.envs.momentum.rules.damage import suffer_poison
from sparring.envs.momentum.rules.rolls import dice_label
from sparring.envs.momentum.state import UNROLLED, Condition, Fighter, MomentumFight, Skill

UNTIL_THE_REFILL = Condition.FEINTED | Condition.SHAKEN


@rule
def begin(fight: MomentumFight) -> None:
    """Supply what a file left out. A fight that is at a decision is unchanged."""
    for index in range(fight.count):
        if fight.fighters[index].initiative == UNROLLED:
            _roll_initiative(fight, index)
    _set_order(fight)
    if fight.turn.fighter == NOBODY and not fight.over and not is_decided(fight):
        note(fight, Event.ROUND, NOBODY, NOBODY, fight.round)
        for index in range(fight.count):
            if fight.round == 1 and fight.fighters[index].surprised:
                note(fight, Event.SURPRISED, index)
        _start_turn(fight, first_in_order(fight, fight.standing))


@rule
def first_in_order(fight: MomentumFight, fighters: FighterSet, from_place: int = 0) -> int:
    for place in range(from_place, fight.count):
        if has(fighters, fight.order[place]):
            return fight.order[place]
    return NOBODY


@rule
def end_turn(fight: MomentumFight) -> None:
    """M3: Momentum that is not spent stays in hand, for reactions."""
    fighter = fight.fighters[fight.turn.fighter]
    if fighter.momentum:
        note(fight, Event.HOLD, fight.turn.fighter, NOBODY, fighter.momentum)
    following = first_in_order(fight, fight.standing, fighter.place + 1)
    if following != NOBODY:
        _start_turn(fight, following)
    elif fight.round == fight.max_rounds:
        conclude(fight, NOBODY)
    else:
        _start_round(fight)
        _start_turn(fight, first_in_order(fight, fight.standing))


@rule
def next_refill(fighter: Fighter) -> int:
    """M3, M9, M25: a Flourish and a Stun come off the refill, which gives at least 1."""
    return max(fighter.refill - fighter.owed - (fighter.conditions & Condition.SHAKEN != 0), 1)


@rule
def is_decided(fight: MomentumFight) -> bool:
    """M6: a side wins when no enemy is left in the fight."""
    return team(fight, 0) == 0 or team(fight, 1) == 0


@rule
def survivor(fight: MomentumFight) -> int:
    """The side that is left in a decided fight. One spell can leave nobody."""
    return 0 if team(fight, 0) else 1 if team(fight, 1) else NOBODY


@rule
def conclude(fight: MomentumFight, winner: int) -> None:
    clear(fight.turn)
    finish(fight, winner)
    note(fight, Event.DRAW if winner == NOBODY else Event.VICTORY, NOBODY, NOBODY, winner)


@rule
def _roll_initiative(fight: MomentumFight, index: int) -> None:
    """M4: the sum of the maneuver dice. It counts no successes, so it takes no queued roll."""
    fighter = fight.fighters[index]
    dice = fighter.abilities[Skill.MANEUVER]
    fighter.initiative = 1 + lot(fight, dice.talent)
    if dice.training:
        fighter.initiative += 2 + lot(fight, dice.training) + lot(fight, dice.training)
    note(fight, Event.INITIATIVE, index, NOBODY, fighter.initiative, dice_label(dice.talent, dice.training))


@rule
def _set_order(fight: MomentumFight) -> None:
    """M4: highest Initiative first."""
    for index in range(fight.count):
        _break_tie(fight, index)
    for index in range(fight.count):
        fighter = fight.fighters[index]
        fighter.place = 0
        for other in range(fight.count):
            rival = fight.fighters[other]
            if rival.initiative == fighter.initiative:
                fighter.place += rival.tiebreak < fighter.tiebreak
            else:
                fighter.place += rival.initiative > fighter.initiative
        fight.order[fighter.place] = index


@rule
def _break_tie(fight: MomentumFight, index: int) -> None:
    """M4: those who share this fighter's Initiative draw lots, unless they have already."""
    tied, tiebreaks = 0, 0
    for other in range(fight.count):
        if fight.fighters[other].initiative == fight.fighters[index].initiative:
            tied |= only(other)
            tiebreaks |= 1 << fight.fighters[other].tiebreak
    if count(tiebreaks) < count(tied):
        for tiebreak in range(count(tied)):
            drawn = pick(fight, tied)
            fight.fighters[drawn].tiebreak = tiebreak
            tied &= ~only(drawn)


@rule
def _start_round(fight: MomentumFight) -> None:
    """M3: every pool refills."""
    fight.round += 1
    note(fight, Event.ROUND, NOBODY, NOBODY, fight.round)
    standing = fight.standing
    while standing:
        index, standing = pop(standing)
        fighter = fight.fighters[index]
        fighter.momentum = next_refill(fighter)
        fighter.owed, fighter.flourished = 0, False
        fighter.conditions &= ~UNTIL_THE_REFILL
        if fighter.momentum < fighter.refill:
            note(fight, Event.SHORT_REFILL, index, NOBODY, fighter.momentum)


@rule
def _start_turn(fight: MomentumFight, index: int) -> None:
    clear(fight.turn)
    fight.turn.fighter = index
    note(fight, Event.TURN, index, NOBODY, fight.fighters[index].momentum)
    if fight.fighters[index].conditions & Condition.POISONED:
        suffer_poison(fight, index)

"""Initiative, turns, rounds and the end of the fight."""

from sparring.envs.core.chance import lot, pick
from sparring.envs.core.events import note
from sparring.envs.core.fight import finish, has, is_decided, only, pop
from sparring.envs.jit.bits import count
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import clear, local
from sparring.envs.jit.records import NOBODY, FighterSet
from sparring.envs.momentum.messages import Event
from sparring.envs.momentum.rules.damage import next_refill, suffer_poison
from sparring.envs.momentum.rules.grid import put, where
from sparring.envs.momentum.rules.movement import square_by_lot
from sparring.envs.momentum.rules.paths import begin_flood, find_unoccupied, keep_nearest_by_path
from sparring.envs.momentum.rules.rolls import dice_label
from sparring.envs.momentum.rules.wards import age_ward
from sparring.envs.momentum.state import UNROLLED, Area, Condition, MomentumFight, Skill

UNTIL_THE_REFILL = Condition.FEINTED | Condition.SHAKEN


@rule
def begin(fight: MomentumFight) -> None:
    """Supply what a file left out. A fight that is at a decision is unchanged."""
    for index in range(fight.count):
        if fight.fighters[index].initiative == UNROLLED:
            _roll_initiative(fight, index)
    _set_order(fight)
    if fight.turn.fighter != NOBODY:
        _read_acted_from_order(fight)
    elif not fight.over and not is_decided(fight):
        note(fight, Event.ROUND, NOBODY, NOBODY, fight.round)
        for index in range(fight.count):
            if fight.round == 1 and fight.fighters[index].surprised and not has(fight.awaited, index):
                note(fight, Event.SURPRISED, index)
        _start_next_turn(fight)


@rule
def _read_acted_from_order(fight: MomentumFight) -> None:
    """M36. Where a state says who has acted, the fighter whose turn it is is among them."""
    current = fight.fighters[fight.turn.fighter]
    if not current.acted:
        for index in range(fight.count):
            fight.fighters[index].acted = fight.fighters[index].place <= current.place


@rule
def first_in_order(fight: MomentumFight, fighters: FighterSet) -> int:
    for place in range(fight.count):
        if has(fighters, fight.order[place]):
            return fight.order[place]
    return NOBODY


@rule
def end_turn(fight: MomentumFight) -> None:
    """M3: Momentum that is not spent stays in hand, for reactions."""
    fighter = fight.fighters[fight.turn.fighter]
    if fighter.momentum:
        note(fight, Event.HOLD, fight.turn.fighter, NOBODY, fighter.momentum)
    _start_next_turn(fight)


@rule
def _start_next_turn(fight: MomentumFight) -> None:
    """M36: each has one turn a round, whatever has become of their Initiative."""
    while True:
        for place in range(fight.count):
            index = fight.order[place]
            if has(fight.standing, index) and not fight.fighters[index].acted:
                _start_turn(fight, index)
                return
        if fight.round == fight.max_rounds:
            conclude(fight, NOBODY)
            return
        _start_round(fight)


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
    awaited = fight.awaited
    while awaited:
        index, awaited = pop(awaited)
        if fight.fighters[index].arrives <= fight.round:
            _arrive(fight, index)
    for index in range(fight.count):
        fight.fighters[index].acted = False
    standing = fight.standing
    while standing:
        index, standing = pop(standing)
        fighter = fight.fighters[index]
        fighter.momentum = next_refill(fight, fighter)
        fighter.owed, fighter.flourished = 0, False
        fighter.conditions &= ~UNTIL_THE_REFILL
        if fighter.momentum < fighter.refill:
            note(fight, Event.SHORT_REFILL, index, NOBODY, fighter.momentum)
        age_ward(fight, index)


@rule(cold=True)
def _arrive(fight: MomentumFight, index: int) -> None:
    """M37: on the fighter's own square, or else the nearest that is free. With none, the fighter waits a round."""
    fighter, free, flood = fight.fighters[index], local(Area), local(Area)
    find_unoccupied(fight, index, fight.clear, free)
    begin_flood(flood, where(fight, index))
    if keep_nearest_by_path(fight, free, flood):
        put(fighter.at, square_by_lot(fight, free))
        fight.standing, fight.awaited = fight.standing | only(index), fight.awaited & ~only(index)
        note(fight, Event.ARRIVAL, index, NOBODY, fighter.at.x, fighter.at.y)
    else:
        fighter.arrives = fight.round + 1


@rule
def _start_turn(fight: MomentumFight, index: int) -> None:
    clear(fight.turn)
    fight.turn.fighter, fight.fighters[index].acted = index, True
    note(fight, Event.TURN, index, NOBODY, fight.fighters[index].momentum)
    if fight.fighters[index].conditions & Condition.POISONED:
        suffer_poison(fight, index)

"""X6, X7, X10, X38, X53, X63: the order of play."""

from sparring.envs.core.chance import pick
from sparring.envs.core.events import note
from sparring.envs.core.fight import finish, has, is_decided, only, pop, survivor
from sparring.envs.exalted.messages import Event
from sparring.envs.exalted.rules.charms import end_charms, renew_charms
from sparring.envs.exalted.rules.dice import Doubles, roll_quietly, rolled
from sparring.envs.exalted.rules.grapple import spend_control
from sparring.envs.exalted.rules.initiative import (
    BASE_INITIATIVE,
    award_crash,
    count_crash_turn,
    crashed,
    gain,
    lose,
    pay,
)
from sparring.envs.exalted.rules.poison import hazard_at, outlast_poison, suffer_hazard, suffer_poison
from sparring.envs.exalted.rules.pools import plain_pool
from sparring.envs.exalted.rules.stealth import notice
from sparring.envs.exalted.state import (
    MAX_INITIATIVE,
    MAX_SHIFTS,
    UNROLLED,
    Action,
    Duration,
    ExaltedFight,
    Fighter,
    Stage,
    charm,
    fighter,
)
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import clear
from sparring.envs.jit.records import NOBODY, FighterSet

DELAY_COST = 2


@rule
def join_battle(fight: ExaltedFight, me: Fighter, initiative: int) -> None:
    """X6: add a Join Battle roll to some Initiative."""
    dice = plain_pool(fight, me, me.join_battle)
    successes = roll_quietly(fight, dice, Doubles.TENS)
    me.initiative, me.roll_modifier = min(initiative + successes, MAX_INITIATIVE), 0
    note(fight, Event.JOIN_BATTLE, me.index, NOBODY, rolled(dice), successes, me.initiative)


@rule
def shift(fight: ExaltedFight, me: Fighter, enemy: Fighter) -> None:
    """X10. The new turn begins once the present one has ended."""
    note(fight, Event.SHIFT, me.index, enemy.index)
    gain(fight, me, max(BASE_INITIATIVE - me.initiative, 0))
    join_battle(fight, me, me.initiative)
    me.shifting_on, me.shifts = enemy.index, me.shifts + 1


@rule
def take_initiative(fight: ExaltedFight, me: Fighter, target: Fighter, lost: int, gained: int) -> None:
    """X10 to X12. Shifts are limited, since with Charms two fighters could otherwise trade them for ever."""
    avenging = crashed(me) and me.crashed_by == target.index and me.shifts < MAX_SHIFTS
    crashes = lose(fight, target, lost)
    if crashes:
        target.crashed_by = me.index
        note(fight, Event.CRASH, target.index)
    gain(fight, me, gained)
    if crashes:
        award_crash(fight, me, target)
        if avenging:
            shift(fight, me, target)


@rule
def fastest(fight: ExaltedFight, fighters: FighterSet) -> Fighter:
    """X6: the highest Initiative, ties by lot."""
    highest, ties = 0, 0
    while fighters:
        index, fighters = pop(fighters)
        initiative = fighter(fight, index).initiative
        if not ties or initiative > highest:
            highest, ties = initiative, 0
        if initiative == highest:
            ties |= only(index)
    return fighter(fight, pick(fight, ties))


@rule
def find_next_turn(fight: ExaltedFight) -> None:
    """A Shift comes first, then a delayer's chance, then the fastest who is yet to act."""
    shifting, delaying, waiting, rest = 0, 0, 0, fight.standing
    while rest:
        index, rest = pop(rest)
        each = fighter(fight, index)
        shifting |= (each.shifting_on != NOBODY) << index
        delaying |= each.delaying << index
        waiting |= (not each.acted and not each.delaying) << index
    offered = delaying & ~fight.passed if waiting else 0
    next_up = shifting or offered or waiting or delaying
    if next_up:
        fight.turn.fighter = fastest(fight, next_up).index
        fight.stage = Stage.DELAYED if offered and not shifting else Stage.TURN_START
    else:
        _end_round(fight)


@rule
def _end_round(fight: ExaltedFight) -> None:
    if fight.round >= fight.max_rounds:
        note(fight, Event.DRAW, a=fight.round)
        finish(fight, NOBODY)
        return
    fight.round += 1
    note(fight, Event.ROUND, a=fight.round)
    rest = fight.standing
    while rest:
        index, rest = pop(rest)
        each = fighter(fight, index)
        each.acted, each.shifts = False, 0
        each.crash_immunity = max(each.crash_immunity - 1, 0)
        if each.mote_pool or each.charm_count:
            renew_charms(fight, each)
    if fight.awaited:
        _admit_arrivals(fight)


@rule(cold=True)
def _admit_arrivals(fight: ExaltedFight) -> None:
    """X63."""
    awaited = fight.awaited + 0
    while awaited:
        index, awaited = pop(awaited)
        me = fighter(fight, index)
        if me.arrives <= fight.round:
            fight.standing, fight.awaited = fight.standing | only(index), fight.awaited & ~only(index)
            note(fight, Event.ARRIVAL, index, NOBODY, me.at.x, me.at.y)
            if me.initiative == UNROLLED:
                join_battle(fight, me, BASE_INITIATIVE)


@rule
def start_of_turn(fight: ExaltedFight, me: Fighter, rolling: bool) -> None:
    """X4: whatever lasts until your next turn ends now."""
    me.onslaught, me.onslaught_kept = me.onslaught * me.onslaught_kept, False
    me.defense_penalty = me.evading = 0
    me.guarding = me.rushing = NOBODY
    me.full_defense = False
    end_charms(me, Duration.TURN)
    count_crash_turn(fight, me)
    notice(fight, me, rolling)


@rule
def use_up_turn(fight: ExaltedFight, me: Fighter, rolling: bool = True) -> None:
    """Start the round's one turn. X38: a delayer has had its start already."""
    if not me.delaying:
        start_of_turn(fight, me, rolling)
        if me.poison.duration:
            suffer_poison(fight, me)
    me.acted, me.delaying = True, False


@rule
def on_tick_of(fight: ExaltedFight, me: Fighter) -> FighterSet:
    """X14."""
    found, rest = 0, fight.standing & ~only(me.index)
    while rest:
        index, rest = pop(rest)
        found |= (fighter(fight, index).initiative == me.initiative) << index
    return found


@rule
def open_turn(fight: ExaltedFight, rolling: bool) -> bool:
    """False if the turn is lost."""
    turn, me = fight.turn, fighter(fight, fight.turn.fighter)
    note(fight, Event.TURN, me.index, a=me.initiative)
    turn.same_tick = on_tick_of(fight, me)
    fight.stage = Stage.TURN
    if me.shifting_on != NOBODY:
        turn.only_target, me.shifting_on = me.shifting_on, NOBODY
        start_of_turn(fight, me, rolling)
    else:
        turn.resumed = me.delaying
        use_up_turn(fight, me, rolling)
    turn.grapple_owed = me.control > 0
    if not me.restrained:
        return True
    note(fight, Event.TURN_LOST, me.index)  # X30
    me.restrained = False
    spend_control(fight, fighter(fight, me.held_by), 0)
    return False


@rule
def action_left(fight: ExaltedFight) -> bool:
    """X7."""
    return fight.turn.actions_used <= fight.turn.flurry


@rule
def use_action(fight: ExaltedFight, action: Action) -> None:
    turn = fight.turn
    if turn.actions_used == 0:
        turn.first_action = action
    turn.actions_used += 1


@rule
def end_of_turn(fight: ExaltedFight, me: Fighter, aimed: bool) -> None:
    """An unused Aim lapses (X15), an unearned gift is lost (X26), and a hazard does its harm (X60)."""
    if not aimed:
        me.aiming_at, me.aims = NOBODY, 0
    for number in range(me.usable_charms):
        charm(me, number).used = False
    end_charms(me, Duration.INSTANT)
    gift, me.gift, me.gift_target = me.gift, 0, NOBODY
    if gift and has(fight.standing, me.index):
        note(fight, Event.GIFT_LOST, me.index)
        pay(fight, me, gift)
    me.stunted = 0
    if me.shifting_on == NOBODY and has(fight.standing, me.index) and not is_decided(fight):
        if hazard_at(fight, me.at.x, me.at.y):
            suffer_hazard(fight, me)
        me.turn_penalty, me.penalty_kept = me.turn_penalty * me.penalty_kept, False
        outlast_poison(fight, me)


@rule
def end_turn(fight: ExaltedFight) -> None:
    end_of_turn(fight, fighter(fight, fight.turn.fighter), fight.turn.aimed)
    _close(fight, 0)


@rule
def delay(fight: ExaltedFight, me: Fighter) -> None:
    """X38."""
    note(fight, Event.DELAY, me.index)
    pay(fight, me, DELAY_COST)
    me.acted, me.delaying = False, True
    keep_delaying(fight, me)


@rule
def keep_delaying(fight: ExaltedFight, me: Fighter) -> None:
    _close(fight, fight.passed | only(me.index))


@rule
def _close(fight: ExaltedFight, passed: FighterSet) -> None:
    clear(fight.turn)
    fight.passed, fight.stage = passed, Stage.BETWEEN_TURNS


@rule
def declare_victory(fight: ExaltedFight, side: int) -> None:
    note(fight, Event.DRAW if side == NOBODY else Event.VICTORY, a=fight.round if side == NOBODY else side)
    finish(fight, side)


@rule
def check_victory(fight: ExaltedFight) -> None:
    """X53, X63."""
    if not fight.over and is_decided(fight):
        declare_victory(fight, survivor(fight))

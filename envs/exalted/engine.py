"""The engine's loop: play a move, then run on to the next real decision."""

from sparring.envs.core.action_mask import SEVERAL, ask, forced_move, just
from sparring.envs.core.events import listening, note
from sparring.envs.core.fight import ASK, MOVE_STRIDE, SETTLE, DecisionKind, has, only
from sparring.envs.exalted.effects import Trigger
from sparring.envs.exalted.masks.decisions import ask_decision
from sparring.envs.exalted.messages import Event
from sparring.envs.exalted.rules.apply_move import apply_move, decline, note_declined
from sparring.envs.exalted.rules.attacks import reactor, resolve
from sparring.envs.exalted.rules.charms import may_spend
from sparring.envs.exalted.rules.declaring import (
    being_declared,
    commit_if_no_choice,
    may_be_clashed,
    next_defender,
    open_defense,
)
from sparring.envs.exalted.rules.derived import work_out
from sparring.envs.exalted.rules.initiative import BASE_INITIATIVE
from sparring.envs.exalted.rules.triggers import end_chain
from sparring.envs.exalted.rules.turns import check_victory, end_turn, find_next_turn, join_battle, open_turn
from sparring.envs.exalted.state import UNROLLED, ExaltedFight, Stage, fighter
from sparring.envs.exalted.verbs import Verb
from sparring.envs.jit.compiler import kernel, lightly_optimized, rule
from sparring.envs.jit.records import NOBODY


@lightly_optimized
@kernel
def play(fight: ExaltedFight, move: int) -> None:
    if move <= SETTLE:
        _settle(fight)
        if move == ASK:
            _ask_as_it_stands(fight)
            return
    elif listening(fight) and move // MOVE_STRIDE == Verb.DECLINE:  # Told here, since one that is forced is no news.
        note_declined(fight)
    while not fight.over:
        if move != SETTLE:
            apply_move(fight, move)
        while not fight.over and _run_stage(fight):
            pass
        if fight.over:
            break
        ask_decision(fight)
        move = forced_move(fight)
        if move == SEVERAL:
            break


@rule
def _settle(fight: ExaltedFight) -> None:
    """Work out what a file does not say, and roll Join Battle for those who have no Initiative."""
    for index in range(fight.count):
        me = fighter(fight, index)
        work_out(me)
        if me.initiative == UNROLLED and not has(fight.awaited, index):
            join_battle(fight, me, BASE_INITIATIVE)
    if fight.stage == Stage.WEAPON and not fight.over:
        commit_if_no_choice(fight, being_declared(fight))
    if fight.stage == Stage.BETWEEN_TURNS and not fight.over:
        note(fight, Event.ROUND, a=fight.round)


@rule(cold=True)
def _ask_as_it_stands(fight: ExaltedFight) -> None:
    lost = fight.stage == Stage.TURN_START and not open_turn(fight, False)
    if fight.stage == Stage.COUNTER:
        _await_counterattacks(fight)
    if fight.stage == Stage.CLASH and not _could_clash(fight):
        open_defense(fight)
    stage, idler = fight.stage, _idler(fight)
    if stage == Stage.DEFEND and next_defender(fight) == NOBODY:
        idler = fight.attack.target
    elif (stage == Stage.TURN or stage == Stage.FOLLOW_UP) and (lost or _turn_is_cut_short(fight)):
        idler = fight.turn.fighter
    if idler == NOBODY:
        ask_decision(fight)
    elif stage == Stage.TURN:
        ask(fight, idler, DecisionKind.TURN, just(Verb.END_TURN))
    else:
        defending = stage == Stage.DEFEND or stage == Stage.LATE
        ask(fight, idler, DecisionKind.REACTION if defending else DecisionKind.CHOICE, just(Verb.DECLINE))


@rule
def _could_clash(fight: ExaltedFight) -> bool:
    if not may_be_clashed(fight, fight.attack):
        return False
    ask_decision(fight)
    return forced_move(fight) == SEVERAL


@rule
def _run_stage(fight: ExaltedFight) -> bool:
    """Take one step that needs no decision. False when someone may have a choice."""
    if fight.stage <= Stage.COUNTER:
        return _run_between_attacks(fight)
    if fight.stage == Stage.DEFEND and next_defender(fight) == NOBODY:
        resolve(fight)
        return True
    idler = _idler(fight)
    if idler != NOBODY:
        decline(fight, fighter(fight, idler))
    return idler != NOBODY


@rule
def _idler(fight: ExaltedFight) -> int:
    """Whose step of an attack this is, if they can do nothing in it. Or else NOBODY."""
    stage, attack = fight.stage, being_declared(fight)
    if stage == Stage.BOOST:
        asked, idle = attack.attacker, not may_spend(fighter(fight, attack.attacker))
    elif stage == Stage.CLASH:
        asked, idle = attack.target, not may_be_clashed(fight, attack)
    elif stage == Stage.DEFEND:
        asked = next_defender(fight)
        idle = (
            asked != NOBODY and not may_spend(fighter(fight, asked)) and fighter(fight, asked).holding == NOBODY
        )  # X62
    elif stage == Stage.LATE:
        asked = fight.attack.victim
        idle = not fighter(fight, asked).reacts & Trigger.BEING_HIT
    else:
        asked, idle = attack.attacker, stage == Stage.AFTER and reactor(fight) == NOBODY
    return asked if idle else NOBODY


@rule
def _run_between_attacks(fight: ExaltedFight) -> bool:
    check_victory(fight)
    stage, turn = fight.stage, fight.turn
    if fight.over:
        return False
    if stage == Stage.BETWEEN_TURNS:
        find_next_turn(fight)
    elif stage == Stage.TURN_START:
        if not open_turn(fight, True):
            end_turn(fight)
    elif stage == Stage.COUNTER:
        return not _await_counterattacks(fight)
    elif stage == Stage.FOLLOW_UP and _turn_is_cut_short(fight):
        decline(fight, fighter(fight, turn.fighter))
    elif stage == Stage.TURN and _turn_is_cut_short(fight):
        end_turn(fight)
    else:
        return False
    return True


@rule
def _await_counterattacks(fight: ExaltedFight) -> bool:
    """False if there are none, and the turn goes on."""
    turn = fight.turn
    turn.counters &= fight.standing if has(fight.standing, turn.fighter) else 0
    if turn.counters:
        return True
    fight.stage = Stage.FOLLOW_UP if turn.blows or turn.extra_attacks else Stage.TURN
    if fight.grants_attacks and fight.stage == Stage.TURN:
        end_chain(fight)
    return False


@rule
def _turn_is_cut_short(fight: ExaltedFight) -> bool:
    """By leaving the fight, or by a Shift (X10)."""
    me = fighter(fight, fight.turn.fighter)
    return not fight.standing & only(me.index) or me.shifting_on != NOBODY

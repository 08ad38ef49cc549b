"""Carries out a legal move."""

from sparring.envs.core.action_mask import among
from sparring.envs.core.events import note
from sparring.envs.core.fight import FREE_MOVE, MOVE_STRIDE, end_of_free_move, only
from sparring.envs.exalted.messages import Event
from sparring.envs.exalted.rules.actions import (
    aim,
    defend_other,
    draw,
    flurry,
    full_defense,
    grapple_action,
    task_here,
    use_charm_on_turn,
    work,
)
from sparring.envs.exalted.rules.attacks import knock, strike_past_guardian
from sparring.envs.exalted.rules.charms import activate, buy_defense, buy_dice, spend_willpower
from sparring.envs.exalted.rules.declaring import being_declared, commit, declare, excellency_step, open_defense
from sparring.envs.exalted.rules.grapple import let_go
from sparring.envs.exalted.rules.movement import (
    LANDMARK_MOVES,
    disengage,
    move_by_fighter,
    move_by_landmark,
    move_to_zone,
    rise,
    rush,
    take_cover,
    withdraw,
)
from sparring.envs.exalted.rules.stealth import hide
from sparring.envs.exalted.rules.turns import delay, end_turn, keep_delaying, use_action, use_up_turn
from sparring.envs.exalted.state import Action, ExaltedFight, Fighter, Stage, fighter
from sparring.envs.exalted.verbs import ATTACKS, CHARMS, GRAPPLE_ACTIONS, MOVES, Verb
from sparring.envs.jit.compiler import CHECKED, rule
from sparring.envs.jit.records import NOBODY


@rule
def apply_move(fight: ExaltedFight, move: int) -> None:
    stage, me = fight.stage, fighter(fight, fight.decider)
    verb, target = move // MOVE_STRIDE, move % MOVE_STRIDE
    if move >= FREE_MOVE:
        x, y = end_of_free_move(move)
        move_to_zone(fight, me, x, y)
    elif stage == Stage.TURN:
        _play_turn(fight, me, verb, target)
    elif verb == Verb.DECLINE:
        decline(fight, me)
    elif stage == Stage.DELAYED:
        fight.stage = Stage.TURN_START
    elif stage == Stage.DRAW:
        draw(fight, me, verb - Verb.WEAPON_1)
    elif stage == Stage.WEAPON:
        commit(fight, being_declared(fight), verb - Verb.WEAPON_1)
    elif stage == Stage.BENEFIT:
        fight.attack.ally, fight.stage = target, Stage.BOOST
    elif stage == Stage.CLASH:
        use_up_turn(fight, me)
        declare(fight, fight.clash, me, verb, fight.attack.attacker)
    elif stage == Stage.COUNTER:
        note(fight, Event.COUNTERATTACK, me.index, target)
        fight.turn.counters &= ~only(me.index)
        fight.attack.counter = True
        declare(fight, fight.attack, me, verb, target)
    elif stage == Stage.GUARD:
        strike_past_guardian(fight, fighter(fight, target))
    elif stage == Stage.KNOCK:
        knock(fight, verb == Verb.KNOCK_PRONE)
    else:
        _spend(fight, me, verb)


@rule
def decline(fight: ExaltedFight, me: Fighter) -> None:
    stage = fight.stage
    if stage == Stage.BOOST:
        # The clasher declares last.
        fight.stage = Stage.CLASH if fight.clash.attacker == NOBODY else Stage.DEFEND
    elif stage == Stage.CLASH:
        open_defense(fight)
    elif stage == Stage.DEFEND:
        fight.attack.defended |= only(me.index)
    elif stage == Stage.COUNTER:
        fight.turn.counters &= ~only(me.index)
    else:
        keep_delaying(fight, me)


@rule
def _spend(fight: ExaltedFight, me: Fighter, verb: int) -> None:
    defending = fight.stage == Stage.DEFEND
    if among(CHARMS, verb):
        activate(fight, me, verb - Verb.CHARM_1)
    elif verb == Verb.WILLPOWER:
        spend_willpower(fight, me, defending)
    elif CHECKED and verb != Verb.EXCELLENCY_HALF and verb != Verb.EXCELLENCY_FULL:
        raise NotImplementedError("this verb has no handler")
    elif defending:
        buy_defense(fight, me, excellency_step(fight, me, verb == Verb.EXCELLENCY_FULL))
    else:
        buy_dice(fight, me, excellency_step(fight, me, verb == Verb.EXCELLENCY_FULL))


@rule
def _play_turn(fight: ExaltedFight, me: Fighter, verb: int, target: int) -> None:
    if verb == Verb.END_TURN:
        if fight.turn.actions_used == 0:
            note(fight, Event.IDLE, me.index)
        end_turn(fight)
    elif among(ATTACKS, verb):
        use_action(fight, Action.ATTACK)
        declare(fight, fight.attack, me, verb, target)
    elif among(MOVES, verb):
        play_move(fight, me, verb, target)
    elif among(GRAPPLE_ACTIONS, verb):
        grapple_action(fight, me, verb)
    elif among(CHARMS, verb):
        use_charm_on_turn(fight, me, verb - Verb.CHARM_1)
    elif verb == Verb.RELEASE:  # X32
        let_go(fight, me)
    elif verb == Verb.FLURRY:
        flurry(fight, me)
    elif verb == Verb.DELAY:
        delay(fight, me)
    else:
        use_action(fight, _take_action(fight, me, verb, target))


@rule
def play_move(fight: ExaltedFight, me: Fighter, verb: int, target: int) -> None:
    if verb == Verb.MOVE_TOWARD or verb == Verb.MOVE_AWAY:
        move_by_fighter(fight, me, fighter(fight, target), verb == Verb.MOVE_AWAY)
    else:
        for landmark, toward, away in LANDMARK_MOVES:
            leaving = verb == away
            if leaving or verb == toward:
                move_by_landmark(fight, me, landmark, leaving)


@rule
def _take_action(fight: ExaltedFight, me: Fighter, verb: int, target: int) -> Action:
    """Carry out a combat action other than an attack, and say of what kind it was."""
    if verb == Verb.FULL_DEFENSE:
        full_defense(fight, me)
        return Action.FULL_DEFENSE
    if verb == Verb.DEFEND_OTHER:
        defend_other(fight, me, target)
        return Action.DEFEND_OTHER
    if verb == Verb.DRAW:
        fight.stage = Stage.DRAW
        return Action.DRAW
    if verb == Verb.TASK:
        work(fight, me)
        return task_here(fight, me)
    if verb == Verb.RUSH:
        rush(fight, me, fighter(fight, target))
        return Action.RUSH
    if verb == Verb.DISENGAGE:
        disengage(fight, me)
        return Action.DISENGAGE
    if verb == Verb.RISE:
        rise(fight, me)
        return Action.RISE
    if verb == Verb.WITHDRAW:
        withdraw(fight, me)
        return Action.WITHDRAW
    if verb == Verb.TAKE_COVER:
        take_cover(fight, me)
        return Action.TAKE_COVER
    if verb == Verb.AIM:
        aim(fight, me, target)
    elif verb == Verb.HIDE:
        hide(fight, me)
    elif CHECKED:
        raise NotImplementedError("this verb has no handler")
    return Action.WHOLE

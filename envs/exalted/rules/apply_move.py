"""Carries out a legal move."""

from sparring.envs.core.action_mask import among, any_open, is_open
from sparring.envs.core.events import note
from sparring.envs.core.fight import FREE_MOVE, MOVE_STRIDE, NAMED_AMOUNT, amount_and_verb, end_of_free_move, only
from sparring.envs.exalted.effects import Part, effects_in
from sparring.envs.exalted.messages import Event
from sparring.envs.exalted.rules.actions import (
    aim,
    defend_other,
    draw,
    flurry,
    full_defense,
    grapple_action,
)
from sparring.envs.exalted.rules.activation import steps_for, use_charm
from sparring.envs.exalted.rules.attacks import end_attack, knock, land_hit, strike_past_guardian, try_next
from sparring.envs.exalted.rules.charms import buy_defense, buy_dice, spend_willpower, stunt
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
from sparring.envs.exalted.rules.sharing import end_sharing, shape_attack
from sparring.envs.exalted.rules.stealth import hide
from sparring.envs.exalted.rules.tasks import task_here, work
from sparring.envs.exalted.rules.turns import delay, end_turn, keep_delaying, use_action, use_up_turn
from sparring.envs.exalted.state import Action, ExaltedFight, Fighter, Stage, fighter
from sparring.envs.exalted.verbs import (
    ATTACKS,
    CHARM_OF,
    CHARMS,
    EXCELLENCIES,
    GRAPPLE_ACTIONS,
    MOVES,
    STUNT,
    Verb,
)
from sparring.envs.jit.compiler import CHECKED, rule
from sparring.envs.jit.records import NOBODY

_SHAPES = effects_in(Part.SHAPE)


@rule
def apply_move(fight: ExaltedFight, move: int) -> None:
    stage, me = fight.stage, fighter(fight, fight.decider)
    verb, target = move // MOVE_STRIDE, move % MOVE_STRIDE
    if move >= FREE_MOVE:
        _play_free_move(fight, me, move)
    elif among(CHARMS, verb):
        use_charm(fight, me, CHARM_OF[verb], steps_for(fight, me, verb))
    elif verb == Verb.RELEASE:
        _release(fight, me)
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
    elif stage == Stage.FOLLOW_UP:
        fight.attack.granted = fight.turn.blows == 0
        fight.turn.extra_attacks -= fight.attack.granted
        declare(fight, fight.attack, me, verb, target)
    elif stage == Stage.GUARD:
        strike_past_guardian(fight, fighter(fight, target))
    elif stage == Stage.KNOCK:
        knock(fight, verb == Verb.KNOCK_PRONE)
    else:
        _spend(fight, me, verb)


@rule(cold=True)
def _play_free_move(fight: ExaltedFight, me: Fighter, move: int) -> None:
    """X40, X55: a zone or an amount that a person has named."""
    amount, verb = amount_and_verb(move)
    if move < NAMED_AMOUNT:
        x, y = end_of_free_move(move)
        move_to_zone(fight, me, x, y)
    elif verb == STUNT:
        stunt(fight, me, amount)
    elif verb == Verb.EXCELLENCY_FULL:
        _buy(fight, me, amount)
    else:
        use_charm(fight, me, CHARM_OF[verb], amount)


@rule
def _release(fight: ExaltedFight, me: Fighter) -> None:
    """X32, X62. It gives up a Savage that is yet to be rolled."""
    let_go(fight, me)
    if fight.attack.savage and fight.stage == Stage.BOOST:
        end_attack(fight)


@rule(cold=True)
def note_declined(fight: ExaltedFight) -> None:
    bought, charms = any_open(fight, EXCELLENCIES) + 2 * is_open(fight, Verb.WILLPOWER), 0
    for number in range(fighter(fight, fight.decider).usable_charms):
        charms += is_open(fight, Verb.CHARM_1 + number)
    note(fight, Event.DECLINED, fight.decider, NOBODY, fight.stage, bought, charms)


@rule
def decline(fight: ExaltedFight, me: Fighter) -> None:
    stage = fight.stage
    if stage == Stage.BOOST:
        if me.in_effect & _SHAPES or fight.turn.sharing:
            shape_attack(fight, me)
        # The clasher declares last.
        fight.stage = Stage.CLASH if fight.clash.attacker == NOBODY else Stage.DEFEND
    elif stage == Stage.CLASH:
        open_defense(fight)
    elif stage == Stage.DEFEND:
        fight.attack.defended |= only(me.index)
    elif stage == Stage.COUNTER:
        fight.turn.counters &= ~only(me.index)
    elif stage == Stage.LATE:
        land_hit(fight)
    elif stage == Stage.AFTER:
        try_next(fight)
    elif stage == Stage.FOLLOW_UP:
        _forgo_attack(fight)
    else:
        keep_delaying(fight, me)


@rule
def _forgo_attack(fight: ExaltedFight) -> None:
    if fight.turn.blows:
        end_sharing(fight)
    else:
        fight.turn.extra_attacks -= 1
    fight.stage = Stage.COUNTER


@rule
def _spend(fight: ExaltedFight, me: Fighter, verb: int) -> None:
    if verb == Verb.WILLPOWER:
        spend_willpower(fight, me, fight.stage == Stage.DEFEND)
    elif CHECKED and not among(EXCELLENCIES, verb):
        raise NotImplementedError("this verb has no handler")
    else:
        _buy(fight, me, excellency_step(fight, me, verb == Verb.EXCELLENCY_FULL))


@rule
def _buy(fight: ExaltedFight, me: Fighter, amount: int) -> None:
    if fight.stage == Stage.DEFEND:
        buy_defense(fight, me, amount)
    else:
        buy_dice(fight, me, amount)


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
        action = task_here(fight, me)
        work(fight, me)
        return action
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

"""X7: what a fighter may do on their turn."""

from sparring.envs.core.action_mask import any_open, ask, forbid, is_open, just, narrow
from sparring.envs.core.events import listening
from sparring.envs.core.fight import DecisionKind, allies_of, enemies_of, only, pop
from sparring.envs.core.vocabulary import verb_set
from sparring.envs.exalted.masks.attack_mask import (
    limit_attacks,
    limit_by_simple_charm,
    limit_kinds_of_attack,
    limit_targets,
)
from sparring.envs.exalted.masks.charm_mask import limit_charms
from sparring.envs.exalted.masks.flurry_mask import limit_flurry
from sparring.envs.exalted.messages import Why
from sparring.envs.exalted.rules.actions import FULL_DEFENSE_COST, RESTRAIN_COST
from sparring.envs.exalted.rules.field import can_step, within
from sparring.envs.exalted.rules.grapple import in_grapple
from sparring.envs.exalted.rules.initiative import can_pay, crashed
from sparring.envs.exalted.rules.movement import LANDMARK_MOVES, cover_here, landmarks
from sparring.envs.exalted.rules.stealth import hidden_among
from sparring.envs.exalted.rules.tasks import task_here
from sparring.envs.exalted.rules.turns import DELAY_COST, action_left
from sparring.envs.exalted.rules.weapons import could_aim_at, drawable
from sparring.envs.exalted.state import NO_PARRY, Action, Band, Cover, ExaltedFight, Fighter, fighter
from sparring.envs.exalted.verbs import (
    ATTACKS,
    COMBAT_ACTIONS,
    FREE_HANDED_ACTIONS,
    GRAPPLE_ACTIONS,
    GRAPPLER_VERBS,
    MOVEMENTS,
    MOVES,
    ON_TURN,
    OPENERS,
    OTHER_ACTIONS,
    TRAVELS,
    Verb,
)
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY, FighterSet

AT_ENEMIES = verb_set(ATTACKS, Verb.AIM)
FROM_ENEMIES = verb_set(Verb.WITHDRAW, Verb.HIDE)
BY_FIGHTERS = verb_set(Verb.MOVE_TOWARD, Verb.MOVE_AWAY)
NEEDING_AN_ACTION = verb_set(FREE_HANDED_ACTIONS, OPENERS)
BEFORE_MOVING = verb_set(Verb.AIM, Verb.DELAY)


@rule
def ask_turn(fight: ExaltedFight, me: Fighter) -> None:
    ask(fight, me.index, DecisionKind.TURN, ON_TURN)
    enemies = enemies_of(fight, me.index)
    close = within(fight, me, enemies, Band.CLOSE)
    limit_by_circumstance(fight, me, enemies, close)
    if any_open(fight, MOVES):
        _limit_moves(fight, me, enemies)
    limit_charms(fight, me)
    if not any_open(fight, COMBAT_ACTIONS):
        return
    if fight.turn.flurry:
        limit_flurry(fight, me)
    limit_kinds_of_attack(fight, me)
    if fight.turn.charm_attack:
        limit_by_simple_charm(fight, me)
    if not enemies:  # X63
        forbid(fight, FROM_ENEMIES, Why.NO_ENEMY)
    seen = limit_targets(fight, me, AT_ENEMIES)
    _limit_rush(fight, me, enemies & ~seen)
    limit_attacks(fight, me, seen)
    _limit_other_actions(fight, me, seen, close)


@rule
def limit_by_circumstance(fight: ExaltedFight, me: Fighter, enemies: FighterSet, close: FighterSet) -> None:
    """What stops a verb whatever it is aimed at."""
    _limit_by_what_is_spent(fight)
    _limit_by_grapple(fight, me)
    _limit_movement(fight, me, enemies, close)


@rule
def _limit_by_what_is_spent(fight: ExaltedFight) -> None:
    turn = fight.turn
    if not action_left(fight):
        forbid(fight, NEEDING_AN_ACTION, Why.ACTION_SPENT)
    if turn.moved:
        forbid(fight, MOVEMENTS, Why.MOVEMENT_SPENT)
        forbid(fight, BEFORE_MOVING, Why.TURN_BEGUN)
    if turn.charm_attack:
        forbid(fight, OTHER_ACTIONS, Why.CHARM_ATTACK)
        forbid(fight, OPENERS, Why.CHARM_ATTACK)
    if turn.resumed or turn.only_target != NOBODY:
        forbid(fight, just(Verb.DELAY), Why.DELAYED_ONCE)


@rule
def _limit_by_grapple(fight: ExaltedFight, me: Fighter) -> None:
    """X28, X30."""
    if me.holding == NOBODY:
        forbid(fight, GRAPPLER_VERBS, Why.NOT_GRAPPLING)
    else:
        forbid(fight, FREE_HANDED_ACTIONS, Why.IN_GRAPPLE)
        if fight.turn.grapple_owed:
            forbid(fight, just(Verb.END_TURN), Why.GRAPPLE_OWED)
        else:
            forbid(fight, GRAPPLE_ACTIONS, Why.ACTION_SPENT)
        if me.control < RESTRAIN_COST:
            forbid(fight, just(Verb.RESTRAIN), Why.TOO_LITTLE_CONTROL)
    if in_grapple(me):
        forbid(fight, just(Verb.FLURRY), Why.IN_GRAPPLE)
        if not fight.turn.dragging:
            forbid(fight, TRAVELS, Why.IN_GRAPPLE)
            forbid(fight, MOVEMENTS, Why.IN_GRAPPLE)


@rule
def _limit_movement(fight: ExaltedFight, me: Fighter, enemies: FighterSet, close: FighterSet) -> None:
    """X40, X43-X45."""
    if me.prone:
        forbid(fight, TRAVELS, Why.PRONE)
    else:
        forbid(fight, just(Verb.RISE), Why.NOT_PRONE)
    if close & ~(only(me.holding) if fight.turn.dragging else 0):
        forbid(fight, MOVES, Why.ENGAGED)
    if not close:
        forbid(fight, just(Verb.DISENGAGE), Why.NOT_ENGAGED)
    if not can_step(fight, me.at, me.at, True):
        forbid(fight, TRAVELS, Why.NO_STEP)
    if is_open(fight, Verb.WITHDRAW) and (close or within(fight, me, enemies, Band.SHORT)):
        forbid(fight, just(Verb.WITHDRAW), Why.TOO_NEAR)


@rule
def _limit_moves(fight: ExaltedFight, me: Fighter, enemies: FighterSet) -> None:
    toward, away, others = 0, 0, fight.standing & ~only(me.index)
    while others:
        index, others = pop(others)
        toward |= can_step(fight, me.at, fighter(fight, index).at, False) << index
        away |= can_step(fight, me.at, fighter(fight, index).at, True) << index
    hidden = hidden_among(fight, enemies)
    if hidden:
        narrow(fight, BY_FIGHTERS, fight.standing & ~hidden, Why.HIDDEN)
    narrow(fight, just(Verb.MOVE_TOWARD), toward, Why.NO_STEP)
    narrow(fight, just(Verb.MOVE_AWAY), away, Why.NO_STEP)
    for landmark, verb_toward, verb_away in LANDMARK_MOVES:
        if not landmarks(fight, me, landmark, False):
            forbid(fight, just(verb_toward), Why.NO_STEP)
        if not landmarks(fight, me, landmark, True):
            forbid(fight, just(verb_away), Why.NO_STEP)


@rule
def _limit_rush(fight: ExaltedFight, me: Fighter, hidden: FighterSet) -> None:
    """X41, X62: anyone within short range."""
    others = fight.standing & ~only(me.index)
    if listening(fight):  # Only so that a refusal is told rightly.
        narrow(fight, just(Verb.RUSH), others, Why.NOT_ANOTHER)
        narrow(fight, just(Verb.RUSH), others & ~hidden, Why.HIDDEN)
    narrow(fight, just(Verb.RUSH), within(fight, me, others & ~hidden, Band.SHORT), Why.TOO_FAR)


@rule
def _limit_other_actions(fight: ExaltedFight, me: Fighter, seen: FighterSet, close: FighterSet) -> None:
    if crashed(me):  # X8
        forbid(fight, just(Verb.FULL_DEFENSE), Why.CRASHED)
    if not can_pay(me, me.initiative, FULL_DEFENSE_COST):  # X9
        forbid(fight, just(Verb.FULL_DEFENSE), Why.TOO_LITTLE_INITIATIVE)
    if not can_pay(me, me.initiative, DELAY_COST):
        forbid(fight, just(Verb.DELAY), Why.TOO_LITTLE_INITIATIVE)
    if seen & ~close:
        narrow(fight, just(Verb.AIM), _aimable(fight, me, seen), Why.OUT_OF_REACH)  # X15
    if me.parry == NO_PARRY:  # X34
        forbid(fight, just(Verb.DEFEND_OTHER), Why.NO_PARRY)
    narrow(fight, just(Verb.DEFEND_OTHER), within(fight, me, allies_of(fight, me.index), Band.CLOSE), Why.NOT_AN_ALLY)
    if not drawable(me):  # X35
        forbid(fight, just(Verb.DRAW), Why.NOTHING_TO_DRAW)
    if task_here(fight, me) == Action.NONE:  # X37
        forbid(fight, just(Verb.TASK), Why.NO_TASK)
    if cover_here(fight, me) <= me.cover:  # X46
        forbid(fight, just(Verb.TAKE_COVER), Why.NO_COVER)
    if me.cover == Cover.NONE or me.hidden:  # X39
        forbid(fight, just(Verb.HIDE), Why.NOT_IN_COVER)
    if close:
        forbid(fight, just(Verb.HIDE), Why.ENGAGED)


@rule
def _aimable(fight: ExaltedFight, me: Fighter, fighters: FighterSet) -> FighterSet:
    found = 0
    while fighters:
        index, fighters = pop(fighters)
        found |= could_aim_at(me, fighter(fight, index)) << index
    return found

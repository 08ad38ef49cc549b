"""`tactician`: values every option in points of Initiative, from the exact odds, and takes the best."""

from sparring.agents.rulesets.exalted.scripts import weights
from sparring.agents.rulesets.exalted.scripts.attacks import (
    NO_VALUE,
    answer_clash,
    best_attack,
    best_grapple_action,
    plain_value,
    pressure_on,
)
from sparring.agents.rulesets.exalted.scripts.positioning import (
    best_other_action,
    best_step,
    best_to_draw,
    choose_target,
)
from sparring.agents.rulesets.exalted.scripts.spending import best_spending, best_turn_charm
from sparring.agents.rulesets.exalted.scripts.valuation import attack_value, hit_and_miss, price_of
from sparring.envs.core.action_mask import NO_MOVE, any_open, is_open, next_move
from sparring.envs.core.fight import MOVE_STRIDE, move_of
from sparring.envs.exalted.effects import Effect
from sparring.envs.exalted.rules.conditions import has_effect
from sparring.envs.exalted.rules.declaring import being_declared
from sparring.envs.exalted.rules.defense import defense, successes_needed
from sparring.envs.exalted.rules.field import band
from sparring.envs.exalted.rules.pools import FLURRY_PENALTY, QUICK_DRAW_PENALTY
from sparring.envs.exalted.rules.turns import action_left
from sparring.envs.exalted.rules.weapons import in_sight
from sparring.envs.exalted.state import Band, ExaltedFight, Fighter, Stage, fighter, weapon
from sparring.envs.exalted.verbs import CHARMS, MOVES, Verb
from sparring.envs.jit.compiler import quiet_kernel, rule
from sparring.envs.jit.records import Record


@quiet_kernel
def pick(fight: ExaltedFight, context: Record, noise: int) -> int:
    me, stage = fighter(fight, fight.decider), fight.stage
    if stage == Stage.TURN:
        return _take_turn(fight, me)
    if stage == Stage.CLASH:
        return answer_clash(fight, me)
    if stage in (Stage.BOOST, Stage.DEFEND, Stage.LATE, Stage.AFTER):
        return best_spending(fight, me)
    if stage == Stage.COUNTER or stage == Stage.FOLLOW_UP:
        move, value = best_attack(fight, me, 1.0)
        paid_for = stage == Stage.FOLLOW_UP and fight.turn.blows > 0 and move != NO_MOVE
        return move if value > 0 or paid_for else move_of(Verb.DECLINE, me.index)
    if stage == Stage.DRAW:
        return move_of(Verb.WEAPON_1 + best_to_draw(me, band(me.at, choose_target(fight, me).at))[0], me.index)
    return _follow_up(fight, me)


@rule
def _take_turn(fight: ExaltedFight, me: Fighter) -> int:
    target = choose_target(fight, me)
    if fight.turn.grapple_owed:
        return best_grapple_action(fight, me)
    step = best_step(fight, me, target) if any_open(fight, MOVES) else NO_MOVE
    if step != NO_MOVE and not (has_effect(me, Effect.WAIVE_AIM) and action_left(fight)):
        return step
    move, value = _best_action(fight, me, target) if action_left(fight) else (NO_MOVE, 0.0)
    if any_open(fight, CHARMS):
        charm_move = best_turn_charm(fight, me, target, max(value, 0.0))
        if charm_move != NO_MOVE:
            return charm_move
    return move if move != NO_MOVE else step if step != NO_MOVE else move_of(Verb.END_TURN, me.index)


@rule
def _best_action(fight: ExaltedFight, me: Fighter, target: Fighter) -> tuple[int, float]:
    pressure = pressure_on(fight, me)
    attack, attacking = best_attack(fight, me, pressure)
    other, otherwise = best_other_action(fight, me, target, pressure, attacking)
    if fight.turn.flurry and fight.turn.actions_used == 0 and is_open(fight, Verb.DRAW):
        return move_of(Verb.DRAW, me.index), max(otherwise, 0.0)
    if other // MOVE_STRIDE == Verb.DRAW and _should_flurry(fight, me, target, attacking, otherwise):
        return move_of(Verb.FLURRY, me.index), otherwise
    if otherwise > max(attacking, 0.0):
        return other, otherwise
    return (attack, attacking) if attacking > -0.5 else (NO_MOVE, 0.0)


@rule
def _should_flurry(fight: ExaltedFight, me: Fighter, target: Fighter, attacking: float, drawing: float) -> bool:
    """Draw and attack at once, if the attack is worth the Defense that it costs."""
    distance = band(me.at, target.at)
    number = best_to_draw(me, distance)[0]
    arm = weapon(me, number)
    if not is_open(fight, Verb.FLURRY) or drawing <= 0 or distance > Band.SHORT or not in_sight(me, target, arm.range):
        return False
    rushed = plain_value(fight, me, target, number, -QUICK_DRAW_PENALTY if arm.quick_draw >= 4 else -FLURRY_PENALTY)
    return (
        not target.hidden
        and target.index != me.index
        and rushed > weights.GUARD
        and rushed + drawing - weights.GUARD > attacking
    )


@rule
def _follow_up(fight: ExaltedFight, me: Fighter) -> int:
    best, best_value, move = 0, 2 * NO_VALUE, next_move(fight, NO_MOVE)
    while move != NO_MOVE:
        value = _follow_up_value(fight, me, move // MOVE_STRIDE, fighter(fight, move % MOVE_STRIDE))
        if value > best_value:
            best, best_value = move, value
        move = next_move(fight, move)
    return best


@rule
def _follow_up_value(fight: ExaltedFight, me: Fighter, verb: int, other: Fighter) -> float:
    attack = being_declared(fight)
    if verb == Verb.RELEASE:
        return NO_VALUE
    if fight.stage == Stage.WEAPON:
        number, target = verb - Verb.WEAPON_1, fighter(fight, attack.target)
        against = defense(fight, target, me, weapon(me, number))
        value = attack_value(fight, me, target, number, attack.kind, attack.option, against)
        return value - price_of(fight, me, number, attack.option, 0.0)
    if verb == Verb.STRIKE:
        against = 0 if other.index == attack.guardian else defense(fight, other, me, weapon(me, attack.weapon))
        threshold = attack.threshold - against
        hit, miss = hit_and_miss(fight, me, other, attack.weapon, attack.kind, attack.option, threshold, 0.0)
        return hit if other.index == attack.guardian or attack.threshold >= successes_needed(fight, against) else miss
    if verb == Verb.BENEFIT:
        return other.initiative + weapon(other, other.main_weapon).decisive_pool - 3 * other.wounds
    return 1.0 if verb == Verb.KNOCK_PRONE or verb == Verb.ACT else 0.0

"""The tactician's choice of target and weapon."""

from sparring.agents.rulesets.momentum.scripts.approach import approach
from sparring.agents.rulesets.momentum.scripts.valuation import (
    FighterValues,
    attack_value,
    attacks_a_round,
    momentum_value,
)
from sparring.agents.rulesets.momentum.scripts.weights import HORIZON, SPARE, STANDOFF
from sparring.envs.core.action_mask import NO_MOVE, is_open
from sparring.envs.core.fight import MOVE_STRIDE, enemies_of, has, move_of, pop
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import local
from sparring.envs.jit.records import NOBODY, Float64, Record
from sparring.envs.momentum.observation.proximity import moves_to_strike
from sparring.envs.momentum.rules.attacks import targets_of
from sparring.envs.momentum.rules.gear import in_hand, is_dropped
from sparring.envs.momentum.rules.grid import pop_square, where, within
from sparring.envs.momentum.rules.movement import find_best_squares, strikes_from
from sparring.envs.momentum.rules.paths import path_length
from sparring.envs.momentum.state import Area, Condition, MomentumFight, Way, Weapon
from sparring.envs.momentum.verbs import Verb

FIST = -1
"""In place of a weapon's number."""


class Plan(Record):
    score: Float64
    blow: Float64  # The value of one attack.
    target: int
    weapon: int
    first_move: int  # The move that must come first, or NO_MOVE.
    attacks: int  # Those that this turn has room for.
    spare: int  # The Momentum that is left over.


@rule
def weapon_numbered(fight: MomentumFight, number: int) -> Weapon:
    return fight.fist if number == FIST else fight.fighters[fight.decider].weapons[number]


@rule
def make_plan(fight: MomentumFight, values: FighterValues, plan: Plan) -> None:
    """The best plan. An enemy at hand is left only for one whom a Move would really bring within reach."""
    _search(fight, values, plan, True)
    if plan.first_move // MOVE_STRIDE == Verb.REACH and _would_fall_short(fight, plan.target):
        _search(fight, values, plan, False)


@rule
def _search(fight: MomentumFight, values: FighterValues, plan: Plan, may_move: bool) -> None:
    index = fight.decider
    fighter = fight.fighters[index]
    plan.score, plan.target, plan.first_move = 0.0, NOBODY, NO_MOVE
    for number in range(fighter.weapon_count - 1, FIST - 1, -1):
        weapon = weapon_numbered(fight, number)
        if number == FIST and fighter.wielding and plan.target != NOBODY and plan.first_move == NO_MOVE:
            return  # No fist does better than a weapon that is ready.
        in_reach = targets_of(fight, index, weapon)
        enemies = enemies_of(fight, index) if may_move else in_reach
        while enemies:
            enemy, enemies = pop(enemies)
            _consider(fight, values, plan, number, enemy, has(in_reach, enemy))


@rule
def _consider(fight: MomentumFight, values: FighterValues, plan: Plan, number: int, enemy: int, in_reach: bool) -> None:
    index = fight.decider
    fighter, weapon = fight.fighters[index], weapon_numbered(fight, number)
    first_move, overhead = _steps_to_wield(fight, number)
    if overhead and first_move == NO_MOVE:
        return
    moves, here = 0, where(fight, index)
    if not in_reach:
        moves = max(moves_to_strike(fight, path_length(fight, here, where(fight, enemy)), weapon.reach), 1)
        overhead += moves + (fighter.conditions & Condition.ENTANGLED != 0)
        if first_move == NO_MOVE:
            first_move = approach(fight, enemy)
        if first_move == NO_MOVE:
            return
    usable = max(fighter.momentum - overhead, 0)
    attacks = min(usable, fight.attacks_per_turn - fight.turn.attacks) if fight.attacks_per_turn else usable
    if moves > fight.options.moves_per_turn - fight.turn.moves:
        attacks = 0
    blow = attack_value(fight, values, index, weapon, enemy, fighter.tags)
    unpaid = max(overhead - fighter.momentum, 0)
    to_come = HORIZON * attacks_a_round(fight, fighter.refill) / (1 + unpaid)
    score = 1e-9 / (1 + overhead) + blow * (attacks + to_come) + SPARE * values.attack[index] * (usable - attacks)
    if weapon.reach > in_hand(fight, enemy).reach and not within(fight, enemies_of(fight, index), here, 1):
        score += STANDOFF * momentum_value(fight, values, enemy)
    if score > plan.score:
        plan.score, plan.blow, plan.target, plan.weapon = score, blow, enemy, number
        plan.first_move, plan.attacks, plan.spare = first_move, attacks, usable - attacks


@rule
def _steps_to_wield(fight: MomentumFight, number: int) -> tuple[int, int]:
    """The first move toward having a weapon in hand, and the Momentum that it takes in all."""
    index = fight.decider
    if number == FIST or number == fight.fighters[index].wielding - 1:
        return NO_MOVE, 0
    if is_open(fight, Verb.WIELD_1 + number):
        return move_of(Verb.WIELD_1 + number, index), 1
    fetching = is_dropped(weapon_numbered(fight, number)) and is_open(fight, Verb.FETCH)
    return move_of(Verb.FETCH, index) if fetching else NO_MOVE, 3


@rule
def _would_fall_short(fight: MomentumFight, target: int) -> bool:
    index = fight.decider
    if not is_open(fight, Verb.ATTACK) and not is_open(fight, Verb.PUNCH) and not fight.turn.attacks:
        return False
    best = local(Area)
    find_best_squares(fight, index, Way.REACH, where(fight, target), fight.options.move_squares, best)
    row = 1
    while not best.rows[row]:
        row += 1
    return not strikes_from(fight, index, pop_square(row, best.rows[row])[0], where(fight, target))

"""The tactician's actions other than attacking, each with its value for one Momentum."""

from sparring.agents.rulesets.momentum.scripts.approach import door_in_the_way, moves_to_strike
from sparring.agents.rulesets.momentum.scripts.valuation import (
    FighterValues,
    condition_value,
    healing_value,
    wound_value,
)
from sparring.agents.rulesets.momentum.scripts.weights import FLOURISH, GOAL, HEALING, SPELL
from sparring.envs.core.action_mask import NO_MOVE, is_open
from sparring.envs.core.fight import enemies_of, move_of, pop, side_of, team
from sparring.envs.jit.bits import lowest
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import Float64, Record
from sparring.envs.momentum.observation.estimates import casting_odds, mean_over, weapon_odds
from sparring.envs.momentum.rules.flourish import enemy_morale, weakest_wounded
from sparring.envs.momentum.rules.grid import in_sight, square_of, where
from sparring.envs.momentum.rules.paths import path_length
from sparring.envs.momentum.rules.rolls import success_chance
from sparring.envs.momentum.rules.spells import caught_by, momentum_wanted
from sparring.envs.momentum.rules.uses import AT_HAND, POTION_HEALING
from sparring.envs.momentum.state import Condition, MomentumFight
from sparring.envs.momentum.verbs import Verb


class Choice(Record):
    """The best move found so far."""

    value: Float64
    move: int


@rule
def offer(choice: Choice, move: int, value: float) -> None:
    if value > choice.value and move != NO_MOVE:
        choice.move, choice.value = move, value


@rule
def offer_other_actions(fight: MomentumFight, values: FighterValues, choice: Choice) -> None:
    index = fight.decider
    fighter = fight.fighters[index]
    if is_open(fight, Verb.FLOURISH):
        plain, triumphant = flourish_value(fight, values, index)
        odds = weapon_odds(fight, fighter, enemy_morale(fight, index))
        value = mean_over(odds, plain, triumphant) * (0.7 if fighter.focused else 1)
        offer(choice, move_of(Verb.FLOURISH, index), value)
    if is_open(fight, Verb.DRINK):
        value = HEALING * healing_value(fight, values, index, POTION_HEALING)
        offer(choice, move_of(Verb.DRINK, index), value if fighter.damage >= POTION_HEALING else 0.0)
    for number in range(fighter.spell_count):
        _offer_spell(fight, values, number, choice)
    for number in range(fight.object_count):
        if not fight.objects[number].door and fight.objects[number].side == side_of(fight, index):
            _offer_goal(fight, number, choice)


@rule
def flourish_value(fight: MomentumFight, values: FighterValues, index: int) -> tuple[float, float]:
    """A success, and a Triumph."""
    enemies, value = enemies_of(fight, index), 0.0
    weakest = weakest_wounded(fight, enemies)
    while enemies:
        enemy, enemies = pop(enemies)
        value += FLOURISH * condition_value(fight, values, enemy, Condition.SHAKEN)
    if weakest and not fight.fighters[lowest(weakest)].steadfast:
        return value, value + values.kill[lowest(weakest)]
    return value, value


@rule
def spell_value(fight: MomentumFight, values: FighterValues, index: int, number: int, target: int) -> float:
    """A spell that succeeds, for its caster's side."""
    spell, total = fight.fighters[index].spells[number], 0.0
    caught = caught_by(fight, spell, target)
    while caught:
        subject, caught = pop(caught)
        harm = wound_value(fight, values, subject, spell.damage)
        harm += condition_value(fight, values, subject, spell.condition)
        harm = min(harm, values.kill[subject]) - HEALING * healing_value(fight, values, subject, spell.healing)
        total += -harm if side_of(fight, subject) == side_of(fight, index) else harm
    return total


@rule
def _offer_spell(fight: MomentumFight, values: FighterValues, number: int, choice: Choice) -> None:
    index = fight.decider
    fighter = fight.fighters[index]
    spell, wanted = fighter.spells[number], momentum_wanted(fighter, number)
    if not is_open(fight, (Verb.CAST_1 if wanted == 1 else Verb.BUILD_1) + number):
        return
    subjects = team(fight, side_of(fight, index)) if spell.healing else enemies_of(fight, index)
    targets = in_sight(fight, subjects, where(fight, index), spell.range)
    while targets:
        target, targets = pop(targets)
        value = success_chance(casting_odds(fight, index, target)) * spell_value(fight, values, index, number, target)
        move = move_of(Verb.CAST_1 + number, target) if wanted == 1 else move_of(Verb.BUILD_1 + number, index)
        offer(choice, move, SPELL * value / (wanted + 0.5 * (wanted > fighter.momentum)))


@rule
def _offer_goal(fight: MomentumFight, number: int, choice: Choice) -> None:
    """Winning is worth 1, spread over the Momentum that it takes."""
    index, goal = fight.decider, fight.objects[number]
    moves = moves_to_strike(path_length(fight, where(fight, index), square_of(goal.at)), AT_HAND)
    wanted = goal.uses - goal.progress + moves
    value = GOAL / wanted if wanted > fight.fighters[index].momentum else 2.0
    offer(choice, door_in_the_way(fight, square_of(goal.at)), value)
    for verb in (Verb.WORK_1 + number, Verb.TOWARD_1 + number):
        if is_open(fight, verb):
            offer(choice, move_of(verb, index), value)

"""The tactician's actions other than attacking, each with its value for one Momentum."""

from sparring.agents.rulesets.momentum.scripts.approach import door_in_the_way
from sparring.agents.rulesets.momentum.scripts.valuation import (
    FighterValues,
    condition_value,
    healing_value,
    momentum_value,
    wound_value,
)
from sparring.agents.rulesets.momentum.scripts.weights import (
    FLOURISH,
    GOAL,
    GRANTED_FOCUS,
    HEALING,
    HINDRANCE,
    HOPELESS,
    SPARE,
    SPELL,
    WARD,
)
from sparring.envs.core.action_mask import NO_MOVE, among, banned_to, is_open
from sparring.envs.core.fight import enemies_of, has, move_of, on_side, pop, side_of
from sparring.envs.jit.bits import lowest
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import Float64, Record
from sparring.envs.momentum.observation.estimates import casting_odds, mean_over, weapon_odds
from sparring.envs.momentum.observation.proximity import moves_to_strike
from sparring.envs.momentum.rules.attacks import targets_of
from sparring.envs.momentum.rules.flourish import enemy_morale, weakest_wounded
from sparring.envs.momentum.rules.gear import in_hand
from sparring.envs.momentum.rules.grid import in_sight, square_of, where, within
from sparring.envs.momentum.rules.paths import path_length
from sparring.envs.momentum.rules.rolls import success_chance
from sparring.envs.momentum.rules.spells import caught_by, momentum_wanted, subjects_of
from sparring.envs.momentum.rules.uses import AT_HAND
from sparring.envs.momentum.rules.wards import protects
from sparring.envs.momentum.state import Condition, MomentumFight, Spell, Way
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
        healing = fight.options.potion_healing
        value = HEALING * healing_value(fight, values, index, healing)
        offer(choice, move_of(Verb.DRINK, index), value if fighter.damage >= healing else 0.0)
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
    spell = fight.fighters[index].spells[number]
    caught, total = caught_by(fight, spell, target), _carry_value(fight, values, spell, index, target)
    while caught:
        subject, caught = pop(caught)
        if spell.on_enemies:
            harm = _harm_value(fight, values, spell, subject)
        else:
            harm = -_help_value(fight, values, spell, subject)
        total += -harm if side_of(fight, subject) == side_of(fight, index) else harm
    return total + _help_value(fight, values, spell, index) if spell.on_enemies else total


@rule
def _strikes_already(fight: MomentumFight, index: int) -> bool:
    """With a weapon that has no range."""
    return not in_hand(fight, index).ranged and targets_of(fight, index, in_hand(fight, index)) != 0


@rule
def _harm_value(fight: MomentumFight, values: FighterValues, spell: Spell, index: int) -> float:
    harm = wound_value(fight, values, index, spell.damage) + condition_value(fight, values, index, spell.condition)
    if spell.push and _strikes_already(fight, index):
        harm += HINDRANCE * momentum_value(fight, values, index)
    return min(harm, values.kill[index])


@rule
def _help_value(fight: MomentumFight, values: FighterValues, spell: Spell, index: int) -> float:
    fighter, ward = fight.fighters[index], spell.ward
    value = HEALING * healing_value(fight, values, index, spell.healing)
    if protects(ward) and not protects(fighter.ward) and enemies_of(fight, index):
        value += values.kill[index] * min(WARD * (ward.armor_rating + ward.soak / 2) * min(ward.rounds + 0.5, 3), 0.5)
    return value + GRANTED_FOCUS * values.attack[index] * (spell.focus and not fighter.focused)


@rule
def _carry_value(fight: MomentumFight, values: FighterValues, spell: Spell, index: int, target: int) -> float:
    """The Move that it costs each enemy who is left behind; or, toward a distant enemy, the Move that it saves."""
    if not spell.move:
        return 0.0
    enemies, here, value = enemies_of(fight, index), where(fight, index), 0.0
    if spell.way == Way.TOWARD:
        closes = has(enemies, target) and not targets_of(fight, index, in_hand(fight, index))
        return SPARE * values.attack[index] * closes
    beside = within(fight, enemies, here, 1)
    if target != index and not has(beside, target):  # Away from anyone else may be no escape.
        return 0.0
    while beside:
        enemy, beside = pop(beside)
        value += HINDRANCE * momentum_value(fight, values, enemy)
    return value


@rule
def flight(fight: MomentumFight, values: FighterValues) -> int:
    """The next step out of a fight that is lost, or NO_MOVE."""
    index = fight.decider
    side = side_of(fight, index)
    hopeless = values.pace[1 - side] > HOPELESS * values.pace[side] and not on_side(fight, side, fight.awaited)
    if hopeless and enemies_of(fight, index) and _may_give_up(fight, index):
        for verb in (Verb.LEAVE, Verb.TO_EXIT):
            if is_open(fight, verb):
                return move_of(verb, index)
    return NO_MOVE


@rule
def _may_give_up(fight: MomentumFight, index: int) -> bool:
    """The fighter could leave, and has no goal at hand by which to win after all."""
    fighter = fight.fighters[index]
    for number in range(fight.object_count):
        if not fight.objects[number].door and is_open(fight, Verb.WORK_1 + number):
            return False
    able = fighter.refill >= fight.options.leave_cost and not among(banned_to(fight, index), Verb.LEAVE)
    return able and not fighter.steadfast


@rule
def _offer_spell(fight: MomentumFight, values: FighterValues, number: int, choice: Choice) -> None:
    index = fight.decider
    fighter = fight.fighters[index]
    spell, wanted = fighter.spells[number], momentum_wanted(fighter, number)
    if not is_open(fight, (Verb.CAST_1 if wanted == 1 else Verb.BUILD_1) + number):
        return
    targets = in_sight(fight, subjects_of(fight, index, spell), where(fight, index), spell.range)
    while targets:
        target, targets = pop(targets)
        value = success_chance(casting_odds(fight, index, target)) * spell_value(fight, values, index, number, target)
        move = move_of(Verb.CAST_1 + number, target) if wanted == 1 else move_of(Verb.BUILD_1 + number, index)
        offer(choice, move, SPELL * value / (wanted + 0.5 * (wanted > fighter.momentum)))


@rule
def _offer_goal(fight: MomentumFight, number: int, choice: Choice) -> None:
    """Winning is worth 1, spread over the Momentum that it takes."""
    index, goal = fight.decider, fight.objects[number]
    moves = moves_to_strike(fight, path_length(fight, where(fight, index), square_of(goal.at)), AT_HAND)
    wanted = goal.uses - goal.progress + moves
    value = GOAL / wanted if wanted > fight.fighters[index].momentum else 2.0
    offer(choice, door_in_the_way(fight, square_of(goal.at)), value)
    for verb in (Verb.WORK_1 + number, Verb.TOWARD_1 + number):
        if is_open(fight, verb):
            offer(choice, move_of(verb, index), value)

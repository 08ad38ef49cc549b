"""The tactician's actions other than attacking, each with its worth for one Momentum."""

from sparring.agents.rulesets.momentum.scripts.errands import NO_MOVE, door_in_the_way, moves_to_strike
from sparring.agents.rulesets.momentum.scripts.weights import FLOURISH, GOAL, HEALING, SPELL
from sparring.agents.rulesets.momentum.scripts.worth import (
    Ledger,
    condition_worth,
    healing_worth,
    roll_worth,
    wound_worth,
)
from sparring.envs.core.action_mask import is_open
from sparring.envs.core.fight import enemies_of, move_of, pop, side_of, team
from sparring.envs.jit.bits import lowest
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import Float64, Record
from sparring.envs.momentum.observation.estimates import casting_odds, weapon_odds
from sparring.envs.momentum.rules.flourish import enemy_morale, wavering
from sparring.envs.momentum.rules.grid import in_sight, square_of, where
from sparring.envs.momentum.rules.paths import path_length
from sparring.envs.momentum.rules.rolls import success_chance
from sparring.envs.momentum.rules.spells import caught_by, momentum_wanted
from sparring.envs.momentum.rules.uses import AT_HAND, POTION_HEALING
from sparring.envs.momentum.state import Condition, MomentumFight
from sparring.envs.momentum.verbs import Verb


class Choice(Record):
    """The best move found so far."""

    worth: Float64
    move: int


@rule
def offer(choice: Choice, move: int, worth: float) -> None:
    if worth > choice.worth and move != NO_MOVE:
        choice.move, choice.worth = move, worth


@rule
def offer_other_actions(fight: MomentumFight, ledger: Ledger, choice: Choice) -> None:
    index = fight.decider
    fighter = fight.fighters[index]
    if is_open(fight, Verb.FLOURISH):
        plain, triumphant = flourish_worth(fight, ledger, index)
        odds = weapon_odds(fight, fighter, enemy_morale(fight, index))
        offer(
            choice, move_of(Verb.FLOURISH, index), roll_worth(odds, plain, triumphant) * (0.7 if fighter.focused else 1)
        )
    if is_open(fight, Verb.DRINK):
        worth = HEALING * healing_worth(fight, ledger, index, POTION_HEALING)
        offer(choice, move_of(Verb.DRINK, index), worth if fighter.damage >= POTION_HEALING else 0.0)
    for number in range(fighter.spell_count):
        _offer_spell(fight, ledger, number, choice)
    for number in range(fight.object_count):
        if not fight.objects[number].door and fight.objects[number].side == side_of(fight, index):
            _offer_goal(fight, number, choice)


@rule
def flourish_worth(fight: MomentumFight, ledger: Ledger, index: int) -> tuple[float, float]:
    """A success, and a Triumph."""
    enemies, worth = enemies_of(fight, index), 0.0
    weakest = wavering(fight, enemies)
    while enemies:
        enemy, enemies = pop(enemies)
        worth += FLOURISH * condition_worth(fight, ledger, enemy, Condition.SHAKEN)
    if weakest and not fight.fighters[lowest(weakest)].steadfast:
        return worth, worth + ledger.stake[lowest(weakest)]
    return worth, worth


@rule
def spell_worth(fight: MomentumFight, ledger: Ledger, index: int, number: int, target: int) -> float:
    """A spell that succeeds, for its caster's side."""
    spell, total = fight.fighters[index].spells[number], 0.0
    caught = caught_by(fight, spell, target)
    while caught:
        subject, caught = pop(caught)
        harm = wound_worth(fight, ledger, subject, spell.damage) + condition_worth(
            fight, ledger, subject, spell.condition
        )
        harm = min(harm, ledger.stake[subject]) - HEALING * healing_worth(fight, ledger, subject, spell.healing)
        total += -harm if side_of(fight, subject) == side_of(fight, index) else harm
    return total


@rule
def _offer_spell(fight: MomentumFight, ledger: Ledger, number: int, choice: Choice) -> None:
    index = fight.decider
    fighter = fight.fighters[index]
    spell, wanted = fighter.spells[number], momentum_wanted(fighter, number)
    if not is_open(fight, (Verb.CAST_1 if wanted == 1 else Verb.BUILD_1) + number):
        return
    subjects = team(fight, side_of(fight, index)) if spell.healing else enemies_of(fight, index)
    targets = in_sight(fight, subjects, where(fight, index), spell.range)
    while targets:
        target, targets = pop(targets)
        worth = success_chance(casting_odds(fight, index, target)) * spell_worth(fight, ledger, index, number, target)
        move = move_of(Verb.CAST_1 + number, target) if wanted == 1 else move_of(Verb.BUILD_1 + number, index)
        offer(choice, move, SPELL * worth / (wanted + 0.5 * (wanted > fighter.momentum)))


@rule
def _offer_goal(fight: MomentumFight, number: int, choice: Choice) -> None:
    """Winning is worth 1, spread over the Momentum that it takes."""
    index, goal = fight.decider, fight.objects[number]
    moves = moves_to_strike(path_length(fight, where(fight, index), square_of(goal.at)), AT_HAND)
    wanted = goal.uses - goal.progress + moves
    worth = GOAL / wanted if wanted > fight.fighters[index].momentum else 2.0
    offer(choice, door_in_the_way(fight, square_of(goal.at)), worth)
    for verb in (Verb.WORK_1 + number, Verb.TOWARD_1 + number):
        if is_open(fight, verb):
            offer(choice, move_of(verb, index), worth)

"""`tactician`: spends each Momentum on the attack, preparation or reaction that has the highest estimated value."""

from sparring.agents.rulesets.momentum.scripts.actions import Choice, flight, offer, offer_other_actions
from sparring.agents.rulesets.momentum.scripts.reactions import expected_threat, mitigate_or_not, react, reserve_value
from sparring.agents.rulesets.momentum.scripts.targeting import FIST, Plan, make_plan, weapon_numbered
from sparring.agents.rulesets.momentum.scripts.valuation import (
    FighterValues,
    attack_value,
    condition_value,
    evaluate_fighters,
    idle_tags,
    momentum_value,
)
from sparring.agents.rulesets.momentum.scripts.weights import ADVANCE, LATER, LEAVING_DEAD_END, PREPARATION
from sparring.envs.core.action_mask import NO_MOVE, is_open, legal_targets
from sparring.envs.core.fight import DecisionKind, has, move_of, pop
from sparring.envs.jit.bits import count
from sparring.envs.jit.compiler import quiet_kernel, rule
from sparring.envs.jit.memory import local
from sparring.envs.jit.records import NOBODY, Record
from sparring.envs.momentum.rules.gear import in_hand
from sparring.envs.momentum.rules.grid import distance, free_steps, where
from sparring.envs.momentum.rules.rolls import focus_flags
from sparring.envs.momentum.rules.tags import VERB_OF_TAG, fitting
from sparring.envs.momentum.state import Condition, MomentumFight, Stage
from sparring.envs.momentum.verbs import Verb


@quiet_kernel
def pick(fight: MomentumFight, context: Record, noise: int) -> int:
    values = local(FighterValues)
    if fight.decision_kind != DecisionKind.TURN and fight.attack.stage == Stage.MITIGATE:
        return move_of(mitigate_or_not(fight), fight.decider)
    evaluate_fighters(fight, values)
    if fight.decision_kind == DecisionKind.TURN:
        return _act(fight, values)
    return move_of(react(fight, values), fight.decider)


@rule
def _act(fight: MomentumFight, values: FighterValues) -> int:
    index = fight.decider
    fighter, choice, plan = fight.fighters[index], local(Choice), local(Plan)
    if fight.has_exits and flight(fight, values) != NO_MOVE:
        return flight(fight, values)
    if fighter.conditions & Condition.ACTIONS_BOUND and is_open(fight, Verb.UNBIND):
        return move_of(Verb.UNBIND, index)
    if is_open(fight, Verb.STAND) and fighter.momentum > 1:
        return move_of(Verb.STAND, index)
    make_plan(fight, values, plan)
    threat = expected_threat(fight, values, index)
    choice.move, choice.value = move_of(Verb.END_TURN, index), reserve_value(threat, fighter.momentum)
    offer_other_actions(fight, values, choice)
    if plan.target == NOBODY:
        offer(choice, move_of(Verb.FOCUS, index) if is_open(fight, Verb.FOCUS) else NO_MOVE, 1e-9)
    elif plan.first_move != NO_MOVE:
        offer(choice, plan.first_move, max(plan.blow * (1.0 if plan.attacks else ADVANCE), 1e-9))
    else:
        _offer_attack(fight, values, plan, reserve_value(threat, max(plan.spare, 1)), choice)
    if (
        plan.target != NOBODY
        and _may_be_cornered(fight, plan.target)
        and has(legal_targets(fight, Verb.TOWARD), plan.target)
    ):
        offer(choice, move_of(Verb.TOWARD, plan.target), LEAVING_DEAD_END * plan.blow)
    if is_open(fight, Verb.STAND):
        offer(choice, move_of(Verb.STAND, index), momentum_value(fight, values, index))
    if is_open(fight, Verb.UNBIND) and fighter.momentum > 1:
        offer(choice, move_of(Verb.UNBIND, index), 0.5 * threat[0] * threat[1])
    return choice.move


@rule
def _may_be_cornered(fight: MomentumFight, enemy: int) -> bool:
    """One step by the enemy could take the only free square, and leave no room to Dodge. Archers stay even so."""
    here = where(fight, fight.decider)
    if distance(here, where(fight, enemy)) != 2 or in_hand(fight, fight.decider).ranged:
        return False
    return count(free_steps(fight, here)) == 1


@rule
def _offer_attack(fight: MomentumFight, values: FighterValues, plan: Plan, reserve: float, choice: Choice) -> None:
    """A preparation comes first if it beats what its Momentum would do otherwise."""
    fighter = fight.fighters[fight.decider]
    verb = Verb.PUNCH if plan.weapon == FIST and fighter.wielding else Verb.ATTACK
    can_attack = has(legal_targets(fight, verb), plan.target)
    if not can_attack or fighter.momentum > 1:
        preparation, gain = _best_preparation(fight, values, plan)
        if not can_attack:
            offer(choice, preparation, LATER * gain)
        elif gain > (reserve if plan.spare else plan.blow):
            offer(choice, preparation, max(plan.blow, gain))
    if can_attack:
        offer(choice, move_of(verb, plan.target), max(plan.blow, 1e-9))


@rule
def _best_preparation(fight: MomentumFight, values: FighterValues, plan: Plan) -> tuple[int, float]:
    """Focus, a tag or a coat of poison, and what it adds to the planned attack."""
    index, fighter, best = fight.decider, fight.fighters[fight.decider], local(Choice)
    weapon, target = weapon_numbered(fight, plan.weapon), plan.target
    best.move, best.value = NO_MOVE, plan.blow
    if is_open(fight, Verb.FOCUS):
        focused = attack_value(fight, values, index, weapon, target, fighter.tags, focus_flags(fight))
        offer(best, move_of(Verb.FOCUS, index), focused)
    tags = fitting(fighter, weapon, fight.fighters[target]) & ~idle_tags(fight.fighters[target])
    while tags:
        bit, tags = pop(tags)
        if is_open(fight, VERB_OF_TAG[bit]):
            tagged = attack_value(fight, values, index, weapon, target, fighter.tags | 1 << bit)
            offer(best, move_of(VERB_OF_TAG[bit], index), tagged)
    if fighter.poisoner and is_open(fight, Verb.COAT):
        poison = condition_value(fight, values, target, Condition.POISONED)
        offer(best, move_of(Verb.COAT, index), plan.blow + 0.25 * poison)
    return best.move, PREPARATION * (best.value - plan.blow)

"""X47, X48, X54, X55: which Charms and what spending are legal at each moment."""

from sparring.envs.core.action_mask import forbid, is_open, just
from sparring.envs.exalted.effects import Trigger
from sparring.envs.exalted.messages import Why
from sparring.envs.exalted.rules.activation import affordable_steps, all_steps, benefit_of, cost_refusal
from sparring.envs.exalted.rules.benefit import Benefit, Moment
from sparring.envs.exalted.rules.declaring import excellency_step
from sparring.envs.exalted.rules.defense import ambushed, parries
from sparring.envs.exalted.rules.turns import action_left
from sparring.envs.exalted.state import (
    MAX_CHARMS,
    MAX_STUNT,
    Charm,
    CharmType,
    ExaltedFight,
    Fighter,
    Kind,
    Stage,
    charm,
    fighter,
)
from sparring.envs.exalted.verbs import CHARMS, EXCELLENCIES, STUNT, Verb
from sparring.envs.jit.compiler import lightly_optimized, quiet_kernel, rule
from sparring.envs.jit.memory import local
from sparring.envs.jit.records import NOBODY


@rule
def limit_charms(fight: ExaltedFight, me: Fighter) -> None:
    if me.usable_charms:
        _limit_each_charm(fight, me)
    else:
        forbid(fight, CHARMS, Why.NOT_AN_OPTION)


@rule(cold=True)
def _limit_each_charm(fight: ExaltedFight, me: Fighter) -> None:
    for number in range(MAX_CHARMS):
        whole, half, steps = Verb.CHARM_1 + number, Verb.HALF_CHARM_1 + number, 0
        why = _refusal(fight, me, charm(me, number)) if number < me.usable_charms else Why.NOT_AN_OPTION
        if why == Why.ALLOWED:
            steps = all_steps(fight, me, number)
            why = Why.ALLOWED if _does_something(fight, me, number, steps) else Why.WRONG_MOMENT
        if why != Why.ALLOWED:
            forbid(fight, just(whole), why)
            forbid(fight, just(half), why)
        elif steps < 2 or not _does_something(fight, me, number, steps // 2):
            forbid(fight, just(half), Why.NOT_AN_OPTION)


@rule
def _does_something(fight: ExaltedFight, me: Fighter, number: int, steps: int) -> bool:
    benefit = local(Benefit)
    benefit_of(fight, me, number, steps, local(Moment), benefit)
    return benefit.gain > 0


@rule
def _refusal(fight: ExaltedFight, me: Fighter, wanted: Charm) -> int:
    """Whatever the Charm would do."""
    if wanted.active or (wanted.used and fight.stage == Stage.TURN):
        return Why.ALREADY_USED
    if wanted.spent:
        return Why.SPENT
    why = _refusal_on_turn(fight, me, wanted) if fight.stage == Stage.TURN else _refusal_in_attack(fight, wanted)
    return why if why != Why.ALLOWED else cost_refusal(fight, me, wanted, min(wanted.most_steps, 1))


@rule
def _refusal_on_turn(fight: ExaltedFight, me: Fighter, wanted: Charm) -> int:
    if wanted.type == CharmType.SIMPLE:
        if not action_left(fight) or fight.turn.charm_attack:
            return Why.ACTION_SPENT
        if fight.turn.flurry:
            return Why.NOT_FLURRIED
        if me.holding != NOBODY:
            return Why.IN_GRAPPLE
    return Why.WRONG_MOMENT if wanted.upon else Why.ALLOWED


@rule
def _refusal_in_attack(fight: ExaltedFight, wanted: Charm) -> int:
    if fight.stage == Stage.BOOST or fight.stage == Stage.DEFEND:
        timely = wanted.type == (CharmType.SUPPLEMENTAL if fight.stage == Stage.BOOST else CharmType.REFLEXIVE)
        return Why.ALLOWED if timely and not wanted.upon else Why.WRONG_MOMENT
    timely = wanted.upon & (Trigger.BEING_HIT if fight.stage == Stage.LATE else fight.attack.outcome) != 0
    return Why.ALLOWED if timely else Why.WRONG_MOMENT


@rule
def _dice_count(fight: ExaltedFight, me: Fighter) -> bool:
    """Whether the fighter's attack roll or Defense has a part in the attack. X29: a decisive Savage has no roll."""
    attack = fight.attack
    if fight.stage == Stage.BOOST:
        return not attack.savage or attack.kind == Kind.WITHERING
    if attack.savage or fight.clash.attacker != NOBODY:
        return False
    attacker = fighter(fight, attack.attacker)
    return not attacker.hidden or not ambushed(
        fight, me, attacker, parries(fight, me, attacker, attack.guardian == me.index)
    )


@rule
def limit_spending(fight: ExaltedFight, me: Fighter) -> None:
    limit_charms(fight, me)
    if not _dice_count(fight, me):
        forbid(fight, EXCELLENCIES, Why.NOT_AN_OPTION)
        forbid(fight, just(Verb.WILLPOWER), Why.NOT_AN_OPTION)
    if me.bought_dice or me.bought_defense:
        forbid(fight, EXCELLENCIES, Why.ALREADY_USED)
    if excellency_step(fight, me, True) == 0:
        forbid(fight, EXCELLENCIES, Why.CANNOT_PAY)
    if excellency_step(fight, me, False) == 0:
        forbid(fight, just(Verb.EXCELLENCY_HALF), Why.NOT_AN_OPTION)
    if me.willed_success or me.willed_defense:
        forbid(fight, just(Verb.WILLPOWER), Why.ALREADY_USED)
    if me.willpower_points == 0:
        forbid(fight, just(Verb.WILLPOWER), Why.CANNOT_PAY)


@lightly_optimized
@quiet_kernel
def most_to_name(fight: ExaltedFight, verb: int) -> int:
    """X55: how much of a verb a person may buy now, by naming the amount."""
    me, stage = fighter(fight, fight.decider), fight.stage
    if verb == STUNT:
        before_a_roll = (
            stage == Stage.TURN or stage == Stage.FOLLOW_UP or stage == Stage.COUNTER or stage == Stage.CLASH
        )
        declaring = (stage == Stage.BOOST or stage == Stage.DEFEND) and _dice_count(fight, me)
        return MAX_STUNT if (before_a_roll or declaring) and not me.stunted else 0
    if not is_open(fight, verb):
        return 0
    if verb == Verb.EXCELLENCY_FULL:
        return excellency_step(fight, me, True)
    return affordable_steps(fight, me, charm(me, verb - Verb.CHARM_1))

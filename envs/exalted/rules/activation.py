"""X47, X54, X55: the moments at which a Charm is used, the steps that are bought of it, and using it."""

from sparring.envs.core.action_mask import among
from sparring.envs.core.events import note
from sparring.envs.core.fight import enemies_of, only, pop
from sparring.envs.exalted.effects import (
    ATTACKING,
    DEFENDERS_TRIGGERS,
    DEFENDING,
    UPON_USE,
    Effect,
    Measure,
    Part,
    Penalty,
    Trigger,
)
from sparring.envs.exalted.messages import Event, Why
from sparring.envs.exalted.rules.attacks import defender_context, late_defense, lessen_hit
from sparring.envs.exalted.rules.benefit import USUAL_DAMAGE, USUAL_THRESHOLD, Benefit, Moment, weigh
from sparring.envs.exalted.rules.charms import has_clause, initiative_for, motes_for, update_charms
from sparring.envs.exalted.rules.conditions import attack_context, given_by
from sparring.envs.exalted.rules.declaring import attack_on, being_declared
from sparring.envs.exalted.rules.gambits import fits
from sparring.envs.exalted.rules.health import health_left, wound
from sparring.envs.exalted.rules.initiative import can_pay, pay
from sparring.envs.exalted.rules.sharing import may_be_shaped
from sparring.envs.exalted.rules.stealth import hidden_among
from sparring.envs.exalted.rules.triggers import set_off
from sparring.envs.exalted.rules.turns import action_left, use_action
from sparring.envs.exalted.rules.weapons import could_strike, least_initiative, reaches, weapon_refusal
from sparring.envs.exalted.state import (
    UNDECIDED,
    Action,
    Charm,
    CharmType,
    Duration,
    ExaltedFight,
    Fighter,
    Kind,
    Once,
    Option,
    Stage,
    charm,
    fighter,
    weapon,
)
from sparring.envs.exalted.verbs import CHARM_OF, HALF_CHARMS
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import assign, clear, local
from sparring.envs.jit.records import NOBODY


@rule
def is_attack_charm(known: Charm) -> bool:
    """X47: a simple Charm that lasts an instant and aids an attack is itself that attack."""
    return known.type == CharmType.SIMPLE and known.duration == Duration.INSTANT and known.aids_attack


@rule
def attack_moment(moment: Moment, fight: ExaltedFight, me: Fighter, target: Fighter, number: int, kind: int) -> None:
    """Before an attack that is yet to be rolled."""
    attack_context(moment, fight, me, target, weapon(me, number), kind)
    moment.weapon, moment.kind, moment.known_damage = number, kind, False
    moment.threshold, moment.damage = USUAL_THRESHOLD, USUAL_DAMAGE
    moment.parts, moment.triggers = ATTACKING, UPON_USE | Trigger.HIT
    if kind <= Kind.DECISIVE:
        moment.triggers |= Trigger.DAMAGE
    if kind == Kind.WITHERING and target.initiative > 0 and not target.group:
        moment.triggers |= Trigger.CRASH | Trigger.OVERTAKING * (target.initiative > me.initiative)


@rule
def _as_a_savage(moment: Moment) -> None:
    """X29: a decisive one has no attack roll."""
    moment.parts &= Part.DAMAGE | (Part.ROLL if moment.kind == Kind.WITHERING else 0)


@rule(cold=True)
def find_moment(moment: Moment, fight: ExaltedFight, me: Fighter) -> None:
    """The decision that the fighter owes. On a turn, it has no attack and no target."""
    stage, attack = fight.stage, fight.attack
    if stage == Stage.TURN:
        attack_moment(moment, fight, me, me, me.main_weapon, UNDECIDED)
        moment.parts, moment.triggers = 0, UPON_USE
    elif stage == Stage.BOOST:
        blow = being_declared(fight)
        attack_moment(moment, fight, me, fighter(fight, blow.target), blow.weapon, blow.kind)
        moment.parts &= ~Part.REACH & (ATTACKING if may_be_shaped(fight) else ~Part.SHAPE)
        if blow.savage:
            _as_a_savage(moment)
    elif stage == Stage.AFTER and me.index != attack.victim:
        blow = attack_on(fight, fighter(fight, attack.victim))
        attack_moment(moment, fight, me, fighter(fight, attack.victim), blow.weapon, blow.kind)
    else:
        blow = attack_on(fight, me)
        defender_context(moment, fight, me)
        moment.weapon, moment.kind, moment.known_damage, moment.damage = blow.weapon, blow.kind, False, USUAL_DAMAGE
        moment.parts, moment.triggers = Part.PROTECTION if blow.savage else DEFENDING, UPON_USE | DEFENDERS_TRIGGERS
        if blow.savage or fight.clash.attacker != NOBODY:
            moment.triggers &= ~Trigger.BEING_MISSED
        if stage == Stage.DEFEND:
            moment.threshold = USUAL_THRESHOLD
    if stage == Stage.AFTER:
        moment.parts, moment.triggers, moment.known_damage = 0, UPON_USE | attack.outcome, True
        moment.threshold, moment.damage = attack.threshold, attack.damage


@rule
def _reaches_with(fight: ExaltedFight, me: Fighter, number: int, steps: int, moment: Moment) -> bool:
    farthest = given_by(fight, me, number, steps, Effect.RANGE, moment) - 1
    aimed = given_by(fight, me, number, steps, Effect.WAIVE_AIM, moment) > 0
    uncovered = given_by(fight, me, number, steps, Effect.WAIVE_ATTACK, moment) & Penalty.COVER != 0
    uncovered |= given_by(fight, me, number, steps, Effect.THROUGH_COVER, moment) > 0
    target = fighter(fight, moment.target)
    return reaches(fight, me, weapon(me, moment.weapon), target, moment.kind, farthest, aimed, uncovered)


@rule(cold=True)
def weigh_attack(
    fight: ExaltedFight, me: Fighter, number: int, steps: int, target: Fighter, arm: int, kind: int, out: Benefit
) -> None:
    """What a Charm that is used on the turn would add to an attack. Nothing, if that attack could not be made."""
    moment = local(Moment)
    attack_moment(moment, fight, me, target, arm, kind)
    clear(out)
    if me.holding != NOBODY:
        _as_a_savage(moment)
    elif not _reaches_with(fight, me, number, steps, moment):
        return
    weigh(fight, me, number, steps, moment, out)
    out.amounts[Measure.REACH] = not reaches(fight, me, weapon(me, arm), target, kind)
    out.gain += out.amounts[Measure.REACH]


@rule
def _targets_now(fight: ExaltedFight, me: Fighter) -> int:
    if me.holding != NOBODY:
        return only(me.holding) * fight.turn.grapple_owed
    enemies = enemies_of(fight, me.index) * action_left(fight)
    enemies &= ~hidden_among(fight, enemies)
    return enemies if fight.turn.only_target == NOBODY else enemies & only(fight.turn.only_target)


@rule
def _can_make(fight: ExaltedFight, me: Fighter, target: Fighter, arm: int, kind: int, cost: int) -> bool:
    """Once a Charm has taken so much Initiative."""
    if me.holding != NOBODY:
        return arm == me.unarmed and kind <= Kind.DECISIVE
    if kind != Kind.WITHERING and (
        me.group or me.initiative - cost < least_initiative(fight, kind, weapon(me, arm), 3)
    ):
        return False
    allowed = weapon_refusal(fight, me, weapon(me, arm), kind, Option.NONE, 3) == Why.ALLOWED
    return allowed and fits(me, kind, target)


@rule
def _find_best_attack(fight: ExaltedFight, me: Fighter, number: int, steps: int, moment: Moment, out: Benefit) -> None:
    """Of the attacks that could follow now, the one to which a Charm would add most. Gambits are tried last."""
    known, each = charm(me, number), local(Benefit)
    for kind in range(Kind.GAMBIT_1 + fight.gambit_count):
        if kind > Kind.DECISIVE and moment.kind != UNDECIDED:
            return
        targets = _targets_now(fight, me)
        while targets:
            index, targets = pop(targets)
            for arm in range(me.unarmed + 1):
                if not _can_make(fight, me, fighter(fight, index), arm, kind, initiative_for(known, steps)):
                    continue
                weigh_attack(fight, me, number, steps, fighter(fight, index), arm, kind, each)
                # A supplemental Charm is declared with its attack, unless it is what permits that attack.
                timely = known.type != CharmType.SUPPLEMENTAL or each.amounts[Measure.REACH] > 0
                if timely and each.gain > out.gain:
                    assign(out, each)
                    attack_moment(moment, fight, me, fighter(fight, index), arm, kind)


@rule(cold=True)
def benefit_of(fight: ExaltedFight, me: Fighter, number: int, steps: int, moment: Moment, out: Benefit) -> None:
    """What a Charm would do at the decision that the fighter owes. The moment is set to the attack that it aids."""
    known = charm(me, number)
    find_moment(moment, fight, me)
    if fight.stage == Stage.TURN and known.type == CharmType.SUPPLEMENTAL:
        clear(out)
    else:
        weigh(fight, me, number, steps, moment, out)
    if fight.stage == Stage.TURN and has_clause(me, known, Effect.EXTRA_ATTACK) and not _has_target(fight, me):
        clear(out)
    if fight.stage == Stage.TURN and known.aids_attack:
        _find_best_attack(fight, me, number, steps, moment, out)
    if known.duration != Duration.INSTANT and not (fight.stage == Stage.TURN and known.type == CharmType.SUPPLEMENTAL):
        out.gain += 1 + steps


@rule
def _has_target(fight: ExaltedFight, me: Fighter) -> bool:
    enemies = enemies_of(fight, me.index) & ~hidden_among(fight, fight.standing)
    while enemies:
        index, enemies = pop(enemies)
        if could_strike(fight, me, fighter(fight, index)):
            return True
    return False


@rule
def _own_attack_needs(fight: ExaltedFight, me: Fighter) -> int:
    """X9: the Initiative that the fighter's own attack must keep, if it is yet to deal its damage."""
    attack = fight.attack if fight.attack.attacker == me.index else fight.clash
    if attack.attacker != me.index or fight.stage > Stage.DEFEND:
        return 0
    if attack.savage:
        return 1
    return (
        0
        if attack.kind == Kind.WITHERING
        else least_initiative(fight, attack.kind, weapon(me, attack.weapon), attack.difficulty)
    )


@rule
def cost_refusal(fight: ExaltedFight, me: Fighter, known: Charm, steps: int) -> int:
    if me.motes < motes_for(known, steps) or me.willpower_points < known.willpower:
        return Why.CANNOT_PAY
    if known.health and (me.group or known.health >= health_left(me)):
        return Why.CANNOT_PAY
    cost, needed = initiative_for(known, steps), _own_attack_needs(fight, me)
    if not can_pay(me, me.initiative, cost):
        return Why.TOO_LITTLE_INITIATIVE
    return Why.WOULD_CRASH if needed and me.initiative - cost < needed else Why.ALLOWED


@rule
def affordable_steps(fight: ExaltedFight, me: Fighter, known: Charm) -> int:
    steps = known.most_steps + 0
    while steps and cost_refusal(fight, me, known, steps) != Why.ALLOWED:
        steps -= 1
    return steps


@rule(cold=True)
def all_steps(fight: ExaltedFight, me: Fighter, number: int) -> int:
    """X55: the steps that can be paid for, less any that would add nothing. 0 for a Charm that has no steps."""
    steps, moment, benefit = affordable_steps(fight, me, charm(me, number)), local(Moment), local(Benefit)
    if steps > 1:
        benefit_of(fight, me, number, steps, moment, benefit)
        most = benefit.gain
        while steps > 1:
            benefit_of(fight, me, number, steps - 1, moment, benefit)
            if benefit.gain < most:
                break
            steps -= 1
    return steps


@rule
def steps_for(fight: ExaltedFight, me: Fighter, verb: int) -> int:
    """X55: agents are offered half or all."""
    return all_steps(fight, me, CHARM_OF[verb]) // (1 + among(HALF_CHARMS, verb))


@rule(cold=True)
def use_charm(fight: ExaltedFight, me: Fighter, number: int, steps: int) -> None:
    known, moment, stage = charm(me, number), local(Moment), fight.stage
    find_moment(moment, fight, me)
    defense_before = late_defense(fight, me) if stage == Stage.LATE else 0
    if stage == Stage.TURN:
        known.used = True
        if is_attack_charm(known):
            fight.turn.charm_attack = True
        elif known.type == CharmType.SIMPLE:
            use_action(fight, Action.WHOLE)
    _pay_for(fight, me, number, steps)
    known.active, known.bought, known.spent = True, steps, known.once != Once.NO_LIMIT
    update_charms(me)
    triggers = UPON_USE | (fight.attack.outcome if stage == Stage.AFTER else 0)
    if set_off(fight, me, triggers, moment, number) & Trigger.CRASH and stage == Stage.AFTER:
        fight.attack.outcome |= Trigger.CRASH
    if stage == Stage.LATE:
        lessen_hit(fight, late_defense(fight, me) - defense_before)
    elif stage == Stage.TURN and fight.turn.extra_attacks:
        fight.stage = Stage.COUNTER


@rule
def _pay_for(fight: ExaltedFight, me: Fighter, number: int, steps: int) -> None:
    known = charm(me, number)
    me.motes -= motes_for(known, steps)
    me.willpower_points -= known.willpower
    note(fight, Event.CHARM, me.index, NOBODY, number, motes_for(known, steps), me.motes, known.willpower)
    note(fight, Event.CHARM_EFFECT, me.index, NOBODY, steps, number)
    pay(fight, me, initiative_for(known, steps))
    wound(fight, me, known.health, False)

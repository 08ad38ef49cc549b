"""When the tactician spends motes and Willpower: whenever they buy more than they are worth."""

from sparring.agents.rulesets.exalted.scripts import weights
from sparring.agents.rulesets.exalted.scripts.attacks import NO_VALUE, clash_value, plain_value
from sparring.agents.rulesets.exalted.scripts.valuation import attack_value, hit_and_miss, payment_cost
from sparring.envs.core.action_mask import NO_MOVE, among, any_in, open_among, pop_verb
from sparring.envs.core.fight import move_of
from sparring.envs.exalted.effects import Measure
from sparring.envs.exalted.observation.charms import accuracy_in, add_charm, damage_in, protection_in
from sparring.envs.exalted.observation.estimates import PER_DIE, PER_PLAIN_DIE, to_hit
from sparring.envs.exalted.rules.activation import benefit_of, steps_for, weigh_attack
from sparring.envs.exalted.rules.benefit import Benefit, Moment
from sparring.envs.exalted.rules.charms import MOTES_A_DEFENSE, MOTES_A_ROUND, initiative_for, motes_for
from sparring.envs.exalted.rules.declaring import attack_on, being_declared, excellency_step
from sparring.envs.exalted.rules.defense import defense, hardness_met, hardness_of, margin_of, stopped_by
from sparring.envs.exalted.rules.health import full_health, health_left
from sparring.envs.exalted.rules.sharing import initiative_to_roll
from sparring.envs.exalted.rules.turns import action_left
from sparring.envs.exalted.state import (
    Charm,
    CharmType,
    Duration,
    ExaltedFight,
    Fighter,
    Kind,
    Option,
    Stage,
    charm,
    fighter,
    weapon,
)
from sparring.envs.exalted.verbs import CHARM_OF, CHARMS, ON_SPENDING, Verb
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import clear, local
from sparring.envs.jit.records import NOBODY

DICE_A_SUCCESS = 2
DIE_VALUE = 0.5


@rule
def _mote_price(me: Fighter, motes: int) -> float:
    """Motes that the round's end would restore anyway are nearly free."""
    free = max(me.motes + MOTES_A_ROUND - me.mote_pool, 0)
    return weights.MOTE * (motes - 0.8 * min(free, motes)) * (1 + weights.MOTES_IN_RESERVE / (me.motes + 1))


@rule
def _health_value(me: Fighter, levels: int) -> float:
    """Of so many levels healed, or below 0, lost."""
    relief = me.wounds - me.penalties[me.damage - levels]
    return levels * weights.LEVEL * 7 / max(full_health(me), 7) + relief * weights.WOUND_PENALTY


@rule
def _lasting_value(me: Fighter, known: Charm) -> float:
    usual = local(Benefit)
    clear(usual)
    add_charm(usual, me, known)
    each_round = accuracy_in(usual) + damage_in(usual) + protection_in(usual) + usual.amounts[Measure.TRIGGERED]
    return DIE_VALUE * each_round * (weights.SCENE if known.duration == Duration.SCENE else 0.2)


@rule(cold=True)
def _weigh(fight: ExaltedFight, me: Fighter, verb: int, benefit: Benefit) -> float:
    """Fill in a Charm's benefit. Returns what it gives whatever comes of the attack, less its price."""
    known, steps = charm(me, CHARM_OF[verb]), steps_for(fight, me, verb)
    benefit_of(fight, me, CHARM_OF[verb], steps, local(Moment), benefit)
    healed = min(int(benefit.amounts[Measure.HEALING]), me.damage)
    value = benefit.amounts[Measure.INITIATIVE] + _health_value(me, healed)
    if known.health:
        value += _health_value(me, -known.health) - weights.KILL / (health_left(me) - known.health) ** 2
    if known.duration != Duration.INSTANT:
        value += _lasting_value(me, known)
    value -= _mote_price(me, motes_for(known, steps))
    return value - weights.WILLPOWER * known.willpower - payment_cost(me, initiative_for(known, steps))


@rule
def _added_dice(benefit: Benefit) -> int:
    return int(benefit.amounts[Measure.ACCURACY] + 1e-6)


@rule
def _added_damage(benefit: Benefit, kind: int) -> float:
    dice = benefit.amounts[Measure.DAMAGE] - benefit.amounts[Measure.ABSORPTION]
    return dice * (PER_DIE if kind == Kind.WITHERING else PER_PLAIN_DIE)


@rule(cold=True)
def _extras_value(fight: ExaltedFight, me: Fighter, target: Fighter, number: int, kind: int, benefit: Benefit) -> float:
    """Of what a Charm's triggers bring, and of splitting or widening the attack."""
    triggered, blows, others = (
        benefit.amounts[Measure.TRIGGERED],
        benefit.amounts[Measure.BLOWS],
        benefit.amounts[Measure.TARGETS],
    )
    if not (triggered or blows or others):
        return 0.0
    against = defense(fight, target, me, weapon(me, number))
    value = triggered * to_hit(fight, me, target, number, kind, against, _added_dice(benefit))[0]
    if kind == Kind.WITHERING:
        return value + others * weights.OTHER_TARGET * attack_value(
            fight, me, target, number, kind, Option.NONE, against
        )
    blunted = stopped_by(fight, int(me.initiative / (1 + blows + others)), hardness_of(fight, target, me))
    return value + (-me.initiative if blunted and blows + others else weights.BLOW * (blows + others))


@rule
def _pending_value(fight: ExaltedFight, target: Fighter, dice: int, added: float, guard: int) -> float:
    """The pending attack's value to its maker, with more dice, damage or Defense."""
    attack = being_declared(fight)
    me = fighter(fight, attack.attacker)
    if fight.clash.attacker != NOBODY:
        return clash_value(fight, me, attack.weapon, attack.kind, attack.option, dice) + added
    if attack.savage and attack.kind == Kind.DECISIVE:
        return hit_and_miss(fight, me, target, attack.weapon, attack.kind, attack.option, 0.0, added)[0]
    guarding = attack.guardian == target.index
    against = 0 if attack.savage else defense(fight, target, me, weapon(me, attack.weapon), guarding)
    return attack_value(fight, me, target, attack.weapon, attack.kind, attack.option, against + guard, dice, added)


@rule
def _hit_value(fight: ExaltedFight, me: Fighter, added: float, guard: int) -> float:
    """The same for a hit that a late defence may yet lessen."""
    blow, threshold = attack_on(fight, me), fight.attack.threshold
    enemy = fighter(fight, blow.attacker)
    hit, miss = hit_and_miss(fight, enemy, me, blow.weapon, blow.kind, blow.option, threshold - guard, added)
    return miss if guard >= margin_of(fight, threshold) else hit


@rule
def _boost_gain(fight: ExaltedFight, me: Fighter, verb: int) -> float:
    attack = being_declared(fight)
    target = fighter(fight, attack.target)
    dice, added, price = 0, 0.0, 0.0
    if among(CHARMS, verb):
        benefit = local(Benefit)
        price = -_weigh(fight, me, verb, benefit)
        price -= _extras_value(fight, me, target, attack.weapon, attack.kind, benefit)
        dice, added = _added_dice(benefit), _added_damage(benefit, attack.kind)
    elif verb == Verb.WILLPOWER:
        dice, price = DICE_A_SUCCESS, weights.WILLPOWER
    elif verb != Verb.DECLINE:
        dice = excellency_step(fight, me, verb == Verb.EXCELLENCY_FULL)
        price = _mote_price(me, dice)
    return _pending_value(fight, target, dice, added, 0) - price


@rule
def _defense_gain(fight: ExaltedFight, me: Fighter, verb: int) -> float:
    attack = attack_on(fight, me)
    enemy = fighter(fight, attack.attacker)
    guard, added, extra = 0, 0.0, 0.0
    if among(CHARMS, verb):
        benefit = local(Benefit)
        extra, amounts = _weigh(fight, me, verb, benefit), benefit.amounts
        extra += amounts[Measure.TRIGGERED] * (1.0 if fight.stage == Stage.LATE else 0.5)
        guard, added = int(amounts[Measure.DEFENSE]), _added_damage(benefit, attack.kind)
        hardness = hardness_met(fight, enemy, me, weapon(enemy, attack.weapon), attack.option)
        dice = initiative_to_roll(fight, enemy)
        if amounts[Measure.HARDNESS] > 0 and stopped_by(fight, dice, hardness + int(amounts[Measure.HARDNESS])):
            added = -PER_PLAIN_DIE * dice
        if amounts[Measure.COUNTERATTACKS]:
            extra += weights.COUNTERATTACK * plain_value(fight, me, enemy, me.main_weapon)
    elif verb == Verb.WILLPOWER:
        guard, extra = 1, -weights.WILLPOWER
    elif verb != Verb.DECLINE:
        guard = excellency_step(fight, me, verb == Verb.EXCELLENCY_FULL)
        extra = -_mote_price(me, MOTES_A_DEFENSE * guard)
    if fight.stage == Stage.LATE:
        return extra - _hit_value(fight, me, added, guard)
    if fight.clash.attacker != NOBODY:  # Either may win it.
        return extra - 0.5 * added
    return extra - _pending_value(fight, me, 0, added, guard)


@rule
def _gain(fight: ExaltedFight, me: Fighter, verb: int) -> float:
    if fight.stage == Stage.AFTER:
        return _weigh(fight, me, verb, local(Benefit)) if verb != Verb.DECLINE else 0.0
    return _boost_gain(fight, me, verb) if fight.stage == Stage.BOOST else _defense_gain(fight, me, verb)


@rule
def best_spending(fight: ExaltedFight, me: Fighter) -> int:
    """Charms come before the Excellency, which would use up the cap that they share."""
    best, best_gain, declining = int(Verb.DECLINE), NO_VALUE, 0.0
    verbs = open_among(fight, ON_SPENDING)
    while any_in(verbs):
        verb, verbs = pop_verb(verbs)
        gain = _gain(fight, me, verb)
        if verb == Verb.DECLINE:
            declining = gain
        elif among(CHARMS, verb) and gain > declining:
            gain += 100
        if gain > best_gain:
            best, best_gain = verb, gain
    return move_of(best, me.index)


@rule
def _attack_gain(fight: ExaltedFight, me: Fighter, verb: int, target: Fighter, action_value: float) -> float:
    """What a Charm that is used on the turn adds to the turn's attack: a withering one, if it aids that."""
    number, steps, benefit = me.main_weapon, steps_for(fight, me, verb), local(Benefit)
    known, kind = charm(me, CHARM_OF[verb]), int(Kind.WITHERING)
    weigh_attack(fight, me, CHARM_OF[verb], steps, target, number, kind, benefit)
    if benefit.gain <= benefit.amounts[Measure.INITIATIVE] and me.initiative > initiative_for(known, steps):
        kind = Kind.DECISIVE
        weigh_attack(fight, me, CHARM_OF[verb], steps, target, number, kind, benefit)
    if benefit.amounts[Measure.REACH]:
        return plain_value(fight, me, target, number) - action_value
    if known.duration != Duration.INSTANT or benefit.gain <= 0:
        return -action_value * (known.type == CharmType.SIMPLE)
    against, dice, added = (
        defense(fight, target, me, weapon(me, number)),
        _added_dice(benefit),
        _added_damage(benefit, kind),
    )
    value = attack_value(fight, me, target, number, kind, Option.NONE, against, dice, added)
    value += _extras_value(fight, me, target, number, kind, benefit)
    if kind == Kind.DECISIVE:
        return value - action_value
    return value - attack_value(fight, me, target, number, kind, Option.NONE, against)


@rule(cold=True)
def best_turn_charm(fight: ExaltedFight, me: Fighter, target: Fighter, action_value: float) -> int:
    """A Charm that is worth its price, and worth the turn's action if it takes that; or NO_MOVE."""
    best, best_gain = NO_MOVE, 0.0
    verbs = open_among(fight, CHARMS)
    while any_in(verbs):
        verb, verbs = pop_verb(verbs)
        known, gain = charm(me, CHARM_OF[verb]), _weigh(fight, me, verb, local(Benefit))
        if known.aids_attack and action_left(fight) and target.index != me.index:
            gain += _attack_gain(fight, me, verb, target, action_value)
        elif known.type == CharmType.SIMPLE:
            gain -= action_value
        if gain > best_gain:
            best, best_gain = move_of(verb, me.index), gain
    return best

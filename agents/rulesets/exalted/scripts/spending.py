"""When the tactician spends motes and Willpower: whenever they buy more than they are worth."""

from sparring.agents.rulesets.exalted.scripts import weights
from sparring.agents.rulesets.exalted.scripts.attacks import NO_VALUE, clash_value, plain_value
from sparring.agents.rulesets.exalted.scripts.valuation import attack_value, hit_and_miss, payment_cost
from sparring.envs.core.action_mask import NO_MOVE, among, any_in, open_among, open_verbs, pop_verb
from sparring.envs.core.fight import move_of
from sparring.envs.exalted.observation.estimates import PER_DIE, PER_PLAIN_DIE
from sparring.envs.exalted.observation.observation import accuracy_of, damage_of, protection_of
from sparring.envs.exalted.rules.charms import MOTES_A_DEFENSE, MOTES_A_ROUND
from sparring.envs.exalted.rules.declaring import attack_on, being_declared, excellency_step
from sparring.envs.exalted.rules.field import band
from sparring.envs.exalted.rules.health import full_health
from sparring.envs.exalted.rules.modifiers import defense, hardness_of, soak_of, stopped_by
from sparring.envs.exalted.rules.turns import action_left
from sparring.envs.exalted.rules.weapons import reaches
from sparring.envs.exalted.state import (
    Band,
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
from sparring.envs.exalted.verbs import CHARMS, Verb
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY

DICE_A_SUCCESS = 2
DIE_VALUE = 0.5


@rule
def _mote_price(me: Fighter, motes: int) -> float:
    """Motes that the round's end would restore anyway are nearly free."""
    free = max(me.motes + MOTES_A_ROUND - me.mote_pool, 0)
    return weights.MOTE * (motes - 0.8 * min(free, motes)) * (1 + weights.MOTES_IN_RESERVE / (me.motes + 1))


@rule
def _charm_value(me: Fighter, known: Charm) -> float:
    """What a Charm gives whatever the moment, less its price."""
    healed = min(known.heal, me.damage)
    relief = me.wounds - me.penalties[me.damage - healed]
    value = known.gain_initiative + healed * weights.LEVEL * 7 / max(full_health(me), 7)
    value += relief * weights.WOUND_PENALTY
    if known.duration != Duration.INSTANT:
        effects = known.effects
        each_round = DIE_VALUE * (accuracy_of(effects) + damage_of(effects) + protection_of(effects))
        value += each_round * (weights.SCENE if known.duration == Duration.SCENE else 0.2)
    value -= _mote_price(me, known.motes)
    return value - weights.WILLPOWER * known.willpower - payment_cost(me, known.initiative)


@rule
def _added_damage(known: Charm, kind: int, target: Fighter) -> float:
    effects = known.effects
    if kind == Kind.WITHERING:
        return PER_DIE * (effects.raw_damage + min(effects.ignore_soak, soak_of(target)))
    return PER_PLAIN_DIE * effects.decisive_damage


@rule
def _added_dice(me: Fighter, known: Charm) -> int:
    nines = known.effects.double_nines * weapon(me, me.main_weapon).pool // 5
    return known.effects.attack_dice + DICE_A_SUCCESS * known.effects.attack_successes + nines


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
def _boost_gain(fight: ExaltedFight, me: Fighter, verb: int) -> float:
    attack = being_declared(fight)
    target = fighter(fight, attack.target)
    dice, added, price = 0, 0.0, 0.0
    if among(CHARMS, verb):
        known = charm(me, verb - Verb.CHARM_1)
        dice, added, price = _added_dice(me, known), _added_damage(known, attack.kind, target), -_charm_value(me, known)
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
        known = charm(me, verb - Verb.CHARM_1)
        effects = known.effects
        guard, extra = effects.defense + effects.ignore_onslaught * me.onslaught, _charm_value(me, known)
        if attack.kind == Kind.WITHERING:
            added = -PER_DIE * effects.soak
        elif effects.hardness and stopped_by(
            fight, enemy.initiative, hardness_of(me, attack.option) + effects.hardness
        ):
            added = -PER_PLAIN_DIE * enemy.initiative
        if effects.counterattack and not attack.counter and reaches(fight, me, weapon(me, me.main_weapon), enemy):
            extra += weights.COUNTERATTACK * plain_value(fight, me, enemy, me.main_weapon)
    elif verb == Verb.WILLPOWER:
        guard, extra = 1, -weights.WILLPOWER
    elif verb != Verb.DECLINE:
        guard = excellency_step(fight, me, verb == Verb.EXCELLENCY_FULL)
        extra = -_mote_price(me, MOTES_A_DEFENSE * guard)
    if fight.clash.attacker != NOBODY:  # Either may win it.
        return extra - 0.5 * added
    return extra - _pending_value(fight, me, 0, added, guard)


@rule
def best_spending(fight: ExaltedFight, me: Fighter) -> int:
    """Charms come before the Excellency, which would use up the cap that they share."""
    best, best_gain, declining = int(Verb.DECLINE), NO_VALUE, 0.0
    verbs = open_verbs(fight)
    while any_in(verbs):
        verb, verbs = pop_verb(verbs)
        gain = _boost_gain(fight, me, verb) if fight.stage == Stage.BOOST else _defense_gain(fight, me, verb)
        if verb == Verb.DECLINE:
            declining = gain
        elif among(CHARMS, verb) and gain > declining:
            gain += 100
        if gain > best_gain:
            best, best_gain = verb, gain
    return move_of(best, me.index)


@rule
def best_turn_charm(fight: ExaltedFight, me: Fighter, target: Fighter, action_value: float) -> int:
    """A Charm that is worth its price, and worth the turn's action if it takes that; or NOTHING."""
    best, best_gain, arm = NO_MOVE, 0.0, weapon(me, me.main_weapon)
    in_reach = action_left(fight) and reaches(fight, me, arm, target)
    needs_aim = action_left(fight) and not in_reach and Band.MEDIUM <= band(me.at, target.at) <= arm.range
    verbs = open_among(fight, CHARMS)
    while any_in(verbs):
        verb, verbs = pop_verb(verbs)
        known = charm(me, verb - Verb.CHARM_1)
        gain = _charm_value(me, known)
        if known.effects.waive_aim and needs_aim:
            gain += plain_value(fight, me, target, me.main_weapon) - action_value
        elif known.duration == Duration.INSTANT and in_reach and known.heal == 0:
            against, added = defense(fight, target, me, arm), _added_damage(known, Kind.WITHERING, target)
            dice = _added_dice(me, known)
            gain += attack_value(fight, me, target, me.main_weapon, Kind.WITHERING, Option.NONE, against, dice, added)
            gain -= attack_value(fight, me, target, me.main_weapon, Kind.WITHERING, Option.NONE, against)
        elif known.type == CharmType.SIMPLE:
            gain -= action_value
        if gain > best_gain:
            best, best_gain = move_of(verb, me.index), gain
    return best

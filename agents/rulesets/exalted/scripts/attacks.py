"""The tactician's choice of attack: on its turn, in a clash, and in a grapple."""

import math

from sparring.agents.rulesets.exalted.scripts import weights
from sparring.agents.rulesets.exalted.scripts.valuation import (
    attack_value,
    decisive_hit,
    hit_and_miss,
    likely_weapon,
    price_of,
    withering_hit,
)
from sparring.envs.core.action_mask import NO_MOVE, among, any_in, is_open, open_among, pop_verb
from sparring.envs.core.fight import allies_of, enemies_of, has, move_of, pop
from sparring.envs.core.vocabulary import verb_set
from sparring.envs.exalted.observation.estimates import PER_DIE, PER_PLAIN_DIE, to_hit
from sparring.envs.exalted.rules.damage import CLASH_INITIATIVE, CLASH_LEVELS
from sparring.envs.exalted.rules.damage_dice import rounds_thrown
from sparring.envs.exalted.rules.declaring import decode_attack
from sparring.envs.exalted.rules.defense import defense
from sparring.envs.exalted.rules.dice import Doubles, chance_of
from sparring.envs.exalted.rules.field import band
from sparring.envs.exalted.rules.health import health_left
from sparring.envs.exalted.rules.pools import attack_pool
from sparring.envs.exalted.state import Band, ExaltedFight, Fighter, Kind, Option, Tag, fighter, weapon
from sparring.envs.exalted.verbs import CLASHES, DECISIVES, GRAPPLE_ACTIONS, OWN_GAMBITS, Verb
from sparring.envs.jit.bits import count
from sparring.envs.jit.compiler import rule

NO_VALUE = -1e9
LEAST_FOR_DECISIVE = 5
VARIANCE_A_DIE = 0.45
KINDS = len(Kind)

# A shot at the mount and the harder Distracts gain nothing over the plain forms.
CONSIDERED = verb_set(
    *(Verb.WITHERING, Verb.WITHERING_CHOPPING, Verb.WITHERING_PIERCING, Verb.WITHERING_SMASHING),
    *(Verb.DECISIVE, Verb.DECISIVE_CHOPPING, Verb.DECISIVE_SMASHING),
    *(Verb.DISARM, Verb.UNHORSE, Verb.DISTRACT_3, Verb.GRAPPLE, OWN_GAMBITS),
)


@rule
def pressure_on(fight: ExaltedFight, me: Fighter) -> float:
    """About how many attacks the fighter will draw before the next turn."""
    able, enemies = 0, enemies_of(fight, me.index)
    while enemies:
        index, enemies = pop(enemies)
        enemy = fighter(fight, index)
        able += band(me.at, enemy.at) <= max(weapon(enemy, enemy.main_weapon).range, Band.SHORT)
    return able / (1 + 0.6 * count(allies_of(fight, me.index)))


@rule
def _allies_to_act(fight: ExaltedFight, me: Fighter) -> int:
    waiting, allies = 0, allies_of(fight, me.index)
    while allies:
        index, allies = pop(allies)
        waiting += not fighter(fight, index).acted
    return waiting


@rule
def _is_pointless(fight: ExaltedFight, me: Fighter, target: Fighter, verb: int) -> bool:
    """Cheap tests that rule an attack out before its odds are computed."""
    if verb == Verb.DECISIVE_CHOPPING:
        return not me.initiative - 1 <= target.hardness <= me.initiative + 1
    if verb == Verb.GRAPPLE:
        return me.grapple_pool <= max(target.parry, target.evasion) and not me.tags_in_hand & Tag.GRAPPLING
    too_weak = me.initiative < LEAST_FOR_DECISIVE and health_left(target) > me.initiative and not me.gift
    return (
        too_weak
        and among(DECISIVES, verb)
        and not fight.turn.blows
        and not (fight.turn.charm_attack and not is_open(fight, Verb.WITHERING))
    )


@rule
def _best_attack_on(fight: ExaltedFight, me: Fighter, target: Fighter, pressure: float) -> tuple[int, float]:
    best, best_value = NO_MOVE, NO_VALUE
    last_roll, chance, threshold = NO_MOVE, 0.0, 0.0
    verbs = open_among(fight, CONSIDERED)
    while any_in(verbs):
        verb, verbs = pop_verb(verbs)
        if not has(fight.targets[verb], target.index) or _is_pointless(fight, me, target, verb):
            continue
        kind, option, _ = decode_attack(verb)
        number = likely_weapon(fight, me, target, kind, option)
        roll = KINDS * number + (kind if me.in_effect else kind != Kind.WITHERING)
        if roll != last_roll:  # Neighbouring verbs mostly share their roll.
            last_roll = roll
            chance, threshold = to_hit(fight, me, target, number, kind, defense(fight, target, me, weapon(me, number)))
        hit, miss = hit_and_miss(fight, me, target, number, kind, option, threshold, 0.0)
        value = chance * hit + (1 - chance) * miss - price_of(fight, me, number, option, pressure)
        if value > best_value:
            best, best_value = move_of(verb, target.index), value
    return best, best_value


@rule
def best_attack(fight: ExaltedFight, me: Fighter, pressure: float) -> tuple[int, float]:
    """The best of the open attacks and its value, or NOTHING."""
    best, best_value, following = NO_MOVE, NO_VALUE, _allies_to_act(fight, me)
    enemies = enemies_of(fight, me.index)
    while enemies:
        index, enemies = pop(enemies)
        target = fighter(fight, index)
        move, value = _best_attack_on(fight, me, target, pressure)
        value += weights.ONSLAUGHT * following * (1.0 if target.acted else 0.5)
        if move != NO_MOVE and value > best_value:
            best, best_value = move, value
    return best, best_value


@rule
def plain_value(fight: ExaltedFight, me: Fighter, target: Fighter, number: int, dice: int = 0) -> float:
    """The better of the two plain attacks with a weapon, whether or not it is legal now."""
    against = defense(fight, target, me, weapon(me, number))
    value = attack_value(fight, me, target, number, Kind.WITHERING, Option.NONE, against, dice)
    if me.initiative < LEAST_FOR_DECISIVE or me.group:
        return value
    return max(value, attack_value(fight, me, target, number, Kind.DECISIVE, Option.NONE, against, dice))


@rule
def clash_value(fight: ExaltedFight, me: Fighter, number: int, kind: int, option: int, dice: int) -> float:
    """The value of being in the pending clash with an attack, by a normal curve for the margin."""
    clashing = me.index == fight.attack.target
    theirs = fight.attack if clashing else fight.clash
    enemy = fighter(fight, theirs.attacker)
    my_dice = max(attack_pool(fight, me, enemy, number, kind, True) + dice, 0)
    their_dice = max(attack_pool(fight, enemy, me, theirs.weapon, theirs.kind, True), 0)
    lead, spread = PER_DIE * (my_dice - their_dice), math.sqrt(VARIANCE_A_DIE * (my_dice + their_dice) + 0.1)
    chance = 1 / (1 + math.exp(-1.7 * lead / spread))
    margin = 0.8 * spread
    won, lost = hit_and_miss(fight, me, enemy, number, kind, option, max(margin + lead / 2, 0.0), _clash_damage(kind))
    threshold, added = max(margin - lead / 2, 0.0), _clash_damage(theirs.kind)
    their_win, their_loss = hit_and_miss(fight, enemy, me, theirs.weapon, theirs.kind, theirs.option, threshold, added)
    decided = chance * (won - their_loss + 2 * weights.GUARD) + (1 - chance) * (lost - their_win - 2 * weights.GUARD)
    anyone_hits = chance_of(my_dice + their_dice, Doubles.TENS, 1)
    risk = weights.CLASH_DECISIVE * (kind == Kind.DECISIVE)
    return anyone_hits * decided + (1 - anyone_hits) * (lost - their_loss) - risk


@rule
def _clash_damage(kind: int) -> float:
    return CLASH_INITIATIVE if kind == Kind.WITHERING else CLASH_LEVELS


@rule
def answer_clash(fight: ExaltedFight, me: Fighter) -> int:
    attack = fight.attack
    enemy = fighter(fight, attack.attacker)
    against = defense(fight, me, enemy, weapon(enemy, attack.weapon))
    suffered = attack_value(fight, enemy, me, attack.weapon, attack.kind, attack.option, against)
    forgone = plain_value(fight, me, enemy, me.main_weapon) * weights.CLASH_FORGONE
    best, best_value = int(Verb.DECLINE), forgone - suffered
    verbs = open_among(fight, CLASHES)
    while any_in(verbs):
        verb, verbs = pop_verb(verbs)
        kind, option, _ = decode_attack(verb)
        number = likely_weapon(fight, me, enemy, kind, option)
        value = clash_value(fight, me, number, kind, option, 0) - price_of(fight, me, number, option, 1.0)
        if value > best_value:
            best, best_value = verb, value
    return move_of(best, me.index)


@rule
def best_grapple_action(fight: ExaltedFight, me: Fighter) -> int:
    """What to do with a victim."""
    victim = fighter(fight, me.holding)
    threshold = PER_DIE * attack_pool(fight, me, victim, me.unarmed, Kind.WITHERING, False)
    kept, thrown = weights.CONTROL * (me.control - 1), rounds_thrown(me)
    best, best_value = int(Verb.RELEASE), NO_VALUE
    verbs = open_among(fight, GRAPPLE_ACTIONS)
    while any_in(verbs):
        verb, verbs = pop_verb(verbs)
        throwing = verb == Verb.THROW_WITHERING or verb == Verb.THROW_DECISIVE
        value, extra = (weights.THROW * (not victim.prone) - kept, thrown) if throwing else (0.0, 0)
        if verb == Verb.RESTRAIN:
            value = weights.RESTRAIN * (1 + count(allies_of(fight, me.index))) - weights.CONTROL
        elif decode_attack(verb)[0] == Kind.WITHERING:
            value += withering_hit(fight, me, victim, me.unarmed, Option.NONE, threshold, 2 * extra * PER_DIE)
        else:
            value += decisive_hit(fight, me, victim, Option.NONE, me.initiative, extra * PER_PLAIN_DIE)
        if value > best_value:
            best, best_value = verb, value
    return move_of(best, me.index)

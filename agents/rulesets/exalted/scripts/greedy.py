"""`greedy`: the move with the best immediate expected gain, with no lookahead."""

from sparring.envs.core.action_mask import NO_MOVE, among, next_move
from sparring.envs.core.fight import MOVE_STRIDE, enemies_of
from sparring.envs.exalted.effects import Measure
from sparring.envs.exalted.observation.estimates import decisive_harm, to_hit, withering_harm
from sparring.envs.exalted.rules.activation import benefit_of, steps_for
from sparring.envs.exalted.rules.benefit import Benefit, Moment
from sparring.envs.exalted.rules.declaring import being_declared, decode_attack
from sparring.envs.exalted.rules.defense import defense
from sparring.envs.exalted.rules.field import band
from sparring.envs.exalted.rules.health import health_left
from sparring.envs.exalted.rules.initiative import BASE_INITIATIVE, CRASH_BONUS, miss_cost
from sparring.envs.exalted.rules.weapons import use_cost
from sparring.envs.exalted.state import Band, ExaltedFight, Fighter, Kind, Stage, Tag, charm, fighter, weapon
from sparring.envs.exalted.verbs import BLOWS, CHARM_OF, CHARMS, CLASHES, SAVAGES, WEAPONS, Verb
from sparring.envs.jit.compiler import quiet_kernel, rule
from sparring.envs.jit.memory import local
from sparring.envs.jit.records import NOBODY, Record

LEVEL_VALUE = 4.0
"""A health level, in points of Initiative."""
KILL_VALUE = 20.0
USEFUL_INITIATIVE = 20
SLIGHT = 0.01
"""The unit for moves that gain nothing now, but without which nothing could be gained."""


@quiet_kernel
def pick(fight: ExaltedFight, context: Record, noise: int) -> int:
    me = fighter(fight, fight.decider)
    best, best_gain, move = 0, -1e9, next_move(fight, NO_MOVE)
    while move != NO_MOVE:
        gain = _gain(fight, me, move // MOVE_STRIDE, fighter(fight, move % MOVE_STRIDE))
        if gain > best_gain:
            best, best_gain = move, gain
        move = next_move(fight, move)
    return best


@rule
def _blow(fight: ExaltedFight, me: Fighter, target: Fighter, number: int, kind: int, option: int, sure: bool) -> float:
    arm = weapon(me, number)
    cost = use_cost(fight, arm, option)
    chance, threshold = to_hit(fight, me, target, number, kind, 0 if sure else defense(fight, target, me, arm))
    if kind == Kind.WITHERING:
        damage, crash = withering_harm(fight, me, target, number, option, threshold)
        return chance * (2 * damage + 1 + CRASH_BONUS * crash) - cost
    initiative, chance = me.initiative - cost, 1.0 if sure else chance
    levels, kill = decisive_harm(fight, me, target, option, initiative)
    on_hit = LEVEL_VALUE * levels + KILL_VALUE * kill - (min(initiative, USEFUL_INITIATIVE) - BASE_INITIATIVE)
    return chance * on_hit - (1 - chance) * miss_cost(initiative) - cost


@rule
def _gain(fight: ExaltedFight, me: Fighter, verb: int, target: Fighter) -> float:
    kind, option, _ = decode_attack(verb)
    if among(BLOWS, verb):
        return 1.0 + _blow(fight, me, target, me.main_weapon, kind, option, False)
    if among(CLASHES, verb):
        return _blow(fight, me, fighter(fight, fight.attack.attacker), me.main_weapon, kind, option, False)
    if among(SAVAGES, verb):
        return _blow(fight, me, fighter(fight, me.holding), me.unarmed, kind, option, True)
    if among(WEAPONS, verb):
        return _weapon_gain(fight, me, verb - Verb.WEAPON_1)
    if among(CHARMS, verb):
        return _charm_gain(fight, me, verb)
    if verb == Verb.RELEASE and fight.stage != Stage.TURN:
        return -(KILL_VALUE**2)
    if verb == Verb.EXCELLENCY_FULL or verb == Verb.WILLPOWER or verb == Verb.KNOCK_PRONE or verb == Verb.ACT:
        return 1.0
    if verb == Verb.TASK:
        return 5.0
    if verb == Verb.STRIKE:
        return -SLIGHT * health_left(target)
    return _preparation(fight, me, verb, target)


@rule(cold=True)
def _charm_gain(fight: ExaltedFight, me: Fighter, verb: int) -> float:
    known, benefit = charm(me, CHARM_OF[verb]), local(Benefit)
    benefit_of(fight, me, CHARM_OF[verb], steps_for(fight, me, verb), local(Moment), benefit)
    at_once = fight.stage != Stage.TURN or benefit.amounts[Measure.INITIATIVE] > 0 or known.aids_attack
    return (99.0 if at_once else LEVEL_VALUE * benefit.amounts[Measure.HEALING]) * (not known.health)


@rule
def _weapon_gain(fight: ExaltedFight, me: Fighter, number: int) -> float:
    if fight.stage == Stage.DRAW:
        return float(weapon(me, number).damage)
    attack = being_declared(fight)
    kind = min(attack.kind, Kind.DECISIVE)  # A gambit is rolled as a decisive attack is.
    return _blow(fight, me, fighter(fight, attack.target), number, kind, attack.option, False)


@rule
def _preparation(fight: ExaltedFight, me: Fighter, verb: int, target: Fighter) -> float:
    """Stand up, take a weapon, and get an enemy within its reach."""
    arm, distance = weapon(me, me.main_weapon), band(me.at, target.at)
    if verb == Verb.END_TURN or verb == Verb.DECLINE:
        return 0.0
    if verb == Verb.DRAW and (me.main_weapon == me.unarmed or (arm.unloaded and arm.tags & Tag.SLOW != 0)):
        return 3.0
    if verb == Verb.RISE:
        return 2.0
    if verb == Verb.AIM and Band.MEDIUM <= distance <= arm.range:
        return SLIGHT * (20 - distance)
    if verb == Verb.MOVE_TOWARD and enemies_of(fight, me.index) >> target.index & 1:
        wanted = arm.range == Band.CLOSE or (distance > Band.SHORT and me.aiming_at == NOBODY)
        return SLIGHT * (10 - distance) if wanted or fight.turn.actions_used == 0 else -1.0
    return -1.0

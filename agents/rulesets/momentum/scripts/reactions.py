"""The tactician's reactions. It reacts when that is worth more than keeping the Momentum."""

from typing import TypeAlias

from sparring.agents.rulesets.momentum.scripts.actions import flourish_value, spell_value
from sparring.agents.rulesets.momentum.scripts.valuation import (
    FighterValues,
    attack_value,
    attacks_a_round,
    condition_value,
    hit_value,
    momentum_value,
    wound_value,
)
from sparring.agents.rulesets.momentum.scripts.weights import (
    BOTCH,
    IDLE,
    INTERFERE,
    KEPT_TO_INTERFERE,
    OWN_TURN,
    RESERVE,
    SIDESTEP,
)
from sparring.envs.core.action_mask import among, any_in, banned_to, open_among, pop_verb
from sparring.envs.core.fight import allies_of, enemies_of, pop
from sparring.envs.jit.bits import count
from sparring.envs.jit.compiler import rule
from sparring.envs.momentum.observation.estimates import (
    assistance_odds,
    chance_to_avoid,
    defence_odds,
    interference_odds,
    mean_over,
    mitigation_odds,
    pending_damage,
    pending_odds,
    weapon_odds,
)
from sparring.envs.momentum.observation.proximity import moves_to_strike
from sparring.envs.momentum.rules.attacks import base_damage, pending_weapon, weapon_damage
from sparring.envs.momentum.rules.damage import body_left
from sparring.envs.momentum.rules.gear import in_hand
from sparring.envs.momentum.rules.grid import distance, where, within
from sparring.envs.momentum.rules.reactions import SKILL_OF
from sparring.envs.momentum.rules.rolls import RollFlag, success_chance, triumph_chance
from sparring.envs.momentum.state import Condition, Defence, Kind, MomentumFight, Skill, Stage, Tag
from sparring.envs.momentum.verbs import DEFENCE_OF, DEFENCES, Verb

Threat: TypeAlias = tuple[float, float, float, int]
"""For the rest of a round: the hits expected, the value of a defence and of Interfering, and the most attacks."""


@rule
def react(fight: MomentumFight, values: FighterValues) -> int:
    """The verb of the best reaction."""
    index, stage = fight.decider, fight.attack.stage
    if stage == Stage.DEFEND:
        verb, gain = _best_defence(fight, values, index)
        if pending_damage(fight) >= body_left(fight.fighters[index]):
            return verb
    elif stage == Stage.INTERFERE:
        verb, gain = Verb.INTERFERE, _interference_value(fight, values, index)
    else:
        verb, gain = Verb.ASSIST, _assistance_value(fight, values, index)
    return verb if gain > 0 and gain > _price(fight, values, index) else Verb.DECLINE


@rule
def mitigate_or_not(fight: MomentumFight) -> int:
    """Mitigate is free, but risks the armor. That is too much only when it can do little."""
    fighter = fight.fighters[fight.decider]
    if fight.attack.tags & Tag.STUN:
        odds = mitigation_odds(fighter, pending_weapon(fight).strike)
        return Verb.MITIGATE if triumph_chance(odds) > odds[0] else Verb.DECLINE
    return Verb.MITIGATE


@rule
def expected_threat(fight: MomentumFight, values: FighterValues, index: int) -> Threat:
    fighter, here = fight.fighters[index], where(fight, index)
    hits = saved = interference = 0.0
    enemies, most = enemies_of(fight, index), 0
    while enemies:
        enemy, enemies = pop(enemies)
        foe, weapon = fight.fighters[enemy], in_hand(fight, enemy)
        gap = distance(where(fight, enemy), here)
        attacks = _attacks_to_come(fight, enemy, moves_to_strike(fight, gap, weapon.reach))
        if attacks <= 0:
            continue
        most += attacks
        others = within(fight, allies_of(fight, index), where(fight, enemy), max(gap, weapon.reach))
        share = 1 / (1 + count(others) + 0.3 * count(allies_of(fight, index) & ~others))
        expected = share * attacks * success_chance(weapon_odds(fight, foe, fighter.armor_rating))
        harm = wound_value(fight, values, index, max(base_damage(fight, foe, weapon, fighter), 1))
        hits, saved = hits + expected, saved + expected * harm * chance_to_avoid(fight, index, weapon, foe.tags)
        if not weapon.ranged and attacks > _is_pending(fight, enemy):
            interference = max(interference, values.attack[enemy] * (1.0 if gap <= fight.options.nearby else share))
    if among(banned_to(fight, index), Verb.INTERFERE):
        interference = 0.0
    interference *= KEPT_TO_INTERFERE * fighter.abilities[Skill.MANEUVER].rating / 60
    return hits, saved / hits if hits else 0.0, interference, most


@rule
def reserve_value(threat: Threat, kept: int) -> float:
    """The value of the last of so many Momentum kept for reactions."""
    hits, saved, interference, most = threat
    needed = min(max(hits - 0.7 * (kept - 1), 0.0), 1.0) if kept > 1 else hits / (1 + 0.45 * hits * hits) ** 0.5
    needed = min(needed, 1.0) if kept <= most else 0.0  # An attack allows one defence.
    if saved > interference:
        return RESERVE * (needed * saved + (1 - needed) * interference / kept)
    return RESERVE * interference / kept


@rule
def _attacks_to_come(fight: MomentumFight, enemy: int, moves: int) -> int:
    foe = fight.fighters[enemy]
    if _turn_is_past(fight, enemy):
        return 0
    attacks = foe.momentum - moves
    if enemy != fight.turn.fighter:
        return attacks_a_round(fight, attacks)
    if fight.attacks_per_turn:
        attacks = min(attacks, fight.attacks_per_turn - fight.turn.attacks)
    return attacks + _is_pending(fight, enemy)


@rule
def _is_pending(fight: MomentumFight, enemy: int) -> bool:
    """The enemy has declared an attack on the decider, and has yet to roll it."""
    attack = fight.attack
    return attack.stage == Stage.INTERFERE and attack.attacker == enemy and attack.target == fight.decider


@rule
def _turn_is_past(fight: MomentumFight, index: int) -> bool:
    return fight.fighters[index].acted and index != fight.turn.fighter


@rule
def _price(fight: MomentumFight, values: FighterValues, index: int) -> float:
    """What one Momentum would do otherwise: in the fighter's own turn, or in a later reaction."""
    fighter, threat = fight.fighters[index], expected_threat(fight, values, index)
    if _turn_is_past(fight, index):
        return reserve_value(threat, fighter.momentum)
    attacker, weapon = fight.attack.attacker, in_hand(fight, index)
    moves = moves_to_strike(fight, distance(where(fight, index), where(fight, attacker)), weapon.reach)
    spare = fighter.momentum - attacks_a_round(fight, fighter.momentum) - min(moves, 1)
    blow = attack_value(fight, values, index, weapon, attacker, 0)
    if fighter.spell_count:
        blow = max(blow, values.attack[index])
    if spare > 0:
        return max(IDLE * blow / spare, reserve_value(threat, spare))
    return max(OWN_TURN * blow, reserve_value(threat, fighter.momentum))


@rule
def _pending_hit_value(fight: MomentumFight, values: FighterValues) -> float:
    attack = fight.attack
    plain, triumphant = hit_value(fight, values, attack.attacker, pending_weapon(fight), attack.target, attack.tags)
    return triumphant if attack.triumph else plain


@rule
def _best_defence(fight: MomentumFight, values: FighterValues, index: int) -> tuple[int, float]:
    attack, fighter, weapon = fight.attack, fight.fighters[index], pending_weapon(fight)
    harm, lethal = _pending_hit_value(fight, values), pending_damage(fight) >= body_left(fighter)
    best, best_gain = int(Verb.DECLINE), 0.0
    verbs = open_among(fight, DEFENCES)
    while any_in(verbs):
        verb, verbs = pop_verb(verbs)
        odds = defence_odds(fighter, DEFENCE_OF[verb], weapon.strike, attack.tags)
        success, triumph, botch = _side_effects(fight, values, index, DEFENCE_OF[verb])
        gain = success_chance(odds) * (harm + success) + triumph_chance(odds) * triumph
        gain -= 0.0 if lethal else BOTCH * odds[0] * botch
        if gain > best_gain:
            best, best_gain = verb, gain
    return best, best_gain


@rule
def _side_effects(fight: MomentumFight, values: FighterValues, index: int, defence: int) -> tuple[float, float, float]:
    """What a defence gains beyond the hit avoided on a success and on a Triumph, and what its Botch loses."""
    attacker, fighter = fight.attack.attacker, fight.fighters[index]
    remaining, theirs = fight.fighters[attacker].momentum, momentum_value(fight, values, attacker)
    if defence == Defence.BLOCK:
        return 0.0, remaining * theirs, 0.03 * values.kill[index]
    if defence == Defence.DODGE:
        slips = distance(where(fight, index), where(fight, attacker)) == pending_weapon(fight).reach
        chased = _attacks_to_come(fight, attacker, 0) > 0
        mine = momentum_value(fight, values, index)
        step = SIDESTEP * slips * (theirs if chased else -mine * (in_hand(fight, index).reach == 1))
        return step, mine, condition_value(fight, values, index, Condition.PRONE)
    lost = fight.options.damaged_weapon_loss
    loss = lost / max(weapon_damage(fight, fighter, in_hand(fight, index)), lost, 1)
    return 0.0, values.attack[index], 0.5 * loss * values.kill[index]


@rule
def _interference_value(fight: MomentumFight, values: FighterValues, index: int) -> float:
    attack = fight.attack
    if attack.kind == Kind.SPELL:
        plain = triumphant = spell_value(fight, values, attack.attacker, attack.spell - 1, attack.target)
    elif attack.kind == Kind.FLOURISH:
        plain, triumphant = flourish_value(fight, values, attack.attacker)
    else:
        weapon = pending_weapon(fight)
        plain, triumphant = hit_value(fight, values, attack.attacker, weapon, attack.target, attack.tags)
    saved = mean_over(pending_odds(fight), plain, triumphant)
    saved -= mean_over(pending_odds(fight, RollFlag.HINDERED), plain, triumphant)
    return INTERFERE * saved * success_chance(interference_odds(fight, fight.fighters[index]))


@rule
def _assistance_value(fight: MomentumFight, values: FighterValues, index: int) -> float:
    attack, helper, skill = fight.attack, fight.fighters[index], SKILL_OF[fight.attack.defence]
    ally, strike = fight.fighters[attack.target], pending_weapon(fight).strike
    odds = assistance_odds(fight, helper, skill)
    alone = success_chance(defence_odds(ally, attack.defence, strike, attack.tags))
    helped = success_chance(defence_odds(ally, attack.defence, strike, attack.tags, 0, helper.abilities[skill].talent))
    hindered = success_chance(defence_odds(ally, attack.defence, strike, attack.tags, RollFlag.HINDERED))
    gain = success_chance(odds) * (helped - alone) - 2 * odds[0] * (alone - hindered)
    return gain * _pending_hit_value(fight, values)

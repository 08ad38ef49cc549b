"""The features that say what the next attack would do, and what a tag or Focus would add to it."""

from typing import TypeAlias

from sparring.envs.core.action_mask import among, banned_to, is_open
from sparring.envs.core.action_space import slot_of
from sparring.envs.core.fight import DecisionKind, enemies_of, pop
from sparring.envs.jit.bits import count
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY
from sparring.envs.momentum.observation.estimates import defence_odds, is_equipped_for, mitigation_odds, weapon_odds
from sparring.envs.momentum.observation.features import PER_MOMENTUM, FighterFeatures, Observation
from sparring.envs.momentum.observation.proximity import blows, is_yet_to_act
from sparring.envs.momentum.rules.attacks import base_damage
from sparring.envs.momentum.rules.damage import body_left, next_refill
from sparring.envs.momentum.rules.gear import in_hand
from sparring.envs.momentum.rules.grid import distance, free_steps, where
from sparring.envs.momentum.rules.reactions import may_defend, may_mitigate
from sparring.envs.momentum.rules.rolls import RollFlag, focus_flags, success_chance, triumph_chance
from sparring.envs.momentum.rules.tags import VERB_OF_TAG, allowed_by, fitting, inflicted_by
from sparring.envs.momentum.rules.wards import protects
from sparring.envs.momentum.state import Condition, Fighter, MomentumFight, Skill, Tag
from sparring.envs.momentum.verbs import DEFENCE_OF, Verb

Forecast: TypeAlias = tuple[float, float, float]
"""Of one attack: its chance to land, the mean share of the target's Body that it takes, and its chance to fell."""

_DEFENCE_VERBS = tuple(verb.value for verb in Verb if DEFENCE_OF[verb])


@rule
def describe_attacks(fight: MomentumFight, viewer: int, out: Observation) -> None:
    enemies, likeliest, best = enemies_of(fight, viewer), NOBODY, 0.0
    while enemies:
        index, enemies = pop(enemies)
        row = out.fighters[slot_of(fight, viewer, index)]
        _describe_exchange(fight, viewer, index, row)
        out.harm_faced += min(row.their_turn_harm, 1.0)
        appeal = 1 + row.harm + row.in_reach * 10 + row.strikes_after_move * 5 - row.distance * 0.1
        if appeal > best:
            likeliest, best = index, appeal
    if likeliest != NOBODY and fight.decider == viewer and fight.decision_kind == DecisionKind.TURN:
        _describe_preparations(fight, viewer, likeliest, out)


@rule
def describe_options(fight: MomentumFight, index: int, row: FighterFeatures) -> None:
    fighter, banned = fight.fighters[index], banned_to(fight, index)
    row.maneuver_skill = fighter.abilities[Skill.MANEUVER].rating * 0.01
    row.hemmed_in, row.nearly_hemmed_in = row.room == 0, row.room == 1 / 8
    row.warded = protects(fighter.ward) * min(fighter.ward.rounds + 1, 3) / 3
    tags = allowed_by(fighter, in_hand(fight, index)) | (fight.shield.allows if fighter.shield else 0)
    while tags:
        bit, tags = pop(tags)
        row.tag[bit].usable = not among(banned, VERB_OF_TAG[bit])


@rule
def attacks_next_turn(fight: MomentumFight, index: int, gap: int, tags: int = 0) -> int:
    """A rough count, of those that a fighter could make once recovered from a hit with these tags."""
    fighter, this_round = fight.fighters[index], index == fight.turn.fighter or is_yet_to_act(fight, index)
    momentum = fighter.momentum if this_round else next_refill(fight, fighter)
    if tags & Tag.STUN:
        momentum -= max(fight.options.stun_momentum - (0 if this_round else fighter.momentum), 0)
    gap += tags & Tag.SHOVE != 0
    conditions, must_move = fighter.conditions | inflicted_by(tags), gap > in_hand(fight, index).reach
    momentum -= count(conditions & (Condition.ACTIONS_BOUND | Condition.PRONE | Condition.ENTANGLED * must_move))
    momentum -= fighter.weapon_count > 0 and (fighter.wielding == 0 or tags & Tag.DISARM != 0)
    return blows(fight, index, gap, momentum, False)


@rule
def _describe_exchange(fight: MomentumFight, viewer: int, index: int, row: FighterFeatures) -> None:
    gap = distance(where(fight, viewer), where(fight, index))
    row.landing_chance, row.harm, row.kill_chance = _forecast(fight, viewer, index, 0, 0)
    row.their_landing_chance, row.their_harm, row.their_kill_chance = _forecast(fight, index, viewer, 0, 0)
    mine, theirs = attacks_next_turn(fight, viewer, gap), attacks_next_turn(fight, index, gap)
    row.their_attacks = theirs * PER_MOMENTUM
    row.turn_harm, row.their_turn_harm = min(mine * row.harm, 2.0), min(theirs * row.their_harm, 2.0)
    row.their_attacks_at_reach = attacks_next_turn(fight, index, in_hand(fight, viewer).reach) * PER_MOMENTUM


@rule
def _describe_preparations(fight: MomentumFight, viewer: int, index: int, out: Observation) -> None:
    """What each would add to an attack on one enemy."""
    fighter, target, row = fight.fighters[viewer], fight.fighters[index], out.fighters[slot_of(fight, viewer, index)]
    row.likeliest_target, gap = 1.0, distance(where(fight, viewer), where(fight, index))
    if is_open(fight, Verb.FOCUS):
        landing, harm, kill = _forecast(fight, viewer, index, 0, focus_flags(fight))
        out.focus_landing, out.focus_harm = landing - row.landing_chance, harm - row.harm
        out.focus_kill = kill - row.kill_chance
    tags, undenied = (
        fitting(fighter, in_hand(fight, viewer), target),
        attacks_next_turn(fight, index, gap, fighter.tags),
    )
    while tags:
        bit, tags = pop(tags)
        if not is_open(fight, VERB_OF_TAG[bit]):
            continue
        landing, harm, kill = _forecast(fight, viewer, index, 1 << bit, 0)
        denied = landing * (undenied - attacks_next_turn(fight, index, gap, fighter.tags | 1 << bit))
        gain = out.tag[bit]
        gain.usable = 1.0
        gain.landing, gain.harm, gain.kill = landing - row.landing_chance, harm - row.harm, kill - row.kill_chance
        gain.spared = min(denied * row.their_harm, 2.0)
        gain.denied = min(denied + landing * _other_losses(fight, index, 1 << bit), 3.0) * 0.5


@rule
def _other_losses(fight: MomentumFight, index: int, tag: int) -> float:
    """The Momentum's worth of preparations or reactions that a tag would cost a fighter."""
    fighter = fight.fighters[index]
    if tag == Tag.DISTRACT:
        return count(fighter.tags) + fighter.focused + fighter.progress
    if tag == Tag.BIND_REACTIONS and may_defend(fighter):
        return fighter.momentum * _chance_to_avoid(fight, index, fight.turn.fighter, 0)
    return 0.0


@rule
def _chance_to_avoid(fight: MomentumFight, index: int, attacker: int, tags: int) -> float:
    """By the best defence that is not banned. A Dodge needs a square to step to."""
    fighter, weapon, best = fight.fighters[index], in_hand(fight, attacker), 0.0
    for verb in _DEFENCE_VERBS:
        if verb == Verb.DODGE and not free_steps(fight, where(fight, index)):
            continue
        if is_equipped_for(fight, index, DEFENCE_OF[verb], weapon) and not among(banned_to(fight, index), verb):
            odds = defence_odds(fighter, DEFENCE_OF[verb], weapon.strike, tags, _feint_flags(tags))
            best = max(best, success_chance(odds))
    return best


@rule
def _feint_flags(tags: int) -> int:
    return RollFlag.INEPT if tags & Tag.FEINT else 0


@rule
def _forecast(fight: MomentumFight, index: int, victim: int, more_tags: int, flags: int) -> Forecast:
    """The next attack with the weapon in hand, if the target defends and Mitigates, and nobody else reacts."""
    attacker, target, weapon = fight.fighters[index], fight.fighters[victim], in_hand(fight, index)
    tags = (attacker.tags | more_tags) & fitting(attacker, weapon, target)
    odds = weapon_odds(fight, attacker, target.armor_rating, flags)
    through = 1 - _chance_to_avoid(fight, victim, index, tags) if may_defend(target) else 1.0
    landing, triumph = through * success_chance(odds), through * triumph_chance(odds)
    if tags & Tag.STUN:
        return landing, 0.0, 0.0
    soaked, soaked_whole = 0.0, 0.0
    if may_mitigate(target, tags) and not among(banned_to(fight, victim), Verb.MITIGATE):
        mitigation = mitigation_odds(target, weapon.strike, _feint_flags(tags))
        soaked, soaked_whole = success_chance(mitigation), triumph_chance(mitigation)
    damage, harm, kill = base_damage(fight, attacker, weapon, target), 0.0, 0.0
    for hit, extra in ((landing - triumph, 0), (triumph, fight.options.triumph_damage)):
        for share, less in ((1 - soaked, 0), (soaked - soaked_whole, target.armor_rating + 0)):
            taken = _share_taken(fight, target, damage + extra - less, tags)
            harm, kill = harm + hit * share * taken, kill + hit * share * (taken == 1)
    return landing, harm, kill


@rule
def _share_taken(fight: MomentumFight, target: Fighter, damage: int, tags: int) -> float:
    """Of the Body left. Poison counts for its first turn."""
    poisons = tags & Tag.POISON != 0 and not target.conditions & Condition.POISONED
    taken = max(damage, fight.options.least_damage) + fight.options.poison_damage * poisons
    return min(taken / max(body_left(target), 1), 1.0)

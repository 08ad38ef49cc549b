"""Fills in an observation, from one fighter's view."""

from enum import IntFlag

import numpy as np

from sparring.envs.core.action_mask import among, any_in, banned_to, is_open, pop_verb
from sparring.envs.core.action_space import slot_of
from sparring.envs.core.fight import DecisionKind, enemies_of, has, pop, side_of
from sparring.envs.jit.compiler import quiet_kernel, rule
from sparring.envs.jit.memory import shifted
from sparring.envs.jit.records import NOBODY, Record, offset_of
from sparring.envs.momentum.observation.attrition import describe_attrition
from sparring.envs.momentum.observation.estimates import (
    assistance_odds,
    casting_odds,
    chance_to_avoid,
    defence_odds,
    interference_odds,
    mean_damage,
    mitigation_odds,
    pending_damage,
    pending_odds,
    weapon_odds,
)
from sparring.envs.momentum.observation.features import (
    PER_BODY,
    PER_MOMENTUM,
    PER_SPIRIT,
    PER_SQUARE,
    PER_TN,
    FighterFeatures,
    FightFeatures,
    Observation,
)
from sparring.envs.momentum.observation.forecasts import describe_attacks, describe_options
from sparring.envs.momentum.observation.proximity import blows_next_turn, describe_proximity, is_yet_to_act
from sparring.envs.momentum.observation.routes import describe_routes
from sparring.envs.momentum.observation.setting import describe_setting
from sparring.envs.momentum.rules.attacks import base_damage, pending_weapon, weapon_damage
from sparring.envs.momentum.rules.damage import body_left, next_refill
from sparring.envs.momentum.rules.dice import AtMost
from sparring.envs.momentum.rules.flourish import enemy_morale
from sparring.envs.momentum.rules.gear import has_sound_armor, has_sound_shield, in_hand, is_dropped, parries
from sparring.envs.momentum.rules.grid import distance, gap_to_nearest, line_is_clear, square_of, where
from sparring.envs.momentum.rules.reactions import SKILL_OF, may_mitigate
from sparring.envs.momentum.rules.rolls import RollFlag, success_chance
from sparring.envs.momentum.rules.spells import momentum_wanted
from sparring.envs.momentum.state import (
    Condition,
    Defence,
    Fighter,
    Kind,
    MomentumFight,
    Skill,
    Stage,
    Tag,
    Weapon,
)
from sparring.envs.momentum.verbs import Verb


def _offsets(features: type[Record], prefix: str, flags: type[IntFlag]) -> list[int]:
    """Where the feature named after each flag lies. A record shifted by that much has it as its first field."""
    names = [prefix + name.lower() for name in flags.__members__]
    for name in names:
        assert name in features.__annotations__, f"{features.__name__} needs the feature `{name}`. Append it."
    return [offset_of(features, name) for name in names]


_PENDING_TAG_OFFSETS = np.array(_offsets(FightFeatures, "pending_", Tag))
_CONDITION_AND_TAG_OFFSETS = np.array(_offsets(FighterFeatures, "", Condition) + _offsets(FighterFeatures, "tag_", Tag))
_CONDITION_COUNT = len(Condition)


@quiet_kernel
def observe(fight: MomentumFight, features: Observation, viewer: int) -> None:
    _observe_v0(fight, features, viewer)
    banned = banned_to(fight, viewer)
    while any_in(banned):
        verb, banned = pop_verb(banned)
        features.verb[verb].banned = 1.0
    standing = fight.standing
    while standing:
        index, standing = pop(standing)
        describe_options(fight, index, features.fighters[slot_of(fight, viewer, index)])
    describe_routes(fight, viewer, features)
    describe_setting(fight, viewer, features)
    if has(fight.standing, viewer):
        describe_attacks(fight, viewer, features)


@quiet_kernel
def observe_v0(fight: MomentumFight, features: Observation, viewer: int) -> None:
    _observe_v0(fight, features, viewer)


@rule
def _observe_v0(fight: MomentumFight, features: Observation, viewer: int) -> None:
    _describe_fight(fight, viewer, features)
    _describe_bans(fight, viewer, features)
    _describe_items(fight, viewer, features)
    if fight.attack.attacker != NOBODY:
        _describe_pending(fight, viewer, features)
        if fight.decider == viewer and fight.decision_kind == DecisionKind.REACTION:
            _describe_reactions(fight, viewer, features)
    standing = fight.standing
    while standing:
        index, standing = pop(standing)
        row = features.fighters[slot_of(fight, viewer, index)]
        _describe_fighter(fight, index, row)
        _describe_relation(fight, viewer, index, row)
        describe_proximity(fight, index, row)
    describe_attrition(fight, viewer, features)


@rule
def _describe_fight(fight: MomentumFight, viewer: int, out: FightFeatures) -> None:
    out.round = min(fight.round, 10) * 0.1
    out.rounds_left = min(fight.max_rounds - fight.round, 10) * 0.1
    out.focus_maximizes, out.walled = fight.focus_maximizes, fight.walled
    out.attacks_limited = fight.attacks_per_turn > 0
    out.attacks_left = (fight.attacks_per_turn - fight.turn.attacks) * PER_MOMENTUM if fight.attacks_per_turn else 1.0
    out.moves_left = 1 - fight.turn.moves / fight.options.moves_per_turn
    out.our_turn = side_of(fight, fight.turn.fighter) == side_of(fight, viewer) and not fight.over
    out.our_decision = side_of(fight, fight.decider) == side_of(fight, viewer) and not fight.over
    if is_open(fight, Verb.FLOURISH):
        out.flourish_chance = success_chance(weapon_odds(fight, fight.fighters[viewer], enemy_morale(fight, viewer)))
    ours, theirs, to_come, standing = 0, 0, 0, fight.standing
    while standing:
        index, standing = pop(standing)
        fighter = fight.fighters[index]
        weight = body_left(fighter) + 2 * fighter.refill
        if side_of(fight, index) == side_of(fight, viewer):
            ours += weight
        else:
            theirs += weight
            to_come += fighter.momentum if is_yet_to_act(fight, index) else 0
    out.enemy_momentum_to_come = to_come * PER_MOMENTUM / 2
    out.lead = (ours - theirs) / max(ours + theirs, 1)


@rule
def _describe_bans(fight: MomentumFight, viewer: int, out: FightFeatures) -> None:
    banned = banned_to(fight, viewer)
    if any_in(banned):
        out.moves_banned, out.flourish_banned = among(banned, Verb.AWAY), among(banned, Verb.FLOURISH)
        out.focus_banned, out.stun_banned = among(banned, Verb.FOCUS), among(banned, Verb.STUN)
        out.throw_banned, out.dodge_banned = among(banned, Verb.THROW), among(banned, Verb.DODGE)
        out.parry_banned, out.interfere_banned = among(banned, Verb.PARRY), among(banned, Verb.INTERFERE)


@rule
def _damage_feature(fight: MomentumFight, fighter: Fighter, weapon: Weapon) -> float:
    return weapon_damage(fight, fighter, weapon) * PER_BODY * 2


@rule
def _describe_items(fight: MomentumFight, viewer: int, out: FightFeatures) -> None:
    fighter = fight.fighters[viewer]
    for number in range(fighter.weapon_count):
        weapon, seen = fighter.weapons[number], out.weapon[number]
        seen.damage, seen.reach = _damage_feature(fight, fighter, weapon), weapon.reach * PER_SQUARE
        seen.in_hand, seen.dropped, seen.parries = fighter.wielding == number + 1, is_dropped(weapon), parries(weapon)
    for number in range(fighter.spell_count):
        spell, known = fighter.spells[number], out.spell[number]
        known.momentum_wanted, known.spirit = momentum_wanted(fighter, number) * PER_MOMENTUM, spell.spirit * PER_SPIRIT
        known.range, known.radius, known.afflicts = spell.range * PER_SQUARE, spell.radius / 3, spell.condition != 0
        known.damage, known.healing = spell.damage * PER_BODY * 2, spell.healing * PER_BODY * 2
    for number in range(fight.object_count):
        thing, found = fight.objects[number], out.object[number]
        if thing.door:
            found.shut_door, found.open_door = not thing.open, thing.open
        else:
            found.our_goal = thing.side == side_of(fight, viewer)
            found.their_goal = thing.side != side_of(fight, viewer)
            found.uses_left = (thing.uses - thing.progress) * PER_MOMENTUM
            out.goal_lead += (found.our_goal - found.their_goal) * (thing.progress + 1) / (thing.uses + 1)
        found.distance = distance(where(fight, viewer), square_of(thing.at)) * PER_SQUARE
        found.enemy_distance = gap_to_nearest(fight, enemies_of(fight, viewer), square_of(thing.at)) * PER_SQUARE


@rule
def _describe_pending(fight: MomentumFight, viewer: int, out: FightFeatures) -> None:
    attack = fight.attack
    out.may_defend, out.may_interfere = attack.stage == Stage.DEFEND, attack.stage == Stage.INTERFERE
    out.may_assist, out.may_mitigate = attack.stage == Stage.ASSIST, attack.stage == Stage.MITIGATE
    out.pending_riposte, out.pending_flourish = attack.kind == Kind.RIPOSTE, attack.kind == Kind.FLOURISH
    out.pending_spell, out.pending_triumph = attack.kind == Kind.SPELL, attack.triumph
    out.pending_chance = success_chance(pending_odds(fight))
    out.pending_chance_if_hindered = success_chance(pending_odds(fight, RollFlag.HINDERED))
    damage = pending_damage(fight)
    out.pending_damage = damage * PER_BODY * 2
    out.pending_lethal = damage > 0 and damage >= body_left(fight.fighters[attack.target])
    share = min(damage / max(body_left(fight.fighters[attack.target]), 1), 1.0) if damage else 0.0
    out.pending_gain = share if side_of(fight, attack.attacker) == side_of(fight, viewer) else -share
    if attack.kind == Kind.ATTACK or attack.kind == Kind.RIPOSTE:
        if attack.stage != Stage.MITIGATE:
            out.pending_avoidable = chance_to_avoid(fight, attack.target, pending_weapon(fight), attack.tags)
        out.pending_strike, out.pending_ranged = pending_weapon(fight).strike * PER_TN, pending_weapon(fight).ranged
    tags = int(attack.tags)
    while tags:
        bit, tags = pop(tags)
        shifted(out, _PENDING_TAG_OFFSETS[bit]).lead = 1.0


@rule
def _describe_reactions(fight: MomentumFight, viewer: int, out: FightFeatures) -> None:
    attack, fighter = fight.attack, fight.fighters[viewer]
    if attack.stage == Stage.INTERFERE:
        out.interfere_chance = success_chance(interference_odds(fight, fighter))
        change = out.pending_chance_if_hindered - out.pending_chance
        out.interfere_gain = out.interfere_chance * change * out.pending_gain
        return
    target, strike = fight.fighters[attack.target], pending_weapon(fight).strike
    if may_mitigate(target, attack.tags):
        out.mitigate_chance, out.mitigate_botch = _success_and_botch(mitigation_odds(target, strike))
    if is_open(fight, Verb.BLOCK) or attack.defence == Defence.BLOCK:
        out.block_chance, out.block_botch = _success_and_botch(defence_odds(target, Defence.BLOCK, strike, attack.tags))
    if is_open(fight, Verb.DODGE) or attack.defence == Defence.DODGE:
        out.dodge_chance, out.dodge_botch = _success_and_botch(defence_odds(target, Defence.DODGE, strike, attack.tags))
    if is_open(fight, Verb.PARRY) or attack.defence == Defence.PARRY:
        out.parry_chance, out.parry_botch = _success_and_botch(defence_odds(target, Defence.PARRY, strike, attack.tags))
    out.defence_gain = -max(out.block_chance, out.dodge_chance, out.parry_chance) * out.pending_gain
    if attack.stage == Stage.ASSIST:
        skill = SKILL_OF[attack.defence]
        out.assist_chance, out.assist_botch = _success_and_botch(assistance_odds(fight, fighter, skill))
        helped = defence_odds(target, attack.defence, strike, attack.tags, 0, fighter.abilities[skill].talent)
        out.assisted_chance = success_chance(helped)


@rule
def _success_and_botch(odds: AtMost) -> tuple[float, float]:
    return success_chance(odds), odds[0]


@rule
def _describe_fighter(fight: MomentumFight, index: int, row: FighterFeatures) -> None:
    fighter, weapon = fight.fighters[index], in_hand(fight, index)
    row.present, row.acting, row.yet_to_act = 1.0, index == fight.turn.fighter, is_yet_to_act(fight, index)
    row.attacker, row.target = index == fight.attack.attacker, index == fight.attack.target
    row.body_left, row.health = body_left(fighter) * PER_BODY, body_left(fighter) / fighter.body
    row.momentum, row.refill = fighter.momentum * PER_MOMENTUM, fighter.refill * PER_MOMENTUM
    row.next_refill, row.spirit = next_refill(fight, fighter) * PER_MOMENTUM, fighter.spirit * PER_SPIRIT
    row.potions, row.doses = min(fighter.potions, 3) / 3, min(fighter.doses, 3) / 3 if fighter.poisoner else 0.0
    row.steadfast, row.focused, row.flourished = fighter.steadfast, fighter.focused, fighter.flourished
    row.armor_rating, row.abjuration = fighter.armor_rating * PER_TN, fighter.abjuration * PER_TN
    row.damage, row.reach = _damage_feature(fight, fighter, weapon), weapon.reach * PER_SQUARE
    row.ranged, row.unarmed, row.coated = weapon.ranged, fighter.wielding == 0, weapon.coated
    row.deciding, row.soak, row.strike = index == fight.decider, fighter.soak * PER_TN, weapon.strike * PER_TN
    row.disarmed = fighter.wielding == 0 and fighter.weapon_count > 0
    _describe_skills(fighter, weapon, row)
    _describe_allowed_tags(weapon.allows, row)
    if fighter.casting:
        row.spell_progress = fighter.progress / fighter.spells[fighter.casting - 1].cost
    for number in range(fighter.spell_count):
        if fighter.spells[number].spirit <= fighter.spirit:
            row.spell_threat = max(row.spell_threat, fighter.spells[number].damage * PER_BODY * 2)
            row.healing = max(row.healing, fighter.spells[number].healing * PER_BODY * 2)
    flags = int(fighter.conditions) | fighter.tags << _CONDITION_COUNT
    while flags:
        bit, flags = pop(flags)
        shifted(row, _CONDITION_AND_TAG_OFFSETS[bit]).present = 1.0


@rule
def _describe_skills(fighter: Fighter, weapon: Weapon, row: FighterFeatures) -> None:
    abilities = fighter.abilities
    row.attack_skill = abilities[Skill.WEAPON].rating * 0.01
    if fighter.defends:
        row.block_skill = abilities[Skill.SHIELD].rating * 0.01 * has_sound_shield(fighter)
        row.dodge_skill = abilities[Skill.MANEUVER].rating * 0.01
        row.parry_skill = abilities[Skill.WEAPON].rating * 0.01 * parries(weapon)
    row.mitigate_skill = abilities[Skill.ARMOR].rating * 0.01 * has_sound_armor(fighter)


@rule
def _describe_allowed_tags(allowed: int, row: FighterFeatures) -> None:
    row.may_crush, row.may_feint = allowed & Tag.CRUSH != 0, allowed & Tag.FEINT != 0
    row.may_disarm, row.may_bind = allowed & Tag.DISARM != 0, allowed & Tag.BIND_ACTIONS != 0
    row.may_entangle, row.may_pierce = allowed & Tag.ENTANGLE != 0, allowed & Tag.PIERCE != 0


@rule
def _describe_relation(fight: MomentumFight, viewer: int, index: int, row: FighterFeatures) -> None:
    hostile = side_of(fight, index) != side_of(fight, viewer)
    row.viewer, row.ally, row.enemy = index == viewer, not hostile and index != viewer, hostile
    gap = distance(where(fight, viewer), where(fight, index))
    in_line = line_is_clear(fight, where(fight, viewer), where(fight, index))
    row.distance, row.nearby, row.in_line = gap * PER_SQUARE, gap <= fight.options.nearby, in_line
    row.relative_size = (fight.fighters[index].size - fight.fighters[viewer].size) / 4
    if fight.fighters[viewer].spell_count:
        row.casting_chance = success_chance(casting_odds(fight, viewer, index))
    if hostile and has(fight.standing, viewer):
        row.in_reach = in_line and gap <= in_hand(fight, viewer).reach
        row.reaches_viewer = in_line and gap <= in_hand(fight, index).reach
        row.hit_chance, row.expected_damage, row.fell_rate = _attack_odds(fight, viewer, index)
        row.their_hit_chance, row.their_expected_damage, row.their_fell_rate = _attack_odds(fight, index, viewer)
        row.hit_is_lethal, row.their_hit_is_lethal = row.fell_rate == 1, row.their_fell_rate == 1
        row.my_blows = blows_next_turn(fight, viewer, gap) * PER_MOMENTUM
        row.their_blows = blows_next_turn(fight, index, gap) * PER_MOMENTUM
        row.menace = min(row.their_expected_damage * row.refill * row.hit_chance * row.fell_rate * 10, 3.0)
        row.avoid_chance = chance_to_avoid(fight, index, in_hand(fight, viewer), fight.fighters[viewer].tags)


@rule
def _attack_odds(fight: MomentumFight, index: int, target: int) -> tuple[float, float, float]:
    """For an attack that no reaction answers: its chance, its mean damage, and 1 over the hits that end the target."""
    attacker, victim = fight.fighters[index], fight.fighters[target]
    odds = weapon_odds(fight, attacker, victim.armor_rating)
    damage = base_damage(fight, attacker, in_hand(fight, index), victim)
    hits = (body_left(victim) - 1) // max(damage, 1) + 1
    return success_chance(odds), mean_damage(fight, odds, damage) * PER_BODY * 2, 1 / hits

"""The features that say who would win if both sides made only plain attacks. They are the same from every view."""

import math
from typing import Annotated

from sparring.envs.core.action_space import slot_of
from sparring.envs.core.fight import MAX_FIGHTERS, enemies_of, pop, side_of, team
from sparring.envs.jit.bits import count
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import local
from sparring.envs.jit.records import Record
from sparring.envs.momentum.observation.estimates import OVERKILL, mean_damage, mitigation_odds
from sparring.envs.momentum.observation.features import PER_BODY, Observation
from sparring.envs.momentum.rules.attacks import base_damage
from sparring.envs.momentum.rules.damage import body_left
from sparring.envs.momentum.rules.gear import has_sound_armor, in_hand
from sparring.envs.momentum.rules.rolls import challenge_odds, success_chance
from sparring.envs.momentum.state import MAX_MOMENTUM, Fighter, MomentumFight, Skill

LEAST_BLOW = 0.1
FARTHEST_LOG = 3.0


class Totals(Record):
    dealt: Annotated[list[float], MAX_FIGHTERS]  # By one attack, on average over the foes.
    taken: Annotated[list[float], MAX_FIGHTERS]  # From all the foes in a round.
    offence: Annotated[list[float], 2]
    lasting: Annotated[list[float], 2]  # The rounds that a side would last, if its foes lost nobody.


@rule
def _attacks_a_round(fight: MomentumFight, fighter: Fighter) -> float:
    """Momentum past the limit on attacks counts as 0.3 of an attack."""
    attacks = min(fighter.refill, fight.attacks_per_turn or MAX_MOMENTUM)
    return attacks + 0.3 * (fighter.refill - attacks)


@rule
def _blow(fight: MomentumFight, index: int, target: Fighter) -> float:
    """The mean damage of a plain attack that only Mitigate answers."""
    attacker, weapon = fight.fighters[index], in_hand(fight, index)
    odds = challenge_odds(attacker.abilities[Skill.WEAPON], target.armor_rating)
    damage = base_damage(fight, attacker, weapon, target)
    whole = mean_damage(fight, odds, damage)
    if has_sound_armor(target):
        soaked = whole - mean_damage(fight, odds, damage - target.armor_rating)
        whole -= success_chance(mitigation_odds(target, weapon.strike)) * soaked
    return max(whole, LEAST_BLOW)


@rule
def _log(ratio: float) -> float:
    return min(max(math.log(ratio), -FARTHEST_LOG), FARTHEST_LOG)


@rule
def _count_blows(fight: MomentumFight, totals: Totals) -> None:
    for index in range(fight.count):
        totals.dealt[index] = totals.taken[index] = 0.0
    for side in range(2):
        totals.offence[side] = 0.0
        members = team(fight, side)
        while members:
            index, members = pop(members)
            foes, attacks = enemies_of(fight, index), _attacks_a_round(fight, fight.fighters[index])
            share = 1 / count(foes)
            while foes:
                foe, foes = pop(foes)
                blow = _blow(fight, index, fight.fighters[foe])
                totals.dealt[index] += blow * share
                totals.taken[foe] += blow * attacks
            totals.offence[side] += totals.dealt[index] * attacks


@rule
def describe_attrition(fight: MomentumFight, viewer: int, out: Observation) -> None:
    if not team(fight, 0) or not team(fight, 1):
        return
    totals, ours = local(Totals), side_of(fight, viewer)
    _count_blows(fight, totals)
    for side in range(2):
        members, totals.lasting[side] = team(fight, side), 0.0
        while members:
            index, members = pop(members)
            totals.lasting[side] += (body_left(fight.fighters[index]) + OVERKILL) / totals.taken[index]
    pace, standing = math.sqrt(totals.lasting[0] * totals.lasting[1]), fight.standing
    while standing:
        index, standing = pop(standing)
        fighter, side = fight.fighters[index], side_of(fight, index)
        row = out.fighters[slot_of(fight, viewer, index)]
        row.net_damage = min(totals.dealt[index] * PER_BODY * 2, 10.0)
        row.offence_share = totals.dealt[index] * _attacks_a_round(fight, fighter) / totals.offence[side]
        row.lasting_share = (body_left(fighter) + OVERKILL) / totals.taken[index] / totals.lasting[side]
        row.priority = _log(row.offence_share / row.lasting_share)
        # What one of this fighter's attacks is worth, as a share of the whole fight.
        row.blow_worth = min(totals.dealt[index] / totals.offence[side] / pace, 1.0)
        value = row.blow_worth if side == ours else -row.blow_worth
        out.momentum_lead += value * min(fighter.momentum, 6) / FARTHEST_LOG
        out.prepared_lead += value * (fighter.focused + count(fighter.tags))
    out.attrition_lead, out.pace = _log(totals.lasting[ours] / totals.lasting[1 - ours]), _log(pace)
    out.momentum_lead = min(max(out.momentum_lead, -3.0), 3.0)
    out.prepared_lead = min(max(out.prepared_lead, -3.0), 3.0)

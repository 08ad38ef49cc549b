"""The features of poison, hazards, late arrivals, and an encounter's own gambits and tasks."""

from sparring.envs.core.action_mask import is_open
from sparring.envs.core.fight import on_side, pop, side_of
from sparring.envs.exalted.effects import Trigger
from sparring.envs.exalted.observation.charms import describe_repertoire
from sparring.envs.exalted.observation.estimates import PER_PLAIN_DIE, gambit_chance
from sparring.envs.exalted.observation.features import FighterFeatures, FightFeatures, tens
from sparring.envs.exalted.rules.benefit import deed_worth, potency
from sparring.envs.exalted.rules.dice import Doubles, chance_of
from sparring.envs.exalted.rules.field import NOWHERE, zone_at
from sparring.envs.exalted.rules.poison import hazard_at, resistance_pool
from sparring.envs.exalted.rules.tasks import task_of
from sparring.envs.exalted.state import ExaltedFight, Fighter, Harm, Kind, Stage, fighter, weapon
from sparring.envs.exalted.verbs import Verb
from sparring.envs.jit.bits import count, lowest
from sparring.envs.jit.compiler import rule


@rule
def hazard_levels(fight: ExaltedFight, me: Fighter, x: int, y: int) -> float:
    """What ending a turn in a zone would cost, on average."""
    dice = hazard_at(fight, x, y)
    if not dice:
        return 0.0
    resisting = chance_of(resistance_pool(fight, me), Doubles.TENS, fight.zones[zone_at(fight, x, y)].hazard_difficulty)
    return min((1 - resisting) * dice * PER_PLAIN_DIE, 10.0)


@rule
def describe_afflictions(row: FighterFeatures, fight: ExaltedFight, other: Fighter) -> None:
    poison, dose = other.poison, weapon(other, other.main_weapon).poison
    row.poison_damage, row.poison_wounds = tens(poison.damage * poison.duration), poison.in_crash != Harm.INITIATIVE
    row.pool_penalty = tens(2.5 * (poison.penalty + other.turn_penalty + other.scene_penalty))
    row.legendary_size, row.resistance, row.venom = other.legendary_size, tens(other.resistance), tens(potency(dose))
    row.hazard = hazard_levels(fight, other, other.at.x, other.at.y)
    if other.charm_count:
        row.defends_late = other.reacts & Trigger.BEING_HIT != 0
        describe_repertoire(row, other)


@rule
def _wins(fight: ExaltedFight, side: int) -> bool:
    number = task_of(fight, side)
    return number != NOWHERE and fight.tasks[number].wins


@rule
def describe_setting(out: FightFeatures, fight: ExaltedFight, me: Fighter) -> None:
    stage, side, awaited = fight.stage, side_of(fight, me.index), fight.awaited + 0
    out.following_up, out.defending_late, out.after_attack = (
        stage == Stage.FOLLOW_UP,
        stage == Stage.LATE,
        stage == Stage.AFTER,
    )
    out.threshold = tens(fight.attack.threshold)
    out.blows_left, out.extra_attacks = fight.turn.blows * 0.25, fight.turn.extra_attacks * 0.25
    out.our_task_wins, out.their_task_wins = _wins(fight, side), _wins(fight, 1 - side)
    out.allies_awaited = count(on_side(fight, side, awaited)) / 3
    out.enemies_awaited = count(on_side(fight, 1 - side, awaited)) / 3
    while awaited:
        index, awaited = pop(awaited)
        out.arrival_near = max(out.arrival_near, 1 / max(fighter(fight, index).arrives - fight.round, 1))
    for number in range(fight.gambit_count * (fight.decider == me.index)):
        if is_open(fight, Verb.GAMBIT_1 + number):
            gambit, slot = fight.gambits[number], out.gambit[number]
            target, arm = fighter(fight, lowest(fight.targets[Verb.GAMBIT_1 + number])), weapon(me, me.main_weapon)
            slot.chance = gambit_chance(fight, me, target, arm, Kind.GAMBIT_1 + number, gambit.difficulty)
            slot.usable, slot.difficulty, slot.gain = (
                1.0,
                gambit.difficulty * 0.2,
                tens(deed_worth(fight, me, target, gambit)),
            )

"""The features that say what a tag, a gambit or another action would do, and how likely it is to work."""

from sparring.envs.core.action_mask import among, any_open, banned_to, is_open
from sparring.envs.core.action_space import slot_of
from sparring.envs.core.fight import enemies_of, pop, side_of, team
from sparring.envs.exalted.observation.charms import describe_uses
from sparring.envs.exalted.observation.estimates import (
    PER_DIE,
    PER_PLAIN_DIE,
    contest_chance,
    decisive_harm,
    gambit_chance,
    to_hit,
    withering_harm,
)
from sparring.envs.exalted.observation.features import FighterFeatures, FightFeatures, Observation, tens
from sparring.envs.exalted.observation.setting import describe_afflictions, describe_setting, hazard_levels
from sparring.envs.exalted.rules.damage_dice import rounds_thrown
from sparring.envs.exalted.rules.declaring import attack_at_hand, excellency_step
from sparring.envs.exalted.rules.defense import FULL_DEFENSE_BONUS, defense, defense_by, hardness_of
from sparring.envs.exalted.rules.dice import Doubles, chance_of, mean_beyond
from sparring.envs.exalted.rules.field import NOWHERE, band, close_enemies, zone_at
from sparring.envs.exalted.rules.gambits import fits
from sparring.envs.exalted.rules.health import health_left
from sparring.envs.exalted.rules.initiative import crashed, miss_cost
from sparring.envs.exalted.rules.movement import RISE_DIFFICULTY
from sparring.envs.exalted.rules.pools import AIM_BONUS, action_pool, attack_pool, plain_pool, travel_pool
from sparring.envs.exalted.rules.stealth import HIDING_PENALTY, keenest_enemy
from sparring.envs.exalted.rules.tasks import task_of
from sparring.envs.exalted.rules.weapons import (
    TAG_OF_OPTION,
    first_in_hand,
    gambit_difficulty,
    least_initiative,
    reaches,
    tagged,
    use_cost,
)
from sparring.envs.exalted.state import (
    NO_PARRY,
    UNDECIDED,
    Band,
    ExaltedFight,
    Fighter,
    Kind,
    Option,
    Stage,
    Tag,
    fighter,
    weapon,
)
from sparring.envs.exalted.verbs import MOVES, SAVAGES, WEAPONS, Verb
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY


@rule
def describe_forecasts(fight: ExaltedFight, me: Fighter, out: Observation) -> None:
    rest, deciding = fight.standing, fight.decider == me.index
    while rest:
        index, rest = pop(rest)
        other, row = fighter(fight, index), out.fighters[slot_of(fight, me.index, index)]
        _describe_reserves(row, fight, other)
        describe_afflictions(row, fight, other)
        if row.enemy:
            _describe_tactics(row, fight, me, other)
            _describe_threat(row, fight, me, other)
        if deciding and index != me.index and any_open(fight, MOVES):
            _describe_steps(row, fight, me, other)
    side = side_of(fight, me.index)
    out.our_task_pace, out.their_task_pace = _task_pace(fight, side), _task_pace(fight, 1 - side)
    describe_setting(out, fight, me)
    if me.usable_charms:
        describe_uses(out, fight, me)
    if deciding and fight.stage == Stage.TURN:
        _describe_actions(out, fight, me)
    elif deciding and fight.attack.attacker != NOBODY:
        _describe_choices(out, fight, me)


@rule
def _describe_reserves(row: FighterFeatures, fight: ExaltedFight, other: Fighter) -> None:
    if not crashed(other) and not other.group:
        row.near_crash, row.miss_crashes = 1 / other.initiative, other.initiative <= miss_cost(other.initiative)
    row.frailty, row.reaching = 1 / health_left(other), other.tags_in_hand & Tag.REACHING != 0
    row.senses, row.stealth = tens(other.senses), tens(other.stealth)
    if other.parry != NO_PARRY:
        row.parry_lead = tens(2 * (other.parry - other.evasion))
    side = side_of(fight, other.index)
    row.own_task_near, row.foe_task_near = _task_nearness(fight, other, side), _task_nearness(fight, other, 1 - side)


@rule
def _steps_to_task(fight: ExaltedFight, me: Fighter, number: int) -> int:
    there = fight.tasks[number].at
    return max(abs(me.at.x - there.x), abs(me.at.y - there.y))


@rule
def _task_nearness(fight: ExaltedFight, me: Fighter, side: int) -> float:
    number = task_of(fight, side)
    return 0.0 if number == NOWHERE else 1 / (1 + _steps_to_task(fight, me, number))


@rule
def _task_pace(fight: ExaltedFight, side: int) -> float:
    """2 over 1 more than the rounds that a side's task would take, if all went to it and nobody hindered them."""
    number, members = task_of(fight, side), team(fight, side)
    if number == NOWHERE:
        return 0.0
    task, rate, lost = fight.tasks[number], 1e-3, 0.0
    while members:
        index, members = pop(members)
        worker = fighter(fight, index)
        dice = plain_pool(fight, worker, task.pool)
        passing = chance_of(dice, Doubles.TENS, task.difficulty)
        each = passing * task.difficulty + mean_beyond(dice, Doubles.TENS, task.difficulty)
        rate, lost = rate + each, lost + each * max(_steps_to_task(fight, worker, number) - 1, 0)
    return 2 / (1 + (task.needed - task.progress + lost) / rate)


@rule
def _describe_tactics(row: FighterFeatures, fight: ExaltedFight, me: Fighter, enemy: Fighter) -> None:
    """What each tag and gambit would do to this enemy, with the first weapon in hand. A banned one does nothing."""
    number, arm, banned = me.main_weapon, weapon(me, me.main_weapon), banned_to(fight, me.index)
    against = defense(fight, enemy, me, arm)
    chance, threshold = to_hit(fight, me, enemy, number, Kind.WITHERING, against)
    row.in_reach, row.past_hardness = reaches(fight, me, arm, enemy), _past_hardness(fight, me, enemy)
    if tagged(arm, TAG_OF_OPTION[Option.CHOPPING]) and not among(banned, Verb.WITHERING_CHOPPING):
        damage, crash = withering_harm(fight, me, enemy, number, Option.CHOPPING, threshold)
        row.chopping_damage = tens(chance * damage) - row.withering_damage
        row.chopping_crash = chance * crash - row.crash_chance
        left = me.initiative - use_cost(fight, arm, Option.CHOPPING)
        levels, kill = decisive_harm(fight, me, enemy, Option.CHOPPING, left)
        row.chopping_levels = tens(2 * row.decisive_hit * levels) - row.decisive_levels
        row.chopping_kill = row.decisive_hit * kill - row.kill_chance
    if tagged(arm, TAG_OF_OPTION[Option.PIERCING]) and not among(banned, Verb.WITHERING_PIERCING):
        damage, crash = withering_harm(fight, me, enemy, number, Option.PIERCING, threshold)
        row.piercing_damage = tens(chance * damage) - row.withering_damage
        row.piercing_crash = chance * crash - row.crash_chance
    if not among(banned, Verb.AIM):
        row.aim_gain = to_hit(fight, me, enemy, number, Kind.DECISIVE, against, AIM_BONUS)[0] - row.decisive_hit
    row.disarm_chance = row.decisive_hit * _gambit_chance(fight, me, enemy, Verb.DISARM, Kind.DISARM)
    row.unhorse_chance = row.decisive_hit * _gambit_chance(fight, me, enemy, Verb.UNHORSE, Kind.UNHORSE)
    row.distract_chance = row.decisive_hit * _gambit_chance(fight, me, enemy, Verb.DISTRACT_3, Kind.DISTRACT)
    if row.disarm_chance and first_in_hand(enemy) != UNDECIDED:
        _describe_disarming(row, fight, me, enemy)
    holding = _gambit_chance(fight, me, enemy, Verb.GRAPPLE, Kind.GRAPPLE)
    if holding and (me.legendary_size or not enemy.legendary_size):
        row.grapple_chance = holding * to_hit(fight, me, enemy, me.unarmed, Kind.GRAPPLE, against)[0]
        row.control_lead = tens(me.control_pool - me.wounds - enemy.control_pool + enemy.wounds)
    if band(me.at, enemy.at) == Band.SHORT and not among(banned, Verb.RUSH):
        row.rush_chance = _outrunning_chance(fight, me, me.movement, enemy)


@rule
def _describe_disarming(row: FighterFeatures, fight: ExaltedFight, me: Fighter, enemy: Fighter) -> None:
    lost, bare = weapon(enemy, first_in_hand(enemy)), weapon(enemy, enemy.unarmed)
    row.disarm_loss = tens(lost.pool + lost.damage - bare.pool - bare.damage)
    evading = max(defense_by(fight, enemy, me, weapon(me, me.main_weapon), False), 0)
    my_hit, _ = to_hit(fight, me, enemy, me.main_weapon, Kind.DECISIVE, evading)
    their_hit, _ = to_hit(fight, enemy, me, enemy.unarmed, Kind.DECISIVE, defense(fight, me, enemy, bare))
    row.disarm_opening = row.disarm_chance * (my_hit - row.decisive_hit)
    row.disarm_relief = row.disarm_chance * (row.threat_hit - their_hit)


@rule
def _past_hardness(fight: ExaltedFight, me: Fighter, target: Fighter) -> float:
    return min(max(me.initiative - hardness_of(fight, target, me), -4), 4) * 0.25


@rule
def _gambit_chance(fight: ExaltedFight, me: Fighter, enemy: Fighter, verb: int, kind: int) -> float:
    """Given a hit."""
    arm = weapon(me, me.main_weapon)
    if me.group or me.initiative < least_initiative(fight, kind, arm, 3) or among(banned_to(fight, me.index), verb):
        return 0.0
    difficulty = gambit_difficulty(fight, kind, arm, 3)
    return gambit_chance(fight, me, enemy, arm, kind, difficulty) if fits(me, kind, enemy) else 0.0


@rule
def _outrunning_chance(fight: ExaltedFight, me: Fighter, dice: int, other: Fighter) -> float:
    return (
        1.0 if other.prone else contest_chance(travel_pool(fight, me, dice), travel_pool(fight, other, other.movement))
    )


@rule
def _describe_threat(row: FighterFeatures, fight: ExaltedFight, me: Fighter, enemy: Fighter) -> None:
    number, arm = enemy.main_weapon, weapon(enemy, enemy.main_weapon)
    against = defense(fight, me, enemy, arm)
    chance, threshold = to_hit(fight, enemy, me, number, Kind.WITHERING, against)
    row.reaches_viewer, row.threat_past_hardness = reaches(fight, enemy, arm, me), _past_hardness(fight, enemy, me)
    row.threat_crash = chance * withering_harm(fight, enemy, me, number, Option.NONE, threshold)[1]
    row.threat_levels = tens(2 * row.threat_hit * decisive_harm(fight, enemy, me, Option.NONE, enemy.initiative)[0])
    if not among(banned_to(fight, me.index), Verb.FULL_DEFENSE):
        guarded, _ = to_hit(fight, enemy, me, number, Kind.DECISIVE, against + FULL_DEFENSE_BONUS)
        row.full_defense_gain = row.threat_hit - guarded
    if row.in_reach and row.reaches_viewer and not among(banned_to(fight, me.index), Verb.CLASH_WITHERING):
        mine = attack_pool(fight, me, enemy, me.main_weapon, Kind.WITHERING, True)
        row.clash_lead = tens(mine - attack_pool(fight, enemy, me, number, Kind.WITHERING, True))


@rule
def _describe_steps(row: FighterFeatures, fight: ExaltedFight, me: Fighter, other: Fighter) -> None:
    """The zones straight toward a fighter, and straight away."""
    across, down = min(max(other.at.x - me.at.x, -1), 1), min(max(other.at.y - me.at.y, -1), 1)
    toward, away = zone_at(fight, me.at.x + across, me.at.y + down), zone_at(fight, me.at.x - across, me.at.y - down)
    if toward != NOWHERE:
        row.toward_hazard = hazard_levels(fight, me, me.at.x + across, me.at.y + down)
        row.toward_cover = fight.zones[toward].cover / 3
        row.toward_difficult = fight.zones[toward].difficult and not me.wading
    if away != NOWHERE:
        row.away_hazard = hazard_levels(fight, me, me.at.x - across, me.at.y - down)
        row.away_cover = fight.zones[away].cover / 3
        row.away_difficult = fight.zones[away].difficult and not me.wading
    enemies = enemies_of(fight, me.index)
    while enemies:
        index, enemies = pop(enemies)
        there = fighter(fight, index).at
        row.toward_foes += (there.x == me.at.x + across and there.y == me.at.y + down) / 3


@rule
def _describe_actions(out: FightFeatures, fight: ExaltedFight, me: Fighter) -> None:
    """The chances of the other actions that are open on a turn."""
    if is_open(fight, Verb.HIDE):
        watcher, dice = keenest_enemy(fight, me), plain_pool(fight, me, me.stealth) - HIDING_PENALTY
        out.hide_chance = contest_chance(dice, plain_pool(fight, watcher, watcher.senses))
    if is_open(fight, Verb.TAKE_COVER):
        difficulty = fight.zones[zone_at(fight, me.at.x, me.at.y)].difficulty
        out.cover_chance = chance_of(action_pool(fight, me, me.dodge), Doubles.TENS, difficulty)
    close = close_enemies(fight, me)
    if is_open(fight, Verb.RISE):
        out.rise_chance = chance_of(action_pool(fight, me, me.dodge), Doubles.TENS, RISE_DIFFICULTY * (close != 0))
    out.disengage_chance = is_open(fight, Verb.DISENGAGE)
    while close and out.disengage_chance:
        index, close = pop(close)
        out.disengage_chance *= _outrunning_chance(fight, me, me.dodge, fighter(fight, index))
    if any_open(fight, SAVAGES):
        victim, thrown = fighter(fight, me.holding), rounds_thrown(me)
        threshold = attack_pool(fight, me, victim, me.unarmed, Kind.WITHERING, False) * PER_DIE
        damage, out.savage_crash = withering_harm(fight, me, victim, me.unarmed, Option.NONE, threshold)
        out.savage_damage, out.throw_damage = tens(damage), tens(damage + 2 * thrown * PER_DIE)
        out.savage_kill = decisive_harm(fight, me, victim, Option.NONE, me.initiative)[1]
        out.throw_kill = decisive_harm(fight, me, victim, Option.NONE, me.initiative + thrown)[1]
        out.throw_levels = tens(2 * max(me.initiative + thrown, 0) * PER_PLAIN_DIE)


@rule
def _describe_choices(out: FightFeatures, fight: ExaltedFight, me: Fighter) -> None:
    """What each answer would do to the attack that is pending."""
    attack = attack_at_hand(fight, me)
    attacker, target = fighter(fight, attack.attacker), fighter(fight, attack.target)
    number = attacker.main_weapon if attack.weapon == UNDECIDED else attack.weapon
    against, kind = round(10 * out.attack_defense), attack.kind
    if kind > Kind.DECISIVE:
        out.attack_gambit_chance = gambit_chance(
            fight, attacker, target, weapon(attacker, number), kind, attack.difficulty
        )
    if any_open(fight, WEAPONS):
        for each in range(me.unarmed):
            if is_open(fight, Verb.WEAPON_1 + each):
                chance, threshold = to_hit(fight, me, target, each, kind, against)
                damage, _ = withering_harm(fight, me, target, each, attack.option, threshold)
                out.weapon[each].usable = 1.0
                out.weapon[each].hit, out.weapon[each].gain = chance, tens(chance * damage) * (kind == Kind.WITHERING)
    elif fight.stage == Stage.CLASH:
        theirs = attack_pool(fight, attacker, me, number, kind, True)
        withering = attack_pool(fight, me, attacker, me.main_weapon, Kind.WITHERING, True)
        decisive = attack_pool(fight, me, attacker, me.main_weapon, Kind.DECISIVE, True)
        out.clash_chance, out.decisive_clash_chance = (
            contest_chance(withering, theirs),
            contest_chance(decisive, theirs),
        )
    elif fight.stage == Stage.BOOST or fight.stage == Stage.DEFEND:
        # A point of Defense takes off what about two dice add, so both are tried as dice.
        sign = 1 if fight.stage == Stage.BOOST else -2
        half, full = sign * excellency_step(fight, me, False), sign * excellency_step(fight, me, True)
        out.half_excellency_gain = abs(to_hit(fight, attacker, target, number, kind, against, half)[0] - out.attack_hit)
        out.full_excellency_gain = abs(to_hit(fight, attacker, target, number, kind, against, full)[0] - out.attack_hit)
        willed = against - 1 if fight.stage == Stage.BOOST else against + 1
        out.willpower_gain = abs(to_hit(fight, attacker, target, number, kind, willed)[0] - out.attack_hit)

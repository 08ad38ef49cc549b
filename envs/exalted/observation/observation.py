"""Fills in the features, from one fighter's point of view."""

from sparring.envs.core.action_mask import among, any_in, banned_to, pop_verb
from sparring.envs.core.action_space import slot_of
from sparring.envs.core.fight import enemies_of, has, pop, side_of, team
from sparring.envs.exalted.observation.charms import boost_of, describe_charms
from sparring.envs.exalted.observation.estimates import decisive_harm, harm, to_hit, withering_harm
from sparring.envs.exalted.observation.features import FighterFeatures, FightFeatures, Observation, tens
from sparring.envs.exalted.observation.forecasts import describe_forecasts
from sparring.envs.exalted.rules.declaring import attack_at_hand, excellency_step
from sparring.envs.exalted.rules.defense import defense, hardness_of, soak_of, standing_defense
from sparring.envs.exalted.rules.field import NOWHERE, band, is_difficult
from sparring.envs.exalted.rules.health import full_health, health_left
from sparring.envs.exalted.rules.initiative import crashed
from sparring.envs.exalted.rules.movement import Landmark, cover_here, landmark_at, landmarks
from sparring.envs.exalted.rules.pools import attack_pool
from sparring.envs.exalted.rules.tasks import task_of
from sparring.envs.exalted.rules.turns import action_left
from sparring.envs.exalted.rules.weapons import dropped_weapon, tagged
from sparring.envs.exalted.state import (
    UNDECIDED,
    Action,
    Band,
    ExaltedFight,
    Fighter,
    Kind,
    Mount,
    Option,
    Place,
    Stage,
    Tag,
    fighter,
    weapon,
)
from sparring.envs.exalted.verbs import Verb
from sparring.envs.jit.bits import count, lowest
from sparring.envs.jit.compiler import quiet_kernel, rule
from sparring.envs.jit.records import NOBODY, Point


@quiet_kernel
def observe(fight: ExaltedFight, features: Observation, viewer: int) -> None:
    _observe_v0(fight, features, viewer)
    banned = banned_to(fight, viewer)
    while any_in(banned):
        verb, banned = pop_verb(banned)
        features.verb[verb].banned = 1.0
    describe_forecasts(fight, fighter(fight, viewer), features)


@quiet_kernel
def observe_v0(fight: ExaltedFight, features: Observation, viewer: int) -> None:
    _observe_v0(fight, features, viewer)


@rule
def _observe_v0(fight: ExaltedFight, features: Observation, viewer: int) -> None:
    me = fighter(fight, viewer)
    _describe_fight(features, fight, me)
    _describe_bans(features, fight, viewer)
    if fight.attack.attacker != NOBODY:
        _describe_attack(features, fight, me)
    _describe_ground(features, fight, me)
    rest = fight.standing
    ours, theirs, nearest = 0.0, 0.0, int(Band.EXTREME)
    while rest:
        index, rest = pop(rest)
        other = fighter(fight, index)
        row = features.fighters[slot_of(fight, viewer, index)]
        _describe_fighter(row, fight, me, other)
        _describe_stance(row, fight, other)
        _describe_proximity(row, fight, other)
        standing = 0.5 + row.health_share + min(max(other.initiative, -10), 20) * 0.025
        if row.enemy:
            _describe_odds(row, fight, me, other)
            theirs, nearest = theirs + standing, min(nearest, band(me.at, other.at))
            features.engaged += row.close / 3
        else:
            row.defense = tens(standing_defense(fight, other))
            ours += standing
        if other.guarding != NOBODY and has(fight.standing, other.guarding):
            features.fighters[slot_of(fight, viewer, other.guarding)].guarded = 1.0
    features.lead, features.nearest_enemy = (ours - theirs) / max(ours + theirs, 0.1), nearest * 0.25


@rule
def _describe_fight(out: FightFeatures, fight: ExaltedFight, me: Fighter) -> None:
    options, stage, turn = fight.options, fight.stage, fight.turn
    out.rounds_gone, out.first_round = fight.round / fight.max_rounds, fight.round == 1
    out.allies = count(team(fight, side_of(fight, me.index))) * (1 / 6)
    out.enemies = count(enemies_of(fight, me.index)) * (1 / 6)
    out.hit_on_tie, out.flurry_attacks = options.hit_on_tie, options.flurry_attacks
    out.hardness_on_tie, out.gambit_doubles = options.hardness_on_tie, options.gambit_doubles
    out.piercing_cost = options.piercing_cost
    out.our_decision = side_of(fight, fight.decider) == side_of(fight, me.index)
    out.our_turn = side_of(fight, turn.fighter) == side_of(fight, me.index)
    out.second_action, out.attacked_already = turn.actions_used > 0, turn.first_action == Action.ATTACK
    if stage == Stage.TURN:
        out.on_turn, out.flurry = 1.0, turn.flurry
        out.action_left, out.movement_left = action_left(fight), not turn.moved
    else:
        out.offered_turn, out.choosing_weapon = stage == Stage.DELAYED, stage == Stage.DRAW or stage == Stage.WEAPON
        out.boosting, out.defending = stage in (Stage.BOOST, Stage.AFTER), stage in (Stage.DEFEND, Stage.LATE)
        out.may_clash, out.may_counter = stage == Stage.CLASH, stage in (Stage.COUNTER, Stage.FOLLOW_UP)
        out.choosing_effect = stage == Stage.BENEFIT or stage == Stage.GUARD or stage == Stage.KNOCK
    for number in range(me.unarmed):
        arm, slot = weapon(me, number), out.weapon[number]
        if arm.place != Place.DROPPED or stage == Stage.DRAW:
            slot.pool, slot.damage, slot.range = tens(arm.pool), tens(arm.damage), arm.range * 0.25
    if me.usable_charms:
        describe_charms(out, me)


@rule
def _describe_bans(out: FightFeatures, fight: ExaltedFight, viewer: int) -> None:
    banned = banned_to(fight, viewer)
    if any_in(banned):
        out.moves_banned, out.flurry_banned = among(banned, Verb.MOVE_AWAY), among(banned, Verb.FLURRY)
        out.clash_banned = among(banned, Verb.DELAY) or among(banned, Verb.CLASH_WITHERING)
        out.disarm_banned, out.grapple_banned = among(banned, Verb.DISARM), among(banned, Verb.GRAPPLE)
        out.full_defense_banned = among(banned, Verb.FULL_DEFENSE)


@rule
def _describe_attack(out: FightFeatures, fight: ExaltedFight, me: Fighter) -> None:
    attack = attack_at_hand(fight, me)
    attacker, target = fighter(fight, attack.attacker), fighter(fight, attack.target)
    guarded = attack.guardian != NOBODY and fight.stage == Stage.DEFEND
    if fight.stage == Stage.DEFEND and has(enemies_of(fight, attacker.index), me.index):
        target = me
    elif fight.stage == Stage.LATE:
        target = fighter(fight, fight.attack.victim)
    number = attacker.main_weapon if attack.weapon == UNDECIDED else attack.weapon
    out.attack_withering, out.attack_decisive = attack.kind == Kind.WITHERING, attack.kind == Kind.DECISIVE
    out.attack_gambit, out.attack_clashed = attack.kind > Kind.DECISIVE, fight.clash.attacker != NOBODY
    against = defense(fight, target, attacker, weapon(attacker, number), guarded and target.index == attack.guardian)
    chance, threshold = to_hit(fight, attacker, target, number, attack.kind, 0 if attack.savage else against)
    if fight.stage == Stage.LATE:
        chance, threshold = 1.0, fight.attack.threshold
    damage, out.attack_finish = harm(fight, attacker, target, number, attack.kind, attack.option, threshold)
    out.attack_pool = tens(attack_pool(fight, attacker, target, number, attack.kind, False))
    out.attack_defense, out.attack_hit, out.attack_damage = tens(against), chance, tens(damage)
    out.attack_ours = side_of(fight, attacker.index) == side_of(fight, me.index)
    out.attack_gain = tens(chance * damage) * (2 * out.attack_ours - 1)
    out.attack_smashing, out.attack_difficulty = attack.option == Option.SMASHING, attack.difficulty * 0.2
    out.attack_disarm, out.attack_distract = attack.kind == Kind.DISARM, attack.kind == Kind.DISTRACT
    out.attack_grapple = attack.kind == Kind.GRAPPLE
    out.clashed_decisive = fight.clash.attacker != NOBODY and fight.attack.kind != Kind.WITHERING
    if me.index == fight.decider and (fight.stage == Stage.BOOST or fight.stage == Stage.DEFEND):
        out.excellency_step = tens(excellency_step(fight, me, True))


@rule
def _nearness(here: Point, there: Point) -> float:
    return 2.0 / (1 + max(abs(here.x - there.x), abs(here.y - there.y)))


@rule
def _describe_ground(out: FightFeatures, fight: ExaltedFight, me: Fighter) -> None:
    x, y = me.at.x, me.at.y
    out.edge_distance = min(min(x, y), min(fight.width - 1 - x, fight.height - 1 - y), Band.EXTREME) * 0.25
    if fight.zone_count:
        out.cover_here, out.difficult_here = cover_here(fight, me) / 3, is_difficult(fight, x, y)
        covers = landmarks(fight, me, Landmark.COVER, False)
        if covers:
            out.cover_near = _nearness(me.at, landmark_at(fight, me, Landmark.COVER, lowest(covers)))
    if dropped_weapon(me) != UNDECIDED:
        out.weapon_near = _nearness(me.at, weapon(me, dropped_weapon(me)).at)
    side = side_of(fight, me.index)
    own, other = task_of(fight, side), task_of(fight, 1 - side)
    if other != NOWHERE:
        task = fight.tasks[other]
        out.task_near, out.enemy_task_done = _nearness(me.at, task.at), (task.progress + 1) / (task.needed + 1)
    if own != NOWHERE:
        task = fight.tasks[own]
        out.task_near, out.task_done = _nearness(me.at, task.at), (task.progress + 1) / (task.needed + 1)


@rule
def _describe_fighter(row: FighterFeatures, fight: ExaltedFight, me: Fighter, other: Fighter) -> None:
    index, arm, distance = other.index, weapon(other, other.main_weapon), band(me.at, other.at)
    enemy = side_of(fight, index) != side_of(fight, me.index)
    row.present, row.viewer, row.ally, row.enemy = 1.0, index == me.index, not enemy and index != me.index, enemy
    row.initiative, row.crashed = tens(other.initiative), crashed(other)
    row.crash_turns, row.crash_immune = other.crash_turns * (1 / 3), other.crash_immunity * 0.5
    row.crashed_viewer, row.crashed_by_viewer = me.crashed_by == index, other.crashed_by == me.index
    row.health, row.health_share = health_left(other) * 0.1, health_left(other) / full_health(other)
    row.wounds, row.acted, row.delaying = other.wounds * 0.25, other.acted, other.delaying
    row.same_tick = has(fight.turn.same_tick, index)
    row.guard_lost = tens(2.5 * (other.onslaught + other.defense_penalty))
    row.soak, row.hardness = tens(soak_of(fight, other, me)), tens(hardness_of(fight, other, me))
    row.pool, row.decisive_pool = tens(arm.pool), tens(arm.decisive_pool)
    row.damage, row.range = tens(arm.damage), arm.range * 0.25
    row.movement, row.control_pool, row.size = other.movement * 0.1, other.control_pool * 0.1, other.size * 0.2
    if other.mote_pool or other.willpower_points or other.charm_count:
        row.motes, row.willpower = tens(other.motes * 0.2), other.willpower_points * 0.1
        row.charms = other.charm_count / 8
        row.boosted = tens(boost_of(other)) if other.in_effect else 0.0
    row.distance, row.close = distance * 0.25, distance == Band.CLOSE
    row.prone, row.cover, row.hidden = other.prone, other.cover * (1 / 3), other.hidden
    row.mounted, row.disarmed = other.mount == Mount.RIDDEN, other.main_weapon == other.unarmed and other.unarmed > 0
    row.control, row.held = tens(2.5 * other.control), other.held_by != NOBODY
    row.guarding, row.aiming, row.aimed_at_by_viewer = other.guarding != NOBODY, other.aims * 0.5, me.aiming_at == index
    row.gift, row.gift_target, row.withdrawal = other.gift * 0.1, me.gift_target == index, other.withdrawal * 0.1
    row.attacking, row.attacked = fight.attack.attacker == index, fight.attack.target == index


@rule
def _describe_stance(row: FighterFeatures, fight: ExaltedFight, other: Fighter) -> None:
    arm = weapon(other, other.main_weapon)
    row.deciding, row.acting = fight.decider == other.index, fight.turn.fighter == other.index
    row.rushing, row.evading, row.wading = other.rushing != NOBODY, other.evading != 0, other.wading
    row.full_defense, row.restrained, row.shifting = other.full_defense, other.restrained, other.shifting_on != NOBODY
    row.stunt, row.group, row.armor_soak = other.stunt, other.group, tens(other.armor_soak)
    row.excellency = tens(min(arm.dice_cap, other.motes)) if other.excellency else 0.0
    row.overwhelming, row.unloaded = tens(2 * arm.overwhelming), arm.unloaded
    row.chopping, row.piercing = tagged(arm, Tag.CHOPPING), tagged(arm, Tag.PIERCING)
    row.smashing, row.disarming = tagged(arm, Tag.SMASHING), tagged(arm, Tag.DISARMING)
    row.clash_bonus = tagged(arm, Tag.TWO_HANDED | Tag.PAIRED)


@rule
def _describe_proximity(row: FighterFeatures, fight: ExaltedFight, other: Fighter) -> None:
    foes, rest = enemies_of(fight, other.index), fight.standing
    nearest, close, ahead = int(Band.EXTREME), 0, 0
    while rest:
        index, rest = pop(rest)
        each = fighter(fight, index)
        ahead += not each.acted and each.initiative > other.initiative
        distance = band(other.at, each.at) if has(foes, index) else Band.EXTREME
        nearest, close = min(nearest, distance), close + (distance == Band.CLOSE)
    row.nearest_foe, row.foes_close, row.turns_ahead = nearest * 0.25, close * (1 / 3), ahead * (1 / 6)
    row.foe_in_range = nearest <= weapon(other, other.main_weapon).range
    task = max(task_of(fight, 0), task_of(fight, 1))
    if task != NOWHERE:
        row.task_distance = (1 + band(other.at, fight.tasks[task].at)) * 0.2


@rule
def _describe_odds(row: FighterFeatures, fight: ExaltedFight, me: Fighter, enemy: Fighter) -> None:
    mine, theirs = me.main_weapon, enemy.main_weapon
    against = defense(fight, enemy, me, weapon(me, mine))
    chance, threshold = to_hit(fight, me, enemy, mine, Kind.WITHERING, against)
    damage, crash = withering_harm(fight, me, enemy, mine, Option.NONE, threshold)
    row.defense = tens(against)
    row.withering_hit, row.withering_damage, row.crash_chance = chance, tens(chance * damage), chance * crash
    chance, _ = to_hit(fight, me, enemy, mine, Kind.DECISIVE, against)
    levels, kill = decisive_harm(fight, me, enemy, Option.NONE, me.initiative)
    row.decisive_hit, row.decisive_levels, row.kill_chance = chance, tens(2 * chance * levels), chance * kill
    against = defense(fight, me, enemy, weapon(enemy, theirs))
    chance, threshold = to_hit(fight, enemy, me, theirs, Kind.WITHERING, against)
    row.threat_withering = tens(chance * withering_harm(fight, enemy, me, theirs, Option.NONE, threshold)[0])
    chance, _ = to_hit(fight, enemy, me, theirs, Kind.DECISIVE, against)
    row.threat_hit, row.threat_kill = chance, chance * decisive_harm(fight, enemy, me, Option.NONE, enemy.initiative)[1]

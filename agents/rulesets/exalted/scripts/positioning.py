"""The tactician's movement, and its actions other than attacks."""

from sparring.agents.rulesets.exalted.scripts import weights
from sparring.agents.rulesets.exalted.scripts.attacks import NO_VALUE, plain_value
from sparring.agents.rulesets.exalted.scripts.valuation import time_left
from sparring.envs.core.action_mask import NO_MOVE, is_open, legal_targets
from sparring.envs.core.fight import MOVE_STRIDE, enemies_of, has, move_of, pop, side_of
from sparring.envs.exalted.effects import Effect
from sparring.envs.exalted.observation.estimates import PER_DIE
from sparring.envs.exalted.observation.setting import hazard_levels
from sparring.envs.exalted.rules.conditions import has_effect
from sparring.envs.exalted.rules.defense import standing_defense
from sparring.envs.exalted.rules.dice import Doubles, chance_of
from sparring.envs.exalted.rules.field import NOWHERE, band, close_enemies, together
from sparring.envs.exalted.rules.movement import cover_here
from sparring.envs.exalted.rules.pools import AIM_BONUS
from sparring.envs.exalted.rules.tasks import task_at, task_of
from sparring.envs.exalted.rules.turns import action_left
from sparring.envs.exalted.rules.weapons import drawable, dropped_weapon
from sparring.envs.exalted.state import UNDECIDED, Band, Cover, ExaltedFight, Fighter, Place, fighter, weapon
from sparring.envs.exalted.verbs import Verb
from sparring.envs.jit.bits import count
from sparring.envs.jit.compiler import rule

BAND_VALUE = 3.0


@rule
def reach_of(me: Fighter) -> int:
    return weapon(me, me.main_weapon).range


@rule
def choose_target(fight: ExaltedFight, me: Fighter) -> Fighter:
    """The enemy to approach: a near one, and among those one that is easy to hit. With none, the fighter."""
    enemies = enemies_of(fight, me.index)
    best, best_score = me.index + 0, NO_VALUE
    while enemies:
        index, enemies = pop(enemies)
        enemy = fighter(fight, index)
        distance = max(band(me.at, enemy.at), Band.SHORT if reach_of(me) else Band.CLOSE)
        score = -BAND_VALUE * distance - max(enemy.parry, enemy.evasion) * 0.3 + 0.5 * (enemy.wounds - enemy.cover)
        score += (me.aiming_at == index) * 2 + (me.rushing == index) - 20 * enemy.hidden + 0.03 * enemy.initiative
        if score > best_score:
            best, best_score = index, score
    return fighter(fight, best)


@rule
def _if_legal(fight: ExaltedFight, verb: int, target: int) -> int:
    return move_of(verb, target) if has(legal_targets(fight, verb), target) else NO_MOVE


@rule
def task_value(fight: ExaltedFight, me: Fighter) -> float:
    """Of one action at the side's task."""
    number = task_at(fight, me) if is_open(fight, Verb.TASK) else NOWHERE
    number = task_of(fight, side_of(fight, me.index)) if number == NOWHERE else number
    if number == NOWHERE:
        return NO_VALUE
    task = fight.tasks[number]
    dice = task.pool - me.wounds
    progress = PER_DIE * dice * chance_of(dice, Doubles.TENS, task.difficulty)
    return (weights.TASK if task.wins else weights.OUTCOME) * min(progress / (task.needed - task.progress), 1.0)


@rule
def _hazard_beyond(fight: ExaltedFight, me: Fighter, other: Fighter, away: bool) -> float:
    """Of the zone straight toward another, or straight away."""
    sign = 1 - 2 * away
    across, down = min(max(other.at.x - me.at.x, -1), 1), min(max(other.at.y - me.at.y, -1), 1)
    return hazard_levels(fight, me, me.at.x + sign * across, me.at.y + sign * down)


@rule
def best_step(fight: ExaltedFight, me: Fighter, target: Fighter) -> int:
    """The Move to make at this point in the turn, or NO_MOVE. Only one who must get nearer stays in a hazard."""
    step = _usual_step(fight, me, target)
    if not fight.zone_count or fight.turn.dragging or (step != NO_MOVE and step % MOVE_STRIDE == me.index):
        return step
    here, away = hazard_levels(fight, me, me.at.x, me.at.y), step // MOVE_STRIDE == Verb.MOVE_AWAY
    if step != NO_MOVE:
        needed = not away and band(me.at, target.at) > reach_of(me)
        return step if needed or _hazard_beyond(fight, me, target, away) <= here else NO_MOVE
    if here and not action_left(fight):
        away = _hazard_beyond(fight, me, target, True) < here
        return _if_legal(fight, Verb.MOVE_AWAY if away else Verb.MOVE_TOWARD, target.index)
    return NO_MOVE


@rule
def _usual_step(fight: ExaltedFight, me: Fighter, target: Fighter) -> int:
    distance, acted = band(me.at, target.at), not action_left(fight)
    if fight.turn.dragging:
        return NO_MOVE
    if task_value(fight, me) > BAND_VALUE:
        return _if_legal(fight, Verb.MOVE_TO_TASK, me.index)
    if me.main_weapon == me.unarmed and dropped_weapon(me) != UNDECIDED:
        return _if_legal(fight, Verb.MOVE_TO_WEAPON, me.index)
    if target.hidden:
        return _if_legal(fight, Verb.MOVE_TO_COVER, me.index) if cover_here(fight, me) == Cover.NONE else NO_MOVE
    if reach_of(me) == Band.CLOSE or target.cover == Cover.FULL or me.cover == Cover.FULL:
        return _if_legal(fight, Verb.MOVE_TOWARD, target.index)
    charging = reach_of(target) == Band.CLOSE and not close_enemies(fight, target)
    if distance == Band.SHORT:
        return _if_legal(fight, Verb.MOVE_AWAY, target.index) if acted and charging else NO_MOVE
    if distance > reach_of(me):
        return _if_legal(fight, Verb.MOVE_TOWARD, target.index)
    shooting = me.aiming_at == target.index or has_effect(me, Effect.WAIVE_AIM)
    if not charging and (me.cover == Cover.NONE or time_left(fight) < 1):  # From afar, only every other turn is a shot.
        return _if_legal(fight, Verb.MOVE_TOWARD, target.index)
    return _if_legal(fight, Verb.MOVE_AWAY, target.index) if shooting and acted and charging else NO_MOVE


@rule
def weapon_score(me: Fighter, number: int, distance: int) -> float:
    """A rough rank, in dice, for a weapon at a distance."""
    arm = weapon(me, number)
    if arm.range == Band.CLOSE:
        return arm.pool + 0.8 * arm.damage + 2.5 * max(arm.parry - me.evasion, 0) - 4.0 * max(distance - 1, 0)
    return arm.pool + 0.8 * arm.damage - (0.0 if distance > Band.CLOSE else 6.0 if arm.hands == 2 else 0.0)


@rule
def best_to_draw(me: Fighter, distance: int) -> tuple[int, float]:
    """The weapon to draw, and how many dice better than the one in hand it is."""
    held = me.unarmed if weapon(me, me.main_weapon).unloaded else me.main_weapon
    best, best_score, options = UNDECIDED, NO_VALUE, drawable(me)
    while options:
        number, options = pop(options)
        score = weapon_score(me, number, distance) + 0.01 * (weapon(me, number).place == Place.HELD)
        if score > best_score:
            best, best_score = number, score
    return best, best_score - weapon_score(me, held, distance) + 6.0 * (held == me.unarmed and distance > Band.CLOSE)


@rule
def _guarding_value(fight: ExaltedFight, me: Fighter, ward: Fighter, pressure: float) -> float:
    """Attacks on the ward would have to pass two Defenses, or fall on a harder target."""
    exposed = max(me.parry - me.wounds - standing_defense(fight, ward), 0)
    stake = 1.0 + 2.0 * (task_value(fight, ward) > BAND_VALUE) + max(ward.initiative - me.initiative, 0) * 0.05
    return weights.DEFEND_OTHER * exposed * stake * pressure


@rule
def _better(best: int, best_value: float, move: int, value: float) -> tuple[int, float]:
    return (move, value) if move != NO_MOVE and value > best_value else (best, best_value)


@rule
def best_other_action(
    fight: ExaltedFight, me: Fighter, target: Fighter, pressure: float, attack: float
) -> tuple[int, float]:
    """The best combat action that is no attack, given what the best attack is worth."""
    index, distance = me.index, band(me.at, target.at)
    guard = weights.FULL_DEFENSE * 2 * weights.GUARD * pressure - 1 if me.initiative > 2 else NO_VALUE
    best, value = _better(NO_MOVE, NO_VALUE, _if_legal(fight, Verb.FULL_DEFENSE, index), guard)
    if me.prone:
        best, value = _better(best, value, _if_legal(fight, Verb.RISE, index), weights.RISE * (1 + distance))
    if is_open(fight, Verb.TASK):
        best, value = _better(best, value, move_of(Verb.TASK, index), task_value(fight, me))
    if is_open(fight, Verb.DRAW):
        best, value = _better(best, value, move_of(Verb.DRAW, index), weights.DRAW * best_to_draw(me, distance)[1])
    if is_open(fight, Verb.TAKE_COVER) and reach_of(me) and reach_of(target) and cover_here(fight, me) != Cover.FULL:
        best, value = _better(best, value, move_of(Verb.TAKE_COVER, index), weights.COVER * cover_here(fight, me) * 2)
    if (
        attack < weights.POOR_ATTACK
        and not target.hidden
        and me.aims < 2
        and has(legal_targets(fight, Verb.AIM), target.index)
    ):
        dice = AIM_BONUS * (distance < Band.MEDIUM or me.aims > 0)
        aimed = weights.AIM * plain_value(fight, me, target, me.main_weapon, dice)
        best, value = _better(best, value, move_of(Verb.AIM, target.index), aimed if me.aims == 0 else 0.0)
    if distance == Band.SHORT and reach_of(me) == Band.CLOSE:
        best, value = _better(best, value, _if_legal(fight, Verb.RUSH, target.index), 2.0 if reach_of(target) else 0.1)
    if is_open(fight, Verb.DISENGAGE) and me.initiative > 2:
        best, value = _better(best, value, move_of(Verb.DISENGAGE, index), _disengage_value(fight, me, target))
    wards = legal_targets(fight, Verb.DEFEND_OTHER)
    while wards:
        ward, wards = pop(wards)
        guarding = _guarding_value(fight, me, fighter(fight, ward), pressure)
        best, value = _better(best, value, move_of(Verb.DEFEND_OTHER, ward), guarding)
    return best, value


@rule
def _disengage_value(fight: ExaltedFight, me: Fighter, target: Fighter) -> float:
    """For an archer with nothing else to fight with, to go after a lost weapon, or to get out of a hazard."""
    lost, hazard = dropped_weapon(me), hazard_levels(fight, me, me.at.x, me.at.y)
    if me.main_weapon == me.unarmed and lost != UNDECIDED and not together(weapon(me, lost).at, me.at):
        gained = weapon_score(me, lost, Band.CLOSE) - weapon_score(me, me.unarmed, Band.CLOSE)
    elif reach_of(me) and weapon(me, me.main_weapon).hands == 2 and not drawable(me):
        gained = 12.0
    elif hazard:
        gained = 2 * weights.LEVEL * hazard
    else:
        return NO_VALUE
    chance = min(max(0.5 + 0.1 * (me.dodge - me.wounds - target.movement + target.wounds), 0.05), 0.95)
    return weights.DISENGAGE * gained * chance / count(close_enemies(fight, me)) - 2

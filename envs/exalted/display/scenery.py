"""Exalted's part of a scene."""

from typing import Any

from sparring.envs.core.canvas import Canvas, cell, circumstance, condition, detail, gauge, summarize, turn_order
from sparring.envs.core.fight import has, side_of
from sparring.envs.core.scenery import WHOLE_SCENE, Scenery
from sparring.envs.exalted.display.pending import tell_attack
from sparring.envs.exalted.rules.defense import hardness_of, soak_of, standing_defense
from sparring.envs.exalted.rules.derived import work_out
from sparring.envs.exalted.rules.health import full_health, health_left
from sparring.envs.exalted.rules.initiative import crashed
from sparring.envs.exalted.rules.poison import is_poisoned
from sparring.envs.exalted.rules.weapons import dropped_weapon
from sparring.envs.exalted.state import (
    UNDECIDED,
    UNROLLED,
    Cover,
    ExaltedFight,
    Fighter,
    Mount,
    Place,
    Status,
    charm,
    fighter,
    weapon,
)
from sparring.envs.jit.compiler import lightly_optimized, quiet_kernel, rule
from sparring.envs.jit.records import NOBODY


@lightly_optimized
@quiet_kernel
def draw(fight: ExaltedFight, canvas: Canvas, fighters: int) -> None:
    for index in range(fight.count):
        if has(fighters, index):
            _portray(fight, canvas, fighter(fight, index))
    if fighters == WHOLE_SCENE:
        _draw_field(fight, canvas)
        if fight.attack.attacker != NOBODY:
            tell_attack(fight, canvas)


@rule
def _draw_field(fight: ExaltedFight, canvas: Canvas) -> None:
    for number in range(fight.zone_count):
        zone = fight.zones[number]
        x, y = zone.at.x, zone.at.y
        if zone.difficult:
            cell(canvas, x, y, "difficult", "difficult terrain")
        if zone.cover:
            cell(canvas, x, y, "cover", "{cover:no|light|heavy|full} cover", NOBODY, NOBODY, zone.cover)
        if zone.hazard_damage:
            hazard = "hazard: {dice} dice, difficulty {difficulty}"
            cell(canvas, x, y, "hazard", hazard, NOBODY, NOBODY, zone.hazard_damage, zone.hazard_difficulty)
    for number in range(fight.task_count):
        task, text = fight.tasks[number], "{task:item}: {progress} of {needed}"
        cell(canvas, task.at.x, task.at.y, "goal", text, task.side, NOBODY, number, task.progress, task.needed)
    for index in range(fight.count):
        for number in range(fighter(fight, index).unarmed):
            arm, text = weapon(fighter(fight, index), number), "{fighter}'s {weapon:item}"
            if arm.place == Place.DROPPED:
                cell(canvas, arm.at.x, arm.at.y, "weapon", text, side_of(fight, index), index, number)


@rule
def _portray(fight: ExaltedFight, canvas: Canvas, me: Fighter) -> None:
    index, defense = me.index, standing_defense(fight, me)
    gauge(canvas, index, "Magnitude" if me.group else "Health", health_left(me), full_health(me))
    if me.initiative != UNROLLED:
        gauge(canvas, index, "Initiative", me.initiative)
    gauge(canvas, index, "Defense", defense)
    if me.mote_pool:
        gauge(canvas, index, "Motes", me.motes, me.mote_pool)
    if me.willpower_points:
        gauge(canvas, index, "Willpower", me.willpower_points)
    _list_details(fight, canvas, me, index)
    if me.status != Status.FIGHTING:
        condition(canvas, index, True, "{status:fighting|unconscious|dying|escaped|routed}", me.status)
        return
    if has(fight.awaited, index):
        condition(canvas, index, True, "arrives in round {round}", me.arrives)
        return
    if me.initiative != UNROLLED:
        turn_order(canvas, index, _ahead_of(fight, me), me.acted and fight.turn.fighter != index)
    summarize(canvas, index, "Initiative {initiative}", me.initiative)
    health = "Magnitude {left}/{full}" if me.group else "health {left}/{full}"
    summarize(canvas, index, health, health_left(me), full_health(me))
    summarize(canvas, index, "Defense {defense}", defense)
    summarize(canvas, index, "at ({x}, {y})", me.at.x, me.at.y)
    if me.mote_pool:
        summarize(canvas, index, "{motes} motes", me.motes)
    _list_conditions(canvas, me, index)
    _list_circumstances(canvas, me, index)


@rule
def _ahead_of(fight: ExaltedFight, me: Fighter) -> int:
    ahead = 0
    for index in range(fight.count):
        ahead += has(fight.standing, index) and fighter(fight, index).initiative > me.initiative
    return ahead


@rule
def _list_details(fight: ExaltedFight, canvas: Canvas, me: Fighter, index: int) -> None:
    arm = weapon(me, me.main_weapon)
    hardness = me.hardness if me.initiative == UNROLLED else hardness_of(fight, me, me)
    detail(canvas, index, "{weapon:item}: {dice:die/dice}, damage {damage}", me.main_weapon, arm.pool, arm.damage)
    detail(canvas, index, "soak {soak}<, Hardness {hardness}>", soak_of(fight, me, me), hardness)


@rule
def _list_conditions(canvas: Canvas, me: Fighter, index: int) -> None:
    condition(canvas, index, crashed(me) and me.initiative != UNROLLED, "crashed")
    condition(canvas, index, me.group, "Size {size}", me.size)
    condition(canvas, index, me.prone, "prone")
    condition(canvas, index, me.hidden, "hidden")
    condition(canvas, index, me.delaying, "delaying")
    condition(canvas, index, me.mount == Mount.RIDDEN, "mounted")
    condition(canvas, index, me.holding != NOBODY, "grappling")
    condition(canvas, index, me.held_by != NOBODY, "held")
    condition(canvas, index, is_poisoned(me), "poisoned")
    condition(canvas, index, me.legendary_size, "Legendary Size")
    condition(canvas, index, dropped_weapon(me) != UNDECIDED, "disarmed")
    condition(canvas, index, me.cover != Cover.NONE, "in {cover:no|light|heavy|full} cover", me.cover)


@rule
def _list_circumstances(canvas: Canvas, me: Fighter, index: int) -> None:
    circumstance(canvas, index, me.wounds > 0, "wound penalty -{dice}", me.wounds)
    circumstance(canvas, index, me.onslaught > 0, "onslaught -{points}", me.onslaught)
    circumstance(canvas, index, me.turn_penalty > 0, "pools for a turn -{dice}", me.turn_penalty)
    circumstance(canvas, index, me.scene_penalty > 0, "pools for the scene -{dice}", me.scene_penalty)
    circumstance(canvas, index, me.stunted > 0, "stunt of {level}", me.stunted)
    circumstance(canvas, index, me.roll_modifier != 0, "next roll {dice:+}", me.roll_modifier)
    circumstance(canvas, index, me.full_defense, "in Full Defense")
    circumstance(canvas, index, me.restrained, "restrained")
    circumstance(canvas, index, me.wading, "wading")
    circumstance(canvas, index, me.aiming_at != NOBODY, "aiming at {other:fighter}", me.aiming_at)
    circumstance(canvas, index, me.guarding != NOBODY, "defending {other:fighter}", me.guarding)
    circumstance(canvas, index, me.rushing != NOBODY, "rushing {other:fighter}", me.rushing)
    circumstance(canvas, index, me.gift_target != NOBODY, "has an opening on {other:fighter}", me.gift_target)
    circumstance(canvas, index, me.withdrawal > 0, "withdrawing")
    for number in range(me.usable_charms):
        circumstance(canvas, index, charm(me, number).active, "{charm:item}", number)


def controls(me: Any) -> dict[str, str]:
    return {
        "Health": "damage",
        "Initiative": "initiative",
        **({"Motes": "motes"} if me.mote_pool else {}),
        "Willpower": "willpower_points",
        "Next roll": "roll_modifier",
        "Onslaught": "onslaught",
        "Penalty for the scene": "scene_penalty",
        "Poison rounds": "poison.duration",
        "Poison damage": "poison.damage",
        "Poison penalty": "poison.penalty",
        "Status": "status",
        "Zone": "at",
        "Prone": "prone",
        "Hidden": "hidden",
        "Full Defense": "full_defense",
        "Has acted": "acted",
    }


SCENERY = Scenery("zone", draw, controls, work_out)

"""Exalted's part of a scene."""

from sparring.envs.core.canvas import Canvas, cell, circumstance, condition, gauge, summarize, tell
from sparring.envs.core.fight import has, side_of
from sparring.envs.core.scenery import WHOLE_SCENE, Scenery
from sparring.envs.exalted.rules.defense import standing_defense
from sparring.envs.exalted.rules.health import full_health, health_left
from sparring.envs.exalted.rules.initiative import crashed
from sparring.envs.exalted.rules.poison import is_poisoned
from sparring.envs.exalted.rules.weapons import dropped_weapon
from sparring.envs.exalted.state import (
    UNDECIDED,
    UNROLLED,
    Attack,
    Cover,
    ExaltedFight,
    Fighter,
    Kind,
    Mount,
    Option,
    Place,
    Status,
    charm,
    fighter,
    weapon,
)
from sparring.envs.jit.compiler import quiet_kernel, rule
from sparring.envs.jit.records import NOBODY

_DEED = (
    "{fighter} {kind:makes a withering attack on|makes a decisive attack on|tries to Disarm|tries to Unhorse|"
    "shoots at the mount of|tries to Distract|tries to Grapple} {target}"
)


@quiet_kernel
def draw(fight: ExaltedFight, canvas: Canvas, fighters: int) -> None:
    for index in range(fight.count):
        if has(fighters, index):
            _portray(fight, canvas, fighter(fight, index))
    if fighters == WHOLE_SCENE:
        _draw_field(fight, canvas)
        if fight.attack.attacker != NOBODY:
            _tell_attack(fight, canvas)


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
    if me.status != Status.FIGHTING:
        condition(canvas, index, True, "{status:fighting|unconscious|dying|escaped|routed}", me.status)
        return
    if has(fight.awaited, index):
        condition(canvas, index, True, "arrives in round {round}", me.arrives)
        return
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
def _list_conditions(canvas: Canvas, me: Fighter, index: int) -> None:
    condition(canvas, index, crashed(me), "crashed")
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


@rule
def _tell_attack(fight: ExaltedFight, canvas: Canvas) -> None:
    if fight.attack.counter:
        tell(canvas, "In a counterattack, ")
    _tell(canvas, fight.attack)
    if fight.clash.attacker != NOBODY:
        tell(canvas, " In a clash, ")
        _tell(canvas, fight.clash)
    if fight.attack.guardian != NOBODY:
        tell(canvas, " {fighter} stands in the way.", fight.attack.guardian)


@rule
def _tell(canvas: Canvas, attack: Attack) -> None:
    attacker, target = attack.attacker, attack.target
    if attack.savage:
        savage = "{fighter} {how:savages|throws} {target}, as a {kind:withering|decisive} attack."
        tell(canvas, savage, attacker, target, attack.throw, attack.kind)
        return
    if attack.kind < Kind.GAMBIT_1:
        tell(canvas, _DEED, attacker, target, attack.kind)
    else:
        own = "{fighter} tries the gambit {gambit:item} on {target}"
        tell(canvas, own, attacker, target, attack.kind - Kind.GAMBIT_1)
    if attack.weapon != UNDECIDED:
        means = " ({weapon:item}<, {tag:|Chopping|Piercing|Smashing}>)"
        tell(canvas, means, attacker, target, attack.weapon, attack.option)
    elif attack.option != Option.NONE:
        tell(canvas, " ({tag:|Chopping|Piercing|Smashing})", attacker, target, attack.option)
    tell(canvas, ".")


_COMMON_EDITS = "damage initiative motes willpower_points onslaught status at name prone hidden full_defense"
# An edit may lift a fighter out of Crash, or leave it unable to go on with its turn.
_EDIT_RESETS = {"crashed_by": ("crashed_by",), "crash_turns": ("crash_turns",), "turn.fighter": ("stage", "turn")}

SCENERY = Scenery("zone", draw, tuple(_COMMON_EDITS.split()), _EDIT_RESETS)

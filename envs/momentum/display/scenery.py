"""Momentum's part of a scene."""

from typing import Any

from sparring.envs.core.canvas import Canvas, cell, condition, detail, gauge, summarize, tell, turn_order
from sparring.envs.core.fight import has, pop, side_of
from sparring.envs.core.scenery import WHOLE_SCENE, Scenery
from sparring.envs.jit.compiler import lightly_optimized, quiet_kernel, rule
from sparring.envs.jit.records import NOBODY
from sparring.envs.momentum.messages import DICE
from sparring.envs.momentum.rules.attacks import pending_damage
from sparring.envs.momentum.rules.damage import body_left
from sparring.envs.momentum.rules.gear import in_hand, weapon_label
from sparring.envs.momentum.rules.grid import holds, square_at
from sparring.envs.momentum.rules.rolls import dice_label
from sparring.envs.momentum.rules.wards import protects
from sparring.envs.momentum.state import (
    NOWHERE,
    UNROLLED,
    Condition,
    Fighter,
    Implement,
    Kind,
    MomentumFight,
    Skill,
    Stage,
    Tag,
)

_TAGS = "|".join(Tag.__members__).replace("_", " ")
_CONDITION = "{condition:" + "|".join(Condition.__members__).replace("_", " ").lower() + "}"
_PREPARED = "{tag:" + _TAGS.lower() + "} prepared"
_WEAPON = "{weapon:item}: {dice:" + DICE + "}, Strike {strike}"
_ADDED = "{nth:, adding| and} {tag:" + _TAGS.title() + "}"


@lightly_optimized
@quiet_kernel
def draw(fight: MomentumFight, canvas: Canvas, fighters: int) -> None:
    for index in range(fight.count):
        if has(fighters, index):
            _portray(fight, canvas, fight.fighters[index], index)
    if fighters == WHOLE_SCENE:
        _draw_map(fight, canvas)
        _draw_things(fight, canvas)
        if fight.attack.attacker != NOBODY:
            _tell_deed(fight, canvas)
            _tell_stage(fight, canvas)
            _tell_damage(fight, canvas)


@rule
def _draw_map(fight: MomentumFight, canvas: Canvas) -> None:
    for y in range(fight.height * fight.walled):
        for x in range(fight.width):
            if not holds(fight.floor, square_at(x, y)):
                cell(canvas, x, y, "wall", "wall")
    for y in range(fight.height * fight.has_exits):
        for x in range(fight.width):
            if holds(fight.exits, square_at(x, y)):
                cell(canvas, x, y, "exit", "exit")


@rule
def _draw_things(fight: MomentumFight, canvas: Canvas) -> None:
    for number in range(fight.object_count):
        thing = fight.objects[number]
        x, y = thing.at.x, thing.at.y
        if thing.door:
            kind = "open_door" if thing.open else "door"
            cell(canvas, x, y, kind, "{object:item}, {state:shut|open}", NOBODY, NOBODY, number, thing.open)
        else:
            goal = "{object:item}: {progress} of {uses}"
            cell(canvas, x, y, "goal", goal, thing.side, NOBODY, number, thing.progress, thing.uses)
    for index in range(fight.count):
        for number in range(fight.fighters[index].weapon_count):
            at = fight.fighters[index].weapons[number].dropped_at
            if at.x != NOWHERE:
                cell(canvas, at.x, at.y, "weapon", "{fighter}'s {carried:item}", side_of(fight, index), index, number)


@rule
def _portray(fight: MomentumFight, canvas: Canvas, fighter: Fighter, index: int) -> None:
    gauge(canvas, index, "Body", body_left(fighter), fighter.body)
    gauge(canvas, index, "Momentum", fighter.momentum, max(fighter.momentum, fighter.refill))
    if fighter.spell_count:
        gauge(canvas, index, "Spirit", fighter.spirit)
    _list_details(fight, canvas, fighter, index)
    summarize(canvas, index, "Body {left}/{body}", body_left(fighter), fighter.body)
    if not has(fight.standing, index):
        absence = "retreated" if fighter.retreated else "arrives in round {round}" if body_left(fighter) else "out"
        condition(canvas, index, True, absence, fighter.arrives)
        return
    if fighter.initiative != UNROLLED:
        turn_order(canvas, index, _ahead_of(fight, fighter), fighter.acted and fight.turn.fighter != index)
    summarize(canvas, index, "Momentum {momentum}/{refill}", fighter.momentum, fighter.refill)
    if fighter.spell_count:
        summarize(canvas, index, "Spirit {spirit}", fighter.spirit)
    summarize(canvas, index, "at [{x}, {y}]", fighter.at.x, fighter.at.y)
    _list_conditions(canvas, fighter, index)


@rule
def _ahead_of(fight: MomentumFight, fighter: Fighter) -> int:
    ahead = 0
    for index in range(fight.count):
        ahead += has(fight.standing, index) and fight.fighters[index].place < fighter.place
    return ahead


@rule
def _list_details(fight: MomentumFight, canvas: Canvas, fighter: Fighter, index: int) -> None:
    ability = fighter.abilities[Skill.WEAPON]
    dice = dice_label(ability.talent, ability.training)
    detail(canvas, index, _WEAPON, weapon_label(fighter), dice, in_hand(fight, index).strike)
    armor = "Armor Rating {rating}<, Soak {soak}><, {shield:|shield}>"
    detail(canvas, index, armor, fighter.armor_rating, fighter.soak, fighter.shield)


@rule
def _list_conditions(canvas: Canvas, fighter: Fighter, index: int) -> None:
    conditions, tags = int(fighter.conditions), int(fighter.tags)
    while conditions:
        number, conditions = pop(conditions)
        condition(canvas, index, True, _CONDITION, number)
    while tags:
        number, tags = pop(tags)
        condition(canvas, index, True, _PREPARED, number)
    condition(canvas, index, fighter.focused, "focused")
    if fighter.casting:
        spell, casting = fighter.casting - 1, "casting {spell:item}: {progress} of {cost}"
        condition(canvas, index, True, casting, spell, fighter.progress, fighter.spells[spell].cost)
    condition(canvas, index, fighter.roll_modifier != 0, "next roll {modifier:+}", fighter.roll_modifier)
    condition(canvas, index, fighter.shield_damaged, "shield damaged")
    condition(canvas, index, fighter.armor_damaged, "armor damaged")
    condition(canvas, index, protects(fighter.ward), "warded")
    if fighter.wielding:
        condition(canvas, index, fighter.weapons[fighter.wielding - 1].damaged, "weapon damaged")
        condition(canvas, index, fighter.weapons[fighter.wielding - 1].coated, "weapon coated")
    else:
        condition(canvas, index, fighter.weapon_count > 0, "empty-handed")


@rule
def _tell_deed(fight: MomentumFight, canvas: Canvas) -> None:
    attack = fight.attack
    attacker, target, tags = attack.attacker, attack.target, int(attack.tags)
    if attack.kind == Kind.FLOURISH:
        tell(canvas, "{fighter} Flourishes", attacker)
        return
    if attack.kind == Kind.SPELL:
        tell(canvas, "{fighter} casts {spell:item} on {target}", attacker, target, attack.spell - 1)
        return
    tell(canvas, "{fighter} {kind:attacks|strikes back at} {target} with the ", attacker, target, attack.kind)
    if attack.using == Implement.WEAPON and fight.fighters[attacker].wielding:
        tell(canvas, "{carried:item}", attacker, target, fight.fighters[attacker].wielding - 1)
    else:
        tell(canvas, "shield" if attack.using == Implement.SHIELD else "fist")
    while tags:
        later = tags != attack.tags
        number, tags = pop(tags)
        tell(canvas, _ADDED, attacker, target, later, number)


@rule
def _tell_stage(fight: MomentumFight, canvas: Canvas) -> None:
    attack = fight.attack
    if attack.stage == Stage.INTERFERE:
        tell(canvas, ". The roll is yet to be made.")
        return
    tell(canvas, ". The roll is a Triumph" if attack.triumph else ". The roll is a success")
    if attack.stage == Stage.ASSIST:
        tell(canvas, ", and {fighter} is about to {defence:|Block|Dodge|Parry}.", attack.target, NOBODY, attack.defence)
    else:
        tell(canvas, ", and the blow lands." if attack.stage == Stage.MITIGATE else ".")


@rule
def _tell_damage(fight: MomentumFight, canvas: Canvas) -> None:
    attack = fight.attack
    if attack.kind == Kind.SPELL:
        damage = int(fight.fighters[attack.attacker].spells[attack.spell - 1].damage)
    else:
        damage = 0 if attack.kind == Kind.FLOURISH or attack.tags & Tag.STUN else pending_damage(fight, 0)
    tell(canvas, "< Unanswered, a hit deals {damage} damage.>", NOBODY, NOBODY, damage)


def controls(fighter: Any) -> dict[str, str]:
    return {
        "Body": "damage",
        "Momentum": "momentum",
        "Initiative": "initiative",
        "Spirit": "spirit",
        "Next roll": "roll_modifier",
        "Potions": "potions",
        "Square": "at",
        "Conditions": "conditions",
        "Focused": "focused",
        **({"Shield damaged": "shield_damaged"} if fighter.shield else {}),
        **({"Armor damaged": "armor_damaged"} if fighter.armored else {}),
        "Retreated": "retreated",
        "Has acted": "acted",
    }


SCENERY = Scenery("square", draw, controls)

"""Momentum's part of a scene."""

from collections.abc import Iterator
from typing import Any

from sparring.envs.core.scenery import Cell, Gauge, Portrait, Scenery
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.jit.memory import RecordBuffer
from sparring.envs.momentum.display.appraisal import absence, conditions_of, in_words
from sparring.envs.momentum.encounter.terrain import Terrain
from sparring.envs.momentum.state import NOWHERE, Defence, Implement, Kind, Stage, Tag

_STAGES = {
    Stage.INTERFERE: "The roll is yet to be made.",
    Stage.DEFEND: "The roll is a {roll}.",
    Stage.ASSIST: "The roll is a {roll}, and {target} is about to {defence}.",
    Stage.MITIGATE: "The roll is a {roll}, and the blow lands.",
}


def cells(fight: RecordBuffer, encounter: Encounter) -> Iterator[Cell]:
    record = fight.fields
    floor = Terrain(int(record["width"]), int(record["height"]), record["floor"]["rows"].tolist())
    if floor.walled:
        squares = ((x, y) for y in range(floor.height) for x in range(floor.width))
        yield from (Cell(square, "wall", "wall") for square in squares if square not in floor)
    exits = Terrain(floor.width, floor.height, record["exits"]["rows"].tolist()) if record["has_exits"] else ()
    yield from (Cell(square, "exit", "exit") for square in exits)
    for name, thing in zip(encounter.spec.shared_items("object"), record["objects"], strict=False):
        square = thing["at"].item()
        if not thing["door"]:
            yield Cell(square, "goal", f"{name}: {thing['progress']} of {thing['uses']}", int(thing["side"]))
        elif thing["open"]:
            yield Cell(square, "open_door", f"{name}, open")
        else:
            yield Cell(square, "door", f"{name}, shut")
    for index, owner in enumerate(encounter.names):
        for name, weapon in zip(_weapons(index, encounter), record["fighters"][index]["weapons"], strict=False):
            if weapon["dropped_at"]["x"] != NOWHERE:
                yield Cell(weapon["dropped_at"].item(), "weapon", f"{owner}'s {name}", int(index >= record["split"]))


def _weapons(index: int, encounter: Encounter) -> list[str]:
    return list(encounter.item_names(index, "use+wield"))


def portray(fight: RecordBuffer, index: int, encounter: Encounter) -> Portrait:
    fighter = fight.fields["fighters"][index]
    body, momentum = int(fighter["body"]), int(fighter["momentum"])
    gauges = [
        Gauge("Body", body - int(fighter["damage"]), body),
        Gauge("Momentum", momentum, max(momentum, int(fighter["refill"]))),
        *([Gauge("Spirit", int(fighter["spirit"]))] if fighter["spell_count"] else []),
    ]
    if not fight.fields["standing"] >> index & 1:
        return Portrait(gauges, [absence(fighter)])
    return Portrait(gauges, conditions_of(fighter))


def tell_attack(fight: RecordBuffer, encounter: Encounter) -> str:
    attack = fight.fields["attack"]
    stage = _STAGES[Stage(attack["stage"])].format(
        roll="Triumph" if attack["triumph"] else "success",
        target=encounter.names[attack["target"]],
        defence=Defence(attack["defence"]).name.title(),
    )
    return f"{encounter.names[attack['attacker']]} {_deed(fight.fields, encounter)}. {stage}"


def _deed(record: Any, encounter: Encounter) -> str:
    attack = record["attack"]
    attacker, target = int(attack["attacker"]), encounter.names[attack["target"]]
    if attack["kind"] == Kind.FLOURISH:
        return "Flourishes"
    if attack["kind"] == Kind.SPELL:
        return f"casts {encounter.item_name(attacker, 'spell', attack['spell'] - 1)} on {target}"
    means = "shield" if attack["using"] == Implement.SHIELD else "fist"
    if attack["using"] == Implement.WEAPON and (wielding := record["fighters"][attacker]["wielding"]):
        means = _weapons(attacker, encounter)[wielding - 1]
    tags = " and ".join(in_words(tag).title() for tag in Tag(int(attack["tags"])))
    deed = f"{'strikes back at' if attack['kind'] == Kind.RIPOSTE else 'attacks'} {target} with the {means}"
    return f"{deed}, adding {tags}" if tags else deed


_COMMON_EDITS = "damage body momentum spirit initiative acted potions at name conditions focused retreated"

SCENERY = Scenery("square", cells, portray, tell_attack, tuple(_COMMON_EDITS.split()))

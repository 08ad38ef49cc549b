"""Exalted's part of a scene."""

from collections.abc import Iterator
from typing import Any

from sparring.envs.core.scenery import Cell, Gauge, Portrait, Scenery
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.exalted.display.appraisal import appraise, conditions_of
from sparring.envs.exalted.encounter.spec import EncounterSpec
from sparring.envs.exalted.state import UNDECIDED, UNROLLED, CharmType, Cover, Kind, Option, Place, Status
from sparring.envs.jit.memory import RecordBuffer
from sparring.envs.jit.records import NOBODY

_LINKS = {"aiming_at": "aiming at", "guarding": "defending", "rushing": "rushing", "gift_target": "has an opening on"}
_PENALTIES = {
    "wounds": "wound penalty",
    "onslaught": "onslaught",
    "turn_penalty": "pools for a turn",
    "scene_penalty": "pools for the scene",
}
_DEEDS = {
    Kind.WITHERING: "makes a withering attack on",
    Kind.DECISIVE: "makes a decisive attack on",
    Kind.DISARM: "tries to Disarm",
    Kind.UNHORSE: "tries to Unhorse",
    Kind.KILL_MOUNT: "shoots at the mount of",
    Kind.DISTRACT: "tries to Distract",
    Kind.GRAPPLE: "tries to Grapple",
}


def cells(fight: RecordBuffer, encounter: Encounter) -> Iterator[Cell]:
    spec, record = encounter.spec, fight.fields
    assert isinstance(spec, EncounterSpec)
    for zone in record["zones"][: record["zone_count"]]:
        at = zone["at"].item()
        if zone["difficult"]:
            yield Cell(at, "difficult", "difficult terrain")
        if zone["cover"]:
            yield Cell(at, "cover", f"{Cover(zone['cover']).name.lower()} cover")
        if zone["hazard_damage"]:
            yield Cell(at, "hazard", f"hazard: {zone['hazard_damage']} dice, difficulty {zone['hazard_difficulty']}")
    for task, state in zip(spec.tasks, record["tasks"], strict=False):
        yield Cell(task.at, "goal", f"{task.name or 'task'}: {state['progress']} of {task.needed}", task.side)
    for index, owner in enumerate(encounter.names):
        for name, arm in zip(encounter.item_names(index, "weapon"), record["fighters"][index]["attacks"], strict=False):
            if arm["place"] == Place.DROPPED.value:
                yield Cell(arm["at"].item(), "weapon", f"{owner}'s {name}", int(index >= record["split"]))


def portray(fight: RecordBuffer, index: int, encounter: Encounter) -> Portrait:
    me, figures = fight.fields["fighters"][index], appraise(fight, index)
    gauges = [
        Gauge("Magnitude" if me["group"] else "Health", figures["health"] - int(me["damage"]), figures["health"]),
        Gauge("Initiative", int(me["initiative"])),
        Gauge("Defense", figures["defense"]),
    ]
    if me["initiative"] == UNROLLED:
        del gauges[1]
    if me["mote_pool"]:
        gauges.append(Gauge("Motes", int(me["motes"]), int(me["mote_pool"])))
    if me["willpower_points"]:
        gauges.append(Gauge("Willpower", int(me["willpower_points"])))
    if me["status"] != Status.FIGHTING:
        return Portrait(gauges, [Status(me["status"]).name.lower()])
    if fight.fields["awaited"] >> index & 1:
        return Portrait(gauges, [figures["summary"]])
    return Portrait(gauges, [*conditions_of(me, figures["crashed"]), *_circumstances(me, encounter)])


def _circumstances(me: Any, encounter: Encounter) -> Iterator[str]:
    for field, words in _PENALTIES.items():
        if me[field]:
            yield f"{words} -{me[field]}"
    for field, words in (("full_defense", "in Full Defense"), ("restrained", "restrained"), ("wading", "wading")):
        if me[field]:
            yield words
    yield from (f"{words} {encounter.names[me[field]]}" for field, words in _LINKS.items() if me[field] != NOBODY)
    if me["withdrawal"]:
        yield "withdrawing"
    charms = zip(encounter.item_names(me["index"], "charm"), me["charms"], strict=False)
    yield from (name for name, charm in charms if charm["active"] and charm["type"] != CharmType.PERMANENT)


def tell_attack(fight: RecordBuffer, encounter: Encounter) -> str:
    attack, clash = fight.fields["attack"], fight.fields["clash"]
    sentences = [f"{'In a counterattack, ' if attack['counter'] else ''}{_tell(attack, encounter)}."]
    if clash["attacker"] != NOBODY:
        sentences.append(f"In a clash, {_tell(clash, encounter)}.")
    if attack["guardian"] != NOBODY:
        sentences.append(f"{encounter.names[attack['guardian']]} stands in the way.")
    return " ".join(sentences)


def _tell(attack: Any, encounter: Encounter) -> str:
    attacker, target, kind = int(attack["attacker"]), encounter.names[attack["target"]], Kind(attack["kind"])
    name = encounter.names[attacker]
    if attack["savage"]:
        return f"{name} {'throws' if attack['throw'] else 'savages'} {target}, as a {kind.name.lower()} attack"
    means = [] if attack["weapon"] == UNDECIDED else [encounter.item_name(attacker, "weapon", attack["weapon"])]
    means += [] if attack["option"] == Option.NONE else [Option(attack["option"]).name.title()]
    deed = _DEEDS.get(kind) or f"tries the gambit {encounter.item_name(attacker, 'gambit', kind - Kind.GAMBIT_1)} on"
    return f"{name} {deed} {target}" + (f" ({', '.join(means)})" if means else "")


_COMMON_EDITS = "damage initiative motes willpower_points onslaught status at name prone hidden full_defense"
# An edit may lift a fighter out of Crash, or leave it unable to go on with its turn.
_EDIT_RESETS = {"crashed_by": ("crashed_by",), "crash_turns": ("crash_turns",), "turn.fighter": ("stage", "turn")}

SCENERY = Scenery("zone", cells, portray, tell_attack, tuple(_COMMON_EDITS.split()), _EDIT_RESETS)

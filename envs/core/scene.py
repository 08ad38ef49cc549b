"""A fight as plain JSON, for front ends that draw it without knowing its rules."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from typing import Any, Literal, NamedTuple

from sparring.envs.core.encounter import Encounter
from sparring.envs.core.records import NOBODY, Block
from sparring.envs.core.views import Decision


class Cell(NamedTuple):
    """Something on the field. Several may share a place."""

    at: tuple[int, int]
    kind: Literal["wall", "door", "open_door", "cover", "difficult", "goal", "weapon"]
    text: str
    side: int | None = None


class Gauge(NamedTuple):
    label: str
    value: int
    max: int | None = None


class Portrait(NamedTuple):
    gauges: list[Gauge]
    """The first is the one whose end puts the fighter out."""
    conditions: list[str]


@dataclass(frozen=True)
class Scenery:
    """A ruleset's part of a scene. Its record also has `width`, `height`, `turn`, `attack`, and each fighter's `at`."""

    cell: Literal["square", "zone"]
    cells: Callable[[Block, Encounter], Iterable[Cell]]
    portray: Callable[[Block, int, Encounter], Portrait]
    tell_attack: Callable[[Block, Encounter], str]
    """The pending attack, as a sentence."""


def draw_scene(fight: Block, encounter: Encounter, decision: Decision | None, winner: int | None) -> dict[str, Any]:
    record, scenery = fight.fields, encounter.ruleset.scenery
    return {
        "ruleset": encounter.ruleset.name,
        "sides": list(encounter.side_names),
        "round": int(record["round"]),
        "max_rounds": int(record["max_rounds"]),
        "decision": asdict(decision) if decision else None,
        "winner": winner,
        "turn": _id_of(record["turn"]["fighter"], encounter) if decision else None,
        "attack": _attack(fight, encounter) if decision and record["attack"]["attacker"] != NOBODY else None,
        "field": {
            "width": int(record["width"]),
            "height": int(record["height"]),
            "cell": scenery.cell,
            "cells": [cell._asdict() | {"at": list(cell.at)} for cell in scenery.cells(fight, encounter)],
        },
        "fighters": [_fighter(fight, index, encounter) for index in range(len(encounter.ids))],
    }


def _id_of(index: int, encounter: Encounter) -> str | None:
    return None if index == NOBODY else encounter.ids[index]


def _attack(fight: Block, encounter: Encounter) -> dict[str, Any]:
    parties = {role: _id_of(fight.fields["attack"][role], encounter) for role in ("attacker", "target")}
    return parties | {"text": encounter.ruleset.scenery.tell_attack(fight, encounter)}


def _fighter(fight: Block, index: int, encounter: Encounter) -> dict[str, Any]:
    record, portrait = fight.fields, encounter.ruleset.scenery.portray(fight, index, encounter)
    return {
        "id": encounter.ids[index],
        "name": encounter.names[index],
        "side": int(index >= record["split"]),
        "at": list(record["fighters"][index]["at"].item()),
        "standing": bool(record["standing"] >> index & 1),
        "gauges": [gauge._asdict() for gauge in portrait.gauges],
        "conditions": portrait.conditions,
    }

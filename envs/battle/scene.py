"""A fight as plain JSON, for front ends that draw it without knowing its rules."""

from dataclasses import asdict
from typing import Any

from sparring.envs.battle.views import Decision
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.jit.memory import RecordBuffer
from sparring.envs.jit.records import NOBODY


def draw_scene(
    fight: RecordBuffer, encounter: Encounter, decision: Decision | None, winner: int | None
) -> dict[str, Any]:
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


def _attack(fight: RecordBuffer, encounter: Encounter) -> dict[str, Any]:
    parties = {role: _id_of(fight.fields["attack"][role], encounter) for role in ("attacker", "target")}
    return parties | {"text": encounter.ruleset.scenery.tell_attack(fight, encounter)}


def _fighter(fight: RecordBuffer, index: int, encounter: Encounter) -> dict[str, Any]:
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

"""Fills in the field: its zones, and its tasks with what finishing them does."""

from typing import Any

from sparring.envs.core.errors import FieldError, suggest
from sparring.envs.encounters.spec import fighter_paths
from sparring.envs.exalted.effects import Variable
from sparring.envs.exalted.encounter.charm_packing import pack_deed
from sparring.envs.exalted.encounter.spec import EncounterSpec, GroundSpec, OutcomeSpec
from sparring.envs.exalted.state import MAX_ZONES, Cover

_TARGETS_TRAITS = (Variable.ONSLAUGHT, Variable.TARGET_STAMINA)


def _require(holds: object, field: str, problem: str) -> None:
    if not holds:
        raise FieldError(field, problem)


def _check_place(place: tuple[int, int], spec: EncounterSpec, field: str) -> None:
    width, height = spec.field.size
    problem = f"{list(place)} is off the field, which runs from [0, 0] to {[width - 1, height - 1]}."
    _require(place[0] < width and place[1] < height, field, problem)


def _zone(at: tuple[int, int], ground: GroundSpec) -> tuple[Any, ...]:
    hazard = (ground.hazard.difficulty, ground.hazard.damage) if ground.hazard else (0, 0)
    return at, Cover[(ground.cover or "none").upper()], ground.difficulty, ground.difficult, *hazard


def pack_ground(spec: EncounterSpec, record: Any) -> None:
    record["width"], record["height"] = spec.field.size
    zones: dict[tuple[int, int], GroundSpec] = {}
    for number, zone in enumerate(spec.field.zones):
        _check_place(zone.at, spec, f"field.zones[{number}].at")
        _require(zone.at not in zones, f"field.zones[{number}].at", "is listed twice. Describe each zone once.")
        zones[zone.at] = zone
    winning = [task.side for task in spec.tasks if not task.outcome]
    _require(len(set(winning)) == len(winning), "tasks", "may give each side only one task without an `outcome`.")
    for number, task in enumerate(spec.tasks):
        _check_place(task.at, spec, f"tasks[{number}].at")
        packed = record["tasks"][number]
        for name in ("side", "at", "pool", "difficulty", "needed", "social"):
            packed[name] = getattr(task, name)
        packed["wins"] = not task.outcome
        if task.outcome:
            place = task.outcome.at or task.at
            _pack_outcome(spec, task.outcome, place, packed, f"tasks[{number}].outcome")
            if task.outcome.becomes:
                zones.setdefault(place, GroundSpec())
    _require(len(zones) <= MAX_ZONES, "field.zones", f"may hold {MAX_ZONES} entries, with those that tasks change.")
    record["task_count"], record["zone_count"] = len(spec.tasks), len(zones)
    for number, (place, ground) in enumerate(zones.items()):
        record["zones"][number] = _zone(place, ground)


def _pack_outcome(spec: EncounterSpec, outcome: OutcomeSpec, place: tuple[int, int], task: Any, path: str) -> None:
    _require(outcome.effects or outcome.becomes or outcome.admits, path, "needs `effects`, `becomes` or `admits`.")
    _check_place(place, spec, f"{path}.at")
    if outcome.becomes:
        rivals = [
            each
            for each in spec.tasks
            if each.outcome and each.outcome.becomes and (each.outcome.at or each.at) == place
        ]
        _require(len(rivals) == 1, f"{path}.becomes", "changes the same zone as another task does. Keep one.")
    task["zone"], task["changes_zone"] = _zone(place, outcome.becomes or GroundSpec()), bool(outcome.becomes)
    if outcome.effects:
        pack_deed(outcome.effects, task["deed"], f"{path}.effects", _TARGETS_TRAITS)
    late = {each.id: index for index, (each, _) in enumerate(fighter_paths(spec)) if each.arrives}
    for name in outcome.admits:
        if name not in late:
            raise FieldError(f"{path}.admits", f"'{name}' is no fighter who `arrives` late. {suggest(name, late)}")
        task["admits"] |= 1 << late[name]


def pack_gambits(spec: EncounterSpec, record: Any) -> None:
    record["gambit_count"] = len(spec.gambits)
    for gambit, packed in zip(spec.gambits, record["gambits"], strict=False):
        packed["difficulty"] = gambit.difficulty
        pack_deed(gambit.effects, packed, f"gambits[{gambit.name}].effects", (*_TARGETS_TRAITS, Variable.THRESHOLD))

"""The routes for building an encounter: the stock fighters, and how an encounter stands before any roll."""

from collections.abc import Mapping
from typing import Any

from sparring.envs.battle.scene import Scenes
from sparring.envs.core.ruleset import get_ruleset
from sparring.envs.encounters.catalog import shipped_catalog
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.jit.memory import RecordBuffer
from sparring.server.errors import errors_at
from sparring.server.requests import PreviewRequest
from sparring.server.states import encounter_of, sample_encounters

STAND_IN = "(nobody)"
"""The id of a fighter who fills an empty side while the encounter is checked."""


def stock_fighters(ruleset: str) -> list[str]:
    return list(shipped_catalog(get_ruleset(ruleset))["fighters"])


def preview(request: PreviewRequest) -> dict[str, Any]:
    given = request.state
    with errors_at("state"):
        encounter = encounter_of(given if isinstance(given, str) else _with_stand_ins(given), None)
    fight: RecordBuffer = RecordBuffer(encounter.ruleset.record, encounter.start)
    if scenery := encounter.ruleset.scenery:
        for index in range(len(encounter.ids)):
            scenery.work_out(fight.record.fighters[index])
    state, scene = encounter.written_out(), Scenes(encounter).of(fight, None, None)
    scene["fighters"] = [each for each in scene["fighters"] if not each["id"].startswith(STAND_IN)]
    places = {each["id"]: {"at": each["at"]} if encounter.ruleset.scenery else {} for each in scene["fighters"]}
    for side in state["sides"]:
        side["fighters"] = [each | places[each["id"]] for each in side["fighters"] if each["id"] in places]
    remarks = [] if encounter.spec.random_state else encounter.ruleset.remarks(encounter.spec, fight)
    return {
        "state": state,
        "scene": scene,
        "goals": _goals(encounter, scene),
        "remarks": [remark for remark in remarks if STAND_IN not in remark],
    }


def _with_stand_ins(state: Mapping[str, Any]) -> Mapping[str, Any]:
    sides = state.get("sides")
    sample = next((each for each in sample_encounters().values() if each.ruleset.name == state.get("ruleset")), None)
    if not sample or not isinstance(sides, list):
        return state
    model = {key: value for key, value in sample.written_out()["sides"][0]["fighters"][0].items() if key != "at"}

    def filled(number: int, side: Any) -> Any:
        is_empty = isinstance(side, dict) and side.get("fighters") == []
        return side | {"fighters": [model | {"id": f"{STAND_IN} {number}"}]} if is_empty else side

    return {**state, "sides": [filled(*each) for each in enumerate(sides)]}


def _goals(encounter: Encounter, scene: Mapping[str, Any]) -> list[dict[str, Any]]:
    cells = (cell for cell in scene["field"]["cells"] if cell["kind"] == "goal")
    return [
        {"text": cell["text"], "side": cell["side"], "field": field, "index": index}
        for cell, (field, index) in zip(cells, encounter.spec.goals(), strict=False)
    ]

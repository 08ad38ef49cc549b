"""Free moves: `move+to:3,4` goes to a place of the player's own choice. They are outside the action space."""

import re
from collections.abc import Sequence

import numpy as np

from sparring.envs.battle.moves import Move, explain, no_answer
from sparring.envs.core.errors import IllegalMove, quoted
from sparring.envs.core.fight import FREE_MOVE, PLACE_STRIDE, DecisionKind
from sparring.envs.core.ruleset import Travel
from sparring.envs.core.vocabulary import VERBS_A_WORD
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.jit.memory import RecordBuffer, pointer

VERB = "move+to"

_PLACE = re.compile(r"\s*(-?[0-9]{1,4})\s*,\s*(-?[0-9]{1,4})\s*")


def is_free_move(move_id: str) -> bool:
    return move_id.partition(":")[0] == VERB


def destinations(fight: RecordBuffer, encounter: Encounter) -> list[tuple[int, int]]:
    travel = encounter.ruleset.travel
    return _places(travel, fight) if travel and not _hindrance(travel, fight, encounter) else []


def free_move(move_id: str, fight: RecordBuffer, encounter: Encounter) -> tuple[int, Move]:
    """The engine's integer for a free move, and its Move. Raises IllegalMove if it is not legal."""
    travel, named = encounter.ruleset.travel, _PLACE.fullmatch(move_id.partition(":")[2])
    if not travel:
        raise IllegalMove(f"{quoted(move_id)} is not legal: this ruleset has no places to move to.")
    if not named:
        raise IllegalMove(f"{quoted(move_id)} is not legal: it needs a place, as in '{VERB}:3,4'.")
    x, y = int(named[1]), int(named[2])
    problem = _hindrance(travel, fight, encounter)
    if not problem and (x, y) not in _places(travel, fight):
        problem = f"{encounter.names[fight.fields['decider']]} can move only to {travel.extent}."
    if problem:
        raise IllegalMove(f"{quoted(move_id)} is not legal: {problem}")
    return FREE_MOVE + y * PLACE_STRIDE + x, Move(f"{VERB}:{x},{y}", f"Move to [{x}, {y}]", VERB, None, (x, y))


def _places(travel: Travel, fight: RecordBuffer) -> list[tuple[int, int]]:
    places = np.empty(PLACE_STRIDE**2, np.int64)
    return [
        divmod(place, PLACE_STRIDE)[::-1] for place in places[: travel.places(fight.record, pointer(places))].tolist()
    ]


def _hindrance(travel: Travel, fight: RecordBuffer, encounter: Encounter) -> str | None:
    """Why the decider can make no free move now."""
    record = fight.fields
    if record["over"]:
        return "the fight is over."
    decider = int(record["decider"])
    if record["decision_kind"] != DecisionKind.TURN:
        return no_answer(decider, encounter)
    scratch = RecordBuffer(fight.kind, fight.bytes.tobytes())
    travel.admit(scratch.record)
    # A free move could stand in for any of the listed Moves, so whatever stops one of them stops it.
    stopped = _verbs_in(travel.verbs) - _verbs_in(scratch.fields["open"].tolist())
    return explain(min(stopped), decider, fight, encounter, travel.admit) if stopped else None


def _verbs_in(words: Sequence[int]) -> set[int]:
    bits = words[0] | words[1] << VERBS_A_WORD
    return {verb for verb in range(bits.bit_length()) if bits >> verb & 1}

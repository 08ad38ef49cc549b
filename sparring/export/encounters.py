"""Prepares encounters for a host that has no Python: all that `equip` works out, for any fighter on any field."""

import base64
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from sparring.envs.battle.moves import named_verb
from sparring.envs.core.errors import FieldError
from sparring.envs.core.fight import MAX_FIGHTERS
from sparring.envs.encounters.encounter import Encounter, build_encounter, equipped
from sparring.envs.encounters.saving import decode
from sparring.envs.encounters.spec import BaseEncounter, BaseFighter
from sparring.envs.jit.memory import RecordBuffer
from sparring.envs.jit.records import FighterSet, Record, dtype_of, fields_of, is_a, offset_of


class _Shared(list[Any]):
    """Most fighters are the same on every field, so each distinct value is listed once, and named by its place."""

    def __init__(self) -> None:
        self._places: dict[str, int] = {}

    def add(self, value: Any) -> int:
        place = self._places.setdefault(json.dumps(value), len(self))
        self.extend([value] * (place == len(self)))
        return place


def prepared(encounters: Mapping[str, Encounter], item_kinds: Sequence[str]) -> dict[str, Any]:
    """The encounters are of one ruleset, and are keyed by their stems."""
    shared, cast = _Shared(), [(stem, each, fighter) for stem, each in encounters.items() for fighter in each.fighters]
    fields = {
        stem: _field(each) | {"guests": [_guest(each, fighter, item_kinds, shared) for *_, fighter in cast]}
        for stem, each in encounters.items()
    }
    fighters = [{"encounter": stem, "data": _alone(each, fighter)} for stem, each, fighter in cast]
    return {"encounters": fields, "fighters": fighters, "shared": shared}


def _encoded(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _at_start(encounter: Encounter) -> dict[str, Any]:
    """With every default written out, and nothing rolled."""
    spec = encounter.spec
    data = encounter.saved(RecordBuffer(encounter.ruleset.record, encounter.start), spec.queued_rolls)
    return {key: value for key, value in (data | {"random_state": spec.random_state}).items() if value is not None}


def _field(encounter: Encounter) -> dict[str, Any]:
    kind = encounter.ruleset.record
    header = equipped(encounter.spec, encounter.ruleset).bytes[: offset_of(kind, "fighters")].tobytes()
    named = {}
    for offset in _fighter_sets(kind, 0, nested=False):
        if ids := decode(FighterSet, np.frombuffer(header, dtype_of(FighterSet), 1, offset)[0], encounter.ids):
            named[offset] = ids
    return {
        "data": _at_start(encounter),
        "start": _encoded(encounter.start),
        "header": _encoded(header),
        "named_fighters": named,
    }


def _fighter_sets(kind: type[Record], start: int, nested: bool) -> Iterator[int]:
    """Where parts of the header hold fighters for good, as a task does those whom it admits."""
    for field in fields_of(kind)[: None if nested else -1]:
        hint, length = field.shape or (field.hint, 1)
        for number in range(length if is_a(hint, Record) else 0):
            yield from _fighter_sets(hint, start + offset_of(kind, field.name) + number * dtype_of(hint).itemsize, True)
        if nested and field.hint == FighterSet and not field.saved:
            yield start + offset_of(kind, field.name)


def _with_sides(spec: BaseEncounter, *fighters: Sequence[BaseFighter]) -> BaseEncounter:
    sides = [side.model_copy(update={"fighters": own}) for side, own in zip(spec.sides, fighters, strict=True)]
    return spec.model_copy(update={"sides": sides})


def _guest(field: Encounter, fighter: BaseFighter, item_kinds: Sequence[str], shared: _Shared) -> dict[str, int]:
    """A fighter under this encounter's rules. They go on both sides, which may have bans of their own."""
    ruleset, late = field.ruleset, [each for each in field.fighters if getattr(each, "arrives", None)]
    first, second = (fighter.model_copy(update={"id": f"\n{side}"}) for side in range(2))
    spec = _with_sides(field.spec, [first], [second, *late[: MAX_FIGHTERS - 2]])  # A task may name those.
    record, seat = equipped(spec, ruleset).fields, Encounter(field.origin, ruleset, spec, b"")
    parts = {
        "record": _encoded(record["fighters"][0].tobytes()),
        "bans": [_encoded(record["banned"][2 * side : 2 * side + 2].tobytes()) for side in range(2)],
        "items": {kind: list(seat.item_names(0, kind)) for kind in item_kinds},
        "verbs": {int(verb): named_verb(verb, 0, seat) for verb in ruleset.verbs if "{item}" in verb.text},
    }
    return {name: shared.add(part) for name, part in parts.items()}


def _alone(encounter: Encounter, fighter: BaseFighter) -> dict[str, Any]:
    """The fighter, with defaults that owe nothing to the others, such as their being surprised."""
    own = fighter.model_dump(mode="json", exclude_unset=True)
    twin = {key: value for key, value in own.items() if key not in ("at", "cover")} | {"id": f"twin {fighter.id}"}
    with suppress(FieldError):  # The fighter, or the encounter, names one of the others.
        sides = [{"fighters": [own]}, {"fighters": [twin]}]
        encounter = build_encounter(encounter.written_out() | {"sides": sides}, encounter.origin, None)
    return next(each for side in _at_start(encounter)["sides"] for each in side["fighters"] if each["id"] == fighter.id)

"""Rulings: a game master changes a fighter, or says whose turn it is."""

from collections.abc import Callable, Mapping
from typing import Any

from sparring.envs.battle.narration import Event
from sparring.envs.core.errors import FieldError, SparringError
from sparring.envs.core.ruleset import Rulings
from sparring.envs.encounters.encounter import Encounter, build_encounter, refusals_in
from sparring.envs.encounters.saving import saved_model, store
from sparring.envs.encounters.spec import validated
from sparring.envs.jit.memory import RecordBuffer
from sparring.envs.jit.records import dtype_of, offset_of


class RulingRefused(SparringError):
    """The fight is unchanged. `field` is the fighter's own, or else the fight's."""

    def __init__(self, fighter: str, field: str, problem: str) -> None:
        super().__init__(fighter, field, problem)
        self.fighter, self.field, self.problem = fighter, field, problem

    def __str__(self) -> str:
        return f"{self.fighter}: {self.field} {self.problem}"


def edited(record: bytes, encounter: Encounter, index: int, fields: Mapping[str, Any]) -> tuple[bytes, list[Event]]:
    """The record after a change to a fighter's saved fields, ready to be settled. None puts a field at its default."""
    kind = encounter.ruleset.fighter_record

    def change(fight: RecordBuffer, rulings: Rulings | None) -> None:
        given, blank = validated(saved_model(kind), fields), RecordBuffer(kind).fields
        fighter = fight.fields["fighters"][index]
        before = RecordBuffer(kind, fighter.tobytes())
        for name in fields:
            fighter[name] = blank[name]
        start = offset_of(fight.kind, "fighters") + index * dtype_of(kind).itemsize
        store(fight.bytes.data, start, kind, given, encounter.ids)
        if rulings:
            rulings.amend(fight.record, before.record, index)

    changed, name = _ruled(record, encounter, index, change), encounter.names[index]
    texts = {field: f"{name}'s {field.replace('_', ' ')} is now {shown(value)}" for field, value in fields.items()}
    return changed, [_event(encounter, index, field, text) for field, text in texts.items()]


def with_turn(record: bytes, encounter: Encounter, index: int) -> tuple[bytes, list[Event]]:
    def change(fight: RecordBuffer, rulings: Rulings | None) -> None:
        if not rulings or fight.fields["over"]:
            raise FieldError("turn", "cannot be given, as the fight is over." if rulings else "is the rules' to give.")
        rulings.give_turn(fight.record, index)

    text = f"it is {encounter.names[index]}'s turn"
    return _ruled(record, encounter, index, change), [_event(encounter, index, "turn", text)]


def _ruled(
    record: bytes, encounter: Encounter, index: int, change: Callable[[RecordBuffer, Rulings | None], None]
) -> bytes:
    """The changed fight is checked as a saved one is, by loading it."""
    fight = RecordBuffer(encounter.ruleset.record, record)
    try:
        with refusals_in(encounter):
            change(fight, encounter.ruleset.rulings)
        loaded = RecordBuffer(fight.kind, build_encounter(encounter.saved(fight, ()), encounter.origin, None).start)
    except FieldError as error:
        whose = [number for number, each in enumerate(encounter.ids) if f".fighters[{each}]." in error.field] or [index]
        field = error.field.rpartition(f".fighters[{encounter.ids[whose[0]]}].")[2]
        raise RulingRefused(encounter.names[whose[0]], field, error.problem) from None
    loaded.fields["random_state"] = fight.fields["random_state"]
    return loaded.bytes[: len(record)].tobytes()


def _event(encounter: Encounter, index: int, field: str, text: str) -> Event:
    return Event("ruling", encounter.ids[index], None, {"field": field}, f"Ruling: {text}.")


def shown(value: Any) -> str:
    if isinstance(value, Mapping):
        return shown([f"{name} {shown(each)}" for name, each in value.items()])
    if isinstance(value, list | tuple):
        listed = ", ".join(map(shown, value))
        return f"[{listed}]" if value and isinstance(value[0], int) else listed or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value).replace("_", " ")

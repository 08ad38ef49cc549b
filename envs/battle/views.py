"""Read-only views of a fight, for programs."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from sparring.envs.battle.marks import drawn
from sparring.envs.core.canvas import Part
from sparring.envs.core.errors import SparringError, suggest
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.encounters.saving import decode
from sparring.envs.jit.memory import RecordBuffer
from sparring.envs.jit.records import Point, Record, fields_of, is_a


@dataclass(frozen=True)
class Decision:
    """Who owes the next move."""

    fighter: str
    side: int
    kind: Literal["turn", "reaction", "choice"]


class NoSuchField(SparringError, AttributeError):
    """A fighter's view was asked for what it lacks, or was assigned to."""


class FighterView:
    """A fighter at one moment: `id`, `name`, `side`, `out`, and the ruleset's own fields."""

    __slots__ = ("_fields",)
    _fields: Mapping[str, Any]

    def __init__(self, fields: Mapping[str, Any]) -> None:
        object.__setattr__(self, "_fields", fields)

    def __getattr__(self, name: str) -> Any:
        if name not in self._fields:
            raise NoSuchField(f"A fighter has no field '{name}'. {suggest(name, self._fields)}")
        return self._fields[name]

    def __setattr__(self, name: str, value: object) -> None:
        raise NoSuchField(f"'{name}' is read-only. Edit battle.to_dict() and make a new Battle from it.")

    def __reduce__(self) -> tuple[Any, ...]:
        return FighterView, (self._fields,)

    def __dir__(self) -> list[str]:
        return list(self._fields)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FighterView) and self._fields == other._fields

    def __repr__(self) -> str:
        return f"<{self.name}: {self.summary}>"


def view_fighter(fight: RecordBuffer, index: int, encounter: Encounter) -> FighterView:
    record = fight.fields["fighters"][index]
    fields = {
        field.name: decode(field.hint, record[field.name], encounter.ids)
        for field in fields_of(encounter.ruleset.fighter_record)
        if field.saved and not field.shape and (field.hint is Point or not is_a(field.hint, Record))
    }
    if scenery := encounter.ruleset.scenery:
        fields["summary"] = ", ".join(drawn(scenery, fight, encounter, 1 << index)[Part.SUMMARY, index])
    return FighterView(
        {
            "id": encounter.ids[index],
            "name": encounter.names[index],
            "side": int(index >= fight.fields["split"]),
            "out": not fight.fields["standing"] >> index & 1,
            **fields,
            **encounter.ruleset.appraise(fight, index),
        }
    )

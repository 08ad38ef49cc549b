"""A fighter on its way in, and how it is checked: by loading it as any encounter would."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from pydantic import BaseModel

from sparring.envs.core.errors import FieldError, InvalidFile
from sparring.envs.encounters.catalog import Catalog
from sparring.envs.encounters.encounter import build_encounter
from sparring.envs.encounters.spec import FORMAT
from sparring.envs.exalted import importers as exalted
from sparring.envs.importing.text import excerpt, id_of, listed, tidy, whole_number
from sparring.envs.momentum import importers as momentum

MAX_IMPORTED = 500
MAX_NAME = 76
"""Leaves room for a copy's number."""

Fields: TypeAlias = dict[str, Any]

_WIDEST: dict[str, Fields] = {"exalted": exalted.WIDEST, "momentum": momentum.WIDEST}
"""So that any `at` is on the field."""


@dataclass
class Draft:
    label: str
    """What notes and errors call the fighter."""
    fields: Fields = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @classmethod
    def named(cls, name: str) -> "Draft":
        name = tidy(name)
        draft = cls(excerpt(name, MAX_NAME) or "Fighter")
        draft.fields |= {"id": id_of(draft.label), "name": draft.label}
        if draft.label != name:
            draft.note(f"the name is cut to {MAX_NAME} characters." if name else "has no name, so this one stands in.")
        return draft

    def note(self, text: str) -> None:
        self.notes.append(text)

    def leave_out(self, kind: str, names: Iterable[str]) -> None:
        if names := listed(names):
            self.note(f"{kind} not modelled: {names}.")

    def told(self) -> list[str]:
        return [tidy(f"{self.label}: {note}") for note in dict.fromkeys(self.notes)]

    def refusal(self, error: FieldError) -> InvalidFile:
        return InvalidFile(f"{self.label}: {error}")

    def loaded(self, ruleset: str, catalog: Catalog | None = None) -> Any:
        """The fighter's Spec, from a fight against nobody in particular. It reads no file."""
        sides = [{"fighters": [self.fields | {"id": "tried"}]}, {"fighters": [{"id": "other"}]}]
        trial = {"format": FORMAT, "ruleset": ruleset, "catalog": catalog, "sides": sides, **_WIDEST[ruleset]}
        try:
            return build_encounter(trial, self.label, None).fighters[0]
        except FieldError as error:
            where = error.field.partition("].fighters[")[2].partition("]")[2].lstrip(".")
            raise self.refusal(FieldError(where, error.problem)) from None

    def settle(self, spec: Any, taken: set[str]) -> None:
        """Write out the loaded fields in the format's own order, and take an id that is free."""
        copies = whole_number(self.fields.get("count")) or 1
        head = {"id": self._free_id(copies, taken)}
        if spec.name is not None:
            head["name"] = spec.name.removesuffix(" 1") if copies > 1 else spec.name
        if copies > 1:
            head["count"] = copies
        self.fields = head | {key: value for key, value in _written(spec).items() if key not in head}

    def _free_id(self, copies: int, taken: set[str]) -> Any:
        wanted = found = self.fields["id"]
        number = 1
        while not taken.isdisjoint(ids := ids_of(found, copies)):
            number += 1
            found = f"{wanted[:70]}_{number}"
        taken.update(ids)
        if found != wanted:
            self.label += f" ({found})"
            self.note(f"has this id because {wanted} is taken.")
        return found


@dataclass
class Found:
    """What one file holds."""

    ruleset: str
    drafts: list[Draft]
    notes: list[str] = field(default_factory=list)
    """Those that concern no one fighter."""
    ours: bool = False
    """It is in our format, where what is left out is meant to take its default."""


def ids_of(stem: str, copies: int) -> set[str]:
    return {stem, *(f"{stem}_{number}" for number in range(1, copies + 1) if copies > 1)}


def check_count(fighters: int) -> None:
    if fighters > MAX_IMPORTED:
        raise InvalidFile(f"holds more than the limit of {MAX_IMPORTED} fighters. Split it.")


def _written(value: Any) -> Any:
    """A Spec as plain data: names first, and the state of play last."""
    if isinstance(value, BaseModel):
        model = type(value)
        given = [name for name in model.model_fields if name in value.model_fields_set]
        given.sort(key=lambda name: (name not in ("name", "description"), name not in model.__annotations__))
        return {name: _written(getattr(value, name)) for name in given}
    return [_written(item) for item in value] if isinstance(value, list | tuple) else value

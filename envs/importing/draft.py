"""A fighter that is being imported, with the notes on what could not be modelled."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from pydantic import BaseModel

from sparring.envs.core.errors import InvalidFile
from sparring.envs.encounters.spec import MAX_UNMODELLED
from sparring.envs.importing.text import excerpt, id_of, listed, one_line, whole_number

MAX_IMPORTED = 500
MAX_NAME = 76
"""Leaves room for a copy's number."""

Fields: TypeAlias = dict[str, Any]


@dataclass
class Draft:
    label: str
    """What notes and errors call the fighter."""
    fields: Fields = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @classmethod
    def named(cls, name: str) -> "Draft":
        name = one_line(name)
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

    def leave_out_abilities(self, kind: str, names: Iterable[str]) -> None:
        self.leave_out(kind, names := list(names))
        self.list_unmodelled(names)

    def list_unmodelled(self, abilities: Iterable[str]) -> None:
        """Their names stay with the fighter, so that a forecast can say what it leaves out."""
        names = filter(None, dict.fromkeys([*self.fields.get("unmodelled", ()), *map(excerpt, abilities)]))
        if kept := list(names)[:MAX_UNMODELLED]:
            self.fields["unmodelled"] = kept

    def labelled_notes(self) -> list[str]:
        return [one_line(f"{self.label}: {note}") for note in dict.fromkeys(self.notes)]

    def finalize(self, spec: Any, taken: set[str]) -> None:
        """Replace the fields with those of the validated Spec, in the format's order, and take an id that is free."""
        copies = whole_number(self.fields.get("count")) or 1
        head = {"id": self._unique_id(copies, taken)}
        if spec.name is not None:
            head["name"] = spec.name.removesuffix(" 1") if copies > 1 else spec.name
        if copies > 1:
            head["count"] = copies
        self.fields = head | {key: value for key, value in _plain_data(spec).items() if key not in head}

    def _unique_id(self, copies: int, taken: set[str]) -> Any:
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
class ParsedFile:
    """What one file holds."""

    ruleset: str
    drafts: list[Draft]
    notes: list[str] = field(default_factory=list)
    """Notes on the file as a whole."""
    native: bool = False
    """It is our own list, in which a missing field is meant to take its default and needs no note."""


def ids_of(stem: str, copies: int) -> set[str]:
    return {stem, *(f"{stem}_{number}" for number in range(1, copies + 1) if copies > 1)}


def check_count(fighters: int) -> None:
    if fighters > MAX_IMPORTED:
        raise InvalidFile(f"holds more than the limit of {MAX_IMPORTED} fighters. Split it.")


def _plain_data(value: Any) -> Any:
    """A Spec as plain data: names first, and the state of play last."""
    if isinstance(value, BaseModel):
        model = type(value)
        given = [name for name in model.model_fields if name in value.model_fields_set]
        given.sort(key=lambda name: (name not in ("name", "description"), name not in model.__annotations__))
        return {name: _plain_data(getattr(value, name)) for name in given}
    return [_plain_data(item) for item in value] if isinstance(value, list | tuple) else value

"""A fighter that is being imported, with the notes on what could not be modelled."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from pydantic import BaseModel

from sparring.envs.core.errors import InvalidFile
from sparring.envs.encounters.spec import MAX_UNMODELLED
from sparring.envs.importing.notes import Note, Noted
from sparring.envs.importing.text import excerpt, id_of, key_of, one_line, whole_number

MAX_IMPORTED = 500
MAX_NAME = 76
"""Leaves room for a copy's number."""

Fields: TypeAlias = dict[str, Any]

_NAMELESS = Note("has no name, so this one stands in.", ["name"], "names")


@dataclass
class Draft:
    label: str
    """What notes and errors call the fighter."""
    fields: Fields = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)

    @classmethod
    def named(cls, name: str) -> "Draft":
        name = one_line(name)
        draft = cls(excerpt(name, MAX_NAME) or "Fighter")
        draft.fields |= {"id": id_of(draft.label), "name": draft.label}
        if not name:
            draft.notes.append(_NAMELESS)
        elif draft.label != name:
            draft.note(f"the name is cut to {MAX_NAME} characters.", "name", topic="names")
        return draft

    def name_if_nameless(self, name: str) -> None:
        if _NAMELESS in self.notes:
            self.notes.remove(_NAMELESS)
            named = self.named(name)
            self.label, self.fields = named.label, self.fields | named.fields

    def note(self, text: str, *about: str, topic: str = "") -> None:
        """`about` and `topic` are as in `Note`."""
        self.notes.append(Note(text, about, topic))

    def note_default(self, name: str, value: object, minor: bool = False) -> None:
        """`name` may follow that of its block, as in `sheet dexterity`."""
        path, topic = name.split(), "defaults for lesser numbers" if minor else ""
        self.notes.append(Note(f"{path[-1]} {value}", path[:1], topic, "not given, so defaults stand in"))

    def leave_out(self, kind: str, names: Iterable[str], *about: str, minor: bool = False) -> None:
        """`kind` may begin with a weapon's name and a colon."""
        topic = kind.rpartition(": ")[2] if minor else ""
        self.notes += [Note(name, about, topic, f"{kind} not modelled") for name in names]

    def leave_out_abilities(self, kind: str, names: Iterable[str], *about: str) -> None:
        self.leave_out(kind, names := list(names), *about)
        self.list_unmodelled(names)

    def list_unmodelled(self, abilities: Iterable[str]) -> None:
        """Their names stay with the fighter, so that a forecast can say what it leaves out."""
        names = filter(None, dict.fromkeys([*self.fields.get("unmodelled", ()), *map(excerpt, abilities)]))
        if kept := list(names)[:MAX_UNMODELLED]:
            self.fields["unmodelled"] = kept

    def noted(self, overridden: Collection[str] = ()) -> Noted:
        keys = set(map(key_of, overridden))
        return self.label, [note for note in self.notes if keys.isdisjoint(map(key_of, note.about))]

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
            self.note(f"has this id because {wanted} is taken.", "id", topic="ids")
        return found


@dataclass
class ParsedFile:
    """What one file holds."""

    ruleset: str
    drafts: list[Draft]
    notes: list[Note] = field(default_factory=list)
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

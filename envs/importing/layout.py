"""What a roster's headings and cells mean. They follow from a ruleset's Spec, so a new field needs no entry here."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, get_args, get_origin

from pydantic import BaseModel

from sparring.envs.core.errors import InvalidFile
from sparring.envs.encounters.io.files import parse_document
from sparring.envs.importing.draft import Draft, Fields
from sparring.envs.importing.text import key_of, plain, truth, whole_number

TEXT_FIELDS = {"name", "id", "description"}

_SYNONYMS = {
    "name": "fighter character creature npc fightername charactername",
    "count": "number quantity qty copies",
    "description": "notes note",
    "armor": "armour",
}
_WEAPON_HEADING = re.compile("(attack|weapon)?([1-9])?([a-z]*)([1-9])?")


@dataclass(frozen=True)
class Column:
    path: tuple[str | int, ...]
    """Where its cells go in a fighter. A number is a weapon's, from 1."""
    hint: Any = field(compare=False)


class RosterLayout:
    """A column for each field of a fighter's Spec. A ruleset's subclass adds its own headings and notations."""

    synonyms: ClassVar[Mapping[str, str]] = {}
    """For a heading, the other words for it. They take precedence over a field of the same name."""
    weapons: ClassVar[str] = ""
    """The fighter's list of weapons, if it has one. Each weapon then has columns, such as `weapon 2 range`."""
    weapon_synonyms: ClassVar[Mapping[str, str]] = {}

    def __init__(self, fighter: type[BaseModel]) -> None:
        columns = _by_heading([*_columns_of(fighter), Column(("count",), int), Column(("use",), str)])
        self.columns = _aliases(_SYNONYMS, columns) | columns | _aliases(self.synonyms, columns)
        self.weapon_columns: dict[str, Column] = {}
        if self.weapons and (weapon := _model_in(fighter.model_fields[self.weapons].annotation)):
            columns = _by_heading(list(_columns_of(weapon)))
            self.weapon_columns = columns | _aliases(self.weapon_synonyms, columns)

    def column_for(self, heading: str) -> Column | None:
        """`Weapon 2 Range` and `range 2` are the second weapon's, and `range` is the first's."""
        key = _key(heading)
        if key in self.columns and not (self.weapons and key in ("attack", "weapon")):
            return self.columns[key]
        parts = _WEAPON_HEADING.fullmatch(key)
        if not parts or not (parts[1] or parts[3]) or not (column := self.weapon_columns.get(parts[3] or "name")):
            return None
        return Column((self.weapons, int(parts[2] or parts[4] or 1), *column.path), column.hint)

    def columns_for(self, headings: list[str]) -> list[Column | None]:
        """Beside a weapon's name or numbers, a plain `damage` is the weapon's, unless another column gives that."""
        columns, dealt = list(map(self.column_for, headings)), self.column_for("weapon damage")
        if dealt and dealt not in columns and any(column and column.path[:2] == dealt.path[:2] for column in columns):
            return [dealt if _key(heading) == "damage" else self.column_for(heading) for heading in headings]
        return columns

    def known_headings(self) -> list[str]:
        return [*dict.fromkeys(str(column.path[-1]) for column in self.columns.values()), *self.weapon_columns]

    def put(self, draft: Draft, column: Column, cell: str) -> None:
        block: Any = draft.fields
        *steps, last = column.path
        for step in steps:
            if not isinstance(block := block.setdefault(step, {}), dict):
                raise InvalidFile(f"another column gives the whole of `{step}`. Use only one of the two ways.")
        if last in TEXT_FIELDS:
            block[last] = cell
        else:
            text = plain(cell)
            block[last] = parse_document(text) if text[0] in "[{" else self.value(column, text)

    def value(self, column: Column, text: str) -> Any:
        """A cell as its field's type. What does not fit is left for validation to report."""
        if _is_list(column.hint):
            return [word.strip() for word in re.split("[,;/|+]", text) if key_of(word) not in ("", "none")]
        if bool in _types_in(column.hint):
            return text if truth(text) is None else truth(text)
        number = whole_number(text)
        return text.removesuffix(".") if number is None else number

    def finish(self, draft: Draft) -> None:
        """Called once all of a row's cells are in."""
        if isinstance(weapons := draft.fields.get(self.weapons), dict):
            draft.fields[self.weapons] = [self.weapon(draft, weapons[number]) for number in sorted(weapons)]

    def weapon(self, draft: Draft, weapon: Fields) -> Fields:
        if "name" in weapon and self.is_from_catalog(weapon):
            return {"use": weapon.pop("name")} | weapon
        return {"name": "weapon"} | weapon

    def is_from_catalog(self, weapon: Fields) -> bool:
        return weapon.keys() == {"name"}


def _key(heading: str) -> str:
    """Without a remark in brackets, such as a unit."""
    return key_of(re.sub(r"\([^()0-9]*\)", "", heading[:200]))


def _types_in(hint: Any) -> list[Any]:
    """A type and all that it is made of."""
    return [hint, *(part for argument in get_args(hint) for part in _types_in(argument))]


def _model_in(hint: Any) -> type[BaseModel] | None:
    return next((part for part in _types_in(hint) if isinstance(part, type) and issubclass(part, BaseModel)), None)


def _is_list(hint: Any) -> bool:
    return any(get_origin(part) in (list, tuple) for part in _types_in(hint))


def _columns_of(model: type[BaseModel], *path: str) -> Iterator[Column]:
    for name, about in model.model_fields.items():
        yield Column((*path, name), about.annotation)
        if (inner := _model_in(about.annotation)) and not _is_list(about.annotation):
            yield from _columns_of(inner, *path, name)


def _by_heading(columns: list[Column]) -> dict[str, Column]:
    """Each column by its whole path, and a nested one also without its first step, if that heading is free."""
    table: dict[str, Column] = {}
    for skipped in (0, 1):
        for column in columns:
            if steps := column.path[skipped:]:
                table.setdefault(key_of("".join(map(str, steps))), column)
    return table


def _aliases(synonyms: Mapping[str, str], columns: Mapping[str, Column]) -> dict[str, Column]:
    known = [heading for heading in synonyms if key_of(heading) in columns]
    return {word: columns[key_of(heading)] for heading in known for word in synonyms[heading].split()}

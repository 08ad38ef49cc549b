"""Moves mid-fight state between records and files. A field marked `saved` is declared only once."""

from collections.abc import Mapping, Sequence
from enum import Enum, EnumType, IntFlag
from struct import Struct
from typing import Annotated, Any, Literal

from pydantic import Field as Constraint
from pydantic import create_model

from sparring.envs.core.errors import FieldError, suggest
from sparring.envs.core.fight import MAX_FIGHTERS
from sparring.envs.encounters.io.spelling import spelled_like
from sparring.envs.encounters.spec import Name, Spec
from sparring.envs.jit.records import (
    NOBODY,
    Field,
    FighterIndex,
    FighterSet,
    Point,
    Record,
    by_class,
    dtype_of,
    fields_of,
    is_a,
    offset_of,
)

MAX_COORDINATE = 98

Coordinates = tuple[
    Annotated[int, Constraint(ge=0, le=MAX_COORDINATE)], Annotated[int, Constraint(ge=0, le=MAX_COORDINATE)]
]


def words_of(enum: type[Enum]) -> Any:
    """The `Literal` type of an enum's members, as files spell them."""
    return Literal[tuple(name.lower() for name in enum.__members__)]


@by_class
def saved_fields(kind: type[Record]) -> tuple[Field, ...]:
    return tuple(field for field in fields_of(kind) if field.saved)


@by_class
def saved_model(kind: type[Record]) -> Any:
    """A Spec with an optional field for each saved field, for a ruleset's own Spec to inherit.

    A saved array of records is left out: the inheriting Spec declares a list of the same name.
    """
    fields: dict[str, Any] = {
        field.name: (_file_type(field) | None, Constraint(None, description=field.saved.about))
        for field in fields_of(kind)
        if field.saved and not field.shape
    }
    # This class has no source, and pydantic would search long for its docstrings. Its subclasses have them.
    no_docstrings = {"use_attribute_docstrings": False}
    model = create_model(f"{kind.__name__}State", __base__=Spec, __cls_kwargs__=no_docstrings, **fields)
    model.model_config["use_attribute_docstrings"] = True
    return model


def _file_type(field: Field) -> Any:
    assert field.saved
    if field.hint == FighterIndex:
        return Name
    if field.hint == FighterSet:
        return Annotated[list[Name], Constraint(max_length=MAX_FIGHTERS)]
    if field.hint is Point:
        return Coordinates
    if is_a(field.hint, Record):
        return saved_model(field.hint)
    if is_a(field.hint, IntFlag):
        return Annotated[list[words_of(field.hint)], Constraint(max_length=32)]  # type: ignore[misc]
    if is_a(field.hint, Enum):
        return words_of(field.hint)
    return bool if field.hint is bool else Annotated[int, Constraint(ge=field.saved.least, le=field.saved.most)]


def store(memory: memoryview, start: int, kind: type[Record], spec: Any, ids: Sequence[str], path: str = "") -> None:
    """Write the saved fields that a Spec gives into the record at some offset. NumPy would take five times as long."""
    given, prefix = vars(spec), f"{path}." if path else ""
    for name, field, offset, write in _stored_fields(kind):
        if (value := given.get(name)) is None:
            continue
        if isinstance(value, int):
            write(memory, start + offset, value)
        elif field.hint is Point:
            write(memory, start + offset, *value)
        elif shape := field.shape:
            for index, item in enumerate(value):
                place = start + offset + index * dtype_of(shape[0]).itemsize
                store(memory, place, shape[0], item, ids, f"{prefix}{name}[{index}]")
        elif write is None:
            store(memory, start + offset, field.hint, value, ids, prefix + name)
        else:
            write(memory, start + offset, _encode(field.hint, value, ids, prefix + name))


@by_class
def _stored_fields(kind: type[Record]) -> tuple[tuple[str, Field, int, Any], ...]:
    """Each saved field, with its offset and what writes it. Nothing writes a whole record or array."""

    def writer(field: Field) -> Any:
        if field.hint is Point:
            return Struct(2 * dtype_of(Point)["x"].char).pack_into
        return None if field.shape or is_a(field.hint, Record) else Struct(dtype_of(field.hint).char).pack_into

    return tuple((field.name, field, offset_of(kind, field.name), writer(field)) for field in saved_fields(kind))


def _encode(hint: Any, value: Any, ids: Sequence[str], where: str) -> int:
    """An id or an enum's word, or a list of either."""
    if isinstance(hint, EnumType):
        numbers = _numbers(hint)
        return sum({numbers[word] for word in value}) if isinstance(value, list) else numbers[value]
    if isinstance(value, list):
        return sum({1 << _encode(FighterIndex, member, ids, where) for member in value})
    if (fighter := value if value in ids else spelled_like(value, ids)) is None:
        raise FieldError(where, f"no fighter has the id '{value}'. {suggest(value, ids)}")
    return ids.index(fighter)


@by_class
def _numbers(enum: EnumType) -> dict[str, int]:
    members: Mapping[str, Any] = enum.__members__
    return {name.lower(): member.value for name, member in members.items()}


def fetch(record: Any, kind: type[Record], block: Mapping[str, Any], ids: Sequence[str]) -> dict[str, Any]:
    """A block of a file, with the saved fields of a record in place of its own."""
    into, values = dict(block), record.item()
    for name, field, position, always, is_record in _fetched_fields(kind):
        value = values[position]
        if shape := field.shape:
            if name in into:
                into[name] = [fetch(value[index], shape[0], item, ids) for index, item in enumerate(into[name])]
            continue
        into.pop(name, None)
        if field.hint is Point:
            if always or value != (field.default, field.default):
                into[name] = list(value)
        elif is_record:
            if inner := fetch(record[name], field.hint, {}, ids):
                into[name] = inner
        elif always or value != field.default:
            into[name] = _decoded(field.hint, value, ids)
    return into


@by_class
def _fetched_fields(kind: type[Record]) -> tuple[tuple[str, Field, int, bool, bool], ...]:
    """Each saved field, with its place among all, whether it is always saved, and whether it is a record."""
    names = list(dtype_of(kind).names or ())
    return tuple(
        (each.name, each, names.index(each.name), each.saved.always, is_a(each.hint, Record))
        for each in fields_of(kind)
        if each.saved
    )


def decode(hint: Any, value: Any, ids: Sequence[str]) -> Any:
    """One plain field of a record, as a file would give it."""
    return _decoded(hint, value.item(), ids)


def _decoded(hint: Any, value: Any, ids: Sequence[str]) -> Any:
    if hint is int or hint is bool:
        return value
    if hint == FighterIndex:
        return None if value == NOBODY else ids[value]
    if hint == FighterSet:
        return [fighter for index, fighter in enumerate(ids) if value >> index & 1]
    if is_a(hint, IntFlag):
        return [word for word, flag in _numbers(hint).items() if value & flag]
    return hint(value).name.lower() if is_a(hint, Enum) else value

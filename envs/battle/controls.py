"""What a game master may change about a fighter, in the game's words: the same in the page and at the terminal."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, IntFlag
from functools import reduce
from typing import Any, Literal, TypeAlias

from sparring.envs.battle.battle import Battle, raw_state
from sparring.envs.battle.narration import Event
from sparring.envs.battle.rulings import RulingRefused, shown
from sparring.envs.core.errors import SparringError, quoted, suggest
from sparring.envs.encounters.saving import decode, saved_fields
from sparring.envs.jit.records import Field, Int8, Int32, Point, is_a

Fields: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Control:
    label: str
    kind: Literal["number", "flag", "choice", "place"]
    value: Any
    least: int | None = None
    most: int | None = None
    options: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Bound:
    """A control, and the saved field behind it."""

    control: Control
    path: str
    """A field of the fighter, or one within a block, as in `poison.duration`."""
    write: Callable[[Any, Any], Any] = lambda old, value: value
    """From what the field holds and the control's new value, to what the field is to hold."""


def controls_of(battle: Battle, fighter_id: str) -> list[Control]:
    return [each.control for each in _bound_controls(battle, fighter_id)]


def control_named(battle: Battle, fighter_id: str, words: str) -> Control:
    return _find(list(_bound_controls(battle, fighter_id)), words).control


def set_controls(battle: Battle, fighter_id: str, values: Mapping[str, Any]) -> list[Event]:
    """Make one ruling of some values, by their labels. Raises RulingRefused, with the label as its field."""
    known, name = list(_bound_controls(battle, fighter_id)), battle.fighter(fighter_id).name
    saved = next(each for side in battle.to_dict()["sides"] for each in side["fighters"] if each["id"] == fighter_id)
    fields: Fields = {}
    changes = []
    for label, value in values.items():
        bound = _find(known, label)
        control, (field, _, inner) = bound.control, bound.path.partition(".")
        if problem := _problem(control, value):
            raise RulingRefused(name, control.label, problem)
        old = fields.get(field, saved.get(field))
        fields[field] = {**(old or {}), inner: value} if inner else bound.write(old, value)
        was = "" if control.kind == "flag" else f" (was {shown(control.value)})"
        changes.append(f"{control.label}: {shown(value)}{was}.")
    try:
        following = battle.edit(fighter_id, **fields)[len(fields) :]
    except RulingRefused as error:
        labels = {each.path: each.control.label for each in known if each.path != "conditions"}
        raise RulingRefused(error.fighter, labels.get(error.field, _spaced(error.field)), error.problem) from None
    return [Event("ruling", fighter_id, None, {}, f"Ruling on {name}. {' '.join(changes)}"), *following]


def _spaced(name: str) -> str:
    return name.replace("_", " ").replace(".", " ").capitalize()


def _find(known: list[_Bound], words: str) -> _Bound:
    """By its label in any case. `health` serves for whatever a ruleset calls that."""
    names = {each.control.label.lower(): each for each in known}
    names |= [("health", each) for each in known if each.path == "damage" and "health" not in names]
    if (found := names.get(words.replace("_", " ").lower())) is None:
        raise SparringError(f"There is nothing called {quoted(words)} to set. {suggest(words, names)}")
    return found


def _problem(control: Control, value: Any) -> str | None:
    match control.kind, value:
        case "flag", bool():
            return None
        case "flag", _:
            return "should be yes or no."
        case "choice", _:
            return None if value in control.options else f"should be one of: {', '.join(control.options)}."
        case "place", [int(), int()]:
            return None
        case "place", _:
            return "should be two whole numbers: the column and the row."
    fits = type(value) is int and (control.least or 0) <= value <= (control.most or 0)
    return None if fits else f"should be a whole number from {control.least} to {control.most}."


def _bound_controls(battle: Battle, fighter_id: str) -> Iterator[_Bound]:
    view, (encounter, fight) = battle.fighter(fighter_id), raw_state(battle)
    ruleset, index = encounter.ruleset, encounter.ids.index(fighter_id)
    if ruleset.scenery:
        paths = ruleset.scenery.controls(view)
    else:
        paths = {_spaced(field.name): field.name for field in saved_fields(ruleset.fighter_record)}
    for label, path in paths.items():
        field = _field_at(ruleset.fighter_record, path)
        stored = reduce(lambda record, name: record[name], path.split("."), fight.fields["fighters"][index])
        if path == "damage" and ruleset.scenery:
            yield _health(battle.scene()["fighters"][index]["gauges"][0])
        elif not field.shape:
            yield from _by_type(label, path, field, stored)


def _field_at(kind: Any, path: str) -> Field:
    name, _, rest = path.partition(".")
    field = next(each for each in saved_fields(kind) if each.name == name)
    return _field_at(field.hint, rest) if rest else field


def _health(gauge: Fields) -> _Bound:
    control = Control(gauge["label"], "number", gauge["value"], 0, gauge["max"])
    return _Bound(control, "damage", lambda _, left: gauge["max"] - left)


def _by_type(label: str, path: str, field: Field, stored: Any) -> Iterator[_Bound]:
    assert field.saved
    if field.hint in (int, Int8, Int32):
        yield _Bound(Control(label, "number", stored.item(), field.saved.least, field.saved.most), path)
    elif field.hint is bool:
        yield _Bound(Control(label, "flag", stored.item()), path)
    elif field.hint is Point:
        yield _Bound(Control(label, "place", list(stored.item())), path)
    elif is_a(field.hint, Enum):
        words = tuple(name.lower() for name in field.hint.__members__)
        choice = Control(label, "choice", decode(field.hint, stored, ()), options=words)
        if is_a(field.hint, IntFlag):
            yield from (_member(word, path, word in choice.value) for word in words)
        else:
            yield _Bound(choice, path)


def _member(word: str, path: str, held: bool) -> _Bound:
    def write(old: list[str] | None, wanted: bool) -> list[str]:
        return [each for each in old or () if each != word] + [word] * wanted

    return _Bound(Control(_spaced(word), "flag", held), path, write)

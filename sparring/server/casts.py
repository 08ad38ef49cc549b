"""Loads a state faster by remembering its cast: the fighters, gear, field and rules, which no fight changes.

Only the state of play is then validated, by the same types and checks as ever. Whatever is the least unusual is
left to the full loader, so that it alone words the refusals.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import starmap
from typing import Annotated, Any, get_args, get_origin

from pydantic import BaseModel, Strict, TypeAdapter
from pydantic_core import from_json, to_json
from typing_extensions import TypedDict

from sparring.envs.core.errors import SparringError
from sparring.envs.core.ruleset import Ruleset, get_ruleset
from sparring.envs.encounters.catalog import check_format, expand
from sparring.envs.encounters.encounter import Encounter, equipped, resumed
from sparring.envs.encounters.saving import saved_fields
from sparring.envs.encounters.spec import FORMAT, validated
from sparring.envs.jit.records import Record

MAX_CASTS = 256
MAX_CAST_BYTES = 32_000

_BESIDE_THE_RECORD = ("winner", "random_state", "queued_rolls")


@dataclass(frozen=True)
class _Layout:
    """Where a block of the format keeps the state of play: in fields of its own, and in lists of other blocks."""

    spec: Any
    saved: tuple[str, ...]
    lists: Mapping[str, "_Layout"]

    def exclusion(self) -> dict[str, Any]:
        inner = {name: {"__all__": layout.exclusion()} for name, layout in self.lists.items()}
        return dict.fromkeys(self.saved, True) | inner

    def state_type(self) -> Any:
        """A TypedDict, which picks the state of play out of a block without running any Python."""
        fields: dict[str, Any] = {name: _type_of(self.spec.model_fields[name]) for name in self.saved}
        fields |= {name: list[layout.state_type()] for name, layout in self.lists.items()}  # type: ignore[misc]
        return TypedDict(f"{self.spec.__name__}State", fields, total=False)  # type: ignore[operator]

    def laid_over(self, cast: BaseModel, state: dict[str, Any]) -> Any:
        for name, layout in self.lists.items():
            if name in state:
                state[name] = list(starmap(layout.laid_over, zip(getattr(cast, name), state[name], strict=True)))
        return _updated(cast, state) if state else cast


def _updated(model: BaseModel, fields: dict[str, Any]) -> BaseModel:
    """`model_copy(update=fields)` at a third of the cost: a Spec has no extra or private fields to copy."""
    copy, put = object.__new__(type(model)), object.__setattr__
    put(copy, "__dict__", vars(model) | fields)
    put(copy, "__pydantic_fields_set__", model.__pydantic_fields_set__.union(fields))
    put(copy, "__pydantic_extra__", None)
    put(copy, "__pydantic_private__", None)
    return copy


def _type_of(field: Any) -> Any:
    """Never None, and never `true` for a number: the full loader deals with both."""
    options = get_args(field.annotation)
    hint = options[0] if type(None) in options else field.rebuild_annotation()
    return Annotated[hint, Strict()] if get_origin(hint) is Annotated and get_args(hint)[0] is int else hint


def _item_of(spec: Any, name: str) -> Any:
    return get_args(spec.model_fields[name].annotation)[0]


def _layout_of(spec: Any, kind: type[Record]) -> _Layout:
    fields = saved_fields(kind)
    lists = {field.name: _layout_of(_item_of(spec, field.name), field.shape[0]) for field in fields if field.shape}
    return _Layout(spec, tuple(field.name for field in fields if not field.shape), lists)


class _Loader:
    def __init__(self, ruleset: Ruleset) -> None:
        top, side = _layout_of(ruleset.spec, ruleset.record), _item_of(ruleset.spec, "sides")
        sides = _Layout(side, (), {"fighters": _layout_of(_item_of(side, "fighters"), ruleset.fighter_record)})
        self.ruleset = ruleset
        self.layout = _Layout(ruleset.spec, (*top.saved, *_BESIDE_THE_RECORD), {**top.lists, "sides": sides})
        self.exclusion = self.layout.exclusion()
        self.states: TypeAdapter[Any] = TypeAdapter(self.layout.state_type())

    def load(self, data: Mapping[str, Any]) -> Encounter | None:
        cast = self._cast_of(data)
        if cast is None:  # Perhaps for its shorthands.
            data = expand(data, self.ruleset, folder=None)
            cast = self._cast_of(data)
        if cast is None:
            return None
        spec = self.layout.laid_over(cast[0], self.states.validate_python(data))
        return Encounter("state", self.ruleset, spec, resumed(spec, self.ruleset, cast[1]))

    def _cast_of(self, data: Mapping[str, Any]) -> tuple[Any, bytes] | None:
        text = to_json(data, exclude=self.exclusion)
        return _cast(self.ruleset, text) if len(text) <= MAX_CAST_BYTES else None


@lru_cache(MAX_CASTS)
def _cast(ruleset: Ruleset, text: bytes) -> tuple[Any, bytes] | None:
    """A Spec with no state of play, and its record. Nothing ever changes either."""
    try:
        data = from_json(text)
        check_format(data)
        spec = validated(ruleset.spec, data | {"format": FORMAT})
        return spec, equipped(spec, ruleset)
    except SparringError:
        return None


@cache
def _loader(name: str) -> _Loader:
    return _Loader(get_ruleset(name))


def recognised(data: Mapping[str, Any]) -> Encounter | None:
    """What `build_encounter` would give, or None."""
    try:
        return _loader(name).load(data) if isinstance(name := data.get("ruleset"), str) else None
    except (SparringError, ValueError):
        return None

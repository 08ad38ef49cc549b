"""The parts of the encounter format that every ruleset shares, and the wording of validation errors."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, TypeAlias, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError

from sparring.envs.core.errors import FieldError, quoted, suggest
from sparring.envs.core.fight import MAX_FIGHTERS, MAX_ROUNDS
from sparring.envs.core.journal import MAX_QUEUED

FORMAT = 1
MAX_QUEUED_RESULT = 999
MAX_UNMODELLED = 200
PERSON = "a person"

# No control characters, so that a name is safe to print in a terminal.
Name: TypeAlias = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80, pattern=r"^[^\x00-\x1f\x7f-\x9f]*$")
]
Prose: TypeAlias = Annotated[str, StringConstraints(max_length=2000, pattern=r"^[^\x00-\x08\x0b-\x1f\x7f-\x9f]*$")]


def _is_number(hint: Any) -> bool:
    """Pydantic would take `true` for 1."""
    return hint is int or (bool not in get_args(hint) and any(map(_is_number, get_args(hint))))


class Spec(BaseModel):
    """A block of a user's file. A field that it does not know is refused, and one left blank is left out."""

    model_config = ConfigDict(
        extra="forbid", coerce_numbers_to_str=True, use_attribute_docstrings=True, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _check_fields(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        known = cls.__pydantic_fields__
        for key, value in data.items():
            if key not in known:
                key = str(key).encode(errors="replace").decode()  # Pydantic cannot hold half of a surrogate pair.
                raise PydanticCustomError(
                    "unknown_field", "unknown field. {hint}", {"hint": suggest(key, known), "key": key}
                )
            if isinstance(value, bool) and _is_number(known[key].annotation):
                raise PydanticCustomError("no_number", "should be a whole number, not true or false.", {"key": key})
        return {key: value for key, value in data.items() if value is not None}


class BaseRules(Spec):
    max_rounds: int = Field(default=30, ge=1, le=MAX_ROUNDS)
    """When this round ends, the fight is a draw."""
    ban: list[Name] = Field(default=[], max_length=100)
    """Verbs or options that nobody may use."""


class BaseFighter(Spec):
    id: Name
    name: Name | None = None
    """What narration calls the fighter. By default, the id."""
    description: Prose | None = None
    never: list[Name] = Field(default=[], max_length=100)
    """Verbs or options that this fighter does not use, in the words of `rules.ban`."""
    unmodelled: list[Name] = Field(default=[], max_length=MAX_UNMODELLED)
    """Abilities that the character has, but that have no part in the fight. Balancing lists them."""


class BaseSide(Spec):
    name: Name | None = None
    ban: list[Name] = Field(default=[], max_length=100)
    """Verbs or options that this side may not use."""
    played_by: Name | None = None
    """Who played the side when the fight was saved: `a person`, or a shipped agent."""
    real_dice: bool = False
    """The side was rolling real dice when the fight was saved."""
    fighters: Sequence[BaseFighter] = Field(min_length=1, max_length=MAX_FIGHTERS - 1)


class BaseEncounter(Spec):
    format: Literal[1]
    ruleset: str
    name: Name | None = None
    description: Prose | None = None
    rules: BaseRules = BaseRules()
    sides: Sequence[BaseSide] = Field(min_length=2, max_length=2)
    winner: Literal[0, 1] | None = None
    """The side that won a finished fight."""
    random_state: Annotated[str, StringConstraints(pattern="^0x[0-9a-f]{16}$")] | None = None
    """Where a saved fight's dice stand."""
    queued_rolls: list[Annotated[int, Field(ge=0, le=MAX_QUEUED_RESULT)]] = Field(default=[], max_length=MAX_QUEUED)
    """The successes that the next rolls of dice will give."""

    def shared_items(self, kind: str) -> Sequence[str]:
        """The names of numbered things that belong to no fighter, such as doors."""
        return ()

    def goals(self) -> Sequence[tuple[str, int]]:
        """The field and the index of each goal that a scene shows, in the same order."""
        return ()


_OWN_FAULTS = ("unknown_field", "no_number")
_BOUNDS = {"greater_than_equal": ("ge", "at least"), "less_than_equal": ("le", "at most")}

S = TypeVar("S", bound=BaseModel)


def validated(model: type[S], data: Any) -> S:
    """Validate, or raise one FieldError for the first fault."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        fault = error.errors(include_url=False)[0]
        location = (*fault["loc"], fault["ctx"]["key"]) if fault["type"] in _OWN_FAULTS else fault["loc"]
        raise FieldError(_path(data, location), _problem(fault)) from None


def _path(data: Any, location: Sequence[int | str]) -> str:
    """Spell a location as `sides[heroes].fighters[mira].soak`, by names where entries have them."""
    path = ""
    for step in location:
        is_missing = isinstance(step, str) and step == location[-1]
        if isinstance(data, Mapping) and (step in data or is_missing):
            data, path = data.get(step), f"{path}.{step}"
        elif isinstance(data, list | tuple) and isinstance(step, int) and step < len(data):
            data = data[step]
            label = data.get("id") or data.get("name") if isinstance(data, Mapping) else None
            path += f"[{label if isinstance(label, str) else step}]"
    return path.lstrip(".")


def _problem(fault: ErrorDetails) -> str:
    given = quoted(fault["input"])
    match fault["type"]:
        case kind if kind in _OWN_FAULTS:
            return fault["msg"]
        case kind if kind in _BOUNDS:
            bound, words = _BOUNDS[kind]
            return f"should be {words} {fault['ctx'][bound]}, not {given}."
        case "int_parsing" | "int_type" | "int_from_float" | "int_parsing_size":
            return f"should be a whole number, not {given}."
        case "float_parsing" | "float_type" | "finite_number":
            return f"should be a number, not {given}."
        case "bool_parsing" | "bool_type":
            return f"should be true or false, not {given}."
        case "string_type":
            return f"should be text, not {given}. Put it in quotes."
        case "string_too_short":
            return "is empty. Fill it in."
        case "string_too_long":
            return f"may be at most {fault['ctx']['max_length']} characters long."
        case "missing" if isinstance(fault["input"], list | tuple):
            return f"has too few numbers: {given}."
        case "missing":
            return "is missing. Add it."
        case "value_error":
            return str(fault["ctx"]["error"])
        case "literal_error":
            options = [word.strip("' ") for word in fault["ctx"]["expected"].replace(" or ", ", ").split(", ")]
            return f"{given} is not allowed. {suggest(fault['input'], options)}"
        case "model_type" if fault["input"] is None:
            return "is blank. Fill it in, or remove it."
        case "model_type" | "dict_type":
            return f"should be a block of `field: value` lines, not {given}."
        case "list_type" | "sequence_str" | "is_instance_of" | "tuple_type":
            return f"should be a list, not {given}. Write its entries in square brackets, even if there is one."
        case "too_long":
            return f"may hold at most {fault['ctx']['max_length']} entries."
        case "too_short":
            return f"has {fault['ctx']['actual_length']} of the {fault['ctx']['min_length']} entries that it needs."
        case "string_pattern_mismatch" if "x1f" in fault["ctx"]["pattern"]:
            return f"{given} has a control character in it. Remove it."
        case "string_pattern_mismatch" if fault["loc"] == ("random_state",):
            return f"{given} is not as Sparring saved it. Remove the field to roll new dice."
    return f"{fault['msg'].removeprefix('Input ')}, not {given}."


def fighter_paths(spec: BaseEncounter) -> list[tuple[Any, str]]:
    """Each fighter, and where it stands in the file, for messages."""
    sides = [(side.name or number, side.fighters) for number, side in enumerate(spec.sides)]
    return [(fighter, f"sides[{side}].fighters[{fighter.id}]") for side, fighters in sides for fighter in fighters]

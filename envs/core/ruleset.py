"""What a ruleset gives the core. All else in Sparring reaches the rules through this."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any, TypeAlias

from sparring.envs.core.errors import FieldError, suggest
from sparring.envs.core.fight import Fight
from sparring.envs.core.registry import RULESETS, load_part
from sparring.envs.core.scenery import Scenery
from sparring.envs.core.vocabulary import VerbList, VerbSet, Worded
from sparring.envs.jit.compiler import Kernel
from sparring.envs.jit.memory import RecordBuffer
from sparring.envs.jit.records import Record, array_shape, dtype_of, fields_of

Entry: TypeAlias = Kernel[[int, int, int], int]
"""A kernel that other kernels call by address."""


@dataclass(frozen=True)
class Abstraction:
    """How the solver tells which fights are the same, and what it says about that."""

    simplify: Entry
    """`(fight, clamp, 0)`: blank, in place, all that cannot bear on the result, and bound what is unbounded.

    Returns 1 if a bound changed anything. What is left must settle at the same decision, with the
    same moves, once its round is put back. The solver itself blanks the dice and the mask.
    """
    dropped: str
    clamped: Callable[[int], str]
    shrink: str
    """Advice on making a fight smaller."""


@dataclass(frozen=True)
class Travel:
    """Where the listed Moves end, and where a free move may go."""

    verbs: VerbSet
    """The listed Moves."""
    destination: Entry
    """`(fight, move, 0)`: where one of them would end, by the fight's own dice. NO_PLACE for any other move."""
    admit: Entry
    """`(fight, _, _)`, on a turn: make the mask the Moves, less those that are stopped wherever they lead."""
    places: Callable[[RecordBuffer], list[tuple[int, int]]]
    """Where one Move could take the decider, in reading order."""
    extent: str
    """That in words."""


@dataclass(frozen=True, eq=False)
class Ruleset:
    name: str

    record: type[Fight]
    play: Entry
    """`(fight, move, 0)`: play a legal move, a free move or SETTLE, and run to the next real decision.

    Settling a fight that is at a decision must change nothing.
    """
    observe: Entry
    """`(fight, out, viewer)`: fill zeroed floats with the fight's features, then a row a slot."""
    fight_features: type[Record]
    """Has `lead`, a rough balance of the fight from the viewer's side, in -1..1."""
    fighter_features: type[Record]
    """Begins with `present`, `viewer`, `ally` and `enemy`."""

    verbs: type[VerbList]
    essential: VerbSet
    """The verbs that cannot be banned, because some decision would have no move."""
    events: type[Worded]
    terms: type[Worded]
    reasons: type[Worded]

    spec: type[Any]
    """The pydantic model of its encounters: a subclass of `BaseEncounter`."""
    catalog_fields: Mapping[str, str]
    """For each field of a fighter that may name catalog entries, the catalog's section."""
    equip: Callable[[Any, RecordBuffer], None]
    """Write the numbers that no fight changes. It must read no saved field: one result serves many states."""
    pack: Callable[[Any, RecordBuffer], None]
    """Finish a record that is equipped and holds the saved fields. Both raise FieldError for what cannot be."""
    item_names: Callable[[Any, str], Sequence[str]]
    """The names of a fighter's numbered things, such as "weapon", given the fighter's Spec."""
    appraise: Callable[[RecordBuffer, int], Mapping[str, Any]]
    """What a fighter's view shows beyond the fields of its record."""
    encounters: Path
    """The folder whose file `duel.yaml` is the encounter `NAME/duel`, and so on."""
    catalog: Path | None = None
    policy: Path | None = None
    """The policy file behind `trained` and `expert`."""
    scenery: Scenery | None = None
    travel: Travel | None = None
    generate: Callable[[int], dict[str, Any]] | None = None
    """The encounter `NAME/random` for a seed."""

    def __reduce__(self) -> tuple[Any, ...]:
        return get_ruleset, (self.name,)

    @cached_property
    def abstraction(self) -> Abstraction:
        """From the ruleset's module `abstraction`, which only the solver needs."""
        return import_module(f"sparring.envs.{self.name}.abstraction").ABSTRACTION

    @cached_property
    def fighter_record(self) -> type[Record]:
        shape = array_shape(fields_of(self.record)[-1].hint)
        assert shape, "a fight's record must end with its array of fighters"
        return shape[0]

    @cached_property
    def verb_list(self) -> tuple[VerbList, ...]:
        return tuple(self.verbs)

    @cached_property
    def verb_names(self) -> tuple[str, ...]:
        return tuple(verb.id for verb in self.verbs)

    @cached_property
    def fight_feature_names(self) -> tuple[str, ...]:
        return feature_names(self.fight_features)

    @cached_property
    def fighter_feature_names(self) -> tuple[str, ...]:
        return feature_names(self.fighter_features)

    def observation_size(self, slots: int) -> int:
        return len(self.fight_feature_names) + slots * len(self.fighter_feature_names)

    def record_size(self, fighters: int) -> int:
        """The bytes that a fight of so many uses, rounded up to keep records aligned."""
        fields: Any = dtype_of(self.record).fields
        return -(-(fields["fighters"][1] + fighters * dtype_of(self.fighter_record).itemsize) // 8) * 8


def feature_names(kind: type[Record]) -> tuple[str, ...]:
    """The names of a record's floats, in order. Those in an array read `charm1.cost`."""
    names: list[str] = []
    for field in fields_of(kind):
        if shape := array_shape(field.hint):
            item, length = shape
            names += [f"{field.name}{number + 1}.{name}" for number in range(length) for name in feature_names(item)]
        else:
            names.append(field.name)
    return tuple(names)


def get_ruleset(name: object) -> Ruleset:
    if name not in RULESETS:
        problem = "is missing." if name is None else f"there is no ruleset {name!r}."
        raise FieldError("ruleset", f"{problem} {suggest(name, RULESETS)}")
    return load_part("rulesets", name)

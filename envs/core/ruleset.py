"""What a ruleset gives the core. All else in Sparring reaches the rules through this."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from sparring.envs.core.errors import FieldError, SparringError, suggest
from sparring.envs.core.fight import MAX_FIGHTERS, Fight
from sparring.envs.core.registry import RULESETS, load_part
from sparring.envs.core.scenery import Scenery
from sparring.envs.core.vocabulary import MAX_VERBS, VerbList, VerbSet, Worded
from sparring.envs.jit.arrays import Integers
from sparring.envs.jit.compiler import Kernel, kernel
from sparring.envs.jit.interpreter import Ptr
from sparring.envs.jit.memory import RecordBuffer
from sparring.envs.jit.records import Field, Int64, Record, dtype_of, fields_of, offset_of

ROLES = ("present", "viewer", "ally", "enemy")


@dataclass(frozen=True)
class Abstraction:
    """How the solver tells which fights are the same, and what it says about that."""

    simplify: Kernel[[Any, int], bool]
    """`(fight, clamp)`: blank, in place, all that cannot bear on the result, and bound what is unbounded.

    True if a bound changed anything. What is left must settle at the same decision, with the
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
    destination: Kernel[[Any, int], int]
    """`(fight, move)`: where one of them would end, by the fight's own dice. NO_PLACE for any other move."""
    admit: Kernel[[Any], None]
    """On a turn: make the mask the Moves, less those that are stopped wherever they lead."""
    places: Kernel[[Any, Ptr[Int64]], int]
    """`(fight, out)`: list the places to which one Move could take the decider, in reading order, and count them."""
    extent: str
    """That in words."""


@dataclass(frozen=True)
class Amounts:
    """What a person may buy by naming an amount, as in `excellency+4`."""

    names: Mapping[int, str]
    """For each such verb, the text of its move, with `{amount}`. The move's id begins as the verb's own does."""
    stems: Mapping[int, str]
    """The ids of those that begin otherwise. One may be a number past the last verb."""
    most: Kernel[[Any, int], int]
    """`(fight, verb)`: the most that the decider may name now, or 0."""


@dataclass(frozen=True)
class Rulings:
    """Rules by which a game master overrules a fight. Each may refuse, by `require`."""

    amend: Callable[[Any, Any, int], None]
    """`(fight, before, index)`: a fighter's saved fields have changed from those `before`. Change what must follow."""
    give_turn: Callable[[Any, int], None]
    """`(fight, index)`: drop whatever is in progress, and make it this fighter's turn."""


@kernel
def _forget_round(fight: Fight, clamp: int) -> bool:
    fight.round = 0
    return False


@dataclass(frozen=True, eq=False, kw_only=True)
class Ruleset:
    """The fields that have a default are optional. docs/adding-a-ruleset.md goes through them."""

    name: str

    record: type[Fight]
    play: Kernel[[Any, int], None]
    """`(fight, move)`: play a legal move, a free move or SETTLE, and run to the next real decision.

    Settling a fight that is at a decision must change nothing.
    """
    asks: bool = False
    """Whether `play` takes ASK as well."""
    observation: type[Record]
    """The fight's features, among them `lead`: who is ahead, in -1..1. Last, `fighters`: a row for each slot.

    A row begins with `present`, `viewer`, `ally` and `enemy`.
    """
    observe: Kernel[[Any, Any, int], None]
    """`(fight, observation, viewer)`: fill in an observation that is all zeros."""
    observe_v0: Kernel[[Any, Any, int], None] | None = None
    """The same, but quicker, for it fills in only the features that `-v0` has."""

    verbs: type[VerbList]
    essential: VerbSet
    """The verbs that cannot be banned. Every decision has one of them among its legal moves."""
    events: type[Worded]
    terms: type[Worded] = Worded
    reasons: type[Worded] = Worded

    spec: type[Any]
    """The pydantic model of its encounters: a subclass of `BaseEncounter`."""
    encounters: Path
    """The folder whose file `duel.yaml` is the encounter `NAME/duel`, and so on."""
    pack: Callable[[Any, RecordBuffer], None]
    """`(spec, fight)`: finish a record that holds the saved fields. Raise FieldError for a state that cannot be."""
    equip: Callable[[Any, RecordBuffer], None] = lambda spec, fight: None
    """The same, but before the saved fields are written: for numbers that those may replace."""
    resume: Callable[[Any], None] = lambda fight: None
    """A rule for the part of `pack` that needs only the record, so that a web export can do it too."""
    remarks: Callable[[Any, RecordBuffer], Iterable[str]] = lambda spec, fight: ()
    """Warnings about a valid encounter that a user wrote, each as `field: problem`."""
    appraise: Callable[[RecordBuffer, int], Mapping[str, Any]]
    """What a fighter's view shows beyond its saved fields. Without `scenery`, that must include a `summary`."""
    item_names: Callable[[Any, str], Sequence[str]] = lambda spec, kind: ()
    """The names of a fighter's numbered things, such as "weapon", given the fighter's Spec."""
    catalog: Path | None = None
    catalog_fields: Mapping[str, str] = field(default_factory=dict)
    """For each field of a fighter that may name catalog entries, the catalog's section."""

    policy: Path | None = None
    """The policy file behind `trained` and `expert`."""
    abstraction: Abstraction = Abstraction(_forget_round, "nothing", lambda clamp: "nothing", "and smaller numbers")
    """By default, no rule may depend on the number of the round."""
    scenery: Scenery | None = None
    travel: Travel | None = None
    amounts: Amounts | None = None
    rulings: Rulings | None = None
    generate: Callable[[int], dict[str, Any]] | None = None
    """The encounter `NAME/random` for a seed."""
    training_fight: Callable[[Random], dict[str, Any]] | None = None
    """An encounter for a long run on `NAME/random` to learn from. By default, one of the generator's."""

    def __post_init__(self) -> None:
        """Shared kernels trust all of this, and would otherwise read or write the wrong memory."""

        def require(holds: object, problem: str) -> None:
            if not holds:
                raise SparringError(f"The ruleset {self.name}: {problem}.")

        for kind in (self.record, self.observation):
            last = fields_of(kind)[-1]
            is_roster = last.name == "fighters" and last.shape and last.shape[1] == MAX_FIGHTERS
            require(is_roster, f"{kind.__name__} must end with `fighters`, an array of MAX_FIGHTERS records")
        for entry, count in ((self.play, 2), (self.observe, 3)):
            fits = isinstance(entry, Kernel) and entry.function.__code__.co_argcount == count
            require(fits, "`play(fight, move)` and `observe(fight, out, viewer)` must be marked with @kernel")
        require(len(self.verbs) <= MAX_VERBS, f"it may have at most {MAX_VERBS} verbs")
        require("lead" in self.fight_feature_names, "its observation needs the feature `lead`")
        require(self.fighter_feature_names[:4] == ROLES, f"a fighter's features must begin with {', '.join(ROLES)}")

    def __reduce__(self) -> tuple[Any, ...]:
        return get_ruleset, (self.name,)

    @cached_property
    def fighter_record(self) -> type[Record]:
        return _last_array(self.record)

    @cached_property
    def verb_list(self) -> tuple[VerbList, ...]:
        return tuple(self.verbs)

    @cached_property
    def verb_names(self) -> tuple[str, ...]:
        return tuple(verb.id for verb in self.verbs)

    @cached_property
    def fight_feature_names(self) -> tuple[str, ...]:
        return feature_names(fields_of(self.observation)[:-1])

    @cached_property
    def fighter_feature_names(self) -> tuple[str, ...]:
        return feature_names(fields_of(_last_array(self.observation)))

    def observation_size(self, slots: int) -> int:
        return len(self.fight_feature_names) + slots * len(self.fighter_feature_names)

    def feature_columns(self, fight: Sequence[str], fighter: Sequence[str], slots: int) -> Integers:
        """Where an observation holds these features of the fight, and then these of each slot."""
        row = np.array([self.fighter_feature_names.index(name) for name in fighter])
        rows = [self.observation_size(slot) + row for slot in range(slots)]
        return np.concatenate([[self.fight_feature_names.index(name) for name in fight], *rows])

    def record_size(self, fighters: int) -> int:
        """The bytes that a fight of so many uses, rounded up to keep records aligned."""
        return -(-(offset_of(self.record, "fighters") + fighters * dtype_of(self.fighter_record).itemsize) // 8) * 8


def _last_array(kind: type[Record]) -> type[Record]:
    shape: Any = fields_of(kind)[-1].shape
    return shape[0]


def feature_names(fields: Sequence[Field]) -> tuple[str, ...]:
    """The names of some floats, in order. Those in an array read `charm1.cost`."""
    names: list[str] = []
    for each in fields:
        if each.shape:
            inner = feature_names(fields_of(each.shape[0]))
            names += [f"{each.name}{number + 1}.{name}" for number in range(each.shape[1]) for name in inner]
        elif each.hint is float:
            names.append(each.name)
        else:
            raise SparringError(f"The feature `{each.name}` must be declared as a float.")
    return tuple(names)


def get_ruleset(name: object) -> Ruleset:
    if not RULESETS:
        raise SparringError(
            "No ruleset is registered, so Sparring is not installed as it now stands. Install it again."
        )
    if name not in RULESETS:
        problem = "is missing." if name is None else f"there is no ruleset {name!r}."
        raise FieldError("ruleset", f"{problem} {suggest(name, RULESETS)}")
    ruleset = load_part("rulesets", name)
    if ruleset.name != name:
        raise SparringError(f"The ruleset {ruleset.name} is registered as {name}. Give its entry point the same name.")
    return ruleset

"""What balancing needs of a ruleset. A ruleset registers it under `sparring.balance`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from numpy.typing import NDArray

from sparring.envs.core.errors import SparringError
from sparring.envs.core.registry import load_part
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.core.vocabulary import Worded
from sparring.envs.encounters.encounter import Encounter

Fields: TypeAlias = dict[str, Any]
"""A fighter, as a block of an encounter file."""

NO_TRAIT = -1


class Dial(NamedTuple):
    """A way to make one foe tougher or weaker."""

    kind: str
    turn: Callable[[Any, int], tuple[Fields, str] | None]
    """`(spec, steps)`: the fields to replace, and the change in words. None if it does not go so far."""


class Aim(NamedTuple):
    """A way to choose a target: by the lowest or the highest of a trait. The card's order settles ties."""

    words: str
    trait: int = NO_TRAIT
    highest: bool = False
    allies: bool = False


class Bound(NamedTuple):
    """A condition on a fact of the decider's, or on a trait of the target's."""

    reading: int
    at_least: bool
    value: int
    of_target: bool = False


class Line(NamedTuple):
    """Play the verb, if it is legal and the bounds hold. With no aim of its own, a line takes the card's."""

    moment: int
    verb: int
    bounds: tuple[Bound, ...] = ()
    aim: Aim | None = None


class Staple(NamedTuple):
    """A line that a card should have, with a bound on this fact."""

    moment: int
    verb: int
    fact: int


class Moment(NamedTuple):
    """A kind of decision, which has its own section on a card."""

    heading: str
    other: str = "the target"


@dataclass(frozen=True)
class Game:
    fallen: Callable[[Any], int]
    """A kernel: the FighterSet of those who are out, and have not fled."""

    dials: Sequence[Dial]
    """The coarsest first."""
    places_near: Callable[[Encounter, Any], Iterator[Any]]
    """`(encounter, at)`: where more fighters may stand, the nearest first."""

    sense: Callable[[Any, Any], None]
    """A kernel, `(fight, situation)`: fill the ruleset's part of a Situation."""
    facts: type[Worded]
    traits: type[Worded]
    """A flag is worded `yes|no`, and a number by `{bound}` or `{count}`. A trait with no words serves aims."""
    moments: Mapping[int, Moment]
    aims: Sequence[Aim]
    attacks: Sequence[int]
    """The verbs that show which enemy a fighter prefers as a target."""
    pursuits: Sequence[int]
    """The Moves toward a fighter. They pick among all enemies, so that a fighter stays beside its target."""
    kin: Callable[[str], str]
    """A verb's id without its minor options. Verbs with the same result count as similar."""
    defaults: Sequence[Line]
    """The lines that follow those of every card."""
    finisher: Staple | None
    """The verb that wins fights, from some value of the fact up."""
    reserve: Staple
    """The verb that stops spending, from some value of the fact down."""
    reserve_words: str
    """For any line that passes because the reserve's fact is low."""
    habits: Callable[[NDArray[Any]], Iterator[str]]
    """What stands out in the demonstrations of one kind of fighter, in words."""


def game_of(ruleset: Ruleset) -> Game:
    if not (game := load_part("balance", ruleset.name)):
        raise SparringError(f"The ruleset {ruleset.name} does not say how to balance its fights. Try `sparring arena`.")
    return game

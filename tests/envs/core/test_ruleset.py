"""What an author gets wrong in a Ruleset is refused at once, and never reaches compiled code."""

from dataclasses import replace
from typing import Annotated

import pytest

from sparring import SparringError
from sparring.authoring import MAX_FIGHTERS, Fight, Record
from sparring.envs.core.ruleset import get_ruleset


class Row(Record):
    present: float
    viewer: float
    ally: float
    enemy: float


class Shuffled(Record):
    viewer: float
    present: float


def observation(row=Row, rows=MAX_FIGHTERS, **features):
    return type("Observation", (Record,), {"__annotations__": features | {"fighters": Annotated[list[row], rows]}})


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"record": Fight}, "Fight must end with `fighters`"),
        ({"observation": observation(rows=2, lead=float)}, "an array of MAX_FIGHTERS"),
        ({"observation": observation(ahead=float)}, "needs the feature `lead`"),
        ({"observation": observation(lead=float, round=int)}, "`round` must be declared as a float"),
        ({"observation": observation(Shuffled, lead=float)}, "must begin with present, viewer, ally, enemy"),
        ({"play": lambda fight, move: None}, "marked with @kernel"),
        ({"verbs": range(113)}, "at most 112 verbs"),
    ],
)
def test_a_misdeclared_ruleset_is_refused(change, problem):
    sound = replace(get_ruleset("momentum"), observation=observation(lead=float))
    with pytest.raises(SparringError, match=problem):
        replace(sound, **change)

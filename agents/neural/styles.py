"""The levels and styles of `trained`: how each bends the one network's choice. docs/opponents.md measures them.

A ruleset says what a style means in it, by registering some LogitBiases under the style's name.
"""

import math
from enum import IntEnum
from typing import NamedTuple


class Style(NamedTuple):
    about: str
    epsilon: float = 0.0
    """The share of decisions that `greedy` takes in the network's place."""


STYLES = {
    "easy": Style("often acts on instinct", epsilon=0.85),
    "normal": Style("now and then acts on instinct", epsilon=0.4),
    "hard": Style("the network at full strength"),
    "reckless": Style("strikes early, and holds nothing back"),
    "cautious": Style("defends, and flees a lost fight"),
    "protective": Style("guards its allies"),
}


class Subject(IntEnum):
    DECIDER = 0
    TARGET = 1
    VALUE = 2  # Not a fighter's feature, but the result that the side expects.


class When(NamedTuple):
    subject: Subject
    feature: str = "present"
    least: float = -math.inf
    most: float = math.inf


class LogitBias(NamedTuple):
    """Adds to the logits of some verbs, named as a ban names them, where all its conditions hold."""

    verbs: tuple[str, ...]
    bonus: float
    when: tuple[When, ...] = ()


LOST = When(Subject.VALUE, most=-0.8)
"""The side has one chance in ten, or less."""
AN_ENEMY = When(Subject.TARGET, "enemy", least=1)

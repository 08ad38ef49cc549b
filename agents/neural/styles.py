"""The levels and styles of `trained`: how each bends the one network's choice. docs/opponents.md describes them.

A ruleset says what a style means in it, by registering some LogitBiases under the style's name. Under `showy` it
registers its tactics instead: up to 63 words, each of which names verbs as a ban does.
"""

import math
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from sparring.envs.core.errors import SparringError, quoted, suggest
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.core.vocabulary import VerbList


class Level(NamedTuple):
    about: str
    epsilon: float
    """The share of decisions that `greedy` takes in the network's place."""


LEVELS = {
    "easy": Level("often acts on instinct", 0.85),
    "normal": Level("now and then acts on instinct", 0.4),
    "hard": Level("the network at full strength", 0.0),
}
STYLES = {
    "reckless": "strikes early, and holds nothing back",
    "cautious": "defends, and flees a lost fight",
    "protective": "guards its allies",
    "showy": "tries the tactics that it has not used yet",
}
OPTIONS = {name: level.about for name, level in LEVELS.items()} | STYLES
COMBINATIONS = {
    f"{name}+{style}": f"{level.about}; {about}"
    for name, level in LEVELS.items()
    for style, about in STYLES.items()
    if level.epsilon
}
"""A style alone is already at full strength."""


def level_and_style(name: str) -> tuple[str, str | None]:
    """What a name such as `trained:easy+reckless` asks for."""
    _, has_option, option = name.partition(":")
    words = option.split("+") if has_option else []
    for word in words:
        if word not in OPTIONS:
            raise SparringError(f"{quoted(name)}: there is no level or style {quoted(word)}. {suggest(word, OPTIONS)}")
    levels, styles = ([word for word in words if word in table] for table in (LEVELS, STYLES))
    for kind, given in (("level", levels), ("style", styles)):
        if len(given) > 1:
            raise SparringError(
                f"{quoted(name)}: '{given[0]}' and '{given[1]}' are both {kind}s. "
                "Give at most one level and one style, as in 'trained:easy+reckless'."
            )
    return levels[0] if levels else "hard", styles[0] if styles else None


def verbs_named(ruleset: Ruleset, words: Sequence[str]) -> list[VerbList]:
    """The verbs whose ids hold any of these, as `tag+bind+actions` holds `bind` and `tag+bind`."""
    return [verb for verb in ruleset.verbs if any(f"+{word}+" in f"+{verb.id}+" for word in words)]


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

"""The levels and styles of `trained`: how each bends the one network's choice. docs/opponents.md measures them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum

LOST = -0.8
"""The expected result below which a fight is given up for lost: one chance in ten."""


class Whose(IntEnum):
    MY = 0
    TARGETS = 1
    PROSPECT = 2  # Not a fighter's feature, but the result that the side expects.


@dataclass(frozen=True)
class When:
    whose: Whose
    feature: str = "present"
    least: float = -math.inf
    most: float = math.inf


@dataclass(frozen=True)
class Leaning:
    """Adds to the logits of some verbs, named as a ban names them, where all its conditions hold."""

    verbs: tuple[str, ...]
    bonus: float
    when: tuple[When, ...] = ()


@dataclass(frozen=True)
class Temperament:
    about: str
    lapses: float = 0.0
    """The share of decisions taken on instinct, as `greedy` would take them."""
    leanings: Mapping[str, tuple[Leaning, ...]] = field(default_factory=dict)


_LOST = When(Whose.PROSPECT, most=LOST)
_AN_ENEMY = When(Whose.TARGETS, "enemy", least=1)

TEMPERAMENTS = {
    "easy": Temperament("often acts on instinct", lapses=0.85),
    "normal": Temperament("now and then acts on instinct", lapses=0.4),
    "hard": Temperament("the network at full strength"),
    "reckless": Temperament(
        "strikes early, and holds nothing back",
        leanings={
            "exalted": (
                Leaning(("decisive",), 10, (When(Whose.MY, "initiative", least=0.6),)),
                Leaning(("full_defense", "defend_other", "disengage", "withdraw", "away", "take_cover", "hide"), -20),
            ),
            "momentum": (Leaning(("attack",), 8), Leaning(("end_turn", "away", "flourish", "focus", "tag"), -12)),
        },
    ),
    "cautious": Temperament(
        "defends, and flees a lost fight",
        leanings={
            "exalted": (
                Leaning(("full_defense",), 12, (When(Whose.MY, "health_share", most=0.75),)),
                Leaning(("withdraw",), 80, (_LOST,)),
                Leaning(("disengage", "rise"), 60, (_LOST,)),
                Leaning(("move+away",), 40, (_LOST, _AN_ENEMY)),
                Leaning(("toward", "rush"), -40, (_LOST,)),
            ),
            "momentum": (
                Leaning(("block", "dodge", "parry", "mitigate", "potion"), 6),
                Leaning(("end_turn",), 7, (When(Whose.MY, "momentum", most=0.2), When(Whose.MY, "dodge_skill", 0.01))),
                Leaning(("move+away",), 40, (_LOST, _AN_ENEMY, When(Whose.TARGETS, "distance", most=0.6))),
                Leaning(("toward", "reach"), -40, (_LOST,)),
            ),
        },
    ),
    "protective": Temperament(
        "guards its allies",
        leanings={
            "exalted": (
                Leaning(
                    ("defend_other",),
                    12,
                    (
                        When(Whose.TARGETS, "health_share", most=0.9),
                        When(Whose.TARGETS, "guarded", most=0),
                        When(Whose.MY, "health_share", least=0.7),
                    ),
                ),
            ),
            "momentum": (
                Leaning(("assist", "interfere"), 6),
                Leaning(("cast",), 3, (When(Whose.TARGETS, "ally", least=1), When(Whose.TARGETS, "health", most=0.6))),
            ),
        },
    ),
}

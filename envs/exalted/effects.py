"""X54 to X60: the vocabulary in which Charms, gambits and tasks are written: conditions, triggers and effects.

An effect's line in `Effect` is all that files, masks, narration, scripts and policies need to know of it.
"""

from enum import IntEnum, IntFlag, auto
from typing import Self

import numpy as np


class Condition(IntFlag):
    """Of the words in one of the first four groups, any will do. All the others must hold."""

    WITHERING = auto()  # In the order of `Kind`.
    DECISIVE = auto()
    DISARM = auto()
    UNHORSE = auto()
    KILL_MOUNT = auto()
    DISTRACT = auto()
    GRAPPLE = auto()
    OWN_GAMBIT = auto()

    ARCHERY = auto()
    BRAWL = auto()
    MARTIAL_ARTS = auto()
    MELEE = auto()
    THROWN = auto()

    CLOSE = auto()  # In the order of `Band`.
    SHORT = auto()
    MEDIUM = auto()
    LONG = auto()
    EXTREME = auto()

    PARRY = auto()
    EVASION = auto()

    CRASHED = auto()
    TARGET_CRASHED = auto()
    TARGET_PRONE = auto()
    HIGHER_INITIATIVE = auto()
    LOWER_INITIATIVE = auto()
    OPENING = auto()  # A Distract has given the fighter an opening on the target.
    AIMED = auto()


def _span(first: Condition, last: Condition) -> int:
    return 2 * last.value - first.value


ANY_KIND = _span(Condition.WITHERING, Condition.OWN_GAMBIT)
ANY_GAMBIT = _span(Condition.DISARM, Condition.OWN_GAMBIT)
ANY_ABILITY = _span(Condition.ARCHERY, Condition.THROWN)
ANY_RANGE = _span(Condition.CLOSE, Condition.EXTREME)
ANY_DEFENSE = _span(Condition.PARRY, Condition.EVASION)
ALTERNATIVES = (ANY_KIND, ANY_ABILITY, ANY_RANGE, ANY_DEFENSE)
STATES = _span(Condition.CRASHED, Condition.AIMED)
_WITHERING, _DECISIVE = Condition.WITHERING.value, Condition.DECISIVE.value
_BLOWS = _WITHERING | _DECISIVE


class Trigger(IntFlag):
    HIT = auto()
    DAMAGE = auto()
    CRASH = auto()
    OVERTAKING = auto()  # The attack has taken the target's Initiative from above the attacker's to below it.
    BEING_HIT = auto()
    BEING_MISSED = auto()


UPON_USE = 1 << len(Trigger)
"""Stands for the trigger of an effect that happens as its Charm is used."""
ATTACKERS_TRIGGERS = (Trigger.HIT | Trigger.DAMAGE | Trigger.CRASH | Trigger.OVERTAKING).value
DEFENDERS_TRIGGERS = (Trigger.BEING_HIT | Trigger.BEING_MISSED).value


class Variable(IntEnum):
    """What an amount may be that is not known until it is needed. A fighter's own traits are."""

    NONE = 0
    STEPS = 1
    THRESHOLD = 2
    ONSLAUGHT = 3
    DAMAGE = 4
    TARGET_STAMINA = 5


class Penalty(IntFlag):
    """What can be waived."""

    WOUNDS = auto()
    PRONE = auto()
    GRAPPLE = auto()
    FLURRY = auto()
    RANGE = auto()
    COVER = auto()
    POISON = auto()
    LASTING = auto()
    ONSLAUGHT = auto()
    ACTIONS = auto()  # The Defense that is lost until the next turn.
    SURPRISE = auto()


DEFENSE_ONLY = Penalty.ONSLAUGHT | Penalty.ACTIONS | Penalty.SURPRISE
ATTACK_PENALTIES = ~DEFENSE_ONLY
DEFENSE_PENALTIES = DEFENSE_ONLY | Penalty.WOUNDS | Penalty.PRONE | Penalty.GRAPPLE


class Form(IntEnum):
    """How a file gives an effect, and how those of several Charms combine."""

    AMOUNT = 0  # Added up. Below 0 it is a drawback.
    COUNT = 1  # Added up, and never below 0.
    FLAG = 2
    FLOOR = 3  # Of this and the next three, the greatest counts.
    MARGIN = 4  # A number of successes, or true for any.
    FACE = 5  # Held as the number of faces that count twice.
    BAND = 6  # Held as 1 more than the band.
    FACES = 7  # This and the next are held as bits.
    PENALTIES = 8
    POISON = 9


class Part(IntFlag):
    """What an effect bears on, and so when it can do something."""

    REACH = auto()  # It permits an attack, so it comes before one.
    ROLL = auto()
    DAMAGE = auto()
    SHAPE = auto()
    DEFENSE = auto()
    PROTECTION = auto()
    RESISTANCE = auto()
    USER = auto()  # This and the next happen once, as the Charm is used or upon a trigger.
    TARGET = auto()


ATTACKING = (Part.REACH | Part.ROLL | Part.DAMAGE | Part.SHAPE).value
DEFENDING = (Part.DEFENSE | Part.PROTECTION).value
AT_ONCE = (Part.USER | Part.TARGET).value


class Measure(IntEnum):
    """The totals by which scripts and policies see a Charm."""

    ACCURACY = 0  # In dice, as are the next two.
    DAMAGE = 1
    ABSORPTION = 2
    DEFENSE = 3
    HARDNESS = 4
    HEALING = 5
    REACH = 6
    COUNTERATTACKS = 7
    BLOWS = 8  # The added attacks of a split.
    TARGETS = 9
    INITIATIVE = 10  # And all else, in points of Initiative.
    TRIGGERED = 11  # The same, for what waits on a trigger.


class Effect(IntEnum):
    """Each is its phrase, its form, its part, its measure, a point's worth in that, and the attacks that it suits."""

    phrase: str
    form: Form
    part: Part
    measure: Measure
    worth: float
    kinds: int

    def __new__(
        cls, phrase: str, form: Form, part: Part, measure: Measure, worth: float, kinds: int = ANY_KIND
    ) -> Self:
        member = int.__new__(cls, len(cls.__members__))
        member._value_ = len(cls.__members__)
        member.phrase, member.form, member.part = phrase, form, part
        member.measure, member.worth, member.kinds = measure, worth, kinds
        return member

    WAIVE_AIM = "needs no Aim", Form.FLAG, Part.REACH, Measure.REACH, 1
    RANGE = "reaches {} range", Form.BAND, Part.REACH, Measure.REACH, 1
    THROUGH_COVER = "reaches into full cover, which adds 3 Defense", Form.FLAG, Part.REACH, Measure.REACH, 1

    ATTACK_DICE = "+{} to the attack pool", Form.AMOUNT, Part.ROLL, Measure.ACCURACY, 1
    ATTACK_SUCCESSES = "+{} to attack successes", Form.COUNT, Part.ROLL, Measure.ACCURACY, 2
    UNCAPPED_DICE = "+{} to the attack pool, outside the cap", Form.AMOUNT, Part.ROLL, Measure.ACCURACY, 1
    UNCAPPED_SUCCESSES = "+{} to attack successes, outside the cap", Form.COUNT, Part.ROLL, Measure.ACCURACY, 2
    DOUBLE = "double {}s", Form.FACE, Part.ROLL, Measure.ACCURACY, 1
    REROLL = "rerolls {}", Form.FACES, Part.ROLL, Measure.ACCURACY, 1
    REROLL_FAILURES = "rerolls failed dice once", Form.FLAG, Part.ROLL, Measure.ACCURACY, 1
    WAIVE_ATTACK = "the attack ignores {}", Form.PENALTIES, Part.ROLL, Measure.ACCURACY, 1
    IGNORE_COVER = "ignores {} of the Defense of cover", Form.COUNT, Part.ROLL, Measure.ACCURACY, 2
    KEEP_ONSLAUGHT = "the target's onslaught outlasts their turn", Form.FLAG, Part.ROLL, Measure.INITIATIVE, 1.5

    RAW_DAMAGE = "+{} raw damage", Form.AMOUNT, Part.DAMAGE, Measure.DAMAGE, 1, _WITHERING
    POST_SOAK_DAMAGE = "+{} damage after soak", Form.AMOUNT, Part.DAMAGE, Measure.DAMAGE, 1, _WITHERING
    IGNORE_SOAK = "ignores {} soak", Form.COUNT, Part.DAMAGE, Measure.DAMAGE, 1, _WITHERING
    OVERWHELMING = "+{} Overwhelming", Form.COUNT, Part.DAMAGE, Measure.DAMAGE, 0.5, _WITHERING
    FORFEIT_DAMAGE = "gains none of the Initiative taken", Form.FLAG, Part.DAMAGE, Measure.INITIATIVE, -3, _WITHERING
    DECISIVE_DAMAGE = "+{} decisive damage", Form.AMOUNT, Part.DAMAGE, Measure.DAMAGE, 1, _DECISIVE
    IGNORE_HARDNESS = "ignores {} Hardness", Form.COUNT, Part.DAMAGE, Measure.DAMAGE, 0.5, _DECISIVE
    LETHAL = "deals lethal damage", Form.FLAG, Part.DAMAGE, Measure.INITIATIVE, 0.01, _DECISIVE
    DAMAGE_SUCCESSES = "+{} to damage successes", Form.COUNT, Part.DAMAGE, Measure.DAMAGE, 2, _BLOWS
    DAMAGE_DOUBLE = "double {}s for damage", Form.FACE, Part.DAMAGE, Measure.DAMAGE, 1, _BLOWS
    DAMAGE_REROLL = "rerolls {} for damage", Form.FACES, Part.DAMAGE, Measure.DAMAGE, 1, _BLOWS
    DAMAGE_REROLL_FAILURES = "rerolls failed damage dice once", Form.FLAG, Part.DAMAGE, Measure.DAMAGE, 1, _BLOWS
    GAMBIT_DICE = "+{} to a gambit's Initiative roll", Form.AMOUNT, Part.DAMAGE, Measure.DAMAGE, 1, ANY_GAMBIT
    GAMBIT_DOUBLE = "double {}s for a gambit's Initiative roll", Form.FACE, Part.DAMAGE, Measure.DAMAGE, 1, ANY_GAMBIT

    SPLIT = "splits the attack into {}", Form.FLOOR, Part.SHAPE, Measure.BLOWS, 1, _DECISIVE
    WHOLE_ZONE = "strikes every enemy in the target's zone", Form.FLAG, Part.SHAPE, Measure.TARGETS, 1, _BLOWS

    DEFENSE = "+{} Defense", Form.AMOUNT, Part.DEFENSE, Measure.DEFENSE, 1
    UNCAPPED_DEFENSE = "+{} Defense, outside the cap", Form.AMOUNT, Part.DEFENSE, Measure.DEFENSE, 1
    WAIVE_DEFENSE = "Defense ignores {}", Form.PENALTIES, Part.DEFENSE, Measure.DEFENSE, 1
    MISS = "makes a hit miss{}", Form.MARGIN, Part.DEFENSE, Measure.DEFENSE, 1

    SOAK = "+{} soak", Form.AMOUNT, Part.PROTECTION, Measure.ABSORPTION, 1, _WITHERING
    HARDNESS = "+{} Hardness", Form.AMOUNT, Part.PROTECTION, Measure.HARDNESS, 1, _DECISIVE
    LEAST_HARDNESS = "Hardness of at least {}", Form.FLOOR, Part.PROTECTION, Measure.HARDNESS, 1, _DECISIVE
    LESS_DAMAGE_DICE = "takes {} off the damage dice", Form.COUNT, Part.PROTECTION, Measure.ABSORPTION, 1, _BLOWS
    LESS_DAMAGE = "takes {} off the damage", Form.COUNT, Part.PROTECTION, Measure.ABSORPTION, 2.5, _BLOWS
    NO_ONSLAUGHT = "takes no more onslaught", Form.FLAG, Part.PROTECTION, Measure.INITIATIVE, 1
    COUNTERATTACK = "allows counterattacks", Form.FLAG, Part.PROTECTION, Measure.COUNTERATTACKS, 1
    RESISTANCE = "+{} to resist poison and hazards", Form.AMOUNT, Part.RESISTANCE, Measure.INITIATIVE, 0.1

    GAIN_INITIATIVE = "gains {} Initiative", Form.COUNT, Part.USER, Measure.INITIATIVE, 1
    HEAL = "heals {}", Form.COUNT, Part.USER, Measure.HEALING, 1
    RECALL_WEAPON = "recalls a dropped weapon from {} range", Form.BAND, Part.USER, Measure.INITIATIVE, 8
    LOSE_DEFENSE = "-{} Defense until the next turn", Form.COUNT, Part.USER, Measure.INITIATIVE, -1.5
    EXTRA_ATTACK = "grants one more attack", Form.FLAG, Part.USER, Measure.INITIATIVE, 6

    STEAL_INITIATIVE = "steals {} Initiative", Form.COUNT, Part.TARGET, Measure.INITIATIVE, 2
    DRAIN_INITIATIVE = "the target loses {} Initiative", Form.COUNT, Part.TARGET, Measure.INITIATIVE, 1
    DEFENSE_PENALTY = "-{} to the target's Defense until their turn", Form.COUNT, Part.TARGET, Measure.INITIATIVE, 1.5
    TURN_PENALTY = "-{} to the target's pools for a turn", Form.COUNT, Part.TARGET, Measure.INITIATIVE, 1
    SCENE_PENALTY = "-{} to the target's pools for the scene", Form.COUNT, Part.TARGET, Measure.INITIATIVE, 3
    POISON = "poisons the target ({})", Form.POISON, Part.TARGET, Measure.INITIATIVE, 0.6
    KNOCK_PRONE = "knocks the target prone", Form.FLAG, Part.TARGET, Measure.INITIATIVE, 8
    KNOCK_BACK = "knocks the target back", Form.FLAG, Part.TARGET, Measure.INITIATIVE, 1
    MOVE_TOWARD = "moves a band toward the target", Form.FLAG, Part.TARGET, Measure.INITIATIVE, 1
    MOVE_AWAY = "moves a band away from the target", Form.FLAG, Part.TARGET, Measure.INITIATIVE, 1


ANY_MARGIN = 127
assert len(Effect) < 64, "A set of effects is one word."

# The table as arrays, which rules can index.
FORM_OF, PART_OF, MEASURE_OF, WORTH_OF, KINDS_OF = (
    np.array([getattr(effect, column) for effect in Effect]) for column in ("form", "part", "measure", "worth", "kinds")
)


def effects_in(parts: int) -> int:
    """The effects of some parts, a bit for each."""
    return sum(1 << effect for effect in Effect if effect.part & parts)

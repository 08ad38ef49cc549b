"""The verbs, and what each one names. Append new ones at the end.

No code depends on their order, except that numbered verbs follow one another, so that `CAST_1 + n` is a verb.
"""

import numpy as np
from numpy.typing import NDArray

from sparring.envs.core.vocabulary import VerbList, VerbSet, verb_set
from sparring.envs.momentum.state import Defence, Implement, Way


class Verb(VerbList):
    END_TURN = "end_turn", "End the turn"
    DECLINE = "decline", "Do not react"

    BLOCK = "block", "Block"
    DODGE = "dodge", "Dodge"
    PARRY = "parry", "Parry"
    MITIGATE = "mitigate", "Mitigate"
    ASSIST = "assist", "Assist"
    INTERFERE = "interfere", "Interfere"

    ATTACK = "attack", "Attack {target}"
    PUNCH = "attack+fist", "Attack {target} with a fist"
    BASH = "attack+shield", "Attack {target} with the shield"
    FLOURISH = "flourish", "Flourish"
    FOCUS = "focus", "Focus"

    CRUSH = "tag+crush", "Tag: Crush (hinders Block and Parry)"
    SWEEP = "tag+sweep", "Tag: Sweep (hinders Dodge)"
    OVERBEAR = "tag+overbear", "Tag: Overbear (hinders Parry)"
    SUNDER = "tag+sunder", "Tag: Sunder (hinders Block)"
    FEINT = "tag+feint", "Tag: Feint (defences are Inept this round)"
    DISARM = "tag+disarm", "Tag: Disarm (the weapon drops)"
    BIND_ACTIONS = "tag+bind+actions", "Tag: Bind (no Attack, Cast or Flourish)"
    BIND_REACTIONS = "tag+bind+reactions", "Tag: Bind (no paid reactions)"
    DISTRACT = "tag+distract", "Tag: Distract (preparations are lost)"
    ENTANGLE = "tag+entangle", "Tag: Entangle (no Move or Dodge)"
    PIERCE = "tag+pierce", "Tag: Pierce (no Mitigate)"
    POISON = "tag+poison", "Tag: Poison (costs Body each turn)"
    SHOVE = "tag+shove", "Tag: Shove (one square back)"
    STUN = "tag+stun", "Tag: Stun (costs Momentum, not Body)"
    THROW = "tag+throw", "Tag: Throw (Prone)"

    STAND = "use+stand", "Stand up"
    UNBIND = "use+unbind", "Get free of Bind"
    UNTANGLE = "use+untangle", "Get free of Entangle"
    DRINK = "use+potion", "Drink a potion"
    COAT = "use+poison", "Coat the blade with poison"
    WIELD_1 = "use+wield+1", "Take up the {item}"
    WIELD_2 = "use+wield+2", "Take up the {item}"
    WIELD_3 = "use+wield+3", "Take up the {item}"
    WIELD_4 = "use+wield+4", "Take up the {item}"
    WORK_1 = "use+work+1", "Work the {item}"
    WORK_2 = "use+work+2", "Work the {item}"
    WORK_3 = "use+work+3", "Work the {item}"
    WORK_4 = "use+work+4", "Work the {item}"

    CAST_1 = "cast+1", "Cast {item} on {target}"
    CAST_2 = "cast+2", "Cast {item} on {target}"
    CAST_3 = "cast+3", "Cast {item} on {target}"
    CAST_4 = "cast+4", "Cast {item} on {target}"
    BUILD_1 = "cast+build+1", "Put 1 Momentum into {item}"
    BUILD_2 = "cast+build+2", "Put 1 Momentum into {item}"
    BUILD_3 = "cast+build+3", "Put 1 Momentum into {item}"
    BUILD_4 = "cast+build+4", "Put 1 Momentum into {item}"

    TOWARD = "move+toward", "Move toward {target}"
    REACH = "move+reach", "Move to weapon's reach of {target}"
    AWAY = "move+away", "Move away from {target}"
    FETCH = "move+fetch", "Move toward the dropped weapon"
    TOWARD_1 = "move+toward+1", "Move toward the {item}"
    TOWARD_2 = "move+toward+2", "Move toward the {item}"
    TOWARD_3 = "move+toward+3", "Move toward the {item}"
    TOWARD_4 = "move+toward+4", "Move toward the {item}"
    REACH_1 = "move+reach+1", "Move to weapon's reach of the {item}"
    REACH_2 = "move+reach+2", "Move to weapon's reach of the {item}"
    REACH_3 = "move+reach+3", "Move to weapon's reach of the {item}"
    REACH_4 = "move+reach+4", "Move to weapon's reach of the {item}"
    AWAY_1 = "move+away+1", "Move away from the {item}"
    AWAY_2 = "move+away+2", "Move away from the {item}"
    AWAY_3 = "move+away+3", "Move away from the {item}"
    AWAY_4 = "move+away+4", "Move away from the {item}"

    TO_EXIT = "move+exit", "Move toward the nearest exit"
    LEAVE = "leave", "Leave the fight by this exit"


def _family(stem: str) -> VerbSet:
    return verb_set(*(verb for verb in Verb if f"{verb.id}+".startswith(f"{stem}+")))


ATTACKS, TAGS, MOVES, USES = map(_family, ("attack", "tag", "move", "use"))
CASTS, BUILDS, WIELDS, WORKS = map(_family, ("cast", "cast+build", "use+wield", "use+work"))
HOSTILE_ACTIONS = verb_set(ATTACKS, CASTS, Verb.FLOURISH)
TURN_VERBS = verb_set(HOSTILE_ACTIONS, TAGS, MOVES, USES, Verb.FOCUS, Verb.LEAVE, Verb.END_TURN)
DEFENCES = verb_set(Verb.BLOCK, Verb.DODGE, Verb.PARRY)
ESSENTIAL = verb_set(Verb.END_TURN, Verb.DECLINE)

UNNUMBERED = -1
NUMBER_OF = np.array([int(verb.id[-1]) - 1 if verb.id[-1].isdecimal() else UNNUMBERED for verb in Verb])
"""For each verb, the weapon, spell or object that it names, counting from 0."""


def by_verb(family: VerbSet, rows: dict[Verb, int]) -> NDArray[np.int64]:
    """A table with a row for each verb of a family, as an array that rules can index."""
    for verb in Verb:
        assert verb in rows or verb_set(verb, family) != family, f"Verb.{verb.name} needs a row in this table."
    return np.array([rows.get(verb, 0) for verb in Verb])


IMPLEMENT_OF = by_verb(
    ATTACKS, {Verb.ATTACK: Implement.WEAPON, Verb.PUNCH: Implement.FIST, Verb.BASH: Implement.SHIELD}
)
DEFENCE_OF = by_verb(DEFENCES, {Verb.BLOCK: Defence.BLOCK, Verb.DODGE: Defence.DODGE, Verb.PARRY: Defence.PARRY})
WAY_OF = by_verb(
    MOVES,
    {verb: way for way in Way for verb in Verb if verb.id.startswith(f"move+{way.name.lower()}")}
    | {Verb.FETCH: Way.TOWARD, Verb.TO_EXIT: Way.TOWARD},
)

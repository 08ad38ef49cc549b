"""The verbs, the sets of them that the rules name, and what each attack verb means. Append new ones at the end.

No code depends on their order, except that numbered verbs follow one another, so that `CHARM_1 + n` is a verb.
"""

import numpy as np

from sparring.envs.core.vocabulary import MAX_VERBS, VerbList, verb_set
from sparring.envs.exalted.state import Kind, Option


class Verb(VerbList):
    END_TURN = "end_turn", "End the turn"
    DECLINE = "decline", "Decline"
    WITHERING = "withering", "Withering attack on {target}"
    WITHERING_CHOPPING = "withering+chopping", "Withering attack on {target}, Chopping"
    WITHERING_PIERCING = "withering+piercing", "Withering attack on {target}, Piercing"
    WITHERING_SMASHING = "withering+smashing", "Withering attack on {target}, Smashing"
    DECISIVE = "decisive", "Decisive attack on {target}"
    DECISIVE_CHOPPING = "decisive+chopping", "Decisive attack on {target}, Chopping"
    DECISIVE_PIERCING = "decisive+piercing", "Decisive attack on {target}, Piercing"
    DECISIVE_SMASHING = "decisive+smashing", "Decisive attack on {target}, Smashing"
    CLASH_WITHERING = "clash+withering", "Clash with a withering attack"
    CLASH_WITHERING_CHOPPING = "clash+withering+chopping", "Clash with a withering attack, Chopping"
    CLASH_WITHERING_PIERCING = "clash+withering+piercing", "Clash with a withering attack, Piercing"
    CLASH_WITHERING_SMASHING = "clash+withering+smashing", "Clash with a withering attack, Smashing"
    CLASH_DECISIVE = "clash+decisive", "Clash with a decisive attack"
    CLASH_DECISIVE_CHOPPING = "clash+decisive+chopping", "Clash with a decisive attack, Chopping"
    CLASH_DECISIVE_PIERCING = "clash+decisive+piercing", "Clash with a decisive attack, Piercing"
    CLASH_DECISIVE_SMASHING = "clash+decisive+smashing", "Clash with a decisive attack, Smashing"
    DISARM = "disarm", "Disarm {target}"
    UNHORSE = "unhorse", "Unhorse {target}"
    KILL_MOUNT = "unhorse+mount", "Shoot the mount from under {target}"
    DISTRACT_3 = "distract+3", "Distract {target}, at difficulty 3"
    DISTRACT_4 = "distract+4", "Distract {target}, at difficulty 4"
    DISTRACT_5 = "distract+5", "Distract {target}, at difficulty 5"
    GRAPPLE = "grapple", "Grapple {target}"
    SAVAGE_WITHERING = "savage+withering", "Savage the victim, withering"
    SAVAGE_DECISIVE = "savage+decisive", "Savage the victim, decisive"
    THROW_WITHERING = "throw+withering", "Throw the victim, withering"
    THROW_DECISIVE = "throw+decisive", "Throw the victim, decisive"
    RESTRAIN = "restrain", "Restrain the victim"
    RELEASE = "release", "Release the victim"
    AIM = "aim", "Aim at {target}"
    FLURRY = "flurry", "Declare a flurry"
    DEFEND_OTHER = "defend_other", "Defend {target}"
    DRAW = "draw", "Draw, ready or pick up a weapon"
    FULL_DEFENSE = "full_defense", "Full Defense"
    TASK = "task", "Work at the task"
    DELAY = "delay", "Delay"
    ACT = "act", "Take the delayed turn"
    HIDE = "hide", "Hide"
    TAKE_COVER = "take_cover", "Take cover"
    RISE = "rise", "Rise"
    MOVE_TOWARD = "move+toward", "Move toward {target}"
    MOVE_AWAY = "move+away", "Move away from {target}"
    MOVE_TO_COVER = "move+to_cover", "Move toward the nearest cover"
    MOVE_FROM_COVER = "move+from_cover", "Move away from the nearest cover"
    MOVE_TO_WEAPON = "move+to_weapon", "Move toward the dropped weapon"
    MOVE_FROM_WEAPON = "move+from_weapon", "Move away from the dropped weapon"
    MOVE_TO_TASK = "move+to_task", "Move toward the task"
    MOVE_FROM_TASK = "move+from_task", "Move away from the task"
    RUSH = "rush", "Rush {target}"
    DISENGAGE = "disengage", "Disengage"
    WITHDRAW = "withdraw", "Withdraw"
    BENEFIT = "benefit", "Give the Distract's Initiative to {target}"
    STRIKE = "strike", "Let the blow fall on {target}"
    KNOCK_PRONE = "knock+prone", "Knock the target prone"
    KNOCK_BACK = "knock+back", "Knock the target back"
    EXCELLENCY_HALF = "excellency+half", "Spend motes on half the Excellency"
    EXCELLENCY_FULL = "excellency+full", "Spend motes on the full Excellency"
    WILLPOWER = "willpower", "Spend a point of Willpower"
    WEAPON_1 = "weapon+1", "Use {item}"
    WEAPON_2 = "weapon+2", "Use {item}"
    WEAPON_3 = "weapon+3", "Use {item}"
    WEAPON_4 = "weapon+4", "Use {item}"
    WEAPON_5 = "weapon+5", "Use {item}"
    WEAPON_6 = "weapon+6", "Use {item}"
    CHARM_1 = "charm+1", "Use {item}"
    CHARM_2 = "charm+2", "Use {item}"
    CHARM_3 = "charm+3", "Use {item}"
    CHARM_4 = "charm+4", "Use {item}"
    CHARM_5 = "charm+5", "Use {item}"
    CHARM_6 = "charm+6", "Use {item}"
    CHARM_7 = "charm+7", "Use {item}"
    CHARM_8 = "charm+8", "Use {item}"
    CHARM_9 = "charm+9", "Use {item}"
    CHARM_10 = "charm+10", "Use {item}"
    CHARM_11 = "charm+11", "Use {item}"
    CHARM_12 = "charm+12", "Use {item}"
    CHARM_13 = "charm+13", "Use {item}"
    CHARM_14 = "charm+14", "Use {item}"
    CHARM_15 = "charm+15", "Use {item}"
    CHARM_16 = "charm+16", "Use {item}"
    HALF_CHARM_1 = "charm+half+1", "Use {item}, with half its steps"
    HALF_CHARM_2 = "charm+half+2", "Use {item}, with half its steps"
    HALF_CHARM_3 = "charm+half+3", "Use {item}, with half its steps"
    HALF_CHARM_4 = "charm+half+4", "Use {item}, with half its steps"
    HALF_CHARM_5 = "charm+half+5", "Use {item}, with half its steps"
    HALF_CHARM_6 = "charm+half+6", "Use {item}, with half its steps"
    HALF_CHARM_7 = "charm+half+7", "Use {item}, with half its steps"
    HALF_CHARM_8 = "charm+half+8", "Use {item}, with half its steps"
    HALF_CHARM_9 = "charm+half+9", "Use {item}, with half its steps"
    HALF_CHARM_10 = "charm+half+10", "Use {item}, with half its steps"
    HALF_CHARM_11 = "charm+half+11", "Use {item}, with half its steps"
    HALF_CHARM_12 = "charm+half+12", "Use {item}, with half its steps"
    HALF_CHARM_13 = "charm+half+13", "Use {item}, with half its steps"
    HALF_CHARM_14 = "charm+half+14", "Use {item}, with half its steps"
    HALF_CHARM_15 = "charm+half+15", "Use {item}, with half its steps"
    HALF_CHARM_16 = "charm+half+16", "Use {item}, with half its steps"
    GAMBIT_1 = "gambit+1", "Gambit: {item}, on {target}"
    GAMBIT_2 = "gambit+2", "Gambit: {item}, on {target}"
    GAMBIT_3 = "gambit+3", "Gambit: {item}, on {target}"
    GAMBIT_4 = "gambit+4", "Gambit: {item}, on {target}"


STUNT = MAX_VERBS - 1
"""X55: in place of a verb, for the stunt that only a person may name."""


def _with(*words: str) -> tuple[int, int]:
    return verb_set(*(verb for verb in Verb if set(words) & set(verb.id.split("+"))))


def _stem(*stems: str) -> tuple[int, int]:
    return verb_set(*(verb for verb in Verb if verb.id.split("+")[0] in stems))


BLOWS = _stem("withering", "decisive")
CLASHES = _stem("clash")
UNHORSES = _stem("unhorse")
DISTRACTS = _stem("distract")
OWN_GAMBITS = _stem("gambit")
GAMBITS = verb_set(Verb.DISARM, UNHORSES, DISTRACTS, Verb.GRAPPLE, OWN_GAMBITS)
ATTACKS = verb_set(BLOWS, GAMBITS)
STRIKES = verb_set(ATTACKS, CLASHES)
CHOPPING, PIERCING, SMASHING = _with("chopping"), _with("piercing"), _with("smashing")
DECISIVES = verb_set(_with("decisive"), GAMBITS)
IDLE_TAGS = verb_set(Verb.DECISIVE_PIERCING, Verb.CLASH_DECISIVE_PIERCING)
"""X54: these can do nothing, so they are never legal. They keep their places in the action space."""
SAVAGES = _stem("savage", "throw")
GRAPPLE_ACTIONS = verb_set(SAVAGES, Verb.RESTRAIN)
GRAPPLER_VERBS = verb_set(GRAPPLE_ACTIONS, Verb.RELEASE)
MOVES = _stem("move")
MOVEMENTS = verb_set(MOVES, Verb.DISENGAGE, Verb.RISE)
TRAVELS = verb_set(MOVES, Verb.RUSH, Verb.DISENGAGE, Verb.WITHDRAW)
OTHER_ACTIONS = _stem(
    "aim", "defend_other", "draw", "full_defense", "task", "hide", "take_cover", "rise", "rush", "disengage", "withdraw"
)
FREE_HANDED_ACTIONS = verb_set(ATTACKS, OTHER_ACTIONS)
OPENERS = verb_set(Verb.FLURRY, Verb.DELAY, Verb.AIM)
COMBAT_ACTIONS = verb_set(FREE_HANDED_ACTIONS, GRAPPLE_ACTIONS, OPENERS)
UNFLURRIED = verb_set(OPENERS, Verb.HIDE, Verb.GRAPPLE)
WEAPONS = _stem("weapon")
CHARMS = _stem("charm")
HALF_CHARMS = verb_set(*range(Verb.HALF_CHARM_1, Verb.HALF_CHARM_16 + 1))
EXCELLENCIES = _stem("excellency")
KNOCKS = _stem("knock")

ON_TURN = verb_set(Verb.END_TURN, COMBAT_ACTIONS, Verb.RELEASE, MOVES, CHARMS)
ON_DELAY = verb_set(Verb.DECLINE, Verb.ACT)
ON_SPENDING = verb_set(Verb.DECLINE, EXCELLENCIES, Verb.WILLPOWER, CHARMS)
ON_TRIGGER = verb_set(Verb.DECLINE, CHARMS)
ON_CLASH = verb_set(Verb.DECLINE, CLASHES)
ON_COUNTER = verb_set(Verb.DECLINE, BLOWS)

ESSENTIAL = verb_set(Verb.END_TURN, Verb.DECLINE, Verb.RELEASE, Verb.BENEFIT, Verb.STRIKE, KNOCKS, WEAPONS)


def _named_in(verb: Verb, names: dict[str, int]) -> int:
    """The value of the last part of a verb's id that names one. Otherwise 0."""
    return next((names[part] for part in reversed(verb.id.split("+")) if part in names), 0)


_KINDS = {kind.name.lower(): kind.value for kind in Kind} | {"mount": Kind.KILL_MOUNT.value}
KIND_OF = np.array([Kind.__members__.get(verb.name) or _named_in(verb, _KINDS) for verb in Verb], np.int8)
OPTION_OF = np.array([_named_in(verb, {each.name.lower(): each for each in Option}) for verb in Verb], np.int8)
DIFFICULTY_OF = np.array([int(verb.id[-1]) if KIND_OF[verb] == Kind.DISTRACT else 0 for verb in Verb], np.int8)
CHARM_OF = np.array([int(verb.id.split("+")[-1]) - 1 if verb.id.startswith("charm") else -1 for verb in Verb], np.int8)
assert verb_set(*(verb for verb in Verb if KIND_OF[verb] > Kind.DECISIVE)) == GAMBITS, "Each gambit needs its Kind."

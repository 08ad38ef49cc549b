"""The Exalted ruleset, as balancing sees it."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sparring.agents.balance.game import Aim, Bound, Game, Line, Moment, Staple
from sparring.agents.rulesets.exalted.balance.dials import DIALS, places_near
from sparring.agents.rulesets.exalted.balance.facts import Fact, Trait, fallen, sense
from sparring.envs.exalted.state import Stage
from sparring.envs.exalted.verbs import Verb

NEAREST = Aim("the nearest enemy", Trait.DISTANCE)
DECISIVES = [verb for verb in Verb if "decisive" in verb.id]
BLOWS = [verb for verb in Verb if verb.id.startswith(("withering", "decisive"))]
FRESH = Bound(Fact.ACTION_LEFT, True, 1)
UNARMED = Bound(Fact.ARMED, False, 0)


def kin(verb: str) -> str:
    return "+".join(
        part for part in verb.split("+") if part not in ("chopping", "piercing", "smashing", "half", "full")
    )


def habits(seen: NDArray[Any]) -> Iterator[str]:
    facts = seen["facts"]
    if len(struck := facts[np.isin(seen["verb"], DECISIVES), Fact.INITIATIVE]):
        low, usual, high = np.quantile(struck, [0.25, 0.5, 0.75], method="nearest")
        yield f"strikes decisively at Initiative {usual}" + (f" (mostly {low} to {high})" if low < high else "")
    if facts[:, Fact.MOTES].any():
        low, usual = np.quantile(facts[:, Fact.MOTES], [0.1, 0.5], method="lower")
        yield f"holds back {usual} of its motes as a rule ({low} or more, 9 times in 10)"


GAME = Game(
    fallen=fallen,
    dials=DIALS,
    places_near=places_near,
    sense=sense,
    facts=Fact,
    traits=Trait,
    moments={
        Stage.TURN: Moment("On its turn"),
        Stage.DELAYED: Moment("While delaying"),
        Stage.DRAW: Moment("When it draws"),
        Stage.WEAPON: Moment("Choice of weapon"),
        Stage.BENEFIT: Moment("After a Distract"),
        Stage.BOOST: Moment("Added to its attack"),
        Stage.GUARD: Moment("Past a guardian"),
        Stage.KNOCK: Moment("After Smashing"),
        Stage.CLASH: Moment("When it can clash", "the attacker"),
        Stage.DEFEND: Moment("When attacked", "the attacker"),
        Stage.LATE: Moment("When hit", "the attacker"),
        Stage.AFTER: Moment("After an attack"),
        Stage.FOLLOW_UP: Moment("As a further attack"),
        Stage.COUNTER: Moment("As a counterattack"),
    },
    aims=(
        NEAREST,
        Aim("the enemy with the fewest health levels left", Trait.HEALTH),
        Aim("the enemy with the highest Initiative", Trait.INITIATIVE, highest=True),
        Aim("the enemy with the lowest Initiative", Trait.INITIATIVE),
        Aim("the enemy with the lowest Initiative, leaving those in Crash for last", Trait.INITIATIVE_CRASHED_LAST),
        Aim("an enemy in Crash if there is one", Trait.CRASHED, highest=True),
        Aim("an enemy who is not in Crash if there is one", Trait.CRASHED),
        Aim("the enemy with the lowest Defense", Trait.DEFENSE),
        Aim("the enemy with the lowest soak", Trait.SOAK),
        Aim("the ally with the fewest health levels left", Trait.HEALTH, allies=True),
        Aim("the ally with the highest Initiative", Trait.INITIATIVE, highest=True, allies=True),
        Aim("the ally with the lowest Defense", Trait.DEFENSE, allies=True),
    ),
    attacks=BLOWS,
    pursuits=(Verb.MOVE_TOWARD, Verb.MOVE_AWAY),
    kin=kin,
    defaults=(
        Line(Stage.TURN, Verb.SAVAGE_WITHERING),
        Line(Stage.TURN, Verb.DRAW, (UNARMED,)),
        Line(Stage.TURN, Verb.WITHERING),
        Line(Stage.TURN, Verb.RISE),
        Line(Stage.TURN, Verb.MOVE_TOWARD, (FRESH,), NEAREST),
    ),
    finisher=Staple(Stage.TURN, Verb.DECISIVE, Fact.INITIATIVE),
    reserve=Staple(Stage.BOOST, Verb.DECLINE, Fact.MOTES),
    reserve_words="Hold back {kept} mote{s}: {action} with {kept} or fewer",
    habits=habits,
)

"""The Momentum ruleset, as balancing sees it."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sparring.agents.balance.game import Aim, Bound, Game, Line, Moment, Staple
from sparring.agents.rulesets.momentum.balance.dials import DIALS, places_near
from sparring.agents.rulesets.momentum.balance.facts import TURN, Fact, Trait, fallen, sense
from sparring.envs.momentum.state import Stage
from sparring.envs.momentum.verbs import Verb

NEAREST = Aim("the nearest enemy", Trait.DISTANCE)
OUT_OF_REACH = Bound(Fact.IN_REACH, False, 0)
UNARMED = Bound(Fact.ARMED, False, 0)


def habits(seen: NDArray[Any]) -> Iterator[str]:
    """A turn that ends with nothing in hand ends with no decision, so turns are counted by fight, round and fighter."""
    turns = seen[seen["moment"] == TURN]
    if count := len(np.unique(turns[["fight", "round", "decider"]])):
        kept = turns["facts"][turns["verb"] == Verb.END_TURN, Fact.MOMENTUM].sum() / count
        yield f"holds back {kept:.1f} Momentum a turn" if kept >= 0.05 else "holds back no Momentum"


GAME = Game(
    fallen=fallen,
    dials=DIALS,
    places_near=places_near,
    sense=sense,
    facts=Fact,
    traits=Trait,
    moments={
        TURN: Moment("On its turn"),
        Stage.INTERFERE: Moment("Before an enemy rolls", "that enemy"),
        Stage.DEFEND: Moment("When hit", "the attacker"),
        Stage.ASSIST: Moment("When an ally defends", "the attacker"),
        Stage.MITIGATE: Moment("Before damage", "the attacker"),
    },
    aims=(
        NEAREST,
        Aim("the enemy with the least Body left", Trait.BODY),
        Aim("the enemy who has lost the most Body", Trait.WOUNDS, highest=True),
        Aim("the enemy with the least Momentum", Trait.MOMENTUM),
        Aim("the enemy with the most Momentum", Trait.MOMENTUM, highest=True),
        Aim("the enemy with the lowest Armor Rating", Trait.ARMOR_RATING),
        Aim("an enemy who is not Prone, Entangled or Bound if there is one", Trait.HAMPERED),
        Aim("whoever on its side has lost the most Body", Trait.WOUNDS, highest=True, allies=True),
        Aim("whoever on its side has the least Body left", Trait.BODY, allies=True),
    ),
    attacks=(Verb.ATTACK, Verb.PUNCH, Verb.BASH, Verb.CAST_1, Verb.CAST_2, Verb.CAST_3, Verb.CAST_4),
    pursuits=(Verb.TOWARD, Verb.REACH, Verb.AWAY),
    kin=lambda verb: "attack" if verb.startswith("attack") else verb,
    defaults=(
        Line(TURN, Verb.STAND),
        Line(TURN, Verb.UNBIND),
        Line(TURN, Verb.WIELD_1, (UNARMED,)),
        Line(TURN, Verb.ATTACK),
        Line(TURN, Verb.PUNCH),
        Line(TURN, Verb.UNTANGLE, (OUT_OF_REACH,)),
        Line(TURN, Verb.TOWARD, (OUT_OF_REACH,), NEAREST),
        Line(Stage.MITIGATE, Verb.MITIGATE),
    ),
    finisher=None,
    reserve=Staple(TURN, Verb.END_TURN, Fact.MOMENTUM),
    reserve_words="Hold back {kept} Momentum: {action} with {kept} or less",
    habits=habits,
)

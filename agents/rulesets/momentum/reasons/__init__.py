"""Reasons for Momentum's moves."""

from collections.abc import Iterator

from sparring.agents.advice.position import Explainer, Position
from sparring.agents.rulesets.momentum.reasons import actions, attacks, reactions
from sparring.envs.core.action_mask import among
from sparring.envs.core.fight import FREE_MOVE, MOVE_STRIDE
from sparring.envs.core.vocabulary import VerbSet, verb_set
from sparring.envs.momentum.verbs import ATTACKS, BUILDS, CASTS, DEFENCES, MOVES, TAGS, USES, Verb

_EXPLAINERS: dict[VerbSet, Explainer] = {  # The first that holds a verb explains it.
    MOVES: actions.step,
    ATTACKS: attacks.attack,
    TAGS: attacks.tag,
    verb_set(USES, BUILDS): actions.use,
    CASTS: attacks.spell,
    verb_set(Verb.END_TURN): actions.end_turn,
    verb_set(Verb.FLOURISH): attacks.flourish,
    verb_set(Verb.LEAVE): actions.leave,
    verb_set(Verb.FOCUS): actions.focus,
    verb_set(DEFENCES, Verb.MITIGATE, Verb.ASSIST, Verb.INTERFERE, Verb.DECLINE): reactions.reaction,
}


def explain(position: Position, move: int) -> Iterator[str]:
    if move >= FREE_MOVE:
        return actions.step(position, move)
    explainer, *_ = (each for verbs, each in _EXPLAINERS.items() if among(verbs, move // MOVE_STRIDE))
    return explainer(position, move)

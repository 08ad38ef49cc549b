"""Reasons for Momentum's moves."""

from collections.abc import Iterator

from sparring.agents.advice.position import Explainer, Position
from sparring.agents.rulesets.momentum.reasons import actions, attacks, reactions
from sparring.envs.core.action_mask import among
from sparring.envs.core.fight import FREE_MOVE, MOVE_STRIDE, DecisionKind
from sparring.envs.momentum.verbs import ATTACKS, MOVES, TAGS, Verb

_BY_VERB: dict[int, Explainer] = {
    Verb.END_TURN: actions.end_turn,
    Verb.FLOURISH: attacks.flourish,
    Verb.FOCUS: actions.focus,
    **dict.fromkeys(range(Verb.CAST_1, Verb.CAST_4 + 1), attacks.spell),
}


def explain(position: Position, move: int) -> Iterator[str]:
    verb = move // MOVE_STRIDE
    if position.fields["decision_kind"] == DecisionKind.REACTION:
        return reactions.reaction(position, move)
    if move >= FREE_MOVE or among(MOVES, verb):
        return actions.step(position, move)
    if among(ATTACKS, verb):
        return attacks.attack(position, move)
    if among(TAGS, verb):
        return attacks.tag(position, move)
    return _BY_VERB.get(verb, actions.use)(position, move)

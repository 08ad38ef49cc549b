"""Reasons for Exalted's moves."""

from collections.abc import Iterator

from sparring.agents.advice.position import Position
from sparring.agents.rulesets.exalted.reasons import actions, attacks, movement
from sparring.envs.core.action_mask import among
from sparring.envs.core.fight import FREE_MOVE, NAMED_AMOUNT, verb_of
from sparring.envs.exalted.state import Stage
from sparring.envs.exalted.verbs import ATTACKS, CHARMS, EXCELLENCIES, KNOCKS, MOVES, SAVAGES, STUNT, WEAPONS, Verb

_BY_VERB = actions.BY_VERB | movement.BY_VERB


def explain(position: Position, move: int) -> Iterator[str]:
    verb, stage = verb_of(move), position.fields["stage"]
    if FREE_MOVE <= move < NAMED_AMOUNT or among(MOVES, verb):
        return movement.step(position, move)
    if verb == STUNT:
        return actions.stunt(position, move)
    if among(KNOCKS, verb):
        return attacks.knock(position, move)
    if verb == Verb.RELEASE or stage == Stage.AFTER:
        return actions.charm(position, move) if among(CHARMS, verb) else _BY_VERB[verb](position, move)
    if stage >= Stage.WEAPON and (among(EXCELLENCIES, verb) or among(CHARMS, verb) or verb == Verb.WILLPOWER):
        return attacks.spending(position, move)
    if stage >= Stage.WEAPON or among(ATTACKS, verb) or among(SAVAGES, verb):
        return attacks.attack(position, move)
    if among(CHARMS, verb):
        return actions.charm(position, move)
    return _BY_VERB[Verb.DRAW if among(WEAPONS, verb) else verb](position, move)

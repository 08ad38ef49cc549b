"""X19, X33: which actions go together in a flurry."""

import numpy as np

from sparring.envs.core.action_mask import forbid, just
from sparring.envs.core.vocabulary import VerbSet
from sparring.envs.exalted.messages import Why
from sparring.envs.exalted.rules.actions import task_here
from sparring.envs.exalted.rules.weapons import drawable
from sparring.envs.exalted.state import Action, ExaltedFight, Fighter, Tag
from sparring.envs.exalted.verbs import ATTACKS, UNFLURRIED, Verb
from sparring.envs.jit.compiler import rule

_NAMESAKES = {**Verb.__members__, "SOCIAL": Verb.TASK}
VERB_OF_ACTION = np.array([_NAMESAKES.get(action.name, Verb.END_TURN) for action in Action])


@rule
def _verbs_of(action: int) -> VerbSet:
    return ATTACKS if action == Action.ATTACK else just(VERB_OF_ACTION[action])


@rule
def _go_together(fight: ExaltedFight, me: Fighter, one: int, other: int) -> bool:
    """X19, X33."""
    one, other = min(one, other), max(one, other)
    if one == other or other == Action.WHOLE:
        return False
    if one == Action.ATTACK:
        return other == Action.DRAW or (fight.options.flurry_attacks and other != Action.FULL_DEFENSE)
    if one == Action.FULL_DEFENSE or other == Action.FULL_DEFENSE:
        return other == Action.SOCIAL or me.tags_in_hand & Tag.SHIELD != 0
    return True


@rule
def limit_flurry(fight: ExaltedFight, me: Fighter) -> None:
    """X33. A first action is refused only if no second could ever go with it."""
    forbid(fight, UNFLURRIED, Why.NOT_FLURRIED)
    first, task = fight.turn.first_action, task_here(fight, me)
    if first == Action.NONE:
        if not (fight.options.flurry_attacks or drawable(me) or me.tags_in_hand & Tag.SLOW):
            forbid(fight, ATTACKS, Why.NOT_FLURRIED)
        if not _go_together(fight, me, Action.FULL_DEFENSE, Action.SOCIAL if task == Action.SOCIAL else Action.TASK):
            forbid(fight, just(Verb.FULL_DEFENSE), Why.NOT_FLURRIED)
        return
    for action in range(Action.ATTACK, Action.WHOLE):
        absent = (action == Action.TASK or action == Action.SOCIAL) and action != task
        if not absent and not _go_together(fight, me, first, action):
            forbid(fight, _verbs_of(action), Why.NOT_FLURRIED)

"""X19, X33: which actions go together in a flurry."""

from sparring.envs.core.action_mask import forbid, just
from sparring.envs.core.vocabulary import VerbSet, verb_set
from sparring.envs.exalted.messages import Why
from sparring.envs.exalted.rules.tasks import task_here
from sparring.envs.exalted.rules.weapons import drawable
from sparring.envs.exalted.state import Action, ExaltedFight, Fighter, Tag
from sparring.envs.exalted.verbs import ATTACKS, UNFLURRIED, Verb
from sparring.envs.jit.compiler import rule

_VERBS: dict[str, Verb | VerbSet] = {**Verb.__members__, "ATTACK": ATTACKS, "SOCIAL": Verb.TASK}
_FLURRIED = tuple(
    (action.value, *verb_set(_VERBS[action.name])) for action in Action if action not in (Action.NONE, Action.WHOLE)
)
"""Each action that a flurry can hold, and the two words of its VerbSet. Most have the name of their verb."""


@rule
def _go_together(fight: ExaltedFight, me: Fighter, one: int, other: int) -> bool:
    """X19, X33."""
    if one == other or one == Action.WHOLE:
        return False
    defending = one == Action.FULL_DEFENSE or other == Action.FULL_DEFENSE
    if one == Action.ATTACK or other == Action.ATTACK:
        return one == Action.DRAW or other == Action.DRAW or (fight.options.flurry_attacks and not defending)
    return not defending or one == Action.SOCIAL or other == Action.SOCIAL or me.tags_in_hand & Tag.SHIELD != 0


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
    for action, low, high in _FLURRIED:
        absent = (action == Action.TASK or action == Action.SOCIAL) and action != task
        if not absent and not _go_together(fight, me, first, action):
            forbid(fight, (low, high), Why.NOT_FLURRIED)

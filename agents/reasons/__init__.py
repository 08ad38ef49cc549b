"""A short reason for any legal move, in the rules' terms and from the exact odds.

No rule is written here. The engine plays the move on a copy, down every branch of the dice, and
the figures are counted from the events that it tells. Each ruleset's `explain` yields the clauses
of a reason, of which the empty ones are dropped.
"""

from importlib import import_module

from sparring.agents.reasons.position import Position
from sparring.envs.core.battle import Battle, code_for, innards
from sparring.envs.core.moves import Move


def reason_for(battle: Battle, move: Move | str) -> str:
    """What a move stands to gain and what it costs. Queued rolls are left out of account.

    Raises IllegalMove if it is not legal. The fight is unchanged.
    """
    code = code_for(battle, move)
    clauses = import_module(f"{__name__}.{battle.ruleset}").explain(Position(*innards(battle)), code)
    return "; ".join(filter(None, clauses))

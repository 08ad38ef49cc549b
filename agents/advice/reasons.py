"""A short reason for any legal move, in the rules' terms and from the exact odds.

No rule is written here. The engine plays the move on a copy, down every branch of the dice, and
the figures are counted from the events that it reports. Each ruleset's `explain` yields the clauses
of a reason, of which the empty ones are dropped.
"""

from sparring.agents.advice.position import Position
from sparring.envs.battle.battle import Battle, code_for, raw_state
from sparring.envs.battle.moves import Move
from sparring.envs.core.registry import load_part


def reason_for(battle: Battle, move: Move | str) -> str:
    """What a move stands to gain and what it costs. Queued rolls are left out of account.

    Raises IllegalMove if it is not legal. The fight is unchanged.
    """
    code, explain = code_for(battle, move), load_part("reasons", battle.ruleset)
    return "; ".join(filter(None, explain(Position(*raw_state(battle)), code))) if explain else ""

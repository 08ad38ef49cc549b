"""A short reason for any legal move, in the rules' terms and from the exact odds.

No rule is written here. The engine plays the move on a copy, down every branch of the dice, and
the figures are counted from the events that it reports. Each ruleset's `explain` yields the clauses
of a reason, of which the empty ones are dropped.
"""

from sparring.agents.advice.position import Position
from sparring.envs.battle.battle import Battle, code_for, raw_state
from sparring.envs.battle.moves import Move
from sparring.envs.core.registry import load_part

_NAMED = ("charm", "tag", "cast")


def reason_for(battle: Battle, move: Move | str) -> str:
    """What a move stands to gain and what it costs. Queued rolls are left out of account.

    Raises IllegalMove if it is not legal. The fight is unchanged.
    """
    return _clauses(battle, move, brief=False)


def _clauses(battle: Battle, move: Move | str, brief: bool) -> str:
    code, explain = code_for(battle, move), load_part("reasons", battle.ruleset)
    return "; ".join(filter(None, explain(Position(*raw_state(battle), brief=brief), code))) if explain else ""


def explanations(battle: Battle) -> dict[str, str]:
    """By id, the cost and effect of each Charm, tag and spell, and of each answer that is not a turn's."""
    on_turn = battle.decision is not None and battle.decision.kind == "turn"
    moves = (move for move in battle.moves() if not on_turn or move.verb.partition("+")[0] in _NAMED)
    return {move.id: reason for move in moves if (reason := _clauses(battle, move, brief=True))}

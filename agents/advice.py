"""Advice: the legal moves in order, each with a win chance and a reason."""

from dataclasses import dataclass

import numpy as np

from sparring.agents import lookahead
from sparring.agents.compiled import CompiledAgent
from sparring.agents.lookahead import Lookahead, appraise, deal_dice, weigh
from sparring.agents.network import CompiledWeights, Verdict
from sparring.agents.reasons import reason_for
from sparring.agents.shipped import shipped_weights
from sparring.envs.core.battle import Battle, innards
from sparring.envs.core.compiler import Doubles, Integers, kernel
from sparring.envs.core.errors import IllegalMove, SparringError
from sparring.envs.core.fight import Fight, side_of
from sparring.envs.core.memory import at, local
from sparring.envs.core.moves import Move
from sparring.envs.core.records import Block
from sparring.envs.core.ruleset import Ruleset

THROWS = 32


@dataclass(frozen=True)
class Advice:
    move: Move
    win_chance: float
    """For the deciding side, if both sides go on as `trained` would. A draw counts as half."""
    uncertainty: float
    """The true chance is within so much of `win_chance`, 19 times in 20."""
    reason: str


@kernel
def first_sides_prospect(context: int, address: int) -> float:
    fight, verdict = at(Fight, address), local(Verdict)
    viewer = 0 if fight.over else fight.decider
    appraise(at(Lookahead, context), fight, viewer, verdict)
    return -verdict.result if side_of(fight, viewer) else verdict.result


@kernel
def weigh_moves(context: int, address: int, moves: Integers, results: Doubles) -> None:
    look = at(Lookahead, context)
    deal_dice(look, 0)
    for index in range(len(moves)):
        weigh(look, at(Fight, address), moves[index], 0.0)
        results[index] = look.verdict.result


class Adviser(CompiledAgent):
    """An agent with a network that can judge a fight."""

    def weights(self, ruleset: Ruleset) -> CompiledWeights:
        return shipped_weights(ruleset)

    def win_chance(self, battle: Battle, side: int = 0) -> float:
        """A side's chance as the fight stands, from one call of the network. A draw counts as half."""
        if side not in (0, 1):
            raise SparringError(f"A side is 0 or 1, not {side!r}.")
        encounter, fight = innards(battle)
        look = Block(Lookahead)
        _keep = self.weights(encounter.ruleset).install(look.fields["network"], encounter.ruleset)
        prospect = first_sides_prospect(look.address, fight.address)
        return (1 + (-prospect if side else prospect)) / 2

    def advise(self, battle: Battle) -> list[Advice]:
        """Every legal move, the best first."""
        if battle.decision is None:
            raise IllegalMove("The fight is over: there is no move to advise.")
        encounter, fight = innards(battle)
        look, moves = Block(Lookahead), battle.moves()
        _keep = lookahead.install(look.fields, self.weights(encounter.ruleset), encounter.ruleset, THROWS)
        results = np.empty(len(moves))
        weigh_moves(look.address, fight.address, np.array([battle._code_of(move) for move in moves]), results)
        advice = [
            Advice(move, (1 + float(r)) / 2, 0.05, reason_for(battle, move))
            for move, r in zip(moves, results, strict=True)
        ]
        return sorted(advice, key=lambda each: -each.win_chance)

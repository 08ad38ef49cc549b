"""Advice: the legal moves in order, each with a win chance and a reason. docs/advice.md gives the method."""

import math
from dataclasses import dataclass

from sparring.agents.advice.reasons import reason_for
from sparring.agents.arena.tally import Z_95
from sparring.agents.neural.network import pick_by_network
from sparring.agents.neural.pretrained import PretrainedAgent
from sparring.agents.neural.trained import TrainedAgent
from sparring.agents.search.expert import ExpertAgent
from sparring.agents.search.racing import MAX_CANDIDATES, make_search, pick_by_racing
from sparring.agents.search.rollout import Rollout, make_rollout, roll_out
from sparring.agents.search.utility import DRAW_COST, NetworkEvaluator, evaluate_by_network
from sparring.envs.battle.agent import player_of
from sparring.envs.battle.battle import Battle, move_for, raw_state
from sparring.envs.battle.moves import Move
from sparring.envs.core.chance import scramble
from sparring.envs.core.errors import IllegalMove, SparringError
from sparring.envs.core.fight import Fight, side_of
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.compiler import kernel
from sparring.envs.jit.memory import new

SIMULATIONS = 2500
PLAYOUT_WORK = 300_000
"""Of all playouts together: about a tenth of a second."""
PLAYOUT_ROUNDS = 200
"""A playout that lasts longer is scored by the network."""
MOST_PLAYOUTS = 2000
GAP_ERROR = 0.4
"""Of how far a move trails the best: a poor move drops out of the race early, and so is less well known."""
CRITIC_PLAYOUTS = 20
"""The network's own value is trusted as much as so many playouts."""


@dataclass(frozen=True)
class Advice:
    move: Move
    win_chance: float
    """For the deciding side, if both sides go on as `trained` would. A draw counts as half."""
    uncertainty: float
    """The true chance is within so much of `win_chance`, about 7 times in 8."""
    reason: str


@kernel
def play_out(rollout: Rollout, fight: Fight, move: int, value: float, noise: int) -> tuple[float, float]:
    """The mean result of a move, and its standard error. `value` is what the network expects."""
    total, playouts = CRITIC_PLAYOUTS * value, CRITIC_PLAYOUTS
    while rollout.work < PLAYOUT_WORK and playouts < MOST_PLAYOUTS:
        total += roll_out(rollout, fight, move, scramble(noise + playouts))
        playouts += 1
    mean = total / playouts
    return mean, math.sqrt((1 - mean**2 + 4 / playouts) / playouts)


class Adviser(PretrainedAgent):
    """Gives an agent with a network `win_chance` and `advise`."""

    def _evaluator(self, ruleset: Ruleset) -> NetworkEvaluator:
        return new(NetworkEvaluator, network=self.weights(ruleset).network(ruleset), result_only=True)

    def win_chance(self, battle: Battle, side: int = 0) -> float:
        """A side's chance as the fight stands, from one call of the network. A draw counts as half."""
        if side not in (0, 1):
            raise SparringError(f"A side is 0 or 1, not {side!r}.")
        encounter, fight = raw_state(battle)
        viewer = fight.record.decider if battle.decision else 0
        value = evaluate_by_network(fight.record, self._evaluator(encounter.ruleset), viewer)
        return (1 + (value if side_of(fight.record, viewer) == side else -value)) / 2

    def advise(self, battle: Battle) -> list[Advice]:
        """Every legal move, the best first."""
        if battle.decision is None:
            raise IllegalMove("The fight is over: there is no move to advise.")
        encounter, fight = raw_state(battle)
        ruleset, noise = encounter.ruleset, self._noise.getrandbits(62)
        evaluator = self._evaluator(ruleset)
        search = make_search(evaluator.network, ruleset, max(self.simulations, SIMULATIONS), MAX_CANDIDATES)
        move = pick_by_racing(fight.record, search, noise)
        policy = player_of(pick_by_network, evaluator.network)
        to_the_end = make_rollout(ruleset, evaluate_by_network, evaluator, policy, PLAYOUT_ROUNDS, decay=1.0)
        result, result_error = play_out(to_the_end, fight.record, move, search.evaluator.root_value, noise)

        candidates = [search.candidates[index] for index in range(search.listed)]
        best, advice = max(candidates, key=lambda each: each.gain), list[Advice]()
        for each in candidates:
            # Gains are measured from the policy's likeliest move, which has no trials and no error of its own.
            errors = [one.error for one in (each, best) if one is not candidates[0] and each is not best]
            # A utility counts a draw as nearly a loss, and a win chance as half.
            behind = best.gain - each.gain + DRAW_COST * (best.draw - each.draw)
            chance, advised = min(max(1 + result - behind, 0) / 2, 1), move_for(battle, each.move)
            error = math.hypot(result_error, *errors, GAP_ERROR * behind)
            advice.append(Advice(advised, chance, Z_95 * error / 2, reason_for(battle, advised)))
        return sorted(advice, key=lambda each: -each.win_chance)


class TrainedAdviser(Adviser, TrainedAgent):
    pass


class ExpertAdviser(Adviser, ExpertAgent):
    pass

"""Advice: the legal moves in order, each with a win chance and a reason. docs/advice.md gives the method."""

import math
from dataclasses import dataclass
from numbers import Integral

import numpy as np

from sparring.agents.advice.chances import estimate_chances
from sparring.agents.advice.playouts import PLAYOUTS, critics_chance, deciders_chance, make_playout, play_out
from sparring.agents.advice.reasons import reason_for
from sparring.agents.arena.tally import Z_95
from sparring.agents.neural.pretrained import PretrainedAgent
from sparring.agents.neural.styles import level_and_style
from sparring.agents.neural.trained import TrainedAgent
from sparring.agents.search.expert import ExpertAgent
from sparring.agents.search.racing import MAX_CANDIDATES, make_search, pick_by_racing
from sparring.agents.search.rollout import MAX_SIMULATIONS
from sparring.agents.search.showy import ShowyAgent
from sparring.agents.stopping import interruptibly
from sparring.envs.battle.battle import Battle, move_for, raw_state
from sparring.envs.battle.moves import Move
from sparring.envs.core.errors import IllegalMove, SparringError, quoted

SIMULATIONS = 2500
ADVICE_PLAYOUTS = 3000
WORK = 800_000
"""Of all those playouts together: about a quarter of a second."""


@dataclass(frozen=True)
class Advice:
    move: Move
    win_chance: float
    """For the deciding side, if both sides go on as `trained` would. A draw counts as half."""
    uncertainty: float
    """The true chance is within so much of `win_chance`, 19 times in 20."""
    reason: str


class Adviser(PretrainedAgent):
    """Gives an agent with a network `win_chance` and `advise`."""

    def win_chance(self, battle: Battle, side: int = 0, playouts: int = PLAYOUTS) -> float:
        """A side's chance if both go on as `trained` would. A draw counts as half. A position always gets the same.

        The network plays the fight out up to so many times. With 0, the answer is its critic's, and comes at once.
        """
        if side not in (0, 1):
            raise SparringError(f"A side is 0 or 1, not {side!r}.")
        if not isinstance(playouts, Integral) or not 0 <= playouts <= MAX_SIMULATIONS:
            raise SparringError(f"`playouts` is a whole number from 0 to {MAX_SIMULATIONS:,}, not {quoted(playouts)}.")
        encounter, buffer = raw_state(battle)
        ruleset, fight = encounter.ruleset, buffer.record
        network = self.weights(ruleset).network(ruleset)
        if battle.decision is None:
            return critics_chance(network, fight, side * fight.split)
        if playouts:
            chance = interruptibly(
                lambda: deciders_chance(make_playout(network, ruleset), network, fight, int(playouts))
            )
        else:
            chance = critics_chance(network, fight, fight.decider)
        return chance if battle.decision.side == side else 1 - chance

    def advise(self, battle: Battle) -> list[Advice]:
        """Every legal move, the best first."""
        if battle.decision is None:
            raise IllegalMove("The fight is over: there is no move to advise.")
        return interruptibly(lambda: self._ranked(battle))

    def _ranked(self, battle: Battle) -> list[Advice]:
        encounter, fight = raw_state(battle)
        ruleset, noise = encounter.ruleset, self._noise.getrandbits(62)
        network = self.weights(ruleset).network(ruleset)
        search = make_search(network, ruleset, max(self.simulations, SIMULATIONS), MAX_CANDIDATES)
        pick_by_racing(fight.record, search, noise)
        raced = sorted((search.candidates[index] for index in range(search.listed)), key=lambda each: -each.score)
        played = play_out(network, ruleset, fight.record, [each.move for each in raced], ADVICE_PLAYOUTS, WORK, noise)
        gains = np.array([each.result.gain - raced[0].result.gain for each in raced]) / 2
        chances, errors, effects = estimate_chances(gains, played, (1 + search.evaluator.root_value) / 2)

        # The order also weighs draws, time and wounds. The chances are sorted to match, and are less sure for it.
        order = np.argsort([-each.score for each in raced] - 2 * effects, kind="stable")
        advice = []
        for index, chance in zip(order, sorted(chances.tolist(), reverse=True), strict=True):
            move, error = move_for(battle, raced[index].move), math.hypot(errors[index], chance - chances[index])
            advice.append(Advice(move, chance, Z_95 * error, reason_for(battle, move)))
        return advice


class TrainedAdviser(Adviser, TrainedAgent):
    pass


class ExpertAdviser(Adviser, ExpertAgent):
    pass


class ShowyAdviser(Adviser, ShowyAgent):
    pass


def trained_adviser(name: str = "trained", seed: int | None = None) -> Adviser:
    return (ShowyAdviser if level_and_style(name)[1] == "showy" else TrainedAdviser)(name, seed)

"""Advice: the legal moves in order, each with a win chance and a reason. docs/advice.md gives the method."""

import math
from dataclasses import dataclass
from typing import Any

from sparring.agents.advice.reasons import reason_for
from sparring.agents.arena.tally import Z_95
from sparring.agents.compiled import CompiledAgent
from sparring.agents.neural.network import CompiledWeights, Verdict, favourite
from sparring.agents.neural.pretrained import shipped_weights
from sparring.agents.search import racing
from sparring.agents.search.one_ply import DRAW_COST, Lookahead, appraise
from sparring.agents.search.racing import (
    MAX_CANDIDATES,
    Deliberation,
    leader,
    list_candidates,
    look_ahead,
    race,
    work_of,
)
from sparring.envs.battle.battle import Battle, move_for, raw_state
from sparring.envs.battle.moves import Move
from sparring.envs.core.chance import seed_dice
from sparring.envs.core.errors import IllegalMove, SparringError
from sparring.envs.core.fight import Fight, copy_fight, side_of
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.compiler import kernel
from sparring.envs.jit.memory import RecordBuffer, at, call, local

SIMULATIONS = 2500
PLAYOUT_WORK = 300_000
"""Decisions played, times the fighters in them: about a tenth of a second."""
MOST_PLAYOUTS = 2000
GAP_ERROR = 0.4
"""Of how far a move trails the best: a poor move drops out of the race early, and so is less well known."""
CRITIC_PLAYOUTS = 20
"""The network's own verdict is trusted as much as so many playouts."""


@dataclass(frozen=True)
class Advice:
    move: Move
    win_chance: float
    """For the deciding side, if both sides go on as `trained` would. A draw counts as half."""
    uncertainty: float
    """The true chance is within so much of `win_chance`, about 7 times in 8."""
    reason: str


@kernel
def first_sides_prospect(context: int, address: int) -> float:
    fight, verdict = at(Fight, address), local(Verdict)
    viewer = 0 if fight.over else fight.decider
    appraise(at(Lookahead, context), fight, viewer, verdict)
    return -verdict.result if side_of(fight, viewer) else verdict.result


@kernel
def compare_all(context: int, address: int, noise: int) -> None:
    mind, fight = at(Deliberation, context), at(Fight, address)
    list_candidates(mind, fight, MAX_CANDIDATES)
    look_ahead(mind, fight, noise)
    race(mind, fight, noise)


@kernel
def play_out_best(context: int, address: int, noise: int) -> tuple[float, float]:
    """The mean result of the leading move, when the network plays on to the end, and its standard error."""
    mind, fight, verdict = at(Deliberation, context), at(Fight, address), local(Verdict)
    fork, total, playouts, work = at(Fight, mind.fork), CRITIC_PLAYOUTS * mind.prospect, CRITIC_PLAYOUTS, 0
    while work < PLAYOUT_WORK and playouts < MOST_PLAYOUTS:
        copy_fight(mind.fork, fight)
        seed_dice(fork, noise + playouts)
        call(mind.look.play, mind.fork, leader(mind).move, 0)
        # A fight of hundreds of rounds is judged where the work runs out.
        while not fork.over and work < 2 * PLAYOUT_WORK:
            call(mind.look.play, mind.fork, favourite(mind.look.network, fork), 0)
            work += work_of(fork)
        appraise(mind.look, fork, fight.decider, verdict)
        total, playouts = total + verdict.result, playouts + 1
    mean = total / playouts
    return mean, math.sqrt((1 - mean**2 + 4 / playouts) / playouts)


class Adviser(CompiledAgent):
    """An agent with a network that can judge a fight."""

    simulations = 0

    def weights(self, ruleset: Ruleset) -> CompiledWeights:
        return shipped_weights(ruleset)

    def win_chance(self, battle: Battle, side: int = 0) -> float:
        """A side's chance as the fight stands, from one call of the network. A draw counts as half."""
        if side not in (0, 1):
            raise SparringError(f"A side is 0 or 1, not {side!r}.")
        encounter, fight = raw_state(battle)
        look = RecordBuffer(Lookahead)
        _keep = self.weights(encounter.ruleset).install(look.fields["network"], encounter.ruleset)
        prospect = first_sides_prospect(look.address, fight.address)
        return (1 + (-prospect if side else prospect)) / 2

    def advise(self, battle: Battle) -> list[Advice]:
        """Every legal move, the best first."""
        if battle.decision is None:
            raise IllegalMove("The fight is over: there is no move to advise.")
        encounter, fight = raw_state(battle)
        mind, ruleset, noise = RecordBuffer(Deliberation), encounter.ruleset, self._noise.getrandbits(62)
        _keep = racing.install(mind.fields, self.weights(ruleset), ruleset, max(self.simulations, SIMULATIONS))
        compare_all(mind.address, fight.address, noise)
        result, result_error = play_out_best(mind.address, fight.address, noise)
        candidates: list[Any] = list(mind.fields["candidates"][: mind.fields["listed"]])
        best, advice = max(candidates, key=lambda each: each["gain"]), list[Advice]()
        for each in candidates:
            # Gains are measured from the policy's favourite, which has no trials and no error of its own.
            errors = [float(one["error"]) for one in (each, best) if one is not candidates[0] and each is not best]
            # A worth counts a draw as nearly a loss, and a win chance as half.
            behind = float(best["gain"] - each["gain"] + DRAW_COST * (best["draw"] - each["draw"]))
            chance, move = min(max(1 + result - behind, 0) / 2, 1), move_for(battle, int(each["move"]))
            error = math.hypot(result_error, *errors, GAP_ERROR * behind)
            advice.append(Advice(move, chance, Z_95 * error / 2, reason_for(battle, move)))
        return sorted(advice, key=lambda each: -each.win_chance)

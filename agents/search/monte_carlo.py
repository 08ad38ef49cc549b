"""`search`: flat Monte Carlo. It tries each move on forks of the fight, and lets a script play them out.

The dice's noise is far larger than the differences between moves. So every move meets the same dice,
the worse half of the moves is dropped after each stage (sequential halving), and the script's own move
stands unless another is clearly better.
"""

import math
from typing import Annotated

import numpy as np

from sparring.agents.compiled import CompiledAgent, script_or_random
from sparring.agents.search.rollout import MAX_SIMULATIONS, Evaluator, Rollout, make_rollout, parse_budget, roll_out
from sparring.envs.battle.agent import Player, pick_move, player_of
from sparring.envs.core.action_mask import NO_MOVE, next_move
from sparring.envs.core.chance import advance, scramble, seed_dice
from sparring.envs.core.errors import SparringError
from sparring.envs.core.fight import MAX_FIGHTERS, Fight, Observe, copy_fight, outcome_for, side_of
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.core.vocabulary import MAX_VERBS
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.interpreter import Ptr
from sparring.envs.jit.memory import new, pointer
from sparring.envs.jit.records import Float64, Int64, Record, Ref

DEFAULT_SIMULATIONS = 1200

HORIZON = 3
DECAY = 0.7
SIGNIFICANCE = 1.0
"""The standard errors by which a move must beat the script's."""
FEWEST_TRIALS = 2
"""Of each move in the first stage. A budget too small for that tries only some of the moves."""


class Rival(Record):
    """A move that might beat the script's, and the sums of its paired gains over it."""

    move: Int64
    gain: Float64
    squares: Float64


class LeadEvaluator(Evaluator):
    observe: Observe
    observation: Ptr[float]
    lead: Int64  # The index of that feature.


class Search(Record):
    simulations: Int64
    rollout: Ref[Rollout]
    rivals: Annotated[list[Rival], MAX_VERBS * MAX_FIGHTERS]


@kernel
def evaluate_lead(fight: Fight, evaluator: LeadEvaluator, viewer: int) -> float:
    """The outcome, or until there is one, the ruleset's own feature `lead`."""
    if fight.over:
        return outcome_for(fight, side_of(fight, viewer))
    evaluator.observation[evaluator.lead] = 0.0
    evaluator.observe(fight, evaluator.observation, viewer)
    return evaluator.observation[evaluator.lead]


@kernel
def pick(fight: Fight, search: Search, noise: int) -> int:
    fork = search.rollout.fork
    copy_fight(fork, fight)
    seed_dice(fork, noise)
    usual = pick_move(search.rollout.policy, fork, noise)

    left, budget, trials = _list_rivals(search, fight, usual, noise), search.simulations, 0
    while left > 0 and (left + 1) * FEWEST_TRIALS * _stages(left) > budget:
        left -= 1
    if left == 0:
        return usual
    for stages in range(_stages(left), 0, -1):
        for _ in range(budget // stages // (left + 1)):
            noise = scramble(advance(noise))
            _trial(search, fight, usual, left, noise)
            budget -= left + 1
            trials += 1
        _sort_rivals(search, left)
        left = (left + 1) // 2
    best = search.rivals[0]
    spread = math.sqrt(max(best.squares - best.gain**2 / trials, 0.0))
    return best.move if best.gain > SIGNIFICANCE * spread + 1e-9 else usual


@rule
def _list_rivals(search: Search, fight: Fight, usual: int, noise: int) -> int:
    """List every legal move but the script's, shuffled, and return how many there are."""
    rivals, found, move = search.rivals, 0, next_move(fight, NO_MOVE)
    while move != NO_MOVE:
        if move != usual:
            place = scramble(noise + found) % (found + 1)
            rivals[found].move, rivals[found].gain, rivals[found].squares = rivals[place].move, 0.0, 0.0
            rivals[place].move = move
            found += 1
        move = next_move(fight, move)
    return found


@rule
def _stages(rivals: int) -> int:
    """How many halvings leave one."""
    stages = 1
    while 1 << stages < rivals:
        stages += 1
    return stages


@rule
def _trial(search: Search, fight: Fight, usual: int, rivals: int, seed: int) -> None:
    """Play out the script's move and each rival, all with the same dice."""
    baseline = roll_out(search.rollout, fight, usual, seed)
    for index in range(rivals):
        rival = search.rivals[index]
        gain = roll_out(search.rollout, fight, rival.move, seed) - baseline
        rival.gain += gain
        rival.squares += gain * gain


@rule
def _sort_rivals(search: Search, count: int) -> None:
    for unsorted in range(1, count):
        for index in range(unsorted, 0, -1):
            ahead, behind = search.rivals[index - 1], search.rivals[index]
            if ahead.gain >= behind.gain:
                break
            ahead.move, behind.move = behind.move, ahead.move
            ahead.gain, behind.gain = behind.gain, ahead.gain
            ahead.squares, behind.squares = behind.squares, ahead.squares


class SearchAgent(CompiledAgent):
    """`search`, or `search:2000` for a budget of so many simulations a move."""

    def __init__(self, name: str = "search", seed: int | None = None) -> None:
        super().__init__(name, seed)
        _, has_budget, budget = name.partition(":")
        simulations = parse_budget(budget, least=1) if has_budget else DEFAULT_SIMULATIONS
        if simulations is None:
            raise SparringError(
                f"{name!r}: a search's budget is a whole number of simulations from 1 to {MAX_SIMULATIONS:,}, "
                "as in 'search:2000'."
            )
        self.simulations = simulations

    def compiled(self, ruleset: Ruleset) -> Player:
        observe = ruleset.observe_v0 or ruleset.observe
        evaluator = new(LeadEvaluator, observe=observe, lead=ruleset.fight_feature_names.index("lead"))
        evaluator.observation = pointer(np.zeros(ruleset.observation_size(MAX_FIGHTERS), np.float32))
        script = script_or_random(ruleset, "tactician")
        rollout = make_rollout(ruleset, evaluate_lead, evaluator, script, HORIZON, DECAY)
        return player_of(pick, new(Search, simulations=self.simulations, rollout=rollout))

"""Monte Carlo search: try each move on forks of the fight, and let a script play them out.

Dice swamp the differences between moves, so all here serves to see through them. Every move meets
the same dice, the worse half of the moves is dropped after each stage, and the script's own move
stands unless another is clearly better.
"""

import math
from typing import Annotated

import numpy as np

from sparring.agents.compiled import CompiledAgent, ScriptedAgent
from sparring.agents.search.common_random_numbers import Dealer, begin_round, play_dealt
from sparring.envs.battle.agent import Player
from sparring.envs.core.action_mask import any_in, legal_targets, open_verbs, pop_verb
from sparring.envs.core.chance import advance, scramble, seed_dice
from sparring.envs.core.errors import SparringError
from sparring.envs.core.fight import MAX_FIGHTERS, Fight, copy_fight, move_of, pop, side_of
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.core.vocabulary import MAX_VERBS
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.memory import RecordBuffer, address_of, at, call, zero_bytes
from sparring.envs.jit.records import NOBODY, Float64, Int64, Record

DEFAULT_SIMULATIONS = 1200
MAX_SIMULATIONS = 1_000_000

HORIZON = 3
"""The ends of rounds that a simulation sees. At each, it is scored by the ruleset's `lead`."""
FADE = 0.7
"""The share of a simulation's score that each end of a round leaves to what follows."""
DOUBT = 1.0
"""The standard errors by which a move must beat the script's."""
FEWEST_TRIALS = 2
"""Of each move in the first stage. A budget too small for that tries only some of the moves."""


class Rival(Record):
    """A move that might beat the script's, and the sums of its paired gains over it."""

    move: Int64
    gain: Float64
    squares: Float64


class Feature(Record):
    value: float


class Search(Record):
    """A search's settings and its scratch memory."""

    observe: Int64
    script: Int64
    simulations: Int64
    fork: Int64
    features: Int64
    lead: Int64  # The address of that feature.
    viewer: Int64
    dealer: Dealer
    rivals: Annotated[list[Rival], MAX_VERBS * MAX_FIGHTERS]


@kernel
def pick(address: int, context: int, noise: int) -> int:
    fight, search = at(Fight, address), at(Search, context)
    search.viewer = fight.decider
    copy_fight(search.fork, fight)
    seed_dice(at(Fight, search.fork), noise)
    usual = call(search.script, search.fork, 0, noise)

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
    return best.move if best.gain > DOUBT * spread + 1e-9 else usual


@rule
def _list_rivals(search: Search, fight: Fight, usual: int, noise: int) -> int:
    """List every legal move but the script's, shuffled, and return how many there are."""
    rivals, found = search.rivals, 0
    verbs = open_verbs(fight)
    while any_in(verbs):
        verb, verbs = pop_verb(verbs)
        targets = legal_targets(fight, verb)
        while targets:
            target, targets = pop(targets)
            if move_of(verb, target) != usual:
                place = scramble(noise + found) % (found + 1)
                rivals[found].move, rivals[found].gain, rivals[found].squares = rivals[place].move, 0.0, 0.0
                rivals[place].move = move_of(verb, target)
                found += 1
    return found


@rule
def _stages(rivals: int) -> int:
    """How many halvings leave one."""
    stages = 1
    while 1 << stages < rivals:
        stages += 1
    return stages


@rule
def _trial(search: Search, fight: Fight, usual: int, rivals: int, dice: int) -> None:
    """Play out the script's move and each rival, all with the same dice."""
    par = _play_out(search, fight, usual, dice)
    for index in range(rivals):
        rival = search.rivals[index]
        gain = _play_out(search, fight, rival.move, dice) - par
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


@rule
def _play_out(search: Search, fight: Fight, move: int, dice: int) -> float:
    """How well one simulation goes for the decider, from -1 to 1."""
    copy_fight(search.fork, fight)
    fork = at(Fight, search.fork)
    score, weight, lead = 0.0, 1.0, 0.0
    for _ in range(HORIZON):
        move = _play_round(search, fork, move, dice)
        if fork.over:
            break
        lead = _lead(search, fork)
        score += weight * (1 - FADE) * lead
        weight *= FADE
    if not fork.over:
        return score + weight * lead
    if fork.winner == NOBODY:
        return score
    return score + (weight if fork.winner == side_of(fight, fight.decider) else -weight)


@rule
def _play_round(search: Search, fork: Fight, move: int, dice: int) -> int:
    """Play a move, then the script's until the round ends. Returns the script's next move."""
    this_round = fork.round
    begin_round(search.dealer, fork)
    while fork.round == this_round:
        noise = play_dealt(search.dealer, fork, move, dice)
        if fork.over:
            break
        move = call(search.script, address_of(fork), 0, noise)
    return move


@rule
def _lead(search: Search, fork: Fight) -> float:
    zero_bytes(search.lead, 4)
    call(search.observe, address_of(fork), search.features, search.viewer)
    return at(Feature, search.lead).value


class SearchAgent(CompiledAgent):
    """`search`, or `search:2000` for a budget of so many simulations a move."""

    def __init__(self, name: str = "search", seed: int | None = None) -> None:
        super().__init__(name, seed)
        _, has_budget, budget = name.partition(":")
        if has_budget and not (budget.isdecimal() and len(budget) < 10 and 1 <= int(budget) <= MAX_SIMULATIONS):
            raise SparringError(
                f"{name!r}: a search's budget is a whole number of simulations from 1 to {MAX_SIMULATIONS:,}, "
                "as in 'search:2000'."
            )
        self.simulations = int(budget) if has_budget else DEFAULT_SIMULATIONS

    def compiled(self, ruleset: Ruleset) -> Player:
        search, fork = RecordBuffer(Search), RecordBuffer(ruleset.record)
        features = np.zeros(ruleset.observation_size(MAX_FIGHTERS), np.float32)
        fields = search.fields
        fields["dealer"]["play"], fields["observe"] = ruleset.play.address, ruleset.observe.address
        fields["script"] = ScriptedAgent("tactician").compiled(ruleset).pick
        fields["simulations"], fields["fork"] = self.simulations, fork.address
        fields["features"] = features.ctypes.data
        fields["lead"] = features[ruleset.fight_feature_names.index("lead") :].ctypes.data
        return Player(pick.address, search.address, keep=(search, fork, features))

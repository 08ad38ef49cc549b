"""Plays a fight to its end many times, with the network on both sides. A score is 1 for a win and a half for a draw."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sparring.agents.neural.network import Network, ValueOutput, pick_by_network
from sparring.agents.search.evaluator import evaluate_by_network, make_evaluator
from sparring.agents.search.rollout import Rollout, make_rollout, roll_out
from sparring.agents.search.utility import predict
from sparring.envs.battle.agent import pick_move, player_of
from sparring.envs.core.chance import scramble
from sparring.envs.core.fight import Fight
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.arrays import Doubles, Integers
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.memory import local

PLAYOUTS = 2000
"""The most that `win_chance` plays, unless it is told otherwise."""
WORK_A_PLAYOUT = 1500
"""That budget is also spent by the playouts' work, so a long or crowded fight gets fewer."""
PLAYOUT_ROUNDS = 200
"""A playout that lasts longer is scored by the critic."""
CRITIC_PLAYOUTS = 20
"""The critic's chance is trusted as much as so many playouts."""


class Playouts(NamedTuple):
    """For each of some moves: how many were played, and the decider's total score."""

    counts: Doubles
    totals: Doubles


@rule
def _judged(network: Network, fight: Fight, viewer: int) -> float:
    output = local(ValueOutput)
    predict(network, fight, viewer, output)
    return (1 + output.result) / 2


@kernel
def critics_chance(network: Network, fight: Fight, viewer: int) -> float:
    return _judged(network, fight, viewer)


def make_playout(network: Network, ruleset: Ruleset) -> Rollout:
    policy, evaluator = player_of(pick_by_network, network), make_evaluator(network, ruleset)
    return make_rollout(ruleset, evaluate_by_network, evaluator, policy, PLAYOUT_ROUNDS, decay=1.0)


@rule
def _score(playout: Rollout, fight: Fight, move: int, seed: int) -> float:
    roll_out(playout, fight, move, scramble(seed))
    return (1 + playout.result) / 2


@kernel
def _play_in_turn(
    playout: Rollout, fight: Fight, moves: Integers, most: int, work: int, seed: int, counts: Doubles, totals: Doubles
) -> None:
    for number in range(most):
        if playout.work >= work:
            break
        index = number % len(moves)
        counts[index] += 1
        totals[index] += _score(playout, fight, moves[index], seed + number)


def play_out(
    network: Network, ruleset: Ruleset, fight: Fight, moves: Sequence[int], most: int, work: int, seed: int
) -> Playouts:
    """Play on from each move in turn, always with new dice, up to `most` times in all or until the `work` is done."""
    played = Playouts(np.zeros(len(moves)), np.zeros(len(moves)))
    _play_in_turn(make_playout(network, ruleset), fight, np.array(moves, np.int64), most, work, seed, *played)
    return played


@kernel
def deciders_chance(playout: Rollout, network: Network, fight: Fight, most: int) -> float:
    """From the critic and up to so many playouts. Their seed is fixed, so a position always gets the same chance."""
    move, played, total = pick_move(playout.policy, fight, 0), 0, 0.0
    playout.work = 0
    while played < most and playout.work < most * WORK_A_PLAYOUT:
        total, played = total + _score(playout, fight, move, played), played + 1
    return (total + CRITIC_PLAYOUTS * _judged(network, fight, fight.decider)) / (played + CRITIC_PLAYOUTS)

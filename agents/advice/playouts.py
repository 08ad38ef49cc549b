"""Plays a fight to its end many times, with the network on both sides. A score is 1 for a win and a half for a draw."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sparring.agents.neural.network import Network, ValueOutput, greedy_action, pick_by_network
from sparring.agents.search.evaluator import evaluate_by_network, make_evaluator
from sparring.agents.search.rollout import Rollout, make_rollout, roll_out
from sparring.agents.search.utility import predict
from sparring.envs.battle.agent import player_of
from sparring.envs.core.chance import scramble
from sparring.envs.core.fight import Fight
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.arrays import Doubles, Integers
from sparring.envs.jit.compiler import kernel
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


@kernel
def critics_chance(network: Network, fight: Fight, viewer: int) -> float:
    output = local(ValueOutput)
    predict(network, fight, viewer, output)
    return (1 + output.result) / 2


@kernel
def _likeliest_move(network: Network, fight: Fight) -> int:
    return greedy_action(network, fight)


@kernel
def _play_in_turn(
    rollout: Rollout, fight: Fight, moves: Integers, most: int, work: int, seed: int, counts: Doubles, totals: Doubles
) -> None:
    for number in range(most):
        if rollout.work >= work:
            break
        index = number % len(moves)
        roll_out(rollout, fight, moves[index], scramble(seed + number))
        counts[index] += 1
        totals[index] += (1 + rollout.result) / 2


def play_out(
    network: Network, ruleset: Ruleset, fight: Fight, moves: Sequence[int], most: int, work: int, seed: int
) -> Playouts:
    """Play on from each move in turn, always with new dice, up to `most` times in all or until the `work` is done."""
    policy, evaluator = player_of(pick_by_network, network), make_evaluator(network, ruleset)
    rollout = make_rollout(ruleset, evaluate_by_network, evaluator, policy, PLAYOUT_ROUNDS, decay=1.0)
    played = Playouts(np.zeros(len(moves)), np.zeros(len(moves)))
    _play_in_turn(rollout, fight, np.array(moves, np.int64), most, work, seed, *played)
    return played


def deciders_chance(network: Network, ruleset: Ruleset, fight: Fight, most: int) -> float:
    """From the critic and up to so many playouts. Their seed is fixed, so a position always gets the same chance."""
    prior = critics_chance(network, fight, fight.decider)
    if not most:
        return prior
    [count], [total] = play_out(
        network, ruleset, fight, [_likeliest_move(network, fight)], most, most * WORK_A_PLAYOUT, 0
    )
    return float((total + CRITIC_PLAYOUTS * prior) / (count + CRITIC_PLAYOUTS))

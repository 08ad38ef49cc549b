"""Ways to pick one of the legal moves that a network has scored. Each gives the move's place among them."""

import math

from sparring.agents.neural.network import Network
from sparring.envs.core.action_mask import legal_targets
from sparring.envs.core.chance import advance, scramble
from sparring.envs.core.fight import MOVE_STRIDE, Fight
from sparring.envs.jit.bits import count
from sparring.envs.jit.compiler import rule


@rule
def softmax(network: Network) -> None:
    """Turn the legal moves' logits into probabilities."""
    moves, highest, total = network.moves, network.moves[0].logit, 0.0
    for index in range(network.move_count):
        highest = max(highest, moves[index].logit)
    for index in range(network.move_count):
        moves[index].logit = math.exp(moves[index].logit - highest)
        total += moves[index].logit
    for index in range(network.move_count):
        moves[index].logit /= total


@rule
def draw_by_policy(network: Network, uniform: float) -> int:
    index = 0
    while uniform >= network.moves[index].logit and index + 1 < network.move_count:
        uniform, index = uniform - network.moves[index].logit, index + 1
    return index


@rule
def draw_at_random(network: Network, fight: Fight, noise: int) -> int:
    """Every legal verb is as likely as any other, however many targets it has."""
    while True:
        noise = scramble(advance(noise))
        throw, index = divmod(noise, network.move_count)
        if throw % count(legal_targets(fight, network.moves[index].move // MOVE_STRIDE)) == 0:
            return index


@rule
def place_of(network: Network, move: int) -> int:
    index = 0
    while network.moves[index].move != move:
        index += 1
    return index

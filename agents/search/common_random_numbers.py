"""Common random numbers: simulations that are to be compared meet the same dice.

The dice are seeded by round and fighter, so forks that have drifted apart still share them.
"""

from typing import Annotated

from sparring.envs.core.chance import scramble, seed_dice
from sparring.envs.core.fight import MAX_FIGHTERS, MAX_ROUNDS, Fight, Play
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import Int64, Record


class CommonRandomNumbers(Record):
    play: Play
    rolls: Annotated[list[Int64], MAX_FIGHTERS]  # For each fighter, this round's moves that drew on the dice.


@rule
def begin_round(dice: CommonRandomNumbers, fork: Fight) -> None:
    for index in range(fork.count):
        dice.rolls[index] = 0


@rule
def play_seeded(dice: CommonRandomNumbers, fork: Fight, move: int, seed: int) -> int:
    """Play a move with the decider's next dice. Returns noise for whoever picks the move after."""
    decider = fork.decider
    seed += (dice.rolls[decider] * MAX_FIGHTERS + decider) * (MAX_ROUNDS + 1) + fork.round
    seed_dice(fork, seed)
    unrolled = fork.random_state
    dice.play(fork, move)
    dice.rolls[decider] += fork.random_state != unrolled
    return scramble(seed)

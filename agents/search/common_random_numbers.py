"""Dice for simulations that are to be compared.

They are dealt by round and fighter, so forks that have drifted apart still share their luck.
"""

from typing import Annotated

from sparring.envs.core.chance import scramble, seed_dice
from sparring.envs.core.fight import MAX_FIGHTERS, MAX_ROUNDS, Fight
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import address_of, call
from sparring.envs.jit.records import Int64, Record


class Dealer(Record):
    play: Int64
    throws: Annotated[list[Int64], MAX_FIGHTERS]  # For each fighter, this round's moves that drew on the dice.


@rule
def begin_round(dealer: Dealer, fork: Fight) -> None:
    for index in range(fork.count):
        dealer.throws[index] = 0


@rule
def play_dealt(dealer: Dealer, fork: Fight, move: int, dice: int) -> int:
    """Play a move with the decider's next dice. Returns noise for whoever picks the move after."""
    decider = fork.decider
    seed = dice + (dealer.throws[decider] * MAX_FIGHTERS + decider) * (MAX_ROUNDS + 1) + fork.round
    seed_dice(fork, seed)
    unrolled = fork.random_state
    call(dealer.play, address_of(fork), move, 0)
    dealer.throws[decider] += fork.random_state != unrolled
    return scramble(seed)

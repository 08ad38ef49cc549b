"""Which Momentum fights are the same to the solver. Nothing in them is unbounded, so nothing is clamped."""

from sparring.envs.core.fight import has
from sparring.envs.core.ruleset import Abstraction
from sparring.envs.jit.compiler import kernel
from sparring.envs.momentum.state import MomentumFight


@kernel
def simplify(fight: MomentumFight, clamp: int) -> bool:
    for index in range(fight.count):
        fighter = fight.fighters[index]
        fighter.initiative, fighter.tiebreak = fight.count - fighter.place, 0  # M4: only the order counts.
        fighter.flourished &= index == fight.turn.fighter  # M9: nobody has a second turn in the round.
        fighter.acted &= has(fight.standing, index)
    if not fight.awaited:  # M37: an arrival is all that tells rounds apart.
        fight.round = 0
    return False


ABSTRACTION = Abstraction(
    simplify,
    dropped="the Initiative rolls but for their order, and who Flourished on an earlier turn",
    clamped=lambda clamp: "nothing",
    shrink="less Body and Momentum, a map of three or four squares, "
    "and rules.ban for all that is beside the point (move, flourish, fist, shove, and most other tags)",
)

"""M5, for front ends: where each listed Move ends, and where a free move may go."""

from sparring.envs.core.action_mask import ask, is_legal_among
from sparring.envs.core.fight import MOVE_STRIDE, NO_PLACE, PLACE_STRIDE, DecisionKind, copy_fight, place_of
from sparring.envs.core.ruleset import Travel
from sparring.envs.jit.compiler import kernel, lightly_optimized, quiet_kernel
from sparring.envs.jit.interpreter import Ptr
from sparring.envs.jit.memory import local
from sparring.envs.jit.records import Int64
from sparring.envs.momentum.engine import aim_of
from sparring.envs.momentum.masks.mask import limit_any_move
from sparring.envs.momentum.rules.grid import holds, remove, square_at, where
from sparring.envs.momentum.rules.movement import move
from sparring.envs.momentum.rules.paths import find_reachable
from sparring.envs.momentum.state import Area, MomentumFight
from sparring.envs.momentum.verbs import MOVES, WAY_OF


@lightly_optimized
@quiet_kernel
def destination(fight: MomentumFight, chosen: int) -> int:
    if not is_legal_among(fight, MOVES, chosen):
        return NO_PLACE
    trial = local(MomentumFight)
    copy_fight(trial, fight)
    verb, target = divmod(chosen, MOVE_STRIDE)
    move(trial, trial.decider, WAY_OF[verb], aim_of(trial, verb, target))
    return place_of(trial.fighters[trial.decider].at)


@lightly_optimized
@kernel
def admit(fight: MomentumFight) -> None:
    ask(fight, fight.decider, DecisionKind.TURN, MOVES)
    limit_any_move(fight, fight.decider)


@lightly_optimized
@quiet_kernel
def reachable_squares(fight: MomentumFight, places: Ptr[Int64]) -> int:
    squares, found = local(Area), 0
    find_reachable(fight, fight.decider, fight.options.move_squares, squares)
    remove(squares, where(fight, fight.decider))
    for y in range(fight.height):
        for x in range(fight.width):
            if holds(squares, square_at(x, y)):
                places[found], found = y * PLACE_STRIDE + x, found + 1
    return found


TRAVEL = Travel(
    verbs=MOVES,
    destination=destination,
    admit=admit,
    places=reachable_squares,
    extent="a free square within one Move, going around walls, shut doors and fighters",
)

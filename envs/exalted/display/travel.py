"""X40, for front ends: where each listed Move ends, and where a free move may go."""

from sparring.envs.core.action_mask import ask, is_legal_among
from sparring.envs.core.fight import MOVE_STRIDE, NO_PLACE, PLACE_STRIDE, DecisionKind, copy_fight, enemies_of, place_of
from sparring.envs.core.ruleset import Travel
from sparring.envs.exalted.masks.turn_mask import limit_by_circumstance
from sparring.envs.exalted.rules.apply_move import play_move
from sparring.envs.exalted.rules.field import close_enemies
from sparring.envs.exalted.state import ExaltedFight, fighter
from sparring.envs.exalted.verbs import MOVES
from sparring.envs.jit.compiler import kernel, lightly_optimized, quiet_kernel
from sparring.envs.jit.interpreter import Ptr
from sparring.envs.jit.memory import local
from sparring.envs.jit.records import Int64


@lightly_optimized
@quiet_kernel
def destination(fight: ExaltedFight, move: int) -> int:
    if not is_legal_among(fight, MOVES, move):
        return NO_PLACE
    trial = local(ExaltedFight)
    copy_fight(trial, fight)
    me = fighter(trial, trial.decider)
    play_move(trial, me, move // MOVE_STRIDE, move % MOVE_STRIDE)
    return place_of(me.at)


@lightly_optimized
@kernel
def admit(fight: ExaltedFight) -> None:
    me = fighter(fight, fight.decider)
    ask(fight, me.index, DecisionKind.TURN, MOVES)
    limit_by_circumstance(fight, me, enemies_of(fight, me.index), close_enemies(fight, me))


@lightly_optimized
@quiet_kernel
def neighbouring_zones(fight: ExaltedFight, places: Ptr[Int64]) -> int:
    here, found = fighter(fight, fight.decider).at, 0
    for y in range(max(here.y - 1, 0), min(here.y + 2, fight.height)):
        for x in range(max(here.x - 1, 0), min(here.x + 2, fight.width)):
            if x != here.x or y != here.y:
                places[found], found = y * PLACE_STRIDE + x, found + 1
    return found


TRAVEL = Travel(
    verbs=MOVES, destination=destination, admit=admit, places=neighbouring_zones, extent="a neighbouring zone"
)

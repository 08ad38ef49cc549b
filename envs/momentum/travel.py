"""M5, for front ends: where each listed Move ends, and where a free move may go."""

from sparring.envs.core.compiler import kernel, quiet_kernel
from sparring.envs.core.fight import MOVE_STRIDE, NO_PLACE, Asking, copy_fight, place_of
from sparring.envs.core.legality import ask, is_legal_among
from sparring.envs.core.memory import address_of, at, local
from sparring.envs.core.records import Block
from sparring.envs.core.ruleset import Travel
from sparring.envs.momentum.engine import course_of
from sparring.envs.momentum.grid import remove, where
from sparring.envs.momentum.mask import limit_any_move
from sparring.envs.momentum.movement import move
from sparring.envs.momentum.paths import SPEED, find_reachable
from sparring.envs.momentum.state import Area, Melee
from sparring.envs.momentum.terrain import Square, Terrain
from sparring.envs.momentum.verbs import MOVES


@quiet_kernel
def destination(address: int, chosen: int, _: int) -> int:
    if not is_legal_among(at(Melee, address), MOVES, chosen):
        return NO_PLACE
    trial = local(Melee)
    copy_fight(address_of(trial), at(Melee, address))
    way, aim = course_of(trial, chosen // MOVE_STRIDE, chosen % MOVE_STRIDE)
    move(trial, trial.decider, way, aim)
    return place_of(trial.fighters[trial.decider].at)


@kernel
def admit(address: int, _: int, __: int) -> int:
    fight = at(Melee, address)
    ask(fight, fight.decider, Asking.TURN, MOVES)
    limit_any_move(fight, fight.decider)
    return 0


@quiet_kernel
def write_reachable(address: int, area: int) -> None:
    fight, squares = at(Melee, address), at(Area, area)
    find_reachable(fight, fight.decider, squares)
    remove(squares, where(fight, fight.decider))


def reachable_squares(fight: Block) -> list[Square]:
    area = Block(Area)
    write_reachable(fight.address, area.address)
    return list(Terrain(int(fight.fields["width"]), int(fight.fields["height"]), area.fields["rows"].tolist()))


TRAVEL = Travel(
    verbs=MOVES,
    destination=destination,
    admit=admit,
    places=reachable_squares,
    extent=f"a free square within {SPEED} steps, going around walls, shut doors and fighters",
)

"""The field: zones, range bands, and the choice of a step."""

from sparring.envs.core.chance import pick
from sparring.envs.core.fight import enemies_of, only, pop
from sparring.envs.exalted.state import Band, ExaltedFight, Fighter, fighter
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import FighterSet, Point

NOWHERE = -1
BAND_WEIGHT = 1 << 20


@rule
def band(here: Point, there: Point) -> int:
    return min(max(abs(here.x - there.x), abs(here.y - there.y)), Band.EXTREME)


@rule
def together(here: Point, there: Point) -> bool:
    return here.x == there.x and here.y == there.y


@rule
def gap(x: int, y: int, there: Point) -> int:
    """A distance that orders by band, then by straight line."""
    across, down = abs(x - there.x), abs(y - there.y)
    return min(max(across, down), Band.EXTREME) * BAND_WEIGHT + across * across + down * down


@rule
def within(fight: ExaltedFight, me: Fighter, fighters: FighterSet, farthest: int) -> FighterSet:
    found = 0
    while fighters:
        index, fighters = pop(fighters)
        if band(me.at, fighter(fight, index).at) <= farthest:
            found |= only(index)
    return found


@rule
def close_enemies(fight: ExaltedFight, me: Fighter) -> FighterSet:
    return within(fight, me, enemies_of(fight, me.index), Band.CLOSE)


@rule
def zone_at(fight: ExaltedFight, x: int, y: int) -> int:
    """The number of the zone's entry, or NOWHERE for open ground."""
    for number in range(fight.zone_count):
        place = fight.zones[number].at
        if place.x == x and place.y == y:
            return number
    return NOWHERE


@rule
def is_difficult(fight: ExaltedFight, x: int, y: int) -> bool:
    number = zone_at(fight, x, y)
    return number != NOWHERE and fight.zones[number].difficult


@rule
def can_step(fight: ExaltedFight, here: Point, reference: Point, away: bool) -> bool:
    """Whether any step helps, without trying all eight."""
    if not away:
        return not together(here, reference)
    return _can_widen(here.x, reference.x, fight.width) or _can_widen(here.y, reference.y, fight.height)


@rule
def _can_widen(here: int, reference: int, size: int) -> bool:
    return reference <= here < size - 1 or 0 < here <= reference


@rule
def best_step(
    fight: ExaltedFight, here: Point, reference: Point, away: bool, fighters: FighterSet = 0
) -> tuple[int, int]:
    """The neighbour nearest to a place, or farthest from it and from some fighters. `here` if no step helps."""
    sign = 1 if away else -1
    best, ties = sign * _least_gap(fight, here.x, here.y, reference, fighters), 0
    for neighbour in range(9):
        x, y = here.x + neighbour % 3 - 1, here.y + neighbour // 3 - 1
        if 0 <= x < fight.width and 0 <= y < fight.height:
            score = sign * _least_gap(fight, x, y, reference, fighters)
            if score > best:
                best, ties = score, only(neighbour)
            elif score == best and ties:
                ties |= only(neighbour)
    if not ties:
        return here.x, here.y
    chosen = pick(fight, ties)
    return here.x + chosen % 3 - 1, here.y + chosen // 3 - 1


@rule
def _least_gap(fight: ExaltedFight, x: int, y: int, reference: Point, fighters: FighterSet) -> int:
    least = gap(x, y, reference)
    while fighters:
        index, fighters = pop(fighters)
        least = min(least, gap(x, y, fighter(fight, index).at))
    return least

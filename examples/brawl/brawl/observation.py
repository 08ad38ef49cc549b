"""What a policy sees. Each number should lie about -1..1."""

from typing import Annotated

from brawl.state import Brawl
from sparring.authoring import MAX_FIGHTERS, Record, has, kernel, pop, side_of, slot_of


class BrawlerFeatures(Record):
    present: float
    viewer: float
    ally: float
    enemy: float
    power: float
    health: float
    breath: float
    exposed: float
    acted: float


class Observation(Record):
    lead: float
    damage: float
    fighters: Annotated[list[BrawlerFeatures], MAX_FIGHTERS]


@kernel
def observe(fight: Brawl, out: Observation, viewer: int) -> None:
    lead, total, rest = 0, 0, fight.standing
    while rest:
        index, rest = pop(rest)
        brawler, row = fight.fighters[index], out.fighters[slot_of(fight, viewer, index)]
        ours = side_of(fight, index) == side_of(fight, viewer)
        row.present, row.viewer, row.ally, row.enemy = 1, index == viewer, ours and index != viewer, not ours
        row.power, row.health, row.breath = brawler.power / 4, brawler.health / 10, brawler.breath / 2
        row.exposed, row.acted = brawler.exposed, has(fight.acted, index)
        lead, total = lead + (brawler.health if ours else -brawler.health), total + brawler.health
    out.lead, out.damage = lead / max(total, 1), fight.damage / 4

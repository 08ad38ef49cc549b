"""M38: wards, which raise Armor Rating or Soak for some rounds."""

from sparring.envs.core.events import note
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import assign, clear
from sparring.envs.jit.records import NOBODY
from sparring.envs.momentum.messages import Event
from sparring.envs.momentum.state import Fighter, MomentumFight, Ward


@rule
def protects(ward: Ward) -> bool:
    return ward.armor_rating + ward.soak > 0


@rule
def lay_ward(fight: MomentumFight, index: int, ward: Ward) -> None:
    """It replaces any other."""
    fighter = fight.fighters[index]
    assign(fighter.ward, ward)
    apply_ward(fighter)
    note(fight, Event.WARDED, index, NOBODY, fight.round + ward.rounds, ward.armor_rating, ward.soak)


@rule
def age_ward(fight: MomentumFight, index: int) -> None:
    """As a round starts."""
    fighter = fight.fighters[index]
    if fighter.ward.rounds:
        fighter.ward.rounds -= 1
    elif protects(fighter.ward):
        clear(fighter.ward)
        apply_ward(fighter)
        note(fight, Event.WARD_ENDS, index)


@rule
def apply_ward(fighter: Fighter) -> None:
    fighter.armor_rating = fighter.own_armor_rating + fighter.ward.armor_rating
    fighter.soak = fighter.own_soak + fighter.ward.soak

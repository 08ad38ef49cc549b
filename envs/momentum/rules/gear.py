"""What a fighter holds and wears, and what it allows."""

from sparring.envs.jit.compiler import rule
from sparring.envs.momentum.rules.grid import distance, square_of
from sparring.envs.momentum.state import NOWHERE, Fighter, Implement, MomentumFight, Property, Weapon

BLADED = Property.EDGED | Property.PIERCING

FIXED_WEAPON_NAMES = ("shield", "fist")
"""Narration numbers these, and then a fighter's own weapons."""


@rule
def in_hand(fight: MomentumFight, index: int) -> Weapon:
    fighter = fight.fighters[index]
    return fighter.weapons[fighter.wielding - 1] if fighter.wielding else fight.fist


@rule
def weapon_used(fight: MomentumFight, index: int, using: int) -> Weapon:
    """M7: fists and shields count as things held."""
    if using == Implement.WEAPON:
        return in_hand(fight, index)
    return fight.fist if using == Implement.FIST else fight.shield


@rule
def weapon_label(fighter: Fighter, using: int = Implement.WEAPON) -> int:
    """The number by which narration names a weapon."""
    if using == Implement.WEAPON:
        return 1 + fighter.wielding
    return 1 if using == Implement.FIST else 0


@rule
def is_dropped(weapon: Weapon) -> bool:
    return weapon.dropped_at.x != NOWHERE


@rule
def nearest_dropped(fighter: Fighter) -> int:
    """The square of the nearest weapon that the fighter has dropped, or NOWHERE."""
    here, nearest = square_of(fighter.at), NOWHERE
    for number in range(fighter.weapon_count):
        if is_dropped(fighter.weapons[number]):
            square = square_of(fighter.weapons[number].dropped_at)
            if nearest == NOWHERE or distance(here, square) < distance(here, nearest):
                nearest = square
    return nearest


@rule
def has_sound_shield(fighter: Fighter) -> bool:
    """M31, M35: Block needs a shield that is not damaged."""
    return fighter.shield and not fighter.shield_damaged


@rule
def has_sound_armor(fighter: Fighter) -> bool:
    """M34, M35: Mitigate needs worn armor that is not damaged."""
    return fighter.armored and not fighter.armor_damaged


@rule
def parries(weapon: Weapon) -> bool:
    """M33, M35: Parry needs a one-handed weapon that is not damaged."""
    return weapon.properties & Property.ONE_HANDED != 0 and not weapon.damaged

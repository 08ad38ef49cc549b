"""Ways to make a Momentum foe tougher or weaker."""

import math
from collections.abc import Iterator
from typing import Any

from sparring.agents.balance.game import Dial, Fields
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.momentum.encounter.packing import DEFAULT_ABILITY, DEFAULT_WEAPON_ABILITY, FRAIL_TIERS, TIER_MOMENTUM
from sparring.envs.momentum.encounter.spec import EncounterSpec, FighterSpec
from sparring.envs.momentum.encounter.terrain import read_map

TIERS = ("glass_cannon", "minion", "thug", "rival", "nemesis")
MIDDLE_TIER = TIERS.index("thug")
"""The rank of bruisers, tanks and players too."""
DIE_SIZES = range(4, 13, 2)
BODY_STEP = 2


def _tier(foe: FighterSpec, steps: int) -> tuple[Fields, str] | None:
    rank = (TIERS.index(foe.tier) if foe.tier in TIERS else MIDDLE_TIER) + steps
    if not 0 <= rank < len(TIERS) or (TIERS[rank] in FRAIL_TIERS and foe.damage):
        return None
    body = f", with {foe.body} Body" if foe.tier in FRAIL_TIERS and TIERS[rank] not in FRAIL_TIERS else ""
    # Momentum that the file states would override the tier's, so it moves as far.
    shift = TIER_MOMENTUM[TIERS[rank]] - TIER_MOMENTUM[foe.tier]
    stated = {name: max(value + shift, 1) for name in ("refill", "momentum") if (value := getattr(foe, name))}
    return {"tier": TIERS[rank], **stated}, f"{foe.tier} to {TIERS[rank]}{body}".replace("_", " ")


def _pools(foe: FighterSpec, steps: int) -> tuple[Fields, str] | None:
    """A step changes one size of die: Training and Talent take turns. A caster's spells change with their weapon."""
    abilities = foe.abilities.model_dump(mode="json", exclude_unset=True) if foe.abilities else {}
    words = []
    for skill, usual in (("weapon", DEFAULT_WEAPON_ABILITY), ("casting", DEFAULT_ABILITY))[: 1 + bool(foe.spells)]:
        old = getattr(foe.abilities, skill, None) or usual
        dice, change = {"training": old.training, "talent": old.talent}, 2 if steps > 0 else -2
        for step in range(abs(steps)):
            free = [name for name in dice if dice[name] + change in DIE_SIZES]
            if not free:
                return None
            dice[free[step % len(free)]] += change
        abilities[skill] = old.model_dump(exclude_unset=True) | dice
        words.append(f"{skill} {_spelled(old.talent, old.training)} to {_spelled(**dice)}")
    return {"abilities": abilities}, ", ".join(words)


def _spelled(talent: int, training: int) -> str:
    return f"d{talent}+2d{training}" if training else f"d{talent}"


def _strength(foe: FighterSpec, steps: int) -> tuple[Fields, str] | None:
    strength = foe.strength + steps
    return ({"strength": strength}, f"Strength {foe.strength} to {strength}") if -3 <= strength <= 10 else None


def _body(foe: FighterSpec, steps: int) -> tuple[Fields, str] | None:
    body = foe.body + BODY_STEP * steps
    if foe.tier in FRAIL_TIERS or not max(foe.damage or 0, foe.body // 3) < body <= 3 * foe.body:
        return None
    return {"body": body}, f"Body {foe.body} to {body}"


DIALS = (Dial("tier", _tier), Dial("pools", _pools), Dial("strength", _strength), Dial("body", _body))


def places_near(encounter: Encounter, at: Any) -> Iterator[Any]:
    """The free squares on the same side of every wall and door, the nearest first."""
    spec, here = encounter.spec, (at[0], at[1])
    assert isinstance(spec, EncounterSpec)
    things = [thing.at for thing in spec.objects]
    taken = {*things, *(fighter.at for side in spec.sides for fighter in side.fighters)}
    room = read_map(spec.map, spec.rules.map_size).without([square for square in things if square != here]).region(here)
    return iter(sorted((square for square in room if square not in taken), key=lambda square: math.dist(square, here)))

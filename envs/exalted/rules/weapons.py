"""Weapons: what is in hand (X3, X21, X35), what it reaches (X15, X46), and what its use costs (X9)."""

import numpy as np

from sparring.envs.core.events import note
from sparring.envs.core.fight import only, pop
from sparring.envs.exalted.effects import Effect, Penalty
from sparring.envs.exalted.messages import Event, Why
from sparring.envs.exalted.rules.conditions import attack_bonus
from sparring.envs.exalted.rules.field import band, together
from sparring.envs.exalted.rules.initiative import BASE_INITIATIVE, can_pay, due_to_recover
from sparring.envs.exalted.state import (
    NO_PARRY,
    UNDECIDED,
    Band,
    Cover,
    ExaltedFight,
    Fighter,
    Kind,
    Option,
    Place,
    Stage,
    Tag,
    Weapon,
    fighter,
    weapon,
)
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import FighterSet

HANDS = 2
ARCHERY_ACCURACY = np.array([-2, 4, 2, 0, -2])
THROWN_ACCURACY = np.array([4, 3, 2, -1, -3])
FLAME_CLOSE_ACCURACY = 0
TAG_OF_OPTION = np.array([Tag[option.name] if option else 0 for option in Option])

_COSTS = {Option.NONE: 0, Option.CHOPPING: 1, Option.PIERCING: 0, Option.SMASHING: 2}  # Piercing's is a rules option.
_COST_OF_OPTION = np.array([_COSTS[option] for option in Option])
_DIFFICULTIES = {Kind.DISARM: 3, Kind.UNHORSE: 4, Kind.KILL_MOUNT: 5, Kind.DISTRACT: 3, Kind.GRAPPLE: 2}
DIFFICULTY_OF_KIND = np.array([_DIFFICULTIES.get(kind, 0) for kind in Kind])


@rule
def tagged(arm: Weapon, tags: int) -> bool:
    return arm.tags & tags != 0


@rule
def in_hand(arm: Weapon) -> bool:
    """Held, and not a part of the body."""
    return arm.place == Place.HELD and not tagged(arm, Tag.NATURAL)


@rule
def update_weapons(me: Fighter) -> None:
    """Work out what follows from the weapons in hand. X3, X21: the best of them parries, if any can."""
    armed = False
    for number in range(me.unarmed):
        armed |= in_hand(weapon(me, number))
    me.parry, me.parry_cap, me.tags_in_hand, me.main_weapon = NO_PARRY, 0, Tag.NATURAL, me.unarmed
    for number in range(me.unarmed, -1, -1):
        arm = weapon(me, number)
        if arm.place != Place.HELD:
            continue
        me.tags_in_hand |= arm.tags
        if not tagged(arm, Tag.SHIELD) or me.main_weapon == me.unarmed:
            me.main_weapon = number
        if (in_hand(arm) or not armed) and arm.range == Band.CLOSE and arm.parry >= me.parry:
            me.parry, me.parry_cap = arm.parry, arm.parry_cap


@rule
def drawable(me: Fighter) -> int:
    """X22, X24, X35: the weapons that a draw action could ready, a bit each."""
    found = 0
    for number in range(me.unarmed):
        arm = weapon(me, number)
        at_feet = arm.place == Place.DROPPED and together(arm.at, me.at)
        if at_feet or arm.place == Place.STOWED or (arm.place == Place.HELD and arm.unloaded):
            found |= only(number)
    return found


@rule
def take_up(fight: ExaltedFight, me: Fighter, number: int) -> None:
    """Ready a weapon, putting others away to make room: shields last."""
    arm = weapon(me, number)
    arm.place, arm.unloaded, arm.at.x, arm.at.y = Place.HELD, False, 0, 0
    while _hands_used(me) > HANDS:
        other = first_in_hand(me, number)
        weapon(me, other).place = Place.STOWED
        note(fight, Event.WEAPON_STOWED, me.index, a=other)
    update_weapons(me)
    note(fight, Event.WEAPON_READY, me.index, a=number)


@rule
def _hands_used(me: Fighter) -> int:
    hands = 0
    for number in range(me.unarmed):
        if in_hand(weapon(me, number)):
            hands += weapon(me, number).hands
    return hands


@rule
def first_in_hand(me: Fighter, besides: int = UNDECIDED) -> int:
    """The weapon that a fighter would lose first: a shield only if there is no other. Or UNDECIDED."""
    found = UNDECIDED
    for number in range(me.unarmed):
        if number != besides and in_hand(weapon(me, number)):
            if not tagged(weapon(me, number), Tag.SHIELD):
                return number
            found = number
    return found


@rule
def dropped_weapon(me: Fighter) -> int:
    for number in range(me.unarmed):
        if weapon(me, number).place == Place.DROPPED:
            return number
    return UNDECIDED


@rule
def has_twin_in_hand(me: Fighter, arm: Weapon) -> bool:
    return arm.twin != UNDECIDED and in_hand(weapon(me, arm.twin))


@rule
def range_modifier(arm: Weapon, distance: int) -> int:
    """X5: accuracy at a distance, against that at short range, which the weapon's pool includes."""
    if arm.range == Band.CLOSE:
        return 0
    if not tagged(arm, Tag.ARCHERY):
        return THROWN_ACCURACY[distance] - THROWN_ACCURACY[Band.SHORT]
    close_flame = distance == Band.CLOSE and tagged(arm, Tag.FLAME)
    return (FLAME_CLOSE_ACCURACY if close_flame else ARCHERY_ACCURACY[distance]) - ARCHERY_ACCURACY[Band.SHORT]


@rule
def best_range_modifier(arm: Weapon) -> int:
    """X59: with the penalty for range waived."""
    return max(range_modifier(arm, Band.CLOSE), 0)


@rule
def aims_at(fight: ExaltedFight, me: Fighter, target: Fighter) -> int:
    """X15. An Aim serves one attack of the aimer's next turn: no other that a Charm or a grapple brings."""
    attack, stage = fight.attack, fight.stage
    if me.aiming_at != target.index or stage == Stage.COUNTER or (stage == Stage.FOLLOW_UP and not fight.turn.blows):
        return 0
    return 0 if attack.counter or attack.savage or (attack.granted and attack.attacker == me.index) else me.aims


@rule
def in_sight(me: Fighter, target: Fighter, farthest: int) -> bool:
    """In range, and not shut off by the target's full cover (X46)."""
    distance = band(me.at, target.at)
    return distance == Band.CLOSE or (distance <= farthest and target.cover != Cover.FULL)


@rule
def could_aim_at(me: Fighter, target: Fighter) -> bool:
    for number in range(me.unarmed + 1):
        arm = weapon(me, number)
        farthest = max(arm.range, me.charm_range)
        seen = in_sight(me, target, farthest) or (
            me.knows >> Effect.THROUGH_COVER & 1 != 0 and band(me.at, target.at) <= farthest
        )
        if arm.place == Place.HELD and seen:
            return True
    return False


@rule
def range_of(fight: ExaltedFight, me: Fighter, arm: Weapon, target: Fighter, kind: int) -> int:
    return max(arm.range, attack_bonus(fight, me, Effect.RANGE, target, arm, kind) - 1)


@rule
def lacks_aim(fight: ExaltedFight, me: Fighter, arm: Weapon, target: Fighter, kind: int) -> bool:
    """X15, X47."""
    if band(me.at, target.at) < Band.MEDIUM or aims_at(fight, me, target):
        return False
    return not attack_bonus(fight, me, Effect.WAIVE_AIM, target, arm, kind)


@rule
def passes_cover(fight: ExaltedFight, me: Fighter, arm: Weapon, target: Fighter, kind: int) -> bool:
    """X59: whether Charms let an attack into full cover."""
    waived = attack_bonus(fight, me, Effect.WAIVE_ATTACK, target, arm, kind) & Penalty.COVER != 0
    return waived or attack_bonus(fight, me, Effect.THROUGH_COVER, target, arm, kind) > 0


@rule
def reaches(
    fight: ExaltedFight,
    me: Fighter,
    arm: Weapon,
    target: Fighter,
    kind: int = Kind.WITHERING.value,
    farthest: int = Band.CLOSE.value,
    aimed: bool = False,
    uncovered: bool = False,
) -> bool:
    """The last three are what a Charm that is not yet active would give."""
    distance = band(me.at, target.at)
    if distance == Band.CLOSE:
        return True
    if distance > max(range_of(fight, me, arm, target, kind), farthest) or me.cover == Cover.FULL:
        return False
    if target.cover == Cover.FULL and not uncovered:
        uncovered = passes_cover(fight, me, arm, target, kind)
    return (target.cover != Cover.FULL or uncovered) and (aimed or not lacks_aim(fight, me, arm, target, kind))


@rule
def could_strike(fight: ExaltedFight, me: Fighter, target: Fighter) -> bool:
    """With any weapon that is ready."""
    for number in range(me.unarmed + 1):
        arm = weapon(me, number)
        if arm.place == Place.HELD and not arm.unloaded and reaches(fight, me, arm, target):
            return True
    return False


@rule
def reach_among(fight: ExaltedFight, me: Fighter, arm: Weapon, kind: int, fighters: FighterSet) -> FighterSet:
    found = 0
    while fighters:
        index, fighters = pop(fighters)
        if reaches(fight, me, arm, fighter(fight, index), kind):
            found |= only(index)
    return found


@rule
def use_cost(fight: ExaltedFight, arm: Weapon, option: int) -> int:
    """X16-X18, X20: the Initiative paid before the roll."""
    cost = fight.options.piercing_cost if option == Option.PIERCING else _COST_OF_OPTION[option]
    return cost + tagged(arm, Tag.IMPROVISED)


@rule
def gambit_difficulty(fight: ExaltedFight, kind: int, arm: Weapon, chosen: int) -> int:
    """X22, X24-X27, X62. Only a Distract's is chosen."""
    if kind <= Kind.DECISIVE or kind == Kind.DISTRACT:
        return chosen
    if kind >= Kind.GAMBIT_1:
        return fight.gambits[kind - Kind.GAMBIT_1].difficulty
    return DIFFICULTY_OF_KIND[kind] - (kind == Kind.DISARM and tagged(arm, Tag.DISARMING))


@rule
def least_initiative(fight: ExaltedFight, kind: int, arm: Weapon, chosen: int) -> int:
    """X9, X23: what a decisive attack or a gambit needs once all else is paid."""
    return 1 if kind == Kind.DECISIVE else gambit_difficulty(fight, kind, arm, chosen) + 2


@rule
def spendable(fight: ExaltedFight, me: Fighter) -> int:
    """Initiative to attack with. A clash starts the clasher's turn, with its poison (X60) and recovery (X8)."""
    if fight.stage != Stage.CLASH or me.delaying:
        return me.initiative
    return (BASE_INITIATIVE if due_to_recover(me) else me.initiative) - me.poison.damage * (me.poison.duration > 0)


@rule
def weapon_refusal(fight: ExaltedFight, me: Fighter, arm: Weapon, kind: int, option: int, chosen: int) -> int:
    """Why a weapon cannot make an attack, wherever its target is; or Why.ALLOWED."""
    if arm.place != Place.HELD:
        return Why.NOT_IN_HAND
    if option != Option.NONE and not tagged(arm, TAG_OF_OPTION[option]):
        return Why.LACKS_TAG
    if kind == Kind.GRAPPLE and not tagged(arm, Tag.GRAPPLING):
        return Why.LACKS_TAG
    if kind == Kind.KILL_MOUNT and arm.range == Band.CLOSE:
        return Why.LACKS_TAG
    if arm.unloaded:
        return Why.UNLOADED
    initiative, cost = spendable(fight, me), use_cost(fight, arm, option)
    if not can_pay(me, initiative, cost):
        return Why.TOO_LITTLE_INITIATIVE
    if kind != Kind.WITHERING and initiative - cost < least_initiative(fight, kind, arm, chosen):
        return Why.WOULD_CRASH
    return Why.ALLOWED


@rule
def usable_weapons(fight: ExaltedFight, me: Fighter, target: Fighter, kind: int, option: int, chosen: int) -> int:
    """The weapons that could make an attack, a bit each. Bare hands serve when no listed one does."""
    found = 0
    for number in range(me.unarmed):
        arm = weapon(me, number)
        repeats = arm.twin != UNDECIDED and found & only(arm.twin) != 0
        fit = weapon_refusal(fight, me, arm, kind, option, chosen) == Why.ALLOWED
        if fit and not repeats and reaches(fight, me, arm, target, kind):
            found |= only(number)
    return found if found else only(me.unarmed)

"""Completes a fight that comes from outside, and refuses the states that the rules cannot reach."""

from sparring.envs.core.checks import muster, opposed, require
from sparring.envs.core.fight import has
from sparring.envs.jit.bits import count
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import assign, is_blank
from sparring.envs.jit.records import NOBODY, Point
from sparring.envs.momentum.rules.damage import body_left
from sparring.envs.momentum.rules.grid import holds, remove, square_of, where
from sparring.envs.momentum.rules.wards import apply_ward
from sparring.envs.momentum.state import (
    BINDS,
    NOWHERE,
    Attack,
    Condition,
    Defence,
    Fighter,
    Implement,
    Kind,
    MomentumFight,
    Property,
    Stage,
    Tag,
)

SURPRISE_MOMENTUM = 1
_KIND = "{kind:" + "|".join(Kind.__members__).lower() + "}"
_WRONG_STAGE = "attack.stage: can only be '{stage:interfere|mitigate}' for a " + _KIND + "."
_MEANINGLESS = "attack.{field:using|tags}: means nothing for a " + _KIND + ". Remove it."


@rule
def resume(fight: MomentumFight) -> None:
    _check_objects(fight)
    surprise = is_surprise_round(fight) and not has_begun(fight)
    for index in range(fight.count):
        fighter = fight.fighters[index]
        _check_fighter(fight, fighter, index)
        apply_ward(fighter)
        able = not fighter.retreated and body_left(fighter) > 0
        fighter.momentum = able * (surprise_momentum(fighter) if surprise else fighter.momentum)
        muster(fight, index, able, fighter.arrives)
        _check_places(fight, fighter, index)
    if fight.attack.attacker != NOBODY:
        _complete_pending(fight, fight.attack)
    if not is_blank(fight.turn):
        _check_turn(fight)
    if not is_blank(fight.attack):
        _check_pending(fight, fight.attack)


@rule
def has_begun(fight: MomentumFight) -> bool:
    acted = False
    for index in range(fight.count):
        acted |= fight.fighters[index].acted
    return acted or fight.round > 1 or fight.turn.fighter != NOBODY or fight.attack.attacker != NOBODY


@rule
def is_surprise_round(fight: MomentumFight) -> bool:
    """M4."""
    surprised = False
    for index in range(fight.count):
        surprised |= fight.fighters[index].surprised and fight.fighters[index].arrives <= 1
    return surprised and fight.round == 1


@rule
def surprise_momentum(fighter: Fighter) -> int:
    return 0 if fighter.surprised else SURPRISE_MOMENTUM


@rule
def _check_objects(fight: MomentumFight) -> None:
    assign(fight.clear, fight.floor)
    for number in range(fight.object_count):
        thing, won = (
            fight.objects[number],
            "objects[{object:item}].progress: should be below the {uses} uses that win the fight.",
        )
        require(thing.progress < thing.uses + fight.over, won, NOBODY, number, thing.uses)
        if thing.door and not thing.open:
            remove(fight.clear, square_of(thing.at))


@rule
def _check_tags(fight: MomentumFight, tags: int, index: int) -> None:
    """A fighter's, or with NOBODY, the attack's."""
    many = "{field:attack.tags|tags}: may hold at most {most:tag/tags}."
    require(count(tags) <= fight.options.max_tags, many, index, index != NOBODY, fight.options.max_tags)
    require(tags & BINDS != BINDS, "{field:attack.tags|tags}: may hold only one form of Bind.", index, index != NOBODY)


@rule
def _check_fighter(fight: MomentumFight, fighter: Fighter, index: int) -> None:
    fighter.damage = min(fighter.damage, fighter.body)  # A table may well count past 0 Body.
    _check_tags(fight, fighter.tags, index)
    if fighter.wielding:
        unknown = "wielding: is past the fighter's {count} weapons."
        require(fighter.wielding <= fighter.weapon_count, unknown, index, fighter.weapon_count)
        held = fighter.weapons[fighter.wielding - 1].dropped_at.x == NOWHERE
        require(held, "wielding: names a dropped weapon. Write 0 for none.", index)
    if fighter.casting or fighter.progress:
        apart = "casting: and `progress` go together. Give both, or neither."
        require(fighter.casting and fighter.progress, apart, index)
        unknown = "casting: is past the fighter's {count} spells."
        require(fighter.casting <= fighter.spell_count, unknown, index, fighter.spell_count)
        cost = fighter.spells[fighter.casting - 1].cost
        require(fighter.progress < cost, "progress: should be below the spell's cost of {cost}.", index, cost)


@rule
def _is_on_map(fight: MomentumFight, at: Point) -> bool:
    return at.x < fight.width and at.y < fight.height


@rule
def _check_places(fight: MomentumFight, fighter: Fighter, index: int) -> None:
    """Those before this fighter have been checked."""
    x, y, square = fighter.at.x, fighter.at.y, square_of(fighter.at)
    off = "at: [{x}, {y}] is off the map, which runs from [0, 0] to [{right}, {bottom}]."
    require(_is_on_map(fight, fighter.at), off, index, x, y, fight.width - 1, fight.height - 1)
    require(holds(fight.floor, square), "at: [{x}, {y}] is in a wall. Choose a square of floor.", index, x, y)
    for number in range(fighter.weapon_count):
        at = fighter.weapons[number].dropped_at
        lost = "weapons[{carried:item}].dropped_at: [{x}, {y}] is in a wall, or off the map. Choose a square of floor."
        on_floor = at.x == NOWHERE or (_is_on_map(fight, at) and holds(fight.floor, square_of(at)))
        require(on_floor, lost, index, number, at.x, at.y)
    if has(fight.standing, index):
        require(holds(fight.clear, square), "at: [{x}, {y}] is taken by a shut door.", index, x, y)
        for other in range(index):
            if where(fight, other) == square and has(fight.standing, other):
                require(False, "at: [{x}, {y}] is taken by {target}.", index, x, y, 0, 0, other)


@rule
def _complete_pending(fight: MomentumFight, attack: Attack) -> None:
    """What a pending attack implies: whose turn it is, and the effect of its Feint."""
    if fight.turn.fighter == NOBODY:
        fight.turn.fighter = attack.target if attack.kind == Kind.RIPOSTE else attack.attacker
    if attack.tags & Tag.FEINT and attack.target != NOBODY:
        fight.fighters[attack.target].conditions |= Condition.FEINTED


@rule
def _check_turn(fight: MomentumFight) -> None:
    turn, attacks, moves = fight.turn, fight.attacks_per_turn, fight.options.moves_per_turn
    require(turn.fighter != NOBODY, "turn.fighter: is missing. Say whose turn it is.")
    turn.attacks *= attacks > 0
    require(turn.attacks <= attacks, "turn.attacks: is past the limit of {limit} a turn.", NOBODY, attacks)
    require(turn.moves <= moves, "turn.moves: should be at most {limit}, not {moves}.", NOBODY, moves, turn.moves)
    spent = "turn.flourishes: should be below {limit}. Or else write `flourished`."
    require(turn.flourishes < fight.options.flourishes_per_round, spent, NOBODY, fight.options.flourishes_per_round)
    require(not has(fight.awaited, turn.fighter), "turn.fighter: has yet to arrive.")


@rule
def _check_pending(fight: MomentumFight, attack: Attack) -> None:
    require(not fight.over, "attack: cannot be pending in a fight that is over. Remove it.")
    _check_parties(fight, attack)
    riposte = attack.kind == Kind.RIPOSTE
    timely = attack.kind == Kind.ATTACK or attack.stage == (Stage.MITIGATE if riposte else Stage.INTERFERE)
    require(timely, _WRONG_STAGE, NOBODY, riposte, attack.kind)
    _check_weapon_or_spell(fight, attack, fight.fighters[attack.attacker])
    if attack.stage == Stage.ASSIST:
        _check_defence(attack, fight.fighters[attack.target])
    else:
        require(attack.defence == Defence.NONE, "attack.defence: belongs only to the stage 'assist'. Remove it.")


@rule
def _check_parties(fight: MomentumFight, attack: Attack) -> None:
    require(attack.attacker != NOBODY, "attack.attacker: is missing. Say who attacks.")
    require(has(fight.standing, attack.attacker), "attack.attacker: is out of the fight.")
    if attack.kind == Kind.FLOURISH:
        require(attack.target == NOBODY, "attack.target: means nothing for a Flourish. Remove it.")
    else:
        require(attack.target != NOBODY, "attack.target: is missing. Say who is attacked.")
        require(has(fight.standing, attack.target), "attack.target: is out of the fight.")
        hostile = opposed(fight, attack.attacker, attack.target)
        require(hostile or attack.kind == Kind.SPELL, "attack.target: is on the attacker's own side.")
    riposte, other = (
        attack.kind == Kind.RIPOSTE,
        "turn.fighter: should be the {role:attacker|target} of the pending attack.",
    )
    require(fight.turn.fighter == (attack.target if riposte else attack.attacker), other, NOBODY, riposte)


@rule
def _check_weapon_or_spell(fight: MomentumFight, attack: Attack, attacker: Fighter) -> None:
    if attack.kind == Kind.SPELL:
        unknown = "attack.spell: should number one of the attacker's {count} spells."
        require(1 <= attack.spell <= attacker.spell_count, unknown, NOBODY, attacker.spell_count)
    else:
        require(not attack.spell, "attack.spell: needs `kind: spell`.")
    bare = not attack.tags and attack.using == Implement.WEAPON
    require(bare or attack.kind == Kind.ATTACK, _MEANINGLESS, NOBODY, attack.tags != 0, attack.kind)
    _check_tags(fight, attack.tags, NOBODY)
    require(attack.using != Implement.SHIELD or attacker.shield, "attack.using: the attacker has no shield.")
    armed = attack.using == Implement.WEAPON and attacker.wielding > 0
    require(armed or not attack.tags & Tag.POISON, "attack.tags: Poison needs a weapon in hand.")
    early = "attack.triumph: cannot be known at the stage 'interfere', before the roll."
    require(not attack.triumph or attack.stage != Stage.INTERFERE, early)


@rule
def _check_defence(attack: Attack, target: Fighter) -> None:
    require(attack.defence != Defence.NONE, "attack.defence: is missing. Say which one the ally may Assist.")
    if attack.defence == Defence.BLOCK:
        require(target.shield and not target.shield_damaged, "attack.defence: the target has no sound shield.")
    if attack.defence == Defence.PARRY:
        weapon = target.weapons[max(target.wielding - 1, 0)]
        able = target.wielding > 0 and weapon.properties & Property.ONE_HANDED != 0 and not weapon.damaged
        require(able, "attack.defence: the target holds no sound one-handed weapon.")

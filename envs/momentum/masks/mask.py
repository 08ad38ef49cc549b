"""What is legal at each decision, and why the rest is not."""

import numpy as np

from sparring.envs.core.action_mask import any_open, ask, forbid, is_open, just, narrow
from sparring.envs.core.fight import DecisionKind, enemies_of, only, pop, side_of
from sparring.envs.core.vocabulary import VerbSet, verb_set
from sparring.envs.jit.bits import count
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import FighterSet
from sparring.envs.momentum.messages import Why
from sparring.envs.momentum.rules.attacks import pending_weapon
from sparring.envs.momentum.rules.gear import BLADED, in_hand, is_dropped, nearest_dropped, parries
from sparring.envs.momentum.rules.grid import (
    distance,
    free_steps,
    holds,
    in_sight,
    is_too_close,
    square_of,
    where,
    within,
)
from sparring.envs.momentum.rules.movement import EXITS, reaches_better_square, would_move
from sparring.envs.momentum.rules.spells import momentum_wanted, subjects_of
from sparring.envs.momentum.rules.tags import SIZED, TAG_RULES, allowed_by, barred_by_size
from sparring.envs.momentum.rules.uses import AT_HAND
from sparring.envs.momentum.state import (
    BINDS,
    BOUND,
    NOWHERE,
    ROOTED,
    Condition,
    MomentumFight,
    Stage,
    Tag,
    Way,
)
from sparring.envs.momentum.verbs import ATTACKS, DEFENCES, HOSTILE_ACTIONS, MOVES, TAGS, TURN_VERBS, WAY_OF, Verb

_REACTIONS: dict[Stage, Verb | VerbSet] = {
    Stage.INTERFERE: Verb.INTERFERE,
    Stage.DEFEND: DEFENCES,
    Stage.ASSIST: Verb.ASSIST,
    Stage.MITIGATE: Verb.MITIGATE,
}
_VERBS_AT_STAGE = np.array([verb_set(_REACTIONS[stage], Verb.DECLINE) for stage in Stage])
_TAG_BYTES = -(-len(Tag) // 8)
_VERBS_OF_TAGS = np.array(
    [
        [verb_set(*(TAG_RULES[tag].verb for tag in Tag if tag.value >> 8 * place & byte)) for byte in range(256)]
        for place in range(_TAG_BYTES)
    ]
)
"""By each byte of a set of tags, since a loop over its bits would slow every turn."""
_FIST_AND_SHIELD = verb_set(Verb.PUNCH, Verb.BASH)


@rule
def ask_turn(fight: MomentumFight, index: int) -> None:
    """The actions of a fighter who has Momentum in hand."""
    fighter = fight.fighters[index]
    ask(fight, index, DecisionKind.TURN, TURN_VERBS)
    forbid(fight, (~fighter.verbs[0], ~fighter.verbs[1]), Why.NO_SUCH_THING)
    if fighter.conditions & Condition.ACTIONS_BOUND:
        forbid(fight, HOSTILE_ACTIONS, Why.BOUND)
    _require(fight, Verb.FOCUS, not fighter.focused, Why.FOCUSED)
    _limit_attacks(fight, index)
    _limit_flourish(fight, index)
    _limit_tags(fight, index)
    _limit_uses(fight, index)
    for number in range(fighter.spell_count):
        _limit_spell(fight, index, number)
    for number in range(fight.object_count):
        _limit_work(fight, index, number)
    _limit_moves(fight, index)
    if fight.has_exits:
        _limit_leaving(fight, index)


@rule
def ask_reaction(fight: MomentumFight, index: int) -> None:
    """M28: declining is always allowed. `reactions.reactors` has said that this fighter may react."""
    stage = fight.attack.stage
    ask(fight, index, DecisionKind.REACTION, (_VERBS_AT_STAGE[stage, 0], _VERBS_AT_STAGE[stage, 1]))
    if stage == Stage.DEFEND:
        _limit_defences(fight, index)


@rule
def _require(fight: MomentumFight, verb: int, met: bool, why: int) -> None:
    if not met:
        forbid(fight, just(verb), why)


@rule
def _limit_defences(fight: MomentumFight, index: int) -> None:
    """M21, M31 to M33, M35."""
    fighter = fight.fighters[index]
    _require(fight, Verb.BLOCK, fighter.shield, Why.NO_SHIELD)
    _require(fight, Verb.BLOCK, not fighter.shield_damaged, Why.SHIELD_DAMAGED)
    _require(fight, Verb.DODGE, not fighter.conditions & Condition.ENTANGLED, Why.ENTANGLED)
    _require(fight, Verb.DODGE, free_steps(fight, where(fight, index)) != 0, Why.HEMMED_IN)
    _require(fight, Verb.PARRY, parries(in_hand(fight, index)), Why.CANNOT_PARRY)
    _require(fight, Verb.PARRY, not pending_weapon(fight).ranged, Why.NOT_MELEE)


@rule
def _limit_attacks(fight: MomentumFight, index: int) -> None:
    """M5, M7."""
    fighter, weapon = fight.fighters[index], in_hand(fight, index)
    here, enemies = where(fight, index), enemies_of(fight, index)
    if 0 < fight.attacks_per_turn <= fight.turn.attacks:
        forbid(fight, ATTACKS, Why.NO_ATTACKS_LEFT)
        return
    _require(fight, Verb.PUNCH, fighter.wielding != 0, Why.EMPTY_HANDED)
    _require(fight, Verb.BASH, fighter.shield, Why.NO_SHIELD)
    narrow(fight, ATTACKS, enemies, Why.NOT_AN_ENEMY)
    _require(fight, Verb.ATTACK, not is_too_close(fight, weapon, here, enemies), Why.ENEMY_BESIDE)
    narrow(fight, just(Verb.ATTACK), in_sight(fight, enemies, here, weapon.reach), Why.OUT_OF_REACH)
    narrow(fight, _FIST_AND_SHIELD, in_sight(fight, enemies, here, fight.fist.reach), Why.OUT_OF_REACH)


@rule
def _limit_flourish(fight: MomentumFight, index: int) -> None:
    """M9: once a round, with an enemy in range."""
    in_range = within(fight, enemies_of(fight, index), where(fight, index), fight.options.flourish_range)
    _require(fight, Verb.FLOURISH, not fight.fighters[index].flourished, Why.FLOURISHED)
    _require(fight, Verb.FLOURISH, in_range != 0, Why.NO_AUDIENCE)


@rule
def _tag_verbs(tags: int) -> VerbSet:
    low, high = 0, 0
    for place in range(_TAG_BYTES):
        byte = tags >> 8 * place & 255
        low, high = low | _VERBS_OF_TAGS[place, byte, 0], high | _VERBS_OF_TAGS[place, byte, 1]
    return low, high


@rule
def _limit_tags(fight: MomentumFight, index: int) -> None:
    """M11: only so many different tags, which something held allows against some enemy."""
    fighter = fight.fighters[index]
    allowed = allowed_by(fighter, in_hand(fight, index)) | (fight.shield.allows if fighter.shield else 0)
    _require(fight, Verb.POISON, allowed & Tag.POISON != 0, Why.NO_POISON_READY)
    low, high = _tag_verbs(allowed)
    forbid(fight, (TAGS[0] & ~low, TAGS[1] & ~high), Why.WRONG_WEAPON)
    forbid(fight, _tag_verbs(fighter.tags | (BINDS if fighter.tags & BINDS else 0)), Why.TAG_PREPARED)
    if count(fighter.tags) >= fight.options.max_tags:
        forbid(fight, TAGS, Why.TOO_MANY_TAGS)
    barred, enemies = allowed & SIZED, enemies_of(fight, index)
    while barred and enemies:
        enemy, enemies = pop(enemies)
        barred &= barred_by_size(fighter, fight.fighters[enemy])
    forbid(fight, _tag_verbs(barred), Why.WRONG_SIZE)


@rule
def _limit_uses(fight: MomentumFight, index: int) -> None:
    """M12."""
    fighter, held = fight.fighters[index], in_hand(fight, index)
    _require(fight, Verb.STAND, fighter.conditions & Condition.PRONE != 0, Why.NOT_AFFLICTED)
    _require(fight, Verb.UNBIND, fighter.conditions & BOUND != 0, Why.NOT_AFFLICTED)
    _require(fight, Verb.UNTANGLE, fighter.conditions & Condition.ENTANGLED != 0, Why.NOT_AFFLICTED)
    _require(fight, Verb.DRINK, fighter.potions > 0, Why.NO_POTION)
    _require(fight, Verb.DRINK, fighter.damage > 0, Why.UNHURT)
    _require(fight, Verb.COAT, fighter.doses > 0, Why.NO_DOSE)
    _require(fight, Verb.COAT, held.properties & BLADED != 0 and not held.coated, Why.NO_BLADE)
    for number in range(fighter.weapon_count):
        weapon = fighter.weapons[number]
        _require(fight, Verb.WIELD_1 + number, fighter.wielding != number + 1, Why.IN_HAND)
        if is_dropped(weapon):
            gap = distance(where(fight, index), square_of(weapon.dropped_at))
            _require(fight, Verb.WIELD_1 + number, gap <= AT_HAND, Why.NOT_AT_HAND)


@rule
def _limit_work(fight: MomentumFight, index: int, number: int) -> None:
    """M12: a door that nobody stands in, or the side's own goal."""
    thing, verb = fight.objects[number], Verb.WORK_1 + number
    square = square_of(thing.at)
    _require(fight, verb, distance(where(fight, index), square) <= AT_HAND, Why.NOT_AT_HAND)
    if not thing.door:
        _require(fight, verb, thing.side == side_of(fight, index), Why.NOT_OUR_GOAL)
    elif is_open(fight, verb):
        _require(fight, verb, within(fight, fight.standing, square, 0) == 0, Why.DOORWAY_FULL)


@rule
def _limit_spell(fight: MomentumFight, index: int, number: int) -> None:
    """M8."""
    fighter = fight.fighters[index]
    spell, cast, build = fighter.spells[number], Verb.CAST_1 + number, Verb.BUILD_1 + number
    _require(fight, cast, fighter.spirit >= spell.spirit, Why.NO_SPIRIT)
    _require(fight, build, fighter.spirit >= spell.spirit, Why.NO_SPIRIT)
    _require(fight, cast, momentum_wanted(fighter, number) == 1, Why.SPELL_UNFINISHED)
    _require(fight, build, momentum_wanted(fighter, number) > 1, Why.SPELL_READY)
    if is_open(fight, cast):
        subjects = subjects_of(fight, index, spell)
        narrow(fight, just(cast), subjects, Why.NOT_AN_ALLY if spell.on_allies else Why.NOT_AN_ENEMY)
        narrow(fight, just(cast), in_sight(fight, subjects, where(fight, index), spell.range), Why.OUT_OF_REACH)


@rule
def limit_any_move(fight: MomentumFight, index: int) -> int:
    """M5, M21, M27: what stops a Move wherever it leads. Gives the steps with which one can begin."""
    if fight.fighters[index].conditions & ROOTED:
        forbid(fight, MOVES, Why.ROOTED)
    if fight.turn.moves >= fight.options.moves_per_turn:
        forbid(fight, MOVES, Why.NO_MOVES_LEFT)
    if not any_open(fight, MOVES):
        return 0
    steps = free_steps(fight, where(fight, index))
    if not steps:
        forbid(fight, MOVES, Why.HEMMED_IN)
    return steps


@rule
def _limit_moves(fight: MomentumFight, index: int) -> None:
    """M5: a Move is legal if it would end on a better square."""
    steps = limit_any_move(fight, index)
    if not steps:
        return
    for by_fighter, by_object in ((Verb.TOWARD, Verb.TOWARD_1), (Verb.REACH, Verb.REACH_1), (Verb.AWAY, Verb.AWAY_1)):
        _limit_moves_by_fighters(fight, index, by_fighter, fight.standing & ~only(index), steps)
        for number in range(fight.object_count):
            _limit_move_by_square(fight, by_object + number, square_of(fight.objects[number].at), steps)
    dropped = nearest_dropped(fight.fighters[index])
    _require(fight, Verb.FETCH, dropped != NOWHERE, Why.NOTHING_DROPPED)
    _limit_move_by_square(fight, Verb.FETCH, dropped, steps)


@rule(cold=True)
def _limit_leaving(fight: MomentumFight, index: int) -> None:
    """M37."""
    here = where(fight, index)
    _require(fight, Verb.LEAVE, holds(fight.exits, here), Why.NOT_ON_AN_EXIT)
    _require(fight, Verb.LEAVE, not within(fight, enemies_of(fight, index), here, 1), Why.ENEMY_AT_EXIT)
    _require(fight, Verb.LEAVE, fight.fighters[index].momentum >= fight.options.leave_cost, Why.TOO_LITTLE_MOMENTUM)
    if is_open(fight, Verb.TO_EXIT):
        _require(fight, Verb.TO_EXIT, would_move(fight, index, Way.TOWARD, EXITS), Why.NO_BETTER_SQUARE)


@rule
def _limit_moves_by_fighters(fight: MomentumFight, index: int, verb: int, aims: FighterSet, steps: int) -> None:
    narrow(fight, just(verb), aims, Why.NOT_ANOTHER)
    worthwhile = 0
    while aims and is_open(fight, verb):
        aim, aims = pop(aims)
        if reaches_better_square(fight, index, WAY_OF[verb], where(fight, aim), steps):
            worthwhile |= only(aim)
    narrow(fight, just(verb), worthwhile, Why.NO_BETTER_SQUARE)


@rule
def _limit_move_by_square(fight: MomentumFight, verb: int, aim: int, steps: int) -> None:
    if is_open(fight, verb):
        better = reaches_better_square(fight, fight.decider, WAY_OF[verb], aim, steps)
        _require(fight, verb, better, Why.NO_BETTER_SQUARE)

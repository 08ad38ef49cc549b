"""An attack before its dice: its weapon, its costs, and who may answer it (X14, X34, X50)."""

from sparring.envs.core.events import note
from sparring.envs.core.fight import allies_of, has, only, pop
from sparring.envs.exalted.messages import Event
from sparring.envs.exalted.rules.charms import excellency_defense, excellency_dice
from sparring.envs.exalted.rules.field import band, close_enemies, together
from sparring.envs.exalted.rules.initiative import pay
from sparring.envs.exalted.rules.modifiers import defense, lower_defense
from sparring.envs.exalted.rules.weapons import gambit_difficulty, tagged, usable_weapons, use_cost
from sparring.envs.exalted.state import (
    NO_PARRY,
    Attack,
    ExaltedFight,
    Fighter,
    Kind,
    Option,
    Stage,
    Tag,
    fighter,
    weapon,
)
from sparring.envs.exalted.verbs import DIFFICULTY_OF, KIND_OF, OPTION_OF
from sparring.envs.jit.bits import count, lowest
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY, FighterSet


@rule
def decode_attack(verb: int) -> tuple[int, int, int]:
    """An attacking verb's kind, its option, and the difficulty that it chooses."""
    return KIND_OF[verb], OPTION_OF[verb], DIFFICULTY_OF[verb]


@rule
def being_declared(fight: ExaltedFight) -> Attack:
    return fight.attack if fight.clash.attacker == NOBODY else fight.clash


@rule
def attack_on(fight: ExaltedFight, me: Fighter) -> Attack:
    """The attack that a defender faces."""
    return fight.clash if fight.clash.target == me.index else fight.attack


@rule
def weapons_for(fight: ExaltedFight, attack: Attack) -> int:
    me, target = fighter(fight, attack.attacker), fighter(fight, attack.target)
    return usable_weapons(fight, me, target, attack.kind, attack.option, attack.difficulty)


@rule
def declare(fight: ExaltedFight, attack: Attack, me: Fighter, verb: int, target: int) -> None:
    attack.attacker, attack.target = me.index, target
    attack.kind, attack.option, attack.difficulty = decode_attack(verb)  # type: ignore[assignment]
    fight.stage = Stage.WEAPON
    commit_if_no_choice(fight, attack)


@rule
def commit_if_no_choice(fight: ExaltedFight, attack: Attack) -> None:
    usable = weapons_for(fight, attack)
    if count(usable) == 1:
        commit(fight, attack, lowest(usable))


@rule
def commit(fight: ExaltedFight, attack: Attack, number: int) -> None:
    """The weapon is known, so its costs are paid."""
    me, target = fighter(fight, attack.attacker), fighter(fight, attack.target)
    arm = weapon(me, number)
    attack.weapon, attack.difficulty = number, gambit_difficulty(attack.kind, arm, attack.difficulty)
    event = Event.ATTACK if fight.clash.attacker == NOBODY else Event.CLASH
    note(fight, event, me.index, target.index, attack.kind, number, band(me.at, target.at))
    if attack.option != Option.NONE:
        note(fight, Event.TAG, me.index, a=attack.option)
        lower_defense(me, 1)
    pay(fight, me, use_cost(fight, arm, attack.option))
    arm.unloaded = tagged(arm, Tag.SLOW)
    mark_target(attack, me, target)
    fight.stage = Stage.BENEFIT if attack.kind == Kind.DISTRACT else Stage.BOOST


@rule
def mark_target(attack: Attack, me: Fighter, target: Fighter) -> None:
    """X26: a decisive attack on the right enemy lets the attacker keep a Distract's Initiative."""
    target.last_attacker = me.index
    if attack.kind == Kind.DECISIVE and me.gift_target == target.index and not attack.counter:
        me.gift, me.gift_target = 0, NOBODY


@rule
def may_be_clashed(fight: ExaltedFight, attack: Attack) -> bool:
    """X14, except for reach and cost, which the mask checks."""
    me, target = fighter(fight, attack.attacker), fighter(fight, attack.target)
    if target.acted or not (target.delaying or has(fight.turn.same_tick, target.index)):
        return False
    occupied = target.restrained or target.holding != NOBODY
    return not (attack.savage or attack.counter or me.group or target.group or me.hidden or occupied)


@rule
def is_area_attack(me: Fighter, target: Fighter) -> bool:
    """X50: a group's close attack is made on every enemy in its zone."""
    return me.group and together(me.at, target.at)


@rule
def guardian_of(fight: ExaltedFight, ward: Fighter, attacker: Fighter, number: int) -> int:
    """X34: of those who defend a ward, the one with the best Parry; or NOBODY."""
    best, best_parry, allies = NOBODY, -1, allies_of(fight, ward.index)
    while allies:
        index, allies = pop(allies)
        ally = fighter(fight, index)
        if ally.guarding == ward.index and ally.parry != NO_PARRY and together(ally.at, ward.at):
            parry = defense(fight, ally, attacker, weapon(attacker, number), True)
            if parry > best_parry:
                best, best_parry = index, parry
    return best


@rule
def open_defense(fight: ExaltedFight) -> None:
    attack = fight.attack
    me, target = fighter(fight, attack.attacker), fighter(fight, attack.target)
    if not attack.savage and not is_area_attack(me, target):
        attack.guardian = guardian_of(fight, target, me, attack.weapon)
        if attack.guardian != NOBODY:
            note(fight, Event.GUARDED, attack.guardian, target.index)
    fight.stage = Stage.DEFEND


@rule
def defenders(fight: ExaltedFight, attack: Attack) -> FighterSet:
    """Everyone whom the attack may hit."""
    me = fighter(fight, attack.attacker)
    if fight.clash.attacker != NOBODY:
        return only(attack.attacker) | only(attack.target)
    if is_area_attack(me, fighter(fight, attack.target)):
        return close_enemies(fight, me)
    return only(attack.target) | (0 if attack.guardian == NOBODY else only(attack.guardian))


@rule
def next_defender(fight: ExaltedFight) -> int:
    """Who declares a defense next, the guardian first, or in a clash the attacker; or NOBODY."""
    attack = fight.attack
    waiting = defenders(fight, attack) & ~attack.defended
    first = attack.guardian if fight.clash.attacker == NOBODY else attack.attacker
    return first if has(waiting, first) else lowest(waiting) if waiting else NOBODY


@rule
def excellency_step(fight: ExaltedFight, me: Fighter, full: bool) -> int:
    """The dice or the Defense that a step of the Excellency would buy now."""
    if fight.stage == Stage.BOOST:
        return excellency_dice(me, weapon(me, being_declared(fight).weapon), full)
    return excellency_defense(me, fight.attack.guardian == me.index, full)

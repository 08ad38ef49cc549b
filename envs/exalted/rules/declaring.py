"""An attack before its dice: its weapon, its costs, and who may answer it (X14, X34, X50)."""

from sparring.envs.core.events import note
from sparring.envs.core.fight import allies_of, enemies_of, has, only, pop
from sparring.envs.exalted.messages import Event
from sparring.envs.exalted.rules.charms import MOTES_A_DEFENSE
from sparring.envs.exalted.rules.defense import defense, defense_under_cap, lower_defense, parries
from sparring.envs.exalted.rules.field import band, together, within
from sparring.envs.exalted.rules.health import health_left
from sparring.envs.exalted.rules.initiative import crashed, due_to_recover, pay
from sparring.envs.exalted.rules.pools import dice_under_cap
from sparring.envs.exalted.rules.weapons import gambit_difficulty, in_sight, tagged, usable_weapons, use_cost
from sparring.envs.exalted.state import (
    NO_PARRY,
    Attack,
    Band,
    ExaltedFight,
    Fighter,
    Harm,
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
def attack_at_hand(fight: ExaltedFight, me: Fighter) -> Attack:
    """The one that the present step is about. In a clash there are two."""
    if fight.stage == Stage.LATE or fight.stage == Stage.AFTER:
        return fight.clash if fight.clash.target == fight.attack.victim != NOBODY else fight.attack
    return attack_on(fight, me) if fight.stage == Stage.DEFEND else being_declared(fight)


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
    attack.weapon, attack.difficulty = number, gambit_difficulty(fight, attack.kind, arm, attack.difficulty)
    event = Event.ATTACK if fight.clash.attacker == NOBODY else Event.CLASH
    note(fight, event, me.index, target.index, attack.kind, number, band(me.at, target.at))
    if attack.kind >= Kind.GAMBIT_1:
        note(fight, Event.GAMBIT, me.index, NOBODY, attack.kind - Kind.GAMBIT_1, attack.difficulty)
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
        me.gift, me.gift_target, attack.opening = 0, NOBODY, True


@rule
def may_be_clashed(fight: ExaltedFight, attack: Attack) -> bool:
    """X14, except for reach and cost, which the mask checks."""
    me, target = fighter(fight, attack.attacker), fighter(fight, attack.target)
    if target.acted or not (target.delaying or has(fight.turn.same_tick, target.index)):
        return False
    occupied = target.restrained or target.holding != NOBODY or _would_fall_to_poison(target)
    return not (
        attack.savage or attack.counter or attack.whole_zone or me.group or target.group or me.hidden or occupied
    )


@rule
def _would_fall_to_poison(me: Fighter) -> bool:
    """X60: as the turn that a clash starts."""
    bites = me.poison.duration > 0 and me.poison.in_crash != Harm.INITIATIVE and not me.delaying
    return bites and crashed(me) and not due_to_recover(me) and me.poison.damage >= health_left(me)


@rule
def is_area_attack(attack: Attack, me: Fighter, target: Fighter) -> bool:
    """X50, X58: it is made on every enemy in the target's zone, as a group's close attack is."""
    return attack.whole_zone or (me.group and together(me.at, target.at))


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
    if not attack.savage and not is_area_attack(attack, me, target):
        attack.guardian = guardian_of(fight, target, me, attack.weapon)
        if attack.guardian != NOBODY:
            note(fight, Event.GUARDED, attack.guardian, target.index)
    fight.stage = Stage.DEFEND


@rule
def defenders(fight: ExaltedFight, attack: Attack) -> FighterSet:
    """Everyone whom the attack may hit."""
    me, target = fighter(fight, attack.attacker), fighter(fight, attack.target)
    if fight.clash.attacker != NOBODY:
        return only(attack.attacker) | only(attack.target)
    if is_area_attack(attack, me, target):
        return only(attack.target) | _in_the_open(
            fight, me, within(fight, target, enemies_of(fight, me.index), Band.CLOSE)
        )
    return only(attack.target) | (0 if attack.guardian == NOBODY else only(attack.guardian))


@rule
def _in_the_open(fight: ExaltedFight, me: Fighter, fighters: FighterSet) -> FighterSet:
    """X46: those whom full cover does not shut off from the attacker."""
    found = 0
    while fighters:
        index, fighters = pop(fighters)
        found |= in_sight(me, fighter(fight, index), Band.EXTREME) << index
    return found


@rule
def next_defender(fight: ExaltedFight) -> int:
    """Who declares a defense next, the guardian first, or in a clash the attacker; or NOBODY."""
    attack = fight.attack
    waiting = defenders(fight, attack) & ~attack.defended
    first = attack.guardian if fight.clash.attacker == NOBODY else attack.attacker
    return first if has(waiting, first) else lowest(waiting) if waiting else NOBODY


@rule
def excellency_step(fight: ExaltedFight, me: Fighter, full: bool) -> int:
    """X48: the dice or the Defense that a step of the Excellency would buy now. Half rounds down."""
    if not me.excellency or me.bought_dice * (fight.stage == Stage.BOOST) or me.bought_defense:
        return 0
    if fight.stage == Stage.BOOST:
        attack = being_declared(fight)
        most = min(
            dice_under_cap(fight, me, fighter(fight, attack.target), weapon(me, attack.weapon), attack.kind), me.motes
        )
    else:
        attacker = fighter(fight, attack_on(fight, me).attacker)
        room = defense_under_cap(fight, me, attacker, parries(fight, me, attacker, fight.attack.guardian == me.index))
        most = min(room, me.motes // MOTES_A_DEFENSE)
    return max(most if full else most // 2, 0)

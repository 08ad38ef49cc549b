"""X57: the effects that happen at once, and the triggers that set them off."""

from sparring.envs.core.events import note
from sparring.envs.core.fight import has, only
from sparring.envs.exalted.effects import PART_OF, UPON_USE, Effect, Part, Trigger
from sparring.envs.exalted.messages import Event
from sparring.envs.exalted.rules.conditions import Context, amount_of, applies, bound_of
from sparring.envs.exalted.rules.defense import lower_defense
from sparring.envs.exalted.rules.field import band, best_step, can_step
from sparring.envs.exalted.rules.grapple import in_grapple
from sparring.envs.exalted.rules.health import fall_prone, set_damage
from sparring.envs.exalted.rules.initiative import crashed, gain
from sparring.envs.exalted.rules.poison import envenom
from sparring.envs.exalted.rules.steps import knock_back, take_free_steps, walk_to
from sparring.envs.exalted.rules.turns import take_initiative
from sparring.envs.exalted.rules.weapons import dropped_weapon, take_up
from sparring.envs.exalted.state import (
    MAX_EXTRA_ATTACKS,
    MAX_RATING,
    UNDECIDED,
    CharmType,
    Deed,
    ExaltedFight,
    Fighter,
    Mount,
    Once,
    Poison,
    charm,
    fighter,
    weapon,
)
from sparring.envs.jit.compiler import CHECKED, rule
from sparring.envs.jit.records import NOBODY

EVERY_CHARM = -1


@rule
def may_attack_again(fight: ExaltedFight, me: Fighter, attacking: bool) -> bool:
    """X47: a defender's attack is a counterattack, which neither a counterattack nor a clash allows."""
    answerable = not fight.attack.counter and fight.clash.attacker == NOBODY
    return attacking or answerable


@rule
def may_step(fight: ExaltedFight, me: Fighter, target: Fighter, away: bool) -> bool:
    return not me.prone and not in_grapple(me) and can_step(fight, me.at, target.at, away)


@rule
def recallable(me: Fighter, bands: int) -> int:
    """A dropped weapon that is nearer than so many bands, or UNDECIDED."""
    number = dropped_weapon(me)
    return number if number != UNDECIDED and band(me.at, weapon(me, number).at) < bands else UNDECIDED


@rule
def _affect_user(fight: ExaltedFight, me: Fighter, effect: int, amount: int, attacking: bool) -> None:
    if effect == Effect.GAIN_INITIATIVE:
        gain(fight, me, amount)
    elif effect == Effect.HEAL:
        if me.damage:
            note(fight, Event.HEALED, me.index, a=min(amount, me.damage))
            set_damage(me, me.damage - amount)
    elif effect == Effect.RECALL_WEAPON:
        if recallable(me, amount) != UNDECIDED:
            take_up(fight, me, recallable(me, amount))
    elif effect == Effect.LOSE_DEFENSE:
        lower_defense(me, amount)
        note(fight, Event.DEFENSE_LOWERED, me.index, a=amount)
    elif effect == Effect.EXTRA_ATTACK:
        _grant_attack(fight, me, attacking)
    elif CHECKED:
        raise NotImplementedError("this effect has no handler")


@rule
def _grant_attack(fight: ExaltedFight, me: Fighter, attacking: bool) -> None:
    if not may_attack_again(fight, me, attacking):
        return
    note(fight, Event.EXTRA_ATTACK, me.index)
    if me.index == fight.turn.fighter:
        fight.turn.extra_attacks = min(fight.turn.extra_attacks + 1, MAX_EXTRA_ATTACKS)
    else:
        fight.turn.counters |= only(me.index)


@rule
def _affect_target(fight: ExaltedFight, me: Fighter, target: Fighter, effect: int, amount: int, dose: Poison) -> None:
    """X51: a battle group has no Initiative to lose, and as with Smashing, is not knocked about."""
    if effect == Effect.STEAL_INITIATIVE or effect == Effect.DRAIN_INITIATIVE:
        if not target.group:
            take_initiative(fight, me, target, amount, amount * (effect == Effect.STEAL_INITIATIVE))
    elif effect == Effect.DEFENSE_PENALTY:
        lower_defense(target, amount)
        note(fight, Event.DEFENSE_LOWERED, target.index, a=amount)
    elif effect == Effect.TURN_PENALTY:
        target.turn_penalty = min(max(target.turn_penalty, amount), MAX_RATING)
        target.penalty_kept = target.index in (fight.turn.fighter, fight.clash.attacker)
        note(fight, Event.PENALTY, target.index, NOBODY, target.turn_penalty, False)
    elif effect == Effect.SCENE_PENALTY:
        target.scene_penalty = min(max(target.scene_penalty, amount), MAX_RATING)
        note(fight, Event.PENALTY, target.index, NOBODY, target.scene_penalty, True)
    elif effect == Effect.POISON:
        envenom(fight, target, dose)
    elif effect == Effect.KNOCK_PRONE:
        if not target.group:
            fall_prone(fight, target, Mount.FLED)
    elif effect == Effect.KNOCK_BACK:
        if not target.group and can_step(fight, target.at, me.at, True):
            knock_back(fight, target, me)
    elif effect == Effect.MOVE_TOWARD or effect == Effect.MOVE_AWAY:
        if may_step(fight, me, target, effect == Effect.MOVE_AWAY):
            x, y = best_step(fight, me.at, target.at, effect == Effect.MOVE_AWAY)
            walk_to(fight, me, x, y)
            take_free_steps(fight)
    elif CHECKED:
        raise NotImplementedError("this effect has no handler")


@rule(cold=True)
def _happen(fight: ExaltedFight, me: Fighter, effect: int, amount: int, dose: Poison, context: Context) -> None:
    if amount and PART_OF[effect] == Part.USER:
        _affect_user(fight, me, effect, amount, context.attacking)
    elif amount and has(fight.standing, context.target):
        _affect_target(fight, me, fighter(fight, context.target), effect, amount, dose)


@rule
def do_deed(fight: ExaltedFight, me: Fighter, deed: Deed, parts: int, context: Context) -> None:
    """X62: the effects of some parts, of an encounter's own gambit or of a task."""
    for index in range(deed.clause_count):
        clause = deed.clauses[index]
        if PART_OF[clause.effect] & parts:
            _happen(fight, me, clause.effect, amount_of(fight, clause, 0, context), deed.poison, context)


@rule(cold=True)
def _fire(fight: ExaltedFight, me: Fighter, number: int, triggers: int, context: Context) -> None:
    known, fired = charm(me, number), False
    if not known.active or known.granted or (known.spent and known.type == CharmType.PERMANENT):
        return
    for index in range(known.first_clause, known.last_clause):
        clause = me.clauses[index]
        enough = context.damage >= bound_of(fight, clause.least, known.bought, context)
        if clause.upon & triggers and enough and applies(known, clause, context):
            if not fired and not triggers & UPON_USE:
                note(fight, Event.TRIGGERED, me.index, a=number)
            fired = True
            known.granted |= clause.effect == Effect.EXTRA_ATTACK
            _happen(fight, me, clause.effect, amount_of(fight, clause, known.bought, context), known.poison, context)
    known.spent |= fired and known.type == CharmType.PERMANENT and known.once != Once.NO_LIMIT


@rule(cold=True)
def set_off(fight: ExaltedFight, me: Fighter, triggers: int, context: Context, only_charm: int = EVERY_CHARM) -> int:
    """Carry out what some triggers bring. Returns them, with Crash added if that crashed the target.

    A Charm that grants an attack is `granted` until no more attacks are owed, so every chain of them ends.
    """
    target, cause = fighter(fight, context.target), UNDECIDED
    for number in range(me.charm_count):
        if only_charm in (EVERY_CHARM, number):
            was_crashed = crashed(target)
            _fire(fight, me, number, triggers, context)
            if crashed(target) and not was_crashed:
                cause = number
    if cause == UNDECIDED:
        return triggers
    for number in range(me.charm_count):
        if number != cause:
            _fire(fight, me, number, Trigger.CRASH, context)
    return triggers | Trigger.CRASH


@rule(cold=True)
def in_chain(fight: ExaltedFight) -> bool:
    for index in range(fight.count):
        each = fighter(fight, index)
        for number in range(each.charm_count):
            if charm(each, number).granted:
                return True
    return False


@rule(cold=True)
def end_chain(fight: ExaltedFight) -> None:
    for index in range(fight.count):
        each = fighter(fight, index)
        for number in range(each.charm_count):
            charm(each, number).granted = False

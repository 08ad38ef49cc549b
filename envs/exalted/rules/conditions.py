"""X54, X55: whether a Charm's effect applies, and how much it gives. The rules read effects through here."""

from sparring.envs.exalted.effects import ALTERNATIVES, FORM_OF, STATES, Condition, Form, Variable
from sparring.envs.exalted.rules.field import band
from sparring.envs.exalted.rules.initiative import crashed
from sparring.envs.exalted.state import (
    UNDECIDED,
    Charm,
    Clause,
    Duration,
    ExaltedFight,
    Fighter,
    Kind,
    Stage,
    Weapon,
    charm,
    fighter,
    weapon,
)
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import clear, local
from sparring.envs.jit.records import FighterIndex, Int32, Record


class Context(Record):
    """What conditions and amounts are read against. In defence, the target is the attacker."""

    facts: Int32  # The conditions that hold.
    tags: Int32
    target: FighterIndex  # With no target, the fighter.
    attacking: bool
    threshold: int
    damage: int


@rule
def _describe(context: Context, me: Fighter, target: Fighter, arm: Weapon, kind: int) -> None:
    clear(context)
    context.target, context.tags = target.index, arm.tags
    facts = Condition.ARCHERY << arm.ability | Condition.CRASHED * crashed(me)
    if kind != UNDECIDED:
        facts |= Condition.WITHERING << min(kind, Kind.GAMBIT_1)
    if target.index != me.index:
        facts |= Condition.CLOSE << band(me.at, target.at)
        facts |= Condition.TARGET_CRASHED * crashed(target) | Condition.TARGET_PRONE * target.prone
        facts |= Condition.HIGHER_INITIATIVE * (me.initiative > target.initiative)
        facts |= Condition.LOWER_INITIATIVE * (me.initiative < target.initiative)
    context.facts = facts


@rule
def attack_context(context: Context, fight: ExaltedFight, me: Fighter, target: Fighter, arm: Weapon, kind: int) -> None:
    _describe(context, me, target, arm, kind)
    opening = me.gift_target == target.index or (fight.attack.opening and fight.attack.attacker == me.index)
    aimed = me.aiming_at == target.index and not fight.attack.counter
    context.attacking, context.facts = True, context.facts | Condition.OPENING * opening | Condition.AIMED * aimed


@rule
def defense_context(context: Context, me: Fighter, attacker: Fighter, kind: int, parrying: bool) -> None:
    """Conditions on a weapon are about the defender's own."""
    _describe(context, me, attacker, weapon(me, me.main_weapon), kind)
    context.facts |= Condition.PARRY if parrying else Condition.EVASION


@rule
def kind_pending(fight: ExaltedFight, attacker: Fighter) -> int:
    """The kind of the attack that a fighter is making, or UNDECIDED."""
    if fight.attack.attacker == attacker.index:
        return fight.attack.kind
    return fight.clash.kind if fight.clash.attacker == attacker.index else UNDECIDED


@rule
def meets(wanted: int, facts: int) -> bool:
    for group in ALTERNATIVES:
        if wanted & group and not wanted & group & facts:
            return False
    return wanted & STATES & ~facts == 0


@rule
def applies(known: Charm, clause: Clause, context: Context) -> bool:
    has_tag = known.tags == 0 or known.tags & context.tags != 0
    return has_tag and meets(known.when, context.facts) and meets(clause.when, context.facts)


@rule
def _value(fight: ExaltedFight, variable: int, steps: int, context: Context) -> int:
    if variable == Variable.STEPS:
        return steps
    if variable == Variable.THRESHOLD:
        return context.threshold
    if variable == Variable.DAMAGE:
        return context.damage
    target = fighter(fight, context.target)
    return target.onslaught if variable == Variable.ONSLAUGHT else target.stamina


@rule
def bound_of(fight: ExaltedFight, bound: int, steps: int, context: Context) -> int:
    """A clause's `most` or `least`."""
    return bound if bound >= 0 else _value(fight, -bound, steps, context)


@rule
def amount_of(fight: ExaltedFight, clause: Clause, steps: int, context: Context) -> int:
    amount = clause.plus + 0
    if clause.variable != Variable.NONE:
        amount = min(max(amount + clause.times * _value(fight, clause.variable, steps, context), -99), 99)
    if clause.most:
        amount = min(amount, bound_of(fight, clause.most, steps, context))
    return amount if FORM_OF[clause.effect] == Form.AMOUNT else max(amount, 0)


@rule
def combined(effect: int, first: int, second: int) -> int:
    form = FORM_OF[effect]
    if form >= Form.FACES:
        return first | second
    return max(first, second) if form >= Form.FLAG else first + second


@rule
def given_by(fight: ExaltedFight, me: Fighter, number: int, steps: int, effect: int, context: Context) -> int:
    """How much of an effect one Charm gives, if it is active."""
    known, total = charm(me, number), 0
    for index in range(known.first_clause, known.last_clause):
        clause = me.clauses[index]
        if clause.effect == effect and applies(known, clause, context):
            total = combined(effect, total, amount_of(fight, clause, steps, context))
    return total


@rule
def _total(fight: ExaltedFight, me: Fighter, effect: int, context: Context) -> int:
    # A clash starts the clasher's turn, which ends the Charms that last until then.
    starting = context.attacking and fight.stage == Stage.CLASH and me.index == fight.attack.target and not me.delaying
    total = 0
    for number in range(me.charm_count):
        known = charm(me, number)
        if known.active and not (starting and known.duration == Duration.TURN):
            total = combined(effect, total, given_by(fight, me, number, known.bought, effect, context))
    return total


@rule
def has_effect(me: Fighter, effect: int) -> bool:
    """Whether some active Charm has it, whatever its conditions."""
    return me.in_effect >> effect & 1 != 0


@rule
def attack_bonus(
    fight: ExaltedFight, me: Fighter, effect: int, target: Fighter, arm: Weapon, kind: int, threshold: int = 0
) -> int:
    """How much of an effect the active Charms give to an attack. It costs one who has none of them a single test."""
    return _attack_bonus(fight, me, effect, target, arm, kind, threshold) if has_effect(me, effect) else 0


@rule(cold=True)
def _attack_bonus(
    fight: ExaltedFight, me: Fighter, effect: int, target: Fighter, arm: Weapon, kind: int, threshold: int
) -> int:
    context = local(Context)
    attack_context(context, fight, me, target, arm, kind)
    context.threshold = threshold
    return _total(fight, me, effect, context)


@rule
def defense_bonus(fight: ExaltedFight, me: Fighter, effect: int, attacker: Fighter, kind: int, parrying: bool) -> int:
    """The same against an attack. To leave the attacker open, give the fighter in their place."""
    return _defense_bonus(fight, me, effect, attacker, kind, parrying) if has_effect(me, effect) else 0


@rule(cold=True)
def _defense_bonus(fight: ExaltedFight, me: Fighter, effect: int, attacker: Fighter, kind: int, parrying: bool) -> int:
    context = local(Context)
    defense_context(context, me, attacker, kind, parrying)
    context.threshold = fight.attack.threshold
    return _total(fight, me, effect, context)

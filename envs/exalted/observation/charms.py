"""A Charm by what it does: in general, and at the decision in hand."""

from sparring.envs.core.action_mask import is_open
from sparring.envs.exalted.effects import (
    FORM_OF,
    KINDS_OF,
    PART_OF,
    UPON_USE,
    Condition,
    Effect,
    Form,
    Measure,
    Part,
    Variable,
)
from sparring.envs.exalted.observation.estimates import PER_DIE, PER_PLAIN_DIE, to_hit
from sparring.envs.exalted.observation.features import CharmFeatures, FighterFeatures, FightFeatures, tens
from sparring.envs.exalted.rules.activation import all_steps, benefit_of
from sparring.envs.exalted.rules.benefit import (
    LEVEL_WORTH,
    SURE_DEFENSE,
    USUAL_THRESHOLD,
    Benefit,
    Moment,
    add_effect,
    potency,
)
from sparring.envs.exalted.rules.charms import initiative_for, motes_for
from sparring.envs.exalted.rules.defense import defense, margin_of
from sparring.envs.exalted.state import (
    UNDECIDED,
    Charm,
    Clause,
    ExaltedFight,
    Fighter,
    Kind,
    Stage,
    charm,
    fighter,
    weapon,
)
from sparring.envs.exalted.verbs import Verb
from sparring.envs.jit.bits import count
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import clear, local

_DECISIVE = Condition.DECISIVE.value


@rule
def _usual_amount(known: Charm, clause: Clause, steps: int) -> float:
    """On a pool of ten dice or so, whatever the conditions."""
    effect, form, amount = clause.effect, FORM_OF[clause.effect], clause.plus + 0
    if form == Form.FACE:
        return 2.0 * max(amount - 1, 1)
    if form == Form.FACES or form == Form.PENALTIES:
        return min(count(amount), 3)
    if form == Form.POISON or form == Form.BAND:
        return potency(known.poison) if form == Form.POISON else 1.0
    if effect in (Effect.REROLL_FAILURES, Effect.DAMAGE_REROLL_FAILURES):
        return 6.0
    amount += clause.times * (steps if clause.variable == Variable.STEPS else USUAL_THRESHOLD)
    amount = min(amount, clause.most) if clause.most > 0 else amount
    if form == Form.MARGIN:
        return min(amount, SURE_DEFENSE // 3)
    return amount * (1 + (PART_OF[effect] == Part.DAMAGE and KINDS_OF[effect] == _DECISIVE))


@rule
def add_charm(totals: Benefit, me: Fighter, known: Charm) -> None:
    """What a Charm usually gives, with the steps that were bought or else with all."""
    for index in range(known.first_clause, known.last_clause):
        clause = me.clauses[index]
        amount = _usual_amount(known, clause, known.bought or known.most_steps)
        add_effect(totals, clause.effect, amount, clause.upon & ~UPON_USE != 0)


@rule
def accuracy_in(totals: Benefit) -> float:
    """In dice, roughly. The next three are on a like scale."""
    return totals.amounts[Measure.ACCURACY] + 2 * totals.amounts[Measure.REACH]


@rule
def damage_in(totals: Benefit) -> float:
    amounts = totals.amounts
    return amounts[Measure.DAMAGE] + amounts[Measure.BLOWS] + 4 * amounts[Measure.TARGETS]


@rule
def protection_in(totals: Benefit) -> float:
    amounts = totals.amounts
    return 2 * amounts[Measure.DEFENSE] + amounts[Measure.ABSORPTION] + amounts[Measure.HARDNESS] // 2


@rule
def recovery_in(totals: Benefit) -> float:
    amounts = totals.amounts
    return amounts[Measure.INITIATIVE] + LEVEL_WORTH * amounts[Measure.HEALING] + 0.5 * amounts[Measure.TRIGGERED]


@rule(cold=True)
def describe_charms(out: FightFeatures, me: Fighter) -> None:
    totals = local(Benefit)
    for number in range(me.usable_charms):
        known, slot = charm(me, number), out.charm[number]
        clear(totals)
        add_charm(totals, me, known)
        steps = known.most_steps
        slot.cost = tens(
            motes_for(known, steps) + 5 * (known.willpower + known.health) + 2 * initiative_for(known, steps)
        )
        slot.accuracy, slot.protection = tens(accuracy_in(totals)), tens(protection_in(totals))
        slot.damage = tens(damage_in(totals) + 6 * totals.amounts[Measure.COUNTERATTACKS])
        slot.recovery, slot.lasting = tens(recovery_in(totals)), known.duration * 0.5


@rule(cold=True)
def boost_of(me: Fighter) -> float:
    """What the active Charms add."""
    totals = local(Benefit)
    clear(totals)
    for number in range(me.charm_count):
        if charm(me, number).active:
            add_charm(totals, me, charm(me, number))
    return accuracy_in(totals) + damage_in(totals) + protection_in(totals)


@rule(cold=True)
def describe_repertoire(row: FighterFeatures, me: Fighter) -> None:
    """What the Charms that could be paid for would add, and what waits on a trigger."""
    totals = local(Benefit)
    clear(totals)
    for number in range(me.charm_count):
        known = charm(me, number)
        payable = me.motes >= motes_for(known, min(known.most_steps, 1)) and me.willpower_points >= known.willpower
        if payable and not known.spent and (not known.active or number >= me.usable_charms):
            add_charm(totals, me, known)
    row.charm_accuracy, row.charm_damage = tens(accuracy_in(totals)), tens(0.5 * damage_in(totals))
    row.charm_protection, row.charm_triggers = (
        tens(0.5 * protection_in(totals)),
        tens(totals.amounts[Measure.TRIGGERED]),
    )
    row.counters = totals.amounts[Measure.COUNTERATTACKS] > 0


@rule
def _chances(fight: ExaltedFight, me: Fighter, moment: Moment, benefit: Benefit) -> tuple[float, float]:
    """That the moment's attack hits, without the Charm and with it."""
    other, points = fighter(fight, moment.target), benefit.amounts[Measure.DEFENSE]
    if fight.stage == Stage.LATE:
        return 1.0, 1.0 * (points < margin_of(fight, fight.attack.threshold))
    if fight.stage == Stage.AFTER or moment.kind == UNDECIDED:
        return 1.0, 1.0
    attacker, target = (me, other) if moment.attacking else (other, me)
    against = defense(fight, target, attacker, weapon(attacker, moment.weapon)) * (not fight.attack.savage)
    dice = round(benefit.amounts[Measure.ACCURACY])
    before = to_hit(fight, attacker, target, moment.weapon, moment.kind, against)[0]
    if not dice and not points:
        return before, before
    return before, to_hit(fight, attacker, target, moment.weapon, moment.kind, against + round(points), dice)[0]


@rule
def _describe_use(out: CharmFeatures, fight: ExaltedFight, me: Fighter, number: int) -> None:
    known, moment, benefit = charm(me, number), local(Moment), local(Benefit)
    steps, amounts = all_steps(fight, me, number), benefit.amounts
    benefit_of(fight, me, number, steps, moment, benefit)
    before, after = _chances(fight, me, moment, benefit)
    out.usable, out.motes, out.willpower = 1.0, tens(motes_for(known, steps)), known.willpower
    out.initiative = tens(2 * (initiative_for(known, steps) + LEVEL_WORTH * known.health))
    out.hit_gain = abs(after - before)
    dice = amounts[Measure.DAMAGE] + amounts[Measure.ABSORPTION]
    if moment.kind == Kind.WITHERING:
        dice += PER_DIE * amounts[Measure.ACCURACY] + amounts[Measure.DEFENSE]
        out.withering_gain = tens(4 * after * PER_DIE * dice)
    else:
        out.decisive_gain = tens(4 * after * PER_PLAIN_DIE * (dice + 0.5 * amounts[Measure.HARDNESS]))
    triggered = amounts[Measure.TRIGGERED] * (after if moment.attacking else 0.5)
    out.other_gain = tens(2 * (amounts[Measure.INITIATIVE] + LEVEL_WORTH * amounts[Measure.HEALING] + triggered))
    out.attacks = 0.5 * (amounts[Measure.REACH] + amounts[Measure.COUNTERATTACKS] + min(amounts[Measure.TARGETS], 6))
    out.blows = 0.25 * amounts[Measure.BLOWS]
    if is_open(fight, Verb.HALF_CHARM_1 + number):
        benefit_of(fight, me, number, steps // 2, moment, benefit)
        out.half_hit_gain = abs(_chances(fight, me, moment, benefit)[1] - before)


@rule(cold=True)
def describe_uses(out: FightFeatures, fight: ExaltedFight, me: Fighter) -> None:
    for number in range(me.usable_charms):
        out.charm[number].active = charm(me, number).active
        if fight.decider == me.index and is_open(fight, Verb.CHARM_1 + number):
            _describe_use(out.charm[number], fight, me, number)

"""X54: what a Charm would do at this moment. The mask, the scripts and the observation all go by this."""

from typing import Annotated

from sparring.envs.core.fight import enemies_of
from sparring.envs.exalted.effects import (
    ANY_DEFENSE,
    FORM_OF,
    MEASURE_OF,
    PART_OF,
    UPON_USE,
    WORTH_OF,
    Condition,
    Effect,
    Form,
    Measure,
    Part,
    Penalty,
)
from sparring.envs.exalted.rules.charms import has_clause
from sparring.envs.exalted.rules.conditions import Context, amount_of, applies, attack_bonus, attack_context, bound_of
from sparring.envs.exalted.rules.damage_dice import damage_tricks, gambit_tricks, withering_dice
from sparring.envs.exalted.rules.declaring import attack_on
from sparring.envs.exalted.rules.defense import (
    ambushed,
    cover_against,
    defense_by,
    defense_under_cap,
    hardness_met,
    hardness_of,
    margin_of,
    parry_lead,
    protection,
    soak_of,
    stopped_by,
)
from sparring.envs.exalted.rules.dice import DOUBLED, mean_of_die, tricks_of
from sparring.envs.exalted.rules.field import band, can_step, within
from sparring.envs.exalted.rules.initiative import crashed
from sparring.envs.exalted.rules.pools import attack_pool, attack_tricks, dice_under_cap
from sparring.envs.exalted.rules.sharing import initiative_to_roll
from sparring.envs.exalted.rules.triggers import may_attack_again, may_step, recallable
from sparring.envs.exalted.rules.weapons import could_strike, in_sight, lacks_aim, passes_cover, range_of, tagged
from sparring.envs.exalted.state import (
    NO_PARRY,
    UNDECIDED,
    Band,
    Cover,
    Deed,
    ExaltedFight,
    Fighter,
    Kind,
    Option,
    Poison,
    Stage,
    Tag,
    charm,
    fighter,
    weapon,
)
from sparring.envs.jit.bits import count
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.memory import assign, clear, local
from sparring.envs.jit.records import NOBODY, Float64, Record

LEVEL_WORTH = 3
"""In Initiative."""
SLIGHT = 0.01
"""For what matters only together with something else."""
SURE_DEFENSE = 15
USUAL_THRESHOLD = USUAL_DAMAGE = 3
"""They stand in for what is not yet rolled."""


class Moment(Context):
    """A context, with what can still make a difference in it."""

    parts: int
    triggers: int
    known_damage: bool
    weapon: int  # The attacker's, as is the kind.
    kind: int


class Benefit(Record):
    amounts: Annotated[list[Float64], len(Measure)]
    gain: Float64  # Of all that is no drawback, in no one unit. A Charm with none can do nothing.


@rule
def add_effect(benefit: Benefit, effect: int, amount: float, triggered: bool) -> None:
    measure, worth = MEASURE_OF[effect], amount * WORTH_OF[effect]
    if triggered:
        measure, worth = Measure.TRIGGERED, worth * (LEVEL_WORTH if measure == Measure.HEALING else 1)
    benefit.amounts[measure] += worth
    benefit.gain += max(worth, 0.0)


@rule
def potency(dose: Poison) -> float:
    """Roughly the Initiative that it costs one who resists a round or two of it."""
    return (dose.damage + dose.penalty) * max(dose.duration - 1.5, 0.5)


@rule
def with_trick(tricks: int, effect: int, amount: int) -> int:
    if FORM_OF[effect] == Form.FACE:
        return tricks & ~DOUBLED | max(tricks & DOUBLED, amount)
    return tricks | (tricks_of(0, amount, 0) if FORM_OF[effect] == Form.FACES else tricks_of(0, 0, amount))


@rule
def trick_in_dice(dice: int, tricks: int, effect: int, amount: int) -> float:
    """The dice that would add as much as a trick does."""
    return max(dice, 1) * (mean_of_die(with_trick(tricks, effect, amount)) / mean_of_die(tricks) - 1)


@rule
def _cover_to_ignore(fight: ExaltedFight, me: Fighter, moment: Moment) -> int:
    cover = cover_against(fight, fighter(fight, moment.target), me, weapon(me, moment.weapon), moment.kind)
    return cover * (cover != Cover.FULL and fight.clash.attacker == NOBODY)


@rule
def _for_the_roll(fight: ExaltedFight, me: Fighter, effect: int, amount: int, moment: Moment, added: float) -> float:
    target, arm, kind = fighter(fight, moment.target), weapon(me, moment.weapon), moment.kind
    if effect == Effect.WAIVE_AIM:
        return lacks_aim(fight, me, arm, target, kind)
    if effect == Effect.RANGE:
        return range_of(fight, me, arm, target, kind) < band(me.at, target.at) < amount
    if effect == Effect.THROUGH_COVER:
        return not in_sight(me, target, Band.EXTREME) and not passes_cover(fight, me, arm, target, kind)
    if effect == Effect.ATTACK_DICE or effect == Effect.ATTACK_SUCCESSES:
        room = max(dice_under_cap(fight, me, target, arm, kind) - int(added), 0)
        return min(amount, room if effect == Effect.ATTACK_DICE else room // 2)
    if effect == Effect.DOUBLE or effect == Effect.REROLL or effect == Effect.REROLL_FAILURES:
        return trick_in_dice(
            weapon(me, me.main_weapon).pool, attack_tricks(fight, me, target, arm, kind), effect, amount
        )
    if effect == Effect.WAIVE_ATTACK:
        dice = attack_pool(fight, me, target, moment.weapon, kind, False, amount)
        dice -= attack_pool(fight, me, target, moment.weapon, kind, False)
        return dice + 2 * _cover_to_ignore(fight, me, moment) * (amount & Penalty.COVER != 0)
    if effect == Effect.IGNORE_COVER:
        return min(amount, _cover_to_ignore(fight, me, moment))
    return amount * (effect != Effect.KEEP_ONSLAUGHT or not target.onslaught_kept)


@rule
def _for_the_damage(fight: ExaltedFight, me: Fighter, effect: int, amount: int, moment: Moment) -> float:
    target, arm, kind = fighter(fight, moment.target), weapon(me, moment.weapon), moment.kind
    if effect == Effect.IGNORE_SOAK:
        return max(min(amount, soak_of(fight, target, me) - attack_bonus(fight, me, effect, target, arm, kind)), 0)
    if effect == Effect.OVERWHELMING:
        return max(min(amount, arm.overwhelming + amount - withering_dice(fight, me, target, arm, Option.NONE, 0)), 0)
    if effect == Effect.IGNORE_HARDNESS:
        dice, hardness = initiative_to_roll(fight, me), hardness_met(fight, me, target, arm, Option.NONE)
        breaks = stopped_by(fight, dice, hardness) and not stopped_by(fight, dice, hardness - amount)
        return 2.0 * dice if breaks else SLIGHT * may_harden(fight, target, me)
    if effect == Effect.LETHAL:
        return tagged(arm, Tag.BASHING) and not attack_bonus(fight, me, effect, target, arm, kind)
    if effect == Effect.GAMBIT_DOUBLE:
        return trick_in_dice(me.initiative, gambit_tricks(fight, me, target, arm, kind), effect, amount)
    if effect == Effect.DAMAGE_DOUBLE or effect == Effect.DAMAGE_REROLL or effect == Effect.DAMAGE_REROLL_FAILURES:
        dice = initiative_to_roll(fight, me)
        if kind == Kind.WITHERING:
            dice = withering_dice(fight, me, target, arm, Option.NONE, moment.threshold)
        return trick_in_dice(dice, damage_tricks(fight, me, target, arm, kind), effect, amount)
    if effect == Effect.SPLIT:
        return 0 if fight.turn.sharing else max(min(amount, me.initiative) - 1, 0)
    if effect == Effect.WHOLE_ZONE:
        widens = fight.turn.only_target == NOBODY and not attack_bonus(fight, me, effect, target, arm, kind)
        return widens * (count(within(fight, target, enemies_of(fight, me.index), Band.CLOSE)) - 1)
    return amount


@rule
def may_harden(fight: ExaltedFight, me: Fighter, attacker: Fighter) -> bool:
    """Whether the fighter has Hardness, or a Charm that could give some."""
    could = me.knows >> Effect.HARDNESS & 1 or me.knows >> Effect.LEAST_HARDNESS & 1
    return hardness_of(fight, me, attacker) > 0 or (could != 0 and not crashed(me))


@rule
def _for_the_defense(fight: ExaltedFight, me: Fighter, effect: int, amount: int, moment: Moment) -> float:
    attacker, parrying = fighter(fight, moment.target), moment.facts & Condition.PARRY != 0
    if effect == Effect.MISS:
        late, margin = fight.stage == Stage.LATE, margin_of(fight, fight.attack.threshold)
        stops = amount > protection(fight, me, effect, attacker, moment.kind) and (amount >= margin or not late)
        return stops * (margin if late else min(amount, SURE_DEFENSE))
    if fight.clash.attacker != NOBODY:
        return 0.0
    if effect == Effect.WAIVE_DEFENSE:
        arm = weapon(attacker, moment.weapon)
        return defense_by(fight, me, attacker, arm, parrying, amount) - defense_by(fight, me, attacker, arm, parrying)
    if ambushed(fight, me, attacker, parrying):
        return 0.0
    return min(amount, max(defense_under_cap(fight, me, attacker, parrying), 0)) if effect == Effect.DEFENSE else amount


@rule
def _for_protection(fight: ExaltedFight, me: Fighter, effect: int, amount: int, moment: Moment) -> float:
    attacker = fighter(fight, moment.target)
    if effect == Effect.HARDNESS or effect == Effect.LEAST_HARDNESS:
        had = max(me.hardness, protection(fight, me, effect, attacker, Kind.DECISIVE)) * (effect != Effect.HARDNESS)
        return 0 if crashed(me) else max(amount - had, 0)
    if FORM_OF[effect] == Form.FLAG and protection(fight, me, effect, attacker, moment.kind):
        return 0.0
    if effect == Effect.COUNTERATTACK:
        return fight.stage == Stage.DEFEND and may_attack_again(fight, me, False) and could_strike(fight, me, attacker)
    return amount


@rule
def at_once(fight: ExaltedFight, me: Fighter, effect: int, amount: int, dose: Poison, context: Context) -> float:
    """How much of an effect that happens at once would tell."""
    target = fighter(fight, context.target)
    if effect == Effect.GAIN_INITIATIVE:
        return amount * (not me.group)
    if effect == Effect.HEAL:
        return min(amount, me.damage)
    if effect == Effect.RECALL_WEAPON:
        return recallable(me, amount) != UNDECIDED
    if effect == Effect.EXTRA_ATTACK:
        return may_attack_again(fight, me, context.attacking) and (context.attacking or could_strike(fight, me, target))
    if PART_OF[effect] == Part.USER:
        return amount
    if not fight.standing >> target.index & 1:
        return 0.0
    if effect == Effect.MOVE_TOWARD or effect == Effect.MOVE_AWAY:
        return may_step(fight, me, target, effect == Effect.MOVE_AWAY) or fight.stage != Stage.AFTER
    if effect == Effect.TURN_PENALTY or effect == Effect.SCENE_PENALTY:
        return max(amount - (target.turn_penalty if effect == Effect.TURN_PENALTY else target.scene_penalty), 0)
    if target.group and effect != Effect.DEFENSE_PENALTY:
        return 0.0
    if effect == Effect.POISON:
        return potency(dose)
    if effect == Effect.KNOCK_BACK:
        return can_step(fight, target.at, me.at, True)
    return amount * (effect != Effect.KNOCK_PRONE or not target.prone)


@rule(cold=True)
def deed_worth(fight: ExaltedFight, me: Fighter, target: Fighter, deed: Deed) -> float:
    """X62: in Initiative."""
    context, benefit = local(Context), local(Benefit)
    attack_context(context, fight, me, target, weapon(me, me.main_weapon), Kind.GAMBIT_1)
    context.threshold = USUAL_THRESHOLD
    clear(benefit)
    for index in range(deed.clause_count):
        clause = deed.clauses[index]
        amount = at_once(fight, me, clause.effect, amount_of(fight, clause, 0, context), deed.poison, context)
        add_effect(benefit, clause.effect, amount, True)
    return benefit.amounts[Measure.TRIGGERED]


@rule
def _weigh_clauses(fight: ExaltedFight, me: Fighter, number: int, steps: int, moment: Moment, out: Benefit) -> None:
    clear(out)
    known = charm(me, number)
    for index in range(known.first_clause, known.last_clause):
        clause = me.clauses[index]
        effect, part = clause.effect, PART_OF[clause.effect]
        due = clause.upon & moment.triggers and not known.granted if clause.upon else part & moment.parts != 0
        if not due or not applies(known, clause, moment):
            continue
        amount, least = amount_of(fight, clause, steps, moment), bound_of(fight, clause.least, steps, moment)
        if amount <= 0:
            useful = float(amount)
        elif clause.upon:
            likely = moment.damage >= least if moment.known_damage else 1 / (1 + 0.25 * least)
            useful = likely * at_once(fight, me, effect, amount, known.poison, moment)
        elif part == Part.REACH or part == Part.ROLL:
            useful = _for_the_roll(fight, me, effect, amount, moment, out.amounts[Measure.ACCURACY])
        elif part == Part.DAMAGE or part == Part.SHAPE:
            useful = _for_the_damage(fight, me, effect, amount, moment)
        elif part == Part.DEFENSE:
            useful = _for_the_defense(fight, me, effect, amount, moment)
        else:
            useful = _for_protection(fight, me, effect, amount, moment)
        add_effect(out, effect, useful, clause.upon & ~UPON_USE != 0 and not moment.known_damage)


@rule
def _lessen_defense(benefit: Benefit, to: float) -> None:
    benefit.gain -= benefit.amounts[Measure.DEFENSE] - to
    benefit.amounts[Measure.DEFENSE] = to


@rule
def _weigh_late(fight: ExaltedFight, me: Fighter, number: int, moment: Moment, out: Benefit) -> None:
    """Defense past a miss is of no use, nor is less than a miss where the threshold counts for nothing."""
    attacker, margin = fighter(fight, moment.target), margin_of(fight, fight.attack.threshold)
    points = out.amounts[Measure.DEFENSE]
    if points > 0 and not has_clause(me, charm(me, number), Effect.MISS):
        floor = 1 if fight.options.hit_on_tie else 0
        before = defense_by(fight, me, attacker, weapon(attacker, moment.weapon), moment.facts & Condition.PARRY != 0)
        points = min(max(before + points, floor) - max(before, floor), margin)
        _lessen_defense(out, points * (points == margin or moment.kind == Kind.WITHERING))


@rule(cold=True)
def weigh(fight: ExaltedFight, me: Fighter, number: int, steps: int, moment: Moment, out: Benefit) -> None:
    """What a Charm would add, bought with so many steps."""
    _weigh_clauses(fight, me, number, steps, moment, out)
    if not moment.parts & Part.DEFENSE:
        return
    known = charm(me, number)
    if known.names_a_defense and me.parry != NO_PARRY and attack_on(fight, me).guardian != me.index:
        _weigh_other_defense(fight, me, number, steps, moment, out)
    if fight.stage == Stage.LATE:
        _weigh_late(fight, me, number, moment, out)


@rule
def _weigh_other_defense(
    fight: ExaltedFight, me: Fighter, number: int, steps: int, moment: Moment, out: Benefit
) -> None:
    """X3: a Charm for the lesser of Parry and Evasion tells by as much as it makes that the greater."""
    other = local(Benefit)
    moment.facts ^= ANY_DEFENSE
    _weigh_clauses(fight, me, number, steps, moment, other)
    moment.facts ^= ANY_DEFENSE
    points = other.amounts[Measure.DEFENSE] - abs(parry_lead(fight, me, fighter(fight, moment.target)))
    if points > out.amounts[Measure.DEFENSE]:
        _lessen_defense(other, points)
        assign(out, other)

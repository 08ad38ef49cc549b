"""X47, X48: which Charms and what spending are legal at each of the three moments."""

from sparring.envs.core.action_mask import forbid, just
from sparring.envs.exalted.messages import Why
from sparring.envs.exalted.rules.charms import aids_attack, aids_damage, aids_roll
from sparring.envs.exalted.rules.declaring import attack_on, being_declared, excellency_step
from sparring.envs.exalted.rules.initiative import can_pay, crashed
from sparring.envs.exalted.rules.modifiers import ambushed, defense_under_cap, dice_under_cap
from sparring.envs.exalted.rules.turns import action_left
from sparring.envs.exalted.rules.weapons import least_initiative
from sparring.envs.exalted.state import (
    MAX_CHARMS,
    Attack,
    Charm,
    CharmType,
    Duration,
    ExaltedFight,
    Fighter,
    Kind,
    Stage,
    charm,
    fighter,
    weapon,
)
from sparring.envs.exalted.verbs import CHARMS, EXCELLENCIES, Verb
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY


@rule
def limit_charms(fight: ExaltedFight, me: Fighter) -> None:
    if me.charm_count == 0:
        forbid(fight, CHARMS, Why.NOT_AN_OPTION)
        return
    for number in range(MAX_CHARMS):
        why = _refusal(fight, me, charm(me, number)) if number < me.charm_count else Why.NOT_AN_OPTION
        if why != Why.ALLOWED:
            forbid(fight, just(Verb.CHARM_1 + number), why)


@rule
def _refusal(fight: ExaltedFight, me: Fighter, wanted: Charm) -> int:
    if wanted.active or (wanted.used and fight.stage == Stage.TURN):
        return Why.ALREADY_USED
    if me.motes < wanted.motes or me.willpower_points < wanted.willpower:
        return Why.CANNOT_PAY
    if not can_pay(me, me.initiative, wanted.initiative):
        return Why.TOO_LITTLE_INITIATIVE
    if fight.stage == Stage.TURN:
        return _refusal_on_turn(fight, me, wanted)
    if fight.stage == Stage.BOOST:
        return _refusal_attacking(fight, me, wanted)
    return _refusal_defending(fight, me, wanted)


@rule
def _helps_any_time(me: Fighter, wanted: Charm) -> bool:
    restores = (wanted.gain_initiative > 0 and not me.group) or (wanted.heal > 0 and me.damage > 0)
    return restores or wanted.duration != Duration.INSTANT


@rule
def _refusal_on_turn(fight: ExaltedFight, me: Fighter, wanted: Charm) -> int:
    if wanted.type == CharmType.SUPPLEMENTAL:
        # It is declared with the attack, but must come first, since it makes that attack legal.
        return Why.ALLOWED if wanted.effects.waive_aim and action_left(fight) else Why.WRONG_MOMENT
    if wanted.type == CharmType.SIMPLE:
        if not action_left(fight) or fight.turn.charm_attack:
            return Why.ACTION_SPENT
        if fight.turn.flurry:
            return Why.NOT_FLURRIED
        if me.holding != NOBODY:
            return Why.IN_GRAPPLE
    attacking = aids_attack(wanted.effects) and (action_left(fight) or fight.turn.grapple_owed)
    return Why.ALLOWED if attacking or _helps_any_time(me, wanted) else Why.WRONG_MOMENT


@rule
def _rolls(fight: ExaltedFight) -> bool:
    """X29: a decisive Savage has no attack roll."""
    return not fight.attack.savage or fight.attack.kind == Kind.WITHERING


@rule
def _refusal_attacking(fight: ExaltedFight, me: Fighter, wanted: Charm) -> int:
    attack, effects = being_declared(fight), wanted.effects
    arm = weapon(me, attack.weapon)
    helps = (aids_roll(effects) and _rolls(fight)) or aids_damage(effects, attack.kind)
    if wanted.type != CharmType.SUPPLEMENTAL or not (helps or _helps_any_time(me, wanted)):
        return Why.WRONG_MOMENT
    if effects.attack_dice + 2 * effects.attack_successes > max(dice_under_cap(me, arm), 0):
        return Why.OVER_CAP
    return Why.WOULD_CRASH if _leaves_too_little(me, attack, wanted) else Why.ALLOWED


@rule
def _leaves_too_little(me: Fighter, attack: Attack, wanted: Charm) -> bool:
    """X9: whether a Charm's cost leaves too little Initiative for the fighter's own attack."""
    needs_initiative = attack.kind != Kind.WITHERING or attack.savage
    least = 1 if attack.savage else least_initiative(attack.kind, weapon(me, attack.weapon), attack.difficulty)
    return needs_initiative and me.initiative - wanted.initiative < least


@rule
def _defense_counts(fight: ExaltedFight, me: Fighter) -> bool:
    if fight.attack.savage or fight.clash.attacker != NOBODY:
        return False
    return not ambushed(fight, me, fighter(fight, fight.attack.attacker))


@rule
def _refusal_defending(fight: ExaltedFight, me: Fighter, wanted: Charm) -> int:
    attack, effects, clashing = attack_on(fight, me), wanted.effects, fight.clash.attacker != NOBODY
    raises_defense = effects.defense > 0 or (effects.ignore_onslaught > 0 and me.onslaught > 0)
    soaks = effects.soak > 0 and attack.kind == Kind.WITHERING
    hardens = effects.hardness > 0 and attack.kind == Kind.DECISIVE and not crashed(me)
    answers = effects.counterattack > 0 and not attack.counter and not clashing
    helps = (raises_defense and _defense_counts(fight, me)) or soaks or hardens or answers
    if wanted.type != CharmType.REFLEXIVE or not (helps or _helps_any_time(me, wanted)):
        return Why.WRONG_MOMENT
    if clashing and _leaves_too_little(me, attack_on(fight, fighter(fight, attack.attacker)), wanted):
        return Why.WOULD_CRASH
    return Why.OVER_CAP if effects.defense > max(defense_under_cap(me, attack.guardian == me.index), 0) else Why.ALLOWED


@rule
def limit_spending(fight: ExaltedFight, me: Fighter) -> None:
    limit_charms(fight, me)
    if not (_rolls(fight) if fight.stage == Stage.BOOST else _defense_counts(fight, me)):
        forbid(fight, EXCELLENCIES, Why.NOT_AN_OPTION)
        forbid(fight, just(Verb.WILLPOWER), Why.NOT_AN_OPTION)
    if me.bought_dice or me.bought_defense:
        forbid(fight, EXCELLENCIES, Why.ALREADY_USED)
    if excellency_step(fight, me, True) == 0:
        forbid(fight, EXCELLENCIES, Why.CANNOT_PAY)
    if excellency_step(fight, me, False) == 0:
        forbid(fight, just(Verb.EXCELLENCY_HALF), Why.NOT_AN_OPTION)
    if me.willed_success or me.willed_defense:
        forbid(fight, just(Verb.WILLPOWER), Why.ALREADY_USED)
    if me.willpower_points == 0:
        forbid(fight, just(Verb.WILLPOWER), Why.CANNOT_PAY)

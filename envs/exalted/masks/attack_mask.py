"""Which attacks are legal, and on whom: on a turn, in a clash, or as a counterattack."""

from sparring.envs.core.action_mask import any_in, any_open, forbid, is_open, just, narrow, open_among, pop_verb
from sparring.envs.exalted.messages import Why
from sparring.envs.exalted.rules.declaring import decode_attack
from sparring.envs.exalted.rules.field import within
from sparring.envs.exalted.rules.gambits import beneficiaries, fitting
from sparring.envs.exalted.rules.weapons import reach_among, spendable, weapon_refusal
from sparring.envs.exalted.state import Band, ExaltedFight, Fighter, Kind, Tag, weapon
from sparring.envs.exalted.verbs import (
    CHOPPING,
    CLASHES,
    DECISIVES,
    DISTRACTS,
    GAMBITS,
    PIERCING,
    SMASHING,
    STRIKES,
    UNHORSES,
    Verb,
)
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import FighterSet


@rule
def limit_kinds_of_attack(fight: ExaltedFight, me: Fighter) -> None:
    """What the fighter cannot do to anyone. It comes first, so that fewer verbs need their targets worked out."""
    if me.group:  # X50
        forbid(fight, DECISIVES, Why.GROUP)
    elif spendable(fight, me) <= 0:  # X8
        forbid(fight, DECISIVES, Why.CRASHED)
    if not me.tags_in_hand & Tag.CHOPPING:
        forbid(fight, CHOPPING, Why.LACKS_TAG)
    if not me.tags_in_hand & Tag.PIERCING:
        forbid(fight, PIERCING, Why.LACKS_TAG)
    if not me.tags_in_hand & Tag.SMASHING:
        forbid(fight, SMASHING, Why.LACKS_TAG)
    if any_open(fight, DISTRACTS) and not beneficiaries(fight, me):
        forbid(fight, DISTRACTS, Why.NO_BENEFICIARY)


@rule
def limit_attacks(fight: ExaltedFight, me: Fighter, targets: FighterSet) -> None:
    """Of the attacks that are open against some enemies, leave those that a weapon can make."""
    if any_open(fight, GAMBITS):
        _limit_gambits(fight, me, targets)
    close = within(fight, me, targets, Band.CLOSE)
    verbs = open_among(fight, STRIKES)
    while any_in(verbs):
        verb, verbs = pop_verb(verbs)
        _limit_by_weapons(fight, me, verb, close, targets & ~close)


@rule
def _limit_gambits(fight: ExaltedFight, me: Fighter, targets: FighterSet) -> None:
    narrow(fight, just(Verb.DISARM), fitting(fight, me, Kind.DISARM, targets), Why.UNFIT_TARGET)
    narrow(fight, UNHORSES, fitting(fight, me, Kind.UNHORSE, targets), Why.UNFIT_TARGET)
    if is_open(fight, Verb.GRAPPLE):
        narrow(fight, just(Verb.GRAPPLE), fitting(fight, me, Kind.GRAPPLE, targets), Why.UNFIT_TARGET)


@rule
def _limit_by_weapons(fight: ExaltedFight, me: Fighter, verb: int, close: FighterSet, distant: FighterSet) -> None:
    kind, option, difficulty = decode_attack(verb)
    reached, why = 0, int(Why.NOT_IN_HAND)
    for number in range(me.unarmed + 1):
        arm = weapon(me, number)
        refusal = weapon_refusal(fight, me, arm, kind, option, difficulty)
        why = max(why, Why.OUT_OF_REACH if refusal == Why.ALLOWED else refusal)
        if refusal == Why.ALLOWED:
            reached |= close if arm.range == Band.CLOSE else close | reach_among(fight, me, arm, distant)
            if reached and reached == close | distant:
                return
    if not any_open(fight, CLASHES):
        narrow(fight, just(verb), reached, why)
    else:  # A clash names no target, and no weapon has reached its one enemy.
        forbid(fight, just(verb), why)

"""Which attacks are legal, and on whom: on a turn, in a clash, or as a counterattack."""

from sparring.envs.core.action_mask import among, any_in, any_open, forbid, is_open, just, narrow, open_among, pop_verb
from sparring.envs.core.fight import enemies_of, only, pop
from sparring.envs.core.vocabulary import VerbSet, verb_set
from sparring.envs.exalted.effects import ANY_KIND, Effect
from sparring.envs.exalted.messages import Why
from sparring.envs.exalted.rules.activation import is_attack_charm
from sparring.envs.exalted.rules.benefit import may_harden
from sparring.envs.exalted.rules.conditions import has_effect
from sparring.envs.exalted.rules.declaring import decode_attack
from sparring.envs.exalted.rules.field import can_step, within
from sparring.envs.exalted.rules.gambits import beneficiaries, fitting
from sparring.envs.exalted.rules.size import dwarfs
from sparring.envs.exalted.rules.stealth import hidden_among
from sparring.envs.exalted.rules.weapons import reach_among, spendable, weapon_refusal
from sparring.envs.exalted.state import (
    MAX_GAMBITS,
    Band,
    ExaltedFight,
    Fighter,
    Kind,
    Option,
    Tag,
    charm,
    fighter,
    weapon,
)
from sparring.envs.exalted.verbs import (
    ATTACKS,
    CHOPPING,
    CLASHES,
    DECISIVES,
    DISTRACTS,
    GAMBITS,
    IDLE_TAGS,
    KIND_OF,
    OPTION_OF,
    OWN_GAMBITS,
    PIERCING,
    SMASHING,
    STRIKES,
    UNHORSES,
    Verb,
)
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.records import NOBODY, FighterSet

_ATTACKS_OF_KIND = tuple(
    (
        1 << kind,
        *verb_set(*(verb for verb in Verb if among(ATTACKS, verb) and min(KIND_OF[verb], Kind.GAMBIT_1) == kind)),
    )
    for kind in range(Kind.GAMBIT_1 + 1)
)
"""Each kind's Condition, and the two words of its VerbSet."""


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
    forbid(fight, IDLE_TAGS, Why.IDLE_TAG)
    for number in range(fight.gambit_count, MAX_GAMBITS * (fight.gambit_count > 0)):
        forbid(fight, just(Verb.GAMBIT_1 + number), Why.NOT_AN_OPTION)
    if not fight.gambit_count:
        forbid(fight, OWN_GAMBITS, Why.NOT_AN_OPTION)
    if any_open(fight, DISTRACTS) and not beneficiaries(fight, me):
        forbid(fight, DISTRACTS, Why.NO_BENEFICIARY)


@rule(cold=True)
def limit_by_simple_charm(fight: ExaltedFight, me: Fighter) -> None:
    """X54: the attack that a simple Charm makes is of a kind that it names."""
    for number in range(me.usable_charms):
        known = charm(me, number)
        for condition, low, high in _ATTACKS_OF_KIND:
            if known.active and is_attack_charm(known) and known.when & ANY_KIND and not known.when & condition:
                forbid(fight, (low, high), Why.NOT_THE_CHARMS_ATTACK)


@rule
def limit_targets(fight: ExaltedFight, me: Fighter, verbs: VerbSet) -> FighterSet:
    """On a turn, keep some verbs to the enemies who can be seen. Returns those."""
    enemies = enemies_of(fight, me.index)
    seen = enemies & ~hidden_among(fight, enemies)
    narrow(fight, verbs, enemies, Why.NOT_AN_ENEMY)
    if seen != enemies:  # X39
        narrow(fight, verbs, seen, Why.HIDDEN)
    if fight.turn.only_target != NOBODY:  # X10
        narrow(fight, ATTACKS, only(fight.turn.only_target), Why.SHIFT)
    return seen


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
        if OPTION_OF[verb] != Option.NONE and is_open(fight, verb):
            _keep_to(fight, verb, _worth_a_tag(fight, me, verb, targets), Why.IDLE_TAG)


@rule
def _keep_to(fight: ExaltedFight, verb: int, targets: FighterSet, why: int) -> None:
    if not among(CLASHES, verb):
        narrow(fight, just(verb), targets, why)
    elif not targets:  # A clash names no target, and has only the one enemy.
        forbid(fight, just(verb), why)


@rule
def _tag_tells(fight: ExaltedFight, me: Fighter, verb: int, victim: Fighter) -> bool:
    if OPTION_OF[verb] == Option.PIERCING:
        return victim.armor_soak > 0
    if OPTION_OF[verb] == Option.CHOPPING:
        return KIND_OF[verb] == Kind.WITHERING or may_harden(fight, victim, me)
    return not victim.group and (not victim.prone or can_step(fight, victim.at, me.at, True))


@rule
def _worth_a_tag(fight: ExaltedFight, me: Fighter, verb: int, targets: FighterSet) -> FighterSet:
    """X54: the targets on whom a tag could do something, or on another whom the blow may strike."""
    found, enemies, widens = 0, enemies_of(fight, me.index), me.group or me.knows >> Effect.WHOLE_ZONE & 1 != 0
    while enemies:
        index, enemies = pop(enemies)
        victim = fighter(fight, index)
        if not _tag_tells(fight, me, verb, victim):
            continue
        found |= only(index)
        if (widens or victim.guarding != NOBODY) and not among(CLASHES, verb):
            found |= within(fight, victim, targets if widens else targets & only(victim.guarding), Band.CLOSE)
    return found & targets


@rule
def _limit_gambits(fight: ExaltedFight, me: Fighter, targets: FighterSet) -> None:
    narrow(fight, just(Verb.DISARM), fitting(fight, me, Kind.DISARM, targets), Why.UNFIT_TARGET)
    narrow(fight, UNHORSES, fitting(fight, me, Kind.UNHORSE, targets), Why.UNFIT_TARGET)
    if is_open(fight, Verb.GRAPPLE):
        narrow(fight, just(Verb.GRAPPLE), fitting(fight, me, Kind.GRAPPLE, targets), Why.UNFIT_TARGET)
        narrow(fight, just(Verb.GRAPPLE), _small_enough(fight, me, targets), Why.TOO_LARGE)
    if fight.gambit_count:
        narrow(fight, OWN_GAMBITS, fitting(fight, me, Kind.GAMBIT_1, targets), Why.UNFIT_TARGET)


@rule
def _small_enough(fight: ExaltedFight, me: Fighter, targets: FighterSet) -> FighterSet:
    """X61."""
    found = 0
    while targets:
        index, targets = pop(targets)
        found |= (not dwarfs(fight, fighter(fight, index), me, weapon(me, me.unarmed), Kind.GRAPPLE)) << index
    return found


@rule
def _limit_by_weapons(fight: ExaltedFight, me: Fighter, verb: int, close: FighterSet, distant: FighterSet) -> None:
    kind, option, difficulty = decode_attack(verb)
    reached, why = 0, int(Why.NOT_IN_HAND)
    for number in range(me.unarmed + 1):
        arm = weapon(me, number)
        refusal = weapon_refusal(fight, me, arm, kind, option, difficulty)
        why = max(why, Why.OUT_OF_REACH if refusal == Why.ALLOWED else refusal)
        if refusal == Why.ALLOWED:
            at_range = arm.range != Band.CLOSE or has_effect(me, Effect.RANGE)
            reached |= close | reach_among(fight, me, arm, kind, distant) if at_range else close
            if reached and reached == close | distant:
                return
    _keep_to(fight, verb, reached, why)

"""The mask. A ruleset opens the verbs of a decision, and its rules strike them out.

Each strike gives its reason, so the code that forbids a move also explains it.
"""

from sparring.envs.core.fight import MOVE_STRIDE, DecisionKind, Fight, has, move_of, only
from sparring.envs.core.journal import Journal
from sparring.envs.core.vocabulary import MAX_VERBS, VERBS_A_WORD, VerbSet
from sparring.envs.jit.bits import count, lowest
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.lowering import narrating
from sparring.envs.jit.records import FighterSet

UNTARGETED = -1
SEVERAL = -1
NO_MOVE = -1

NOT_NOW = -1
BANNED = -2
"""Reasons of the core's own. A ruleset's are the members of its `Why`."""


@rule
def ask(fight: Fight, decider: int, decision_kind: DecisionKind, verbs: VerbSet) -> None:
    """Begin a decision with these verbs open, bans aside."""
    fight.decider = decider
    fight.decision_kind = decision_kind
    fight.open[0], fight.open[1] = verbs
    targets = fight.targets
    for verb in range(MAX_VERBS):
        targets[verb] = UNTARGETED
    forbid(fight, banned_to(fight, decider), BANNED)


@rule
def also_ask(fight: Fight, verbs: VerbSet) -> None:
    """Open more verbs that take no target, bans aside."""
    fight.open[0] |= verbs[0]
    fight.open[1] |= verbs[1]
    forbid(fight, banned_to(fight, fight.decider), BANNED)


@rule
def banned_to(fight: Fight, index: int) -> VerbSet:
    return fight.banned[2 * index], fight.banned[2 * index + 1]


@rule
def forbid(fight: Fight, verbs: VerbSet, why: int) -> None:
    if narrating() and fight.journal:
        _explain(fight, fight.journal, verbs, 0, why)
    fight.open[0] &= ~verbs[0]
    fight.open[1] &= ~verbs[1]


@rule
def narrow(fight: Fight, verbs: VerbSet, targets: FighterSet, why: int) -> None:
    """Allow the verbs no targets but these. Every verb that takes a target must pass through here."""
    if targets == 0:
        forbid(fight, verbs, why)
        return
    if narrating() and fight.journal:
        _explain(fight, fight.journal, verbs, targets, why)
    _narrow_word(fight, 0, verbs[0], targets)
    _narrow_word(fight, 1, verbs[1], targets)


@rule
def _narrow_word(fight: Fight, word: int, verbs: int, targets: FighterSet) -> None:
    verbs &= fight.open[word]
    while verbs:
        verb = word * VERBS_A_WORD + lowest(verbs)
        fight.targets[verb] &= targets
        if fight.targets[verb] == 0:
            fight.open[word] &= ~(verbs & -verbs)
        verbs &= verbs - 1


@rule
def just(verb: int) -> VerbSet:
    return (1 << verb, 0) if verb < VERBS_A_WORD else (0, 1 << (verb - VERBS_A_WORD))


@rule
def among(verbs: VerbSet, verb: int) -> bool:
    single = just(verb)
    return any_in((verbs[0] & single[0], verbs[1] & single[1]))


@rule
def any_in(verbs: VerbSet) -> bool:
    return verbs[0] | verbs[1] != 0


@rule
def pop_verb(verbs: VerbSet) -> tuple[int, VerbSet]:
    """The first verb and the rest, for `while any_in(verbs): verb, verbs = pop_verb(verbs)`."""
    low, high = verbs
    if low:
        return lowest(low), (low & (low - 1), high)
    return VERBS_A_WORD + lowest(high), (0, high & (high - 1))


@rule
def open_verbs(fight: Fight) -> VerbSet:
    return fight.open[0], fight.open[1]


@rule
def open_among(fight: Fight, verbs: VerbSet) -> VerbSet:
    return fight.open[0] & verbs[0], fight.open[1] & verbs[1]


@rule
def any_open(fight: Fight, verbs: VerbSet) -> bool:
    return any_in(open_among(fight, verbs))


@rule
def is_open(fight: Fight, verb: int) -> bool:
    return among(open_verbs(fight), verb)


@rule
def legal_targets(fight: Fight, verb: int) -> FighterSet:
    """Whom the verb may name now. For a legal verb that takes no target, that is the decider."""
    if not is_open(fight, verb):
        return 0
    targets = fight.targets[verb]
    return only(fight.decider) if targets == UNTARGETED else targets


@rule
def is_legal(fight: Fight, move: int) -> bool:
    verb = move // MOVE_STRIDE
    return 0 <= verb < MAX_VERBS and has(legal_targets(fight, verb), move % MOVE_STRIDE)


@rule
def is_legal_among(fight: Fight, verbs: VerbSet, move: int) -> bool:
    return among(verbs, move // MOVE_STRIDE) and is_legal(fight, move)


@rule
def next_move(fight: Fight, move: int) -> int:
    """The lowest legal move above this one, or NO_MOVE after the last. Begin with NO_MOVE."""
    verb, target = divmod(move + 1, MOVE_STRIDE)
    targets = legal_targets(fight, verb) >> target << target
    if not targets:
        later = open_among(fight, (-2 << min(verb, VERBS_A_WORD), -1 << max(verb + 1 - VERBS_A_WORD, 0)))
        if not any_in(later):
            return NO_MOVE
        verb, _ = pop_verb(later)
        targets = legal_targets(fight, verb)
    return move_of(verb, lowest(targets))


@rule
def forced_move(fight: Fight) -> int:
    """The only legal move, or SEVERAL."""
    if count(fight.open[0]) + count(fight.open[1]) != 1:
        return SEVERAL
    verb, _ = pop_verb(open_verbs(fight))
    targets = legal_targets(fight, verb)
    return move_of(verb, lowest(targets)) if count(targets) == 1 else SEVERAL


@rule(cold=True)
def _explain(fight: Fight, journal: Journal, verbs: VerbSet, spared: FighterSet, why: int) -> None:
    verb, target = journal.asked_verb, journal.asked_target
    if target >= 0 and among(open_among(fight, verbs), verb) and has(fight.targets[verb] & ~spared, target):
        journal.refusal = why

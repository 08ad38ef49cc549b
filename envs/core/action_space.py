"""The fight as a policy sees it: fighters in slots, actions as `verb * slots + slot`.

Slot 0 is the viewer. The viewer's allies follow, then the enemies, each in the encounter's order.
"""

from sparring.envs.core.action_mask import any_in, legal_targets, open_verbs, pop_verb
from sparring.envs.core.fight import MOVE_STRIDE, Fight, has, move_of, pop, side_of
from sparring.envs.core.vocabulary import MAX_VERBS
from sparring.envs.jit.compiler import rule
from sparring.envs.jit.interpreter import Ptr
from sparring.envs.jit.memory import zero_items
from sparring.envs.jit.records import Int8

ILLEGAL = -1


@rule
def slot_of(fight: Fight, viewer: int, index: int) -> int:
    if index == viewer:
        return 0
    start = fight.split if side_of(fight, viewer) else 0
    rank = index - start if index >= start else index - start + fight.count
    return rank + 1 if rank < viewer - start else rank


@rule
def fighter_in(fight: Fight, viewer: int, slot: int) -> int:
    if slot == 0:
        return viewer
    start = fight.split if side_of(fight, viewer) else 0
    index = start + (slot - 1 if slot <= viewer - start else slot)
    return index if index < fight.count else index - fight.count


@rule
def action_of(fight: Fight, move: int, slots: int) -> int:
    return move // MOVE_STRIDE * slots + slot_of(fight, fight.decider, move % MOVE_STRIDE)


@rule
def legal_move(fight: Fight, action: int, slots: int) -> int:
    """The move that an action stands for, or ILLEGAL."""
    verb, slot = action // slots, action % slots
    if not 0 <= verb < MAX_VERBS or slot >= fight.count:
        return ILLEGAL
    target = fighter_in(fight, fight.decider, slot)
    return move_of(verb, target) if has(legal_targets(fight, verb), target) else ILLEGAL


@rule
def write_mask(fight: Fight, mask: Ptr[Int8], verb_count: int, slots: int) -> None:
    zero_items(mask, verb_count * slots)
    verbs = open_verbs(fight)
    while any_in(verbs):
        verb, verbs = pop_verb(verbs)
        targets = legal_targets(fight, verb) if verb < verb_count else 0
        while targets:
            target, targets = pop(targets)
            mask[verb * slots + slot_of(fight, fight.decider, target)] = 1

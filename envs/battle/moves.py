"""Moves by name: listing the legal ones, and saying why another is not."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from sparring.envs.core.action_mask import (
    BANNED,
    NO_MOVE,
    NOT_NOW,
    next_move,
)
from sparring.envs.core.errors import suggest
from sparring.envs.core.fight import MAX_FIGHTERS, MOVE_STRIDE, NO_PLACE, PLACE_STRIDE, SETTLE, Fight
from sparring.envs.core.journal import Journal
from sparring.envs.core.vocabulary import MAX_VERBS, VerbList
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.jit.arrays import Integers
from sparring.envs.jit.compiler import kernel
from sparring.envs.jit.memory import RecordBuffer, new


@dataclass(frozen=True)
class Move:
    """A legal move. `id` reads `verb[+option][:target]`; `target` is a fighter's id, or None.

    `destination` is where a Move ends. It depends on the fight's dice, so it is no part of equality.
    """

    id: str
    text: str
    verb: str
    target: str | None
    destination: tuple[int, int] | None = field(default=None, compare=False)

    def __str__(self) -> str:
        return self.id


@kernel
def _list_moves(fight: Fight, moves: Integers) -> int:
    found, move = 0, next_move(fight, NO_MOVE)
    while move != NO_MOVE:
        moves[found], move = move, next_move(fight, move)
        found += 1
    return found


def legal_codes(fight: RecordBuffer) -> list[int]:
    """The engine's integer for each legal move."""
    codes = np.empty(MAX_VERBS * MAX_FIGHTERS, np.int64)
    return codes[: _list_moves(fight.record, codes)].tolist()


def located_moves(codes: Sequence[int], fight: RecordBuffer, encounter: Encounter) -> list[Move]:
    """Legal moves of this very fight, with their destinations."""
    travel, decider = encounter.ruleset.travel, fight.record.decider
    moves = []
    for code in codes:
        place = travel.destination.unchecked(fight.record, code) if travel else NO_PLACE
        destination = None if place == NO_PLACE else (place % PLACE_STRIDE, place // PLACE_STRIDE)
        moves.append(describe_move(code, decider, encounter, destination))
    return moves


def named_verb(verb: VerbList, decider: int, encounter: Encounter) -> tuple[str, str] | None:
    """A verb's id and its item's name, with `weapon+2` spelled `weapon+axe`. None if there is no such item."""
    if "{item}" not in verb.text:
        return verb.id, ""
    kind, number = verb.id.rsplit("+", 1)
    items = encounter.item_names(decider, kind)[: int(number)]
    if len(items) < int(number):
        return None
    slugs: list[str] = []
    for item in items:
        slug = re.sub(r"[\W_]+", "_", item.lower()).strip("_") or kind
        while slug in slugs:
            slug += f"_{len(slugs) + 1}"
        slugs.append(slug)
    return f"{kind}+{slugs[-1]}", items[-1]


def describe_move(code: int, decider: int, encounter: Encounter, destination: tuple[int, int] | None = None) -> Move:
    verb, target = encounter.ruleset.verb_list[code // MOVE_STRIDE], code % MOVE_STRIDE
    name, item = named_verb(verb, decider, encounter) or (verb.id, "")
    text = verb.text.format(target=encounter.names[target], item=item)
    if verb.targeted:
        return Move(f"{name}:{encounter.ids[target]}", text, name, encounter.ids[target], destination)
    return Move(name, text, name, None, destination)


def why_illegal(move_id: str, fight: RecordBuffer, encounter: Encounter) -> str:
    if fight.fields["over"]:
        return "the fight is over."
    ruleset, decider = encounter.ruleset, int(fight.fields["decider"])
    name, _, target_id = move_id.partition(":")
    verbs = {named[0]: verb for verb in ruleset.verbs if (named := named_verb(verb, decider, encounter))}
    if name not in verbs:
        return f"there is no verb {name!r}. {suggest(name, verbs)}"
    verb = verbs[name]
    if verb.targeted and not target_id:
        return f"it needs a target, as in '{name}:FIGHTER'."
    if not verb.targeted and ":" in move_id:
        return f"'{name}' takes no target."
    if verb.targeted and target_id not in encounter.ids:
        return f"no fighter has the id {target_id!r}. {suggest(target_id, encounter.ids)}"
    target = encounter.ids.index(target_id) if verb.targeted else decider
    return explain(verb, target, fight, encounter, lambda scratch: ruleset.play(scratch, SETTLE))


def explain(
    verb: int, target: int, fight: RecordBuffer, encounter: Encounter, build_mask: Callable[[Fight], None]
) -> str:
    """Have the engine build a mask again, and tell which rule strikes the move out."""
    scratch = RecordBuffer(fight.kind, fight.bytes.tobytes()).record
    scratch.journal = journal = new(Journal, asked_verb=verb, asked_target=target, refusal=NOT_NOW)
    build_mask(scratch)
    refusal, decider = journal.refusal, fight.record.decider
    if refusal == BANNED:
        return "this encounter bans it."
    if refusal == NOT_NOW:
        return no_answer(decider, encounter)
    reason = list(encounter.ruleset.reasons)[refusal]
    return reason.text.format(fighter=encounter.names[decider], target=encounter.names[target])


def no_answer(decider: int, encounter: Encounter) -> str:
    return f"it is no answer to the decision that {encounter.names[decider]} owes now."

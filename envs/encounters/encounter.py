"""From an encounter's data to a validated record."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import islice
from typing import Any

from sparring.envs.core.checks import check_outcome
from sparring.envs.core.errors import FieldError, suggest
from sparring.envs.core.fight import MAX_FIGHTERS
from sparring.envs.core.ruleset import Ruleset, get_ruleset
from sparring.envs.core.vocabulary import VerbSet, verb_set
from sparring.envs.encounters.catalog import Folder, check_format, expand, normalized_encounter
from sparring.envs.encounters.saving import fetch, store
from sparring.envs.encounters.spec import FORMAT, BaseEncounter, BaseFighter, fighter_paths, validated
from sparring.envs.encounters.wording import worded
from sparring.envs.jit.memory import RecordBuffer
from sparring.envs.jit.records import NOBODY, dtype_of, offset_of
from sparring.envs.jit.refusal import Refusal


@dataclass(frozen=True, eq=False)
class Encounter:
    """A validated encounter. `start` is its record before any dice are rolled."""

    origin: str
    ruleset: Ruleset
    spec: BaseEncounter
    start: bytes

    def __reduce__(self) -> tuple[Any, ...]:
        return build_encounter, (self.written_out(), self.origin, None)

    @cached_property
    def fighters(self) -> tuple[BaseFighter, ...]:
        return tuple(fighter for side in self.spec.sides for fighter in side.fighters)

    @cached_property
    def ids(self) -> tuple[str, ...]:
        return tuple(fighter.id for fighter in self.fighters)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(fighter.name or fighter.id for fighter in self.fighters)

    @cached_property
    def side_names(self) -> tuple[str, ...]:
        return tuple(side.name or f"side {number}" for number, side in enumerate(self.spec.sides))

    def side_of(self, fighter_id: str) -> int:
        return int(self.ids.index(fighter_id) >= len(self.spec.sides[0].fighters))

    def with_rolls(self, rolls: Sequence[int]) -> "Encounter":
        """They follow any that it has queued."""
        queue = [*self.spec.queued_rolls, *rolls]
        return replace(self, spec=self.spec.model_copy(update={"queued_rolls": queue})) if rolls else self

    def item_names(self, fighter: int, kind: str) -> Sequence[str]:
        return self.spec.shared_items(kind) or self.ruleset.item_names(self.fighters[fighter], kind)

    def item_name(self, fighter: int, kind: str, number: int) -> str:
        return self.item_names(fighter, kind)[number]

    def written_out(self) -> dict[str, Any]:
        """Plain data that needs no catalog and no other file, with nothing rolled."""
        return self.spec.model_dump(mode="json", exclude_unset=True)

    def saved(self, fight: RecordBuffer, queued_rolls: Sequence[int]) -> dict[str, Any]:
        """This encounter with a fight's state written over it."""
        return Saves(self).of(fight, queued_rolls)


class Saves:
    """Saves one fight again and again. A fighter who has not changed is the same object as in the save before."""

    def __init__(self, encounter: Encounter) -> None:
        self._encounter, self._written = encounter, encounter.written_out()
        self._fighters = [fighter for side in self._written["sides"] for fighter in side["fighters"]]
        self._last: list[tuple[bytes, Any]] = [(b"", None)] * len(self._fighters)

    def of(self, fight: RecordBuffer, queued_rolls: Sequence[int]) -> dict[str, Any]:
        ruleset, ids, record = self._encounter.ruleset, self._encounter.ids, fight.fields
        records = record["fighters"][: len(ids)]
        content, size = records.tobytes(), records.itemsize
        for index, written in enumerate(self._fighters):
            if (now := content[index * size : (index + 1) * size]) != self._last[index][0]:
                self._last[index] = now, fetch(records[index], ruleset.fighter_record, written, ids)
        fighters = (fighter for _, fighter in self._last)
        data = fetch(record, ruleset.record, self._written, ids)
        data["sides"] = [side | {"fighters": list(islice(fighters, len(side["fighters"])))} for side in data["sides"]]
        data["random_state"] = f"0x{int(record['random_state']) % 2**64:016x}"
        data["winner"] = int(record["winner"]) if record["winner"] >= 0 else None
        data["queued_rolls"] = list(queued_rolls) or None
        return {key: value for key, value in data.items() if value is not None}


def build_encounter(data: Any, origin: str, folder: Folder | None) -> Encounter:
    """Validate an encounter's data, or raise a FieldError. With no folder it reads no file, as a server needs."""
    try:
        return _build_as_spelled(data, origin, folder)
    except FieldError:
        # Spelling is normalized only after a failure, so that a well-formed encounter loads faster.
        if (respelled := normalized_encounter(data)) == data:
            raise
    return _build_as_spelled(respelled, origin, folder)


def _build_as_spelled(data: Any, origin: str, folder: Folder | None) -> Encounter:
    check_format(data)
    ruleset = get_ruleset(data.get("ruleset"))
    spec = validated(ruleset.spec, expand(data, ruleset, folder) | {"format": FORMAT})
    fight = equipped(spec, ruleset)
    _write_state(spec, ruleset, fight)
    with refusals_in(Encounter(origin, ruleset, spec, b"")):
        ruleset.resume(fight.record)
        check_outcome(fight.record)
    return Encounter(origin, ruleset, spec, fight.bytes[: fight.fields["size"]].tobytes())


@contextmanager
def refusals_in(encounter: Encounter) -> Iterator[None]:
    """Word the refusal of a rule that checks this encounter's fight."""
    try:
        yield
    except Refusal as refusal:
        text, fighter, target, *numbers = refusal.args
        words, _ = worded(text.replace(": ", "\n", 1), fighter, target, numbers, encounter)
        field, problem = words.split("\n")
        owner = "" if fighter == NOBODY else f"{fighter_paths(encounter.spec)[fighter][1]}."
        raise FieldError(owner + field, problem) from None


def equipped(spec: BaseEncounter, ruleset: Ruleset) -> RecordBuffer:
    """A record with all that stays the same throughout a fight."""
    ids = [fighter.id for side in spec.sides for fighter in side.fighters]
    if len(ids) > MAX_FIGHTERS:
        raise FieldError("sides", f"hold {len(ids)} fighters. The limit is {MAX_FIGHTERS}.")
    for fighter_id, uses in Counter(ids).items():
        if uses > 1:
            raise FieldError("sides", f"{uses} fighters have the id '{fighter_id}'. Give each its own.")
    fight = RecordBuffer(ruleset.record)
    record = fight.fields
    record["size"] = ruleset.record_size(len(ids))
    record["count"], record["split"] = len(ids), len(spec.sides[0].fighters)
    record["standing"] = (1 << len(ids)) - 1
    record["max_rounds"] = spec.rules.max_rounds
    record["banned"][: 2 * len(ids)] = [word for verbs in _bans(spec, ruleset) for word in verbs]
    ruleset.equip(spec, fight)
    return fight


def _bans(spec: BaseEncounter, ruleset: Ruleset) -> Iterator[VerbSet]:
    """What each fighter may not use, by the rules, by their side, or by their own role."""
    to_all = banned_verbs(spec.rules.ban, ruleset, "rules.ban")
    for number, side in enumerate(spec.sides):
        path = f"sides[{side.name or number}]"
        to_side = verb_set(to_all, banned_verbs(side.ban, ruleset, f"{path}.ban"))
        for each in side.fighters:
            field = f"{path}.fighters[{each.id}].never"
            yield verb_set(to_side, banned_verbs(each.never, ruleset, field)) if each.never else to_side


def _write_state(spec: BaseEncounter, ruleset: Ruleset, fight: RecordBuffer) -> None:
    """Write the state of play, with defaults for what was left out."""
    fighters = fighter_paths(spec)
    ids, record, memory = [fighter.id for fighter, _ in fighters], fight.fields, fight.bytes.data
    store(memory, 0, ruleset.record, spec, ids)
    if spec.winner is not None:
        record["over"], record["winner"] = True, spec.winner
    kind = ruleset.fighter_record
    first, stride = offset_of(ruleset.record, "fighters"), dtype_of(kind).itemsize
    for index, (fighter, path) in enumerate(fighters):
        store(memory, first + index * stride, kind, fighter, ids, path)
    ruleset.pack(spec, fight)


@cache
def verbs_by_word(ruleset: Ruleset) -> Mapping[str, Sequence[int]]:
    """The verbs that each word names. A word is a verb's whole id, or one part of it."""
    named: dict[str, list[int]] = {}
    for verb in ruleset.verbs:
        for word in {verb.id, *(part for part in verb.id.split("+") if not part.isdecimal())}:
            named.setdefault(word, []).append(verb)
    return named


def banned_verbs(words: Sequence[str], ruleset: Ruleset, field: str) -> VerbSet:
    named = verbs_by_word(ruleset)
    for word in words:
        if word not in named:
            raise FieldError(field, f"there is no verb '{word}'. {suggest(word, sorted(named))}")
        if verb_set(ruleset.essential, *named[word]) == ruleset.essential:
            raise FieldError(field, f"'{word}' cannot be banned: some decision would be left with no move.")
    low, high = verb_set(*(verb for word in words for verb in named[word]))
    return low & ~ruleset.essential[0], high & ~ruleset.essential[1]

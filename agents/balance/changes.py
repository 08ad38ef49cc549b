"""The changes that can be made to the foes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count, islice, repeat, takewhile, zip_longest
from typing import NamedTuple, TypeVar

from sparring.agents.balance.game import Dial, Fields, game_of
from sparring.agents.balance.rosters import alike, name_list, unnumbered
from sparring.agents.balance.simulator import Matchup
from sparring.envs.core.errors import InvalidFile
from sparring.envs.core.fight import MAX_FIGHTERS
from sparring.envs.encounters.encounter import build_encounter

T = TypeVar("T")

NUMBER, DIFFICULTY = "number", "difficulty"
DIFFICULTIES = ("trained:easy", "trained:normal", "trained:hard")
STEPS_A_FOE = 3
"""Adding or removing a foe alters a fight more than a die does, and counts as so many steps."""
MAX_DIAL_STEPS = 30
"""The most steps of one dial, for one foe."""
MAX_GROUPS = 4
"""So many of the largest groups of identical foes are each grown or shrunk separately."""


@dataclass(frozen=True)
class Change:
    """A matchup, and how it differs from the one that was asked about."""

    matchup: Matchup
    kinds: tuple[str, ...] = ()
    steps: int = 0
    words: tuple[str, ...] = ()

    def then(self, matchup: Matchup, kind: str, steps: int, words: Sequence[str]) -> "Change":
        return Change(matchup, (*self.kinds, kind), self.steps + steps, (*self.words, *words))


class Series(NamedTuple):
    """Changes of one kind, each a step larger than the last."""

    kind: str
    length: int
    change_at: Callable[[int], Change | None]
    """Takes 1 to `length`. None if the result is invalid, as when the state names a foe who was removed."""

    def cut_to(self, steps: float) -> "Series":
        return self._replace(length=int(min(self.length, steps / (STEPS_A_FOE if self.kind == NUMBER else 1))))


def series_of_changes(start: Change, tougher: bool) -> Iterator[Series]:
    matchup = start.matchup
    groups = sorted(alike(matchup.encounter, matchup.foes), key=len, reverse=True)
    if tougher:
        room = MAX_FIGHTERS - len(matchup.encounter.ids)
        yield from (Series(NUMBER, room, partial(_with_more, start, group)) for group in groups[:MAX_GROUPS])
    else:
        in_turn = _interleaved(map(reversed, groups))
        queues = [group[::-1] for group in groups[:MAX_GROUPS]] + [in_turn] * (len(groups) > 1)
        for queue in queues:
            yield Series(NUMBER, min(len(queue), len(matchup.foes) - 1), partial(_with_fewer, start, queue))
    for dial in game_of(matchup.encounter.ruleset).dials:
        turns = _dial_steps(matchup, dial, 1 if tougher else -1)
        yield Series(dial.kind, len(turns), partial(_with_dial, start, dial, turns))
    opponent = DIFFICULTIES[-1] if matchup.opponent == "trained" else matchup.opponent
    if opponent in DIFFICULTIES:
        level = DIFFICULTIES.index(opponent)
        levels = DIFFICULTIES[level + 1 :] if tougher else DIFFICULTIES[:level][::-1]
        yield Series(DIFFICULTY, len(levels), partial(_with_level, start, levels))


def _interleaved(queues: Iterable[Iterable[T]]) -> list[T]:
    return [item for row in zip_longest(*queues) for item in row if item is not None]


def _with_level(start: Change, levels: Sequence[str], steps: int) -> Change:
    level = levels[steps - 1]
    return start.then(replace(start.matchup, opponent=level), DIFFICULTY, steps, [f"play the foes as {level}"])


def _foes(matchup: Matchup) -> dict[int, Fields]:
    return dict(zip(matchup.foes, matchup.encounter.written_out()["sides"][1 - matchup.side]["fighters"], strict=True))


def _with_foes(start: Change, foes: Sequence[Fields], kind: str, steps: int, words: Sequence[str]) -> Change | None:
    matchup, data = start.matchup, start.matchup.encounter.written_out()
    data["sides"][1 - matchup.side]["fighters"] = foes
    try:
        encounter = build_encounter(data, matchup.encounter.origin, None)
    except InvalidFile:
        return None
    return start.then(replace(matchup, encounter=encounter), kind, steps, words)


def _with_fewer(start: Change, queue: Sequence[int], many: int) -> Change | None:
    gone, names = sorted(queue[:many]), start.matchup.encounter.names
    foes = [foe for index, foe in _foes(start.matchup).items() if index not in gone]
    words = f"remove {name_list([names[index] for index in gone])}"
    return _with_foes(start, foes, NUMBER, STEPS_A_FOE * many, [words])


def _with_more(start: Change, group: Sequence[int], many: int) -> Change | None:
    """Add copies of a group's last member, as near to them as there is room."""
    encounter, foes = start.matchup.encounter, _foes(start.matchup)
    model = {key: value for key, value in foes[group[-1]].items() if key not in ("initiative", "tiebreak")}
    stem, last = unnumbered(model["id"])
    numbers = islice((number for number in count(last + 1) if f"{stem}_{number}" not in encounter.ids), many)
    copies = [model | {"id": f"{stem}_{number}"} for number in numbers]
    places = game_of(encounter.ruleset).places_near(encounter, model["at"]) if "at" in model else iter(())
    for copy in copies:
        if "name" in model:
            copy["name"] = f"{unnumbered(model['name'])[0]} {copy['id'].rpartition('_')[2]}"
        if "at" in model:
            copy["at"] = next(places, model["at"])
    everyone = [each for index, foe in foes.items() for each in ([foe, *copies] if index == group[-1] else [foe])]
    words = f"add {many} more like {encounter.names[group[-1]]}"
    return _with_foes(start, everyone, NUMBER, STEPS_A_FOE * many, [words])


def _dial_steps(matchup: Matchup, dial: Dial, sign: int) -> list[tuple[int, int]]:
    """Each foe in turn gets one more step, while it can take one: `(foe, its steps so far)`."""
    fighters, steps = matchup.encounter.fighters, [sign * (n + 1) for n in range(MAX_DIAL_STEPS)]
    return _interleaved(zip(repeat(foe), takewhile(partial(dial.turn, fighters[foe]), steps)) for foe in matchup.foes)


def _with_dial(start: Change, dial: Dial, turns: Sequence[tuple[int, int]], steps: int) -> Change | None:
    encounter, foes = start.matchup.encounter, _foes(start.matchup)
    changed: dict[str, list[str]] = {}
    for index, its_steps in dict(turns[:steps]).items():
        turned = dial.turn(encounter.fighters[index], its_steps)
        assert turned
        foes[index] |= turned[0]
        changed.setdefault(turned[1], []).append(encounter.names[index])
    words = [f"{name_list(names)}: {change}" for change, names in changed.items()]
    return _with_foes(start, list(foes.values()), dial.kind, steps, words)

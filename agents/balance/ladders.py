"""The changes that can be made to the foes. A ladder is one kind of change, a step larger on each rung."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count, islice, takewhile, zip_longest
from typing import NamedTuple

from sparring.agents.balance.game import Dial, Fields, game_of
from sparring.agents.balance.rosters import alike, roll_call, unnumbered
from sparring.agents.balance.trials import Matchup
from sparring.envs.core.errors import InvalidFile
from sparring.envs.core.fight import MAX_FIGHTERS
from sparring.envs.encounters.encounter import build_encounter

NUMBER, DIFFICULTY = "number", "difficulty"
DIFFICULTIES = ("trained:easy", "trained:normal", "trained:hard")
STEPS_A_FOE = 3
"""Adding or removing a foe alters a fight more than a die does, and counts as so many steps."""
MOST_TURNS = 30
"""Of one dial, for one foe."""
MOST_GROUPS = 4
"""The groups of like foes whose numbers are changed by themselves: the largest."""


@dataclass(frozen=True)
class Change:
    """A matchup, and how it differs from the one that was asked about."""

    matchup: Matchup
    kinds: tuple[str, ...] = ()
    steps: int = 0
    words: tuple[str, ...] = ()

    def then(self, matchup: Matchup, kind: str, steps: int, words: Sequence[str]) -> "Change":
        return Change(matchup, (*self.kinds, kind), self.steps + steps, (*self.words, *words))


class Ladder(NamedTuple):
    kind: str
    height: int
    rung: Callable[[int], Change | None]
    """From 1 up to the height. None if the rules refuse the result, as when the state names a foe who is gone."""

    def cut_to(self, steps: float) -> "Ladder":
        return self._replace(height=int(min(self.height, steps / (STEPS_A_FOE if self.kind == NUMBER else 1))))


def ladders(start: Change, tougher: bool) -> Iterator[Ladder]:
    matchup = start.matchup
    groups = sorted(alike(matchup.encounter, matchup.foes), key=len, reverse=True)
    if tougher:
        room = MAX_FIGHTERS - len(matchup.encounter.ids)
        yield from (Ladder(NUMBER, room, partial(_joined, start, group)) for group in groups[:MOST_GROUPS])
    else:
        in_turn = [index for rank in zip_longest(*map(reversed, groups)) for index in rank if index is not None]
        queues = [group[::-1] for group in groups[:MOST_GROUPS]] + [in_turn] * (len(groups) > 1)
        for queue in queues:
            yield Ladder(NUMBER, min(len(queue), len(matchup.foes) - 1), partial(_thinned, start, queue))
    for dial in game_of(matchup.encounter.ruleset).dials:
        turns = _turns(matchup, dial, 1 if tougher else -1)
        yield Ladder(dial.kind, len(turns), partial(_turned, start, dial, turns))
    opponent = DIFFICULTIES[-1] if matchup.opponent == "trained" else matchup.opponent
    if opponent in DIFFICULTIES:
        level = DIFFICULTIES.index(opponent)
        levels = DIFFICULTIES[level + 1 :] if tougher else DIFFICULTIES[:level][::-1]
        yield Ladder(DIFFICULTY, len(levels), partial(_replaced, start, levels))


def _replaced(start: Change, levels: Sequence[str], steps: int) -> Change:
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


def _thinned(start: Change, queue: Sequence[int], many: int) -> Change | None:
    gone, names = sorted(queue[:many]), start.matchup.encounter.names
    foes = [foe for index, foe in _foes(start.matchup).items() if index not in gone]
    return _with_foes(
        start, foes, NUMBER, STEPS_A_FOE * many, [f"remove {roll_call([names[index] for index in gone])}"]
    )


def _joined(start: Change, group: Sequence[int], many: int) -> Change | None:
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


def _turns(matchup: Matchup, dial: Dial, sign: int) -> list[tuple[int, int]]:
    """Each foe in turn gets one more step, while it can take one: `(foe, its steps so far)`."""
    fighters = matchup.encounter.fighters
    queues = [
        takewhile(
            lambda turn: dial.turn(fighters[turn[0]], turn[1]), [(foe, sign * (n + 1)) for n in range(MOST_TURNS)]
        )
        for foe in matchup.foes
    ]
    return [turn for rank in zip_longest(*queues) for turn in rank if turn]


def _turned(start: Change, dial: Dial, turns: Sequence[tuple[int, int]], steps: int) -> Change | None:
    encounter, foes = start.matchup.encounter, _foes(start.matchup)
    changed: dict[str, list[str]] = {}
    for index, its_steps in dict(turns[:steps]).items():
        turned = dial.turn(encounter.fighters[index], its_steps)
        assert turned
        foes[index] |= turned[0]
        changed.setdefault(turned[1], []).append(encounter.names[index])
    words = [f"{roll_call(names)}: {change}" for change, names in changed.items()]
    return _with_foes(start, list(foes.values()), dial.kind, steps, words)

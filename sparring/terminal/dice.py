"""Real dice. The engine cannot pause for a roll, so a move is tried on copies to learn which roll it needs next."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from sparring.envs.battle.battle import Battle, raw_state
from sparring.envs.battle.moves import Move
from sparring.envs.battle.narration import Event
from sparring.envs.core.errors import ImpossibleRoll, SparringError
from sparring.envs.encounters.spec import MAX_QUEUED_RESULT

FEW_RESULTS = 4
"""A roll with no more results than this may have some that its dice cannot give, and is cheap to enumerate."""

Attempt: TypeAlias = Callable[[Sequence[int]], tuple[Battle, Sequence[Event]]]
"""Plays something afresh, with these rolls queued."""


@dataclass(frozen=True)
class Roll:
    """A roll that the player is asked for."""

    before: Sequence[Event]
    """All that has happened in this move so far."""
    text: str
    results: Sequence[int]
    counts: str = "successes"


Ask: TypeAlias = Callable[[Roll], int | None]
"""Gives one of the roll's results, or None to leave the rest of the move to the engine's dice."""


def play_with_dice(battle: Battle, move: Move, ask: Ask) -> tuple[Battle, Sequence[Event]]:
    """The fight after a move, and its events. The given Battle is unchanged."""

    def queued(rolls: Sequence[int]) -> Battle:
        fork = battle.copy()
        fork.queue_rolls(*rolls)
        return fork

    def attempt(rolls: Sequence[int]) -> tuple[Battle, Sequence[Event]]:
        fork = queued(rolls)
        return fork, fork.play(move)

    def ends(rolls: Sequence[int]) -> set[bytes]:
        return {raw_state(end)[1].bytes.tobytes() for _, end in queued(rolls).outcomes(move)}

    def possible(rolls: Sequence[int], results: range) -> Sequence[int]:
        try:
            natural = ends(rolls)
            return [result for result in results if not natural.isdisjoint(ends([*rolls, result]))]
        except SparringError:  # Too many ways for the dice to fall.
            return results

    return _rolled(attempt, ask, possible)


def start_with_dice(encounter: dict[str, Any], seed: int | None, ask: Ask) -> Battle:
    """A fight whose opening rolls are asked for. The encounter is written out, with each fighter in full."""
    fighters = {fighter["id"]: fighter for side in encounter["sides"] for fighter in side["fighters"]}
    for event in Battle(encounter, seed).opening:
        if event.kind == "initiative":  # A sum of dice, which the queue does not take.
            name, dice = fighters[event.fighter].get("name") or event.fighter, str(event.values["dice"])
            total = ask(Roll((), f"{name} rolls {dice} for Initiative", _sums(dice), "the total"))
            if total is None:
                break
            fighters[event.fighter]["initiative"] = total

    def attempt(rolls: Sequence[int]) -> tuple[Battle, Sequence[Event]]:
        battle = Battle(encounter | {"queued_rolls": [*encounter.get("queued_rolls", ()), *rolls]}, seed)
        return battle, battle.opening

    return _rolled(attempt, ask, lambda _, results: results)[0]


def _sums(dice: str) -> range:
    """The totals of dice such as `d6 + 2d8`."""
    terms = [word.split("d") for word in dice.split() if word[-1].isdecimal()]
    counts, sides = [int(count or 1) for count, _ in terms], [int(faces) for _, faces in terms]
    return range(sum(counts), sum(map(int.__mul__, counts, sides)) + 1)


def _rolled(
    attempt: Attempt, ask: Ask, possible: Callable[[Sequence[int], range], Sequence[int]]
) -> tuple[Battle, Sequence[Event]]:
    rolls: list[int] = []
    while True:
        battle, with_none = attempt([*rolls, 0])
        if battle.queued_rolls:
            return attempt(rolls)
        # With 0 and with 1 queued, the narration first differs where it gives this roll's result.
        with_one = attempt([*rolls, 1])[1]
        place = _first_difference(with_none, with_one)
        told = with_none[place].text
        text = told[: _first_difference(told, with_one[place].text)].rstrip(": ")
        results = _accepted(attempt, rolls)
        result = ask(Roll(with_none[:place], text, results if len(results) > FEW_RESULTS else possible(rolls, results)))
        if result is None:
            return attempt(rolls)
        rolls.append(result)


def _first_difference(first: Sequence[object], second: Sequence[object]) -> int:
    return next(place for place, (one, other) in enumerate(zip(first, second, strict=False)) if one != other)


def _accepted(attempt: Attempt, rolls: Sequence[int]) -> range:
    try:
        attempt([*rolls, MAX_QUEUED_RESULT])
    except ImpossibleRoll as error:
        return range(error.highest + 1)
    return range(MAX_QUEUED_RESULT + 1)

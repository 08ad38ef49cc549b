"""Real dice. The engine cannot pause for a roll, so a move is tried on copies to learn which roll it needs next."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from sparring.envs.battle.battle import Battle, raw_state, requeued
from sparring.envs.battle.moves import Move
from sparring.envs.battle.narration import Event
from sparring.envs.core.errors import ImpossibleRoll, SparringError
from sparring.envs.core.journal import LEFT_TO_CHANCE, MAX_QUEUED
from sparring.envs.encounters.encounter import Encounter, build_encounter
from sparring.envs.encounters.spec import MAX_QUEUED_RESULT

FEW_RESULTS = 4
"""A roll with no more results than this may have some that its dice cannot give, and is cheap to enumerate."""

Played: TypeAlias = tuple[Battle, Sequence[Event]]
Attempt: TypeAlias = Callable[[Sequence[int]], Played]
"""Plays something afresh, with these rolls queued."""
Sieve: TypeAlias = Callable[[Sequence[int], range], Sequence[int]]
"""Of the results that the roll after these would accept, those that its dice can give."""


@dataclass(frozen=True)
class Roll:
    """A roll that a person is asked for."""

    fighter: str | None
    text: str
    """Whose roll it is, and its pool."""
    results: Sequence[int]
    counts: str = "successes"
    before: Sequence[Event] = ()
    """All that has happened in this move so far."""


@dataclass(frozen=True)
class RealDice:
    """Asks for the rolls of some sides, and leaves the others' to the engine. No Battle that it is given changes."""

    sides: Collection[int]
    ask: Callable[[Roll], int | None]
    """Gives one of the roll's results, or None to leave the rest of the move to the engine."""

    def start(self, encounter: Encounter, seed: int | None) -> Played:
        """A fight that has no dice of its own needs a seed, so that each attempt has the same."""
        encounter, told = self._with_initiative(encounter, seed) if self.sides else (encounter, [])

        def attempt(rolls: Sequence[int]) -> Played:
            battle = Battle(encounter.with_rolls(rolls), seed)
            return battle, (*told, *battle.opening)

        return self._rolled(encounter, attempt, len(encounter.spec.queued_rolls))

    def play(self, battle: Battle, move: Move | str) -> Played:
        def ends(rolls: Sequence[int]) -> set[bytes]:
            return {raw_state(end)[1].bytes.tobytes() for _, end in requeued(battle, rolls).outcomes(move)}

        def possible(rolls: Sequence[int], results: range) -> Sequence[int]:
            try:
                natural = ends(rolls)
                return [result for result in results if not natural.isdisjoint(ends([*rolls, result]))]
            except SparringError:  # Too many ways for the dice to fall.
                return results

        return self.do(battle, lambda fork: fork.play(move), possible)

    def do(self, battle: Battle, action: Callable[[Battle], Sequence[Event]], sieve: Sieve | None = None) -> Played:
        """Anything that runs on to the next decision, such as a ruling."""

        def attempt(rolls: Sequence[int]) -> Played:
            fork = requeued(battle, rolls)
            return fork, action(fork)

        return self._rolled(raw_state(battle)[0], attempt, len(battle.queued_rolls), sieve)

    def _rolled(self, encounter: Encounter, attempt: Attempt, queued: int, sieve: Sieve | None = None) -> Played:
        rolls: list[int] = []
        while self.sides and queued + len(rolls) < MAX_QUEUED:
            battle, with_none = attempt([*rolls, 0])
            if battle.queued_rolls:
                break
            # With 0 and with 1 queued, the narration first differs where it gives this roll's result.
            with_one = attempt([*rolls, 1])[1]
            event = with_none[place := _first_difference(with_none, with_one)]
            if not self._asks(encounter, event):
                rolls.append(LEFT_TO_CHANCE)
                continue
            text = event.text[: _first_difference(event.text, with_one[place].text)].rstrip(": ")
            accepted = _accepted(attempt, rolls)
            results = sieve(rolls, accepted) if sieve and len(accepted) <= FEW_RESULTS else accepted
            roll = Roll(event.fighter, text, results, before=with_none[:place])
            if (result := results[0] if len(results) == 1 else self.ask(roll)) is None:
                break
            rolls.append(result)
        return attempt(rolls)

    def _with_initiative(self, encounter: Encounter, seed: int | None) -> tuple[Encounter, list[Event]]:
        """Where Initiative is a sum of dice, which the queue does not take, it is written into the encounter."""
        data, told = encounter.written_out(), []
        fighters = {fighter["id"]: fighter for side in data["sides"] for fighter in side["fighters"]}
        for event in Battle(encounter, seed).opening:
            if event.kind == "initiative" and event.fighter and self._asks(encounter, event):
                name, dice = encounter.names[encounter.ids.index(event.fighter)], str(event.values["dice"])
                total = self.ask(Roll(event.fighter, f"{name} rolls {dice} for Initiative", _sums(dice), "the total"))
                if total is None:
                    break
                fighters[event.fighter]["initiative"] = total
                text = f"{name} rolls {total} for Initiative on {dice}."
                told.append(replace(event, values={**event.values, "total": total}, text=text))
        return (build_encounter(data, encounter.origin, None) if told else encounter), told

    def _asks(self, encounter: Encounter, event: Event) -> bool:
        return event.fighter is None or encounter.side_of(event.fighter) in self.sides


def _sums(dice: str) -> range:
    """The totals of dice such as `d6 + 2d8`."""
    terms = [word.split("d") for word in dice.split() if word[-1].isdecimal()]
    counts, sides = [int(count or 1) for count, _ in terms], [int(faces) for _, faces in terms]
    return range(sum(counts), sum(map(int.__mul__, counts, sides)) + 1)


def _first_difference(first: Sequence[object], second: Sequence[object]) -> int:
    return next(place for place, (one, other) in enumerate(zip(first, second, strict=False)) if one != other)


def _accepted(attempt: Attempt, rolls: Sequence[int]) -> range:
    try:
        attempt([*rolls, MAX_QUEUED_RESULT])
    except ImpossibleRoll as error:
        return range(error.highest + 1)
    return range(MAX_QUEUED_RESULT + 1)

"""What an arena found. These models are the format of `sparring arena --json`."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from sparring.agents.arena.arena import Arena
from sparring.agents.arena.pairings import Pairing
from sparring.agents.arena.ratings import Meeting, rate
from sparring.envs.core.fight import DecisionKind
from sparring.envs.encounters.io.files import write_atomically

Interval = tuple[float, float]


class Score(BaseModel):
    score: float
    interval: Interval


class MatchResult(Score):
    """Scores are the first agent's."""

    agents: tuple[str, str]
    seed: int
    fights: int
    draws: float
    sides: list[Score]
    rounds: float
    lengths: dict[int, int]
    """The number of fights that ended in each round."""


class Rating(BaseModel):
    agent: str
    rating: float
    interval: tuple[float | None, float | None]


class VerbWorth(BaseModel):
    """The score that the first agent loses, from a half, when it may not use a verb and its opponent may."""

    verb: str
    fights: int
    loss: float
    interval: Interval


class EncounterResult(BaseModel):
    name: str
    ruleset: str
    ratings: list[Rating]
    matches: list[MatchResult]
    uses: dict[str, dict[str, dict[str, float]]]
    """Moves a fight, by agent, kind of decision and verb."""
    ablation: list[VerbWorth]


class Fault(BaseModel):
    agent: str
    opponent: str
    encounter: str
    ban: str | None
    problem: str
    state: dict[str, Any]
    file: str | None = None


class SuiteRow(Rating):
    scores: dict[str, Score]
    """Against each rung of the ladder."""
    loss: float | None
    """The mean points lost to an exact best response in the solvable duels. None for an agent that searches."""


class SuiteResult(BaseModel):
    name: str
    ladder: list[str]
    fights: int
    """Behind each score."""
    duels: int
    rows: list[SuiteRow]


class Standings(BaseModel):
    format: Literal[1]
    seed: int
    precision: float | None
    agents: list[str]
    ratings: list[Rating]
    """Over all the encounters."""
    encounters: list[EncounterResult]
    faults: list[Fault]
    suite: SuiteResult | None = None

    @property
    def fights(self) -> int:
        in_matches = sum(match.fights for result in self.encounters for match in result.matches)
        return in_matches + sum(worth.fights for result in self.encounters for worth in result.ablation)


def standings_of(arena: Arena) -> Standings:
    """A match with a fault counts for nothing, since the fights before the fault are no fair sample."""
    finished = [pairing for pairing in arena.pairings.values() if not pairing.error]
    return Standings(
        format=1,
        seed=arena.seed,
        precision=arena.precision,
        agents=arena.agents,
        ratings=_ratings(arena, finished),
        encounters=[
            _encounter(arena, number, [pairing for pairing in finished if pairing.key.encounter == number])
            for number in range(len(arena.encounters))
        ],
        faults=[_fault(arena, pairing) for pairing in arena.pairings.values() if pairing.error],
    )


def save_fault_states(standings: Standings, folder: Path, key: str) -> None:
    for number, fault in enumerate(standings.faults, 1):
        path = folder / f"arena-{key}.fault-{number}.json"
        write_atomically(path, json.dumps(fault.state, indent=2))
        fault.file = str(path)


def _round_robin(pairings: Sequence[Pairing]) -> list[Pairing]:
    return [pairing for pairing in pairings if pairing.key.first != pairing.key.second]


def _ratings(arena: Arena, pairings: Sequence[Pairing]) -> list[Rating]:
    rated = rate([Meeting(each.key.first, each.key.second, each.tally) for each in _round_robin(pairings)])
    ratings = [rating_of(arena.agents[number], strength) for number, strength in rated.items()]
    return sorted(ratings, key=lambda each: -each.rating)


def rating_of(agent: str, strength: tuple[float, float | None, float | None]) -> Rating:
    """Rounded, so that a machine's last bit of arithmetic does not show."""
    rating, low, high = strength
    return Rating(agent=agent, rating=round(rating, 2), interval=(_rounded(low), _rounded(high)))


def _rounded(bound: float | None) -> float | None:
    return None if bound is None else round(bound, 2)


def _encounter(arena: Arena, number: int, pairings: Sequence[Pairing]) -> EncounterResult:
    matches = _round_robin(pairings)
    return EncounterResult(
        name=arena.encounters[number],
        ruleset=arena.rulesets[number].name,
        ratings=_ratings(arena, pairings),
        matches=[_match(arena, pairing) for pairing in matches],
        uses=_uses(arena, number, matches or [pairing for pairing in pairings if not pairing.key.ban]),
        ablation=sorted((_worth(pairing) for pairing in pairings if pairing.key.ban), key=lambda each: -each.loss),
    )


def _match(arena: Arena, pairing: Pairing) -> MatchResult:
    key, tally = pairing.key, pairing.tally
    return MatchResult(
        **tally.overall._asdict(),
        agents=(arena.agents[key.first], arena.agents[key.second]),
        seed=key.seed(arena.seed, arena.ladder),
        fights=2 * tally.pairs,
        draws=tally.draws,
        sides=[Score(**tally.on_side(side)._asdict()) for side in (0, 1)],
        rounds=tally.mean_rounds,
        lengths={length: fights for length, fights in enumerate(tally.rounds.tolist()) if fights},
    )


def _uses(arena: Arena, encounter: int, pairings: Sequence[Pairing]) -> dict[str, dict[str, dict[str, float]]]:
    moves: dict[int, Any] = defaultdict(int)
    fights: Counter[int] = Counter()
    for pairing in pairings:
        for position, number in enumerate((pairing.key.first, pairing.key.second)):
            moves[number] += pairing.tally.uses[position]
            fights[number] += 2 * pairing.tally.pairs
    verbs = arena.rulesets[encounter].verb_names
    return {
        arena.agents[number]: {
            kind.name.lower(): {verb: n / fights[number] for verb, n in zip(verbs, counts, strict=False) if n}
            for kind, counts in zip(DecisionKind, moves[number].tolist(), strict=True)
        }
        for number in sorted(moves)
    }


def _worth(pairing: Pairing) -> VerbWorth:
    score, (low, high) = pairing.tally.overall
    verb, fights = str(pairing.key.ban), 2 * pairing.tally.pairs
    return VerbWorth(verb=verb, fights=fights, loss=0.5 - score, interval=(0.5 - high, 0.5 - low))


def _fault(arena: Arena, pairing: Pairing) -> Fault:
    assert pairing.error
    key, (offender, problem, state) = pairing.key, pairing.error
    agents = arena.agents[key.first], arena.agents[key.second]
    agent, opponent, encounter = agents[offender], agents[1 - offender], arena.encounters[key.encounter]
    return Fault(agent=agent, opponent=opponent, encounter=encounter, ban=key.ban, problem=problem, state=state)

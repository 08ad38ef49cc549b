"""From the `state` of a request to a Battle. Nothing here reads a file that a request names."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

from sparring.envs.battle.battle import checked_seed
from sparring.envs.battle.sources import described_encounters, generators, load_encounter, shipped_encounters
from sparring.envs.core.errors import ImpossibleRoll, InvalidFile, quoted, suggest
from sparring.envs.core.journal import MAX_QUEUED
from sparring.envs.encounters.encounter import Encounter, build_encounter
from sparring.server.errors import RequestError, errors_at

_NUMBER = re.compile(r"[0-9]{1,19}")


@cache
def shipped() -> Mapping[str, Encounter]:
    return {name: load_encounter(name) for name in shipped_encounters()}


@cache
def list_encounters() -> list[dict[str, str]]:
    return [
        {"name": name, "ruleset": name.partition("/")[0], "description": description}
        for name, description in described_encounters().items()
    ]


def sample_encounters() -> dict[str, Encounter]:
    """The first of each ruleset's shipped encounters with the fewest fighters."""
    names: dict[str, str] = {}
    for name, encounter in sorted(shipped().items(), key=lambda item: len(item[1].ids)):
        names.setdefault(encounter.ruleset.name, name)
    return {name: shipped()[name] for name in names.values()}


def named_encounter(name: str, seed: int | None) -> Encounter:
    if name in shipped():
        return shipped()[name]
    stem, numbered, number = name.partition(":")
    if stem not in generators() or (numbered and not _NUMBER.fullmatch(number)):
        raise InvalidFile(f"there is no shipped encounter {quoted(name)}. {suggest(name, [*shipped(), *generators()])}")
    return load_encounter(name, checked_seed(seed))


def sent_encounter(data: Any) -> Encounter:
    return build_encounter(data, "state", folder=None)


def encounter_of(state: str | Mapping[str, Any], seed: int | None) -> Encounter:
    with errors_at("state"):
        return named_encounter(state, seed) if isinstance(state, str) else sent_encounter(state)


def with_rolls(encounter: Encounter, rolls: Sequence[int]) -> Encounter:
    if len(encounter.spec.queued_rolls) + len(rolls) > MAX_QUEUED:
        raise RequestError("rolls", f"may be at most {MAX_QUEUED}, with those that the state has queued.")
    return encounter.with_rolls(rolls)


@contextmanager
def impossible_rolls(rolls: Sequence[int] = ()) -> Iterator[None]:
    try:
        yield
    except ImpossibleRoll as error:
        raise RequestError("rolls" if rolls else "state.queued_rolls", error.problem) from None

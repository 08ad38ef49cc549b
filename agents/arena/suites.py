"""A suite: fixed fights and a fixed ladder of opponents, on which any two agents' ratings compare."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from sparring.agents.arena.arena import Arena
from sparring.agents.defaults import can_play
from sparring.envs.battle.sources import load_encounter
from sparring.envs.core.errors import FieldError, SparringError, quoted, suggest
from sparring.envs.core.registry import RULESETS
from sparring.envs.core.ruleset import get_ruleset
from sparring.envs.encounters.encounter import Encounter
from sparring.envs.encounters.io.files import errors_in, read_document
from sparring.envs.encounters.spec import Name, Spec, validated


class SuiteFile(Spec):
    """`suite-vN.json`, among a ruleset's encounters. Each fight is written out, so no catalog can change it."""

    format: Literal[1]
    ladder: list[Name]
    """The first is rated 0."""
    fights_a_match: int
    fights: dict[Name, Any]
    duels: dict[Name, Any]
    """Solvable ones."""


@dataclass(frozen=True)
class Suite:
    name: str
    ladder: Sequence[str]
    fights_a_match: int
    fights: Sequence[Encounter]
    duels: Sequence[Encounter]

    def agents(self, entrants: Sequence[str]) -> list[str]:
        """The ladder first. `trained` always takes part, but changes between releases, and so is no rung."""
        shipped = ["trained"] if can_play("trained", self.fights[0].ruleset) else []
        return list(dict.fromkeys([*self.ladder, *entrants, *shipped]))

    def arena(self, entrants: Sequence[str], fights: int | None, seed: int) -> Arena:
        fights = self.fights_a_match if fights is None else fights
        return Arena(self.fights, self.agents(entrants), fights=fights, seed=seed, ladder=len(self.ladder))


def shipped_suites(rulesets: Sequence[str] = RULESETS) -> dict[str, Path]:
    """By name, as in `RULESET-v1`. A ruleset's name alone stands for its latest."""
    suites = {}
    for ruleset in rulesets:
        for path in sorted(get_ruleset(ruleset).encounters.glob("suite-v*.json"), key=_version):
            suites[ruleset] = suites[f"{ruleset}-v{_version(path)}"] = path
    return suites


def _version(path: Path) -> int:
    return int(path.stem.removeprefix("suite-v"))


def load_suite(name: str) -> Suite:
    ruleset = re.sub(r"-v[0-9]+$", "", name)
    if not (path := shipped_suites([ruleset] if ruleset in RULESETS else []).get(name)):
        raise SparringError(f"--suite: there is no suite {quoted(name)}. {suggest(name, shipped_suites())}")
    name = f"{ruleset}-v{_version(path)}"
    with errors_in(path, FieldError):
        file = validated(SuiteFile, read_document(path))
    fights, duels = (
        [replace(load_encounter(data), origin=f"{name}/{key}") for key, data in listed.items()]
        for listed in (file.fights, file.duels)
    )
    return Suite(name, file.ladder, file.fights_a_match, fights, duels)

"""The policy file: an ONNX model whose properties name what it reads and what it answers."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field

from sparring.agents.neural.items import Items, items_of
from sparring.envs.core.errors import FieldError, InvalidFile
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.core.versions import PinnedSpaces
from sparring.envs.encounters.io.files import read_bytes
from sparring.envs.encounters.spec import Name, Spec, validated
from sparring.envs.jit.arrays import Integers

FORMAT = 1
OPSET = 15
"""The newest that game engines' own runtimes read."""
MAX_POLICY_BYTES = 64_000_000
INPUTS = ("observation", "mask")
OUTPUTS = ("probabilities", "value")
NORMALIZER = "normalizer"
"""The prefix of the constants by which a file normalises its observation, if it does."""

ABSENT = -1

Names = Annotated[tuple[Name, ...], Field(min_length=1, max_length=2000)]


class PolicySpec(Spec):
    """The features that a network reads and the verbs that it scores, in its own order."""

    ruleset: Name
    fight_features: Names
    fighter_features: Names
    verbs: Names

    @classmethod
    def of(cls, names: Ruleset | PinnedSpaces) -> Self:
        """All that a ruleset has today, or what one version of its env has."""
        return cls(
            ruleset=names.name if isinstance(names, Ruleset) else names.ruleset.name,
            fight_features=names.fight_feature_names,
            fighter_features=names.fighter_feature_names,
            verbs=names.verb_names,
        )

    @classmethod
    def from_properties(cls, properties: Mapping[str, str]) -> Self:
        if "sparring.format" not in properties:
            raise InvalidFile("is an ONNX model, but not a Sparring policy. Make one with `sparring train`.")
        check_version(properties["sparring.format"], FORMAT)
        fields: dict[str, Any] = {"ruleset": properties.get("sparring.ruleset")}
        for name in ("fight_features", "fighter_features", "verbs"):
            try:
                fields[name] = json.loads(properties[f"sparring.{name}"])
            except (KeyError, ValueError, RecursionError):
                raise FieldError(f"sparring.{name}", "should be a JSON list of names. Export it again.") from None
        return validated(cls, fields)

    @property
    def items(self) -> Items:
        return items_of(self.verbs, self.fight_features)

    @property
    def item_features(self) -> tuple[str, ...]:
        return self.items.names

    def properties(self) -> dict[str, str]:
        lists = {f"sparring.{name}": json.dumps(names) for name, names in self if name != "ruleset"}
        return {"sparring.format": str(FORMAT), "sparring.ruleset": self.ruleset, **lists}

    def check_fits(self, ruleset: Ruleset) -> None:
        """Refuse a network that needs what this ruleset does not give."""
        if self.ruleset != ruleset.name:
            raise InvalidFile(
                f"was trained for {self.ruleset}, but this fight is {ruleset.name}. Use a policy for {ruleset.name}."
            )
        unknown = {*self.fight_features} - {*ruleset.fight_feature_names}
        unknown |= {*self.fighter_features} - {*ruleset.fighter_feature_names}
        if unknown:
            raise InvalidFile(f"reads the feature {min(unknown)!r}, which this version lacks. Upgrade Sparring.")


def check_version(version: object, known: int) -> None:
    text = str(version)[:20]
    if text != str(known):
        advice = "Upgrade Sparring to open it." if text.isdecimal() and int(text) > known else "It is damaged."
        raise InvalidFile(f"has the format {text!r}, and this version reads format {known}. {advice}")


def positions(wanted: Sequence[str], among: Sequence[str]) -> Integers:
    """Where each wanted name stands among the others, or ABSENT."""
    index = {name: position for position, name in enumerate(among)}
    return np.array([index.get(name, ABSENT) for name in wanted], np.int64)


def read_policy(path: Path) -> bytes:
    return read_bytes(path, MAX_POLICY_BYTES)

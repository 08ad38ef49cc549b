"""Finds the encounter that a shipped name, a generator, a path or a dict stands for."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

from sparring.configs import CONFIGS
from sparring.envs.core.errors import InvalidFile, suggest
from sparring.envs.core.registry import RULESETS
from sparring.envs.core.ruleset import get_ruleset
from sparring.envs.encounters.encounter import Encounter, named_encounter
from sparring.envs.encounters.io.files import read_document

_GENERATED = re.compile(rf"({'|'.join(RULESETS)})/random(?::([0-9]{{1,19}}))?")

Source: TypeAlias = str | os.PathLike[str] | Mapping[str, Any] | Encounter


def shipped_encounters() -> dict[str, Path]:
    paths = sorted((CONFIGS / "encounters").glob("*/*.yaml"))
    return {f"{path.parent.name}/{path.stem}": path for path in paths}


def described_encounters() -> dict[str, str]:
    """Each shipped encounter and generator, in order, with its description."""
    described = {name: read_document(path)["description"].strip() for name, path in shipped_encounters().items()}
    described |= {f"{ruleset}/random": "A new fight for each seed, from 1 v 1 to 6 v 6." for ruleset in RULESETS}
    return dict(sorted(described.items()))


def is_generator(source: Source) -> bool:
    """True for `NAME/random`, which is a new fight for each seed. `NAME/random:7` is one of them."""
    return isinstance(source, str) and source in (f"{ruleset}/random" for ruleset in RULESETS)


def load_encounter(source: Source, seed: int = 0) -> Encounter:
    """Load a shipped name, a path or a dict. Only a generator uses the seed."""
    if isinstance(source, Encounter):
        return source
    if isinstance(source, Mapping):
        return named_encounter(source, "encounter", Path())
    if not isinstance(source, str | os.PathLike):
        raise InvalidFile(f"An encounter is a shipped name, a path or a dict, not {type(source).__name__}.")
    name = os.fspath(source)
    if generated := _GENERATED.fullmatch(name):
        number = int(generated[2] or seed)
        return named_encounter(get_ruleset(generated[1]).generate(number), f"{generated[1]}/random:{number}", Path())
    shipped = shipped_encounters()
    path = shipped.get(name, Path(name))
    if not os.path.exists(path):  # noqa: PTH110  Path.exists raises on an overlong name.
        known = [*shipped, *(f"{ruleset}/random" for ruleset in RULESETS)]
        raise InvalidFile(f"{name}: no such file or shipped encounter. {suggest(name, known)}")
    return named_encounter(read_document(path), name, path.parent)

"""Finds the encounter that a shipped name, a generator, a path or a dict stands for."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from sparring.envs.core.errors import FieldError, InvalidFile, printable, suggest, warn_once
from sparring.envs.core.registry import RULESETS
from sparring.envs.core.ruleset import get_ruleset
from sparring.envs.encounters.catalog import Catalog, Folder
from sparring.envs.encounters.encounter import Encounter, build_encounter
from sparring.envs.encounters.io.files import errors_in, read_document
from sparring.envs.jit.memory import RecordBuffer

_RANDOM = re.compile(r"random(?::([0-9]{1,19}))?")
_FIGHTER_PATH = re.compile(r"^sides\[.*?\]\.fighters\[.*?\]")

Source: TypeAlias = str | os.PathLike[str] | Mapping[str, Any] | Encounter


def shipped_encounters(rulesets: Iterable[str] = RULESETS) -> dict[str, Path]:
    folders = {name: get_ruleset(name).encounters for name in rulesets}
    return {f"{name}/{path.stem}": path for name, folder in folders.items() for path in sorted(folder.glob("*.yaml"))}


def generators(rulesets: Iterable[str] = RULESETS) -> list[str]:
    """`NAME/random` for each ruleset that can generate encounters."""
    return [f"{name}/random" for name in rulesets if get_ruleset(name).generate]


def described_encounters() -> dict[str, str]:
    """Each shipped encounter and generator, in order, with its description."""
    described = {name: read_document(path).get("description") or "" for name, path in shipped_encounters().items()}
    described |= dict.fromkeys(generators(), "A new fight for each seed, from 1 v 1 to 6 v 6.")
    return {name: str(described[name]).strip() for name in sorted(described)}


def is_generator(source: Source) -> bool:
    """True for `NAME/random`, which is a new fight for each seed. `NAME/random:7` is one of them."""
    return isinstance(source, str) and source in generators(name for name in RULESETS if source == f"{name}/random")


def load_encounter(source: Source, seed: int = 0) -> Encounter:
    """Load a shipped name, a path or a dict. Only a generator uses the seed. No other ruleset is imported."""
    if isinstance(source, Encounter):
        return source
    if isinstance(source, Mapping):
        return _remarked(_built(source, "encounter", Path()))
    if not isinstance(source, str | os.PathLike):
        raise InvalidFile(f"An encounter is a shipped name, a path or a dict, not {type(source).__name__}.")
    name = os.fspath(source)
    ruleset, _, stem = name.partition("/")
    path, problem = Path(name), "no such file or shipped encounter."
    if ruleset in RULESETS:
        path = shipped_encounters([ruleset]).get(name, path)
        if random := _RANDOM.fullmatch(stem):
            if generate := get_ruleset(ruleset).generate:
                number = int(random[1] or seed)
                return _built(generate(number), f"{ruleset}/random:{number}", Path())
            problem = f"the ruleset {ruleset} does not generate random encounters."
    if not os.path.exists(path):  # noqa: PTH110  Path.exists raises on an overlong name.
        raise InvalidFile(f"{name}: {problem} {suggest(name, [*shipped_encounters(), *generators()])}")
    return _remarked(_built(read_document(path), name, path.parent))


def _remarked(encounter: Encounter) -> Encounter:
    """Warn of what will come to nothing, once for all the fighters who share it."""
    if encounter.spec.random_state:  # A saved fight had its warnings when it began.
        return encounter
    alike: dict[str, list[str]] = {}
    for remark in encounter.ruleset.remarks(encounter.spec, RecordBuffer(encounter.ruleset.record, encounter.start)):
        alike.setdefault(_FIGHTER_PATH.sub("", remark), []).append(remark)
    for first, *rest in alike.values():
        others = f" The same goes for {len(rest)} more of the fighters." if rest else ""
        warn_once(printable(f"{encounter.origin}: {first}{others}"))
    return encounter


def _built(data: Any, origin: str, folder: Path) -> Encounter:
    with errors_in(origin, FieldError):
        return build_encounter(data, origin, Folder(folder, _include_files))


def _include_files(sides: Sequence[Any], ruleset: str, catalog: Catalog, folder: Path) -> list[Any]:
    # Imported here to keep start-up short, since most encounters name no file.
    from sparring.envs.importing.including import include_files

    return include_files(sides, ruleset, catalog, folder)

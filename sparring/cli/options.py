"""Arguments, options and checks that several commands share."""

import json
import os
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

import typer

from sparring.envs.core.errors import SparringError

INTERRUPTED = 130
TRAINED = "By default, trained, or the best that the ruleset has."

EncounterArgument = Annotated[str, typer.Argument(help="A shipped name (see `sparring list`) or a YAML or JSON file.")]
SeedOption = Annotated[int, typer.Option(min=0, max=2**62, help="The same seed gives the same result.")]
FightSeedOption = Annotated[int | None, typer.Option(min=0, max=2**62, help="Repeat a fight. By default, a new one.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON instead of text.")]
ReplayOption = Annotated[Path | None, typer.Option(metavar="FILE", help="Write a replay, for `sparring replay`.")]
ForceOption = Annotated[bool, typer.Option("--force", help="Replace any file that exists.")]


def print_json(data: Any) -> None:
    print(json.dumps(data, indent=2))


def check_writable(path: Path, force: bool) -> None:
    """Refuse, before any work is done, a file that must not or cannot be written."""
    if os.path.isdir(path):  # noqa: PTH112  Path's own methods raise on an overlong name.
        raise SparringError(f"{path}: is a folder. Name a file.")
    if os.path.lexists(path) and not force:
        raise SparringError(f"{path}: exists. Write elsewhere, or add --force to replace it.")
    check_folder(path.parent)


def check_folder(folder: Path, advice: str = "") -> None:
    """Refuse a folder that can be neither written to nor made."""
    nearest = next(each for each in (folder.absolute(), *folder.absolute().parents) if os.path.lexists(each))
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise SparringError(f"{folder}: is not a folder that can be written to. {advice}".strip())


def check_installed(purpose: str, extra: str, *modules: str) -> None:
    if missing := [name for name in modules if not find_spec(name)]:
        raise SparringError(f'{purpose} needs {missing[0]}: run pip install ".[{extra}]" in a clone of Sparring.')

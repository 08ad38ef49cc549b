"""Arguments and options that several commands share."""

import json
import os
from pathlib import Path
from typing import Annotated, Any

import typer

from sparring.envs.core.errors import SparringError

EncounterArgument = Annotated[str, typer.Argument(help="A shipped name (see `sparring list`) or a YAML or JSON file.")]
SeedOption = Annotated[int, typer.Option(min=0, max=2**62, help="The same seed gives the same result.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON instead of text.")]
ReplayOption = Annotated[Path | None, typer.Option(metavar="FILE", help="Write a replay, for `sparring replay`.")]
ForceOption = Annotated[bool, typer.Option("--force", help="Replace that file if it exists.")]


def print_json(data: Any) -> None:
    print(json.dumps(data, indent=2))


def check_writable(path: Path, force: bool) -> None:
    """Refuse, before any work is done, a file that must not or cannot be written."""
    if os.path.isdir(path):  # noqa: PTH112  Path's own methods raise on an overlong name.
        raise SparringError(f"{path}: is a folder. Name a file.")
    if os.path.lexists(path) and not force:
        raise SparringError(f"{path}: exists. Write elsewhere, or add --force to replace it.")
    nearest = next(folder for folder in path.absolute().parents if os.path.lexists(folder))
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise SparringError(f"{path.parent}: is not a folder that can be written to.")

"""Arguments and options that several commands share."""

import json
from typing import Annotated, Any

import typer

EncounterArgument = Annotated[str, typer.Argument(help="A shipped name (see `sparring list`) or a YAML or JSON file.")]
SeedOption = Annotated[int, typer.Option(min=0, max=2**62, help="The same seed gives the same result.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON instead of text.")]


def print_json(data: Any) -> None:
    print(json.dumps(data, indent=2))

"""`sparring import`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from sparring.cli.options import ForceOption, SeedOption, check_writable
from sparring.envs.core.errors import SparringError


def command(
    files: Annotated[
        list[str] | None, typer.Argument(metavar="[FILE]...", help="With no file, or `-`, standard input.")
    ] = None,
    ruleset: Annotated[
        str | None, typer.Option(metavar="NAME", help="The ruleset, for a roster that does not say.")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the list to a file.")] = None,
    force: ForceOption = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of YAML.")] = False,
    all_notes: Annotated[bool, typer.Option("--all-notes", help="Print the smaller notes too, one to a line.")] = False,
    seed: SeedOption = 0,
) -> None:
    """Turn stat blocks, Foundry VTT actors, Lot-Casting Atemi JSON or a CSV roster into a list of fighters.

    The list goes to standard output. What could not be modelled goes to standard error.

    Example: sparring import party.json foes.txt --out fighters.yaml
    """
    if out:
        check_writable(out, force)

    from sparring.envs.encounters.io.files import write_atomically
    from sparring.envs.importing import listing
    from sparring.envs.importing.reading import import_files

    imported = import_files(map(_text_of, files or ["-"]), ruleset)
    as_json = as_json or (out is not None and out.suffix.lower() == ".json")
    text = (listing.as_json if as_json else listing.as_yaml)(imported.fighters)
    if out:
        write_atomically(out, text)
    else:
        sys.stdout.buffer.write(text.encode())  # UTF-8 whatever the console's encoding, so that no name is lost.
        sys.stdout.buffer.flush()
    for note in imported.all_notes if all_notes else imported.notes:
        print(note, file=sys.stderr)


def _text_of(name: str) -> tuple[str, str]:
    from sparring.envs.encounters.io.files import decode_text, read_text
    from sparring.envs.importing.reading import MAX_EXPORT_BYTES

    if name != "-":
        return read_text(Path(name), MAX_EXPORT_BYTES), name
    if sys.stdin is None:
        raise SparringError("Standard input is closed. Name a file.")
    if sys.stdin.isatty():
        print("Paste the characters, then press Ctrl-D (on Windows, Ctrl-Z and Enter).", file=sys.stderr)
    origin = "standard input"
    return decode_text(sys.stdin.buffer.read(MAX_EXPORT_BYTES + 1), origin, MAX_EXPORT_BYTES), origin

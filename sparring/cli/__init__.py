"""The `sparring` command. Each module here holds one command, and imports what it needs when run."""

import sys
import warnings
from importlib import import_module

import typer

from sparring.envs.core.errors import SparringError
from sparring.envs.jit.errors import CompileError
from sparring.terminal.text import plain

COMMANDS = (
    "list",
    "train",
    "fight",
    "play",
    "replay",
    "arena",
    "solve",
    "advise",
    "serve",
    "import",
    "balance",
    "export",
    "bench",
)

app = typer.Typer(
    help="Trained opponents for tabletop combat.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for _name in COMMANDS:
    _module = import_module(f"sparring.cli.{_name}")
    app.command(_name, cls=getattr(_module, "Command", None))(_module.command)


def main() -> None:
    warnings.formatwarning = lambda message, *_, **__: plain(f"warning: {message}") + "\n"
    try:
        app(prog_name="sparring")
    except (SparringError, CompileError) as error:
        print(plain(f"error: {error}"), file=sys.stderr)
        sys.exit(2)

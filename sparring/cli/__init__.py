"""The `sparring` command. Each module here holds one command, and imports what it needs when run."""

import errno
import os
import sys
import warnings
from importlib import import_module
from io import TextIOWrapper
from typing import NoReturn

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

_CANNOT_WRITE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EPIPE)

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
    if isinstance(sys.stdout, TextIOWrapper):  # A name that its encoding lacks is spelled out, as on stderr.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            app(prog_name="sparring")
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except (SparringError, CompileError) as error:
        _fail(str(error))
    except OSError as error:
        if error.errno not in _CANNOT_WRITE:
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Or Python would try to flush it again on leaving.
        if error.errno == errno.EPIPE:
            sys.exit(1)
        _fail(f"{error.filename or 'the output'}: cannot be written: {error.strerror}.")


def _fail(message: str) -> NoReturn:
    print(plain(f"error: {message}"), file=sys.stderr)
    sys.exit(2)

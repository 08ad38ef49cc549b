"""Runs a command in this process, with lines typed at it."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from unittest.mock import patch

import pytest

from sparring.cli import main


class Keyboard(io.StringIO):
    """Types each line in turn. A function is asked for its line, given all that was printed; an exception is raised."""

    def __init__(self, lines):
        super().__init__()
        self.lines = iter(lines)

    def readline(self):
        line = next(self.lines, None)
        line = line(sys.stdout.getvalue()) if callable(line) else line
        if isinstance(line, BaseException):
            raise line
        return "" if line is None else f"{line}\n"


def run(*words, typed=(), status=0):
    """All that the command prints, on both streams."""
    printed = io.StringIO()
    with (
        patch.multiple(sys, argv=["sparring", *map(str, words)], stdin=Keyboard(typed)),
        redirect_stdout(printed),
        redirect_stderr(printed),
        pytest.raises(SystemExit) as end,
    ):
        main()
    assert end.value.code == status, printed.getvalue()
    return printed.getvalue()

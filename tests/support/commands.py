"""Runs a command in this process, with lines typed or bytes piped into it; or the server in another."""

import io
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from unittest.mock import patch

import pytest

from sparring.cli import main
from tests.support.fights import ROOT


class Keyboard(io.StringIO):
    """Types each line in turn. A function is asked for its line, given all that was printed; an exception is raised."""

    def __init__(self, lines, screen):
        super().__init__()
        self.lines, self.screen = iter(lines), screen

    def readline(self):
        line = next(self.lines, None)
        line = line(self.screen.decode()) if callable(line) else line
        if isinstance(line, BaseException):
            raise line
        return "" if line is None else f"{line}\n"


class Stream(io.BytesIO):
    """Keeps what is written, and copies it to a screen that both streams share."""

    def __init__(self, screen):
        super().__init__()
        self.screen = screen

    def write(self, content):
        self.screen += content
        return super().write(content)


class Printed(str):
    """All that a command printed, in order. `out` and `err` hold each stream alone."""


def run(*words, typed=(), piped=None, status=0):
    screen = bytearray()
    out, err = (io.TextIOWrapper(Stream(screen), "utf-8", newline="", write_through=True) for _ in range(2))
    stdin = Keyboard(typed, screen) if piped is None else io.TextIOWrapper(io.BytesIO(piped))
    with (
        patch.multiple(sys, argv=["sparring", *map(str, words)], stdin=stdin, stdout=out, stderr=err),
        pytest.raises(SystemExit) as end,
    ):
        main()
    printed = Printed(screen.decode())
    printed.out, printed.err = out.buffer.getvalue().decode(), err.buffer.getvalue().decode()
    assert end.value.code == status, printed
    return printed


@contextmanager
def served(*options, **variables):
    """The address of a real `sparring serve`. It must stop on Ctrl+C, having logged no fault."""
    command, pipes = [sys.executable, "-m", "sparring", "serve", "--port", "0", *options], subprocess.PIPE
    with subprocess.Popen(
        command, cwd=ROOT, env=os.environ | variables, stdout=pipes, stderr=pipes, text=True
    ) as server:
        try:
            announced = re.search(r"http://127\.0\.0\.1:[0-9]+", server.stdout.readline())
            assert announced, server.stderr.read()
            yield announced[0]
            server.send_signal(signal.SIGINT)
            assert "Traceback" not in server.communicate(timeout=60)[1]
            assert server.returncode == 0
        finally:
            server.kill()

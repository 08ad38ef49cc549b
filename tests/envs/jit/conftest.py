from textwrap import dedent

import pytest

from tests.support.fights import ROOT, python

IMPORTS = """
from enum import IntEnum
from typing import Annotated
from sparring.envs.jit.compiler import kernel, rule
from sparring.envs.jit.memory import new
from sparring.envs.jit.records import Record
"""


@pytest.fixture
def run_program(tmp_path):
    """Run some rules in a new process, from the file `program.py`."""

    def run(source, **variables):
        (tmp_path / "program.py").write_text(IMPORTS + dedent(source))
        return python(str(tmp_path / "program.py"), cwd=ROOT, **variables)

    return run

"""The compile cache, tried on a tiny engine in a package that is not Sparring's."""

import os

import pytest

from tests.support.fights import ROOT, python

ENGINE = {
    "house_rules.py": "PENALTY = 0\n",
    "toy/__init__.py": "",
    "toy/tables.py": "BONUS = 1\n",
    "toy/rules.py": """
import house_rules
from sparring.envs.jit.compiler import rule
from . import tables

@rule
def improved(number: int) -> int:
    return number + tables.BONUS - house_rules.PENALTY
""",
    "toy/engine.py": """
from sparring.envs.jit.compiler import kernel
from toy.rules import improved

@kernel
def play(number: int) -> int:
    return improved(number)
""",
}


def write_engine(folder):
    (folder / "toy").mkdir(parents=True)
    for name, source in ENGINE.items():
        (folder / name).write_text(source)
    return folder


def play(folder, **variables):
    """The kernel's answer in a new process, and whether it had to be compiled."""
    variables = {"NUMBA_CACHE_DIR": "", "PYTHONPATH": os.pathsep.join([str(ROOT), str(folder)])} | variables
    result = python("-B", "-c", "from toy.engine import play; print(play(10))", **variables)
    assert result.returncode == 0, result.stderr
    return int(result.stdout), "Compiling" in result.stderr


def test_editing_a_rule_or_a_table_in_another_file_invalidates_the_cache(tmp_path):
    write_engine(tmp_path)
    assert play(tmp_path) == (11, True)
    assert play(tmp_path) == (11, False)
    (tmp_path / "toy/rules.py").write_text(ENGINE["toy/rules.py"].replace("+", "-"))
    assert play(tmp_path) == (9, True)
    (tmp_path / "toy/tables.py").write_text("BONUS = 2\n")
    assert play(tmp_path) == (8, True)
    (tmp_path / "house_rules.py").write_text("PENALTY = 5\n")
    assert play(tmp_path) == (3, True)


def test_a_cache_that_names_a_record_which_is_gone_is_discarded(tmp_path):
    engine = """
from sparring.envs.jit.compiler import kernel
from sparring.envs.jit.memory import new
from sparring.envs.jit.records import Record

class Before(Record):
    bonus: int

@kernel
def add(record: Before, number: int) -> int:
    return record.bonus + number

play = lambda number: add(new(Before, bonus=1), number)
"""
    for source in (engine, engine.replace("Before", "After")):
        (tmp_path / "toy").mkdir(exist_ok=True)
        (tmp_path / "toy/engine.py").write_text(source)
        assert play(tmp_path) == (11, True)


@pytest.mark.skipif(os.name == "nt", reason="Windows lays out a user's site-packages otherwise")
def test_upgrading_an_installed_package_invalidates_the_cache(tmp_path):
    base = {"PYTHONUSERBASE": str(tmp_path)}
    site = write_engine(tmp_path / python("-m", "site", "--user-site", **base).stdout.strip())
    assert play(site, **base) == (11, True)
    (site / "toy/tables.py").write_text("BONUS = 2\n")
    assert play(site, **base) == (12, True)


def test_it_runs_with_no_writable_cache_folder(tmp_path):
    # A file where each folder should be stops even root.
    blocked = write_engine(tmp_path) / "toy" / "__pycache__"
    blocked.touch()
    folders = dict.fromkeys(["NUMBA_CACHE_DIR", "HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"], str(blocked / "cache"))
    assert play(tmp_path, **folders) == (11, True)
    assert not list(tmp_path.rglob("*.nbi"))

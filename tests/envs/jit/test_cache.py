"""The compile cache, tried on a tiny engine in a copy of the core."""

import shutil

import pytest

from tests.support.fights import ROOT, python

ENGINE = {
    "tables": "BONUS = 1\n",
    "rules": """
from sparring.envs.jit.compiler import rule
from sparring.toy.tables import BONUS

@rule
def improved(number: int) -> int:
    return number + BONUS
""",
    "engine": """
from sparring.envs.jit.compiler import kernel
from sparring.toy.rules import improved

@kernel
def play(number: int) -> int:
    return improved(number)
""",
}


@pytest.fixture
def package(tmp_path):
    core, toy = tmp_path / "sparring" / "envs" / "jit", tmp_path / "sparring" / "toy"
    shutil.copytree(ROOT / "envs" / "jit", core, ignore=shutil.ignore_patterns("__pycache__"))
    toy.mkdir()
    for folder in (toy, toy.parent, core.parent):
        (folder / "__init__.py").touch()
    for name, source in ENGINE.items():
        (toy / f"{name}.py").write_text(source)
    return toy


def play(package, **variables):
    """The kernel's answer in a new process, and whether it had to be compiled."""
    program = "from sparring.toy.engine import play; print(play(10))"
    result = python("-B", "-c", program, cwd=package.parents[1], **{"NUMBA_CACHE_DIR": ""} | variables)
    assert result.returncode == 0, result.stderr
    return int(result.stdout), "Compiling" in result.stderr


def test_editing_a_rule_or_a_table_in_another_file_invalidates_the_cache(package):
    assert play(package) == (11, True)
    assert play(package) == (11, False)
    (package / "rules.py").write_text(ENGINE["rules"].replace("+", "-"))
    assert play(package) == (9, True)
    (package / "tables.py").write_text("BONUS = 2\n")
    assert play(package) == (8, True)


def test_it_runs_with_no_writable_cache_folder(package, tmp_path):
    # A file where each folder should be stops even root.
    blocked = package / "__pycache__"
    blocked.touch()
    folders = dict.fromkeys(["NUMBA_CACHE_DIR", "HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"], str(blocked / "cache"))
    assert play(package, **folders) == (11, True)
    assert not list(tmp_path.rglob("*.nbi"))

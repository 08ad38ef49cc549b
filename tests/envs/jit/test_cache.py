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


def play(folder, before="", **variables):
    """The kernel's answer in a new process, and whether it had to be compiled."""
    variables = {"NUMBA_CACHE_DIR": "", "PYTHONPATH": os.pathsep.join([str(ROOT), str(folder)])} | variables
    announcing = "from sparring.envs.jit import compiler; compiler.QUICK_RULES = 0"
    result = python("-B", "-c", f"{announcing}\nfrom toy.engine import play\n{before}\nprint(play(10))", **variables)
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
    assert not list(tmp_path.rglob("*.jit"))


DAMAGE = {
    "empty": lambda content: b"",
    "cut": lambda content: content[: len(content) // 2],
    "zeroed": lambda content: content[:100] + bytes(len(content) - 100),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_file_is_a_miss_and_is_replaced(tmp_path, kind):
    assert play(write_engine(tmp_path)) == (11, True)
    files = list(tmp_path.rglob("*.jit"))
    for path in files:
        path.write_bytes(DAMAGE[kind](path.read_bytes()))
    assert len(files) == 2 and [play(tmp_path), play(tmp_path)] == [(11, True), (11, False)]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no limit on a file's size")
def test_a_failed_write_after_an_upgrade_leaves_no_old_code_in_use(tmp_path):
    assert play(write_engine(tmp_path)) == (11, True)
    (tmp_path / "toy/tables.py").write_text("BONUS = 2\n")
    assert play(tmp_path, "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2048, 2048))") == (12, True)
    assert play(tmp_path) == (12, True) and not list(tmp_path.rglob("*.partial"))


def test_an_upgrade_under_a_running_process_does_not_store_its_old_code(tmp_path):
    upgrade = f"open({str(write_engine(tmp_path) / 'toy/tables.py')!r}, 'w').write('BONUS = 2')"
    assert [play(tmp_path, upgrade), play(tmp_path)] == [(11, True), (12, True)]


def test_a_complete_cache_is_used_though_it_cannot_be_written_to(tmp_path):
    assert play(write_engine(tmp_path)) == (11, True)
    # Permissions would not stop root.
    read_only = "from sparring.envs.jit import cache; cache._is_writable = lambda folder: False"
    assert play(tmp_path, read_only) == (11, False)


@pytest.mark.parametrize("other_thread", [False, True], ids=["fork", "spawn"])
def test_kernels_are_compiled_ahead_by_other_processes(tmp_path, other_thread):
    ahead = f"""
import threading
from sparring.envs.jit.parallel import compile_ahead
if {other_thread}:
    threading.Thread(target=threading.Event().wait, daemon=True).start()
shares = []
compile_ahead([play, play.quiet], shares.append)
assert shares == sorted(shares) and shares[0] == 0 and round(shares[-1], 6) == 1
assert play.is_cached() and play.quiet.is_cached()
compile_ahead([play], lambda share: 1 / 0)
"""
    assert [play(write_engine(tmp_path), ahead), play(tmp_path)] == [(11, False), (11, False)]


def test_two_builds_of_a_kernel_that_were_cached_by_two_processes_stay_apart(tmp_path):
    (write_engine(tmp_path) / "toy/engine.py").write_text("""
from sparring.envs.jit.compiler import kernel
from sparring.envs.jit.lowering import narrating

@kernel
def play(number: int) -> int:
    return number + narrating()
""")
    assert [play(tmp_path), play(tmp_path, "play = play.quiet")] == [(11, True), (10, True)]
    assert play(tmp_path, "assert play.quiet(10) == 10") == (11, False)

import re
import shutil
import zipfile

import sparring
from tests.support.fights import ROOT, RULESETS, env_id, python

FOLDERS = ["envs", "agents", "training", "sparring", "configs", "models"]
HEAVY = {"torch", "stable_baselines3", "sb3_contrib"}


def files_in(folder):
    """Not those behind the symlinks, which static tools alone need."""
    for path in sorted(folder.iterdir()):
        if not path.is_symlink() and path.name != "__pycache__" and not path.name.startswith("."):
            yield from files_in(path) if path.is_dir() else [path]


def test_importing_registers_the_envs_and_loads_nothing_heavy():
    result = python("-c", "import sys, gymnasium, sparring.cli; print(*sys.modules, *gymnasium.registry)")
    loaded = set(result.stdout.split())
    assert loaded >= {env_id(ruleset) for ruleset in RULESETS}
    assert not loaded & {*HEAVY, "numba", "onnxruntime", "pettingzoo", "pydantic", "scipy", "ray"}


def test_shared_code_and_the_page_name_no_ruleset():
    """But for the examples in the commands' help."""
    shared = (path for folder in FOLDERS[:4] for path in files_in(ROOT / folder) if not {*path.parts} & {*RULESETS})
    for path in shared:
        text = re.sub(r"Example: .*|batches' momentum", "", path.read_text("utf-8"))
        assert not re.findall("|".join(RULESETS), text, re.IGNORECASE), path


def test_a_clone_without_symlinks_works_from_its_root(tmp_path):
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, tmp_path / folder, symlinks=True, ignore=shutil.ignore_patterns("__pycache__"))
    for link in [path for path in (tmp_path / "sparring").iterdir() if path.is_symlink()]:
        target = str(link.readlink())
        link.unlink()
        link.write_text(target)  # As git writes it under core.symlinks=false.
    program = "import sparring, gymnasium; gymnasium.make('sparring/Momentum-v1').reset(); print(sparring.__file__)"
    result = python("-c", program, cwd=tmp_path, NUMBA_DISABLE_JIT="1")
    assert result.stdout == f"{tmp_path / 'sparring' / '__init__.py'}\n", result.stderr


def test_every_public_name_resolves():
    assert all(callable(getattr(sparring, name)) for name in sparring.__all__)
    assert not hasattr(sparring, "battle")


def test_the_wheel_holds_every_file_and_needs_no_symlink(tmp_path):
    source, expected = tmp_path / "source", set()
    for path in (path for folder in FOLDERS for path in files_in(ROOT / folder)):
        name = path.relative_to(ROOT)
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, source / name)
        expected.add(f"sparring/{name.as_posix().removeprefix('sparring/')}")
    for name in ("pyproject.toml", "README.md", "LICENSE", "NOTICE"):
        shutil.copy(ROOT / name, source)
    built = python("-m", "build", "--wheel", "--no-isolation", "--outdir", str(tmp_path), str(source), cwd=tmp_path)
    assert built.returncode == 0, built.stdout + built.stderr
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected
        wheel.extractall(tmp_path / "site")
    program = (
        "import sys, sparring; from sparring.envs.battle.sources import load_encounter, shipped_encounters\n"
        "print(sparring.__file__, len([load_encounter(name) for name in shipped_encounters()]))\n"
        "sparring.Battle, sparring.match, sparring.aec_env; assert 'torch' not in sys.modules"
    )
    used = python("-c", program, cwd=tmp_path / "site")
    encounters = len(list((ROOT / "configs" / "encounters").glob("*/*.yaml")))
    assert used.stdout == f"{tmp_path / 'site' / 'sparring' / '__init__.py'} {encounters}\n", used.stderr
    assert used.returncode == 0, used.stderr

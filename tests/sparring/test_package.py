import ast
import shutil
import zipfile
from functools import cache

import pytest

import sparring
from tests.support.fights import ROOT, RULESETS, env_id, python

LAYERS = ["envs", "agents", "training", "sparring"]
FOLDERS = [*LAYERS, "configs", "models"]
HEAVY = {"torch", "stable_baselines3", "sb3_contrib"}


def files_in(folder):
    """Not those behind the symlinks, which static tools alone need."""
    for path in sorted(folder.iterdir()):
        if not path.is_symlink() and path.name != "__pycache__" and not path.name.startswith("."):
            yield from files_in(path) if path.is_dir() else [path]


@cache
def imports_of(path):
    names = []
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path}: the compile cache follows only absolute imports"
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    return names


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_one_way(layer):
    allowed = {*LAYERS[: LAYERS.index(layer) + 1], "configs", "models"}
    for path in files_in(ROOT / layer):
        for name in imports_of(path) if path.suffix == ".py" else ():
            top, inner, *_ = f"{name}.".split(".")
            if top == "sparring":
                assert (inner if inner in FOLDERS else "sparring") in allowed, f"{path} imports {name}"
            assert top not in HEAVY or layer == "training", f"{path} imports {name}"
            assert top not in (*FOLDERS, "tests", "benchmarks") or top == "sparring", f"{path} imports {name}"


def test_only_a_rulesets_own_code_imports_it():
    for path in (path for layer in LAYERS for path in files_in(ROOT / layer) if path.suffix == ".py"):
        for ruleset in set(RULESETS) - set(path.relative_to(ROOT).parts):
            assert not any(name.startswith(f"sparring.envs.{ruleset}.") for name in imports_of(path)), path


def test_importing_registers_the_envs_and_loads_nothing_heavy():
    result = python("-c", "import sys, gymnasium, sparring.cli; print(*sys.modules, *gymnasium.registry)")
    loaded = set(result.stdout.split())
    assert loaded >= {env_id(ruleset) for ruleset in RULESETS}
    assert not loaded & {*HEAVY, "numba", "onnxruntime", "pettingzoo", "pydantic", "scipy", "ray"}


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

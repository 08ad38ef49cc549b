"""The exported policies under onnxruntime-web."""

import shutil
import subprocess

import pytest

from tests.support.commands import run
from tests.support.fights import FROZEN, ROOT, RULESETS
from tests.support.node import require

EXAMPLE = ROOT / "examples" / "node"


@pytest.fixture(autouse=True)
def installed():
    found = shutil.which("node") and (EXAMPLE / "node_modules" / "onnxruntime-web").is_dir()
    require(found, "This needs Node 20, and: npm install --prefix examples/node")


def check(folder):
    # Optimising the runtime's WebAssembly would take three times as long as the check.
    quick = "--no-wasm-tier-up", "--no-wasm-dynamic-tiering"
    return subprocess.run(["node", *quick, EXAMPLE / "check.js", folder], capture_output=True, text=True)


@pytest.mark.parametrize(("ruleset", "options"), zip(RULESETS, ([], ["--float-mask"]), strict=True))
def test_node_picks_the_same_moves_as_python(ruleset, options, tmp_path):
    run("export", "trained", "--ruleset", ruleset, "--out", tmp_path, *options)
    result = check(tmp_path)
    assert "1000 of 1000 moves are the same" in result.stdout and result.returncode == 0, result.stdout + result.stderr


def test_the_first_export_format_is_still_read_and_a_changed_file_is_noticed(tmp_path):
    folder = shutil.copytree(FROZEN / "export-1", tmp_path / "export")
    assert check(folder).stdout.splitlines()[-1].startswith("3 of 3 moves")
    (folder / "vectors.json").write_text("{}")
    assert "vectors.json does not match its checksum" in check(folder).stderr

"""The exported policies under onnxruntime-web."""

import os
import shutil
import subprocess

import pytest

from tests.support.commands import run
from tests.support.fights import FROZEN, ROOT, RULESETS

EXAMPLE = ROOT / "examples" / "node"


@pytest.fixture(autouse=True)
def installed():
    if not (shutil.which("node") and (EXAMPLE / "node_modules" / "onnxruntime-web").is_dir()):
        give_up = pytest.fail if os.environ.get("SPARRING_REQUIRE_NODE") else pytest.skip
        give_up("This needs Node 20, and: npm install --prefix examples/node")


def check(folder):
    # Optimising the runtime's WebAssembly would take three times as long as the check.
    quick = "--no-wasm-tier-up", "--no-wasm-dynamic-tiering"
    return subprocess.run(["node", *quick, EXAMPLE / "check.js", folder], capture_output=True, text=True)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_node_picks_the_same_moves_as_python(ruleset, tmp_path):
    run("export", "trained", "--ruleset", ruleset, "--out", tmp_path)
    result = check(tmp_path)
    assert "1000 of 1000 moves are the same" in result.stdout and result.returncode == 0, result.stdout + result.stderr


def test_the_first_export_format_is_still_read_and_a_changed_file_is_noticed(tmp_path):
    folder = shutil.copytree(FROZEN / "export-1", tmp_path / "export")
    assert check(folder).stdout.splitlines()[-1].startswith("3 of 3 moves")
    (folder / "vectors.json").write_text("{}")
    assert "vectors.json does not match its checksum" in check(folder).stderr

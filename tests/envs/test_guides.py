"""Follows the worked guides on a copy of the project, as plain Python."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.fights import ROOT

GUIDES = {
    "adding-a-tag.md": "tests/envs/momentum/rules/test_rend.py",
    "adding-a-charm-effect.md": "tests/envs/exalted/rules/test_ignore_armor.py",
}
EDIT = re.compile(r"```diff\n--- (\S+)\n(.*?)\n```", re.DOTALL)


def follow(guide, root):
    """Make a guide's edits, and give the files that they create."""
    created = []
    for name, edit in EDIT.findall((ROOT / "docs" / guide).read_text("utf-8")):
        old, new = ("\n".join(line[1:] for line in edit.split("\n") if line[0] != other) for other in "+-")
        path = Path(root, name)
        if old:
            text = path.read_text("utf-8")
            assert text.count(old) == 1, f"{guide} edits lines that are not in {name} exactly once: {old}"
            path.write_text(text.replace(old, new), "utf-8")
        else:
            path.write_text(new + "\n", "utf-8")
            created.append(name)
    return created


@pytest.mark.skipif(any((ROOT / name).exists() for name in GUIDES.values()), reason="this clone has followed a guide")
def test_the_guides_edits_pass_their_tests(tmp_path):
    unwanted = shutil.ignore_patterns("__pycache__", "conftest.py", "frozen")
    for folder in ("agents", "configs", "docs", "envs", "models", "sparring", "tests", "training"):
        shutil.copytree(ROOT / folder, tmp_path / folder, symlinks=True, ignore=unwanted)
    for guide, own_test in GUIDES.items():
        assert follow(guide, tmp_path) == [own_test]
    settings = os.environ | {"NUMBA_DISABLE_JIT": "1", "PYTHONPATH": str(tmp_path)}
    command = [sys.executable, "-m", "pytest", "--disable-plugin-autoload", *GUIDES.values()]
    run = subprocess.run(command, cwd=tmp_path, env=settings, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout

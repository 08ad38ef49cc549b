"""Standard output that cannot take what is written to it."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.fights import ROOT

SIDES = [{"name": "Łąka", "fighters": [{"use": "bandit", "name": "Łucja"}]}, {"fighters": ["wolf"]}]


def sparring(*words, **options):
    return subprocess.run(
        [sys.executable, "-m", "sparring", *map(str, words)], cwd=ROOT, stderr=subprocess.PIPE, **options
    )


@pytest.mark.parametrize("words", [["fight"], ["arena", "--fights", 4, "--workers", 1]], ids=["fight", "arena"])
def test_a_name_that_the_encoding_lacks_is_spelled_out(tmp_path, monkeypatch, words):
    (path := tmp_path / "Łucja.json").write_text(json.dumps({"format": 1, "ruleset": "exalted", "sides": SIDES}))
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    result = sparring(*words, path, *["--out", tmp_path] * (words[0] == "arena"), stdout=subprocess.PIPE)
    assert result.returncode == 0 and rb"\u0141ucja" in result.stdout, result.stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("words", [["--help"], ["list"], ["import", "examples/party.txt"]], ids=lambda words: words[0])
def test_a_full_disk_is_one_message(words):
    with Path("/dev/full").open("w") as full:
        result = sparring(*words, stdout=full, text=True)
    assert (result.returncode, result.stderr) == (2, "error: the output: cannot be written: No space left on device.\n")

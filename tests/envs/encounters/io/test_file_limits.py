"""Hostile files are refused by a process that has little memory and little time."""

import json
import os
import re
import subprocess
import sys

import pytest

from sparring.envs.encounters.io.files import MAX_FILE_BYTES

pytest.importorskip("resource")

HEAD = "format: 1\nruleset: exalted\n"
FOE = "{fighters: [militia]}"
BOMB = "a0: &a0 [x, x, x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 30))
CAPPED = """
import json, resource, sys, time
import psutil
from sparring import InvalidFile
from sparring.envs.battle.sources import load_encounter

load_encounter("exalted/duel")
resource.setrlimit(resource.RLIMIT_AS, (psutil.Process().memory_info().vms + 200_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (int(time.process_time()) + 20,) * 2)
for path in sys.argv[1:]:
    try:
        print(load_encounter(path).ids)
    except InvalidFile as error:
        print(error)
"""


def fields(count):
    return ", ".join(f"k{number}: 1" for number in range(count))


def encounter(fighter="militia", **more):
    return json.dumps({"format": 1, "ruleset": "exalted", "sides": [{"fighters": [fighter]}] * 2} | more)


HOSTILE = {
    "aliases": (BOMB, "more than 100,000 values"),
    "aliased_text": (f"a: &a {'x' * 500_000}\nb: [{'*a,' * 90_000}]", "more than 100,000 values"),
    "merges": (f"a: &a {{}}\nb: {{<<: [{'*a,' * 20_000}], {fields(10_000)}}}", "format: is missing"),
    "brackets": ("[" * MAX_FILE_BYTES, "nested more than 20"),
    "blocks": ('{"a":' * 100_000 + "1" + "}" * 100_000, "nested more than 20"),
    "digits": (f'{{"format": {"9" * 900_000}}}', "not a format"),
    "spaces": (f"a: x{' ' * 900_000}é", "format: is missing"),
    "count": (encounter({"use": "militia", "count": 10**100}), "count: should be a whole number from 1 to 23"),
    "sides": (encounter(sides=[{"fighters": [{"use": "militia", "count": 23}]}] * 10_000), "at most 2 entries"),
    "wide_entry": (
        f"{HEAD}catalog: {{weapons: {{w: {{{fields(10_000)}}}}}}}\n"
        f"sides: [{{fighters: [&f {{attacks: [{'w,' * 100}]}}, {'*f,' * 23}]}}, {FOE}]",
        "more than 200 fields",
    ),
    "ring": (encounter("a", catalog={"fighters": {"a": {"use": "B"}, "b": {"use": "A"}}}), "uses itself"),
    "itself": (f"{HEAD}catalog: itself", "one catalog cannot name another"),
    "many_catalogs": (encounter(catalog=["itself"] * 1000), "at most 16"),
    "huge_catalog": (encounter(catalog="huge"), "larger than the limit"),
    "device": (encounter(catalog="/dev/zero"), "a device or a pipe"),
    "piped": (encounter(catalog="pipe"), "a device or a pipe"),
    "folder": (encounter(catalog="."), "a folder"),
    "long_path": (encounter(catalog="./x/../" * 100_000), "too long"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap on memory.")
def test_hostile_files_are_refused_under_caps_on_memory_and_time(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(4 * 2**30)
    for name, (text, _) in HOSTILE.items():
        (tmp_path / name).write_text(text, "utf-8")
    command = sys.executable, "-c", CAPPED, *(tmp_path / name for name in HOSTILE)
    child = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert child.returncode == 0, child.stderr
    for (name, (_, message)), line in zip(HOSTILE.items(), child.stdout.splitlines(), strict=True):
        assert re.search(message, line) and len(line) < 1000, name

import json

import yaml

from tests.envs.importing.imported import SAMPLES, fighters, sample
from tests.support.commands import run

FOES = SAMPLES / "foes.txt"


def test_the_list_goes_out_and_the_notes_go_to_standard_error():
    printed = run("import", FOES)
    assert yaml.safe_load(printed.out) == json.loads(run("import", FOES, "--json").out) == fighters(sample("foes.txt"))
    assert "Salt Heron: " in printed.err and "Tide-Turning Stab" in printed.err


def test_standard_input_alone_or_among_files():
    piped = sample("foes.txt").encode("utf-16")
    assert run("import", piped=piped) == run("import", FOES)
    ids = [fighter["id"] for fighter in yaml.safe_load(run("import", FOES, "-", piped=piped).out)]
    assert ids == ["salt_heron", "kiln_warden", "salt_heron_2", "kiln_warden_2"]


def test_one_ruleset_for_all_files():
    assert "--ruleset" in run("import", piped=b"name,soak\nA,3", status=2).err
    assert "tier player" in run("import", "--ruleset", "momentum", piped=b"name,soak\nA,3").err
    assert "Did you mean 'momentum'" in run("import", "--ruleset", "momentun", FOES, status=2).err
    mixed = run("import", FOES, SAMPLES / "roster-momentum.csv", status=2)
    assert mixed.out == "" and "roster-momentum.csv: holds fighters for the ruleset momentum" in mixed.err


def test_out_replaces_nothing_unasked(tmp_path):
    out = tmp_path / "cast.json"
    out.write_text("mine")
    assert "--force" in run("import", FOES, "--out", out, status=2).err
    run("import", tmp_path / "missing.txt", "--out", out, "--force", status=2)
    assert out.read_text() == "mine"
    assert run("import", FOES, "--out", out, "--force").out == "" and json.loads(out.read_text("utf-8")) == fighters(
        sample("foes.txt")
    )

import hashlib
import json
import re
import sys

import numpy as np
import onnx
import onnxruntime
import pytest

import sparring
from sparring.envs.core.ruleset import get_ruleset
from tests import regenerate
from tests.support.commands import run
from tests.support.fights import FROZEN, ROOT, RULESETS

RUN = FROZEN / "run-1"


def export(source, out, *options, status=0):
    return run("export", source, "--out", out, "--decisions", 30, *options, status=status)


@pytest.mark.parametrize(("options", "mask"), [([], "int8"), (["--float-mask"], "float32")])
def test_an_older_runs_export_is_true_to_its_manifest_and_needs_no_torch(tmp_path, monkeypatch, options, mask):
    for heavy in ("torch", *(name for name in sys.modules if name.startswith("sparring.training"))):
        monkeypatch.setitem(sys.modules, heavy, None)
    manifest = json.loads(export(RUN, tmp_path, "--json", *options))
    assert manifest["inputs"]["mask"]["type"] == mask
    assert manifest == json.loads((tmp_path / "manifest.json").read_text())
    assert manifest.keys() >= json.loads((FROZEN / "export-1" / "manifest.json").read_text()).keys()
    model = onnx.load(tmp_path / "policy.onnx")
    onnx.checker.check_model(model, full_check=True)
    assert model.opset_import[0].version == 15
    assert model.graph.initializer == onnx.load(RUN / "policy.onnx").graph.initializer
    for entry in (manifest["policy"], manifest["vectors"]):
        assert hashlib.sha256((tmp_path / entry["file"]).read_bytes()).hexdigest() == entry["sha256"]
    session = onnxruntime.InferenceSession(tmp_path / "policy.onnx")
    vectors = json.loads((tmp_path / "vectors.json").read_text())["vectors"]
    assert len(vectors) == manifest["vectors"]["count"] == 30
    for vector in vectors:
        inputs = {name: np.array([vector[name]], each["type"]) for name, each in manifest["inputs"].items()}
        [probabilities], [value] = session.run(list(manifest["outputs"]), inputs)
        moves = {move["action"]: move for move in vector["moves"]}
        assert moves[probabilities.argmax()]["id"] == vector["best"]
        assert sparring.agent(tmp_path / "policy.onnx").choose(sparring.Battle(vector["state"])).id == vector["best"]
        assert value == pytest.approx(vector["value"], abs=1e-5)
        for action, move in moves.items():
            verb, slot = divmod(action, len(vector["slots"]))
            targeted = manifest["verbs"][verb] in manifest["targeted_verbs"]
            assert move["id"].partition(":")[2] == (vector["slots"][slot] if targeted else "")
            assert probabilities[action] == pytest.approx(move["probability"], abs=1e-5)


def test_an_export_is_replaced_only_when_asked_and_its_seed_repeats_it(tmp_path):
    first = export(RUN / "policy.onnx", tmp_path, "--json")
    assert "--force" in export(RUN, tmp_path, "--seed", 1, status=2)
    assert (
        export(RUN, tmp_path, "--force", "--json") == first != export(RUN, tmp_path, "--force", "--json", "--seed", 1)
    )


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("trained", [], "add --ruleset exalted or momentum"),
        ("trained", ["--ruleset", "exalt"], "Did you mean 'exalted'"),
        ("trained:easy", ["--ruleset", "exalted"], "Export `trained`"),
        ("tactician", [], "is no policy"),
        (RUN, ["--ruleset", "momentum"], "was trained for exalted"),
        (FROZEN, [], "policy.onnx: cannot be read"),
    ],
)
def test_what_cannot_be_exported_gets_one_line_and_no_files(tmp_path, source, options, message):
    printed = export(source, tmp_path / "out", *options, status=2)
    assert message in printed and printed.count("\n") == 1 and not any(tmp_path.iterdir())


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_page_of_features_has_each_one(ruleset):
    page = (ROOT / "docs" / "policy-features.md").read_text("utf-8")
    _, *tables = page.partition(f"\n## {ruleset.title()}\n")[2].partition("\n## ")[0].split("\n### ")
    rules = get_ruleset(ruleset)
    for table, names in zip(tables, (rules.fight_feature_names, rules.fighter_feature_names), strict=True):
        listed = re.findall(r"`([\w.]+)`", " ".join(re.findall(r"^\| ([^|]*)\|", table, re.MULTILINE)))
        assert sorted(listed) == sorted({re.sub(r"\d+\.", "N.", name) for name in names})


def test_the_page_of_verbs_is_up_to_date():
    for path, content in regenerate.verbs().items():
        assert path.read_text("utf-8") == content, "Run: python -m tests.regenerate verbs"

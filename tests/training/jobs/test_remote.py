import shutil
from pathlib import Path

import pytest

import sparring

FROZEN = Path(__file__).parents[2] / "frozen/run-1"


def test_runs_on_a_cluster_come_back_as_they_do_locally(train, tiny, ray_cluster):
    # These names are relative, so they mean nothing on the nodes.
    shutil.copy(FROZEN / "policy.onnx", "rival.onnx")
    arguments = ["exalted/duel", "--recipe", tiny.name, "--steps", 512, "--exploit", "rival.onnx", "--seed", 1]
    first, second = train(*arguments, "--seed", 2, "--out", "far", "--ray", ray_cluster.address)
    [local] = train(*arguments, "--out", "near")
    assert (first["seed"], second["seed"]) == (1, 2)
    assert first["scores"] == local["scores"]
    assert Path(first["policy"]).read_bytes() == Path(local["policy"]).read_bytes()
    names = {"run.json", "checkpoint.npz", "policy.onnx", "result.json", "tensorboard"}
    assert {path.name for path in Path("far/tiny-seed2").iterdir()} == names


def test_a_run_that_no_node_can_take_is_refused(train, ray_cluster):
    with pytest.raises(sparring.SparringError, match="1 GPU, and the cluster has none"):
        train("exalted/duel", "--device", "cuda", "--ray", ray_cluster.address)

"""Runs jobs on a Ray cluster. Files travel with them both ways, so the nodes need no shared disk."""

import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from sparring.agents.arena.cluster import Cluster
from sparring.agents.neural.onnx_agent import PolicyAgent
from sparring.agents.neural.weights import Weights
from sparring.envs.core.errors import SparringError
from sparring.envs.encounters.io.files import write_atomically
from sparring.training.jobs.jobs import carry_out
from sparring.training.runs.plan import Job
from sparring.training.runs.run import CHECKPOINT, POLICY, Run, files_of


@dataclass(frozen=True)
class RunBundle:
    run: Run
    checkpoint: bytes | None
    rival: PolicyAgent | None
    """A policy file travels whole. Any other rival is found by its name on the node."""
    start: Weights | None

    @classmethod
    def of(cls, job: Job) -> "RunBundle":
        path = job.folder / CHECKPOINT
        rival = job.rival if isinstance(job.rival, PolicyAgent) else None
        return cls(job.run, path.read_bytes() if path.exists() else None, rival, job.start)


def train_parcel(bundle: RunBundle, device: str, fights: int) -> tuple[dict[str, Any], dict[str, bytes]]:
    """On a node: the result, and the run's files by their names."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if bundle.checkpoint is not None:
            (folder / CHECKPOINT).write_bytes(bundle.checkpoint)
        run, rival, start = bundle.run, bundle.rival, bundle.start
        job = Job(run, folder, rival, start) if rival else Job.of(run, folder, start)
        result = carry_out(job, device, fights, shared=True)
        return result, {path.relative_to(folder).as_posix(): path.read_bytes() for path in files_of(folder)}


def spread(cluster: Cluster, jobs: Sequence[Job], device: str, fights: int) -> Iterator[dict[str, Any]]:
    """The jobs' results in order, each once its files are in its folder."""
    cores, gpus = max(job.run.recipe.threads for job in jobs), int(device.startswith("cuda"))
    _check_room(cores, gpus)
    print(f"Sending {len(jobs)} to train on a cluster of {cluster.cores} cores.", file=sys.stderr)
    answers = cluster.map(partial(train_parcel, device=device, fights=fights), map(RunBundle.of, jobs), cores, gpus)
    for job, (result, files) in zip(jobs, answers, strict=True):
        for name, content in files.items():
            write_atomically(job.folder / name, content)
        yield result | {"policy": str(job.folder / POLICY)}


def _check_room(cores: int, gpus: int) -> None:
    """Ray would wait for ever for a node that is large enough."""
    import ray

    nodes = [node["Resources"] for node in ray.nodes() if node["Alive"]]
    if not any(node.get("CPU", 0) >= cores and node.get("GPU", 0) >= gpus for node in nodes):
        raise SparringError(
            f"A run needs a node with {cores} CPU and {gpus} GPU, and the cluster has none. "
            "Add one, or change --device or the recipe's threads."
        )

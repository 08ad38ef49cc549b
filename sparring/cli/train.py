"""`sparring train`."""

import shlex
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sparring.cli.options import INTERRUPTED, JsonOption, check_installed, print_json
from sparring.envs.core.errors import SparringError

if TYPE_CHECKING:
    from sparring.agents.arena.cluster import Cluster
    from sparring.training.runs.plan import Job

NEEDED = ("torch", "stable_baselines3", "sb3_contrib", "onnx", "tensorboard")


def command(
    encounter: Annotated[
        str | None, typer.Argument(help="A shipped name, a generator (RULESET/random), or a YAML or JSON file.")
    ] = None,
    minutes: Annotated[float | None, typer.Option(help="How long to train, start-up aside. By default, 2.")] = None,
    steps: Annotated[
        int | None, typer.Option(help="Train for so many decisions instead. Such a run repeats exactly from its seed.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The run's folder. By default, a new one under runs/.")
    ] = None,
    recipe: Annotated[
        list[str] | None, typer.Option(help="default, selfplay, wide, or a YAML file. Repeat it for a run of each.")
    ] = None,
    seed: Annotated[
        list[int] | None, typer.Option(min=0, max=2**62, help="By default, 0. Repeat it for a run of each.")
    ] = None,
    exploit: Annotated[
        str | None, typer.Option(metavar="AGENT", help="Train against this agent alone, to bound its weakness.")
    ] = None,
    start: Annotated[
        str | None,
        typer.Option("--from", metavar="POLICY", help="Fine-tune `trained`, or an .onnx, in place of a new network."),
    ] = None,
    side: Annotated[
        str | None, typer.Option(help="Learn only this side, by its name or as 0 or 1. A recipe's reward may need it.")
    ] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Carry on with the run in --out.")] = False,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the run in --out.")] = False,
    device: Annotated[str, typer.Option(help="For torch: cpu, cuda, mps or auto.")] = "cpu",
    fights: Annotated[int, typer.Option(min=2, max=10**8, help="Fights behind each final score.")] = 2000,
    ray: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Spread the runs over this Ray cluster.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Train a policy, export it as DIR/policy.onnx, and score it against each script.

    Example: sparring train exalted/skirmish --minutes 2 --out runs/first
    """
    check_installed("Training", "train", *NEEDED)
    if resume and overwrite:
        raise SparringError("Give either --resume or --overwrite, not both.")
    from sparring.agents.arena.cluster import connect
    from sparring.envs.battle.sources import load_encounter
    from sparring.terminal.compiling import compile_for
    from sparring.training.runs import plan

    if device != "cpu" and ray is None:
        from sparring.training.trainer import checked_device

        checked_device(device)
    length = plan.length_of(minutes, steps)
    request = plan.Request(encounter, out, length, recipe or (), seed or (), exploit, start, side)
    with nullcontext() if ray is None else connect(ray) as cluster:
        jobs = plan.resume(request) if resume else plan.start(request, overwrite)
        try:
            if not cluster:
                ruleset = load_encounter(jobs[0].run.source()).ruleset
                compile_for("train", [ruleset], ["expert", "greedy"], simulated=True)
            _train(jobs, cluster, device, fights, as_json)
        except KeyboardInterrupt:
            folder = jobs[0].folder if len(jobs) == 1 else jobs[0].folder.parent
            print(f"Stopped. To carry on: sparring train --resume --out {shlex.quote(str(folder))}", file=sys.stderr)
            raise typer.Exit(INTERRUPTED) from None


def _train(jobs: "list[Job]", cluster: "Cluster | None", device: str, fights: int, as_json: bool) -> None:
    from sparring.training.jobs.jobs import carry_out
    from sparring.training.jobs.remote import spread
    from sparring.training.runs.result import describe

    results = spread(cluster, jobs, device, fights) if cluster else (carry_out(job, device, fights) for job in jobs)
    if as_json:
        print_json({"runs": list(results)})
        return
    for result in results:
        print(describe(result), flush=True)

"""From what the user asked for to runs in folders. No folder is touched until everything has been checked."""

import os
import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count, takewhile
from pathlib import Path
from typing import Literal

from sparring.agents.neural.pretrained import read_weights, shipped_policy
from sparring.agents.neural.weights import Weights, width_of
from sparring.agents.registry import agent, is_policy, is_users
from sparring.envs.battle.agent import Agent
from sparring.envs.battle.sources import Source, load_encounter
from sparring.envs.core.errors import FieldError, InvalidFile, SparringError, quoted, suggest
from sparring.envs.encounters.io.files import errors_in
from sparring.envs.encounters.spec import validated
from sparring.training.recipe import Recipe, load_recipe
from sparring.training.runs.run import CHECKPOINT, POLICY, SETTINGS, Length, Run, files_of, written_out

RUNS = Path("runs")
USUAL_LENGTH = Length(minutes=2)
MAX_RUNS = 1000


@dataclass(frozen=True)
class Job:
    run: Run
    folder: Path
    rival: Agent | None
    start: Weights | None = None

    @classmethod
    def of(cls, run: Run, folder: Path, start: Weights | None) -> "Job":
        encounter = load_encounter(run.source())
        if encounter.spec.winner is not None:
            raise SparringError(f"{run.encounter}: this fight is over, so there is nothing to learn from it.")
        rival = agent(run.exploit, run.seed) if run.exploit is not None else None
        if rival:
            rival.compiled(encounter.ruleset)  # It refuses a ruleset that it cannot play.
        return cls(run, folder, rival, start)


@dataclass(frozen=True)
class Request:
    """The command's arguments. What is None or empty was not given."""

    encounter: str | None = None
    out: Path | None = None
    length: Length | None = None
    recipes: Sequence[str] = ()
    seeds: Sequence[int] = ()
    exploit: str | None = None
    start: str | None = None
    side: str | None = None


def length_of(minutes: float | None, steps: int | None) -> Length | None:
    try:
        return None if minutes is None and steps is None else validated(Length, {"minutes": minutes, "steps": steps})
    except FieldError as error:
        raise SparringError(f"--{error}" if error.field else "Give either --minutes or --steps, not both.") from None


def start(request: Request, overwrite: bool = False) -> list[Job]:
    """A job for each recipe and seed. Several get a folder each."""
    if request.encounter is None:
        raise SparringError(
            "Name an encounter to train on, as in `sparring train fight.yaml`. `sparring list` has ours."
        )
    fight = written_out(request.encounter)
    recipes = {name: load_recipe(name) for name in request.recipes or ["default"]}
    seeds = dict.fromkeys(request.seeds or [0])
    if len(recipes) * len(seeds) > MAX_RUNS:
        raise SparringError(f"That makes {len(recipes) * len(seeds):,} runs. The limit is {MAX_RUNS:,}.")
    if len({_slug(Path(name).stem) for name in recipes}) < len(recipes):
        raise SparringError("Two recipes have the same name, and would share a folder. Rename one.")
    out = request.out or _usual_folders(request.encounter)[-1]
    weights, jobs = _starting_weights(request.start, fight or request.encounter), []
    side = _side_named(request.side, fight or request.encounter)
    for name, recipe in recipes.items():
        _check_reward(name, recipe, request, fight or request.encounter)
        for seed in seeds:
            length = request.length or USUAL_LENGTH
            run = Run(
                encounter=request.encounter,
                fight=fight,
                recipe=recipe.model_copy(update={"width": width_of(weights)}) if weights else recipe,
                seed=seed,
                length=length,
                exploit=request.exploit,
                start=request.start,
                side=side,
            )
            alone = len(recipes) == len(seeds) == 1
            jobs.append(Job.of(run, out if alone else out / f"{_slug(Path(name).stem)}-seed{seed}", weights))
    if request.start and any(Path(request.start).resolve() == (job.folder / POLICY).resolve() for job in jobs):
        raise SparringError(f"--from: {request.start} would be replaced by this run. Give another --out.")
    _make_room(out, [job.folder for job in jobs], overwrite)
    for job in jobs:
        job.run.write(job.folder)
    return jobs


def resume(request: Request) -> list[Job]:
    """The jobs that a folder holds. Only their length may change."""
    out = request.out
    if out is None:
        used = _usual_folders(request.encounter)[:-1] if request.encounter else []
        if not used:
            raise SparringError("Say which run to resume, with --out DIR.")
        out = used[-1]
    if not (folders := _run_folders(out)):
        raise SparringError(f"{out}: holds no run to resume. Leave out --resume to start one.")
    jobs = []
    for folder in folders:
        run = Run.read(folder)
        _check_same(run, request, folder)
        weights = None if (folder / CHECKPOINT).exists() else _starting_weights(run.start, run.source())
        jobs.append(Job.of(run.model_copy(update={"length": request.length or run.length}), folder, weights))
    for job in jobs if request.length else ():
        job.run.write(job.folder)
    return jobs


def _side_named(name: str | None, source: Source) -> Literal[0, 1] | None:
    """By its number or its name."""
    if name is None:
        return None
    names = ["0", "1", *(side.casefold() for side in load_encounter(source).side_names)]
    if name.casefold() not in names:
        raise SparringError(f"--side: there is no side {quoted(name)}. {suggest(name, names)}")
    return 1 if names.index(name.casefold()) % 2 else 0


def _check_reward(name: str, recipe: Recipe, request: Request, source: Source) -> None:
    if not (reward := recipe.reward):
        return
    encounter = replace(load_encounter(source), origin=str(request.encounter))
    with errors_in(name, FieldError):
        reward.check([encounter])
    if (reward.standing or reward.down) and request.side is None:
        sides = " or ".join(f"--side {shlex.quote(side)}" for side in encounter.side_names)
        raise SparringError(f"{name}: its reward names fighters, so say whose goal that is, with {sides}.")


def _starting_weights(start: str | None, source: Source) -> Weights | None:
    if start is None:
        return None
    ruleset = load_encounter(source).ruleset
    if start == "trained":
        return read_weights(shipped_policy(ruleset), ruleset)
    if not is_policy(start):
        raise SparringError(f"--from: {start!r} is no policy. Give `trained`, or the path of an .onnx file.")
    return read_weights(Path(start), ruleset)


def _check_same(run: Run, request: Request, folder: Path) -> None:
    same = {
        "encounter": request.encounter is None or (written_out(request.encounter) or request.encounter) == run.source(),
        "--recipe": not request.recipes or any(_is_made_from(run, load_recipe(name)) for name in request.recipes),
        "--seed": not request.seeds or run.seed in request.seeds,
        "--from": request.start in (None, run.start),
        "--side": request.side is None or _side_named(request.side, run.source()) == run.side,
        "--exploit": request.exploit in (None, run.exploit),
    }
    for name, matches in same.items():
        if not matches:
            raise SparringError(f"{folder}: was started with another {name}. Leave it out, or start a new run.")
    # A folder that came from someone else must not choose code to import.
    if run.exploit and is_users(run.exploit) and request.exploit is None:
        raise SparringError(f"{folder}: was trained against {run.exploit!r}. To run that code, give --exploit again.")


def _is_made_from(run: Run, recipe: Recipe) -> bool:
    """Its description may have been reworded since. A run that fine-tunes a policy has that policy's width."""
    free = {"description", "width"} if run.start else {"description"}
    return run.recipe.model_dump(exclude=free) == recipe.model_dump(exclude=free)


def _run_folders(out: Path) -> list[Path]:
    try:
        return [out] if (out / SETTINGS).is_file() else sorted(path.parent for path in out.glob(f"*/{SETTINGS}"))
    except OSError as error:
        raise InvalidFile(f"{out}: cannot be read: {error.strerror}.") from None


def _make_room(out: Path, folders: Sequence[Path], overwrite: bool) -> None:
    try:
        if not out.exists() or not any(out.iterdir()):
            return
        if not overwrite:
            carry_on = "--resume to carry on, " if _run_folders(out) else ""
            raise SparringError(f"{out}: is not empty. Give {carry_on}--overwrite to start afresh, or another --out.")
        for folder in {out, *folders}:
            for path in files_of(folder):
                path.unlink()
    except OSError as error:
        raise InvalidFile(f"{out}: cannot be used as a folder: {error.strerror}.") from None


def _usual_folders(encounter: str) -> list[Path]:
    """Those of runs/NAME, runs/NAME-2 and so on that exist, and then the next."""
    name = _slug(Path(encounter).stem if os.path.isfile(encounter) else encounter)  # noqa: PTH113  Never raises.

    def numbered(number: int) -> Path:
        return RUNS / (name if number == 1 else f"{name}-{number}")

    used = list(takewhile(Path.exists, map(numbered, count(1))))
    return [*used, numbered(len(used) + 1)]


def _slug(text: str) -> str:
    return re.sub(r"\W+", "-", text.lower()).strip("-")[:80] or "run"

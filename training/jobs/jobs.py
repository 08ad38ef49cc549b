"""Carries out a job: train, save on Ctrl-C, and score the exported file."""

import json
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from sparring.envs.encounters.io.files import write_atomically
from sparring.training.jobs.display import Display
from sparring.training.runs.plan import Job
from sparring.training.runs.result import measure
from sparring.training.runs.run import POLICY, RESULT
from sparring.training.trainer import Trainer

STOPS = (signal.SIGINT, signal.SIGTERM)


def carry_out(job: Job, device: str, fights: int, shared: bool = False) -> dict[str, Any]:
    """Raises KeyboardInterrupt, with everything saved, if it is told to stop.

    On a `shared` machine it prints nothing, leaves signals alone, and keeps to the recipe's threads.
    """
    trainer = Trainer(job.run, job.folder, job.rival, device, job.start)
    if not shared:
        doing = "Resuming" if trainer.progress.steps else "Training on"
        print(f"{doing} {job.run.encounter} in {job.folder}, on {trainer.model.device}.", file=sys.stderr)
    (job.folder / RESULT).unlink(missing_ok=True)
    with _stop_requests(() if shared else STOPS) as stop, Display(trainer, quiet=shared) as display:

        def carry_on() -> bool:
            display.update()
            return not stop.is_set()

        trainer.train(carry_on)
    if stop.is_set():
        raise KeyboardInterrupt
    if not shared:
        print("Scoring the exported policy...", file=sys.stderr)
    result = measure(job, trainer.league.env.pool, trainer.progress, fights, job.run.recipe.threads if shared else None)
    write_atomically(job.folder / RESULT, json.dumps(result, indent=2) + "\n")
    return result | {"policy": str(job.folder / POLICY)}


@contextmanager
def _stop_requests(numbers: Sequence[int]) -> Iterator[threading.Event]:
    """The first of these signals only sets the event. A second acts as usual."""
    stop = threading.Event()
    usual = {number: signal.getsignal(number) for number in numbers}

    def restore() -> None:
        for number, handler in usual.items():
            signal.signal(number, handler or signal.SIG_DFL)

    def request(*_: object) -> None:
        stop.set()
        restore()

    for number in numbers:
        signal.signal(number, request)
    try:
        yield stop
    finally:
        restore()

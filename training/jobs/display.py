"""The progress bar, with the live score."""

import time
from types import TracebackType
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from sparring.agents.arena.matches import match
from sparring.agents.neural.network import NetworkAgent
from sparring.training.trainer import Trainer

SCORE_SECONDS = 5
SLOWING_SECONDS = 400
"""A long run changes slowly, and is scored less often."""
LINE_SECONDS = 20
LIVE_FIGHTS = 400


class Display:
    """A bar on a terminal, and otherwise a line now and then. Both go to stderr."""

    def __init__(self, trainer: Trainer, quiet: bool = False) -> None:
        self._trainer, self._console = trainer, Console(stderr=True, quiet=quiet)
        self._bar = Progress(
            TaskProgressColumn(),
            BarColumn(bar_width=12),
            TimeRemainingColumn(compact=True),
            TextColumn("{task.description}", markup=False),
            console=self._console,
            redirect_stdout=False,
            transient=True,
            refresh_per_second=2,
            disable=not self._console.is_terminal,
        )
        self._task = self._bar.add_task("starting", total=1)
        self._score, self._scored_at, self._printed_at = "", -float("inf"), time.monotonic()

    def __enter__(self) -> Self:
        self._bar.start()
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        if not self._bar.disable:
            self._bar.stop()

    def update(self) -> None:
        trainer, progress = self._trainer, self._trainer.progress
        if time.monotonic() - self._scored_at >= SCORE_SECONDS * (1 + progress.seconds / SLOWING_SECONDS):
            self._score, self._scored_at = self._live_score(), time.monotonic()
        status = f"{progress.stage}, {progress.steps / 1e6:.2f}M steps, {self._score}"
        self._bar.update(self._task, completed=trainer.done, description=status)
        if self._bar.disable and time.monotonic() - self._printed_at >= LINE_SECONDS:
            self._console.print(f"{trainer.done:4.0%} {status}", markup=False, emoji=False, soft_wrap=True)
            self._printed_at = time.monotonic()

    def _live_score(self) -> str:
        """From a short match that has dice of its own, so that watching never changes a run."""
        trainer, env = self._trainer, self._trainer.league.env
        if name := trainer.run.exploit:
            # The rival may be slow, or keep state. The training fights are all against it anyway.
            score = trainer.scores.get(env.seats[0].agent.name)
            return f"{score:.0%} v {name} while exploring" if score is not None else self._score
        learner = NetworkAgent("learner", trainer.network.weights())
        played = match(env.pool, learner, "tactician", fights=LIVE_FIGHTS, seed=trainer.progress.steps, workers=1)
        trainer.model.logger.record("score/tactician", played.score)
        low, high = played.interval
        return f"{played.score:.0%} ±{50 * (high - low):.0f} v tactician"

"""The progress bar of every long command."""

import sys
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn


class ProgressBar:
    """Drawn on stderr if that is a terminal, and erased at the end."""

    def __init__(self, quiet: bool = False, refreshes: bool = True) -> None:
        """Unless it `refreshes`, it starts no thread, and is drawn only when it has moved."""
        self._refreshes = refreshes
        self.console = Console(stderr=True, quiet=quiet)
        self._bar = Progress(
            TaskProgressColumn(),
            BarColumn(bar_width=12),
            TimeRemainingColumn(compact=True),
            TextColumn("{task.description}", markup=False),
            console=self.console,
            redirect_stdout=sys.stdout is sys.stderr,  # Results must stay on stdout.
            transient=True,
            auto_refresh=refreshes,
            refresh_per_second=2,
        )
        self._task = self._bar.add_task("starting", total=1)

    def __enter__(self) -> Self:
        if self.console.is_terminal:
            self._bar.start()
        return self

    def __exit__(self, *error: object) -> None:
        if self.console.is_terminal:
            self._bar.stop()

    def show(self, done: float, status: str) -> None:
        """`done` runs from 0 to 1. When it goes back, the estimate of the time left starts again."""
        if done < self._bar.tasks[0].completed:
            self._bar.reset(self._task)
        moved = not self._refreshes and round(100 * done) != round(100 * self._bar.tasks[0].completed)
        self._bar.update(self._task, completed=done, description=status, refresh=moved)

    def show_fights(self, stage: str, played: int, planned: int) -> None:
        self.show(played / max(planned, 1), f"{stage}, {played:,} of {planned:,} fights")

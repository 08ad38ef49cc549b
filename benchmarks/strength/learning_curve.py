"""Plots a run's score against `tactician` over the course of its training."""

from pathlib import Path

import numpy as np
import typer
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from sparring.training.jobs.display import LIVE_FIGHTS
from sparring.training.runs.run import LOGS, Run

WINDOW = 10


def main(run: Path, picture: Path) -> None:
    events = EventAccumulator(str(run / LOGS)).Reload().Scalars("score/tactician")
    steps, scores = np.array([(event.step / 1e6, event.value) for event in events]).T
    figure = Figure((7, 3.2), layout="constrained")
    axes = figure.subplots()
    axes.axhline(0.5, color="0.6", linewidth=1)
    axes.plot(steps, scores, ".", color="C0", alpha=0.3, label=f"{LIVE_FIGHTS} fights")
    means = (np.convolve(each, np.full(WINDOW, 1 / WINDOW), "valid") for each in (steps, scores))
    axes.plot(*means, color="C0", label=f"mean of {WINDOW} such matches")
    axes.set(title=Run.read(run).encounter, xlabel="million decisions", ylabel="score against tactician")
    axes.set_ylim(bottom=max(scores.min(), 0.38) - 0.01)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.legend(frameon=False, loc="lower right")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(picture, dpi=110)


if __name__ == "__main__":
    typer.run(main)

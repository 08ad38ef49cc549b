"""The report's charts, as SVG to be set in its page."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from sparring.agents.arena.results import MatchResult, Rating, VerbWorth

INK, FAINT, ACCENT, HARM = "#1f2933", "#9aa5b1", "#2563a8", "#c4513f"
WIDTH = 5.6
LONGEST_LABEL = 30

STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "sparring",  # The same standings give the same page.
    "text.parse_math": False,
    "font.size": 9.5,
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.edgecolor": FAINT,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.axisbelow": True,
    "grid.color": "#e4e7eb",
    "xtick.color": FAINT,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "ytick.left": False,
}


def heat(score: float) -> tuple[str, str]:
    """A cell's colour and its text's: red for a loser, blue for a winner."""
    return to_hex(matplotlib.colormaps["RdBu"](0.06 + 0.88 * score)), "#fff" if abs(score - 0.5) > 0.33 else INK


def ratings_chart(ratings: Sequence[Rating]) -> str:
    ends = [end for each in ratings for end in (each.rating, *each.interval) if end is not None]
    reach = max(np.ptp(ends), 10) * 0.12
    with _rows([each.agent for each in ratings], "Elo points") as axes:
        for row, each in enumerate(ratings):
            low = min(ends) - reach if each.interval[0] is None else each.interval[0]
            high = max(ends) + reach if each.interval[1] is None else each.interval[1]
            axes.plot([low, high], [row, row], color=ACCENT, linewidth=2)
            for bound, end, arrow in zip(each.interval, (low, high), "<>", strict=True):
                axes.plot(end, row, marker=arrow if bound is None else "|", color=ACCENT, markersize=7)
            axes.plot(each.rating, row, "o", color=INK, markersize=5)
        return _svg(axes)


def ablation_chart(worths: Sequence[VerbWorth]) -> str:
    with _rows([each.verb for each in worths], "points of score lost without it") as axes:
        colours = [ACCENT if each.interval[0] > 0 else HARM if each.interval[1] < 0 else FAINT for each in worths]
        axes.barh(range(len(worths)), [100 * each.loss for each in worths], 0.6, color=colours)
        axes.hlines(range(len(worths)), *(100 * np.array([each.interval for each in worths]).T), color=INK, linewidth=1)
        axes.axvline(0, color=FAINT, linewidth=1)
        axes.use_sticky_edges = False
        return _svg(axes)


def lengths_chart(matches: Sequence[MatchResult], agents: Sequence[str]) -> str:
    """For each agent, the share of its fights that end in each round."""
    rounds = np.arange(1, max(max(match.lengths) for match in matches) + 1)
    with styled_figure(2 * WIDTH, 2.8) as figure:
        axes, lines, labels = figure.subplots(), [], []
        for number, agent in enumerate(agents):
            played = [match for match in matches if agent in match.agents]
            if played:
                counts = np.array([sum(match.lengths.get(length, 0) for match in played) for length in rounds.tolist()])
                dashes = ("-", "--", ":", "-.")[number // 10 % 4]
                lines += axes.plot(rounds, counts / counts.sum(), marker=".", color=f"C{number}", linestyle=dashes)
                labels.append(f"{shortened(agent)}: {np.average(rounds, weights=counts):.1f} on average")
        axes.legend(lines, labels, frameon=False, loc="upper left", bbox_to_anchor=(1, 1), ncols=1 + len(lines) // 12)
        axes.set(xlabel="the round in which the fight ended", ylim=(0, None))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(axis="y")
        return _svg(axes)


@contextmanager
def styled_figure(width: float, height: float) -> Iterator[Figure]:
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # A name may be in any script.
        yield Figure((width, height), layout="constrained")


@contextmanager
def _rows(labels: Sequence[str], measure: str) -> Iterator[Axes]:
    with styled_figure(WIDTH, 0.7 + 0.34 * len(labels)) as figure:
        axes = figure.subplots()
        axes.set_yticks(range(len(labels)), [shortened(label) for label in labels])
        axes.set(xlabel=measure, ylim=(len(labels) - 0.5, -0.5))
        axes.grid(axis="x")
        yield axes


def shortened(label: str) -> str:
    return label if len(label) <= LONGEST_LABEL else f"…{label[1 - LONGEST_LABEL :]}"


def _svg(axes: Axes) -> str:
    file, figure = io.StringIO(), axes.figure
    assert isinstance(figure, Figure)
    figure.savefig(file, format="svg", transparent=True, metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    return file.getvalue()[file.getvalue().index("<svg") :]

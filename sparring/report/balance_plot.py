"""What balancing found, as a picture."""

import io
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from sparring.agents.balance.findings import Adjustment, Findings, Measure
from sparring.report.balance_text import binned, run_label
from sparring.report.charts import ACCENT, FAINT, HARM, INK, shortened, styled_figure

ROW_HEIGHT, WIDTH = 0.32, 7.5
MOST_LENGTHS = 16
UNDATED: Any = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


def as_picture(findings: Findings, kind: str) -> bytes:
    """`kind` is png, svg or pdf."""
    party, foes = findings.party, findings.foes
    adjustment = findings.adjustment if findings.adjustment and findings.adjustment.offers else None
    rows = [3, len(party.members), 5, *([len(adjustment.offers) + 1] if adjustment else [])]
    with styled_figure(WIDTH, 1 + sum(0.8 + ROW_HEIGHT * each for each in rows)) as figure:
        panels = figure.subplots(len(rows), height_ratios=rows)
        figure.suptitle(
            f"{shortened(party.name)} against {shortened(foes.name)}\n"
            f"played by {shortened(party.agent)} and {shortened(foes.agent)}\n"
            f"{findings.fights:,} fights, with 95% intervals"
        )
        results = [findings.win, findings.draw, findings.loss]
        _bars(panels[0], "How it ends for the party", ["win", "draw", "loss"], results, [ACCENT, FAINT, HARM])
        names, downs = [each.name for each in party.members], [each.down for each in party.members]
        _bars(panels[1], "Chance to go down", names, downs, [HARM])
        _lengths(panels[2], findings)
        if adjustment:
            _offers(panels[3], adjustment, findings.win)
        file = io.BytesIO()
        figure.savefig(file, format=kind, dpi=130, metadata=UNDATED.get(kind))
    return file.getvalue()


def _bars(axes: Axes, title: str, labels: Sequence[str], chances: Sequence[Measure], colours: Sequence[str]) -> None:
    rows = range(len(labels))
    axes.barh(rows, [each.value for each in chances], 0.6, color=colours)
    axes.hlines(rows, *np.array([each.interval for each in chances]).T, color=INK, linewidth=1.2)
    for row, each in enumerate(chances):
        axes.text(each.interval[1] + 0.01, row, f"{each.value:.1%}", va="center")
    axes.set_yticks(rows, [shortened(label) for label in labels])
    axes.set(xlim=(0, 1.1), ylim=(len(labels) - 0.5, -0.5), xticks=np.linspace(0, 1, 6))
    axes.set_title(title, loc="left")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="x")


def _lengths(axes: Axes, findings: Findings) -> None:
    runs, (low, high) = binned(findings.lengths, MOST_LENGTHS), findings.rounds.interval
    axes.bar(range(len(runs)), np.array(list(runs.values())) / findings.fights, color=FAINT)
    axes.set_xticks(range(len(runs)), [run_label(run) for run in runs], fontsize="small")
    axes.set_title(f"Rounds: {findings.rounds.value:.2f} on average ({low:.2f} to {high:.2f})", loc="left")
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="y")


def _offers(axes: Axes, adjustment: Adjustment, unchanged: Measure) -> None:
    offers, target = adjustment.offers, adjustment.target
    labels = ["no change", *(f"{each.kind}, {each.steps} step{'s' * (each.steps > 1)}" for each in offers)]
    colours = [FAINT, *(ACCENT if each.on_target else FAINT for each in offers)]
    title = f"Chance to win after each change (the band is the target, {100 * target:g}%)"
    _bars(axes, title, labels, [unchanged, *(each.win for each in offers)], colours)
    axes.axvspan(target - adjustment.tolerance, target + adjustment.tolerance, color=ACCENT, alpha=0.15, linewidth=0)

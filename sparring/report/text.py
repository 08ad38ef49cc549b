"""Standings as terminal text and as CSV."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import Any

from rich.cells import cell_len

from sparring.agents.arena.results import EncounterResult, Fault, Rating, Standings, SuiteResult, VerbWorth

# Where the decimal mark is a comma, a spreadsheet starts a new cell at each semicolon, even within these quotes.
_FORMULA = re.compile(r'(?:^|(?<=[;\t\r\n]))(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])')
CSV_COLUMNS = ("kind", "encounter", "agent", "opponent", "verb", "fights", "value", "low", "high", "draws")


def percent_range(interval: tuple[float, float]) -> str:
    return f"{interval[0]:.1%} to {interval[1]:.1%}"


def rating_rows(ratings: Sequence[Rating]) -> list[list[str]]:
    return [[each.agent, f"{each.rating:+.0f}", _rating_range(each)] for each in ratings]


def _rating_range(rating: Rating) -> str:
    match rating.interval:
        case None, None:
            return "unbounded"
        case low, None:
            return f"{low:+.0f} or more"
        case None, high:
            return f"{high:+.0f} or less"
        case low, high:
            return "the anchor" if low == high else f"{low:+.0f} to {high:+.0f}"


def ablation_rows(worths: Sequence[VerbWorth]) -> list[list[str]]:
    def row(worth: VerbWorth) -> list[str]:
        loss, low, high = (f"{100 * share:+.1f}" for share in (worth.loss, *worth.interval))
        return [worth.verb, loss, f"{low} to {high}", f"{worth.fights:,}"]

    return [row(worth) for worth in worths]


def fault_sentence(fault: Fault) -> str:
    banned = f", with '{fault.ban}' banned to one side" if fault.ban else ""
    return f"On {fault.encounter} against {fault.opponent}{banned}, {fault.agent} {fault.problem}"


def suite_table(suite: SuiteResult) -> tuple[list[str], list[list[str]]]:
    """The titles and the rows."""
    rows = rating_rows(suite.rows)
    for cells, row in zip(rows, suite.rows, strict=True):
        scores = (row.scores.get(rung) for rung in suite.ladder)
        cells += [
            f"{each.score:.1%} ±{50 * (each.interval[1] - each.interval[0]):.1f}" if each else "" for each in scores
        ]
        cells.append("" if row.loss is None else f"{row.loss:.1f}")
    return ["agent", "Elo", "95% interval", *(f"v {rung}" for rung in suite.ladder), "exact loss"], rows


def suite_note(suite: SuiteResult) -> str:
    return (
        f"Each score is of {suite.fights:,} fights, with its 95% margin. The exact loss is the points of score lost\n"
        f"to a best response, as the mean of {suite.duels} solvable duels. An agent that searches has none."
    )


def as_text(standings: Standings) -> str:
    if suite := standings.suite:
        return "\n\n".join([f"The suite {suite.name}", table(*suite_table(suite)), suite_note(suite)])
    blocks = [block for result in standings.encounters for block in _blocks(result, standings.agents[0])]
    if len(standings.encounters) > 1 and standings.ratings:
        blocks += ["All encounters", _ratings(standings.ratings)]
    return "\n\n".join(blocks)


def _blocks(result: EncounterResult, first_agent: str) -> Iterator[str]:
    yield result.name
    if result.matches:
        rows = [
            [
                *match.agents,
                f"{match.score:.1%}",
                percent_range(match.interval),
                *(f"{side.score:.1%}" for side in match.sides),
                f"{match.draws:.1%}",
                f"{match.rounds:.1f}",
                f"{match.fights:,}",
            ]
            for match in result.matches
        ]
        titles = ["agent", "against", "score", "95% interval", "as side 0", "as side 1", "draws", "rounds", "fights"]
        yield table(titles, rows, names=2)
        yield _ratings(result.ratings)
    if result.ablation:
        yield table([f"{first_agent} without", "points lost", "95% interval", "fights"], ablation_rows(result.ablation))
    if not result.matches and not result.ablation:
        yield "  No match was finished."


def _ratings(ratings: Sequence[Rating]) -> str:
    return table(["agent", "Elo", "95% interval"], rating_rows(ratings))


def table(titles: list[str], rows: list[list[str]], names: int = 1) -> str:
    """The first `names` columns are aligned left, and the rest right."""
    widths = [max(map(cell_len, column)) for column in zip(titles, *rows, strict=True)]

    def padded(column: int, cell: str) -> str:
        gap = " " * (widths[column] - cell_len(cell))
        return cell + gap if column < names else gap + cell

    return "\n".join("".join(f"  {padded(*cell)}" for cell in enumerate(row)) for row in [titles, *rows])


def as_csv(standings: Standings) -> str:
    """A row for each score, rating and verb's worth. It begins with a byte-order mark, so that Excel reads UTF-8."""
    file = io.StringIO()
    file.write("\ufeff")
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(CSV_COLUMNS)
    writer.writerows(map(_escape_formula, row) for row in _csv_rows(standings))
    return file.getvalue()


def _csv_rows(standings: Standings) -> Iterator[tuple[Any, ...]]:
    for result in standings.encounters:
        for match in result.matches:
            yield "score", result.name, *match.agents, "", match.fights, match.score, *match.interval, match.draws
        for rating in result.ratings:
            yield "rating", result.name, rating.agent, "", "", "", rating.rating, *rating.interval, ""
        for worth in result.ablation:
            twin = standings.agents[0]
            yield "loss", result.name, twin, twin, worth.verb, worth.fights, worth.loss, *worth.interval, ""
    for rating in standings.ratings if len(standings.encounters) > 1 else ():
        yield "rating", "", rating.agent, "", "", "", rating.rating, *rating.interval, ""
    for row in standings.suite.rows if standings.suite else ():
        if row.loss is not None:
            yield "exact_loss", "", row.agent, "", "", "", row.loss / 100, "", "", ""


def _escape_formula(cell: Any) -> Any:
    """Keep a spreadsheet from reading a name as a formula."""
    return _FORMULA.sub("'", cell) if isinstance(cell, str) else cell

"""A CSV roster: a row of headings, then one fighter a row."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from itertools import islice
from typing import Any

from sparring.envs.core.errors import FieldError, InvalidFile, quoted
from sparring.envs.core.registry import RULESETS
from sparring.envs.core.ruleset import get_ruleset
from sparring.envs.encounters.catalog import fighter_model
from sparring.envs.importing.draft import MAX_IMPORTED, Draft, ParsedFile, check_count
from sparring.envs.importing.importers import candidates, guess_ruleset, importers_of, ruleset_named
from sparring.envs.importing.layout import TEXT_FIELDS, Column, RosterLayout
from sparring.envs.importing.markup import without_markup
from sparring.envs.importing.notes import Note
from sparring.envs.importing.text import excerpt, key_of, one_line, plain, whole_number

MAX_TITLE_ROWS = 30
MAX_COLUMNS = 300

_DELIMITERS = ",;\t|"
_BLANKS = ("", "-", "--", "n/a", "#n/a", "null")
_NAMING = (("name",), ("id",), ("use",))
_SUM = re.compile(r"(\w+ )?(sub-?|grand)?totals?( \W.*| \w+|\W*)|(sum|averages?|avg|mean|median)\W*", re.IGNORECASE)

Row = tuple[int, list[str]]
Cells = dict[Column, str]


@cache
def _layout(ruleset: str) -> RosterLayout:
    return importers_of(ruleset).roster(fighter_model(get_ruleset(ruleset)))


def read_roster(text: str, ruleset: str | None) -> ParsedFile | None:
    """None if no row of headings is near the top."""
    layouts = [_layout(name) for name in candidates(ruleset)]
    headers = [(row, mark) for mark in _DELIMITERS if mark in text[:100_000] and (row := _header(text, mark, layouts))]
    if not headers:
        return None
    (line, headings), delimiter = max(headers, key=lambda found: _count_known(found[0][1], layouts))
    text = without_markup(text) if delimiter == "|" else text
    try:
        rows = list(islice(_rows(text, delimiter), 2 * MAX_IMPORTED))
    except csv.Error as error:
        raise InvalidFile(f"cannot be read as CSV: {error}. Check that each quote is closed.") from None
    check_count(len(rows) - MAX_TITLE_ROWS)
    notes = [_skipped(row) for row in rows if row[0] < line and key_of("".join(row[1])) != "sep"]
    rows = [row for row in rows if row[0] > line and list(map(key_of, row[1])) != list(map(key_of, headings))]
    check_count(len(rows))
    ruleset = _ruleset(headings, rows, ruleset)
    columns = _columns(headings, _layout(ruleset), rows, notes)
    filled: dict[int, Cells] = {}
    for number, cells in rows:
        if any(cells[len(headings) :]):
            problem = f"has more cells than the {len(headings)} headings. Quote any cell that holds {delimiter!r}."
            raise FieldError(f"line {number}", problem)
        given = {column: cell for column, cell in zip(columns, cells, strict=False) if column and cell}
        if not {column.path[0] for column in given} <= TEXT_FIELDS:
            filled[number] = given
    fighters = _without_sums(filled)
    notes += [_skipped(row, row[0] in filled) for row in rows if row[0] not in fighters]
    named = {column: heading for column, heading in zip(columns, headings, strict=True) if column}
    return ParsedFile(ruleset, [_draft(*row, named, _layout(ruleset)) for row in fighters.items()], notes)


def _without_sums(rows: dict[int, Cells]) -> dict[int, Cells]:
    """A row of totals adds up the rows above it, or is named so. Only at the end is the name proof enough."""
    kept: dict[int, Cells] = {}
    section: list[Cells] = []
    for line, row in rows.items():
        lacks_words = bool(kept) and not _words(row) and all(map(_words, kept.values()))
        if _adds_up(row, section) or _adds_up(row, list(kept.values())) or (lacks_words and _is_named_as_sum(row)):
            section = []
        else:
            kept[line] = row
            section.append(row)
    while len(kept) > 1 and _is_named_as_sum(kept[max(kept)]):
        kept.popitem()
    return kept


def _is_named_as_sum(row: Cells) -> bool:
    return bool(_SUM.fullmatch(next(iter(row.values()))[:80]))


def _words(row: Cells) -> list[str]:
    return [cell for column, cell in row.items() if column.path not in _NAMING and any(map(str.isalpha, cell))]


def _adds_up(row: Cells, above: Sequence[Cells]) -> bool:
    numbers = {column: number for column, cell in row.items() if (number := whole_number(cell))}
    enough = len(above) > 1 and len(numbers) > 2 and not _words(row)
    return enough and all(sum(whole_number(other.get(at)) or 0 for other in above) == n for at, n in numbers.items())


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    """Each row, with the line on which it starts. Blank rows and rows of dashes are skipped."""
    reader, line = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != "\t"), 1
    quotes = text.count('"')
    for cells in reader:
        if len(cells) > MAX_COLUMNS:
            del cells[MAX_COLUMNS + any(cells[MAX_COLUMNS:]) :]
        if any(cell.count(delimiter) > 1 and "\n" in cell for cell in cells) and quotes % 2:
            raise csv.Error(f"a quote on line {line} runs on into the rows below")
        if any(cell.strip(" -:\t") for cell in cells):
            yield line, [one_line(cell) for cell in cells]
        line = reader.line_num + 1


def _count_known(cells: list[str], layouts: Iterable[RosterLayout]) -> int:
    return sum(any(layout.column_for(cell) for layout in layouts) for cell in cells[:MAX_COLUMNS] if cell)


def _header(text: str, delimiter: str, layouts: Iterable[RosterLayout]) -> Row | None:
    """The first row with a heading for names and at least one more known heading.

    Quotes are ignored, so that one left open in a title cannot hide the headings.
    """
    with suppress(csv.Error):
        for line, cells in islice(_rows(text[:100_000].replace('"', ""), delimiter), MAX_TITLE_ROWS):
            paths = {column.path for cell in cells for layout in layouts if (column := layout.column_for(cell))}
            if len(paths) > 1 and not paths.isdisjoint(_NAMING):
                return line, cells
    return None


def _skipped(row: Row, sums: bool = False) -> Note:
    holds = "holds totals, and" if sums else "holds"
    text = f"line {row[0]} {holds} no fighter: {excerpt(', '.join(filter(None, row[1])))}."
    return Note(text, topic="rows with no fighter")


def _ruleset(headings: list[str], rows: list[Row], asked: str | None) -> str:
    keys = list(map(key_of, headings))
    if "ruleset" in keys:
        at = keys.index("ruleset")
        named = {ruleset_named(cells[at]) for _, cells in rows if cells[at:] and cells[at]}
        if len(named) > 1 or not named <= set(RULESETS):
            raise FieldError("ruleset", f"should be {' or '.join(RULESETS)} in every row, not {quoted(sorted(named))}.")
        if named:
            return named.pop()
    known = {name: list(filter(_layout(name).column_for, headings)) for name in candidates(asked)}
    return guess_ruleset(known, asked)


def _columns(headings: list[str], layout: RosterLayout, rows: list[Row], notes: list[Note]) -> list[Column | None]:
    columns, seen = layout.columns_for(headings), dict[Any, str]()
    for at, (heading, column) in enumerate(zip(headings, columns, strict=True)):
        if (key := column.path if column else key_of(heading)) in seen and key:
            raise InvalidFile(f"the columns {quoted(seen[key])} and {quoted(heading)} are the same field. Keep one.")
        seen[key] = heading
        if not column and key != "ruleset" and any(any(cells[at : at + 1]) for _, cells in rows):
            close = get_close_matches(heading[:80].lower(), layout.known_headings(), n=1, cutoff=0.75)
            name = quoted(heading.lower()) if heading else at + 1
            notes.append(Note(f"column {name} is not read." + (f" Did you mean '{close[0]}'?" if close else "")))
        elif column and column.path == ("damage",) and key_of(heading) == "damage":
            notes.append(
                Note(f"column {quoted(heading)} is read as damage taken, since no weapon needs it.", ["damage"])
            )
    return columns


def _draft(line: int, given: Cells, headings: dict[Column, str], layout: RosterLayout) -> Draft:
    cells = {column.path: cell for column, cell in given.items()}
    draft = Draft.named(cells.get(("name",)) or cells.get(("id",)) or cells.get(("use",), ""))
    for column, cell in sorted(given.items(), key=lambda entry: len(entry[0].path)):
        if column.path == ("name",) or (plain(cell).lower() in _BLANKS and column.path != ("id",)):
            continue
        try:
            layout.put(draft, column, cell)
        except InvalidFile as error:
            problem = error.problem if isinstance(error, FieldError) else str(error)
            raise InvalidFile(f"{draft.label}: line {line}, column {quoted(headings[column])}: {problem}") from None
    layout.finish(draft)
    if ("name",) not in cells and not cells.keys().isdisjoint(_NAMING):
        del draft.fields["name"]
    return draft

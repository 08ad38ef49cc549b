"""A CSV roster: a row of headings, then one fighter a row, for either ruleset."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice
from typing import Any

from sparring.envs.core.errors import FieldError, InvalidFile, quoted
from sparring.envs.core.registry import RULESETS
from sparring.envs.encounters.io.files import parse_document
from sparring.envs.exalted.importers.traits import give_health, note_reach, read_tags
from sparring.envs.importing.columns import WEAPONS, Column, column_for, columns_for, is_list, known_headings, types_in
from sparring.envs.importing.draft import MAX_IMPORTED, Draft, Fields, Found, check_count
from sparring.envs.importing.rulesets import ruleset_by_fields
from sparring.envs.importing.text import excerpt, plain, squeezed, tidy, truth, whole_number

MAX_TITLE_ROWS = 30
MAX_COLUMNS = 300

_DELIMITERS = ",;\t|"
_BLANKS = ("", "-", "--", "n/a", "#n/a", "null")
_NAMING = (("name",), ("id",), ("use",))
_SUMS = ("total", "totals", "grandtotal", "sum", "average")
_DICE = re.compile(r"1?d([0-9]{1,2})(?:[+/,]?2d([0-9]{1,2}))?([+-][0-9]{1,2})?")

Row = tuple[int, list[str]]


def read_roster(text: str, ruleset: str | None) -> Found | None:
    """None if no row of headings is near the top."""
    headers = [(header, mark) for mark in _DELIMITERS if mark in text[:100_000] and (header := _header(text, mark))]
    if not headers:
        return None
    (line, headings), delimiter = max(headers, key=lambda found: _known(found[0][1]))
    try:
        rows = list(islice(_rows(text, delimiter), 2 * MAX_IMPORTED))
    except csv.Error as error:
        raise InvalidFile(f"cannot be read as CSV: {error}. Check that each quote is closed.") from None
    check_count(len(rows) - MAX_TITLE_ROWS)
    notes = [_skipped(row) for row in rows if row[0] < line and squeezed("".join(row[1])) != "sep"]
    rows = [row for row in rows if row[0] > line and list(map(squeezed, row[1])) != list(map(squeezed, headings))]
    check_count(len(rows))
    ruleset = _ruleset(headings, rows, ruleset)
    columns = _columns(headings, ruleset, rows, notes)
    drafts = []
    for number, cells in rows:
        if any(cells[len(headings) :]):
            problem = f"has more cells than the {len(headings)} headings. Quote any cell that holds {delimiter!r}."
            raise FieldError(f"line {number}", problem)
        given = [
            (heading, column, cell)
            for heading, column, cell in zip(headings, columns, cells, strict=False)
            if column and cell
        ]
        only_words = {column.path[0] for _, column, _ in given} <= {"name", "id", "description"}
        if only_words or (number == rows[-1][0] and squeezed(next(filter(None, cells))) in _SUMS):
            notes.append(_skipped((number, cells)))
        else:
            drafts.append(_draft(number, given, ruleset))
    return Found(ruleset, drafts, notes)


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    """Each row that is not blank, or a rule drawn in dashes, with the line on which it starts."""
    reader, line = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != "\t"), 1
    quotes = text.count('"')
    for cells in reader:
        if len(cells) > MAX_COLUMNS:
            del cells[MAX_COLUMNS + any(cells[MAX_COLUMNS:]) :]
        if any(cell.count(delimiter) > 1 and "\n" in cell for cell in cells) and quotes % 2:
            raise csv.Error(f"a quote on line {line} runs on into the rows below")
        if any(cell.strip(" -:\t") for cell in cells):
            yield line, [tidy(cell) for cell in cells]
        line = reader.line_num + 1


def _known(cells: list[str]) -> int:
    return sum(any(column_for(cell, ruleset) for ruleset in RULESETS) for cell in cells[:MAX_COLUMNS] if cell)


def _header(text: str, delimiter: str) -> Row | None:
    """The first row with a column for names and another of ours.

    Quotes are passed over, so that one left open in a title cannot hide the headings.
    """
    with suppress(csv.Error):
        for line, cells in islice(_rows(text[:100_000].replace('"', ""), delimiter), MAX_TITLE_ROWS):
            paths = {column.path for cell in cells for name in RULESETS if (column := column_for(cell, name))}
            if len(paths) > 1 and not paths.isdisjoint(_NAMING):
                return line, cells
    return None


def _skipped(row: Row) -> str:
    return f"line {row[0]} holds no fighter: {excerpt(', '.join(filter(None, row[1])))}"


def _ruleset(headings: list[str], rows: list[Row], asked: str | None) -> str:
    keys = list(map(squeezed, headings))
    if "ruleset" in keys:
        at = keys.index("ruleset")
        named = {squeezed(cells[at]) for _, cells in rows if cells[at:] and cells[at]}
        if len(named) > 1 or not named <= set(RULESETS):
            raise FieldError("ruleset", f"should be {' or '.join(RULESETS)} in every row, not {quoted(sorted(named))}.")
        if named:
            return named.pop()
    return ruleset_by_fields({name: [text for text in headings if column_for(text, name)] for name in RULESETS}, asked)


def _columns(headings: list[str], ruleset: str, rows: list[Row], notes: list[str]) -> list[Column | None]:
    columns, seen = columns_for(headings, ruleset), dict[Any, str]()
    for at, (heading, column) in enumerate(zip(headings, columns, strict=True)):
        if (key := column.path if column else squeezed(heading)) in seen and key:
            raise InvalidFile(f"the columns {quoted(seen[key])} and {quoted(heading)} are the same field. Keep one.")
        seen[key] = heading
        if not column and key != "ruleset" and any(any(cells[at : at + 1]) for _, cells in rows):
            close = get_close_matches(heading[:80].lower(), known_headings(ruleset), n=1, cutoff=0.75)
            name = quoted(heading.lower()) if heading else at + 1
            notes.append(f"column {name} is not read." + (f" Did you mean '{close[0]}'?" if close else ""))
    return columns


def _draft(line: int, given: list[tuple[str, Column, str]], ruleset: str) -> Draft:
    cells = {column.path: cell for _, column, cell in given}
    draft = Draft.named(cells.get(("name",)) or cells.get(("id",)) or cells.get(("use",), ""))
    fields: dict[Any, Any] = draft.fields
    for heading, column, cell in sorted(given, key=lambda entry: len(entry[1].path)):
        if column.path == ("name",) or (plain(cell).lower() in _BLANKS and column.path != ("id",)):
            continue
        try:
            _put(draft, fields, column, cell)
        except InvalidFile as error:
            problem = error.problem if isinstance(error, FieldError) else str(error)
            raise draft.refusal(FieldError(f"line {line}, column {quoted(heading)}", problem)) from None
    if isinstance(weapons := fields.get(WEAPONS[ruleset]), dict):
        fields[WEAPONS[ruleset]] = [_weapon(draft, weapons[number], ruleset) for number in sorted(weapons)]
    armor_counts = ruleset != "exalted" or (fields.get("armor") and fields.keys() & {"sheet", "use"})
    if not armor_counts and fields.pop("armor", None):
        draft.note("has totals and no sheet, so they are taken to include the armor.")
    if ("name",) not in cells and not cells.keys().isdisjoint(_NAMING):
        del fields["name"]
    return draft


def _put(draft: Draft, block: Any, column: Column, cell: str) -> None:
    if column.path == ("health",) and cell[0] != "[":
        return give_health(draft, cell)
    *steps, last = column.path
    for step in steps:
        if not isinstance(block.setdefault(step, {}), dict):
            raise InvalidFile(f"another column gives the whole of `{step}`. Use only one of the two ways.")
        block = block[step]
    block[last] = _value(column, cell)
    return None


def _value(column: Column, cell: str) -> Any:
    """A cell as its field's type. What does not fit is left for validation to name."""
    text, kinds, path = plain(cell), types_in(column.hint), column.path
    if path[-1] in ("name", "id", "description"):
        return cell
    if text[0] in "[{":
        return parse_document(text)
    if path[0] == "abilities" and len(path) == 2:
        return _ability(text)
    if path == ("armor",) and "none" not in kinds:
        return _armor(text)
    if is_list(column.hint):
        return [word.strip() for word in re.split("[,;/|+]", text) if squeezed(word) not in ("", "none")]
    if bool in kinds:
        return text if truth(text) is None else truth(text)
    number = whole_number(text)
    return text.removesuffix(".") if number is None else number


def _ability(text: str) -> Fields:
    found = _DICE.fullmatch(text.lower().replace(" ", ""))
    if not found:
        raise InvalidFile(
            f"should be the Talent die, any Training and any modifier, as in d6+2d8+1, not {quoted(text)}."
        )
    return {
        name: int(number)
        for name, number in zip(("talent", "training", "modifier"), found.groups(), strict=True)
        if number
    }


def _armor(text: str) -> Fields | str:
    """An Exalted armor: `none`, a weight, `heavy artifact`, or a name from the catalog."""
    words = set(re.findall("[a-z]+", text.lower())) - {"armor", "armour"}
    if words <= {"none", "unarmored", "unarmoured"}:
        return {}
    weight = words - {"artifact"}
    if len(weight) == 1 and weight < {"light", "medium", "heavy"}:
        return {"weight": weight.pop()} | ({"artifact": True} if "artifact" in words else {})
    return text


def _weapon(draft: Draft, weapon: Fields, ruleset: str) -> Fields:
    """One with a name and none of its own numbers is the catalog's."""
    if (
        "name" in weapon
        and weapon.keys().isdisjoint({"pool", "weight", "strike"})
        and squeezed(weapon["name"]) != "unarmed"
    ):
        weapon["use"] = weapon.pop("name")
    else:
        weapon.setdefault("name", "weapon")
    if ruleset == "exalted" and "name" in weapon:
        tags = weapon.pop("tags", [])
        read_tags(draft, weapon, map(str, tags if isinstance(tags, list) else [tags]))
        if weapon.get("range") in (None, "close", "short", "medium", "long", "extreme"):
            note_reach(draft, weapon)
    return weapon

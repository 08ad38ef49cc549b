import csv
import io
import json
import re
from html.parser import HTMLParser

import pytest

from sparring.agents.arena.arena import labels_for
from sparring.agents.arena.results import Standings
from sparring.report.page import as_page
from sparring.report.text import as_csv, as_text
from tests.support.fights import FROZEN

SAMPLE = (FROZEN / "arena-1.json").read_text()
AWKWARD = ["<img src=x onerror=alert(1)>", "[bold]", "=1+1", "$\\frac$ & _x", "龍の戦士"]


class Page(HTMLParser):
    def __init__(self, standings):
        super().__init__()
        self.tags, self.texts, self.links = [], [], []
        self.feed(as_page(standings))

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.links += [value for name, value in attrs if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.texts.append((self.tags[-1] if self.tags else "", data))


def renamed(name):
    """The sample, with one name for an agent, an encounter and a fighter."""
    fighter = json.loads(SAMPLE)["faults"][0]["state"]["sides"][0]["fighters"][0]["id"]
    return Standings.model_validate_json(
        re.sub(f'"(greedy|exalted/duel|{fighter})"', lambda _: json.dumps(name), SAMPLE)
    )


def test_the_first_result_format_is_still_read_and_written():
    assert Standings.model_validate_json(SAMPLE).model_dump(mode="json") == json.loads(SAMPLE) | {"suite": None}


def test_the_page_holds_every_result_and_needs_nothing_else():
    standings = Standings.model_validate_json(SAMPLE)
    page, result = Page(standings), standings.encounters[0]
    assert {text for tag, text in page.texts if tag == "b"} >= {
        f"{score:.1%}" for match in result.matches for score in (match.score, 1 - match.score)
    }
    rows = {text for tag, text in page.texts if tag == "th"}
    assert rows >= {"Actions", "Reactions", "Tags and options", *(worth.verb for worth in result.ablation)}
    assert page.tags.count("svg") == 1 + 3 * len(standings.encounters)
    assert all(link.startswith("#") for link in page.links)
    assert not {"script", "link", "img"} & set(page.tags)


@pytest.mark.parametrize("name", AWKWARD)
def test_a_name_stays_text_everywhere(name):
    standings = renamed(name)
    standings.encounters = standings.encounters[:1]
    page = Page(standings)
    assert "img" not in page.tags
    assert {tag for tag, text in page.texts if name in text} >= {"title", "h2", "th", "text", "summary"}
    assert f"  {name}  " in as_text(standings)
    cells = {cell for row in csv.reader(io.StringIO(as_csv(standings))) for cell in row}
    assert cells & {name, f"'{name}"} == {f"'{name}" if name.startswith("=") else name}


@pytest.mark.parametrize(
    "name", ["=1+1", "+1", "-1+1", "@SUM(1)", " \t=1", "\r=1", "\uff1d1", "a;=1;", 'a;"=1', "a\n=1"]
)
@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_name_becomes_a_formula_however_the_csv_is_split(name, delimiter):
    rows = csv.reader(io.StringIO(as_csv(renamed(name)), newline=""), delimiter=delimiter)
    cells = [cell for row in rows for cell in row]
    assert any("1" in cell and "'" in cell for cell in cells)
    formulas = [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@\uff1d"))]
    assert all(re.fullmatch(r"-[0-9.]+(e-[0-9]+)?", cell) for cell in formulas)  # Negative numbers stay numbers.


def test_names_are_told_apart_and_cannot_steer_a_terminal():
    assert labels_for(["a", "a", "a", "\x1b[2Jb"]) == ["a", "a (2)", "a (3)", "?[2Jb"]


def test_an_arena_of_nothing_but_faults_still_has_a_report():
    standings = Standings.model_validate_json(SAMPLE)
    empty = {"matches": [], "ratings": [], "uses": {}, "ablation": []}
    standings.ratings, standings.encounters = [], [each.model_copy(update=empty) for each in standings.encounters]
    assert all("No match was finished" in render(standings) for render in (as_page, as_text))

"""Standings as one HTML page that needs no other file, script or network."""

import html
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib.resources import files

from sparring.agents.arena.results import EncounterResult, Fault, Rating, Standings
from sparring.report import charts
from sparring.report.text import ablation_rows, fault_sentence, percent_range, rating_rows, suite_note, suite_table

POLICY = "default-src 'none'; style-src 'unsafe-inline'"


class Markup(str):
    """Finished HTML. Any other string is escaped as it goes into a tag."""


def tag(name: str, /, *children: str, **attributes: str) -> Markup:
    listed = "".join(f' {key.rstrip("_")}="{html.escape(value)}"' for key, value in attributes.items())
    inside = "".join(child if isinstance(child, Markup) else html.escape(child) for child in children)
    return Markup(f"<{name}{listed}>{inside}</{name}>")


def as_page(standings: Standings) -> str:
    suite = standings.suite
    title = f"Arena: {suite.name if suite else ', '.join(result.name for result in standings.encounters)}"
    head = tag(
        "head",
        Markup('<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'),
        Markup(f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'),
        tag("title", title),
        tag("style", Markup((files(__package__) / "style.css").read_text("utf-8"))),
    )
    return f"<!doctype html>\n{tag('html', head, tag('body', *_body(standings)), lang='en')}\n"


def _body(standings: Standings) -> Iterator[Markup]:
    several = len(standings.encounters) > 1
    links = [tag("a", result.name, href=f"#encounter-{number}") for number, result in enumerate(standings.encounters)]
    yield tag(
        "header",
        tag("h1", "Sparring arena"),
        tag(
            "p",
            f"{standings.fights:,} fights from seed {standings.seed}. Each roll of the dice was played twice, with the "
            "sides swapped. A draw scores a half, and every interval is at 95%.",
        ),
        tag("nav", *(links if several else [])),
    )
    if standings.faults:
        note = _note("These matches were stopped, and count for nothing below.")
        yield tag("section", tag("h2", "Faults"), note, *map(_fault, standings.faults), class_="faults")
    if suite := standings.suite:
        chart = _figure(charts.ratings_chart(suite.rows), "Ratings with their intervals")
        yield tag("section", tag("h2", suite.name), _note(suite_note(suite)), _table(*suite_table(suite)), chart)
    elif several and standings.ratings:
        yield tag("section", tag("h2", "All encounters"), *_ratings(standings.ratings))
    for number, result in enumerate(standings.encounters):
        yield tag("section", tag("h2", result.name), *_encounter(result, standings), id=f"encounter-{number}")


def _fault(fault: Fault) -> Markup:
    state = tag("pre", json.dumps(fault.state, indent=2, ensure_ascii=False))
    return tag("details", tag("summary", fault_sentence(fault)), _note("The state that reproduces it:"), state)


def _encounter(result: EncounterResult, standings: Standings) -> Iterator[Markup]:
    agents = standings.agents
    if result.matches:
        yield from _ratings(result.ratings)
        yield tag("h3", "Cross-table")
        yield _note("The score of each row's agent against each column's.")
        yield _cross_table(result, agents, standings.suite.ladder if standings.suite else agents)
        yield tag("h3", "Fight lengths")
        yield _figure(charts.lengths_chart(result.matches, agents), "The share of fights that end in each round")
    if result.uses:
        yield tag("h3", "What each agent does")
        yield _note("Uses in an average fight. A move with no alternative is not counted.")
        yield _uses(result.uses)
    else:
        yield _note("No match was finished.")
    if result.ablation:
        yield tag("h3", "What each verb is worth")
        yield _note(f"What {agents[0]} loses, from 50%, when it may not use a verb and its twin may.")
        rows = ablation_rows(result.ablation)
        chart = _figure(charts.ablation_chart(result.ablation), "The score lost without each verb")
        yield tag("div", _table(["Verb", "Points lost", "Interval", "Fights"], rows), chart, class_="beside")


def _ratings(ratings: Sequence[Rating]) -> Iterator[Markup]:
    chart = _figure(charts.ratings_chart(ratings), "Ratings with their intervals")
    yield tag("h3", "Ratings")
    yield _note("Bradley-Terry strengths in Elo points: a lead of 100 expects a score of 64%.")
    yield tag("div", _table(["Agent", "Rating", "Interval"], rating_rows(ratings)), chart, class_="beside")


def _cross_table(result: EncounterResult, agents: Sequence[str], opponents: Sequence[str]) -> Markup:
    cells = {}
    for match in result.matches:
        first, second = match.agents
        cells[first, second] = _heat_cell(match.score, match.interval, match.fights)
        cells[second, first] = _heat_cell(1 - match.score, (1 - match.interval[1], 1 - match.interval[0]), match.fights)
    ranked = list(dict.fromkeys([*(each.agent for each in result.ratings), *agents]))
    met = [name for name in ranked if name in opponents]
    rows = [[row, *(cells.get((row, column), "" if row == column else "fault") for column in met)] for row in ranked]
    return _table(["", *met], rows, "cross")


def _heat_cell(score: float, interval: tuple[float, float], fights: int) -> Markup:
    lines = tag("b", f"{score:.1%}"), tag("small", percent_range(interval)), tag("small", f"{fights:,} fights")
    return tag("td", *lines, style="background: {}; color: {}".format(*charts.heat(score)))


def _uses(uses: Mapping[str, Mapping[str, Mapping[str, float]]]) -> Markup:
    groups: dict[str, dict[str, dict[str, float]]] = {
        title: {agent: defaultdict(float) for agent in uses}
        for title in ("Actions", "Reactions", "Choices", "Tags and options")
    }
    for agent, kinds in uses.items():
        for title, kind in (("Actions", "turn"), ("Reactions", "reaction"), ("Choices", "choice")):
            for verb, rate in kinds[kind].items():
                stem, _, option = verb.partition("+")
                groups[title][agent][stem] += rate
                if option:
                    groups["Tags and options"][agent][verb] += rate
    tables = [_use_table(title, rates) for title, rates in groups.items() if any(rates.values())]
    return tag("div", *tables, class_="uses" if len(uses) <= 3 else "uses wide")


def _use_table(title: str, rates: Mapping[str, Mapping[str, float]]) -> Markup:
    verbs = sorted({verb for each in rates.values() for verb in each})
    rows = {verb: [each.get(verb, 0.0) for each in rates.values()] for verb in verbs}
    verbs.sort(key=lambda verb: -sum(rows[verb]))
    most = max(map(max, rows.values()))
    return _table([title, *rates], [[verb, *(_bar(rate, most) for rate in rows[verb])] for verb in verbs])


def _bar(rate: float, most: float) -> Markup:
    if not rate:
        return tag("td", "never", class_="never")
    return tag("td", f"{rate:.2f}" if rate >= 0.005 else "<0.01", class_="bar", style=f"--fill: {rate / most:.1%}")


def _table(titles: Iterable[str], rows: Iterable[Sequence[str]], kind: str = "plain") -> Markup:
    """Each row begins with its name. A cell that is Markup is a whole `td`."""
    head = tag("thead", tag("tr", *(tag("th", title, scope="col") for title in titles)))
    lines = (
        tag(
            "tr",
            tag("th", name, scope="row"),
            *(each if isinstance(each, Markup) else tag("td", each) for each in cells),
        )
        for name, *cells in rows
    )
    return tag("div", tag("table", head, tag("tbody", *lines), class_=kind), class_="scrolls")


def _figure(svg: str, label: str) -> Markup:
    return tag("figure", Markup(svg), role="img", **{"aria-label": label})


def _note(text: str) -> Markup:
    return tag("p", text, class_="note")

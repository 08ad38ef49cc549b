"""What balancing found, as terminal text."""

import math
import textwrap
from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from sparring.agents.balance.findings import Adjustment, Findings, Measure, Offer, Plan, PrintedCard, Section
from sparring.agents.balance.rosters import name_list
from sparring.envs.core.errors import printable
from sparring.report.text import percent_range, table

BAR, WIDTH = 30, 110
MOST_LENGTHS = 12
"""The rows of the chart of lengths."""
LEAST_KEPT = 0.5
"""Cards that keep less of the opponent's score come with a warning."""
HOW_TO_PLAY = (
    "At each decision, play the first line that is legal and whose conditions hold: the card's, then the defaults. "
    "A Move picks its target among all enemies, and other actions among those in their reach. A line that names "
    "nobody means the target that it could attack now: if there is none, a condition on the target fails."
)
LAST_RESORT = "End the turn, or decline. Where it must choose, take the first that is listed."


def as_text(findings: Findings, encoding: str | None = None) -> str:
    blocks = [_heading(findings), _chances(findings), *_levels(findings), _lengths(findings)]
    blocks += _unmodelled(findings)
    if findings.adjustment:
        blocks += _adjustment(findings.adjustment, findings.win)
    if findings.plan:
        blocks += _plan(findings.plan, findings)
    text, encoding = "\n\n".join(blocks), encoding or "utf-8"
    if not "█".encode(encoding, "ignore"):
        text = text.replace("█", "#")
    return text.encode(encoding, "replace").decode(encoding)


def remarks_on(findings: Findings, changes: Sequence[str]) -> list[str]:
    """The comment at the top of an adjusted encounter."""
    assert findings.adjustment
    offer = next((each for each in findings.adjustment.offers if each.changes == list(changes)), findings)
    return [
        f"{findings.encounter}, balanced so that the party wins {_percent(findings.adjustment.target)} of the time.",
        *(f"Changed: {change}." for change in changes),
        f"{findings.party.name} ({findings.party.agent}) won {offer.win} of {offer.fights:,} fights "
        f"against {findings.foes.agent}.",
    ]


def binned(lengths: dict[int, int], most: int) -> dict[range, int]:
    """The fights by their length, in at most so many runs of rounds. The longest hundredth joins the last."""
    rounds, total, seen = sorted(lengths), sum(lengths.values()), 0
    usual = next(each for each in rounds if (seen := seen + lengths[each]) >= 0.99 * total)
    step = math.ceil((usual - rounds[0] + 1) / most)
    starts = list(range(rounds[0], usual + 1, step))
    runs = [range(start, end) for start, end in zip(starts, [*starts[1:], rounds[-1] + 1], strict=True)]
    return {run: sum(lengths.get(each, 0) for each in run) for run in runs}


def run_label(run: range) -> str:
    return f"{run[0]}" if len(run) == 1 else f"{run[0]}-{run[-1]}"


def _percent(chance: float) -> str:
    return f"{100 * chance:g}%"


def _heading(findings: Findings) -> str:
    party, foes, origin = findings.party, findings.foes, printable(findings.encounter)
    return f"{origin}: {party.name} ({party.agent}) against {foes.name} ({foes.agent}), in {findings.fights:,} fights"


def _charted(titles: list[str], rows: Sequence[tuple[list[str], float | None]]) -> str:
    """A table with a bar after each row."""
    lines = table(titles, [cells for cells, _ in rows]).splitlines()
    bars = ["", *("█" * round(BAR * (share or 0)) for _, share in rows)]
    return "\n".join(f"{line}  {bar}".rstrip() for line, bar in zip(lines, bars, strict=True))


def _chances(findings: Findings) -> str:
    def row(label: str, chance: Measure) -> tuple[list[str], float]:
        return [label, f"{chance.value:.1%}", percent_range(chance.interval)], chance.value

    members = findings.party.members
    rows = [row("the party wins", findings.win), row("a draw", findings.draw), row("the party loses", findings.loss)]
    rows += [(["", "", ""], 0), *(row(f"{member.name} goes down", member.down) for member in members)]
    rows += [row("anyone goes down", findings.anyone_down)] * (len(members) > 1)
    return _charted(["", "chance", "95% interval"], rows)


def _levels(findings: Findings) -> Iterator[str]:
    if levels := findings.levels:
        low, high = (extreme(each.win.value for each in levels) for extreme in (min, max))
        rows = [
            (
                [each.agent, f"{each.win.value:.1%}", percent_range(each.win.interval), f"{each.fights:,}"],
                each.win.value,
            )
            for each in levels
        ]
        chart = _charted(["played as", "wins", "95% interval", "fights"], rows)
        yield f"By how well it plays, the party wins from {low:.0%} to {high:.0%}.\n{chart}"


def _unmodelled(findings: Findings) -> Iterator[str]:
    owners: dict[str, list[str]] = {}
    for member in (*findings.party.members, *findings.foes.members):
        if member.unmodelled:
            owners.setdefault(", ".join(member.unmodelled), []).append(member.name)
    if lines := [_wrapped(f"{name_list(names)}: {abilities}", "  ", 4) for abilities, names in owners.items()]:
        yield "\n".join(["These abilities are not modelled, so the figures leave them out.", *lines])


def _lengths(findings: Findings) -> str:
    runs, (low, high) = binned(findings.lengths, MOST_LENGTHS), findings.rounds.interval
    rows = [
        ([run_label(run), f"{count / findings.fights:.1%}"], count / max(runs.values())) for run, count in runs.items()
    ]
    mean = f"The fight lasts {findings.rounds.value:.2f} rounds on average ({low:.2f} to {high:.2f})."
    return f"{mean}\n{_charted(['rounds', 'fights'], rows)}"


def _adjustment(adjustment: Adjustment, win: Measure) -> Iterator[str]:
    aim = f"{_percent(adjustment.target)}, give or take {100 * adjustment.tolerance:g} points"
    if adjustment.verdict == "met":
        yield f"The target of {aim}, is already met: the party wins {win}."
        return
    if adjustment.verdict == "reached":
        yield f"The target of {aim}, can be reached. The change with the fewest steps comes first."
    else:
        yield f"The target of {aim}, is out of reach: no change that was tried lands on it."
    if adjustment.offers:
        rows = [
            [
                each.kind,
                _verdict(each, adjustment),
                str(each.steps),
                f"{each.win.value:.1%}",
                percent_range(each.win.interval),
                f"{each.fights:,}",
            ]
            for each in adjustment.offers
        ]
        heading, *lines = table(
            ["change", "", "steps", "wins", "95% interval", "fresh fights"], rows, names=2
        ).splitlines()
        details = (
            "".join(f"\n{_wrapped(change, ' ' * 6, 8)}" for change in each.changes) for each in adjustment.offers
        )
        yield "\n".join([heading, *(line + more for line, more in zip(lines, details, strict=True))])


def _verdict(offer: Offer, adjustment: Adjustment) -> str:
    return "on target" if offer.on_target else "too easy" if offer.win.value > adjustment.target else "too hard"


def _plan(plan: Plan, findings: Findings) -> Iterator[str]:
    opponent = findings.foes.agent
    if plan.kept and plan.kept.value < LEAST_KEPT:
        yield _wrapped(
            f"Warning: the cards below keep only {plan.kept.value:.0%} of {opponent}'s score. Foes who follow them "
            "are far weaker than the figures above say. Run them with `sparring advise` or the page instead."
        )
    yield f"A plan for {findings.foes.name}, drawn from how {opponent} plays this fight.\n{_wrapped(HOW_TO_PLAY)}"
    yield from (_card(card, opponent) for card in plan.cards)
    yield "\n".join(["Defaults", *_rows([*plan.defaults, Section(when="Failing those", lines=[LAST_RESORT])])])
    scores = (
        f"By the cards alone, the foes score {plan.score} in {plan.fights:,} fresh fights. "
        f"Played by {opponent}, they score {plan.opponent_score} in {findings.fights:,}. A draw scores a half."
    )
    kept = f"The cards keep {plan.kept} of its score." if plan.kept else "That is too little to take a share of."
    yield f"{_wrapped(scores)}\n{kept}"


def _card(card: PrintedCard, opponent: str) -> str:
    habits = [_wrapped(f"(For the record, {opponent} {'; '.join(card.habits)}.)", "  ", 3)] if card.habits else []
    return "\n".join([card.name, *_rows([Section(when="Target", lines=[f"{card.target}."]), *card.sections]), *habits])


def _rows(sections: Sequence[Section]) -> Iterator[str]:
    width = max(cell_len(section.when) for section in sections) + 2
    for section in sections:
        for number, line in enumerate(section.lines, 1):
            start = f"  {section.when if number == 1 else '':{width}}{f'{number}. ' if section.lines[1:] else ''}"
            yield _wrapped(line, start, len(start))


def _wrapped(text: str, start: str = "", indent: int = 0) -> str:
    return textwrap.fill(text, WIDTH, initial_indent=start, subsequent_indent=" " * indent, break_on_hyphens=False)

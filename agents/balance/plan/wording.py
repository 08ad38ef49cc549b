"""Puts cards into words. A printed line states every condition that CardPlayer checks."""

from collections.abc import Sequence

from sparring.agents.balance.findings import PrintedCard, Section
from sparring.agents.balance.game import Bound, Game, Line, game_of
from sparring.agents.balance.plan.cards import BY_NAME, Card
from sparring.agents.balance.plan.demonstrations import Demonstrations
from sparring.agents.balance.rosters import name_list
from sparring.envs.encounters.encounter import Encounter

PASSES = ("end_turn", "decline")


def printed(card: Card, seen: Demonstrations, encounter: Encounter) -> PrintedCard:
    game = game_of(encounter.ruleset)
    order = ", then ".join(encounter.names[index] for index in card.order)
    by_name = card.aim == BY_NAME or len(card.order) == 1
    return PrintedCard(
        fighters=[encounter.ids[index] for index in card.fighters],
        name=name_list([encounter.names[index] for index in card.fighters]),
        target=order if by_name else f"{card.aim.words}; of equals, {order}",
        sections=sections(card.lines, encounter, card.fighters[0]),
        habits=list(game.habits(seen)),
    )


def sections(lines: Sequence[Line], encounter: Encounter, fighter: int | None = None) -> list[Section]:
    """A card's lines under their headings; or, with no fighter, the defaults."""
    game = game_of(encounter.ruleset)
    return [
        Section(when=moment.heading, lines=[_line(line, encounter, fighter) for line in lines if line.moment == number])
        for number, moment in game.moments.items()
        if any(line.moment == number for line in lines)
    ]


def _line(line: Line, encounter: Encounter, fighter: int | None) -> str:
    game, verb, bounds = game_of(encounter.ruleset), encounter.ruleset.verb_list[line.verb], list(line.bounds)
    item = "first weapon"
    if fighter is not None and "{item}" in verb.text:
        kind, _, number = verb.id.rpartition("+")
        item = encounter.item_name(fighter, kind, int(number) - 1)
    action = verb.text.format(target=line.aim.words if line.aim else "the target", item=item)
    for bound in line.bounds if verb.id in PASSES else ():
        if bound == Bound(game.reserve.fact, at_least=False, value=max(bound.value, 1)):
            action = game.reserve_words.format(kept=bound.value, s="s" * (bound.value > 1), action=action.lower())
            bounds.remove(bound)
    other = ("that ally" if line.aim.allies else "that enemy") if line.aim else game.moments[line.moment].other
    conditions = " and ".join(_condition(bound, game, other) for bound in bounds)
    return f"{action}, if {conditions}." if conditions else f"{action}."


def _condition(bound: Bound, game: Game, other: str) -> str:
    text = list(game.traits if bound.of_target else game.facts)[bound.reading].text
    if "|" in text:
        return text.split("|")[not bound.at_least].format(other=other)
    limit = f"at {'least' if bound.at_least else 'most'} {bound.value}"
    count = "no" if not bound.at_least and bound.value == 0 else limit
    return text.format(other=other, bound=limit, count=count, s="" if bound.value == 1 else "s")

"""Tries small edits to the cards in play, and keeps those that help.

Every few fights get a different random set of edits, and one regression tells what each is worth. So all the
fights serve to judge every edit, where trying them one by one would take many times as long.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sparring.agents.balance.cards import Card, CardPlayer
from sparring.agents.balance.drafting import is_staple
from sparring.agents.balance.game import Aim, Game, Line, game_of
from sparring.agents.balance.trials import Matchup, Outcomes, Referee, prepared, shares_of
from sparring.agents.tally import FIGHT_SCORES

FIGHTS_A_TRY = 20
UNEDITED = 0.6
"""The share of the tries in which a line, or a card's aim, is left as it is."""
SURE_OF_A_DROP, SURE_OF_A_CHANGE = 0.3, 1.3
"""In standard errors. A shorter card is worth a little risk."""
AIM = -1


class Edit(NamedTuple):
    card: int
    place: int
    """The number of a line, or AIM."""
    new: Line | Aim | None


def edited(
    referee: Referee, matchup: Matchup, cards: list[Card], aims: Sequence[Sequence[Aim]], stream: str, fights: int
) -> list[Card]:
    """`aims` holds, for each card, the aims that are worth a try."""
    ruleset, shares = matchup.encounter.ruleset, list(shares_of(range(fights), FIGHTS_A_TRY))
    game = game_of(ruleset)
    places = [
        place for number, card in enumerate(cards) for place in _places(number, card, aims[number], game) if place
    ]
    edits = [edit for place in places for edit in place]
    if not edits or len(shares) < 2 * len(edits) + 2:
        return cards
    lots = np.random.default_rng([referee.seed, *stream.encode()])
    design = np.hstack([_drawn(lots, len(shares), len(place)) for place in places])
    party = prepared(matchup.party, matchup.encounter)
    tries = (_applied(cards, [edits[column] for column in np.flatnonzero(row)]) for row in design)
    players = (replace(matchup, party=party, opponent=CardPlayer(each, game, ruleset)) for each in tries)
    parts = referee.play_each(zip(players, shares, strict=True), stream, range(fights))
    worth = dict(zip(edits, _standard_scores(design, [merit(part, matchup) for part in parts]), strict=True))
    best = [max(place, key=worth.__getitem__) for place in places]
    return _applied(cards, [each for each in best if worth[each] > (SURE_OF_A_CHANGE if each.new else SURE_OF_A_DROP)])


def merit(outcomes: Outcomes, matchup: Matchup) -> float:
    """The foes' score, and half their lead in fighters felled, which still tells something in a lopsided fight."""
    party, foes = (
        [(outcomes.fallen >> index & 1).mean() for index in matchup.members(side)]
        for side in (matchup.side, 1 - matchup.side)
    )
    return float(1 - FIGHT_SCORES[outcomes.results].mean() + (np.mean(party) - np.mean(foes)) / 2)


def _places(number: int, card: Card, aims: Sequence[Aim], game: Game) -> Iterator[list[Edit]]:
    """For the aim and for each line, the edits of which at most one is made."""
    yield [Edit(number, AIM, aim) for aim in aims if aim != card.aim and len(card.order) > 1]
    for place, line in enumerate(card.lines):
        needed = is_staple(line, game.finisher) and len(line.bounds) == 1
        yield [Edit(number, place, new) for new in ([] if needed else [None]) + list(_variants(line, game))]


def _variants(line: Line, game: Game) -> Iterator[Line]:
    """The first number on a line, a little lower and a little higher."""
    for position, bound in enumerate(line.bounds):
        if "|" not in list(game.traits if bound.of_target else game.facts)[bound.reading].text:
            step = max(round(abs(bound.value) / 5), 1)
            for value in (bound.value - step, bound.value + step):
                if value >= 1 or bound.value < 0:
                    bounds = (*line.bounds[:position], bound._replace(value=value), *line.bounds[position + 1 :])
                    yield line._replace(bounds=bounds)
            return


def _drawn(lots: np.random.Generator, tries: int, edits: int) -> np.ndarray:
    chosen = np.where(lots.random(tries) < UNEDITED, -1, lots.integers(edits, size=tries))
    return chosen[:, None] == np.arange(edits)


def _standard_scores(design: np.ndarray, merits: Sequence[float]) -> list[float]:
    """Each edit's effect, in standard errors."""
    inputs = np.column_stack([design, np.ones(len(design))])
    inverse = np.linalg.pinv(inputs.T @ inputs)
    effects = inverse @ inputs.T @ merits
    variance = np.sum((merits - inputs @ effects) ** 2) / (len(inputs) - inputs.shape[1])
    return (effects / np.sqrt(np.maximum(variance * inverse.diagonal(), 1e-12)))[:-1].round(6).tolist()


def _applied(cards: Sequence[Card], edits: Sequence[Edit]) -> list[Card]:
    made = []
    for number, card in enumerate(cards):
        news = {edit.place: edit.new for edit in edits if edit.card == number}
        aim, lines = news.get(AIM), (news.get(place, line) for place, line in enumerate(card.lines))
        kept = tuple(line for line in lines if isinstance(line, Line))
        made.append(replace(card, aim=aim if isinstance(aim, Aim) else card.aim, lines=kept))
    return made

"""Tries small edits to the cards in play, and keeps those that help.

Every few fights get a different random set of edits, and one regression tells what each is worth. So all the
fights serve to judge every edit, where trying them one by one would take many times as long.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sparring.agents.arena.tally import FIGHT_SCORES
from sparring.agents.balance.game import Aim, Bound, Game, Line, game_of
from sparring.agents.balance.plan.cards import Card, CardPlayer
from sparring.agents.balance.plan.decision_lists import is_needed
from sparring.agents.balance.plan.demonstrations import Demonstrations, by_fighters
from sparring.agents.balance.plan.targeting import attacks_in, likely_aims, members
from sparring.agents.balance.simulator import Matchup, Outcomes, Simulator, chunks_of, prepared

MIN_TRIAL_FIGHTS, MAX_TRIAL_FIGHTS = 4, 20
"""The fights that share one set of edits."""
TRIALS_AN_EDIT = 5
UNEDITED = 0.75
"""The share of the trials in which a line, or a card's aim, is left as it is."""
THRESHOLDS = ((-0.8, 1.3), (0.2, 1.3), (1.3, 2.3))
"""The gain that an edit must show, in standard errors: if it shortens the card, and if not. From lenient to strict."""
AIMS_TRIED = 3
AIM = -1


class Edit(NamedTuple):
    card: int
    place: int
    """The number of a line, or AIM."""
    new: Line | Aim | None
    shortens: bool


def revisions(
    simulator: Simulator, matchup: Matchup, cards: list[Card], seen: Demonstrations, stream: str, fights: int
) -> list[list[Card]]:
    """The cards with some of the edits made, once for each of the THRESHOLDS. Edits interact, so validate these."""
    ruleset = matchup.encounter.ruleset
    game = game_of(ruleset)
    places = [place for number, card in enumerate(cards) for place in _alternatives(number, card, seen, game) if place]
    edits = [edit for place in places for edit in place]
    size = min(fights // (TRIALS_AN_EDIT * len(edits)), MAX_TRIAL_FIGHTS) if edits else 0
    if size < MIN_TRIAL_FIGHTS:
        return []
    chunks = list(chunks_of(range(fights), size))
    rng = np.random.default_rng([simulator.seed, *stream.encode()])
    design = np.hstack([_random_design(rng, len(chunks), len(place)) for place in places])
    party = prepared(matchup.party, matchup.encounter)
    trials = (_applied(cards, [edits[column] for column in np.flatnonzero(row)]) for row in design)
    players = (replace(matchup, party=party, opponent=CardPlayer(each, game, ruleset)) for each in trials)
    parts = simulator.play_each(zip(players, chunks, strict=True), stream, range(fights))
    gains = _t_statistics(design, [objective(part, matchup) for part in parts])
    revised = []
    for limits in THRESHOLDS:
        surplus = {edit: gain - limits[not edit.shortens] for edit, gain in zip(edits, gains, strict=True)}
        # Loosening a line changes play more than dropping it may, so it needs a gain above 0.
        surplus |= {edit: min(surplus[edit], gain) for edit, gain in zip(edits, gains, strict=True) if edit.new}
        best = (max(place, key=surplus.__getitem__) for place in places)
        revised.append(_applied(cards, [edit for edit in best if surplus[edit] > 0]))
    return revised


def objective(outcomes: Outcomes, matchup: Matchup) -> float:
    """The foes' score plus half their lead in fighters downed, which still varies in a one-sided fight."""
    down = members(outcomes.fallen).mean(axis=0)
    lead = down[matchup.members(matchup.side)].mean() - down[matchup.foes].mean()
    return float(1 - FIGHT_SCORES[outcomes.results].mean() + lead / 2)


def _alternatives(number: int, card: Card, seen: Demonstrations, game: Game) -> Iterator[list[Edit]]:
    """For the aim and for each line, the edits of which at most one is made."""
    seen = by_fighters(seen, card.fighters)
    aims = likely_aims(attacks_in(seen, game), card, game)[:AIMS_TRIED] if len(card.order) > 1 else []
    yield [Edit(number, AIM, aim, False) for aim in aims if aim != card.aim]
    for place, line in enumerate(card.lines):
        needed = is_needed(line, card.lines, game)
        shorter = [] if needed else [None, *(_with_bound(line, bound) for bound in line.bounds)]
        moved = _moved(line, seen[(seen["moment"] == line.moment) & (seen["legal"][:, line.verb] != 0)])
        yield [Edit(number, place, new, True) for new in shorter] + [Edit(number, place, new, False) for new in moved]


def _moved(line: Line, seen: Demonstrations) -> Iterator[Line]:
    """Each number on a line, a little lower and a little higher, while it still splits the situations seen."""
    for bound in line.bounds:
        values = seen["facts"][:, bound.reading]
        if bound.of_target:
            others = members(seen["allies" if line.aim and line.aim.allies else "enemies"])
            values = seen["traits"]["values"][:, :, bound.reading][others]
        step = max(round(abs(bound.value) / 5), 1)
        for value in (bound.value - step, bound.value + step):
            if 0 < np.count_nonzero(values >= value if bound.at_least else values <= value) < len(values):
                yield _with_bound(line, bound, bound._replace(value=value))


def _with_bound(line: Line, old: Bound, new: Bound | None = None) -> Line:
    return line._replace(bounds=tuple(filter(None, (new if bound == old else bound for bound in line.bounds))))


def _random_design(rng: np.random.Generator, trials: int, edits: int) -> NDArray[np.bool_]:
    chosen = np.where(rng.random(trials) < UNEDITED, -1, rng.integers(edits, size=trials))
    return chosen[:, None] == np.arange(edits)


def _t_statistics(design: NDArray[np.bool_], objectives: Sequence[float]) -> list[float]:
    """Each edit's effect, in standard errors."""
    inputs = np.column_stack([design, np.ones(len(design))])
    inverse = np.linalg.pinv(inputs.T @ inputs, hermitian=True)
    effects = inverse @ (inputs.T @ objectives)
    variance = np.sum((objectives - inputs @ effects) ** 2) / (len(inputs) - inputs.shape[1])
    return (effects / np.sqrt(np.maximum(variance * inverse.diagonal(), 1e-12)))[:-1].round(6).tolist()


def _applied(cards: Sequence[Card], edits: Sequence[Edit]) -> list[Card]:
    made = []
    for number, card in enumerate(cards):
        news = {edit.place: edit.new for edit in edits if edit.card == number}
        aim, lines = news.get(AIM), (news.get(place, line) for place, line in enumerate(card.lines))
        kept = tuple(line for line in lines if isinstance(line, Line))
        made.append(replace(card, aim=aim if isinstance(aim, Aim) else card.aim, lines=kept))
    return made

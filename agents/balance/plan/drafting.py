"""Drafts a card: line by line, whichever makes it agree most with the opponent's choices."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sparring.agents.balance.game import Aim, Bound, Game, Line, Staple
from sparring.agents.balance.plan.aiming import EVERYONE, own_aim, targets
from sparring.agents.balance.plan.cards import Card
from sparring.agents.balance.plan.watching import Demonstrations
from sparring.envs.core.fight import MOVE_STRIDE
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.arrays import Floats2D, Integers
from sparring.envs.jit.compiler import kernel
from sparring.envs.jit.records import NOBODY

Flags: TypeAlias = NDArray[np.bool_]

MOST_LINES = 12
MOST_SIGHTINGS = 3000
"""Of one moment. More are thinned."""
KIN, SAME_VERB, SAME_MOVE = 2, 3, 4
"""The credit for a move that is like the opponent's."""
LINE_PRICE = 0.05 * SAME_MOVE
"""What a line must gain for each fighter and fight."""
BOUND_PRICE = 0.15
"""The share of a line's gain that each of its bounds costs."""
RAREST_VERB = 0.005
IDLE = 0.02
"""A line that changes fewer moves than this, for each fighter and fight, does nothing."""
THRESHOLDS = np.linspace(0, 1, 17)


class Insertion(NamedTuple):
    gain: float
    position: int
    line: Line


def draft(card: Card, seen: Demonstrations, fights: int, game: Game, ruleset: Ruleset) -> Card:
    """Fill a blank card from its fighters' demonstrations in so many fights."""
    pages = _pages(card, seen, game, ruleset)
    price = LINE_PRICE * fights * len(card.fighters)
    if game.finisher and game.finisher.moment in pages:
        pages[game.finisher.moment].add_finisher(game.finisher)
    best = {page: page.best_insertion() for page in pages.values()}
    for _ in range(2 * MOST_LINES if pages else 0):
        page = max(best, key=lambda page: best[page].gain)
        if best[page].gain < price or sum(len(each.lines) for each in best) >= MOST_LINES:
            break
        page.lines.insert(best[page].position, best[page].line)
        page.prune(price)
        best[page] = page.best_insertion()
    if game.reserve.moment in pages:
        pages[game.reserve.moment].add_reserve(game.reserve, price / 4)
    return replace(card, lines=tuple(line for page in pages.values() for line in page.lines))


def tidied(card: Card, seen: Demonstrations, fights: int, game: Game, ruleset: Ruleset) -> Card:
    """Without the lines and the bounds that hardly ever change a move."""
    pages, least = _pages(card, seen, game, ruleset).values(), IDLE * fights * len(card.fighters)
    for page in pages:
        page.tidy(least)
    return replace(card, lines=tuple(line for page in pages for line in page.lines))


def _pages(card: Card, seen: Demonstrations, game: Game, ruleset: Ruleset) -> dict[int, "_Page"]:
    moments = {moment: seen[seen["moment"] == moment] for moment in game.moments}
    return {moment: _Page(moment, rows, card, game, ruleset) for moment, rows in moments.items() if len(rows)}


def is_needed(line: Line, lines: Sequence[Line], game: Game) -> bool:
    """A card keeps one plain line for its finisher, so that it can always win."""

    def is_plain(each: Line) -> bool:
        readings = [(bound.reading, bound.at_least, bound.of_target) for bound in each.bounds]
        return bool(game.finisher and each[:2] == game.finisher[:2] and readings == [(game.finisher.fact, True, False)])

    return list(filter(is_plain, lines)) == [line]


@kernel
def add_product(left: Floats2D, right: Floats2D, out: Floats2D) -> None:
    for row in range(len(left)):
        sums = out[row]
        for inner in range(len(right)):
            weight, terms = left[row, inner], right[inner]
            if weight != 0:
                for column in range(len(sums)):
                    sums[column] += weight * terms[column]


def _product(left: NDArray[Any], right: Floats2D) -> Floats2D:
    """Not `@`: on a busy machine, BLAS's threads make thousands of small products a hundred times slower."""
    out = np.zeros((len(left), right.shape[1]), np.float32)
    add_product(np.ascontiguousarray(left, np.float32), right, out)
    return out


class _Verb:
    """One verb and aim, at every sighting of a moment: whether it could be played, and what it would earn."""

    def __init__(self, page: "_Page", verb: int, aim: Aim | None) -> None:
        seen, game, names = page.seen, page.game, page.ruleset.verb_names
        self.seen, self.game = seen, game
        targeted, legal = page.ruleset.verb_list[verb].targeted, seen["legal"][:, verb]
        crowds = EVERYONE if verb in game.pursuits else legal if targeted else seen["marks"]
        target = targets(seen, crowds, page.card, aim or page.card.aim)
        self.move: Integers = verb * MOVE_STRIDE + target * targeted
        self.has_target: Flags = target != NOBODY
        self.traits = seen["traits"]["values"][np.arange(len(seen)), target]
        self.possible: Flags = self.has_target & (legal >> target.clip(0) & 1 == 1) if targeted else legal != 0
        is_kin = np.array([game.kin(name) == game.kin(names[verb]) for name in names])[seen["verb"]]
        same = seen["verb"] == verb
        exact = same & (target == seen["target"]) if targeted else same
        self.credit: Integers = np.select([exact, same, is_kin], [SAME_MOVE, SAME_VERB, KIN], 0)
        self._table: tuple[list[Bound | None], NDArray[np.float32]] | None = None

    def holds(self, bound: Bound) -> Flags:
        values = (self.traits if bound.of_target else self.seen["facts"])[:, bound.reading]
        met = values >= bound.value if bound.at_least else values <= bound.value
        return met & self.has_target if bound.of_target else met

    def bounds_on(self, reading: int, of_target: bool) -> list[Bound]:
        """The ways to split the demonstrations at which the verb is possible."""
        known = self.possible & self.has_target if of_target else self.possible
        values = (self.traits if of_target else self.seen["facts"])[known, reading]
        cuts = np.unique(np.quantile(values, THRESHOLDS, method="lower")).tolist() if len(values) else []
        above = [Bound(reading, True, cut, of_target) for cut in cuts[1:]]
        return above + [Bound(reading, False, cut, of_target) for cut in cuts[:-1]]

    def table(self) -> tuple[list[Bound | None], NDArray[np.float32]]:
        """Every bound, after None for no bound; and whether each holds, at the demonstrations that allow the verb."""
        if not self._table:
            readings = [(fact, False) for fact in self.game.facts]
            readings += [(trait, True) for trait in self.game.traits if trait.text]
            bounds = [bound for reading, of_target in readings for bound in self.bounds_on(reading, of_target)]
            rows = np.array([self.possible, *map(self.holds, bounds)])[:, self.possible]
            self._table = [None, *bounds], np.ascontiguousarray(rows.T, np.float32)
        return self._table


class _Page:
    """The lines of one moment."""

    def __init__(self, moment: int, seen: Demonstrations, card: Card, game: Game, ruleset: Ruleset) -> None:
        self.weight = -(-len(seen) // MOST_SIGHTINGS)
        self.moment, self.seen, self.card, self.game, self.ruleset = moment, seen[:: self.weight], card, game, ruleset
        self.lines = [line for line in card.lines if line.moment == moment]
        self._verbs: dict[tuple[int, Aim | None], _Verb] = {}
        self.last_resort = (self.seen["legal"] != 0).argmax(axis=1)

    @cached_property
    def candidates(self) -> list[Line]:
        shares = np.bincount(self.seen["verb"]) / len(self.seen)
        return [self.plain_line(verb) for verb in np.flatnonzero(shares >= RAREST_VERB).tolist()]

    def plain_line(self, verb: int) -> Line:
        if not self.ruleset.verb_list[verb].targeted:
            return Line(self.moment, verb)
        return Line(self.moment, verb, aim=own_aim(self.uses_of(verb), self.card, self.game))

    def uses_of(self, verb: int) -> Demonstrations:
        kin = [self.game.kin(name) for name in self.ruleset.verb_names]
        return self.seen[np.array([each == kin[verb] for each in kin])[self.seen["verb"]]]

    def verb_of(self, line: Line) -> _Verb:
        if (line.verb, line.aim) not in self._verbs:
            self._verbs[line.verb, line.aim] = _Verb(self, line.verb, line.aim)
        return self._verbs[line.verb, line.aim]

    def follow(self, lines: list[Line]) -> tuple[Integers, Integers, Integers]:
        """For each sighting, the number of the line that is played, its credit and its move."""
        lines = [*lines, *(line for line in self.game.defaults if line.moment == self.moment)]
        played, move = np.full(len(self.seen), len(lines)), self.last_resort * MOVE_STRIDE
        credit = np.where(self.last_resort == self.seen["verb"], SAME_MOVE, 0)
        for number, line in reversed(list(enumerate(lines))):
            verb = self.verb_of(line)
            applies = np.logical_and.reduce([verb.possible, *map(verb.holds, line.bounds)])
            played[applies], credit[applies], move[applies] = number, verb.credit[applies], verb.move[applies]
        return played, credit, move

    def worth(self, lines: list[Line]) -> int:
        return int(self.follow(lines)[1].sum()) * self.weight

    def best_insertion(self) -> Insertion:
        played, credit, _ = self.follow(self.lines)
        reached = played >= np.arange(len(self.lines) + 1)[:, None]
        found = [self.best_for(line, reached, credit) for line in self.candidates]
        return max(found, key=lambda insertion: insertion.gain)

    def best_for(self, line: Line, reached: Flags, credit: Integers) -> Insertion:
        """For each position, try a few promising first bounds with every second one. All sums are exact."""
        verb = self.verb_of(line)
        bounds, table = verb.table()
        changes = (reached * (verb.credit - credit))[:, verb.possible].astype(np.float32)
        gains, losses = _product(np.maximum(changes, 0), table), _product(np.maximum(-changes, 0), table)
        # A first bound that loses much may still do, since the second can mend that.
        firsts = [np.zeros(len(changes), int), *((gains - fear * losses).argmax(axis=1) for fear in (1, 0.25))]
        totals = np.array([_product(changes * table[:, first].T, table) for first in firsts], np.float64)
        totals *= 1 - BOUND_PRICE * (np.array(firsts) > 0)[:, :, None]
        totals *= 1 - BOUND_PRICE * (np.arange(len(bounds)) > 0)
        which, position, second = np.unravel_index(totals.argmax(), totals.shape)
        chosen = sorted(filter(None, {bounds[firsts[which][position]], bounds[second]}), key=self.prominence)
        return Insertion(totals.max() * self.weight, int(position), line._replace(bounds=tuple(chosen)))

    def prominence(self, bound: Bound) -> tuple[bool, int, bool]:
        return bound.of_target, bound.reading, not bound.at_least

    def prune(self, price: float) -> None:
        """Drop what does not earn its price, now that other lines are there."""
        self.shorten(lambda lines: self.worth(self.lines) - self.worth(lines) < price)

    def tidy(self, least: float) -> None:
        self.shorten(lambda lines: (self.follow(lines)[2] != self.follow(self.lines)[2]).sum() * self.weight < least)

    def shorten(self, will_do: Callable[[list[Line]], bool]) -> None:
        for place in reversed(range(len(self.lines))):
            before, line, after = self.lines[:place], self.lines[place], self.lines[place + 1 :]
            if is_needed(line, self.lines, self.game):
                continue
            looser = ([line._replace(bounds=tuple(set(line.bounds) - {bound}))] for bound in line.bounds)
            self.lines = next(filter(will_do, (before + new + after for new in ([], *looser))), self.lines)

    def add_finisher(self, staple: Staple) -> None:
        if len(self.uses_of(staple.verb)) and (lines := self.staples(staple, at_least=True)):
            self.lines = [max(lines, key=lambda line: self.worth([line]))]

    def add_reserve(self, staple: Staple, price: float) -> None:
        options = [[line, *self.lines] for line in self.staples(staple, at_least=False)]
        best = max(options, key=self.worth, default=self.lines)
        if self.worth(best) - self.worth(self.lines) >= price:
            self.lines = best

    def staples(self, staple: Staple, at_least: bool) -> list[Line]:
        line = self.plain_line(staple.verb)
        bounds = self.verb_of(line).bounds_on(staple.fact, of_target=False)
        return [line._replace(bounds=(bound,)) for bound in bounds if bound.at_least == at_least]

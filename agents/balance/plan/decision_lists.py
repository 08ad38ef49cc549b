"""Learns a card's decision lists greedily: each new line is the one that most improves agreement with the opponent."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from sparring.agents.balance.game import Aim, Bound, Game, Line, Staple
from sparring.agents.balance.plan.cards import Card
from sparring.agents.balance.plan.demonstrations import Demonstrations
from sparring.agents.balance.plan.targeting import EVERYONE, own_aim, targets
from sparring.envs.core.fight import MOVE_STRIDE
from sparring.envs.core.ruleset import Ruleset
from sparring.envs.jit.arrays import Floats2D, Integers
from sparring.envs.jit.compiler import kernel
from sparring.envs.jit.records import NOBODY

Flags: TypeAlias = NDArray[np.bool_]

MAX_LEARNED_LINES = 12
MAX_DEMONSTRATIONS = 3000
"""For one moment. If there are more, they are subsampled."""
SIMILAR_VERB, SAME_VERB, SAME_MOVE = 2, 3, 4
"""The credit for a move that matches the opponent's, to each degree."""
LINE_PRICE = 0.05 * SAME_MOVE
"""What a line must gain for each fighter and fight."""
BOUND_PRICE = 0.15
"""The share of a line's gain that each of its bounds costs."""
RAREST_VERB = 0.005
MIN_EFFECT = 0.02
"""A line that changes fewer moves than this, for each fighter and fight, does nothing."""
THRESHOLDS = np.linspace(0, 1, 17)


class Insertion(NamedTuple):
    gain: float
    position: int
    line: Line


def draft(card: Card, seen: Demonstrations, fights: int, game: Game, ruleset: Ruleset) -> Card:
    """Fill a blank card from its fighters' demonstrations in so many fights."""
    lists = _lists(card, seen, game, ruleset)
    price = LINE_PRICE * fights * len(card.fighters)
    if game.finisher and game.finisher.moment in lists:
        lists[game.finisher.moment].add_finisher(game.finisher)
    best = {section: section.best_insertion() for section in lists.values()}
    for _ in range(2 * MAX_LEARNED_LINES if lists else 0):
        section = max(best, key=lambda section: best[section].gain)
        if best[section].gain < price or sum(len(each.lines) for each in best) >= MAX_LEARNED_LINES:
            break
        section.lines.insert(best[section].position, best[section].line)
        section.prune(price)
        best[section] = section.best_insertion()
    if game.reserve.moment in lists:
        lists[game.reserve.moment].add_reserve(game.reserve, price / 4)
    return replace(card, lines=tuple(line for section in lists.values() for line in section.lines))


def tidied(card: Card, seen: Demonstrations, fights: int, game: Game, ruleset: Ruleset) -> Card:
    """Without the lines and the bounds that hardly ever change a move."""
    lists, least = _lists(card, seen, game, ruleset).values(), MIN_EFFECT * fights * len(card.fighters)
    for section in lists:
        section.tidy(least)
    return replace(card, lines=tuple(line for section in lists for line in section.lines))


def _lists(card: Card, seen: Demonstrations, game: Game, ruleset: Ruleset) -> dict[int, "_DecisionList"]:
    rows = {moment: seen[seen["moment"] == moment] for moment in game.moments}
    return {moment: _DecisionList(moment, each, card, game, ruleset) for moment, each in rows.items() if len(each)}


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
    """One verb and aim, at every demonstration of a moment: whether it could be played, and what it would earn."""

    def __init__(self, section: "_DecisionList", verb: int, aim: Aim | None) -> None:
        seen, game, names = section.seen, section.game, section.ruleset.verb_names
        self.seen, self.game = seen, game
        targeted, legal = section.ruleset.verb_list[verb].targeted, seen["legal"][:, verb]
        options = EVERYONE if verb in game.pursuits else legal if targeted else seen["marks"]
        target = targets(seen, options, section.card, aim or section.card.aim)
        self.move: Integers = verb * MOVE_STRIDE + target * targeted
        self.has_target: Flags = target != NOBODY
        self.traits = seen["traits"]["values"][np.arange(len(seen)), target]
        self.possible: Flags = self.has_target & (legal >> target.clip(0) & 1 == 1) if targeted else legal != 0
        similar = np.array([game.kin(name) == game.kin(names[verb]) for name in names])[seen["verb"]]
        same = seen["verb"] == verb
        exact = same & (target == seen["target"]) if targeted else same
        self.credit: Integers = np.select([exact, same, similar], [SAME_MOVE, SAME_VERB, SIMILAR_VERB], 0)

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

    @cached_property
    def table(self) -> tuple[list[Bound | None], NDArray[np.float32]]:
        """Every bound, after None for no bound; and whether each holds, at the demonstrations that allow the verb."""
        readings = [(fact, False) for fact in self.game.facts]
        readings += [(trait, True) for trait in self.game.traits if trait.text]
        bounds = [bound for reading, of_target in readings for bound in self.bounds_on(reading, of_target)]
        rows = np.array([self.possible, *map(self.holds, bounds)])[:, self.possible]
        return [None, *bounds], np.ascontiguousarray(rows.T, np.float32)


class _DecisionList:
    """The lines of one moment, and the demonstrations that they are fitted to."""

    def __init__(self, moment: int, seen: Demonstrations, card: Card, game: Game, ruleset: Ruleset) -> None:
        self.weight = -(-len(seen) // MAX_DEMONSTRATIONS)
        self.moment, self.seen, self.card, self.game, self.ruleset = moment, seen[:: self.weight], card, game, ruleset
        self.lines = [line for line in card.lines if line.moment == moment]
        self._verbs: dict[tuple[int, Aim | None], _Verb] = {}
        self.fallback = (self.seen["legal"] != 0).argmax(axis=1)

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
        """For each demonstration, the number of the line that is played, its credit and its move."""
        lines = [*lines, *(line for line in self.game.defaults if line.moment == self.moment)]
        played, move = np.full(len(self.seen), len(lines)), self.fallback * MOVE_STRIDE
        credit = np.where(self.fallback == self.seen["verb"], SAME_MOVE, 0)
        for number, line in reversed(list(enumerate(lines))):
            verb = self.verb_of(line)
            applies = np.logical_and.reduce([verb.possible, *map(verb.holds, line.bounds)])
            played[applies], credit[applies], move[applies] = number, verb.credit[applies], verb.move[applies]
        return played, credit, move

    def agreement(self, lines: list[Line]) -> int:
        return int(self.follow(lines)[1].sum()) * self.weight

    def best_insertion(self) -> Insertion:
        played, credit, _ = self.follow(self.lines)
        reached = played >= np.arange(len(self.lines) + 1)[:, None]
        found = [self.best_for(line, reached, credit) for line in self.candidates]
        return max(found, key=lambda insertion: insertion.gain)

    def best_for(self, line: Line, reached: Flags, credit: Integers) -> Insertion:
        """For each position, try a few promising first bounds with every second one. All sums are exact."""
        verb = self.verb_of(line)
        bounds, table = verb.table
        changes = (reached * (verb.credit - credit))[:, verb.possible].astype(np.float32)
        gains, losses = _product(np.maximum(changes, 0), table), _product(np.maximum(-changes, 0), table)
        # A first bound that loses much may still do, since the second can exclude the losses.
        firsts = [np.zeros(len(changes), int), *((gains - cost * losses).argmax(axis=1) for cost in (1, 0.25))]
        totals = np.array([_product(changes * table[:, first].T, table) for first in firsts], np.float64)
        totals *= 1 - BOUND_PRICE * (np.array(firsts) > 0)[:, :, None]
        totals *= 1 - BOUND_PRICE * (np.arange(len(bounds)) > 0)
        which, position, second = np.unravel_index(totals.argmax(), totals.shape)
        chosen = sorted(filter(None, {bounds[firsts[which][position]], bounds[second]}), key=self.reading_order)
        return Insertion(totals.max() * self.weight, int(position), line._replace(bounds=tuple(chosen)))

    def reading_order(self, bound: Bound) -> tuple[bool, int, bool]:
        return bound.of_target, bound.reading, not bound.at_least

    def prune(self, price: float) -> None:
        """Drop the lines and bounds that gain less than `price`, given the other lines."""
        self.shorten(lambda lines: self.agreement(self.lines) - self.agreement(lines) < price)

    def tidy(self, least: float) -> None:
        self.shorten(lambda lines: (self.follow(lines)[2] != self.follow(self.lines)[2]).sum() * self.weight < least)

    def shorten(self, acceptable: Callable[[list[Line]], bool]) -> None:
        for place in reversed(range(len(self.lines))):
            before, line, after = self.lines[:place], self.lines[place], self.lines[place + 1 :]
            if is_needed(line, self.lines, self.game):
                continue
            looser = ([line._replace(bounds=tuple(set(line.bounds) - {bound}))] for bound in line.bounds)
            self.lines = next(filter(acceptable, (before + new + after for new in ([], *looser))), self.lines)

    def add_finisher(self, staple: Staple) -> None:
        if len(self.uses_of(staple.verb)) and (lines := self.staples(staple, at_least=True)):
            self.lines = [max(lines, key=lambda line: self.agreement([line]))]

    def add_reserve(self, staple: Staple, price: float) -> None:
        options = [[line, *self.lines] for line in self.staples(staple, at_least=False)]
        best = max(options, key=self.agreement, default=self.lines)
        if self.agreement(best) - self.agreement(self.lines) >= price:
            self.lines = best

    def staples(self, staple: Staple, at_least: bool) -> list[Line]:
        line = self.plain_line(staple.verb)
        bounds = self.verb_of(line).bounds_on(staple.fact, of_target=False)
        return [line._replace(bounds=(bound,)) for bound in bounds if bound.at_least == at_least]

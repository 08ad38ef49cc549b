"""A battle plan: cards learned from the opponent's play, and how much of its score they keep."""

import math
from dataclasses import replace

import numpy as np

from sparring.agents.arena.tally import FIGHT_SCORES, PSEUDOCOUNT, RESULTS, Z_95, estimate, smoothed_moments
from sparring.agents.balance.findings import Measure, Plan
from sparring.agents.balance.game import game_of
from sparring.agents.balance.plan.cards import Card, CardPlayer
from sparring.agents.balance.plan.decision_lists import draft, tidied
from sparring.agents.balance.plan.demonstrations import Demonstrations, by_fighters, demonstrate, joined
from sparring.agents.balance.plan.editing import objective, revisions
from sparring.agents.balance.plan.targeting import blank_card
from sparring.agents.balance.plan.wording import printed, sections
from sparring.agents.balance.rosters import alike
from sparring.agents.balance.simulator import Matchup, Outcomes, Simulator
from sparring.envs.jit.arrays import Integers

RECORDED_FIGHTS = 300
"""The most fights that are recorded for each draft."""
DRAFTS = 3
VALIDATION_SHARE = 0.2
"""The fights that validate a set of cards, as a share of the forecast's."""
ROUNDS_OF_EDITS = 3
LENGTH_PENALTY = 0.0025
"""What a line, or a condition, must add to the objective."""
FOES_SCORES = 1 - FIGHT_SCORES
MIN_SCORE = 0.01


def battle_plan(simulator: Simulator, matchup: Matchup, forecast: Outcomes) -> Plan:
    """The forecast's fights give the opponent's score. The cards are learned and scored on separate fights."""
    encounter, fights = matchup.encounter, len(forecast)
    cards, seen = learn_cards(simulator, matchup, fights)
    tested = simulator.play(_by_cards(matchup, cards), "Testing the cards", range(fights))
    ours, theirs = (np.bincount(outcomes.results, minlength=RESULTS) for outcomes in (tested, forecast))
    return Plan(
        cards=[printed(card, by_fighters(seen, card.fighters), encounter) for card in cards],
        defaults=sections(game_of(encounter.ruleset).defaults, encounter),
        fights=fights,
        score=Measure.of(estimate(ours, FOES_SCORES)),
        opponent_score=Measure.of(estimate(theirs, FOES_SCORES)),
        kept=share_kept(ours, theirs),
    )


def learn_cards(simulator: Simulator, matchup: Matchup, fights: int) -> tuple[list[Card], Demonstrations]:
    """The cards, and the opponent's own play.

    This is DAgger: a card reaches situations that the opponent avoids, so later drafts learn its choices there too.
    """
    encounter, ruleset = matchup.encounter, matchup.encounter.ruleset
    game, count, party = game_of(ruleset), min(RECORDED_FIGHTS, fights), matchup.members(matchup.side)
    own = seen = demonstrate(simulator, matchup, "Watching", count)
    blanks = [blank_card(group, party, by_fighters(own, group), game) for group in alike(encounter, matchup.foes)]
    drafts: list[list[Card]] = []
    for number in range(1, DRAFTS + 1):
        if drafts:
            student = CardPlayer(drafts[-1], game, ruleset)
            seen = joined([seen, demonstrate(simulator, matchup, f"Watching draft {number - 1}", count, student)])
        drafts.append([draft(card, by_fighters(seen, card.fighters), number * count, game, ruleset) for card in blanks])
    cards = _best(simulator, matchup, drafts, "Rehearsing the drafts", fights)
    for number in range(1, ROUNDS_OF_EDITS + 1):
        revised = revisions(simulator, matchup, cards, own, f"Trying edits, round {number}", fights)
        cards = _best(simulator, matchup, [*revised, cards], f"Rehearsing, round {number}", fights)
        cards = [tidied(card, by_fighters(seen, card.fighters), DRAFTS * count, game, ruleset) for card in cards]
    return cards, own


def _best(simulator: Simulator, matchup: Matchup, plans: list[list[Card]], stream: str, fights: int) -> list[Card]:
    def penalized(cards: tuple[Card, ...]) -> float:
        outcomes = simulator.play(_by_cards(matchup, list(cards)), stream, range(math.ceil(VALIDATION_SHARE * fights)))
        length = sum(1 + len(line.bounds) for card in cards for line in card.lines)
        return objective(outcomes, matchup) - LENGTH_PENALTY * length

    distinct = list(dict.fromkeys(map(tuple, plans)))
    return list(max(distinct, key=penalized)) if distinct[1:] else plans[0]


def share_kept(ours: Integers, theirs: Integers) -> Measure | None:
    """The ratio of two independent scores, with Katz's interval, which works on its logarithm."""
    score, best = (float(np.average(FOES_SCORES, weights=counts)) for counts in (ours, theirs))
    if best < MIN_SCORE:
        return None
    (top, top_variance), (bottom, bottom_variance) = (
        smoothed_moments(each, FOES_SCORES, PSEUDOCOUNT) for each in (ours, theirs)
    )
    factor = math.exp(Z_95 * math.sqrt(top_variance / top**2 + bottom_variance / bottom**2))
    kept = score / best
    return Measure(value=kept, interval=(min(top / bottom / factor, kept), max(top / bottom * factor, kept)))


def _by_cards(matchup: Matchup, cards: list[Card]) -> Matchup:
    ruleset = matchup.encounter.ruleset
    return replace(matchup, opponent=CardPlayer(cards, game_of(ruleset), ruleset))

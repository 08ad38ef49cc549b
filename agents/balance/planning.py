"""A battle plan: cards drawn from the opponent's play, and how much of its score they keep."""

import math
from dataclasses import replace

import numpy as np

from sparring.agents.balance.aiming import blank_card
from sparring.agents.balance.cards import Card, CardPlayer
from sparring.agents.balance.drafting import draft
from sparring.agents.balance.editing import edited, merit
from sparring.agents.balance.findings import Measure, Plan
from sparring.agents.balance.game import game_of
from sparring.agents.balance.rosters import alike
from sparring.agents.balance.trials import Matchup, Outcomes, Referee
from sparring.agents.balance.watching import Sightings, by_fighters, joined, watch
from sparring.agents.balance.wording import printed, sections
from sparring.agents.tally import FIGHT_SCORES, PADDING, RESULTS, Z_95, estimate, padded_moments
from sparring.envs.core.compiler import Integers

WATCHED = 300
"""The most fights that are watched for each draft."""
DRAFTS = 3
REHEARSAL = 0.1
EDITS = (0.8, 0.8)
"""The fights that judge a draft, and those of each round of edits, as shares of the forecast's."""
FOES_SCORES = 1 - FIGHT_SCORES
LEAST_SCORE = 0.01


def battle_plan(referee: Referee, matchup: Matchup, forecast: Outcomes) -> Plan:
    """The forecast's fights give the opponent's score. No card is drawn from those, nor from the ones that score it."""
    encounter, fights = matchup.encounter, len(forecast)
    cards, seen = draw_cards(referee, matchup, fights)
    tested = referee.play(_by_cards(matchup, cards), "Testing the cards", range(fights))
    ours, theirs = (np.bincount(outcomes.results, minlength=RESULTS) for outcomes in (tested, forecast))
    return Plan(
        cards=[printed(card, by_fighters(seen, card.fighters), encounter) for card in cards],
        defaults=sections(game_of(encounter.ruleset).defaults, encounter),
        fights=fights,
        score=Measure.of(estimate(ours, FOES_SCORES)),
        opponent_score=Measure.of(estimate(theirs, FOES_SCORES)),
        kept=share_kept(ours, theirs),
    )


def draw_cards(referee: Referee, matchup: Matchup, fights: int) -> tuple[list[Card], Sightings]:
    """The cards, and the opponent's own play.

    A card strays into situations that the opponent avoids, so each later draft also learns what it would do there.
    """
    encounter, game = matchup.encounter, game_of(matchup.encounter.ruleset)
    watched, party = min(WATCHED, fights), matchup.members(matchup.side)
    own = seen = watch(referee, matchup, "Watching", watched)
    blanks = [blank_card(group, party, by_fighters(own, group), game) for group in alike(encounter, matchup.foes)]
    drafts: list[list[Card]] = []
    for number in range(1, DRAFTS + 1):
        if drafts:
            understudy = CardPlayer(drafts[-1], game, encounter.ruleset)
            seen = joined([seen, watch(referee, matchup, f"Watching draft {number - 1}", watched, understudy)])
        drafts.append(
            [
                draft(card, by_fighters(seen, card.fighters), number * watched, game, encounter.ruleset)
                for card in blanks
            ]
        )
    rehearsal = range(math.ceil(REHEARSAL * fights))
    cards = max(
        drafts, key=lambda each: merit(referee.play(_by_cards(matchup, each), "Rehearsing", rehearsal), matchup)
    )
    for number, share in enumerate(EDITS, 1):
        cards = edited(referee, matchup, cards, own, f"Editing, round {number}", round(share * fights))
    return cards, own


def share_kept(ours: Integers, theirs: Integers) -> Measure | None:
    """The ratio of two independent scores, with Katz's interval, which works on its logarithm."""
    score, best = (float(np.average(FOES_SCORES, weights=counts)) for counts in (ours, theirs))
    if best < LEAST_SCORE:
        return None
    (top, top_variance), (bottom, bottom_variance) = (
        padded_moments(each, FOES_SCORES, PADDING) for each in (ours, theirs)
    )
    factor = math.exp(Z_95 * math.sqrt(top_variance / top**2 + bottom_variance / bottom**2))
    kept = score / best
    return Measure(value=kept, interval=(min(top / bottom / factor, kept), max(top / bottom * factor, kept)))


def _by_cards(matchup: Matchup, cards: list[Card]) -> Matchup:
    ruleset = matchup.encounter.ruleset
    return replace(matchup, opponent=CardPlayer(cards, game_of(ruleset), ruleset))

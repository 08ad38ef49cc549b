import numpy as np
import pytest

from sparring.agents.arena.ratings import Meeting, rate
from sparring.agents.arena.tally import LOSS, WIN, Tally


def meeting(first, second, won, lost):
    """Pairs in which the first agent won both fights, and lost both."""
    tally = Tally()
    tally.outcomes[WIN, WIN], tally.outcomes[LOSS, LOSS] = won, lost
    return Meeting(first, second, tally)


def test_odds_of_ten_to_one_are_400_points():
    rated = rate([meeting(0, 1, 1000, 100), meeting(1, 2, 1000, 100), meeting(0, 2, 10_000, 100)])
    assert [rated[agent].rating for agent in range(3)] == pytest.approx([0, -400, -800], abs=0.01)


def test_two_agents_get_the_textbook_interval_for_log_odds():
    rating, low, high = rate([meeting(1, 0, 7000, 3000)])[1]
    margin = 1.96 * np.sqrt(1 / 7000 + 1 / 3000) * 400 / np.log(10)
    assert (rating - low, high - rating) == pytest.approx((margin, margin), rel=0.01)


def test_a_perfect_score_sets_a_bound_on_one_side_only():
    rated = rate([meeting(0, 1, 0, 500), meeting(0, 2, 500, 0), meeting(1, 2, 500, 0), meeting(0, 3, 300, 200)])
    assert 400 < rated[1].low < rated[1].rating and rated[1].high is None
    assert rated[2].low is None and rated[2].rating < rated[2].high < -400
    assert rated[3].low < rated[3].high < 0


def test_agents_that_no_match_links_to_the_rest_are_not_rated():
    assert set(rate([meeting(1, 2, 5, 5), meeting(3, 4, 5, 5)])) == {1, 2}
    assert rate([]) == {}


@pytest.mark.parametrize(
    "scores",
    [(0.6, 0.8, 0.727), (0.7, 0.3, 0.7), (0.55, 0.997, 0.995)],
    ids=["transitive", "circular", "nearly perfect"],
)
def test_intervals_cover_the_ratings_of_endless_matches(scores):
    random, pairings = np.random.default_rng(0), [(0, 1), (0, 2), (1, 2)]

    def played(pairs):
        wins = random.binomial(pairs, scores)
        return rate([meeting(*pairing, won, pairs - won) for pairing, won in zip(pairings, wins, strict=True)])

    truth = played(10**12)[2].rating
    repeats = [played(200)[2] for _ in range(200)]
    covered = np.mean([(low is None or low <= truth) and truth <= high for _, low, high in repeats])
    assert 0.91 <= covered <= (1 if max(scores) > 0.99 else 0.99)

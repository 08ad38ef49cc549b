import numpy as np
import pytest

from sparring.agents.arena.tally import DRAW, LOSS, PAIR_SCORES, WIN, Tally


def tally_of(*cells):
    tally = Tally()
    for on_side_0, on_side_1, pairs in cells:
        tally.outcomes[on_side_0, on_side_1] = pairs
    return tally


def test_scores_draws_and_sides_by_hand():
    tally = tally_of((WIN, LOSS, 5), (WIN, WIN, 3), (DRAW, LOSS, 2))
    assert tally.overall.score == pytest.approx(12 / 20)
    assert tally.draws == pytest.approx(2 / 20)
    assert [tally.on_side(side).score for side in (0, 1)] == pytest.approx([0.9, 0.3])


@pytest.mark.parametrize("pairs", [1, 3, 50, 10_000])
def test_a_perfect_score_is_not_certain(pairs):
    exact = 0.025 ** (1 / pairs)  # Clopper and Pearson's bound.
    score, (low, high) = tally_of((WIN, WIN, pairs)).overall
    assert score == high == 1
    assert 0.5 < (1 - low) / (1 - exact) < 1.5
    assert tally_of((LOSS, LOSS, pairs)).overall.interval == pytest.approx((0, 1 - low))


def test_shared_dice_narrow_the_interval_but_never_close_it():
    cancelling = tally_of((WIN, LOSS, 500), (LOSS, WIN, 500)).overall.interval
    agreeing = tally_of((WIN, WIN, 500), (LOSS, LOSS, 500)).overall.interval
    assert 0.497 < cancelling[0] < 0.5 < cancelling[1] < 0.503
    assert agreeing == pytest.approx((0.469, 0.531), abs=0.001)


@pytest.mark.parametrize("pairs", [5, 30, 1000])
@pytest.mark.parametrize(
    "odds",
    [
        [0.1, 0, 0.3, 0, 0.05, 0, 0.35, 0, 0.2],
        [0.002, 0, 0.49, 0, 0, 0, 0.488, 0, 0.02],
        [0.005, 0, 0.01, 0, 0, 0, 0.01, 0.005, 0.97],
    ],
)
def test_intervals_cover_the_true_score(odds, pairs):
    truth = PAIR_SCORES.ravel() @ odds
    samples = np.random.default_rng(0).multinomial(pairs, odds, 1000).reshape(-1, 3, 3)
    covered = np.mean([low <= truth <= high for low, high in (Tally(each).overall.interval for each in samples)])
    assert 0.93 <= covered <= (0.985 if pairs == 1000 else 1)

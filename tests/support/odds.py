"""Plays a case of a ruleset's odds.yaml, exactly or by sampling. `measure` reads a number from where it ends."""

from collections import Counter

from scipy.stats import chisquare

from tests.support.scripted import legal

LEAST_EXPECTED = 5


def _next_move(battle, case, moves):
    """The case's answer to a reaction, or else its next move, and the moves that remain."""
    if battle.decision and battle.decision.kind == "reaction":
        return next((answer for answer in case["answers"] if answer in legal(battle)), "decline"), moves
    return (moves[0], moves[1:]) if moves else (None, moves)


def exact_odds(battle, case, measure, moves=None):
    move, moves = _next_move(battle, case, case["moves"] if moves is None else moves)
    if move is None:
        return {measure(battle): 1.0}
    total = Counter()
    for probability, outcome in battle.outcomes(move):
        total.update({value: probability * share for value, share in exact_odds(outcome, case, measure, moves).items()})
    return dict(total)


def sampled_ends(first, case, fights=600):
    for seed in range(fights):
        battle = first.copy(seed)
        move, moves = _next_move(battle, case, case["moves"])
        while move:
            battle.play(move)
            move, moves = _next_move(battle, case, moves)
        yield battle


def fits(sample, odds):
    """Whether a sample passes a chi-squared test against the odds, with the rare values pooled."""
    if not set(sample) <= set(odds):
        return False
    seen, expected, scale = Counter(), Counter(), len(sample) / sum(odds.values())
    for value, probability in odds.items():
        group = value if probability * scale >= LEAST_EXPECTED else "rare"
        seen[group] += sample.count(value)
        expected[group] += probability * scale
    return len(expected) == 1 or chisquare(list(seen.values()), list(expected.values())).pvalue > 0.001

import random

import pytest
from scipy.stats import binomtest

import sparring
from tests.agents.solver.duels import brawl, exchange, fencing, solved


class Pacifist:
    def choose(self, battle):
        return "end_turn"


class CoinFlipper:
    def __init__(self):
        self.coin = random.Random(0)

    def choose(self, battle):
        return self.coin.choice(battle.moves())


class Batched(sparring.Agent):
    """Plays the first legal action, as a network would be asked: many rows at once."""

    def choose(self, battle):
        raise AssertionError("the solver should ask through act")

    def act(self, batch, rows):
        return batch.observe(rows)[1].argmax(axis=1)


def test_a_pacifist_loses_what_was_worked_out_by_hand():
    # The duel is worth 5/8 to the first side. A pacifist is killed half the time, and otherwise draws.
    loss = sparring.solve(exchange()).loss(Pacifist())
    assert loss.sides == pytest.approx((100 * (5 / 8 - 1 / 4), 100 * (3 / 8 - 1 / 4)))
    assert not loss.sampled
    assert [(mistake.played, mistake.better) for mistake in loss.mistakes] == [("end_turn", "attack")]


def test_an_agent_with_act_is_asked_in_batches():
    solution = sparring.solve(exchange())
    assert solution.loss(Batched()).sides == solution.loss(Pacifist()).sides


def test_an_agent_that_plays_at_random_is_sampled():
    solution = sparring.solve(exchange())
    exact, sampled = solution.loss("random"), solution.loss(CoinFlipper())
    assert sampled.sampled and not exact.sampled
    assert sampled.points == pytest.approx(exact.points, abs=4)


@pytest.mark.parametrize("duel", [fencing, brawl])
def test_optimal_play_loses_nothing_and_the_scripts_less_than_random(duel):
    solution = solved(duel)
    assert solution.loss(solution.agent).points == pytest.approx(0, abs=1e-3)
    assert 0 < solution.loss("greedy").points < solution.loss("random").points


@pytest.mark.parametrize("duel", [fencing, brawl])
@pytest.mark.parametrize("agents", [("tactician", "greedy"), ("greedy", "random")])
def test_exact_scores_agree_with_real_matches(duel, agents):
    score = sparring.match(duel(), *agents, fights=40_000, workers=1).score
    assert binomtest(round(score * 40_000), 40_000, solved(duel).score(*agents)).pvalue > 0.001


def test_an_illegal_move_comes_with_its_state():
    class Stubborn:
        def choose(self, battle):
            return "parry"

    with pytest.raises(sparring.AgentFault) as fault:
        sparring.solve(exchange()).loss(Stubborn())
    assert sparring.Battle(fault.value.state).decision.fighter == "ann"


def test_search_is_not_judged():
    with pytest.raises(sparring.SparringError, match="too slow"):
        sparring.solve(exchange()).loss("search")

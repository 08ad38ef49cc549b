import pytest
from scipy.stats import binomtest

import sparring
from sparring.envs.battle.sources import shipped_encounters
from tests.agents.solver.duels import brawl, exchange, fencing, solved


@pytest.mark.parametrize("rounds", [1, 2, 30])
def test_an_exchange_of_blows_has_the_value_worked_out_by_hand(rounds):
    # Two of three even dice hit half the time. A round is won (1/2), lost (1/4) or played again.
    # A round spent on Focus is worse than that.
    draw = 0.25**rounds
    solution = sparring.solve(exchange(rounds))
    assert solution.value == pytest.approx(2 / 3 * (1 - draw) + draw / 2, abs=1e-10)
    assert solution.draw_chance == pytest.approx(draw, abs=1e-10)
    assert (solution.clamped, solution.clamp_chance) == (None, 0)


def test_moves_have_the_values_worked_out_by_hand():
    # Two attacks hit 3/4 of the time, and so does one with Focus. Bo then has the same odds.
    unlucky = 1 / 4 * 1 / 2
    values = sparring.solve(exchange(momentum=2)).move_values(sparring.Battle(exchange(momentum=2)))
    best = 3 / 4 + 1 / 4 * unlucky
    assert values == pytest.approx({"attack:bo": best, "focus": best, "end_turn": unlucky})


def test_one_exalted_round_has_the_value_worked_out_by_hand():
    duel = brawl()
    duel["rules"] = {"max_rounds": 1, "ban": [*duel["rules"]["ban"], "withering"]}
    for side, initiative in zip(duel["sides"], (6, 4), strict=True):
        side["fighters"][0]["initiative"] = initiative
    # One success in two dice hits, and one in the damage dice kills.
    first, second = (1 - 0.6**2) * (1 - 0.6**6), (1 - 0.6**2) * (1 - 0.6**4)
    assert sparring.solve(duel).value == pytest.approx(first + (1 - first) * (1 - second) / 2)


@pytest.mark.parametrize("duel", [fencing, brawl])
def test_its_own_play_in_the_real_engine_scores_the_value(duel):
    solution = solved(duel)
    score = sparring.match(duel(), solution.agent, solution.agent, fights=100_000, workers=1).sides[0].score
    assert binomtest(round(score * 50_000), 50_000, solution.value).pvalue > 0.001
    assert sparring.match(duel(), solution.agent, "random", fights=2000).interval[0] > 0.5


@pytest.mark.parametrize("duel", [fencing, brawl])
def test_a_move_is_worth_the_mean_of_its_real_outcomes(duel):
    """On unsimplified fights, so an abstraction that dropped too much would show."""
    solution, wanderer = solved(duel), sparring.agent("random", 0)

    def value(battle):
        if battle.decision is None:
            return {0: 1.0, 1: 0.0, None: 0.5}[battle.winner]
        best = max(solution.move_values(battle).values())
        return 1 - best if battle.decision.side else best

    for seed in range(10):
        battle = sparring.Battle(duel(), seed)
        while battle.decision and battle.round < 4:
            move = wanderer.choose(battle)
            mean = sum(probability * value(after) for probability, after in battle.outcomes(move))
            assert solution.move_values(battle)[move.id] == pytest.approx(1 - mean if battle.decision.side else mean)
            battle.play(move)


def test_a_saved_fight_is_solved_from_where_it_stands():
    battle, script = sparring.Battle(fencing(), seed=3), sparring.agent("greedy")
    while battle.decision.kind != "reaction":
        battle.play(script.choose(battle))
    assert sparring.solve(battle.to_dict()).move_values(battle) == pytest.approx(solved(fencing).move_values(battle))


def test_a_verb_is_worth_what_banning_it_costs():
    lost = 100 * (solved(fencing).value - sparring.solve(fencing(ban=["parry"])).value)
    assert lost > 0.1
    assert solved(fencing).worth("parry")[0] == pytest.approx(lost)


def test_a_tighter_clamp_is_reached_more_often():
    tight = sparring.solve(brawl(), clamp=8)
    assert tight.clamped == "Initiative, to -4..8"
    assert tight.clamp_chance > solved(brawl).clamp_chance
    assert tight.states < solved(brawl).states
    assert sparring.match(brawl(), tight.agent, "random", fights=2000).score > 0.5  # It plays on past the clamp.


def test_a_position_from_another_fight_is_refused():
    with pytest.raises(sparring.SparringError, match="does not arise"):
        solved(fencing).move_values(sparring.Battle(exchange()))


@pytest.mark.parametrize("encounter", ["exalted/duel", "momentum/duel"])
def test_a_large_fight_is_refused_with_advice(encounter):
    with pytest.raises(sparring.SparringError, match=r"over 5,000 states.*rules\.ban"):
        sparring.solve(encounter, max_states=5000)


@pytest.mark.parametrize("options", [{"clamp": 0}, {"clamp": "9"}, {"max_states": 0}, {"max_states": 10**12}])
def test_bad_limits_are_refused(options):
    with pytest.raises(sparring.SparringError, match="whole number"):
        sparring.solve(exchange(), **options)


@pytest.mark.parametrize("name", [name for name in shipped_encounters() if name.startswith("momentum/solvable")])
def test_shipped_duels_are_close(name):
    assert 0.4 < sparring.solve(name).value < 0.6

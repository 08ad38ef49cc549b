"""The reward that ends a standoff in self-play."""

import pytest

from sparring.envs.battle.battle import code_for, raw_state
from sparring.envs.core.ruleset import get_ruleset
from sparring.training.selfplay.standoffs import make_standoff, restart, standoff_reward
from tests.envs.exalted.table import away, fight

ROUND = ["end_turn"] * 3


def last_reward(*moves, value=0.0):
    battle, standoff = fight(b=away(2, initiative=2), c=away(-1, initiative=1)), make_standoff(get_ruleset("exalted"))
    battle.queue_rolls(0)
    restart(standoff, raw_state(battle)[1].record)
    for move in moves:
        reward = standoff_reward(standoff, raw_state(battle)[1].record, code_for(battle, move), value)
        battle.play(move)
    return reward


def test_closing_in_pays_more_the_longer_that_everyone_has_waited():
    rewards = [last_reward(*ROUND * rounds, "move+toward:b") for rounds in range(6)]
    assert rewards == pytest.approx([0, 0, 0.1, 0.2, 0.3, 0.3])


@pytest.mark.parametrize(("move", "reward"), [("move+away:b", -0.1), ("move+toward:c", 0), ("end_turn", 0)])
def test_only_a_move_toward_an_enemy_pays_and_one_away_costs_as_much(move, reward):
    assert last_reward(*ROUND * 2, move) == pytest.approx(reward)


def test_an_attack_ends_the_standoff():
    closing, c_leaves = [*ROUND * 4, "move+toward:b", "end_turn", "move+toward:a"], [*ROUND, "move+away:b"]
    assert last_reward(*closing, "end_turn", *c_leaves) < 0
    assert last_reward(*closing, "withering:a", *c_leaves) == 0


def test_a_fight_that_is_decided_pays_less():
    assert last_reward(*ROUND * 2, "move+toward:b", value=0.5) == pytest.approx(0.075)

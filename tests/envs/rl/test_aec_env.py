import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test
from pettingzoo.test.state_test import test_state_space as state_test_space

import sparring
from sparring.envs.battle.battle import with_other_dice
from tests.support.fights import RULESETS, legal_actions

pytestmark = pytest.mark.parametrize("ruleset", RULESETS)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("encounter", ["duel", "skirmish"])
def test_pettingzoos_checks_pass(ruleset, encounter):
    api_test(sparring.aec_env(f"{ruleset}/{encounter}"))
    seed_test(lambda: sparring.aec_env(f"{ruleset}/{encounter}"))


def test_it_plays_as_a_battle_does(ruleset):
    env, noise = sparring.aec_env(f"{ruleset}/skirmish", render_mode="ansi"), np.random.default_rng(0)
    battle, paid = sparring.Battle(f"{ruleset}/skirmish", seed=3), {}
    env.reset(seed=3)
    for agent in env.agent_iter():
        observation, reward, over, _, info = env.last()
        if over:
            paid[agent] = reward
            env.step(None)
            continue
        assert agent == f"side_{battle.decision.side}" and reward == 0
        assert np.array_equal(observation["action_mask"], info["action_mask"])
        assert np.array_equal(observation["action_mask"], env.action_masks())
        assert not env.observe(f"side_{1 - battle.decision.side}")["action_mask"].any()
        action = legal_actions(info["action_mask"], noise)
        events = battle.play(env.action_name(action))
        env.step(action)
        assert all(event.text in env.render() for event in events)
    assert env.battle.to_dict() == with_other_dice(battle).to_dict()
    assert [paid["side_0"], paid["side_1"]] == {0: [1, -1], 1: [-1, 1], None: [0, 0]}[battle.winner]


def test_each_side_sees_the_fight_from_its_own_view(ruleset):
    env, noise = sparring.aec_env(f"{ruleset}/duel"), np.random.default_rng(0)
    lead, leads = env.feature_names.index("lead"), []
    env.reset(seed=0)
    while env.battle.decision:
        leads.append([env.observe(agent)["observation"][lead] for agent in env.agents])
        env.step(legal_actions(env.action_masks(), noise))
    ours, theirs = np.transpose(leads)
    assert ours.any() and ours == pytest.approx(-theirs, abs=1e-6)


def test_an_illegal_action_is_refused_and_changes_nothing(ruleset):
    env = sparring.aec_env(f"{ruleset}/duel")
    with pytest.raises(sparring.SparringError, match="reset"):
        env.step(0)
    env.reset(seed=0)
    before = env.battle.to_dict(), env.agent_selection
    for action in (env.action_masks().argmin(), None):
        with pytest.raises(sparring.IllegalMove):
            env.step(action)
    assert (env.battle.to_dict(), env.agent_selection) == before


def test_the_state_is_both_sides_views(ruleset):
    env = sparring.aec_env(f"{ruleset}/skirmish")
    state_test_space(env)
    env.reset(seed=0)
    assert env.state() in env.state_space
    assert np.array_equal(env.state().reshape(2, -1), [env.observe(agent)["observation"] for agent in env.agents])


@pytest.mark.parametrize("by", ["both", "one", "limit"])
def test_a_truncated_fight_is_wound_up(ruleset, by):
    env, moves = sparring.aec_env(f"{ruleset}/skirmish", max_episode_steps=3 if by == "limit" else None), 0
    env.reset(seed=0)
    for agent in env.agent_iter():
        if moves == 3 and by != "limit":
            env.truncations.update(dict.fromkeys(env.agents if by == "both" else [agent], True))
        observation, _, over, truncated, _ = env.last()
        assert not over
        env.step(None if truncated else observation["action_mask"].argmax())
        moves += not truncated
    assert moves == 3 and not env.agents


@pytest.mark.filterwarnings("ignore:An illegal action")
def test_an_agent_learns_of_its_illegal_action_at_its_next_turn(ruleset):
    env, noise = sparring.aec_env(f"{ruleset}/duel", strict=False), np.random.default_rng(0)
    env.reset(seed=0)
    erred, waited, last_mover = dict.fromkeys(env.agents, False), False, None
    for agent in env.agent_iter():
        observation, _, over, _, info = env.last()
        assert info["illegal_action"] == erred[agent]
        waited |= erred[agent] and agent != last_mover
        erred[agent], mask, last_mover = noise.random() < 0.5, observation["action_mask"], agent
        env.step(None if over else mask.argmin() if erred[agent] else legal_actions(mask, noise))
    assert waited

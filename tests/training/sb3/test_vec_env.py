import numpy as np
import pytest
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.buffers import MaskableRolloutBuffer

import sparring
from sparring.agents.batched import BatchedAgent
from sparring.envs.battle.batch import Pool
from sparring.training.recipe import Opponents, load_recipe
from sparring.training.sb3.league import League, LeagueEnv
from sparring.training.sb3.ppo import build_ppo


class FirstMove:
    def choose(self, battle):
        return battle.moves()[0]


def env_against(opponent, size=32, seed=0):
    env = LeagueEnv(Pool("exalted/duel"), size, [sparring.agent(opponent, 0)], [1])
    env.seed(seed)
    return env


def test_rewards_are_the_learners_on_either_side():
    env = env_against("random", 256)
    env.reset()
    teacher, results = BatchedAgent(sparring.agent("tactician"), env.pool.ruleset), {0: [], 1: []}
    for _ in range(200):
        sides = env.batch.deciding_sides()
        _, rewards, dones, _ = env.step(env.actions_of(teacher))
        assert not rewards[~dones].any()
        assert (env.batch.deciding_sides() == sides)[~dones].all()
        for side in results:
            results[side] += list(rewards[dones & (sides == side)])
    assert min(map(np.mean, results.values())) > 0.5
    assert env.take_scores() == {"random": pytest.approx((np.mean(results[0] + results[1]) + 1) / 2)}


def test_an_opponent_in_python_moves_inside_the_step():
    env = env_against(FirstMove(), 4)
    env.reset()
    for _ in range(40):
        sides = env.batch.deciding_sides()
        _, _, dones, _ = env.step(env.action_masks().argmax(1))
        assert (env.batch.deciding_sides() == sides)[~dones].all()


def test_a_seed_is_used_once_and_arrays_are_fresh():
    env = env_against("tactician")
    first = env.reset()
    kept = first.copy()
    _, _, dones, _ = env.step(env.action_masks().argmax(1))
    assert not np.shares_memory(dones, env.step(env.action_masks().argmax(1))[2])
    assert (first == kept).all()
    assert (env.reset() != kept).any()
    env.seed(0)
    assert (env.reset() == kept).all()


def test_an_illegal_action_raises():
    env = env_against("tactician")
    env.reset()
    with pytest.raises(sparring.IllegalMove):
        env.step(env.action_masks().argmin(1))


def test_a_fight_with_no_decisions_is_refused():
    battle = sparring.Battle("exalted/duel", seed=0)
    while battle.decision:
        battle.play(battle.moves()[0])
    with pytest.raises(sparring.SparringError, match="nothing to learn"):
        LeagueEnv(Pool(battle.to_dict()), 2, [sparring.agent("random")], [1]).reset()


def test_the_lean_buffer_holds_what_the_stock_one_does(tiny):
    recipe, samples = load_recipe(str(tiny)), []
    for stock in (False, True):
        model = build_ppo(env_against("greedy"), recipe, 0, "cpu")
        if stock:
            spaces = model.observation_space, model.action_space
            model.rollout_buffer = MaskableRolloutBuffer(8, *spaces, "cpu", model.gae_lambda, model.gamma, 32)
        _, callback = model._setup_learn(0)
        for _ in range(2):
            model.collect_rollouts(model.env, callback, model.rollout_buffer, 8)
        [batch] = model.rollout_buffer.get()
        table = np.column_stack([np.asarray(field, np.float32) for field in batch])
        samples.append(sorted(map(tuple, table.tolist())))
    assert samples[0] == samples[1]


def test_it_is_stock_maskable_ppo_and_will_not_predict_unmasked(tiny):
    model = build_ppo(env_against("greedy"), load_recipe(str(tiny)), 0, "cpu").learn(256)
    assert type(model) is MaskablePPO
    observations = model.env.reset()
    actions, _ = model.predict(observations, action_masks=model.env.action_masks())
    assert model.env.action_masks()[np.arange(32), actions].all()
    with pytest.raises(sparring.SparringError, match="action_masks"):
        model.predict(observations)


def test_the_league_holds_the_current_self_and_the_latest_snapshots(scene, monkeypatch):
    monkeypatch.setattr("sparring.agents.neural.network.CompiledWeights", lambda weights: weights)
    monkeypatch.setattr("sparring.agents.neural.network.NetworkAgent.compiled", lambda *_: None)
    pool, _, _, network = scene
    league = League(pool, 4, Opponents(snapshots=2, snapshot_every=2, scripts={"greedy": 1}), None, 0)
    selves = [network.weights() for _ in range(8)]
    league.begin(selves[0])
    for rollouts in range(1, 8):
        league.update(selves[rollouts], rollouts)
    *learnt, script = league.env.episodes.opponents
    assert [id(each.weights) for each in learnt] == [id(selves[7]), id(selves[6]), id(selves[4])]
    assert script.name == "greedy"

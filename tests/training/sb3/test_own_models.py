"""Stable-Baselines3 as its users write it, and their models brought back as agents."""

import json

import gymnasium
import httpx
import numpy as np
import pytest
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.callbacks import MaskableEvalCallback
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecFrameStack, VecMonitor, VecNormalize

import sparring
from tests.support.commands import run, served
from tests.support.fights import FROZEN, RULESETS, decisions, env_id, legal_actions

QUICK = {"n_steps": 16, "batch_size": 64, "n_epochs": 1, "learning_rate": 0.01, "seed": 0, "device": "cpu"}
MLP = FROZEN / "fixed-size-policy-1.onnx"
"""A stock MlpPolicy for Momentum, with 4 slots."""


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    torch.set_num_threads(1)  # Another worker has the other core.


@pytest.mark.parametrize("ruleset", RULESETS)
def test_env_ids_work_wherever_sb3_takes_one(ruleset):
    for env in (env_id(ruleset, 0), make_vec_env(env_id(ruleset), 2)):
        model = MaskablePPO("MlpPolicy", env, **QUICK | {"n_steps": 64}).learn(64)
        assert model.ep_info_buffer and model.env.render().shape[2] == 3


@pytest.mark.parametrize("ruleset", RULESETS)
def test_sb3_env_plays_as_make_vec_env_does(ruleset):
    options = {"side": "random", "reward": {"rounds": -0.1}, "max_episode_steps": 10, "opponent": ["greedy", "random"]}
    native = VecMonitor(sparring.sb3_env(f"{ruleset}/duel", 4, version=1, num_threads=2, **options))
    stock, noise, cut = make_vec_env(env_id(ruleset), 4, env_kwargs=options), np.random.default_rng(0), set()
    native.seed(3), stock.seed(3)
    assert np.array_equal(native.reset(), stock.reset())
    for _ in range(100):
        masks = np.stack(native.env_method("action_masks"))
        assert np.array_equal(masks, stock.env_method("action_masks"))
        actions = legal_actions(masks, noise)
        (*ours, infos), (*theirs, their_infos) = native.step(actions), stock.step(actions)
        assert all(map(np.array_equal, ours, theirs))
        for row in np.flatnonzero(ours[2]):
            for key in ("terminal_observation", "TimeLimit.truncated", "outcome"):
                assert np.array_equal(infos[row].get(key), their_infos[row].get(key))
            assert infos[row]["episode"]["r"] == pytest.approx(their_infos[row]["episode"]["r"], abs=1e-5)
            cut.add(infos[row]["TimeLimit.truncated"])
    assert cut == {False, True}


def test_sb3_env_takes_states_renders_and_refuses_self_play():
    env = sparring.sb3_env("momentum/duel", 6, slots=6, render_mode="rgb_array")
    env.set_options([{"state": "momentum/skirmish"}] + [{}] * 5)
    env.reset()
    assert [len(env.battle_at(row).fighters()) for row in range(2)] == [6, 2]
    assert env.render().shape == (960, 1536, 3) and env.fighter_values("damage").shape == (6, 6)
    with pytest.raises(sparring.SparringError, match="needs an opponent"):
        sparring.sb3_env("momentum/duel", opponent=None)


@pytest.mark.parametrize("normalized", [False, True], ids=["raw", "normalized"])
@pytest.mark.parametrize("kind", ["PointerPolicy", "MlpPolicy"])
@pytest.mark.parametrize(("ruleset", "version"), [("exalted", 0), ("momentum", 1)])
def test_an_exported_model_plays_the_moves_that_it_predicts(ruleset, version, kind, normalized):
    def wrapped():
        env = VecMonitor(sparring.sb3_env([f"{ruleset}/duel", f"{ruleset}/skirmish"], 8, version=version, slots=7))
        return VecNormalize(env, norm_obs=normalized)

    model = MaskablePPO(getattr(sparring, kind, kind), wrapped(), **QUICK)
    evaluation = MaskableEvalCallback(wrapped(), n_eval_episodes=8, eval_freq=32, verbose=0)
    model.learn(512, evaluation).save("model")
    assert np.isfinite(evaluation.best_mean_reward)
    normalizer, loaded = model.get_vec_normalize_env(), MaskablePPO.load("model", device="cpu")
    with pytest.raises(sparring.SparringError, match="trained with VecNormalize"):
        sparring.export_policy(loaded, "mine.onnx")
    path = sparring.export_policy(model, "mine.onnx")
    assert sparring.export_policy(loaded, "again.onnx", normalize=normalizer).read_bytes() == path.read_bytes()

    npc, verbs = sparring.agent(path), set()
    for battle in (battle for name in ("duel", "skirmish") for battle in decisions(f"{ruleset}/{name}")):
        observation, mask = battle.observe(7, version=version)
        action, _ = loaded.predict(normalizer.normalize_obs(observation), action_masks=mask, deterministic=True)
        assert npc.choose(battle) == battle.move_for(action, 7)
        verbs.add(npc.choose(battle).verb)
    assert len(verbs) > 2

    crowd = {"format": 1, "ruleset": ruleset, "sides": []}
    for side in sparring.Battle(f"{ruleset}/duel").fighters():
        use = {"exalted": "bandit", "momentum": "swordsman"}[ruleset]
        crowd["sides"].append({"fighters": [{"id": side.id, "use": use, "count": 4}]})
    if kind == "PointerPolicy" and not normalized:
        assert sparring.match(crowd, path, f"expert:{path}", fights=2).fights == 2
    else:
        with pytest.raises(sparring.InvalidFile, match=r"mine\.onnx: takes 7 fighters; this fight has 8"):
            sparring.match(crowd, path, "random", fights=2)
        with pytest.raises(sparring.InvalidFile, match=r"normalises its observations|does not hold the network"):
            sparring.match(f"{ruleset}/duel", f"expert:{path}", "random", fights=2)


def test_the_pointer_policy_can_be_saved_alone_and_names_a_bad_option():
    env = sparring.sb3_env("exalted/duel", 4)
    policy = MaskablePPO(sparring.PointerPolicy, env, policy_kwargs={"width": 32}, **QUICK).policy
    policy.save("policy.pt")
    assert (sparring.PointerPolicy.load("policy.pt").parameters_to_vector() == policy.parameters_to_vector()).all()
    for options, message in (({"width": 50}, "multiple of 32"), ({"net_arch": [64]}, "takes no 'net_arch'")):
        with pytest.raises(sparring.SparringError, match=message):
            MaskablePPO(sparring.PointerPolicy, env, policy_kwargs=options, **QUICK)


def test_plain_ppo_with_its_own_layers_exports_too():
    options = {"net_arch": {"pi": [16, 8], "vf": [4]}, "activation_fn": torch.nn.ELU}
    model = PPO("MlpPolicy", sparring.sb3_env("exalted/duel", 4), policy_kwargs=options, **QUICK)
    assert sparring.match("exalted/duel", sparring.export_policy(model, "ppo.onnx"), "random", 10).fights == 10


def test_what_cannot_be_exported_is_refused_and_writes_nothing(tmp_path):
    env, ours = sparring.sb3_env("exalted/duel", 4), gymnasium.make(env_id("exalted"))
    for model, path, message in (
        (PPO("MlpPolicy", "CartPole-v1", device="cpu"), "a.onnx", r"shape \(4,\).* not the spaces of any Sparring env"),
        (PPO("MlpPolicy", VecFrameStack(env, 2), **QUICK), "a.onnx", "not the spaces of any Sparring env"),
        (PPO("MlpPolicy", gymnasium.wrappers.NormalizeObservation(ours), device="cpu"), "a.onnx", "A wrapper has"),
        (DQN("MlpPolicy", env, buffer_size=8), "a.onnx", "not DQN"),
        (PPO("MlpPolicy", env, **QUICK), "a.zip", "ends in .onnx"),
    ):
        with pytest.raises(sparring.SparringError, match=message):
            sparring.export_policy(model, path)
    with pytest.raises(sparring.SparringError, match="not the spaces of any Sparring env"):
        MaskablePPO(sparring.PointerPolicy, "CartPole-v1")
    assert not list(tmp_path.iterdir())


def test_every_command_takes_a_policy_of_fixed_size(tmp_path):
    assert sparring.match("momentum/duel", MLP, "random", fights=200).interval[0] > 0.8
    assert sparring.solve("momentum/solvable_shields").loss(MLP).points > 0
    run("arena", "momentum/duel", "momentum/nets", "--agents", MLP, "random", "--fights", 4)
    refusal = run("arena", "momentum/duel", "momentum/skirmish", "--agents", MLP, "random", status=2)
    assert "takes 4 fighters; this fight has 6" in refusal

    assert json.loads(run("export", MLP, "--out", "out", "--decisions", 400, "--json").out)["fixed_slots"] == 4
    vectors = json.loads((tmp_path / "out" / "vectors.json").read_text())["vectors"]
    inputs = np.array([each["observation"] for each in vectors], "f"), np.array([each["mask"] for each in vectors], "b")
    for vector, probabilities in zip(vectors, sparring.agent(MLP).run(*inputs)[0], strict=True):
        assert [move["id"] for move in vector["moves"] if move["action"] == probabilities.argmax()] == [vector["best"]]
    assert any(None in vector["slots"] for vector in vectors)

    with served("--agent", f"mine={MLP}") as address, httpx.Client(base_url=address, trust_env=False) as client:
        duel, skirmish = (
            client.post("/v1/move", json={"state": f"momentum/{name}", "agent": "mine"}, timeout=60)
            for name in ("duel", "skirmish")
        )
    assert (duel.status_code, skirmish.status_code) == (200, 422)
    assert "mine: takes 4 fighters; this fight has 6" in skirmish.text

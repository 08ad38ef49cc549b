"""`reward=`, checked against sums made by hand from what the envs show."""

import gymnasium
import numpy as np
import pytest

import sparring
from tests.support.fights import RULESETS, env_id, legal_actions

pytestmark = pytest.mark.parametrize("ruleset", RULESETS)
ATTACK = {"exalted": "withering", "momentum": "attack"}


def reward_for(ruleset):
    first, *_, last = (fighter.id for fighter in sparring.Battle(f"{ruleset}/skirmish").fighters())
    verbs = {ATTACK[ruleset]: 0.02, "end_turn": -0.005}
    return {"win": 2, "standing": {first: 0.5, last: 0.07}, "down": {last: 0.3}, "verbs": verbs, "rounds": -0.01}


def by_hand(reward, side, before, move, after):
    words = move.partition(":")[0].split("+") if before.decision.side == side else []
    paid = sum(reward["verbs"].get(word, 0) for word in words) + reward["rounds"] * (after.round - before.round)
    if after.decision:
        return paid
    paid += reward["win"] * {side: 1, 1 - side: -1, None: 0}[after.winner]
    return paid + sum(reward["down" if each.out else "standing"].get(each.id, 0) for each in after.fighters())


@pytest.mark.parametrize("opponent", ["random", None])
def test_each_term_is_paid_to_the_mover_when_it_is_due(ruleset, opponent):
    reward, noise, endings = reward_for(ruleset), np.random.default_rng(0), set()
    options = {"encounter": f"{ruleset}/skirmish", "opponent": opponent, "side": "random", "reward": reward}
    env, scripts = gymnasium.make(env_id(ruleset), **options), [sparring.agent("greedy"), sparring.agent("random", 0)]
    for seed in range(8):
        _, info = env.reset(seed=seed)
        while (before := env.battle).decision:
            side, move = info["side"], scripts[noise.random() < seed / 8].choose(before)
            _, paid, _, _, info = env.step(env.action_for(move))
            expected = [by_hand(reward, each, before, move.id, env.battle) for each in (0, 1)]
            assert side == before.decision.side and paid == pytest.approx(expected[side])
            assert opponent or list(info["rewards"]) == pytest.approx(expected)
        assert info["side"] == side
        endings.add(round(paid, 1))
    assert len(endings) > 1


def test_pettingzoo_pays_each_side_its_own_reward(ruleset):
    rewards = [reward_for(ruleset), {"win": 0, "standing": {}, "down": {}, "verbs": {"end_turn": 1}, "rounds": 0.5}]
    env, noise = sparring.aec_env(f"{ruleset}/skirmish", reward=rewards), np.random.default_rng(0)
    env.reset(seed=0)
    owed, checked = [0, 0], 0
    for agent in env.agent_iter():
        observation, paid, over, _, _ = env.last()
        side = int(agent[-1])
        assert paid == pytest.approx(owed[side])
        owed[side], checked = 0, checked + bool(paid)
        action, before = None if over else legal_actions(observation["action_mask"], noise), env.battle
        move = None if over else env.action_name(action)
        env.step(action)
        for each in () if over else (0, 1):
            owed[each] += by_hand(rewards[each], each, before, move, env.battle)
    assert checked > 5


def test_a_fighter_is_found_in_each_encounter_and_pays_nothing_where_it_is_absent(ruleset):
    skirmish = sparring.Battle(f"{ruleset}/skirmish", seed=0).to_dict()
    fighter = skirmish["sides"][1]["fighters"][-1]["id"]
    reward = {"win": 0, "standing": {fighter: 1}, "down": {fighter: 2}}
    envs = gymnasium.make_vec(env_id(ruleset), 16, encounter=[f"{ruleset}/random:1", skirmish], reward=reward)
    noise, seen = np.random.default_rng(0), set()
    envs.reset(seed=0)
    for _ in range(200):
        _, rewards, over, _, _ = envs.step(legal_actions(envs.action_masks(), noise))
        for row in np.flatnonzero(over):
            outs = [each.out for each in envs.battle_at(row).fighters() if each.id == fighter]
            assert rewards[row] == sum(1 + out for out in outs)
            seen.add(len(outs))
    assert seen == {0, 1}


@pytest.mark.parametrize(
    ("reward", "message"),
    [
        ({"standing": {"nobody": 1}}, r"reward.standing: .*/duel has no fighter 'nobody'"),
        ({"down": {"nobody": 1}}, "reward.down: "),
        ({"verbs": {"end_trun": 1}}, "reward.verbs: there is no verb 'end_trun'. Did you mean 'end_turn'"),
        ({"verbs": {"End Turn": 1, "end_turn": 2}}, "names a verb twice"),
        ({"round": 1}, "reward.round: unknown field. Did you mean 'rounds'"),
        ({"win": float("nan")}, "reward.win: should be a number"),
        ({"standing": ["a"]}, "reward.standing: should be a block"),
        (len, "reward: should be a block"),
    ],
)
def test_a_bad_reward_is_named(ruleset, reward, message):
    with pytest.raises(sparring.SparringError, match=message):
        gymnasium.make(env_id(ruleset), reward=reward)

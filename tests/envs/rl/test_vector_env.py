import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

import sparring
from sparring.envs.rl.episodes import IllegalActionWarning
from tests.support.fights import RULESETS, env_id, legal_actions

pytestmark = pytest.mark.parametrize("ruleset", RULESETS)


ONLY_FROM_STEP = ("illegal_action", "rewards")


class LastMove:
    def choose(self, battle):
        return battle.moves()[-1]


@pytest.mark.parametrize("opponent", ["tactician", "random", LastMove()], ids=["script", "random", "python"])
def test_the_vector_env_equals_single_envs_side_by_side(ruleset, opponent):
    encounters = [f"{ruleset}/duel", f"{ruleset}/skirmish", f"{ruleset}/random:1"]
    options = {"encounter": encounters, "opponent": opponent, "side": "random", "shaping": 0.3, "strict": True}
    native = gymnasium.make_vec(env_id(ruleset), 4, **options)
    singles = gymnasium.make_vec(env_id(ruleset), 4, vectorization_mode="sync", **options)
    assert not isinstance(native, gymnasium.vector.SyncVectorEnv)
    assert (native.observation_space, native.action_space) == (singles.observation_space, singles.action_space)
    ours, theirs, noise, ends = native.reset(seed=7), singles.reset(seed=7), np.random.default_rng(0), 0
    while ends < 8:
        for mine, other in zip(ours[:-1], theirs[:-1], strict=True):
            assert mine.dtype == other.dtype and np.array_equal(mine, other)
        masks = ours[-1]["action_mask"]
        assert np.array_equal(masks, theirs[-1]["action_mask"]) and np.array_equal(masks, native.action_masks())
        assert masks.dtype == np.int8 and masks.any(axis=1).all()
        actions = legal_actions(masks, noise)
        ours, theirs = native.step(actions), singles.step(actions)
        ends += ours[2].sum()


def test_what_a_step_returns_is_never_written_again(ruleset):
    envs, noise = gymnasium.make_vec(env_id(ruleset), 8), np.random.default_rng(0)
    envs.reset(seed=0)
    *arrays, info = envs.step(legal_actions(envs.action_masks(), noise))
    arrays += info.values()
    kept = [array.copy() for array in arrays]
    for _ in range(50):
        envs.step(legal_actions(envs.action_masks(), noise))
    assert all(map(np.array_equal, arrays, kept))


def test_gymnasiums_wrappers_count_its_episodes(ruleset):
    envs, noise = gymnasium.make_vec(env_id(ruleset), 16), np.random.default_rng(0)
    wrapped, finished = DictInfoToList(RecordEpisodeStatistics(envs)), []
    wrapped.reset(seed=0)
    for _ in range(100):
        finished += [info for info in wrapped.step(legal_actions(envs.action_masks(), noise))[4] if "outcome" in info]
    assert finished and all(info["episode"]["r"] == info["outcome"] for info in finished)


def test_one_refused_action_stops_every_row(ruleset):
    envs = gymnasium.make_vec(env_id(ruleset), 3, strict=True)
    masks = envs.reset(seed=0)[1]["action_mask"]
    before, actions = [envs.battle_at(row).to_dict() for row in range(3)], masks.argmax(axis=1)
    for bad in (masks[2].argmin(), -1, masks.shape[1]):
        with pytest.raises(sparring.IllegalMove, match="in env 2"):
            envs.step([*actions[:2], bad])
    for malformed in (actions[:2], actions.astype(float), actions[:, None]):
        with pytest.raises(sparring.IllegalMove, match="Give 3 whole numbers"):
            envs.step(malformed)
    assert [envs.battle_at(row).to_dict() for row in range(3)] == before


def test_only_the_replaced_action_is_flagged(ruleset):
    envs = gymnasium.make_vec(env_id(ruleset), 2)
    masks = envs.reset(seed=0)[1]["action_mask"]
    with pytest.warns(IllegalActionWarning):
        info = envs.step([masks[0].argmax(), masks[1].argmin()])[4]
    assert info["illegal_action"].tolist() == [False, True]


def test_rows_can_be_seeded_and_reset_one_by_one(ruleset):
    envs = gymnasium.make_vec(env_id(ruleset), 3, render_mode="ansi")
    first, _ = envs.reset(seed=[5, 9, 5])
    before = [envs.battle_at(row).to_dict() for row in range(3)]
    assert before[0] == before[2] != before[1]
    assert envs.render()[0] == envs.render()[2]
    second, _ = envs.reset(options={"reset_mask": np.array([True, False, False])})
    assert [envs.battle_at(row).to_dict() == before[row] for row in range(3)] == [False, True, True]
    assert np.array_equal(first[1:], second[1:])


def test_unseeded_rows_roll_their_own_dice(ruleset):
    envs = gymnasium.make_vec(env_id(ruleset), 4)
    envs.reset()
    assert len({envs.battle_at(row).to_dict()["random_state"] for row in range(4)}) == 4


@pytest.mark.parametrize("num_envs", [0, 2.5, 10**9])
def test_a_bad_size_is_refused(ruleset, num_envs):
    with pytest.raises(sparring.SparringError, match="num_envs"):
        gymnasium.make_vec(env_id(ruleset), num_envs)


def same(ours, theirs):
    if isinstance(theirs, dict):
        return all(same(ours[key][ours[f"_{key}"]], theirs[key][theirs[f"_{key}"]]) for key in plain_keys(theirs))
    return len(ours) == len(theirs) and all(map(np.array_equal, ours, theirs))


def plain_keys(info):
    return [key for key in info if key[0] != "_" and key != "final_info"]


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
@pytest.mark.parametrize("opponent", ["greedy", None])
def test_time_limits_and_autoreset_are_as_in_gymnasiums_own_vector_env(ruleset, mode, opponent):
    options = {
        "opponent": opponent,
        "max_episode_steps": 12 if opponent else 30,
        "reward": {"rounds": 0.1},
        "shaping": 0.2,
    }
    native = gymnasium.make_vec(env_id(ruleset), 8, autoreset_mode=mode, **options)
    singles = gymnasium.make_vec(env_id(ruleset), 8, "sync", {"autoreset_mode": mode}, **options)
    assert native.metadata["autoreset_mode"] is mode
    native.reset(seed=0), singles.reset(seed=0)
    noise, ends = np.random.default_rng(0), np.zeros(2)
    for _ in range(300):
        actions = legal_actions(native.action_masks(), noise)
        (*ours, info), (*theirs, their_info) = native.step(actions), singles.step(actions)
        assert same(ours, theirs)
        if mode is AutoresetMode.SAME_STEP and "final_info" in their_info:
            assert same(info["final_info"], their_info["final_info"])
        # For a row that it has just reset, Gymnasium has only what `reset` tells.
        assert same(info, {key: their_info[key] for key in their_info if key.strip("_") not in ONLY_FROM_STEP})
        ends += ours[2].sum(), ours[3].sum()
    assert ends.all()


def test_with_autoreset_disabled_the_caller_resets(ruleset):
    envs, noise = gymnasium.make_vec(env_id(ruleset), 2, autoreset_mode="Disabled"), np.random.default_rng(0)
    envs.reset(seed=0)
    while not (over := envs.step(legal_actions(envs.action_masks(), noise))[2]).any():
        pass
    with pytest.raises(gymnasium.error.ResetNeeded, match="reset_mask"):
        envs.step(legal_actions(envs.action_masks(), noise))
    envs.reset(options={"reset_mask": over})
    envs.step(legal_actions(envs.action_masks(), noise))


@pytest.mark.parametrize("opponent", [["tactician", "trained:showy"], LastMove(), None], ids=["list", "python", "self"])
def test_threads_change_nothing(ruleset, opponent):
    options = {"encounter": [f"{ruleset}/duel", f"{ruleset}/skirmish"], "opponent": opponent, "strict": True}
    one, three = (gymnasium.make_vec(env_id(ruleset), 7, num_threads=count, **options) for count in (1, 3))
    assert np.array_equal(one.reset(seed=1)[0], three.reset(seed=1)[0])
    noise, three = np.random.default_rng(0), three if opponent else copy.deepcopy(three)
    with pytest.raises(sparring.IllegalMove, match="in env 6"):
        three.step([*one.action_masks().argmax(1)[:-1], one.action_masks()[6].argmin()])
    for _ in range(100):
        actions = legal_actions(three.action_masks(), noise)
        (*ours, info), (*theirs, their_info) = three.step(actions), one.step(actions)
        assert same(ours, theirs) and same(info, their_info)


def test_fighter_values_are_those_of_each_rows_battle(ruleset):
    envs = gymnasium.make_vec(env_id(ruleset), 8, encounter=[f"{ruleset}/duel", f"{ruleset}/skirmish"])
    noise, absent = np.random.default_rng(0), {"damage": 0, "initiative": 0, "out": False, "at": (0, 0)}
    envs.reset(seed=0)
    for _ in range(60):
        envs.step(legal_actions(envs.action_masks(), noise))
        rosters = [envs.battle_at(row).fighters() for row in range(8)]
        for name, blank in absent.items():
            expected = [[getattr(each, name) for each in roster] + [blank] * (6 - len(roster)) for roster in rosters]
            assert np.array_equal(envs.fighter_values(name), expected)
    assert envs.fighter_values("damage").any()
    with pytest.raises(sparring.SparringError, match=r"no saved number 'damge'\. Did you mean 'damage'"):
        envs.fighter_values("damge")


@pytest.mark.parametrize("option", [{"num_threads": 0}, {"max_episode_steps": -1}, {"autoreset_mode": "never"}])
def test_a_bad_option_is_named(ruleset, option):
    with pytest.raises(sparring.SparringError, match=next(iter(option))):
        gymnasium.make_vec(env_id(ruleset), 2, **option)

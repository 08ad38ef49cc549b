import gymnasium
import numpy as np
import pytest
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

import sparring
from sparring.envs.rl.episodes import IllegalActionWarning
from tests.support.fights import RULESETS, env_id, legal_actions

pytestmark = pytest.mark.parametrize("ruleset", RULESETS)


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

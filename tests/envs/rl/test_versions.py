"""An env id's version keeps its spaces, whatever is appended to the ruleset."""

import json

import gymnasium
import numpy as np
import pytest

import sparring
from sparring.envs.core.registry import env_versions
from sparring.envs.core.ruleset import get_ruleset
from sparring.envs.core.vocabulary import verb_set
from tests import regenerate
from tests.support.fights import FROZEN, RULESETS, env_id, legal_actions

pytestmark = pytest.mark.parametrize("ruleset", RULESETS)


def test_v0_has_the_names_that_were_released(ruleset):
    env, released = gymnasium.make(env_id(ruleset, 0)), json.loads((FROZEN / f"{ruleset}-v0-names.json").read_text())
    assert {kind: list(getattr(env, kind)) for kind in released} == released
    features = len(released["fight_feature_names"]) + 2 * len(released["fighter_feature_names"])
    assert (env.observation_space.shape, env.action_space.n) == ((features,), 2 * len(released["verb_names"]))


def test_the_latest_version_has_all_of_todays_names(ruleset):
    names, latest = regenerate.names_of(ruleset), env_versions(ruleset)[max(env_versions(ruleset))]
    assert json.loads(latest.read_text()) == names, "Run: python -m tests.regenerate spaces"
    assert all(len(set(each)) == len(each) for each in names.values())


def test_v0_has_a_move_at_every_decision(ruleset):
    essential, verbs = get_ruleset(ruleset).essential, gymnasium.make(env_id(ruleset, 0)).verb_names
    assert verb_set(essential, *range(len(verbs))) == verb_set(*range(len(verbs)))


def test_v0_sees_the_same_numbers_as_the_latest_version(ruleset):
    old, latest = (gymnasium.make_vec(env_id(ruleset, each), 32, encounter=f"{ruleset}/random") for each in (0, 1))
    columns, noise = [latest.feature_names.index(name) for name in old.feature_names], np.random.default_rng(0)
    shown = [env.reset(seed=0) for env in (old, latest)]
    for _ in range(200):
        (part, *_, info), (whole, *_) = shown
        assert (part == whole[:, columns]).all()
        chosen = legal_actions(info["action_mask"], noise)
        shown = [env.step(chosen) for env in (old, latest)]


@pytest.fixture
def older(ruleset, tmp_path, monkeypatch):
    """A version 99 from before the ruleset had its last ten verbs, and some of its features."""
    names = regenerate.names_of(ruleset)
    del names["verb_names"][-10:], names["fight_feature_names"][-3:], names["fighter_feature_names"][5::4]
    (tmp_path / "v99.json").write_text(json.dumps(names))
    monkeypatch.setitem(env_versions(ruleset), 99, tmp_path / "v99.json")
    return 99


def test_an_older_version_shows_its_own_part_of_the_same_fights(ruleset, older):
    options = {"num_envs": 8, "encounter": f"{ruleset}/skirmish"}
    old, latest = (gymnasium.make_vec(env_id(ruleset), **options, **extra) for extra in ({"version": older}, {}))
    columns, actions = [latest.feature_names.index(name) for name in old.feature_names], old.single_action_space.n
    assert len(columns) < len(latest.feature_names) and actions == latest.single_action_space.n - 10 * old.slots
    shown, noise = [env.reset(seed=0) for env in (old, latest)], np.random.default_rng(0)
    for _ in range(100):
        (part, *_, info), (whole, *_, whole_info) = shown
        assert part in old.observation_space and (part == whole[:, columns]).all()
        assert (info["action_mask"] == whole_info["action_mask"][:, :actions]).all()
        assert (info["action_mask"] == old.action_masks()).all()
        chosen = legal_actions(info["action_mask"], noise)
        shown = [env.step(chosen) for env in (old, latest)]
    with pytest.raises(sparring.IllegalMove, match="outside the action space"):
        old.step(np.full(8, actions))


def test_the_single_env_and_pettingzoo_keep_to_a_version_too(ruleset, older):
    single, aec = gymnasium.make(env_id(ruleset), version=older), sparring.aec_env(f"{ruleset}/duel", version=older)
    observation, info = single.reset(seed=0)
    assert observation in single.observation_space and len(info["action_mask"]) == single.action_space.n
    aec.reset(seed=0)
    assert aec.observe("side_0") in aec.observation_space("side_0")
    assert aec.observation_space("side_0")["observation"] == single.observation_space
    with pytest.raises(sparring.SparringError, match="version is 0"):
        sparring.aec_env(f"{ruleset}/duel", version=7)

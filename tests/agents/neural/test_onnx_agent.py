import json
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx
import pytest

import sparring
from sparring.agents.neural.onnx_agent import PolicyAgent, view_of
from sparring.agents.neural.policy_file import PolicySpec
from sparring.agents.neural.weights import adapted
from sparring.envs.battle.agent import action_for
from sparring.envs.battle.batch import Pool
from sparring.envs.core.ruleset import get_ruleset
from sparring.envs.rl.episodes import Episodes
from sparring.training.export import pointer_model, policy_bytes
from sparring.training.runs.checkpoint import Checkpoint

ROOT = Path(__file__).parents[3]
FROZEN = ROOT / "tests/frozen/run-1/policy.onnx"
EXALTED = get_ruleset("exalted")
TODAY = PolicySpec.of(EXALTED)


def with_properties(path, **changes):
    model = onnx.load(FROZEN)
    properties = {each.key: each.value for each in model.metadata_props}
    properties |= {f"sparring.{key}": value for key, value in changes.items()}
    onnx.helper.set_model_props(model, {key: value for key, value in properties.items() if value is not None})
    onnx.save(model, path)
    return path


def frozen_weights():
    return Checkpoint.read(FROZEN.with_name("checkpoint.npz"), EXALTED).network


def policy_for(spec, weights):
    return PolicyAgent("test.onnx", policy_bytes(pointer_model(weights, spec), spec, {}))


def started(size):
    episodes = Episodes(Pool(["exalted/duel", "exalted/skirmish"]), size, [], strict=True)
    episodes.reset(range(size))
    return episodes


def positions(size=40):
    return started(size).batch, np.arange(size)


def test_the_frozen_policy_still_plays_well():
    assert sparring.match("exalted/duel", FROZEN, "random", fights=400).interval[0] > 0.65


def test_playing_needs_no_torch():
    program = (
        "import sys; sys.modules.update(torch=None, stable_baselines3=None); import sparring;"
        f"print(sparring.agent({str(FROZEN)!r}).choose(sparring.Battle('exalted/duel', seed=1)))"
    )
    printed = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, check=True)
    assert printed.stdout.strip() == sparring.agent(FROZEN).choose(sparring.Battle("exalted/duel", seed=1)).id


def test_a_padded_batch_plays_as_single_fights_do():
    policy, episodes, rows = sparring.agent(FROZEN), started(300), np.arange(300)
    batch = episodes.batch
    for _ in range(5):
        rows = np.flatnonzero(~episodes.over)
        actions = policy.act(batch, rows)
        probabilities, values = policy.evaluate(EXALTED, *batch.observe(rows, version=None))
        for position in range(0, len(rows), 20):
            battle = batch.battle(rows[position])
            alone = action_for(battle, policy.choose(battle), batch.pool.slots)
            assert probabilities[position, alone] == pytest.approx(probabilities[position, actions[position]], abs=1e-5)
            assert policy.evaluate(EXALTED, *view_of(battle))[1][0] == pytest.approx(values[position], abs=1e-5)
        episodes.actions[rows] = actions
        episodes.step()
    assert not len(policy.act(batch, rows[:0]))


def test_it_plays_twenty_four_fighters():
    sides = [{"fighters": [{"id": name, "use": "militia", "count": 12}]} for name in ("red", "blue")]
    battle = sparring.Battle({"format": 1, "ruleset": "exalted", "sides": sides}, seed=0)
    policy = pickle.loads(pickle.dumps(sparring.agent(FROZEN)))
    while battle.decision:
        battle.play(policy.choose(battle))
    with pytest.raises(sparring.IllegalMove, match="over"):
        policy.choose(battle)


def test_an_older_file_is_matched_by_name():
    older = PolicySpec(
        ruleset="exalted",
        fight_features=TODAY.fight_features[-4::-1],
        fighter_features=TODAY.fighter_features[:-5],
        verbs=(*TODAY.verbs[-3::-1], "since_removed"),
    )
    old_weights = adapted(frozen_weights(), TODAY, older)
    batch, rows = positions()
    observations, masks = batch.observe(rows, version=None)
    known = masks.copy()
    known[:, -2 * batch.pool.slots :] = 0
    answer = policy_for(older, old_weights).evaluate(EXALTED, observations, masks)
    expected = policy_for(TODAY, adapted(old_weights, older, TODAY)).evaluate(EXALTED, observations, known)
    for ours, theirs in zip(answer, expected, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-5)


def test_a_file_that_knows_no_legal_verb_still_moves():
    older = TODAY.model_copy(update={"verbs": ("since_removed",)})
    battle = sparring.Battle("exalted/duel", seed=0)
    assert policy_for(older, adapted(frozen_weights(), TODAY, older)).choose(battle) in battle.moves()


@pytest.mark.parametrize("length", [0, 10, 5000, -200, -1])
def test_a_truncated_file_is_refused(tmp_path, length):
    (tmp_path / "cut.onnx").write_bytes(FROZEN.read_bytes()[:length])
    with pytest.raises(sparring.InvalidFile, match=r"cut\.onnx: is cut short"):
        sparring.agent(tmp_path / "cut.onnx")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": "2"}, "has the format '2'.* Upgrade Sparring"),
        ({"format": None}, "not a Sparring policy"),
        ({"ruleset": "momentum"}, "was trained for momentum, but this fight is exalted"),
        ({"verbs": "["}, "sparring.verbs: should be a JSON list"),
        ({"fight_features": json.dumps(["weather"])}, "reads the feature 'weather'.* Upgrade Sparring"),
        ({"verbs": json.dumps(["decline"])}, "does not take the features and verbs that it lists"),
    ],
)
def test_an_unusable_file_gets_one_clear_error(tmp_path, changes, message):
    path = with_properties(tmp_path / "odd.onnx", **changes)
    with pytest.raises(sparring.InvalidFile, match=f"odd.onnx: .*{message}"):
        sparring.agent(path).choose(sparring.Battle("exalted/duel", seed=0))


def test_a_missing_file_is_named():
    with pytest.raises(sparring.InvalidFile, match=r"absent\.onnx: cannot be read"):
        sparring.agent("absent.onnx")


def test_damaged_weights_never_become_a_move():
    weights = frozen_weights()
    policy = policy_for(TODAY, {**weights, "verbs.bias": weights["verbs.bias"] * np.nan})
    with pytest.raises(sparring.InvalidFile, match="weights are damaged"):
        policy.choose(sparring.Battle("exalted/duel", seed=0))

"""The network's three forms agree, and its lean distribution is SB3's."""

import numpy as np
import onnx
import pytest
import torch
from sb3_contrib.common.maskable.distributions import MaskableCategorical
from scipy.stats import chisquare

import sparring
from sparring import SparringError
from sparring.agents.batched import BatchedAgent
from sparring.agents.neural.network import NetworkAgent
from sparring.agents.neural.onnx_agent import PolicyAgent, view_of
from sparring.agents.neural.policy_file import PolicySpec
from sparring.agents.neural.weights import shapes_of
from sparring.envs.core.ruleset import get_ruleset
from sparring.envs.momentum.rules.tags import VERB_OF_TAG
from sparring.envs.rl.episodes import Episodes
from sparring.training import export
from sparring.training.distribution import LegalDistribution, PackedLegalActions
from tests.envs.exalted import table

VERBS, SLOTS = 7, 3
CPU = torch.device("cpu")


def packed(masks):
    rows, actions = np.nonzero(masks)
    return PackedLegalActions(masks.sum(1), actions // SLOTS, rows * SLOTS + actions % SLOTS, VERBS, CPU), actions


def both_distributions(logits, masks):
    legal, actions = packed(masks)
    by_fighter = logits.view(-1, VERBS, SLOTS).transpose(1, 2).reshape(-1, VERBS)
    lean = LegalDistribution(legal, by_fighter[legal.targeted].flatten()[legal.sources])
    lean.actions = legal.in_rows(torch.as_tensor(actions), -1)
    return lean, MaskableCategorical(logits=logits, masks=masks)


def test_lean_distribution_equals_the_stock_one():
    torch.manual_seed(0)
    logits = (3 * torch.randn(200, VERBS * SLOTS)).requires_grad_()
    masks = np.random.default_rng(0).random(logits.shape) < 0.15
    masks[np.arange(200), np.arange(200) % (VERBS * SLOTS)] = True
    lean, stock = both_distributions(logits, masks)
    actions = stock.sample()
    torch.testing.assert_close(lean.probabilities(VERBS * SLOTS), stock.probs)
    torch.testing.assert_close(lean.log_prob(actions), stock.log_prob(actions))
    torch.testing.assert_close(lean.entropy(), stock.entropy())
    assert lean.get_actions(deterministic=True).equal(stock.probs.argmax(1))
    gradients = [torch.autograd.grad((each.log_prob(actions) + each.entropy()).sum(), logits) for each in (lean, stock)]
    torch.testing.assert_close(*gradients)


def test_samples_follow_the_probabilities():
    torch.manual_seed(0)
    masks = np.tile(np.arange(VERBS * SLOTS) % 4 == 1, (20_001, 1))
    masks[-1] = True  # So that the other rows are padded.
    lean, stock = both_distributions(torch.randn(VERBS * SLOTS).repeat(len(masks), 1), masks)
    counts = np.bincount(lean.get_actions()[:-1], minlength=VERBS * SLOTS)
    expected = stock.probs[0].double().numpy()[masks[0]]
    assert chisquare(counts[masks[0]], 20_000 * expected / expected.sum()).pvalue > 0.001


def test_a_mask_that_allows_nothing_is_refused():
    with pytest.raises(SparringError, match="row 1 allows no action"):
        packed(np.array([[1] * VERBS * SLOTS, [0] * VERBS * SLOTS]))


def as_policy(network):
    return PolicyAgent(
        "test.onnx", export.policy_bytes(export.pointer_model(network.weights(), network.spec), network.spec, {})
    )


def test_onnx_equals_torch(scene):
    pool, observations, masks, network = scene
    probabilities, values = as_policy(network).evaluate(pool.ruleset, observations, masks)
    with torch.no_grad():
        distribution, expected = network(torch.as_tensor(observations), masks)
        torch.testing.assert_close(network.values(torch.as_tensor(observations)), expected)
    np.testing.assert_allclose(probabilities, distribution.probabilities(pool.action_count), atol=1e-5)
    np.testing.assert_allclose(values, expected[:, 0].tanh(), atol=1e-5)
    assert not probabilities[masks == 0].any()


def test_machine_code_plays_as_onnx_does(scene):
    pool, _, _, network = scene
    episodes = Episodes(pool, 64, [], strict=True)
    episodes.reset(range(64))
    batch = episodes.batch
    policy, compiled = as_policy(network), BatchedAgent(NetworkAgent("compiled", network.weights()), pool.ruleset)
    explorer = BatchedAgent(NetworkAgent("explorer", network.weights(), temperature=1), pool.ruleset)
    for step in range(60):
        rows = np.flatnonzero(~batch.headers["over"])
        probabilities, _ = policy.evaluate(pool.ruleset, *batch.observe(rows, version=None))
        chosen = probabilities[np.arange(len(rows)), compiled.act(batch, rows, step)]
        np.testing.assert_allclose(chosen, probabilities.max(1), atol=1e-5)
        episodes.actions[rows] = explorer.act(batch, rows, step)
        episodes.step()


def test_machine_code_judges_as_onnx_does(scene, tmp_path):
    pool, _, _, network = scene
    policy = as_policy(network)
    (tmp_path / "own.onnx").write_bytes(policy.content)
    expert = sparring.agent(f"expert:{tmp_path / 'own.onnx'}")
    for encounter in pool.encounters:
        battle = sparring.Battle(encounter, seed=0)
        while decision := battle.decision:
            [value] = policy.evaluate(pool.ruleset, *view_of(battle))[1]
            assert expert.win_chance(battle, decision.side, 0) == pytest.approx((1 + value) / 2, abs=1e-4)
            battle.play(sparring.agent("greedy", 0).choose(battle))


def test_machine_code_samples_the_same_distribution(scene):
    pool, _, _, network = scene
    episodes, rows = Episodes(pool, 4000, []), np.arange(4000)
    episodes.reset([0] * 4000)
    batch = episodes.batch
    [expected], _ = as_policy(network).evaluate(pool.ruleset, *batch.observe(rows[:1], version=None))
    actions = BatchedAgent(NetworkAgent("explorer", network.weights(), temperature=1), pool.ruleset).act(batch, rows, 1)
    counts, legal = np.bincount(actions, minlength=pool.action_count), expected > 0
    assert chisquare(counts[legal], 4000 * expected[legal].astype(float) / expected.sum(dtype=float)).pvalue > 0.001


def test_an_export_that_disagrees_with_torch_is_not_written(scene, tmp_path, monkeypatch):
    _, observations, masks, network = scene
    monkeypatch.setattr(export, "GRAPH", export.GRAPH.replace("aimed = Relu", "aimed = Abs"))
    with pytest.raises(SparringError, match="disagree"):
        export.export(network, tmp_path / "policy.onnx", observations, masks, {})
    assert not list(tmp_path.iterdir())


def test_an_export_is_one_valid_file_with_no_paths(scene, tmp_path):
    _, observations, masks, network = scene
    export.export(network, tmp_path / "policy.onnx", observations, masks, {})
    [path] = tmp_path.iterdir()
    onnx.checker.check_model(path, full_check=True)
    assert str(tmp_path).encode() not in path.read_bytes()
    assert b"export.py" not in path.read_bytes()


@pytest.mark.parametrize("place", [0, 7, 15])
def test_a_charm_is_scored_by_what_it_does_wherever_it_is_listed(place):
    idle = [{"name": f"idle {letter}", "type": "simple", "effects": {"heal": 1}} for letter in "abcdefghijklmno"]
    keen = {"name": "keen", "type": "supplemental", "effects": {"attack_dice": 3}}
    battle = table.fight(a={"charms": [*idle[:place], keen, *idle[place:]]})
    battle.play("withering:b")
    spec = PolicySpec.of(get_ruleset("exalted"))
    weights = {name: np.zeros(shape, np.float32) for name, shape in shapes_of(spec, 16).items()}
    for worth, chosen in ((1, "charm+keen"), (-1, "decline")):
        weights["items.bias"][spec.item_features.index("charm.hit_gain")] = worth
        assert NetworkAgent("by hand", weights).choose(battle).id == chosen


def test_each_tag_is_scored_by_its_own_features():
    spec = PolicySpec.of(get_ruleset("momentum"))
    links = zip(spec.items.verbs, spec.items.columns, strict=True)
    assert {(verb, spec.fight_features[column].partition(".")[0]) for verb, column in links} == {
        (verb, f"tag{bit + 1}") for bit, verb in enumerate(VERB_OF_TAG)
    }

"""`trained`, its levels and styles, `expert` and advice. Their strength on the held-out fights is a benchmark."""

import subprocess
import sys
from itertools import pairwise

import numpy as np
import onnx
import pytest

import sparring
from sparring.agents.arena.matches import play_chunk
from sparring.agents.neural.onnx_agent import view_of
from sparring.agents.neural.pretrained import shipped_policy
from sparring.agents.neural.styles import STYLES, verbs_named
from sparring.envs.battle.agent import action_for
from sparring.envs.battle.batch import Pool
from sparring.envs.core.registry import load_part
from sparring.envs.core.ruleset import get_ruleset
from tests.support.fights import FROZEN, ROOT, RULESETS


def decisions(encounter, seed=1, count=1000):
    battle, script = sparring.Battle(encounter, seed=seed), sparring.agent("tactician", seed)
    for _ in range(count):
        if battle.decision:
            yield battle.copy()
            battle.play(script.choose(battle))


@pytest.fixture(scope="module", params=RULESETS)
def pool(request):
    return Pool([f"{request.param}/random:{seed}" for seed in range(60)])


def test_trained_is_the_policy_file_alone(pool):
    path = shipped_policy(pool.ruleset)
    assert path.stat().st_size < 2_000_000
    policy, npc = sparring.agent(path), sparring.agent("trained")
    for battle in decisions(f"{pool.ruleset.name}/skirmish"):
        [probabilities], _ = policy.evaluate(pool.ruleset, *view_of(battle))
        action = action_for(battle, npc.choose(battle), len(battle.fighters()))
        assert probabilities[action] == pytest.approx(probabilities.max(), abs=1e-4)


def test_each_level_beats_the_one_below(pool):
    for lower, upper in pairwise(["random", "trained:easy", "trained:normal", "trained:hard"]):
        assert sparring.match(pool, upper, lower, 600).interval[0] > 0.5


def test_trained_beats_tactician(pool):
    assert sparring.match(pool, "trained", "tactician", 2000).interval[0] > 0.5


@pytest.mark.parametrize(
    ("style", "habits"),
    [
        ("reckless", {"exalted": ["decisive"], "momentum": ["attack"]}),
        ("cautious", {"exalted": ["full_defense", "withdraw"], "momentum": ["dodge", "move+away"]}),
        ("protective", {"exalted": ["defend_other"], "momentum": ["assist"]}),
    ],
)
def test_a_style_shows_in_its_moves(pool, style, habits):
    plain, styled = (
        play_chunk(pool, [name, "tactician"], 0, range(100)).uses[0].sum(axis=0)
        for name in ("trained", f"trained:{style}")
    )
    for verb in map(pool.ruleset.verb_names.index, habits[pool.ruleset.name]):
        # A style may also make fights longer or shorter, so it shows in the count or in the share.
        assert styled[verb] / plain[verb] > 1.08 * min(styled.sum() / plain.sum(), 1)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_style_names_real_verbs(ruleset):
    styles = load_part("styles", ruleset)
    assert styles.keys() == STYLES.keys()
    biased = [verb for name, biases in styles.items() if name != "showy" for bias in biases for verb in bias.verbs]
    assert all(verbs_named(get_ruleset(ruleset), [word]) for word in (*biased, *styles["showy"]))


@pytest.mark.parametrize("style", STYLES)
def test_a_level_combines_with_a_style_in_either_order(pool, style):
    def uses(option):
        return play_chunk(pool, [f"trained:{option}", "tactician"], 0, range(8)).uses[0].tolist()

    assert uses(f"normal+{style}") == uses(f"{style}+normal") not in (uses("normal"), uses(style))
    assert uses(f"hard+{style}") == uses(style)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_expert_sees_neither_the_dice_to_come_nor_queued_rolls(ruleset):
    def pick(battle, seed):
        return sparring.agent("expert:80", seed).choose(battle).id

    swayed_by_its_own_seed = 0
    for battle in decisions(f"{ruleset}/skirmish", count=50):
        loaded, before = battle.copy(seed=7), battle.to_dict()
        loaded.queue_rolls(0, 0, 0, 0)
        assert pick(battle, 0) == pick(loaded, 0)
        assert battle.to_dict() == before
        swayed_by_its_own_seed += pick(battle, 0) != pick(battle, 1)
    assert swayed_by_its_own_seed, "other dice would have changed no move, so this shows nothing"


@pytest.mark.parametrize("name", ["trained", "trained:cautious", "trained:showy", "expert:0", "expert:30"])
@pytest.mark.parametrize(("ruleset", "fighter"), [("exalted", "militia"), ("momentum", "swordsman")])
def test_they_play_twenty_four_fighters(name, ruleset, fighter):
    sides = [{"fighters": [{"id": side, "use": fighter, "count": 12}]} for side in ("red", "blue")]
    battle, npc = sparring.Battle({"format": 1, "ruleset": ruleset, "sides": sides}, seed=0), sparring.agent(name, 0)
    for _ in range(20):
        battle.play(npc.choose(battle))
    assert 0 < npc.win_chance(battle, playouts=20) < 1


@pytest.mark.parametrize("ruleset", RULESETS)
def test_advice_ranks_every_legal_move_and_reactions_too(ruleset):
    by_kind = {battle.decision.kind: battle for battle in decisions(f"{ruleset}/skirmish", count=60)}
    assert len(by_kind) > 1
    for battle in by_kind.values():
        before, advice = battle.to_dict(), sparring.agent("expert", 0).advise(battle)
        assert sorted(each.move.id for each in advice) == sorted(move.id for move in battle.moves())
        chances = [each.win_chance for each in advice]
        assert chances == sorted(chances, reverse=True)
        assert all(0 <= each.win_chance <= 1 and 0 < each.uncertainty < 0.3 and each.reason for each in advice)
        assert battle.to_dict() == before


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_best_moves_chance_comes_true(ruleset):
    *_, battle = decisions(f"{ruleset}/duel", count=4)
    best = sparring.agent("trained", 0).advise(battle)[0]
    npc, scores = sparring.agent("trained"), []
    for chance, outcome in battle.outcomes(best.move):
        played = sparring.match(outcome.to_dict(), npc, npc, 2 + int(6000 * chance), workers=1)
        scores.append(chance * played.sides[battle.decision.side].score)
    assert best.win_chance == pytest.approx(np.sum(scores), abs=best.uncertainty + 0.02)


@pytest.mark.parametrize(("encounter", "seed"), [("momentum/skirmish", 3), ("exalted/grappler", 1)])
def test_the_chance_at_the_start_comes_true(encounter, seed):
    battle, npc = sparring.Battle(encounter, seed), sparring.agent("trained")
    played = sparring.match(battle.to_dict(), npc, npc, 3000, workers=1).sides[0].score
    assert npc.win_chance(battle) == pytest.approx(played, abs=0.05)


def test_a_chance_depends_on_the_position_alone():
    battle, npc = sparring.Battle("exalted/duel", 1), sparring.agent("trained")
    chance = npc.win_chance(battle, playouts=100)
    assert chance == sparring.agent("expert", 5).win_chance(battle.copy(seed=9), playouts=100)
    assert chance == pytest.approx(1 - npc.win_chance(battle, 1, playouts=100))
    assert chance != npc.win_chance(battle, playouts=0)
    with pytest.raises(sparring.SparringError, match="`playouts` is a whole number"):
        npc.win_chance(battle, playouts=-1)


def test_a_finished_fight_has_a_certain_chance_and_no_advice():
    battle, npc = sparring.Battle("exalted/duel", seed=0), sparring.agent("trained")
    while battle.decision:
        battle.play(npc.choose(battle))
    assert [npc.win_chance(battle, side) for side in (battle.winner, 1 - battle.winner)] == [1, 0]
    with pytest.raises(sparring.IllegalMove, match="over"):
        npc.advise(battle)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("trained:esy", "Did you mean 'easy'"),
        ("trained:", "no level or style"),
        ("trained:easy+", "no level or style"),
        ("trained:easy+reckles", "Did you mean 'reckless'"),
        ("trained:easy+hard", "'easy' and 'hard' are both levels"),
        ("trained:showy+easy+reckless", "'showy' and 'reckless' are both styles"),
        ("expert:-1", "expert:2000"),
        ("expert:fast", "expert:2000"),
        ("expert:absent.onnx", r"absent\.onnx: cannot be read"),
    ],
)
def test_a_bad_option_is_refused(name, message):
    with pytest.raises(sparring.SparringError, match=message):
        sparring.agent(name)


@pytest.mark.parametrize("length", [0, 10, 5000, -3000])
def test_an_expert_refuses_a_truncated_policy(tmp_path, length):
    (tmp_path / "cut.onnx").write_bytes((FROZEN / "run-1/policy.onnx").read_bytes()[:length])
    with pytest.raises(sparring.InvalidFile, match=r"cut\.onnx: is "):
        sparring.agent(f"expert:{tmp_path / 'cut.onnx'}").choose(sparring.Battle("exalted/duel", seed=0))


def test_the_solver_judges_lookahead_but_not_simulation():
    solution = sparring.solve("momentum/solvable_shields")
    loss = solution.loss("expert:0")
    assert not loss.sampled
    assert loss.points < solution.loss("greedy").points
    with pytest.raises(sparring.SparringError, match="too slow"):
        solution.loss("expert")


def test_they_need_no_torch():
    program = (
        "import sys; sys.modules.update(torch=None, stable_baselines3=None); import sparring;"
        "print(sparring.agent('expert').advise(sparring.Battle('exalted/duel', seed=1)))"
    )
    printed = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, check=True)
    assert "% to hit" in printed.stdout


def without_its_last_node(model):
    del model.graph.node[-1]


def with_huge_weights(model):
    for tensor in model.graph.initializer:
        if tensor.name.endswith(".weight"):
            tensor.raw_data = np.full(len(tensor.raw_data) // 4, 1e30, "<f4").tobytes()


@pytest.mark.parametrize("damage", [without_its_last_node, with_huge_weights])
@pytest.mark.parametrize("prefix", ["", "expert:"])
def test_an_expert_refuses_what_cannot_be_played_as_it_is(tmp_path, damage, prefix):
    damage(model := onnx.load(get_ruleset("exalted").policy))
    onnx.save(model, path := tmp_path / "damaged.onnx")
    with pytest.raises(sparring.InvalidFile, match=r"damaged\.onnx: .*damaged"):
        sparring.agent(f"{prefix}{path}").choose(sparring.Battle("exalted/duel", seed=0))

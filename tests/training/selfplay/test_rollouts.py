"""Refinement's self-play, and the fights that it draws."""

from random import Random

import numpy as np
import pytest

import sparring
from sparring.agents.neural.pretrained import read_weights, shipped_policy
from sparring.agents.search.idling import idle_penalty, make_idle_verbs
from sparring.envs.battle.batch import Pool
from sparring.envs.battle.battle import code_for, raw_state
from sparring.envs.core.fight import MAX_FIGHTERS
from sparring.envs.core.ruleset import get_ruleset
from sparring.training.recipe import Refinement
from sparring.training.selfplay.collector import RolloutCollector
from sparring.training.selfplay.fight_stream import training_fight
from tests.envs.exalted.table import away, fight
from tests.support.fights import RULESETS, check_invariants


def shipped_weights(ruleset):
    return read_weights(shipped_policy(ruleset), ruleset)


def rollout(encounter, endless=False, weights=None, number=1, **settings):
    """The steps of the rollout with that number, and all its samples as one batch."""
    pool, settings = Pool(encounter), {"samples": 8192, "tactician": 0, "exploration": 0} | settings
    collector = RolloutCollector(pool, Refinement(**settings), seed=0, endless=endless)
    weights = weights or shipped_weights(pool.ruleset)
    for _ in range(number):
        played = collector.collect(weights)
    return played.steps, played.buffer.minibatch(played.buffer.kept())


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_control_variate_narrows_the_returns_and_does_not_shift_them(ruleset):
    plain, averaged = (rollout(f"{ruleset}/duel", throws=throws, trace=1)[1].samples for throws in (1, 8))
    assert np.isin(plain["target"]["result"].round(6), (-1, 0, 1)).mean() > 0.9  # But for fights that were cut off.
    assert averaged["advantage"].std() < 0.7 * plain["advantage"].std()
    means = [np.mean(each["target"]["result"] * (1 - 2 * each["side"])) for each in (plain, averaged)]
    assert means[0] == pytest.approx(means[1], abs=0.15)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_samples_hold_legal_moves_and_stand_for_every_step(ruleset):
    steps, batch = rollout(f"{ruleset}/skirmish")
    moves = batch.samples[: len(batch.move_counts)]
    assert 0 < len(moves) < len(batch.samples)
    assert (moves["played"] < batch.move_counts).all()
    assert (batch.rows[batch.targets] == np.arange(len(moves)).repeat(batch.move_counts)).all()
    assert moves["weight"].sum() == pytest.approx(steps, rel=0.06)


def test_exploration_plays_moves_that_the_policy_would_not():
    steps, batch = rollout("momentum/duel", exploration=0.2)
    moves = batch.samples[: len(batch.move_counts)]
    explored, unlikely = moves["explored"].astype(bool), moves["log_prob"] < np.log(0.001)
    assert explored.sum() == pytest.approx(0.2 * steps, rel=0.06)
    assert unlikely[explored].mean() > 20 * unlikely[~explored].mean()


def test_a_rollout_is_the_same_on_any_number_of_workers():
    one, three = (rollout("exalted/random", True, samples=2048, workers=workers)[1] for workers in (1, 3))
    assert one.samples.tobytes() == three.samples.tobytes()
    assert (one.fighters == three.fighters).all()


def test_a_stream_brings_fights_that_its_pool_lacks():
    sides = [{"fighters": [{"id": name, "use": "militia", "count": 6}]} for name in ("red", "blue")]
    militia = {"format": 1, "ruleset": "exalted", "sides": sides}
    pool = get_ruleset("exalted").fighter_feature_names.index("pool")
    own, streamed = (rollout(militia, endless, samples=2048, new_fights=1)[1].fighters for endless in (False, True))
    assert len(set(streamed[:, pool])) > 2 * len(set(own[:, pool]))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_training_fights_load_and_end(ruleset):
    random = Random(0)
    fights = [training_fight(get_ruleset(ruleset), random) for _ in range(1600)]
    assert MAX_FIGHTERS * 2 / 3 < max(len(each.ids) for each in fights) <= MAX_FIGHTERS
    assert any("move" in each.spec.rules.ban for each in fights)
    assert sparring.match(fights, "tactician", "greedy", 1600).draws < 0.1


@pytest.mark.parametrize("ruleset", RULESETS)
def test_training_fights_begin_in_states_that_play_could_reach(ruleset):
    random = Random(0)
    for seed in range(300):
        check_invariants(sparring.Battle(training_fight(get_ruleset(ruleset), random), seed))


def revisited(**settings):
    """The verbs and advantages of the revisits of a policy that always Ends its turn, where one blow would win."""
    ability = {"talent": 12, "training": 12, "modifier": 2}
    fighter = {"body": 1, "weapons": ["axe"], "defends": False, "abilities": {"weapon": ability}}
    sides = [{"fighters": [fighter | {"id": name}]} for name in ("red", "blue")]
    duel = {"format": 1, "ruleset": "momentum", "rules": {"max_rounds": 2, "ban": ["move"]}, "sides": sides}
    momentum = get_ruleset("momentum")
    weights = {name: 0 * array for name, array in shipped_weights(momentum).items()}
    weights["verbs.bias"][momentum.verb_names.index("end_turn")] = 20
    _, batch = rollout(duel, weights=weights, number=8, samples=1024, exploration=Refinement().exploration, **settings)
    moves = batch.samples[: len(batch.move_counts)]
    played = batch.move_counts.cumsum() - batch.move_counts + moves["played"]
    verbs = np.array(momentum.verb_names)[batch.verbs[played]]
    again = moves["explored"].astype(bool) & (moves["weight"] != 1)
    return verbs[again], moves["advantage"][again]


def test_a_winning_move_that_the_policy_lacks_is_revisited():
    verbs, advantages = revisited(revisit_weight=4)
    assert len(verbs) > 20 and np.char.startswith(verbs, "attack").mean() > 0.8
    assert advantages.mean() > 0.5


def test_there_are_no_revisits_unless_the_recipe_asks():
    assert not len(revisited()[0])


@pytest.mark.parametrize(
    ("move", "in_a_duel", "in_a_crowd"),
    [("move+away:b", 0.002, 0.0005), ("flurry", 0.004, 0.004), ("rush:c", 0.01, 0.01), ("rush:b", 0, 0)],
)
def test_only_a_move_is_less_idle_in_a_crowd(move, in_a_duel, in_a_crowd):
    battle = fight(b=away(1), c=away(1))
    code, record = code_for(battle, move), raw_state(battle)[1].record
    verbs = make_idle_verbs(get_ruleset("exalted"))
    penalties = [idle_penalty(verbs, record, code, 0.0, crowd) for crowd in (1.0, 4.0)]
    assert penalties == pytest.approx([in_a_duel, in_a_crowd])

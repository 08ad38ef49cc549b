"""Refinement's self-play, and the fights that it draws."""

from random import Random

import numpy as np
import pytest

import sparring
from sparring.agents.neural.pretrained import read_weights, shipped_policy
from sparring.envs.battle.batch import GENERATED_SLOTS, Pool
from sparring.envs.core.ruleset import get_ruleset
from sparring.training.recipe import Refinement
from sparring.training.selfplay.fight_stream import varied_fight
from sparring.training.selfplay.rollouts import NO_ACTION, RolloutCollector
from tests.support.fights import RULESETS


def rollout(encounter, endless=False, **settings):
    pool = Pool(encounter)
    collector = RolloutCollector(
        pool, Refinement(**{"samples": 6000, "tactician": 0} | settings), seed=0, endless=endless
    )
    return collector.collect(read_weights(shipped_policy(pool.ruleset), pool.ruleset))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_control_variate_narrows_the_returns_and_does_not_shift_them(ruleset):
    plain, averaged = (rollout(f"{ruleset}/duel", throws=throws, trace=1).samples for throws in (1, 8))
    assert set(np.round(plain["target"]["result"][:5000], 6)) <= {-1, 0, 1}
    assert averaged["advantage"].std() < 0.7 * plain["advantage"].std()
    means = [np.mean(each["target"]["result"] * (1 - 2 * each["side"])) for each in (plain, averaged)]
    assert means[0] == pytest.approx(means[1], abs=0.15)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_samples_hold_legal_moves_and_stand_for_every_step(ruleset):
    played = rollout(f"{ruleset}/skirmish")
    [moves] = np.nonzero(played.samples["action"] != NO_ACTION)
    assert played.masks[moves, played.samples["action"][moves]].all()
    assert 0 < len(moves) < len(played.samples)
    assert played.samples["weight"][moves].sum() == pytest.approx(played.steps, rel=0.06)


def test_a_stream_brings_fights_that_its_pool_lacks():
    sides = [{"fighters": [{"id": name, "use": "militia", "count": 6}]} for name in ("red", "blue")]
    fight = {"format": 1, "ruleset": "exalted", "sides": sides}
    pools = get_ruleset("exalted").observation_size(0) + get_ruleset("exalted").fighter_feature_names.index("pool")
    own, streamed = (
        rollout(fight, endless, samples=1000, new_fights=1).observations[:900] for endless in (False, True)
    )
    assert len(set(streamed[:, pools])) > 2 * len(set(own[:, pools]))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_varied_fights_load_and_end(ruleset):
    random = Random(0)
    fights = [varied_fight(get_ruleset(ruleset), random) for _ in range(120)]
    assert max(len(fight.ids) for fight in fights) <= GENERATED_SLOTS
    assert any("move" in fight.spec.rules.ban for fight in fights)
    assert sparring.match(fights, "tactician", "greedy", 400).draws < 0.1

"""What holds of every ruleset, at each decision of shipped and generated fights played at random."""

import json
import random
from functools import cache

import numpy as np
import pytest

from sparring import Battle, IllegalMove, agent
from sparring.envs.battle.agent import action_for
from sparring.envs.battle.batch import Pool
from sparring.envs.battle.battle import raw_state
from sparring.envs.core.ruleset import get_ruleset
from sparring.envs.rl.episodes import Episodes
from sparring.envs.rl.views import observation_space
from tests.support.fights import GENERATED, RULESETS, SHIPPED, check_invariants, decisions

MAX_DECISIONS = 20_000

every_encounter = pytest.mark.parametrize("encounter", SHIPPED + GENERATED)


@cache
def positions(encounter):
    """Each decision of one fight, then its end."""
    found = []
    for battle in decisions(encounter):
        found.append(battle.copy())
        assert len(found) < MAX_DECISIONS, "the fight does not end"
    return [*found, battle]


def some_decisions(encounter, count):
    """A sample, for the dearer checks, with as many reactions and choices as turns."""
    noise, sample = random.Random(0), []
    for kinds in (("turn",), ("reaction", "choice")):
        battles = [battle for battle in positions(encounter)[:-1] if battle.decision.kind in kinds]
        sample += noise.sample(battles, min(count // 2, len(battles)))
    return sample


def record(battle):
    return raw_state(battle)[1].bytes.tobytes()


@every_encounter
def test_there_is_always_a_real_choice_until_the_end(encounter):
    *going, end = positions(encounter)
    for battle in going:
        ids = [move.id for move in battle.moves()]
        assert len(set(ids)) == len(ids) > 1
        assert battle.winner is None
        assert battle.fighter(battle.decision.fighter).side == battle.decision.side
    assert end.decision is None and end.moves() == []


@every_encounter
def test_the_rulesets_own_invariants_hold(encounter):
    for battle in [*some_decisions(encounter, 40), positions(encounter)[-1]]:
        check_invariants(battle)


@every_encounter
def test_saving_and_restoring_changes_nothing(encounter):
    noise = random.Random(0)
    for battle in [*some_decisions(encounter, 16), positions(encounter)[-1]]:
        saved = battle.to_dict()
        original, resumed = battle.copy(), Battle(json.loads(json.dumps(saved)))
        assert resumed.to_dict() == saved
        assert (resumed.decision, resumed.winner, resumed.opening) == (battle.decision, battle.winner, ())
        assert resumed.fighters() == battle.fighters()
        for _ in range(4):  # State that a save forgot shows in what follows.
            assert resumed.moves() == original.moves()
            if original.decision:
                move = noise.choice(original.moves())
                assert resumed.play(move) == original.play(move)
        assert resumed.to_dict() == original.to_dict()


@every_encounter
def test_a_copy_is_a_fork_with_the_same_dice(encounter):
    for battle in some_decisions(encounter, 10):
        before, first, second = record(battle), battle.copy(), battle.copy()
        assert first.play(battle.moves()[0]) == second.play(battle.moves()[0])
        assert record(first) == record(second) != before
        assert record(battle) == before


@every_encounter
def test_every_illegal_move_has_a_reason_and_changes_nothing(encounter):
    noise = random.Random(0)
    for battle in some_decisions(encounter, 4):
        before, legal, ids = record(battle), {move.id for move in battle.moves()}, raw_state(battle)[0].ids
        for verb in get_ruleset(battle.ruleset).verbs:
            move_id = f"{verb.id}:{noise.choice(ids)}" if verb.targeted else verb.id
            if move_id not in legal and "{item}" not in verb.text:
                with pytest.raises(IllegalMove, match=r"is not legal: \w[^{}]+[.?]$") as refusal:
                    battle.play(move_id)
                if any(move.verb == verb.id for move in battle.moves()):
                    assert "no answer to the decision" not in str(refusal.value)
        assert record(battle) == before


@every_encounter
def test_a_batch_shows_the_same_fight_as_a_battle(encounter):
    pool, row = Pool(encounter), np.array([0])
    episodes, noise = Episodes(pool, 1, [], strict=True), random.Random(0)
    batch, space = episodes.batch, observation_space(episodes)
    episodes.reset([0])
    for battle in positions(encounter)[:-1]:
        (observation,), (mask,) = batch.observe(row, version=None)
        assert np.isfinite(observation).all() and observation in space
        actions = [action_for(battle, move, pool.slots) for move in battle.moves()]
        assert sorted(actions) == np.flatnonzero(mask).tolist()
        episodes.actions[0] = noise.choice(actions)
        episodes.step()
    assert batch.true_battle(0).to_dict() == positions(encounter)[-1].to_dict()
    (observation,), (mask,) = batch.observe(row, version=None)
    assert observation in space and not mask.any()


@every_encounter
def test_outcomes_sum_to_one_and_hold_what_the_dice_give(encounter):
    def state(battle):
        return battle.decision, battle.round, battle.fighters()

    noise = random.Random(0)
    for battle in some_decisions(encounter, 4):
        before, move, played = record(battle), noise.choice(battle.moves()), battle.copy()
        outcomes = battle.outcomes(move)
        assert sum(probability for probability, _ in outcomes) == pytest.approx(1, abs=1e-9)
        assert all(probability > 0 for probability, _ in outcomes)
        assert record(battle) == before
        played.play(move)
        likeliest_first = sorted(outcomes, key=lambda outcome: -outcome[0])
        assert any(state(outcome) == state(played) for _, outcome in likeliest_first)


@every_encounter
@pytest.mark.parametrize("name", ["random", "greedy", "tactician"])
def test_scripts_pick_legal_moves_and_touch_nothing(encounter, name):
    script = agent(name, seed=0)
    for battle in some_decisions(encounter, 60):
        before = record(battle)
        assert script.choose(battle) in battle.moves()
        assert record(battle) == before


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_fights_above_reach_reactions(ruleset):
    fights = [positions(name)[:-1] for name in SHIPPED + GENERATED if name.startswith(ruleset)]
    assert {battle.decision.kind for fight in fights for battle in fight} >= {"turn", "reaction"}

import copy
import pickle

import pytest

from sparring import Battle, IllegalMove, SparringError
from tests.support.fights import RULESETS, decisions, first_reaction

pytestmark = pytest.mark.parametrize("ruleset", RULESETS)


def before_a_roll(ruleset):
    """A fight, and a move that rolls dice."""
    for battle in decisions(f"{ruleset}/duel"):
        for move in battle.moves():
            trial = battle.copy()
            trial.queue_rolls(1)
            trial.play(move)
            if not trial.queued_rolls:
                return battle, move
    raise AssertionError("no move rolls dice")


def test_a_seed_repeats_the_fight_and_no_seed_does_not(ruleset):
    def story(seed):
        return [str(battle) for battle in decisions(f"{ruleset}/duel", seed)]

    assert story(1) == story(1) != story(2)
    assert Battle(f"{ruleset}/duel").to_dict() != Battle(f"{ruleset}/duel").to_dict()


@pytest.mark.parametrize("seed", [-1, 1.5, "1"])
def test_a_bad_seed_is_refused(ruleset, seed):
    with pytest.raises(SparringError, match="A seed is a whole number"):
        Battle(f"{ruleset}/duel", seed)


def test_a_move_and_its_id_play_alike(ruleset):
    battle, move = before_a_roll(ruleset)
    events = battle.copy().play(move)
    assert events == battle.play(move.id) and all(event.text for event in events)


def test_a_mistyped_move_is_explained(ruleset):
    battle = Battle(f"{ruleset}/duel", seed=0)
    move, before = next(move for move in battle.moves() if move.target), battle.to_dict()
    mistakes = {
        f"{move.verb}x:{move.target}": "there is no verb .* Did you mean",
        move.verb: "needs a target",
        f"{move.id}x": f"Did you mean '{move.target}'",
        f"end_turn:{move.target}": "takes no target",
        "decline": "no answer to the decision",
        3: "a Move or its id",
    }
    for mistake, message in mistakes.items():
        with pytest.raises(IllegalMove, match=message):
            battle.play(mistake)
    assert battle.to_dict() == before


def test_nothing_is_played_after_the_end(ruleset):
    *_, battle = decisions(f"{ruleset}/duel")
    with pytest.raises(IllegalMove, match="the fight is over"):
        battle.play("end_turn")


def test_queued_rolls_survive_a_save_and_settle_the_outcome(ruleset):
    battle, move = before_a_roll(ruleset)
    assert len(battle.outcomes(move)) > 1
    battle.queue_rolls(*[1] * 20)
    resumed, ((probability, outcome),) = Battle(battle.to_dict()), battle.outcomes(move)
    assert resumed.play(move) == battle.play(move)
    assert probability == pytest.approx(1) and outcome.fighters() == battle.fighters()
    assert outcome.queued_rolls == battle.queued_rolls and len(battle.queued_rolls) < 20


def test_an_impossible_roll_is_refused_and_changes_nothing(ruleset):
    battle, move = before_a_roll(ruleset)
    for bad in (-1, 1.5, 1000):
        with pytest.raises(SparringError, match="number of successes"):
            battle.queue_rolls(1, bad)
    battle.queue_rolls(999)
    before = battle.to_dict()
    with pytest.raises(IllegalMove, match="999 successes is impossible"):
        battle.play(move)
    assert battle.to_dict() == before and battle.queued_rolls == (999,)
    battle.clear_rolls()
    assert battle.play(move)


def test_a_copy_with_a_seed_has_other_dice(ruleset):
    battle, move = before_a_roll(ruleset)
    assert len({str(battle.copy(seed).play(move)) for seed in range(10)}) > 1


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda battle: pickle.loads(pickle.dumps(battle))])
def test_pythons_own_copies_are_forks(ruleset, clone):
    battle = first_reaction(ruleset)
    fork, before = clone(battle), battle.to_dict()
    events = fork.play("decline")
    assert battle.to_dict() == before and battle.play("decline") == events


def test_a_fighters_view_is_read_only_and_helps_with_names(ruleset):
    battle = Battle(f"{ruleset}/duel", seed=0)
    view = battle.fighter(battle.decision.fighter)
    with pytest.raises(SparringError, match="read-only"):
        view.side = 1
    with pytest.raises(AttributeError, match="Did you mean 'side'"):
        _ = view.sidee
    with pytest.raises(SparringError, match=f"Did you mean '{view.id}'"):
        battle.fighter(f"{view.id}x")

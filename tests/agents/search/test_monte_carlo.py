import pytest

import sparring
from tests.support.fights import RULESETS


def decisions(encounter, seed, count):
    """Some positions from a scripted fight."""
    battle, script = sparring.Battle(encounter, seed=seed), sparring.agent("tactician", seed)
    for _ in range(count):
        if battle.decision:
            yield battle.copy()
            battle.play(script.choose(battle))


def pick(battle, seed, name="search:200"):
    return sparring.agent(name, seed).choose(battle).id


@pytest.mark.parametrize("ruleset", RULESETS)
def test_sees_neither_the_dice_to_come_nor_queued_rolls(ruleset):
    swayed_by_its_own_seed = 0
    for battle in decisions(f"{ruleset}/skirmish", seed=1, count=25):
        loaded = battle.copy(seed=7)
        loaded.queue_rolls(0, 0, 0, 0)
        assert pick(battle, 0) == pick(battle.copy(seed=99), 0) == pick(loaded, 0)
        swayed_by_its_own_seed += pick(battle, 0) != pick(battle, 1)
    assert swayed_by_its_own_seed, "other dice would have changed no move, so this shows nothing"


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("budget", [1, 5, 60])
def test_any_budget_gives_a_legal_move_and_leaves_the_fight_alone(ruleset, budget):
    for battle in decisions(f"{ruleset}/random:3", seed=2, count=15):
        before = battle.to_dict()
        assert pick(battle, 0, f"search:{budget}") in {move.id for move in battle.moves()}
        assert battle.to_dict() == before


@pytest.mark.parametrize("ruleset", RULESETS)
def test_with_no_budget_to_compare_moves_it_is_the_script(ruleset):
    result = sparring.match(f"{ruleset}/skirmish", "search:1", "tactician", fights=200)
    assert result.score == 0.5


def test_a_match_does_not_depend_on_its_threads():
    results = [sparring.match("exalted/duel", "search:50", "greedy", 20, workers=workers) for workers in (1, 2)]
    assert results[0] == results[1]


@pytest.mark.parametrize("name", ["search:", "search:0", "search:-5", "search:fast", "search:1e3", "search:9999999"])
def test_a_bad_budget_is_refused(name):
    with pytest.raises(sparring.SparringError, match="search:2000"):
        sparring.agent(name)

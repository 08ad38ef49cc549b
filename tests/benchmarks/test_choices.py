import pytest

from benchmarks.strength.choices import battle_at, lead_of, main, positions
from tests.support.fights import RULESETS


@pytest.mark.parametrize(("ruleset", "move"), [(ruleset, move) for ruleset in RULESETS for move in positions(ruleset)])
def test_each_position_favours_its_move(ruleset, move):
    _, rival, margin, _ = lead_of(move, battle_at(ruleset, positions(ruleset)[move], 0), rollouts=1000, seed=0)
    assert margin > 0, rival


def test_an_agents_picks_are_counted_with_no_rollouts(capsys):
    main("momentum", agent=["tactician"])
    table = capsys.readouterr().out
    assert "margin" not in table
    assert "| `block` | yes |" in table
    assert table.endswith(f"| found | {table.count('| yes |')} of 21 |\n")

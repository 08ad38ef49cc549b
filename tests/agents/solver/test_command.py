import json

import pytest
from typer.testing import CliRunner

import sparring
from sparring.cli import app
from tests.agents.solver.duels import exchange


@pytest.fixture
def duel(tmp_path):
    path = tmp_path / "duel.json"
    path.write_text(json.dumps(exchange()))
    return str(path)


def solve(*arguments):
    return CliRunner().invoke(app, ["solve", *arguments], catch_exceptions=False).stdout


def test_reports_the_value_losses_and_worth(duel):
    options = "--agent", "random", "--ablate", "attack,focus"
    report = json.loads(solve(duel, *options, "--json"))
    assert report["value"] == pytest.approx(5 / 8)
    assert report["opening"]["moves"]["attack:bo"] == pytest.approx(5 / 8)
    assert report["worth"]["attack,focus"] == pytest.approx([37.5, 12.5])
    text = solve(duel, *options)
    assert "62.50%" in text and f"random: {report['losses'][0]['points']:.2f}" in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["momentum/duel", "--ablate", "pary"], "Did you mean 'parry'"),
        (["momentum/duel", "--agent", "search:9"], "too slow"),
        (["momentum/random"], "momentum/random:7"),
    ],
)
def test_bad_input_is_refused_before_any_solving(arguments, message):
    with pytest.raises(sparring.SparringError, match=message):
        solve(*arguments)

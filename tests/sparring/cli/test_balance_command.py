import json
from pathlib import Path

import pytest

import sparring
from sparring.agents.balance.findings import Findings
from sparring.report.balance_text import as_text, binned
from tests.support.commands import run
from tests.support.fights import FROZEN

SCRIPTS = "--party", "greedy", "--opponent", "greedy"
ODD_NAMES = """
format: 1
ruleset: momentum
catalog: gear.yaml
sides:
  - name: "$x^$ [b]"
    fighters: [{id: a, name: "$5 and $6 Zoë", description: "\u201cAce\u201d", use: fencer}]
  - fighters: [{use: thief, count: 2}]
"""
GEAR = "{format: 1, ruleset: momentum, fighters: {thief: {use: bandit, body: 9}}}"


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_game_master_gets_a_report_a_plan_a_plot_and_a_file_that_loads_anywhere():
    Path("my.yaml").write_text(ODD_NAMES, "utf-8")
    Path("gear.yaml").write_text(GEAR)
    files = "--write", "out/new.yaml", "--plot", "plot.svg"
    out = run("balance", "my.yaml", *SCRIPTS, "--fights", 1000, "--target", "60%", "--plan", *files, "--json")
    findings = Findings.model_validate(json.JSONDecoder().raw_decode(out, out.index("{"))[0])
    assert (findings.adjustment.target, findings.plan.cards[0].fighters) == (0.6, ["thief_1", "thief_2"])
    written = sparring.Battle("out/new.yaml").to_dict()["sides"][0]["fighters"][0]
    assert (written["name"], written["description"]) == ("$5 and $6 Zoë", "\u201cAce\u201d")
    assert findings.adjustment.offers[0].changes[0] in Path("out/new.yaml").read_text("utf-8")
    assert ">$5 and $6 Zoë<" in Path("plot.svg").read_text("utf-8")
    text = as_text(findings)
    assert all(words in text for words in ("$x^$ [b] (greedy)", "Zoë goes down", "█", "on target", "The cards keep"))
    assert as_text(findings, "ascii") == text.replace("█", "#").replace("ë", "?")


def test_nothing_is_written_for_a_target_out_of_reach():
    Path("my.yaml").write_text(ODD_NAMES + "rules: {ban: [attack], max_rounds: 1}", "utf-8")
    Path("gear.yaml").write_text(GEAR)
    out = run("balance", "my.yaml", *SCRIPTS, "--fights", 20, "--target", 0.9, "--write", "new.yaml", status=1)
    assert "is out of reach" in out
    assert "Did not write" in out
    assert not Path("new.yaml").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--target", "80"], "such as 0.8 or 80%"),
        (["--target", "nan"], "such as 0.8 or 80%"),
        (["--write", "new.yaml"], "needs a --target"),
        (["--target", "0.8", "--write", "mine.yaml"], "--force"),
        (["--plot", "plot.bmp"], "should end in .png, .svg or .pdf"),
        (["--party-side", "2"], "has no side '2'"),
        (["--opponent", "gredy"], "Did you mean 'greedy'"),
        (["--workers", "0"], "workers should be"),
    ],
)
def test_bad_input_gets_one_message_and_loses_nothing(options, message):
    Path("mine.yaml").write_text("my work")
    out = run("balance", "exalted/duel", *SCRIPTS, *options, status=2)
    assert out.count("\n") == 1
    assert message in out
    assert Path("mine.yaml").read_text() == "my work"


def test_a_plot_without_matplotlib_says_what_to_install(monkeypatch):
    monkeypatch.setattr("sparring.cli.options.find_spec", lambda name: None)
    assert '".[report]"' in run("balance", "exalted/duel", "--plot", "plot.png", status=2)


def test_the_chart_of_lengths_holds_every_fight_and_folds_the_tail():
    assert binned({2: 600, 3: 300, 5: 95, 30: 5}, 2) == {range(2, 4): 900, range(4, 31): 100}


def test_the_first_json_format_keeps_its_fields():
    frozen = json.loads((FROZEN / "balance-1.json").read_text("utf-8"))
    assert Findings.model_validate(frozen).model_dump(mode="json", exclude_unset=True) == frozen


def test_the_report_gives_the_range_by_how_well_the_party_plays_and_what_is_not_modelled():
    Path("foe.txt").write_text(
        "Reaver\nJoin Battle: 6 dice\nHealth Levels: -0/-1x2/-2x2/-4/Incap.\nAttack (Axe): 9 dice (Damage 12)\n"
        "Evasion 2, Parry 4\nSoak/Hardness: 6/0\n\nRed Mist (4m): He sees red.\n"
    )
    sides = [{"fighters": ["soldier"]}, {"fighters": [{"file": "foe.txt"}]}]
    Path("fight.json").write_text(json.dumps({"format": 1, "ruleset": "exalted", "sides": sides}))
    findings = Findings.model_validate_json(run("balance", "fight.json", "--fights", 600, "--json").out)
    easy, _, hard = findings.levels
    assert (easy.agent, hard.win) == ("trained:easy", findings.win) and easy.win.value < hard.win.value
    text = as_text(findings)
    assert f"the party wins from {easy.win.value:.0%} to " in text and "leave them out.\n  Reaver: Red Mist" in text


@pytest.mark.parametrize(("kept", "warned"), [(0.2, True), (0.5, False)])
def test_cards_that_keep_under_half_come_after_a_warning(kept, warned):
    words = ["exalted/duel", "--party", "greedy", "--opponent", "greedy", "--fights", 100, "--plan", "--json"]
    findings = Findings.model_validate_json(run("balance", *words).out)
    findings.plan.kept.value = kept
    assert ("keep only 20% of greedy's score" in as_text(findings).partition("A plan for")[0]) == warned

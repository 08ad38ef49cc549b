"""The server, the page and the commands, for a ruleset with no scenery, scripts or network: examples/brawl."""

import os

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.browser import PERSON, WebPage
from tests.support.commands import served
from tests.support.fights import ROOT, python


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The environment variables under which the example counts as installed."""
    (metadata := tmp_path_factory.mktemp("site") / "brawl-0.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: brawl\nVersion: 0\n")
    (metadata / "entry_points.txt").write_text("[sparring.rulesets]\nbrawl = brawl.ruleset:RULESET\n")
    return {"PYTHONPATH": os.pathsep.join(map(str, [ROOT, ROOT / "examples" / "brawl", metadata.parent]))}


@pytest.fixture(scope="module")
def address(installed):
    with served(**installed) as address:
        yield address


def test_the_server_offers_only_what_the_ruleset_has(address):
    with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
        agents = client.get("/v1/agents").json()["agents"]
        assert {each["name"] for each in agents if "brawl" in each["rulesets"]} == {"random", "search"}
        now = client.post("/v1/step", json={"state": "brawl/duel", "seed": 1}).json()
        assert (now["win_chance"], now["destinations"]) == (None, [])
        assert now["scene"]["fighters"][0]["gauges"][0] == {"label": "Health", "value": 8, "max": None}
        for route in ("/v1/move", "/v1/advice"):
            assert client.post(route, json={"state": "brawl/duel"}).json()["error"]["field"] == "agent"
        assert client.get("/v1/encounters/brawl/random").status_code == 404
        for path, methods in client.get("/openapi.json").json()["paths"].items():
            examples = methods["post"]["requestBody"]["content"]["application/json"] if "post" in methods else {}
            for title, example in examples.get("examples", {}).items():
                assert "brawl" not in title or client.post(path, json=example["value"]).is_success, title


def test_the_page_edits_and_plays_it_without_hints_or_a_graph(browser, address):
    tab = WebPage(browser, address)
    tab.choose("brawl/duel")
    opponent = tab["#teams .player"].last
    assert opponent.input_value() == "search"
    assert opponent.locator("option").all_inner_texts() == ["A person", "search", "random"]
    tab.start(players=(PERSON, PERSON))
    for selector in ("#hints", ".chances", "#estimate"):
        expect(tab[selector]).to_be_hidden()
    tab.click("[aria-label='Ruling on bruiser']")
    tab["#editor input[aria-label=Health]"].fill("2")
    tab.press("Enter")
    expect(tab[".card .health"].last).to_have_text("−5Health 2")  # noqa: RUF001
    tab.page.reload()
    for side in (0, 1):
        tab["#sides select"].nth(side).select_option("random")
    tab.click("#run")
    expect(tab["#status"]).to_have_text("The fight is over")
    assert not tab.errors


@pytest.mark.parametrize(
    ("words", "status", "expected"),
    [
        ("fight brawl/duel --seed 1", 0, "search plays blue, search plays red"),
        ("arena brawl/duel --fights 4 --workers 1", 0, "search  random"),
        ("advise brawl/duel", 2, "brawl"),
    ],
)
def test_a_command_falls_back_or_says_why_not(installed, tmp_path, words, status, expected):
    result = python("-m", "sparring", *words.split(), cwd=tmp_path, **installed)
    assert result.returncode == status and expected in result.stdout + result.stderr, result.stderr

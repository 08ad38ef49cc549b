"""The routes that a table needs: real dice, rulings, building an encounter, and balancing it."""

import json
import time

import pytest

from sparring import Battle
from sparring.envs.battle.replay import Frame, Replay, write_replay
from tests.sparring.server.states import MOMENTUM_REACTION, PASTED
from tests.support.commands import run


def test_rolls_are_asked_for_one_by_one_and_only_of_the_side_named(ask):
    request = {"state": "exalted/duel", "seed": 1, "real_dice": [0]}
    assert ask("roll", **request)["roll"]["text"].startswith("Mira rolls Join Battle, 7 dice")
    state = ask("roll", **request, results=[14])["step"]["state"]
    assert Battle(state).fighter("mira").initiative == 17

    request = {"state": state, "move": "withering:bandit", "real_dice": [0]}
    assert ask("roll", **request)["roll"]["results"] == list(range(23))
    damage = ask("roll", **request, results=[9])["roll"]
    assert damage["text"].startswith("Withering damage") and damage["before"][-1]["kind"] == "hit"
    (battle := Battle(state)).queue_rolls(9, 2)
    battle.play("withering:bandit")
    assert ask("roll", **request, results=[9, 2])["step"]["state"] == battle.to_dict()
    assert ask("roll", **request, results=[None])["step"] == ask("step", state=state, move="withering:bandit")


def test_a_result_that_cannot_be_and_a_start_with_no_seed_are_refused(refused):
    assert "cannot give 15" in refused("roll", state="exalted/duel", seed=1, results=[15])
    assert refused("roll", state="exalted/duel").startswith("seed: is needed")


def test_a_ruling_sets_what_controls_lists(ask, refused):
    state = ask("step", state="exalted/duel", seed=1)["state"]
    health = ask("controls", state=state, fighter="bandit")["controls"][0]
    assert (health["label"], health["value"], health["most"]) == ("Health", 7, 7)
    ended = ask("step", state=state, ruling={"fighter": "bandit", "set": {"Health": 0}})
    assert ended["winner"] == 0 and ended["events"][0]["text"] == "Ruling on Bandit. Health: 0 (was 7)."
    back = ask("step", state=ended["state"], ruling={"fighter": "bandit", "set": {"Health": 2}})
    assert back["decision"] and Battle(back["state"]).fighter("bandit").status == "fighting"
    assert ask("step", state=state, ruling={"fighter": "bandit", "turn": True})["decision"]["fighter"] == "bandit"
    assert "Bandit: Health should be" in refused(
        "step", state=state, ruling={"fighter": "bandit", "set": {"Health": 8}}
    )
    assert "either `set` or `turn`" in refused("step", state=state, ruling={"fighter": "bandit"})
    assert refused("controls", state=state, fighter="nobody").startswith("fighter: No fighter has the id")


def test_a_reaction_is_explained_to_the_side_that_asks(ask):
    answer = ask("step", state=MOMENTUM_REACTION, seed=1, explain=[1])
    assert set(answer["explanations"]) == {move["id"] for move in answer["moves"]}
    assert "to Block" in answer["explanations"]["block"] and "Momentum" in answer["explanations"]["block"]
    assert ask("step", state=MOMENTUM_REACTION, seed=1, explain=[0])["explanations"] == {}


@pytest.mark.parametrize("name", ["exalted/archers", "momentum/ritual", "momentum/random:3"])
def test_a_preview_places_everyone_and_rolls_nothing(ask, name):
    answer = ask("preview", state=name)
    assert Battle(answer["state"], 1).to_dict() == Battle(name, 1).to_dict() and "random_state" not in answer["state"]
    assert [each["at"] for side in answer["state"]["sides"] for each in side["fighters"]] == [
        each["at"] for each in answer["scene"]["fighters"]
    ]


def test_a_preview_takes_an_empty_side_and_says_where_each_goal_is_written(ask, client):
    state = ask("preview", state="momentum/ritual")["state"]
    state["sides"][0]["fighters"] = []
    answer = ask("preview", state=state)
    assert answer["state"] == state and {each["side"] for each in answer["scene"]["fighters"]} == {1}
    [goal] = answer["goals"]
    assert state[goal["field"]][goal["index"]]["name"] == goal["text"].partition(":")[0] == "altar"
    assert "goblin" in client.get("/v1/catalog/momentum").json()["fighters"]
    assert client.get("/v1/catalog/chess").status_code == 404


def test_any_text_is_recognised(ask, refused, tmp_path):
    def kinds(text, **more):
        return {kind: found for kind, found in ask("open", text=text, **more).items() if found}

    battle = Battle("momentum/duel", 1)
    write_replay(path := tmp_path / "replay.json", Replay(frames=[Frame.of(battle, None, battle.opening)]))
    assert list(kinds(path.read_text())) == ["replay"] and list(kinds(PASTED)) == ["state"]
    assert Battle(kinds(json.dumps(battle.to_dict()))["state"]).to_dict() == battle.to_dict()
    roster = "Name,Use\nBob,bandit"
    assert [kinds(roster, ruleset=each)["characters"]["ruleset"] for each in ("exalted", "momentum")] == [
        "exalted",
        "momentum",
    ]
    assert kinds("Name,Soak,Parry,Evasion\nBob,3,2,2", ruleset="momentum")["characters"]["fighters"]
    assert "the catalog has no 'brut'" in refused("open", text=PASTED.replace("brute", "brut"))
    assert "no format that can be imported" in refused("open", text="Dear diary")


def test_balance_gives_what_the_command_does_with_or_without_progress(ask, client):
    request = {"state": "momentum/duel", "seed": 3, "fights": 200, "target": 0.9, "opponent": "greedy"}
    words = ["--seed", 3, "--fights", 200, "--target", 0.9, "--opponent", "greedy", "--json"]
    findings = json.loads(run("balance", "momentum/duel", *words).out)
    assert ask("balance", **request) == findings
    *progress, last = map(json.loads, client.post("/v1/balance", json=request | {"progress": True}).iter_lines())
    assert (
        last == findings and progress and all(set(each["progress"]) == {"stage", "played", "of"} for each in progress)
    )
    assert Battle(findings["adjustment"]["offers"][0]["state"]).ruleset == "momentum"


def test_balance_stops_when_its_client_goes(ask, client):
    endless = {"state": "momentum/skirmish", "party": "search:5000", "fights": 10_000, "progress": True}
    with client.stream("POST", "/v1/balance", json=endless) as response:
        next(response.iter_lines())
        time.sleep(0.5)
    # They run one at a time, so this would wait for the other, until long after the client's timeout.
    assert ask("balance", state="momentum/duel", fights=20, party="greedy")["fights"] == 20


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"fights": 10_001}, "fights: should be at most 10000"),
        ({"target": 1}, "target: should be at most 0.99"),
        ({"party": "os:system"}, "party: there is no agent"),
        ({"opponent": "bully"}, "opponent: 'bully' is a class of your own"),
        ({"party_side": "pirates"}, "party_side: "),
    ],
)
def test_balance_is_bounded_and_names_a_bad_field(refused, fields, message):
    assert refused("balance", state="exalted/duel", **fields).startswith(message)


@pytest.mark.parametrize("name", ["exalted/circle", "momentum/skirmish"])
def test_a_preview_shows_the_numbers_that_the_fight_will(ask, name):
    state = ask("preview", state=name)["state"]
    before = ask("preview", state=state)["scene"]["fighters"]
    for early, late in zip(before, Battle(state, seed=1).scene()["fighters"], strict=True):
        assert [gauge for gauge in early["gauges"] if gauge not in late["gauges"]] == []
        assert set(early["conditions"]) <= set(late["conditions"])
        assert early["details"] == late["details"] or not late["standing"]

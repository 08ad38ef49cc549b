"""Whatever a request holds, it gets a 4xx that names the field, and reaches no file or module."""

import json
import socket
from urllib.parse import urlsplit

import pytest

from sparring import Battle
from sparring.server.bodies import MAX_BODY_BYTES
from tests.sparring.conftest import POLICY
from tests.sparring.server.states import EXALTED_TURN
from tests.support.edits import JUNK

TABLE = "http://table.test:30000"


def with_mira(fields):
    """The example's body as text, with more of Mira's fields, which need not be valid JSON."""
    return json.dumps({"state": EXALTED_TURN}).replace('"id": "mira"', f'"id": "mira", {fields}').encode()


@pytest.mark.parametrize(
    ("body", "status", "field"),
    [
        (b"", 400, "body"),
        (b'{"state": ', 400, "body"),
        (b'{"state": "\xff"}', 400, "body"),
        (b"[" * 100_000, 400, "body"),
        (b"[]", 422, "body"),
        (b"{}", 422, "state"),
        (b'{"state": 7}', 422, "state"),
        (b'{"state": "exalted/duel", "agnet": 1}', 422, "agnet"),
        (b'{"state": "exalted/duel", "seed": -1}', 422, "seed"),
        (b'{"state": "exalted/duel", "agent": "\\ud800"}', 400, "agent"),
        (b'{"state": {"\\ud800": 1}}', 400, "state"),
        (with_mira('"hardness": NaN'), 400, "state.sides[0].fighters[0].hardness"),
        (with_mira('"hardness": ' + "9" * 5000), 400, "state.sides[0].fighters[0].hardness"),
        (with_mira('"name": "\\udfff"'), 400, "state.sides[0].fighters[0].name"),
        (with_mira('"hardness": 1e999'), 422, "state.sides[0].fighters[mira].hardness"),
        (with_mira('"onslaught": ' + "9" * 4000), 422, "state.sides[0].fighters[mira].onslaught"),
        (with_mira('"name": ' + "[" * 150 + "]" * 150), 422, "state.sides[0].fighters[mira].name"),
        (with_mira('"at": [90, 90]'), 422, "state.sides[0].fighters[mira].at"),
        (with_mira('"holding": "nobody"'), 422, "state.sides[0].fighters[mira].holding"),
        (with_mira('"control": 2'), 422, "state.sides[0].fighters[mira].control"),
        (json.dumps({"state": EXALTED_TURN | {"stage": "defend"}}).encode(), 422, "state.attack.attacker"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_body_is_refused_by_field(client, body, status, field):
    response = client.post("/v1/move", content=body)
    assert (response.status_code, response.json()["error"]["field"]) == (status, field)


@pytest.mark.parametrize("route", ["move", "step"])
def test_junk_in_any_field_of_a_request_is_never_a_fault_of_the_servers(client, route):
    for field in ("state", "seed", "agent") if route == "move" else ("move", "rolls"):
        for junk in JUNK:
            body = json.dumps({"state": EXALTED_TURN, field: junk})
            assert client.post(f"/v1/{route}", content=body).status_code in (200, 400, 422)


def test_a_body_past_the_limit_is_refused_whether_declared_or_chunked(client, address):
    chunked = client.post("/v1/move", content=(b" " * 100_000 for _ in range(MAX_BODY_BYTES // 100_000 + 1)))
    assert (chunked.status_code, chunked.json()["error"]["field"]) == (413, "body")
    with socket.create_connection(("127.0.0.1", urlsplit(address).port), timeout=60) as connection:
        connection.sendall(b"POST /v1/move HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999999999\r\n\r\n")
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_only_agents_loaded_at_start_can_be_named(ask, refused):
    strangers = [
        str(POLICY),
        "examples/my_agent.py:Bully",
        "examples.my_agent:Bully",
        "random:3",
        "mine:1",
        "trained:..",
    ]
    for name in strangers:
        assert refused("move", state="exalted/duel", agent=name).startswith("agent: there is no agent")
    for name in (
        "expert:5001",
        "expert:x.onnx",
        "search:5001",
        "search:",
        "search:x.onnx",
        "search:\N{ARABIC-INDIC DIGIT THREE}",
    ):
        assert refused("move", state="exalted/duel", agent=name).startswith("agent: the budget of")


def test_a_policy_file_plays_only_its_own_ruleset(client, ask, refused):
    [(ruleset,)] = [each["rulesets"] for each in client.get("/v1/agents").json()["agents"] if each["name"] == "mine"]
    other = "momentum" if ruleset == "exalted" else "exalted"
    assert ask("move", state=f"{ruleset}/duel", agent="mine")["move"]["id"]
    assert refused("move", state=f"{other}/duel", agent="mine") == f"agent: 'mine' plays only {ruleset}, not {other}."


def test_no_state_makes_the_server_read_a_file(tmp_path, refused):
    catalog, party, whole = (tmp_path / name for name in ("gear.json", "party.json", "fight.json"))
    catalog.write_text(json.dumps({"format": 1, "ruleset": "exalted", "fighters": {"spy": {"soak": 3}}}))
    party.write_text(json.dumps([{"id": "spy", "use": "militia"}]))
    whole.write_text(json.dumps(EXALTED_TURN))
    ally = {"fighters": ["militia"]}
    states = [
        {"format": 1, "ruleset": "exalted", **fields}
        for fields in (
            {"catalog": str(catalog), "sides": [ally, {"fighters": ["spy"]}]},
            {"Catalog": [str(catalog)], "sides": [ally, {"fighters": ["spy"]}]},
            {"sides": [ally, {"fighters": [{"file": str(party)}]}]},
            {"sides": [ally, {"fighters": [str(party)]}]},
        )
    ]
    for state in states:
        assert Battle(state).decision
        assert "no file is read here" in refused("step", state=state)
        assert "no file is read here" in refused("parse", text=json.dumps(state))
    assert Battle(str(whole)).decision
    assert refused("step", state=str(whole)).startswith("state: there is no shipped encounter")


def test_a_foreign_host_is_refused(client):
    for host, status in {"localhost:9": 200, "[::1]": 200, "rebound.test": 400, "localhost.rebound.test": 400}.items():
        assert client.get("/v1/health", headers={"Host": host}).status_code == status


def test_only_the_page_itself_and_allowed_origins_may_call(client, address):
    for origin in ("http://table.test", "http://127.0.0.1:1", "null"):
        response = client.post("/v1/step", json={"state": "exalted/duel"}, headers={"Origin": origin})
        assert (response.status_code, response.json()["error"]["field"]) == (403, "Origin")
    assert client.get("/v1/health", headers={"Origin": address}).status_code == 200
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
    preflight = client.options("/v1/move", headers={"Origin": TABLE, **asking})
    refusal = client.post("/v1/move", json={}, headers={"Origin": TABLE})
    assert (preflight.status_code, refusal.status_code) == (200, 422)
    assert all(response.headers["Access-Control-Allow-Origin"] == TABLE for response in (preflight, refusal))


def test_a_wrong_route_or_method_gets_the_same_kind_of_error(client):
    wrong = {
        "/v1/nothing": "path",
        "/v1/move": "method",
        "/v1/encounters/exalted/none": "name",
        "/%2e%2e/app.py": "path",
    }
    assert {path: client.get(path).json()["error"]["field"] for path in wrong} == wrong

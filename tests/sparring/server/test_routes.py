"""The listings, the uploads, the docs, and `sparring serve` itself."""

import base64
import json
import os
import re
import socket
import threading

import anyio
import httpx
import jsonschema
import pytest

from sparring import Battle, SparringError
from sparring.agents.registry import BUILT_IN
from sparring.cli import serve
from sparring.envs.battle.replay import read_replay
from sparring.server import uploads
from sparring.server.agents import AgentTable
from sparring.server.app import create_app
from sparring.server.bodies import MAX_BODY_BYTES
from sparring.server.fights import FightService
from sparring.server.requests import Upload
from tests.sparring.server.states import PASTED
from tests.support.fights import FROZEN, SHIPPED


def encoded(content):
    return base64.b64encode(content).decode()


def test_every_example_of_the_openapi_document_works_and_every_answer_fits_it(client):
    document, posts = client.get("/openapi.json").json(), 0

    def check(value, content):
        schema = content["content"]["application/json"]["schema"] | {"components": document["components"]}
        jsonschema.Draft202012Validator(schema).validate(value)

    for path, methods in document["paths"].items():
        [(method, operation)] = methods.items()
        body = operation.get("requestBody")
        for example in body["content"]["application/json"]["examples"].values() if body else [{"value": None}]:
            response = client.request(method, path.format(ruleset="momentum", name="random:7"), json=example["value"])
            assert response.status_code == 200, response.text
            check(response.json(), operation["responses"]["200"])
            if body:
                check(example["value"], body)
                posts += 1
    assert posts >= 8


def test_every_reference_in_the_openapi_document_resolves(client):
    document = client.get("/openapi.json").json()
    references = set(re.findall(r'"\$ref": "([^"]+)"', json.dumps(document)))
    assert "#/components/schemas/Ruling" in references
    assert references <= {f"#/components/schemas/{name}" for name in document["components"]["schemas"]}


def test_the_openapi_document_names_the_media_type_of_progress(client):
    response = client.post("/v1/balance", json={"state": "momentum/duel", "fights": 100, "progress": True})
    described = client.get("/openapi.json").json()["paths"]["/v1/balance"]["post"]["responses"]["200"]["content"]
    assert set(described) == {"application/json", response.headers["content-type"]}


def test_each_listed_encounter_starts_the_same_fight_as_its_name(client):
    names = [each["name"] for each in client.get("/v1/encounters").json()["encounters"]]
    assert set(names) == {*SHIPPED, "exalted/random", "momentum/random"}
    for name in ("exalted/horde", "momentum/ritual", "exalted/random:7"):
        state = client.get(f"/v1/encounters/{name}").json()["state"]
        assert Battle(state, seed=1).to_dict() == Battle(name, seed=1).to_dict()


def test_every_built_in_agent_is_listed(client):
    assert {each["name"] for each in client.get("/v1/agents").json()["agents"]} > set(BUILT_IN)


def test_the_page_and_the_docs_load_only_what_the_server_has(client):
    for page in ("/", "/docs"):
        response = client.get(page)
        assert "default-src 'none'; script-src 'self';" in response.headers["Content-Security-Policy"]
        links = re.findall(r'<(?:script|link)[^>]* (?:src|href)="([^"]+)"', response.text)
        assert links and not any("//" in link for link in links)
        assert all(client.get(link).status_code == 200 for link in links if not link.startswith("data:"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_upload_may_be_in_any_encoding(ask, encoding):
    text = f"{PASTED}name: Mêlée\n".replace("\n", "\r\n")
    assert ask("parse", base64=encoded(text.encode(encoding))) == ask("parse", text=text)
    assert ask("parse", text=text)["state"]["name"] == "Mêlée"
    [fighter] = ask("import", base64=encoded("name;tier;body\nZoë;rival;9\n".encode(encoding)))["fighters"]
    assert (fighter["name"], fighter["body"]) == ("Zoë", 9)


def test_an_export_may_be_as_large_as_the_command_takes(ask, refused):
    export = '[{"id": "orc", "tier": "rival"}]'.ljust(MAX_BODY_BYTES)
    assert ask("import", base64=encoded(export.encode()))["fighters"] == [{"id": "orc", "tier": "rival"}]
    assert "limit of 8,000,000 bytes" in refused("import", text=export.ljust(8_000_001))


def test_a_bad_upload_is_refused_by_field(refused):
    assert refused("parse", text="a: [").startswith("text: line ")
    assert refused("parse", text=PASTED.replace("brute", "broot")).startswith("state.sides[0].fighters[0]: ")
    assert refused("parse", base64="data:,").startswith("base64: is not base64")
    assert refused("parse") == refused("parse", text="", base64="") == "body: should give either `text` or `base64`."
    assert refused("import", text="Dear diary").startswith("text: is in no format")
    assert refused("import", text="name,body\nOrc,3", ruleset="chess").startswith("ruleset: ")
    assert refused("replay", text=PASTED).startswith("text: is cut short, or is not a replay")
    broken = {"format": 1, "frames": [{"scene": {"name": "\ud800"}, "state": {}}]}
    assert refused("replay", text=json.dumps(broken)).startswith("text: ")


def test_a_replay_comes_back_with_every_frame_whole(ask):
    path = FROZEN / "momentum-replay-v1.json"
    assert ask("replay", base64=encoded(path.read_bytes()))["replay"] == read_replay(path).model_dump(mode="json")


def test_a_small_replay_cannot_stand_for_a_vast_answer(monkeypatch):
    monkeypatch.setattr(uploads, "MAX_UNFOLDED_BYTES", 100_000)
    frames = [{"scene": {"padding": "x" * 10_000}, "state": {}}, *[{}] * 20]
    with pytest.raises(SparringError, match="unfolds to more"):
        uploads.open_replay(Upload(text=json.dumps({"format": 1, "frames": frames})))


def test_health_and_quick_moves_answer_while_every_search_thread_is_busy():
    release, searching = threading.Event(), threading.Event()

    class SlowSearch(FightService):
        def move(self, asked):
            if asked.agent == "search":
                searching.set()
                assert release.wait(60)
            return {}

    async def visit():
        transport = httpx.ASGITransport(create_app(SlowSearch(AgentTable())))
        client = httpx.AsyncClient(transport=transport, base_url="http://localhost")
        async with client, anyio.create_task_group() as slow:
            for _ in range(os.cpu_count() + 4):
                slow.start_soon(lambda: client.post("/v1/move", json={"state": "", "agent": "search"}))
            assert await anyio.to_thread.run_sync(searching.wait, 60)
            try:
                with anyio.fail_after(30):
                    assert (await client.get("/v1/health")).json()["status"] == "ok"
                    assert (await client.post("/v1/move", json={"state": "", "agent": "greedy"})).is_success
                    assert (await client.post("/v1/step", json={"state": "exalted/duel"})).is_success
            finally:
                release.set()

    anyio.run(visit)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"origins": ["*"]}, "write a scheme, a host"),
        ({"origins": ["http://table.test/game"]}, "write a scheme, a host"),
        ({"own_agents": ["policy.onnx"]}, "write NAME=FILE.onnx"),
        ({"own_agents": ["mine=notes.txt"]}, "write NAME=FILE.onnx"),
        ({"own_agents": ["greedy=policy.onnx"]}, "an agent 'greedy' already"),
        ({"own_agents": ["mine=nowhere.onnx"]}, "nowhere.onnx"),
        ({}, "cannot be used: .* Choose another with --port"),
    ],
)
def test_a_bad_option_or_a_port_in_use_gets_one_message(options, message):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SparringError, match=message):
        serve.command(port=taken.getsockname()[1], **options)


def test_a_missing_extra_says_what_to_install(monkeypatch):
    monkeypatch.setattr("sparring.cli.options.find_spec", lambda name: None)
    with pytest.raises(SparringError, match=r'pip install "\.\[serve\]"'):
        serve.command()

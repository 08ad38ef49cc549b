"""An encounter on disk may name a file of characters. Nothing sent over HTTP may."""

import json

import pytest

from tests.envs.importing.imported import SAMPLES

FOES = str(SAMPLES / "foes.txt")


@pytest.mark.parametrize("entry", [FOES, {"file": FOES}, {"id": "a", " File": FOES}], ids=["bare", "file", "respelled"])
def test_no_route_reads_a_file_that_a_request_names(client, entry):
    state = {"format": 1, "ruleset": "exalted", "sides": [{"fighters": [entry]}, {"fighters": ["bandit"]}]}
    bodies = {
        "step": {"state": state},
        "move": {"state": state, "agent": "random"},
        "parse": {"text": json.dumps(state)},
        "import": {"text": json.dumps([{"id": "b", "parry": 1}, entry])},
    }
    for route, body in bodies.items():
        response = client.post(f"/v1/{route}", json=body)
        assert response.status_code == 422 and "Heron" not in response.text, route
        assert "no file is read here" in response.text or route == "import", response.text

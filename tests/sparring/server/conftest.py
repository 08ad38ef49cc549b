import re
import signal
import subprocess
import sys

import httpx
import pytest

from tests.support.fights import FROZEN, ROOT

POLICY = FROZEN / "run-1" / "policy.onnx"


@pytest.fixture(scope="session")
def address():
    """One real `sparring serve` for all the tests. It must stop on Ctrl+C, having logged no fault."""
    options = ["--port", "0", "--agent", f"mine={POLICY}", "--allow-origin", "HTTP://Table.test:30000/"]
    command = [sys.executable, "-m", "sparring", "serve", *options]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            announced = re.search(r"http://127\.0\.0\.1:[0-9]+", server.stdout.readline())
            assert announced, server.stderr.read()
            yield announced[0]
            server.send_signal(signal.SIGINT)
            assert "Traceback" not in server.communicate(timeout=60)[1]
            assert server.returncode == 0
        finally:
            server.kill()


@pytest.fixture(scope="session")
def client(address):
    with httpx.Client(base_url=address, trust_env=False, verify=False, timeout=60) as client:
        yield client


@pytest.fixture(scope="session")
def ask(client):
    def ask(route, **body):
        response = client.post(f"/v1/{route}", json=body)
        assert response.status_code == 200, response.text
        return response.json()

    return ask


@pytest.fixture(scope="session")
def refused(client):
    def refused(route, status=422, **body):
        response = client.post(f"/v1/{route}", json=body)
        assert response.status_code == status, response.text
        return "{field}: {message}".format(**response.json()["error"])

    return refused

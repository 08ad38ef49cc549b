import re
import signal
import subprocess
import sys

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

import pytest

from tests.support.commands import served
from tests.support.fights import FROZEN, ROOT

POLICY = FROZEN / "run-1" / "policy.onnx"


@pytest.fixture(scope="session")
def address():
    """One real server for all the tests."""
    agents = "--agent", f"mine={POLICY}", "--agent", f"bully={ROOT / 'examples' / 'my_agent.py'}:Bully"
    with served(*agents, "--allow-origin", "HTTP://Table.test:30000/") as address:
        yield address
